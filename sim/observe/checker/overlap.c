/* Operands of a vector instruction that overlap in a way that the documents rule out. Those whose
 * result depends on timing are rejected by their footprints, so what is left is a warning. */
#include "sim/observe/checker/state.h"

static bool overlaps_badly(const aic_access *src, const aic_access *dst) {
    uint64_t from = src->range.start, to = dst->range.start;
    /* A destination a whole repeat behind its source only overwrites what has been read. */
    return from != to && from < to + AIC_REPEAT_BYTES && to < from + src->range.bytes &&
           from < to + dst->range.bytes && src->element_bits == dst->element_bits &&
           src->range.bytes == dst->range.bytes && src->range.count[0] == 1 &&
           dst->range.count[0] == 1;
}

static void report_overlap(aic_checked_core *core, const aic_op *op, const aic_access *src,
                           const aic_access *dst) {
    aic_draft draft;
    aic_draft_begin(&draft, AIC_WARNING, AIC_KIND_ILLEGAL);
    aic_draft_place(&draft, aic_spot_at(core->order.core, op->site), NULL);
    if (aic_draft_is_repeat(core->checker, &draft))
        return;
    aic_draft_say(&draft, "%s has dst at UB address %" PRIu64 " partly overlapping %s at %" PRIu64,
                  aic_table[op->operation].name, dst->range.start, src->operand, src->range.start);
    aic_draft_fix(&draft, "make the two coincide exactly, or keep them apart");
    aic_draft_add(core->checker, &draft);
}

bool aic_check_overlap(aic_checked_core *core, const aic_step *step) {
    const aic_footprint *footprint = step->footprint;
    if (footprint->count < 2 || aic_table[step->op->operation].undefined != AIC_UNDEFINED_LANEWISE)
        return true;
    const aic_access *dst = &footprint->accesses[footprint->count - 1];
    if (!(dst->mode & AIC_WRITE) || dst[-1].mode & AIC_WRITE)
        return true;
    bool are_apart = true;
    for (const aic_access *src = footprint->accesses; src < dst; src++) {
        if (overlaps_badly(src, dst)) {
            report_overlap(core, step->op, src, dst);
            are_apart = false;
        }
    }
    return are_apart;
}
