/* Strided sets of bytes: what footprints, pending effects and access histories are made of. */
#ifndef AIC_MODELS_RANGE_H
#define AIC_MODELS_RANGE_H

#include "models/basics.h"

#include <stdbool.h>

#define AIC_RANGE_LEVELS 3

/* Runs of `bytes` bytes at start + i*stride[0] + j*stride[1] + k*stride[2], with i changing
 * fastest. In a range made by the functions below, unused levels come last and have count 1. */
typedef struct {
    uint64_t start;
    uint64_t bytes;
    uint64_t stride[AIC_RANGE_LEVELS];
    uint32_t count[AIC_RANGE_LEVELS];
} aic_range;

/* It goes field by field, since a struct that is built and then copied whole stalls the host. */
AIC_INLINE aic_range aic_run(uint64_t start, uint64_t bytes) {
    aic_range run;
    run.start = start;
    run.bytes = bytes;
    run.stride[0] = run.stride[1] = run.stride[2] = 0;
    run.count[0] = run.count[1] = run.count[2] = 1;
    return run;
}

/* Whether `count` repeats of a level, `stride` bytes apart, only make that level longer. */
static inline bool aic_continues(uint32_t level_count, uint64_t level_stride, uint32_t count,
                                 uint64_t stride) {
    return stride == level_stride * level_count && (uint64_t)level_count * count <= UINT32_MAX;
}

/* `range`, then again every `stride` bytes, `count` times in all. Runs that meet are joined, and
 * their order is kept. At most AIC_RANGE_LEVELS calls may be nested. The levels are spelt out so
 * that a range can stay in host registers. */
AIC_INLINE aic_range aic_repeated(aic_range range, uint32_t count, uint64_t stride) {
    if (count <= 1 || (range.count[0] == 1 && stride == range.bytes && stride <= UINT32_MAX)) {
        range.bytes *= count;
    } else if (range.count[0] == 1) {
        range.count[0] = count;
        range.stride[0] = stride;
    } else if (range.count[1] == 1 &&
               aic_continues(range.count[0], range.stride[0], count, stride)) {
        range.count[0] *= count;
    } else if (range.count[1] == 1) {
        range.count[1] = count;
        range.stride[1] = stride;
    } else if (aic_continues(range.count[1], range.stride[1], count, stride)) {
        range.count[1] *= count;
    } else {
        range.count[2] = count;
        range.stride[2] = stride;
    }
    return range;
}

AIC_INLINE aic_range aic_rows(uint64_t start, uint64_t bytes, uint32_t count, uint64_t stride) {
    return aic_repeated(aic_run(start, bytes), count, stride);
}

/* One past the last byte, or UINT64_MAX if that overflows. */
static inline uint64_t aic_range_end(const aic_range *range) {
    uint64_t end;
    bool overflow = __builtin_add_overflow(range->start, range->bytes, &end);
    for (int level = 0; level < AIC_RANGE_LEVELS && range->count[level] > 1; level++) {
        uint64_t reach;
        overflow |= __builtin_mul_overflow(range->stride[level], range->count[level] - 1, &reach);
        overflow |= __builtin_add_overflow(end, reach, &end);
    }
    return overflow ? UINT64_MAX : end;
}

static inline uint64_t aic_range_runs(const aic_range *range) {
    return (uint64_t)range->count[0] * range->count[1] * range->count[2];
}

static inline uint64_t aic_range_bytes(const aic_range *range) {
    return range->bytes * aic_range_runs(range);
}

/* Runs the statement that follows with `at` at the start of each run, in order. */
#define AIC_FOR_EACH_RUN(at, range)                                                                \
    for (uint64_t k_ = 0; k_ < (range)->count[2]; k_++)                                            \
        for (uint64_t j_ = 0; j_ < (range)->count[1]; j_++)                                        \
            for (uint64_t i_ = 0,                                                                  \
                          at = (range)->start + k_ * (range)->stride[2] + j_ * (range)->stride[1]; \
                 i_ < (range)->count[0]; i_++, at += (range)->stride[0])

/* Whether two ranges share a byte, exactly. If so and `shared` is not NULL, it gets a run of
 * bytes that both hold. */
bool aic_ranges_overlap(const aic_range *a, const aic_range *b, aic_range *shared);

/* Makes `range` the union of itself and `next` if one range can say so exactly. */
bool aic_range_absorb(aic_range *range, const aic_range *next);

#endif
