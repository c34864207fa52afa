/* What the tiling function tells the kernel. */
#ifndef PROGRAMS_MATMUL_PLAN_H
#define PROGRAMS_MATMUL_PLAN_H

#include "isa/types.h"
#include "sdk/tiling/matmul_types.h"

typedef struct {
    uint32_t m, n, k, batch;
    aic_type input, sum, output;
    uint32_t input_bytes, sum_bytes, output_bytes;
    bool trans_b;
    bool a_has_batch, b_has_batch; /* otherwise the whole batch shares the operand */
    aic_matmul_tiling tiling;
} matmul_plan;

#endif
