/* Says what a race is, and how to mend it. */
#include "sim/observe/checker/state.h"

static const char *verb(const aic_event *event) {
    if (event->use == AIC_USE_ATOMIC || event->record.flags & AIC_RECORD_UPDATES)
        return "updates";
    return aic_only_reads(event->use) ? "reads" : "writes";
}

static void say_actor(aic_draft *draft, const aic_event *event, bool names_core) {
    if (event->record.operation)
        aic_draft_say(draft, "%s on pipe %s", aic_table[event->record.operation].name,
                      aic_pipe_source_names[event->agent]);
    else
        aic_draft_say(draft, "the scalar unit");
    if (names_core)
        aic_draft_say(draft, " of %s", event->order->core->name);
}

static void draft_race(aic_draft *draft, const aic_conflict *conflict, const aic_event *earlier,
                       const aic_event *later) {
    bool is_across_cores = earlier->order != later->order;
    const char *from = aic_pipe_source_names[aic_agent_pipe(earlier->agent)];
    const char *to = aic_pipe_source_names[aic_agent_pipe(later->agent)];
    say_actor(draft, later, is_across_cores);
    aic_draft_say(draft, " %s ", verb(later));
    aic_draft_bytes(draft, later->order->core->machine, later->space, conflict->shared);
    aic_draft_say(draft, " that ");
    say_actor(draft, earlier, is_across_cores);
    aic_draft_say(draft, " %s, and nothing orders the two", verb(earlier));
    const aic_core *client =
        (conflict->call_is_current ? &conflict->logged : &conflict->current)->order->core;
    if (conflict->call.core == client)
        aic_draft_fix(draft,
                      "wait for the Matmul before its operands or its result are touched: call "
                      "WaitIterateAll or WaitGetTensorC, or use the synchronous form");
    else if (conflict->call.core)
        aic_draft_fix(draft,
                      "have the Matmul's own core wait for it, with WaitIterateAll or the "
                      "synchronous form, and put SyncAll between that and the other core's access");
    else if (is_across_cores)
        aic_draft_fix(draft, "give each core bytes of its own, or put SyncAll or a cross-core flag "
                             "between the two, set on the pipe of the one that must come first");
    else if (from == to)
        aic_draft_fix(draft, "put PipeBarrier<PIPE_%s> or asc_sync_pipe(PIPE_%s) between the two",
                      to, to);
    else
        aic_draft_fix(draft,
                      "set flag %s_%s after the access on %s, and wait for it before the "
                      "one on %s",
                      from, to, from, to);
}

static void draft_shared_line(aic_draft *draft, const aic_conflict *conflict,
                              const aic_event *other, const aic_event *line) {
    aic_draft_say(draft, "this store's line of the data cache is written back whole, over ");
    aic_draft_bytes(draft, line->order->core->machine, AIC_GM, conflict->shared);
    aic_draft_say(draft, ", which ");
    say_actor(draft, other, other->order != line->order);
    aic_draft_say(draft, " also %s", verb(other));
    if (other->order != line->order)
        aic_draft_fix(draft, "give each core 64-byte lines of its own, or store with DataCopyPad "
                             "or asc_store_dev");
    else
        aic_draft_fix(draft, "keep scalar stores and copies on different 64-byte lines, or order "
                             "them with a flag and put DataCacheCleanAndInvalid between them");
}

/* The finding stands where the wait is missing, or at the store that dirtied a line. */
static bool logged_comes_last(const aic_conflict *conflict) {
    const aic_event *logged = &conflict->logged, *current = &conflict->current;
    if (logged->use == AIC_USE_WRITE_BACK || current->use == AIC_USE_WRITE_BACK)
        return current->use != AIC_USE_WRITE_BACK;
    if (logged->order != current->order)
        return aic_only_reads(logged->use);
    return logged->record.first > current->record.first;
}

static bool is_for_call(const aic_conflict *conflict, const aic_event *side) {
    return conflict->call.core && conflict->call_is_current == (side == &conflict->current);
}

static aic_spot spot_of(const aic_conflict *conflict, const aic_event *side) {
    return is_for_call(conflict, side) ? conflict->call : aic_spot_of(side);
}

static void begin(aic_draft *draft, const aic_conflict *conflict, aic_severity severity) {
    bool is_reversed = logged_comes_last(conflict);
    const aic_event *later = is_reversed ? &conflict->logged : &conflict->current;
    const aic_event *earlier = is_reversed ? &conflict->current : &conflict->logged;
    bool is_line = later->use == AIC_USE_WRITE_BACK;
    aic_draft_begin(draft, severity, is_line ? AIC_KIND_COHERENCE : AIC_KIND_RACE);
    aic_draft_place(draft, spot_of(conflict, later),
                    is_for_call(conflict, later) ? "the cube core does that for this call" : NULL);
    aic_draft_place(draft, spot_of(conflict, earlier),
                    is_for_call(conflict, earlier) ? "the cube core does that for this call"
                    : aic_only_reads(earlier->use) ? "they are read here"
                                                   : "they are written here");
}

static void describe(aic_draft *draft, const aic_conflict *conflict) {
    bool is_reversed = logged_comes_last(conflict);
    const aic_event *later = is_reversed ? &conflict->logged : &conflict->current;
    const aic_event *earlier = is_reversed ? &conflict->current : &conflict->logged;
    if (later->use == AIC_USE_WRITE_BACK)
        draft_shared_line(draft, conflict, earlier, later);
    else
        draft_race(draft, conflict, earlier, later);
}

void aic_report_conflict(aic_checker *checker, const aic_conflict *conflict, aic_severity severity,
                         const char *remark, uint64_t times) {
    aic_draft draft;
    begin(&draft, conflict, severity);
    for (; times > 0; times--) {
        if (aic_draft_is_repeat(checker, &draft))
            continue;
        draft.message[0] = '\0';
        describe(&draft, conflict);
        if (remark)
            aic_draft_say(&draft, "\n%s", remark);
        aic_draft_add(checker, &draft);
    }
}

bool aic_is_suppressed_conflict(aic_checker *checker, const aic_conflict *conflict) {
    aic_draft draft;
    begin(&draft, conflict, AIC_ERROR);
    return aic_findings_suppress(checker->machine->findings, &draft.finding);
}
