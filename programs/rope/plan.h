/* What the tiling function tells the kernel. */
#ifndef PROGRAMS_ROPE_PLAN_H
#define PROGRAMS_ROPE_PLAN_H

#include "programs/common/grid.h"

/* Two sets of input and output, and two arrays of f32 to work in. */
enum { UB_PER_ELEMENT = 4 * ELEMENT_BYTES + 2 * sizeof(float) };

/* A tile is some of the heads of one token. In UB each half of a head is padded to `pitch`. */
typedef struct {
    uint32_t batch, tokens, context;
    uint32_t heads, kv_heads, dim;
    uint32_t tile_heads, pitch;
} rope_plan;

static inline uint32_t all_heads(const rope_plan *plan) {
    return plan->heads + 2 * plan->kv_heads;
}

static inline uint32_t tiles_per_token(const rope_plan *plan) {
    return ceil_div(all_heads(plan), plan->tile_heads);
}

static inline uint64_t tile_count(const rope_plan *plan) {
    return (uint64_t)plan->batch * plan->tokens * tiles_per_token(plan);
}

#endif
