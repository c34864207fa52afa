/* What the tiling function tells the kernel. */
#ifndef PROGRAMS_RMS_NORM_PLAN_H
#define PROGRAMS_RMS_NORM_PLAN_H

#include "programs/common/grid.h"

enum {
    /* Two sets of x, residual, weight, y and sum, and two arrays of f32 to work in. */
    UB_PER_ELEMENT = 10 * ELEMENT_BYTES + 2 * sizeof(float),
    /* For the sums of squares of a tile's rows, at each stage. */
    STATISTICS_BYTES = 8192,
};

typedef struct {
    grid grid;
    float epsilon;
} norm_plan;

#endif
