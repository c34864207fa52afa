/* The cube core's halves of a step: scores = q k^T, and product = weights v. Both go a piece of the
 * keys at a time, through buffers that take turns and have a flag in each direction. */
#ifndef PROGRAMS_ATTENTION_CUBE_H
#define PROGRAMS_ATTENTION_CUBE_H

#include "programs/matmul/instructions.h"
#include "steps.h"

/* The flags of L1's buffers. Those of the pieces of k and v come first. */
enum { QUERY_FLAG = KEY_BUFFERS };

typedef struct {
    const problem *p;
    uint32_t a_bytes, b_bytes, c_bytes; /* of one buffer for each operand */
    uint64_t pieces, results;           /* so far */
} cube;

static inline l1_bytes query_in_l1(void) {
    return (l1_bytes)0;
}

/* Each piece has room for both operands. */
static inline l1_bytes piece_in_l1(const cube *c) {
    return (l1_bytes)(c->a_bytes + c->pieces % KEY_BUFFERS * (c->a_bytes + c->b_bytes));
}

static inline __cc__ void *result_in_l0c(const cube *c) {
    return (__cc__ void *)(c->results % 2 * c->c_bytes);
}

static inline void fetch(l1_bytes dst, const __gm__ element *src, uint32_t stride, uint32_t rows,
                         uint32_t columns) {
    copy_to_l1(dst, round_up(rows, FRACTAL_ROWS), (const __gm__ uint8_t *)src,
               stride * ELEMENT_BYTES, rows, columns * ELEMENT_BYTES);
}

/* Brings a piece of k or v into L1. */
static inline void fetch_keys(const cube *c, const __gm__ element *tensor, const step *s,
                              uint32_t key, uint32_t keys) {
    const attention_plan *plan = c->p->plan;
    uint64_t head = (uint64_t)s->tile.batch * plan->kv_heads + s->tile.kv_head;
    asc_sync_wait(PIPE_MTE1, PIPE_MTE2, c->pieces % KEY_BUFFERS);
    fetch(piece_in_l1(c), tensor + (head * plan->context + s->key + key) * plan->dim, plan->dim,
          keys, plan->dim);
}

/* Adds a [m, k] times the piece to the result. A piece of k is [n, k], and one of v is [k, n]. */
static inline void multiply_piece(cube *c, l1_bytes a, uint32_t m, uint32_t k, uint32_t n,
                                  bool is_v, bool from_zero) {
    uint32_t buffer = c->pieces % KEY_BUFFERS, side = c->pieces % 2;
    uint32_t down = ceil_div(m, FRACTAL_ROWS), deep = ceil_div(k, FRACTAL_ROWS);
    uint32_t across = ceil_div(n, FRACTAL_ROWS);
    __ca__ uint8_t *l0a = (__ca__ uint8_t *)(uintptr_t)(side * c->a_bytes);
    __cb__ uint8_t *l0b = (__cb__ uint8_t *)(uintptr_t)(side * c->b_bytes);
    asc_sync_notify(PIPE_MTE2, PIPE_MTE1, buffer);

    asc_sync_wait(PIPE_MTE2, PIPE_MTE1, buffer);
    asc_sync_wait(PIPE_M, PIPE_MTE1, side);
    load_a(l0a, a, down, deep);
    if (is_v)
        load_b_transposed(l0b, piece_in_l1(c), ELEMENT_BYTES, deep * FRACTAL_ROWS, deep, across);
    else
        load_b(l0b, piece_in_l1(c), across, deep);
    asc_sync_notify(PIPE_MTE1, PIPE_MTE2, buffer);
    asc_sync_notify(PIPE_MTE1, PIPE_M, side);

    asc_sync_wait(PIPE_MTE1, PIPE_M, side);
    if (from_zero)
        asc_sync_wait(PIPE_FIX, PIPE_M, c->results % 2);
    else if (down * across < 10) /* the cube orders sums into one tile only if that has ten */
        asc_sync_pipe(PIPE_M);
    multiply(&(matmul_plan){.input = AIC_TYPE_OF(element), .sum = AIC_F32}, result_in_l0c(c), l0a,
             l0b, m, k, n, from_zero);
    asc_sync_notify(PIPE_M, PIPE_MTE1, side);
    c->pieces++;
}

static inline void store_result(cube *c, __gm__ float *dst, uint32_t stride, uint32_t rows,
                                uint32_t columns) {
    asc_sync_notify(PIPE_M, PIPE_FIX, c->results % 2);
    asc_sync_wait(PIPE_M, PIPE_FIX, c->results % 2);
    store_tile(&(matmul_plan){.n = stride, .sum = AIC_F32, .output = AIC_F32}, dst,
               result_in_l0c(c), rows, columns, false);
    asc_sync_notify(PIPE_FIX, PIPE_M, c->results++ % 2);
}

static void compute_scores(cube *c, const step *s) {
    const attention_plan *plan = c->p->plan;
    const tile *t = &s->tile;
    if (opens_unit(s)) {
        uint64_t row = ((uint64_t)t->batch * plan->heads + t->head) * plan->tokens + t->token;
        asc_sync_wait(PIPE_MTE1, PIPE_MTE2, QUERY_FLAG);
        fetch(query_in_l1(), c->p->q + row * plan->dim, plan->dim, t->rows, plan->dim);
    }
    for (uint32_t key = 0; key < s->keys; key += plan->piece) {
        uint32_t keys = smaller(plan->piece, s->keys - key);
        fetch_keys(c, c->p->k, s, key, keys);
        multiply_piece(c, query_in_l1(), t->rows, plan->dim, keys, false, true);
        store_result(c, scores_of(c->p, s) + key, score_pitch(s), t->rows, keys);
    }
    if (closes_unit(s))
        asc_sync_notify(PIPE_MTE1, PIPE_MTE2, QUERY_FLAG);
    asc_sync_block_arrive(PIPE_FIX, SCORES_READY);
}

static void compute_product(cube *c, const step *s) {
    const attention_plan *plan = c->p->plan;
    for (uint32_t key = 0; key < s->keys; key += plan->piece) {
        uint32_t keys = smaller(plan->piece, s->keys - key);
        l1_bytes weights = piece_in_l1(c) + c->b_bytes;
        fetch_keys(c, c->p->v, s, key, keys);
        if (key == 0)
            asc_sync_block_wait(PIPE_MTE2, WEIGHTS_READY);
        fetch(weights, weights_of(c->p, s) + key, score_pitch(s), s->tile.rows, keys);
        multiply_piece(c, weights, s->tile.rows, keys, plan->dim, true, key == 0);
    }
    store_result(c, product_of(c->p, s), plan->dim, s->tile.rows, plan->dim);
    asc_sync_block_arrive(PIPE_FIX, PRODUCT_READY);
}

/* Every buffer starts free, and ends so. A flag left set would mislead the next kernel. */
#define FOR_EACH_FREE_FLAG(operation)            \
    do {                                         \
        for (int id = 0; id <= QUERY_FLAG; id++) \
            operation(PIPE_MTE1, PIPE_MTE2, id); \
        for (int id = 0; id < 2; id++) {         \
            operation(PIPE_M, PIPE_MTE1, id);    \
            operation(PIPE_FIX, PIPE_M, id);     \
        }                                        \
    } while (0)

static inline void run_cube(const problem *p) {
    const attention_plan *plan = p->plan;
    uint32_t rows = round_up(tile_rows(plan), FRACTAL_ROWS),
             dim = round_up(plan->dim, FRACTAL_ROWS);
    uint32_t wider = larger(dim, plan->piece);
    cube c = {.p = p,
              .a_bytes = rows * wider * ELEMENT_BYTES,
              .b_bytes = plan->piece * dim * ELEMENT_BYTES,
              .c_bytes = rows * wider * sizeof(float)};
    set_up_stores();
    FOR_EACH_FREE_FLAG(asc_sync_notify);
    RUN_STEPS(plan, compute_scores, compute_product, &c);
    FOR_EACH_FREE_FLAG(asc_sync_wait);
}

#endif
