#include "models/vector/merge.h"

aic_merge_shape aic_merge_shape_of(const aic_op *op) {
    const aic_vector_merge *in = &op->operands.vector_merge;
    aic_merge_shape shape = {.starts = {in->src0, in->src1, in->src2, in->src3},
                             .lengths = {in->length0, in->length1, in->length2, in->length3},
                             .repeats = in->repeat};
    bool stops = op->operation == AIC_OP_vmerge_until_empty;
    for (int list = 0; list < AIC_MERGE_LISTS; list++) {
        bool is_valid = in->valid >> list & 1;
        shape.starts[list] = is_valid ? AIC_OFFSET(shape.starts[list]) : 0;
        shape.lengths[list] *= is_valid;
        shape.total += shape.lengths[list];
        shape.stops_at_once |= stops && is_valid && !shape.lengths[list];
    }
    if (shape.repeats > 1 && (stops || in->valid != 15))
        shape.repeats = 1;
    return shape;
}

/* A list's next record, as a number that is largest for the one to take. Its low bits say which
 * list it is, and it is 0 for a list that has run out. */
static uint64_t bid(aic_type type, const uint64_t *next, const uint64_t *end, unsigned list) {
    if (next == end)
        return 0;
    uint64_t key = (int64_t)aic_sort_key(type, (uint32_t)*next) - INT32_MIN;
    return key * AIC_MERGE_LISTS + (AIC_MERGE_LISTS - 1 - list);
}

static uint64_t larger(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

uint32_t aic_merge(const aic_op *op, const aic_merge_shape *shape, const uint8_t *ub,
                   uint64_t *merged, uint16_t used[AIC_MERGE_LISTS]) {
    const uint64_t *next[AIC_MERGE_LISTS];
    const uint64_t *end[AIC_MERGE_LISTS];
    uint64_t bids[AIC_MERGE_LISTS];
    aic_type type = op->type;
    for (unsigned list = 0; list < AIC_MERGE_LISTS; list++) {
        next[list] = (const uint64_t *)(shape->lengths[list] ? ub + shape->starts[list] : ub);
        end[list] = next[list] + shape->lengths[list];
        bids[list] = bid(type, next[list], end[list], list);
    }
    bool stops = op->operation == AIC_OP_vmerge_until_empty;
    uint32_t limit = shape->stops_at_once ? 0 : shape->total;
    uint32_t count = 0;
    while (count < limit) {
        unsigned list =
            ~larger(larger(bids[0], bids[1]), larger(bids[2], bids[3])) % AIC_MERGE_LISTS;
        if (merged)
            merged[count] = *next[list];
        count++;
        bids[list] = bid(type, ++next[list], end[list], list);
        if (stops && !bids[list])
            break;
    }
    for (unsigned list = 0; list < AIC_MERGE_LISTS; list++)
        used[list] = shape->lengths[list] - (end[list] - next[list]);
    return count;
}
