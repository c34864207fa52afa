/* A matrix product on one cube core. Four pipes work at once, each a stage ahead of the next:
 *
 *     GM --MTE2--> slabs in L1 --MTE1--> steps in L0A and L0B --M--> tiles in L0C --FIX--> GM
 *
 * Every buffer has two flags. Its producer sets one when it is full, and its consumer sets the
 * other when it is free again. */
#ifndef PROGRAMS_MATMUL_MATMUL_H
#define PROGRAMS_MATMUL_MATMUL_H

#include "slabs.h"

typedef struct {
    slabs a, b;
    ring l0a, l0b, l0c; /* L0A and L0B share their flags */
    uint64_t steps, tiles;
} pipeline;

static inline void load_step(const matmul_plan *plan, const pipeline *p, const window *tile,
                             uint32_t k, uint32_t depth) {
    uint32_t bytes = plan->input_bytes, across = ceil_div(depth * bytes, BLOCK_BYTES);
    uint32_t m = round_up(tile->rows, FRACTAL_ROWS), n = round_up(tile->columns, FRACTAL_ROWS);
    l1_bytes a = (l1_bytes)buffer_of(&p->a.ring, p->a.turn);
    l1_bytes b = (l1_bytes)buffer_of(&p->b.ring, p->b.turn);
    __cb__ uint8_t *l0b = (__cb__ uint8_t *)buffer_of(&p->l0b, p->steps);
    load_a((__ca__ uint8_t *)buffer_of(&p->l0a, p->steps), a + (k - p->a.start) * m * bytes,
           m / FRACTAL_ROWS, across);
    if (plan->trans_b) {
        load_b(l0b, b + (k - p->b.start) * n * bytes, n / FRACTAL_ROWS, across);
    } else {
        uint32_t side = square_side(bytes);
        load_b_transposed(l0b, b + (k - p->b.start) * BLOCK_BYTES, bytes,
                          b_pitch(plan, p->b.end - p->b.start), ceil_div(depth, side),
                          ceil_div(n, side));
    }
}

static inline void multiply_step(const matmul_plan *plan, const pipeline *p, const window *tile,
                                 uint32_t k, uint32_t depth) {
    /* L0B holds whole squares, and the product must be as wide as they are. */
    uint32_t n = round_up(tile->columns, plan->trans_b ? 1 : square_side(plan->input_bytes));
    /* The cube orders sums into one tile by itself only if that has ten fractals. */
    if (k > 0 && ceil_div(tile->rows, FRACTAL_ROWS) * ceil_div(n, FRACTAL_ROWS) < 10)
        asc_sync_pipe(PIPE_M);
    multiply(plan, (__cc__ void *)buffer_of(&p->l0c, p->tiles),
             (__ca__ void *)buffer_of(&p->l0a, p->steps),
             (__cb__ void *)buffer_of(&p->l0b, p->steps), tile->rows, depth, n, k == 0);
}

static inline void compute_tile(const matmul *mm, pipeline *p, const window *tile,
                                const window *next) {
    const matmul_plan *plan = mm->plan;
    for (uint32_t k = 0; k < plan->k; k += plan->tiling.base_k, p->steps++) {
        uint32_t depth = smaller(plan->tiling.base_k, plan->k - k);
        int id = flag_of(&p->l0a, p->steps);
        if (k == 0 || k == p->a.end)
            open_slab(mm, &p->a, tile, next, k);
        if (k == 0 || k == p->b.end)
            open_slab(mm, &p->b, tile, next, k);

        asc_sync_wait(PIPE_M, PIPE_MTE1, id);
        load_step(plan, p, tile, k, depth);
        asc_sync_notify(PIPE_MTE1, PIPE_M, id);

        asc_sync_wait(PIPE_MTE1, PIPE_M, id);
        multiply_step(plan, p, tile, k, depth);
        asc_sync_notify(PIPE_M, PIPE_MTE1, id);

        if (k + depth == p->a.end)
            close_slab(mm, &p->a, tile, next);
        if (k + depth == p->b.end)
            close_slab(mm, &p->b, tile, next);
    }
}

/* ---- The whole product ---- */

static inline pipeline lay_out_buffers(const matmul_plan *plan) {
    const aic_matmul_tiling *t = &plan->tiling;
    uint32_t a_step = t->base_m * t->base_k * plan->input_bytes, a_slab = a_step * t->step_ka;
    uint32_t b_step = t->base_n * t->base_k * plan->input_bytes, b_slab = b_step * t->step_kb;
    return (pipeline){
        .a = {true, {0, a_slab, t->a_buffers, EVENT_ID0}, t->base_k * t->step_ka},
        .b = {false,
              {a_slab * t->a_buffers, b_slab, t->b_buffers, EVENT_ID2},
              t->base_k * t->step_kb},
        .l0a = {0, a_step, t->l0_buffers, EVENT_ID0},
        .l0b = {0, b_step, t->l0_buffers, EVENT_ID0},
        .l0c = {0, t->base_m * t->base_n * plan->sum_bytes, t->l0c_buffers, EVENT_ID0},
    };
}

/* Every buffer starts free. */
static inline void set_free_flags(const pipeline *p) {
    for (uint32_t i = 0; i < p->a.ring.count; i++)
        asc_sync_notify(PIPE_MTE1, PIPE_MTE2, flag_of(&p->a.ring, i));
    for (uint32_t i = 0; i < p->b.ring.count; i++)
        asc_sync_notify(PIPE_MTE1, PIPE_MTE2, flag_of(&p->b.ring, i));
    for (uint32_t i = 0; i < p->l0a.count; i++)
        asc_sync_notify(PIPE_M, PIPE_MTE1, flag_of(&p->l0a, i));
    for (uint32_t i = 0; i < p->l0c.count; i++)
        asc_sync_notify(PIPE_FIX, PIPE_M, flag_of(&p->l0c, i));
}

/* They end free too, and a flag left set would mislead the next kernel. */
static inline void clear_free_flags(const pipeline *p) {
    for (uint32_t i = 0; i < p->a.ring.count; i++)
        asc_sync_wait(PIPE_MTE1, PIPE_MTE2, flag_of(&p->a.ring, i));
    for (uint32_t i = 0; i < p->b.ring.count; i++)
        asc_sync_wait(PIPE_MTE1, PIPE_MTE2, flag_of(&p->b.ring, i));
    for (uint32_t i = 0; i < p->l0a.count; i++)
        asc_sync_wait(PIPE_M, PIPE_MTE1, flag_of(&p->l0a, i));
    for (uint32_t i = 0; i < p->l0c.count; i++)
        asc_sync_wait(PIPE_FIX, PIPE_M, flag_of(&p->l0c, i));
}

/* Computes this core's tiles. */
static inline void matmul_run(const matmul *mm) {
    pipeline p = lay_out_buffers(mm->plan);
    tile_walk walk;
    enter_block(&walk, mm->plan, asc_get_block_idx());
    set_free_flags(&p);
    fetch_slab(mm, &p.a, 0, &walk.tile, 0);
    fetch_slab(mm, &p.b, 0, &walk.tile, 0);
    set_up_stores();
    for (; walk.tile.rows; p.tiles++) {
        window tile = walk.tile;
        int id = flag_of(&p.l0c, p.tiles);
        next_tile(&walk, mm->plan);

        asc_sync_wait(PIPE_FIX, PIPE_M, id);
        compute_tile(mm, &p, &tile, &walk.tile);
        asc_sync_notify(PIPE_M, PIPE_FIX, id);

        asc_sync_wait(PIPE_M, PIPE_FIX, id);
        (mm->copy_out ? mm->copy_out : plain_out)(mm, (__cc__ void *)buffer_of(&p.l0c, p.tiles),
                                                  &tile);
        asc_sync_notify(PIPE_FIX, PIPE_M, id);
    }
    clear_free_flags(&p);
}

#endif
