/* The order of sort records, and merging by it. A merge that stops early is run by its footprint
 * too, to see how far it gets. */
#ifndef AIC_MODELS_VECTOR_MERGE_H
#define AIC_MODELS_VECTOR_MERGE_H

#include "models/vector/shape.h"

/* Rises with the score in the low bits of `record`. A NaN lies beyond the infinity of its sign,
 * and the zeros are equal. */
static inline int32_t aic_sort_key(aic_type type, uint32_t record) {
    uint32_t bits = type == AIC_F16 ? record << 16 : record;
    int32_t magnitude = (int32_t)(bits & INT32_MAX);
    int32_t infinity = type == AIC_F16 ? 0x7c000000 : 0x7f800000;
    magnitude = magnitude > infinity ? INT32_MAX : magnitude;
    return bits >> 31 ? -magnitude : magnitude;
}

typedef struct {
    uint32_t starts[AIC_MERGE_LISTS];
    uint32_t lengths[AIC_MERGE_LISTS]; /* 0 for the lists that take no part */
    uint32_t total;
    uint32_t repeats;
    bool stops_at_once; /* it stops at an empty list, and starts with one */
} aic_merge_shape;

aic_merge_shape aic_merge_shape_of(const aic_op *op);

/* Merges the lists of one repeat into `merged`, unless that is NULL. Returns how many records it
 * made, and in `used` how many came from each list. */
uint32_t aic_merge(const aic_op *op, const aic_merge_shape *shape, const uint8_t *ub,
                   uint64_t *merged, uint16_t used[AIC_MERGE_LISTS]);

#endif
