/* Data effects of the sorts. */
#include "models/host/effect.h"
#include "models/host/simd.h"
#include "models/vector/merge.h"

#include <string.h>

/* A score's place is the number of those that go before it. */
static void rank(int32_t places[AIC_SORT_RUN], const int32_t keys[AIC_SORT_RUN]) {
#pragma GCC unroll 8
    for (int first = 0; first < AIC_SORT_RUN; first += AIC_SIMD_LANES) {
        aic_vi32 own = *(const aic_vi32 *)&keys[first];
        aic_vi32 positions = aic_lane_numbers() + first;
        aic_vi32 before = {0};
#pragma GCC unroll 32
        for (int other = 0; other < AIC_SORT_RUN; other++)
            before -= keys[other] > own + (other < positions);
        *(aic_vi32 *)&places[first] = before;
    }
}

AIC_INLINE void sort_run(uint64_t *dst, aic_type type, const void *scores,
                         const uint32_t *indices) {
    uint64_t records[AIC_SORT_RUN];
    int32_t keys[AIC_SORT_RUN];
    int32_t places[AIC_SORT_RUN];
    for (int i = 0; i < AIC_SORT_RUN; i++) {
        uint32_t score = aic_get_element(scores, i, aic_type_bits(type));
        records[i] = score | (uint64_t)indices[i] << 32;
        keys[i] = aic_sort_key(type, score);
    }
    rank(places, keys);
    for (int i = 0; i < AIC_SORT_RUN; i++)
        dst[places[i]] = records[i];
}

AIC_EFFECT(vsort32) {
    const aic_vector_sort *in = &op->operands.vector_sort;
    uint64_t *dst = (uint64_t *)aic_local(memory, AIC_UB, in->dst);
    const uint8_t *scores = aic_local(memory, AIC_UB, in->scores);
    const uint32_t *indices = (const uint32_t *)aic_local(memory, AIC_UB, in->indices);
    for (size_t first = 0; first < in->repeat * AIC_SORT_RUN; first += AIC_SORT_RUN) {
        if (op->type == AIC_F16)
            sort_run(dst + first, AIC_F16, scores + 2 * first, indices + first);
        else
            sort_run(dst + first, AIC_F32, scores + 4 * first, indices + first);
    }
}

static uint64_t merge_repeats(const aic_op *op, aic_memory *memory) {
    aic_merge_shape shape = aic_merge_shape_of(op);
    uint16_t used[AIC_MERGE_LISTS] = {0};
    for (size_t repeat = 0; repeat < shape.repeats; repeat++) {
        size_t at = repeat * shape.total * AIC_SORT_RECORD_BYTES;
        size_t count =
            aic_merge(op, &shape, aic_local(memory, AIC_UB, 0) + at, memory->scratch, used);
        memcpy(aic_local(memory, AIC_UB, op->operands.vector_merge.dst) + at, memory->scratch,
               count * AIC_SORT_RECORD_BYTES);
    }
    uint64_t counts;
    memcpy(&counts, used, sizeof counts);
    return counts;
}

AIC_EFFECT(vmerge) {
    merge_repeats(op, memory);
}

AIC_EFFECT(vmerge_until_empty) {
    *aic_result(memory, AIC_SPR_VMS4_SR) = merge_repeats(op, memory);
}
