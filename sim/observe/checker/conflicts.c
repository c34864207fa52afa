/* Decides whether a race can change a result, and says what it is and how to mend it. */
#include "sim/observe/checker/state.h"

/* Four fractals of L0C. */
#define TINY_TILE_BYTES 4096

aic_conflict aic_conflict_with(const aic_log *log, const aic_record *record, const aic_event *event,
                               aic_range shared) {
    aic_event logged = {.order = log->order,
                        .agent = log->agent,
                        .use = log->use,
                        .space = event->space,
                        .record = *record};
    return (aic_conflict){.logged = logged, .current = *event, .shared = shared};
}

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
    if (is_across_cores)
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

void aic_report_conflict(aic_checker *checker, const aic_conflict *conflict, aic_severity severity,
                         const char *remark) {
    bool is_reversed = logged_comes_last(conflict);
    const aic_event *later = is_reversed ? &conflict->logged : &conflict->current;
    const aic_event *earlier = is_reversed ? &conflict->current : &conflict->logged;
    bool is_line = later->use == AIC_USE_WRITE_BACK;
    aic_draft draft;
    aic_draft_begin(&draft, severity, is_line ? AIC_KIND_COHERENCE : AIC_KIND_RACE);
    aic_draft_place(&draft, aic_spot_of(later), NULL);
    aic_draft_place(&draft, aic_spot_of(earlier),
                    aic_only_reads(earlier->use) ? "they are read here" : "they are written here");
    checker->has_raced |= severity == AIC_ERROR;
    if (aic_draft_is_repeat(checker, &draft))
        return;
    if (is_line)
        draft_shared_line(&draft, conflict, earlier, later);
    else
        draft_race(&draft, conflict, earlier, later);
    if (remark)
        aic_draft_say(&draft, "\n%s", remark);
    aic_draft_add(checker, &draft);
}

/* The size to which kernels round up what an instruction reads. */
static uint64_t granule_of(const aic_event *read) {
    aic_operation operation = read->record.operation;
    if (operation == AIC_OP_copy_gm_to_ub || operation == AIC_OP_copy_gm_to_l1)
        return AIC_BLOCK_BYTES;
    return read->agent == AIC_PIPE_V ? AIC_REPEAT_BYTES : 0;
}

static bool ends_a_run(const aic_record *record, aic_range shared) {
    aic_range before = aic_run(shared.start - 1, 1), next = aic_run(shared.start + shared.bytes, 1);
    return aic_ranges_overlap(&record->range, &before, NULL) &&
           !aic_ranges_overlap(&record->range, &next, NULL);
}

/* Whether the shared bytes look like padding, which is read but not wanted. */
static bool is_over_read(const aic_event *read, aic_range shared) {
    const aic_record *record = &read->record;
    if (shared.start == record->range.start)
        return false;
    if (record->flags & AIC_RECORD_OVERRUNS)
        return true;
    /* A vector function loads whole registers, which can reach over several small tensors. */
    if (aic_table[record->operation].cost == AIC_COST_vector_function)
        return shared.bytes < AIC_VREG_BYTES;
    uint64_t granule = granule_of(read);
    return shared.bytes < granule && record->range.bytes >= granule && ends_a_run(record, shared);
}

/* Why a race with a read may be harmless, or NULL if there is no reason to think so. */
static const char *excuse_for(const aic_checker *checker, const aic_conflict *conflict) {
    const aic_event *logged = &conflict->logged, *current = &conflict->current;
    const aic_event *read = aic_only_reads(logged->use) ? logged : current;
    const aic_event *write = read == logged ? current : logged;
    bool is_within_v = logged->agent == AIC_PIPE_V && current->agent == AIC_PIPE_V;
    bool has_scalar = !logged->record.operation || !current->record.operation;
    if (aic_only_reads(read->use) && !has_scalar && is_over_read(read, conflict->shared))
        return "the bytes are at the very end of the read, so they may be only padding";
    if (write->space == AIC_UB && !write->record.operation && aic_only_reads(read->use) &&
        write->record.last < read->record.first)
        return "the store was issued first and usually lands first, but that is not promised";
    if (is_within_v && read == logged)
        return "V starts instructions in order, so the read is likely to come first";
    if (is_within_v && (logged->record.flags ^ current->record.flags) & AIC_RECORD_MARKED)
        return "automatic synchronisation is not promised for the one that takes raw pointers";
    if (write->use == AIC_USE_ATOMIC && !write->record.operation && aic_only_reads(read->use) &&
        logged->order != current->order)
        return "the read gets the value from before or after the atomic, which may be all it needs";
    if (logged->agent == AIC_PIPE_M && current->agent == AIC_PIPE_M &&
        current->record.range.bytes > TINY_TILE_BYTES)
        return "the reference asks for the barrier, but its examples do without at this size";
    if (write->record.operation == AIC_OP_fill_l1 && read->agent == AIC_PIPE_MTE1 &&
        write->record.first < read->record.first)
        return "the reference puts this fill on MTE2, but some of its examples take it for MTE1's";
    if (read->space == AIC_GM && logged->order != current->order && aic_only_reads(read->use) &&
        aic_checked_gm(checker, conflict->shared.start)->has_collided)
        return "several cores write here, perhaps all with the same bytes";
    return NULL;
}

/* Rows whose length is rounded up to a block, each stored over the tail of the one before. */
static bool is_tail_overwritten(const aic_conflict *conflict) {
    const aic_event *earlier = &conflict->logged, *later = &conflict->current;
    return later->space == AIC_GM && earlier->order == later->order &&
           earlier->agent == AIC_PIPE_MTE3 && later->agent == AIC_PIPE_MTE3 &&
           earlier->record.operation == AIC_OP_copy_ub_to_gm &&
           conflict->shared.bytes < AIC_BLOCK_BYTES &&
           ends_a_run(&earlier->record, conflict->shared);
}

static bool only_writes(const aic_event *event) {
    return event->use == AIC_USE_WRITE || event->use == AIC_USE_WRITE_BACK;
}

/* Both vector cores may ask for one product, so that the second comes while the first is read. */
static bool may_be_repeated_product(const aic_conflict *conflict) {
    const aic_event *logged = &conflict->logged, *current = &conflict->current;
    const aic_event *read = aic_only_reads(logged->use) ? logged : current;
    const aic_event *write = read == logged ? current : logged;
    return read->use == AIC_USE_READ && read->record.operation && write->use == AIC_USE_WRITE &&
           write->record.operation == AIC_OP_fixpipe && write->space == AIC_GM &&
           read->order != write->order;
}

void aic_judge_conflict(aic_checker *checker, const aic_conflict *conflict) {
    const aic_event *logged = &conflict->logged, *current = &conflict->current;
    if (logged->record.flags & AIC_RECORD_ORDERING ||
        (logged->order != current->order && aic_began_polling(checker, logged)))
        return;
    const aic_event *later = logged_comes_last(conflict) ? logged : current;
    if (only_writes(logged) && only_writes(current) &&
        !(later->record.flags & AIC_RECORD_UPDATES)) {
        if (is_tail_overwritten(conflict))
            aic_report_conflict(checker, conflict, AIC_WARNING,
                                "the later copy usually lands last, but that is not promised");
        else
            aic_judge_writes(checker, conflict);
        return;
    }
    if (may_be_repeated_product(conflict)) {
        aic_judge_writes(checker, conflict);
        return;
    }
    const char *excuse = excuse_for(checker, conflict);
    aic_report_conflict(checker, conflict, excuse ? AIC_WARNING : AIC_ERROR, excuse);
}
