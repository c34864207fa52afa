#include "models/vector/merge.h"

aic_merge_shape aic_merge_shape_of(const aic_op *op) {
    const aic_vector_merge *in = &op->operands.vector_merge;
    aic_merge_shape shape = {.starts = {in->src0, in->src1, in->src2, in->src3},
                             .lengths = {in->length0, in->length1, in->length2, in->length3},
                             .repeats = in->repeat};
    bool stops = op->operation == AIC_OP_vmerge_until_empty;
#pragma GCC unroll 4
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

/* A list's next record, as a number that is largest for the one to take, and 0 for a list that has
 * run out. Below the score's key it holds the list, inverted, and the record's number in UB. */
typedef uint64_t bid;
#define NUMBER_BITS 30

static unsigned list_of(bid made) {
    return (uint32_t)~made >> NUMBER_BITS;
}

static uint32_t number_of(bid made) {
    return made % (1 << NUMBER_BITS);
}

/* `place` is the low half of the bid. UB has room after it, so the end of a list can be read. */
AIC_INLINE bid bid_for(aic_type type, const uint64_t *records, uint32_t place, uint32_t end) {
    uint64_t key = (uint32_t)aic_sort_key(type, (uint32_t)records[number_of(place)]) + 0x80000000U;
    return (key << 32 | place) & -(uint64_t)(number_of(place) != end);
}

/* With no branch, since data decides it. */
AIC_INLINE void put_in_order(bid *first, bid *second) {
    bid larger = *first > *second ? *first : *second;
    *second ^= *first ^ larger;
    *first = larger;
}

/* The bids stay sorted, and only the first is new. */
AIC_INLINE void sink_first(bid bids[AIC_MERGE_LISTS]) {
#pragma GCC unroll 3
    for (int i = 0; i + 1 < AIC_MERGE_LISTS; i++)
        put_in_order(&bids[i], &bids[i + 1]);
}

AIC_INLINE uint32_t merge(aic_type type, bool stops, const aic_merge_shape *shape,
                          const uint64_t *records, uint64_t *merged,
                          uint16_t used[AIC_MERGE_LISTS]) {
    uint32_t ends[AIC_MERGE_LISTS], count = 0;
    bid bids[AIC_MERGE_LISTS] = {0};
#pragma GCC unroll 4
    for (unsigned list = 0; list < AIC_MERGE_LISTS; list++) {
        uint32_t first = shape->lengths[list] ? shape->starts[list] / AIC_SORT_RECORD_BYTES : 0;
        ends[list] = first + shape->lengths[list];
        used[list] = shape->lengths[list];
        bids[AIC_MERGE_LISTS - 1] =
            bid_for(type, records, ~list << NUMBER_BITS | first, ends[list]);
#pragma GCC unroll 3
        for (int i = AIC_MERGE_LISTS - 1; i > 0; i--)
            put_in_order(&bids[i - 1], &bids[i]);
    }
    for (bool goes_on = !shape->stops_at_once; goes_on && bids[0]; count++) {
        if (merged)
            merged[count] = records[number_of(bids[0])];
        bids[0] = bid_for(type, records, (uint32_t)bids[0] + 1, ends[list_of(bids[0])]);
        goes_on = !stops || bids[0];
        sink_first(bids);
    }
#pragma GCC unroll 4
    for (int i = 0; i < AIC_MERGE_LISTS; i++)
        if (bids[i])
            used[list_of(bids[i])] -= ends[list_of(bids[i])] - number_of(bids[i]);
    return count;
}

uint32_t aic_merge(const aic_op *op, const aic_merge_shape *shape, const uint8_t *ub,
                   uint64_t *merged, uint16_t used[AIC_MERGE_LISTS]) {
    bool stops = op->operation == AIC_OP_vmerge_until_empty;
    const uint64_t *records = (const uint64_t *)ub;
    return op->type == AIC_F16 ? merge(AIC_F16, stops, shape, records, merged, used)
                               : merge(AIC_F32, stops, shape, records, merged, used);
}
