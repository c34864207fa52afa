/* What a launch leaves in GM: undefined bytes, and outputs that it did not fill. */
#include "sim/observe/checker/state.h"

bool aic_origin_counts(const aic_checker *checker, aic_origin_id id, aic_severity *severity) {
    const aic_origin *origin = &checker->origins.list[id];
    *severity = origin->is_doubtful && origin->kind != AIC_FROM_PAST_END ? AIC_WARNING : AIC_ERROR;
    /* A read that races with its write finds unwritten bytes, and that would only be noise. */
    return origin->kind == AIC_FROM_COLLISION ? checker->origins.list[origin->root].writes_differ
                                              : !checker->has_raced;
}

void aic_draft_origin(aic_draft *draft, const aic_checker *checker, aic_origin_id id) {
    const aic_origin *origin = &checker->origins.list[id];
    const aic_allocation *allocation =
        origin->space == AIC_GM ? aic_gm_nearest(&checker->machine->gm, origin->address) : NULL;
    aic_draft_say(
        draft, "\nthe source is byte %" PRIu64 " of %s%s%s, ",
        origin->address - aic_space_base(origin->space, origin->address), allocation ? "'" : "",
        allocation ? allocation->name : aic_space_names[origin->space], allocation ? "'" : "");
    switch (origin->kind) {
    case AIC_FROM_COLLISION:
        draft->finding.kind = origin->is_of_lines ? AIC_KIND_COHERENCE : AIC_KIND_RACE;
        aic_draft_say(draft, "which two unordered writes left undefined");
        aic_draft_place(draft, origin->spots[0], "one write is here");
        aic_draft_place(draft, origin->spots[1], "the other is here");
        aic_draft_fix(draft, "keep the two writes apart, as the warning about them says");
        break;
    case AIC_FROM_PAST_END:
        draft->finding.kind = AIC_KIND_BOUNDS;
        aic_draft_say(draft, "which is past its end");
        aic_draft_place(draft, origin->spots[0], "it is read here");
        aic_draft_fix(draft, "keep the copy inside the allocation");
        break;
    case AIC_FROM_FILLER:
        aic_draft_say(draft, "which is padding with no set value");
        aic_draft_place(draft, origin->spots[0], "the padding is added here");
        aic_draft_fix(draft, "give the copy a padding value, or leave the padding out");
        break;
    default:
        aic_draft_say(draft, "which nothing had written");
        if (memcmp(&origin->spots[0].site, &draft->places[0].site, sizeof(aic_site)) != 0)
            aic_draft_place(draft, origin->spots[0], "it is first read here");
        aic_draft_fix(draft, "write the whole length first, padding included, or use only the "
                             "elements that were written, as DataCopyPad can");
    }
}

/* Only a job says what its outputs are. A host program may read back bytes that it never uses. */
static void report_undefined(aic_checker *checker, const aic_allocation *allocation, aic_range run,
                             aic_origin_id id) {
    aic_origin *origin = &checker->origins.list[id];
    aic_severity severity;
    if (origin->held || !aic_origin_counts(checker, id, &severity))
        return;
    bool is_sure = allocation->is_output || origin->kind == AIC_FROM_COLLISION ||
                   origin->kind == AIC_FROM_PAST_END;
    aic_draft draft;
    aic_draft_begin(&draft, is_sure ? severity : AIC_WARNING, AIC_KIND_UNINITIALISED);
    aic_draft_place(&draft, origin->store, NULL);
    aic_draft_say(&draft, "undefined data reaches ");
    aic_draft_bytes(&draft, checker->machine, AIC_GM, run);
    aic_draft_say(&draft, allocation->is_output ? ", an output" : ", which the host reads back");
    aic_draft_origin(&draft, checker, id);
    if (allocation->is_output)
        aic_draft_add(checker, &draft);
    else
        origin->held = aic_findings_hold(&draft.finding);
}

static void check_undefined(aic_checker *checker, uint32_t index) {
    const aic_checked_allocation *checked = &checker->allocations[index];
    aic_span bounds = checked->made_undefined;
    bounds.end = aic_earlier(bounds.end, checker->machine->gm.allocations[index].bytes);
    bounds.start = aic_earlier(bounds.start, bounds.end);
    for (aic_range run = aic_run(bounds.start, 0);
         (run = aic_next_undefined(&checked->shadow, run.start + run.bytes, bounds.end)).bytes;) {
        aic_origin_id id = aic_shadow_origin(&checked->shadow, run.start);
        if (id >= checker->origins.first_current)
            report_undefined(checker, &checker->machine->gm.allocations[index],
                             aic_run(aic_gm_base(index) + run.start, run.bytes), id);
    }
}

static void check_written(aic_checker *checker, uint32_t index) {
    const aic_checked_allocation *checked = &checker->allocations[index];
    uint64_t bytes = checker->machine->gm.allocations[index].bytes, missing = 0;
    aic_range first = aic_run(0, bytes);
    for (uint64_t start, end = 0; checked->written.bytes && end < bytes; missing += end - start) {
        start = aic_set_find(&checked->written, end, bytes, false);
        end = aic_set_find(&checked->written, start, bytes, true);
        if (!missing)
            first = aic_run(start, end - start);
    }
    if (!first.bytes)
        return;
    aic_draft draft;
    aic_draft_begin(&draft, AIC_WARNING, AIC_KIND_UNINITIALISED);
    aic_draft_place(&draft, checked->last_write, "this is the last write to it");
    first.start += aic_gm_base(index);
    aic_draft_bytes(&draft, checker->machine, AIC_GM, first);
    aic_draft_say(&draft, ", an output, are never written");
    if (missing > first.bytes)
        aic_draft_say(&draft, ", nor are %" PRIu64 " more", missing - first.bytes);
    aic_draft_fix(&draft, "write every element; these are zeros here, but anything on a device");
    aic_draft_add(checker, &draft);
}

void aic_check_outputs(aic_checker *checker) {
    for (uint32_t index = 1; index < checker->allocation_count; index++) {
        aic_checked_allocation *checked = &checker->allocations[index];
        const aic_allocation *allocation =
            aic_gm_nearest(&checker->machine->gm, aic_gm_base(index));
        if (allocation && checked->made_undefined.end && !allocation->is_workspace)
            check_undefined(checker, index);
        if (allocation && checked->expects_writes)
            check_written(checker, index);
        checked->expects_writes = false;
    }
}

void aic_check_host_read(aic_checker *checker, uint64_t address, uint64_t bytes) {
    const aic_shadow *shadow = &aic_checked_gm(checker, address)->shadow;
    uint64_t start = address - aic_space_base(AIC_GM, address);
    for (aic_range run = aic_run(start, 0);
         shadow->origins &&
         (run = aic_next_undefined(shadow, run.start + run.bytes, start + bytes)).bytes;) {
        aic_origin *origin = &checker->origins.list[aic_shadow_origin(shadow, run.start)];
        if (origin->held)
            aic_findings_add_held(checker->machine->findings, origin->held);
        origin->held = NULL;
    }
}
