/* Comparing a result with what it should be. */
#ifndef AIC_TENSOR_COMPARE_H
#define AIC_TENSOR_COMPARE_H

#include "sim/job/tensor/value.h"

typedef struct {
    bool is_given;
    double most;
} aic_limit;

/* With nothing given, bits are compared. */
typedef struct {
    bool is_given; /* for each element */
    double relative, absolute;
    /* For the whole: the share of elements that are not equal, and the mean of their errors. */
    aic_limit share, mean_error;
} aic_tolerance;

static inline bool aic_is_tolerant(aic_tolerance tolerance) {
    return tolerance.is_given || tolerance.share.is_given || tolerance.mean_error.is_given;
}

typedef struct {
    uint64_t index;
    uint64_t got, expected; /* bits */
    double error;
} aic_difference;

typedef struct {
    uint64_t count;   /* 0 if they match */
    bool is_of_whole; /* a limit on the whole was passed, and all that are not equal count */
    double total_error;
    aic_difference first, worst; /* the worst is the furthest beyond its tolerance */
} aic_differences;

typedef struct {
    aic_dtype dtype;
    const void *data;
} aic_elements;

/* Under a tolerance, NaN matches NaN, and an infinity matches only itself. */
aic_differences aic_compare(aic_elements got, aic_elements expected, uint64_t count,
                            aic_tolerance tolerance);

/* Three lines: how many differ from `source`, the first and the worst. */
const char *aic_differences_text(aic_pool *pool, const aic_differences *found,
                                 const aic_layout *got, aic_dtype expected, const char *source,
                                 aic_tolerance tolerance);

#endif
