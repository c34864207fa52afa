/* Comparing a result with what it should be. */
#ifndef AIC_TENSOR_COMPARE_H
#define AIC_TENSOR_COMPARE_H

#include "sim/job/tensor/value.h"

typedef struct {
    bool is_given; /* without one, bits are compared */
    double relative, absolute;
} aic_tolerance;

typedef struct {
    uint64_t index;
    uint64_t got, expected; /* bits */
    double error;
} aic_difference;

typedef struct {
    uint64_t count;
    aic_difference first, worst; /* the worst is the furthest beyond its tolerance */
} aic_differences;

typedef struct {
    aic_dtype dtype;
    const void *data;
} aic_elements;

/* Under a tolerance, NaN matches NaN, and an infinity matches only itself. */
aic_differences aic_compare(aic_elements got, aic_elements expected, uint64_t count,
                            aic_tolerance tolerance);

#endif
