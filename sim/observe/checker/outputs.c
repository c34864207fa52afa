/* What a launch leaves in GM: undefined bytes, and outputs that it did not fill. */
#include "sim/observe/checker/undefined.h"

const aic_origin *aic_next_stored_undefined(const aic_usage *usage, aic_range *run) {
    const aic_checker *checker = usage->launch->checker;
    const aic_shadow *shadow = &checker->allocations[usage->index].shadow;
    uint64_t end = aic_earlier(usage->made_undefined.end, aic_memory_of(usage)->bytes);
    uint64_t at = aic_later(run->start + run->bytes, usage->made_undefined.start);
    while (at < end && shadow->defined.whole) {
        *run = aic_next_undefined(shadow, at, end);
        at = run->start + run->bytes;
        const aic_origin *origin = &checker->origins.list[aic_shadow_origin(shadow, run->start)];
        if (!aic_is_missing_store(origin))
            *run = aic_set_next_run(&usage->written, run->start, at, true);
        if (run->bytes && origin->launch == usage->launch)
            return origin;
    }
    return NULL;
}

/* Only a job says what its outputs are. A host program may read back padding that it never uses,
 * but no tensor starts with padding, and none is made by a race or an overrun. */
bool aic_would_be_error(const aic_usage *usage, aic_range run, const aic_origin *origin) {
    const aic_allocation *memory = aic_memory_of(usage);
    bool may_be_padding = origin->kind == AIC_FROM_UNWRITTEN || origin->kind == AIC_FROM_EARLIER ||
                          origin->kind == AIC_FROM_FILLER || origin->kind == AIC_FROM_ECHO ||
                          origin->kind == AIC_FROM_SCRATCH;
    return memory->is_output || (!memory->is_workspace && (!may_be_padding || run.start == 0));
}

/* The user has suppressed the race by which the bytes were read too early. */
static bool is_excused(const aic_checked_launch *launch, const aic_origin *origin) {
    for (uint32_t i = 0; i < launch->race_count; i++) {
        const aic_race *race = &launch->races[i];
        if (race->is_seen && !race->is_tried &&
            (aic_same_site(race->first.logged.record.site, origin->spots[0].site) ||
             aic_same_site(race->first.current.record.site, origin->spots[0].site)))
            return true;
    }
    return false;
}

static void report_undefined(const aic_usage *usage, aic_range run, aic_origin *origin,
                             bool is_settled) {
    aic_checker *checker = usage->launch->checker;
    bool is_output = aic_memory_of(usage)->is_output, is_sure = is_settled || !origin->is_doubtful;
    if (origin->held || origin->is_reported || is_excused(usage->launch, origin) ||
        (!is_sure && checker->machine->options.timing_only))
        return;
    aic_draft draft;
    aic_draft_begin(&draft,
                    is_sure && aic_would_be_error(usage, run, origin) ? AIC_ERROR : AIC_WARNING,
                    AIC_KIND_UNINITIALISED);
    aic_draft_place(&draft, origin->store, NULL);
    aic_draft_say(&draft, "undefined data %s ", is_sure ? "reaches" : "may reach");
    run.start += aic_gm_base(usage->index);
    aic_draft_bytes(&draft, checker->machine, AIC_GM, run);
    aic_draft_say(&draft, is_output ? ", an output" : ", which the host reads back");
    aic_draft_origin(&draft, checker, (aic_origin_id)(origin - checker->origins.list));
    origin->is_reported = is_output;
    if (is_output)
        aic_draft_add(checker, &draft);
    else
        origin->held = aic_findings_hold(&draft.finding);
}

void aic_report_undefined(const aic_usage *usage, bool is_settled) {
    aic_byte_set *defined = &usage->launch->checker->allocations[usage->index].shadow.defined;
    const aic_origin *origin;
    for (aic_range run = aic_run(0, 0); (origin = aic_next_stored_undefined(usage, &run));) {
        if (aic_is_idle_echo(origin))
            aic_set_put(defined, run.start, run.start + run.bytes, true);
        else if (!aic_memory_of(usage)->is_workspace)
            report_undefined(usage, run, (aic_origin *)origin, is_settled);
    }
}

aic_spot aic_writer_of(const aic_usage *usage, uint64_t offset) {
    uint64_t address = aic_gm_base(usage->index) + offset;
    aic_record byte = {.range = aic_run(address, 1), .end = address + 1};
    for (aic_use use = 0; use < AIC_USE_COUNT; use++) {
        for (const aic_log *log = usage->history.of_use[use]; log && !aic_only_reads(use);
             log = log->next_of_use) {
            const aic_record *record = aic_log_find(log, 0, &byte, NULL);
            if (record)
                return (aic_spot){log->order->core, record->site, record->block};
        }
    }
    return usage->last_write;
}

void aic_note_empty_store(aic_checked_core *core, const aic_op *op) {
    uint64_t dst = op->operation == AIC_OP_copy_ub_to_gm_bytes ? op->operands.byte_copy.gm
                   : op->operation == AIC_OP_copy_ub_to_gm     ? op->operands.block_copy.dst
                                                               : 0;
    if (!aic_gm_find(&core->checker->machine->gm, dst, dst + 1))
        return;
    aic_usage *usage = aic_usage_at(core->launch, dst);
    if (usage && !usage->written.whole)
        usage->last_write = aic_spot_at(core->order.core, op->site);
}

static void check_written(const aic_checked_launch *launch, uint32_t index, bool writes_any) {
    aic_checker *checker = launch->checker;
    const aic_usage *usage = aic_find_usage(launch, index);
    const aic_byte_set *written = usage ? &usage->written : &(aic_byte_set){0};
    uint64_t missing = 0;
    aic_range first = aic_run(0, 0);
    AIC_FOR_EACH_STRETCH (run, written, 0, checker->machine->gm.allocations[index].bytes, false) {
        first = missing ? first : run;
        missing += run.bytes;
    }
    if (!missing)
        return;
    aic_draft draft;
    /* A job's outputs are promised to be zeros, but not an operator's. One of several may have
     * no store at all, and any may be cleared by the caller for atomic updates. */
    bool has_store = usage && (written->whole || usage->last_write.core);
    bool is_error = checker->allocations[index].is_paged &&
                    (has_store ? !usage->history.of_use[AIC_USE_ATOMIC] : !writes_any);
    aic_draft_begin(&draft, is_error ? AIC_ERROR : AIC_WARNING, AIC_KIND_UNINITIALISED);
    if (usage && first.start)
        aic_draft_place(&draft, aic_writer_of(usage, first.start - 1),
                        "this writes the bytes before them");
    else if (has_store)
        aic_draft_place(&draft, usage->last_write,
                        written->whole ? "this is the last write to it" : "this stores 0 bytes");
    first.start += aic_gm_base(index);
    aic_draft_bytes(&draft, checker->machine, AIC_GM, first);
    aic_draft_say(&draft, ", an output, are never written");
    if (missing > first.bytes)
        aic_draft_say(&draft, ", nor are %" PRIu64 " more", missing - first.bytes);
    aic_draft_fix(&draft, "write every element, or give the output an \"input\" if the host fills "
                          "it; these are zeros here, but anything on a device");
    aic_draft_add(checker, &draft);
}

void aic_check_written(const aic_checked_launch *launch) {
    aic_checker *checker = launch->checker;
    bool writes_any = false;
    for (uint32_t index = 1; index < checker->allocation_count; index++) {
        const aic_usage *usage = aic_find_usage(launch, index);
        writes_any |= usage && usage->written.whole && !aic_memory_of(usage)->is_workspace;
    }
    for (uint32_t index = 1; index < checker->allocation_count; index++) {
        aic_checked_allocation *checked = &checker->allocations[index];
        if (checked->expects_writes && aic_gm_nearest(&checker->machine->gm, aic_gm_base(index)))
            check_written(launch, index, writes_any);
        checked->expects_writes = false;
    }
}
