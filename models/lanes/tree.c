/* Filling and regrouping lanes, and the reduction trees built on that. */
#include "models/host/simd.h"
#include "models/lanes/lanes.h"

#include <math.h>
#include <string.h>

void aic_lanes_fill(void *dst, uint64_t value, unsigned size, size_t bytes) {
    static const uint64_t spreads[] = {
        [1] = 0x0101010101010101, [2] = 0x0001000100010001, [4] = 0x100000001, [8] = 1};
    aic_vu64 same = (aic_vu64){0} + (value & UINT64_MAX >> (64 - 8 * size)) * spreads[size];
    for (size_t i = 0; i < bytes / AIC_SIMD_BYTES; i++)
        ((aic_vu64 *)dst)[i] = same;
}

/* The inner loops have a constant length, so that they become a few shuffles with no tail. */
AIC_INLINE void interleave(uint8_t *restrict both, const uint8_t *restrict even,
                           const uint8_t *restrict odd, unsigned size, size_t bytes) {
    for (size_t at = 0; at < bytes; at += AIC_LANES_STEP)
        for (size_t i = 0; i < AIC_LANES_STEP / size; i++) {
            aic_set_element(both + 2 * at, 2 * i, 8 * size,
                            aic_get_element(even + at, i, 8 * size));
            aic_set_element(both + 2 * at, 2 * i + 1, 8 * size,
                            aic_get_element(odd + at, i, 8 * size));
        }
}

AIC_INLINE void deinterleave(uint8_t *restrict even, uint8_t *restrict odd,
                             const uint8_t *restrict both, unsigned size, size_t bytes) {
    for (size_t at = 0; at < bytes; at += AIC_LANES_STEP)
        for (size_t i = 0; i < AIC_LANES_STEP / size; i++) {
            aic_set_element(even + at, i, 8 * size,
                            aic_get_element(both + 2 * at, 2 * i, 8 * size));
            aic_set_element(odd + at, i, 8 * size,
                            aic_get_element(both + 2 * at, 2 * i + 1, 8 * size));
        }
}

void aic_lanes_interleave(void *both, const void *even, const void *odd, unsigned size,
                          size_t bytes) {
    AIC_WITH_CONSTANT_SIZE(size, interleave(both, even, odd, SIZE, bytes));
}

void aic_lanes_deinterleave(void *even, void *odd, const void *both, unsigned size, size_t bytes) {
    AIC_WITH_CONSTANT_SIZE(size, deinterleave(even, odd, both, SIZE, bytes));
}

uint64_t aic_lanes_identity(aic_lane_op op, aic_type type) {
    if (op == AIC_LANE_ADD)
        return 0;
    return aic_encode(type, op == AIC_LANE_MAX ? -INFINITY : INFINITY, AIC_ROUND_NONE,
                      AIC_OVERFLOW);
}

void aic_lanes_reduce(aic_lane_op op, aic_type type, void *dst, const void *src, size_t bytes,
                      unsigned group, unsigned mode) {
    _Alignas(AIC_LANES_STEP) uint8_t level[AIC_LANES_REDUCE_BYTES];
    _Alignas(AIC_LANES_STEP) uint8_t halves[2][AIC_LANES_REDUCE_BYTES / 2];
    /* Levels are computed in whole steps. What lies past their end is zero or stale, and unused. */
    if (bytes % (2 * AIC_LANES_STEP)) {
        memset(level + bytes, 0, AIC_LANES_STEP);
        src = memcpy(level, src, bytes);
    }
    for (; group > 1; group /= 2) {
        bytes /= 2;
        size_t padded = aic_padded(bytes, AIC_LANES_STEP);
        aic_lanes_deinterleave(halves[0], halves[1], src, aic_type_bits(type) / 8, padded);
        aic_lanes(op, type, level, halves[0], halves[1], NULL, padded, mode);
        memset(level + padded, 0, AIC_LANES_STEP);
        src = level;
    }
    memmove(dst, src, bytes);
}
