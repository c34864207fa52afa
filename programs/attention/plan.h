/* What the tiling function tells the kernel, and how both kinds of core find their work in it.
 *
 * A *tile* is some rows of q that share their k and v: tokens of one head, or all the tokens of
 * several. A *unit* is a tile with one split of the context. A *step* is a unit with one slab of
 * that split's keys. */
#ifndef PROGRAMS_ATTENTION_PLAN_H
#define PROGRAMS_ATTENTION_PLAN_H

#include "programs/common/grid.h"

enum {
    LAG = 2,         /* steps by which the product with v follows the product with k */
    SLOTS = LAG + 1, /* so this many steps are under way */
    MAX_SLAB = 512,  /* keys; three reductions of blocks make one number of a row of these */
    KEY_BUFFERS = 4, /* in L1, for the pieces of k and v */
};

/* The flags between a cube core and its vector cores, and among all vector cores. */
enum { SCORES_READY, WEIGHTS_READY, PRODUCT_READY, SPLITS_READY };

typedef struct {
    uint32_t batch, heads, kv_heads, tokens, context, dim;
    bool is_causal, o_by_token;
    float scale;
    uint32_t tile_heads, tile_tokens;
    uint32_t splits, split_keys;
    uint32_t slab, piece;  /* the keys of a step, and of one product on the cube */
    uint32_t vector_cores; /* of each cube core */
    uint32_t chunk;        /* the scores that a vector core takes at a time */
} attention_plan;

static inline uint32_t tile_rows(const attention_plan *plan) {
    return plan->tile_heads * plan->tile_tokens;
}

static inline uint32_t tiles_per_token(const attention_plan *plan) {
    return plan->kv_heads * ceil_div(plan->heads / plan->kv_heads, plan->tile_heads);
}

static inline uint64_t tile_count(const attention_plan *plan) {
    return plan->batch * ceil_div(plan->tokens, plan->tile_tokens) * tiles_per_token(plan);
}

/* ---- The workspace: SLOTS slots for each block, and then the result of each unit ---- */

static inline uint64_t scores_bytes(const attention_plan *plan) {
    return round_up(tile_rows(plan) * plan->slab * sizeof(float), LINE_BYTES);
}

static inline uint64_t product_bytes(const attention_plan *plan) {
    return round_up(tile_rows(plan) * plan->dim * sizeof(float), LINE_BYTES);
}

/* The scores, the weights in half as many bytes, and their product with v. */
static inline uint64_t slot_bytes(const attention_plan *plan) {
    return 2 * scores_bytes(plan) + product_bytes(plan);
}

/* A product, and then the maxima and the sums of its rows. */
static inline uint64_t unit_result_bytes(const attention_plan *plan) {
    return product_bytes(plan) + round_up(2 * tile_rows(plan) * sizeof(float), LINE_BYTES);
}

/* ---- UB ---- */

static inline uint32_t vector_rows(const attention_plan *plan) {
    return ceil_div(tile_rows(plan), plan->vector_cores);
}

/* The numbers in an array that has one for each row. Chunks start on whole blocks of it. */
static inline uint32_t row_room(const attention_plan *plan) {
    return round_up(vector_rows(plan), LANES);
}

static inline uint32_t product_pitch(const attention_plan *plan) {
    return round_up(plan->dim, LANES);
}

static inline uint32_t work_floats(const attention_plan *plan) {
    return plan->chunk / BLOCK_LANES + (2 * BLOCK_LANES + 2) * row_room(plan);
}

static inline uint64_t ub_needed(const attention_plan *plan) {
    uint32_t product = vector_rows(plan) * product_pitch(plan);
    return 2 * plan->chunk * (sizeof(float) + ELEMENT_BYTES) +
           product * (2 * sizeof(float) + ELEMENT_BYTES) +
           (2 * (SLOTS + 1) * row_room(plan) + work_floats(plan)) * sizeof(float);
}

#endif
