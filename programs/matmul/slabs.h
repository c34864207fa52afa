/* Brings the slabs of A and B into L1, ahead of the steps that use them. */
#ifndef PROGRAMS_MATMUL_SLABS_H
#define PROGRAMS_MATMUL_SLABS_H

#include "hooks.h"

/* One or two buffers that take turns. Their flags have the ids from `first_id` up. */
typedef struct {
    uint32_t address, bytes, count, first_id;
} ring;

static inline uint32_t slot(const ring *ring, uint64_t turn) {
    return turn & (ring->count - 1);
}

static inline uintptr_t buffer_of(const ring *ring, uint64_t turn) {
    return ring->address + slot(ring, turn) * ring->bytes;
}

static inline int flag_of(const ring *ring, uint64_t turn) {
    return ring->first_id + slot(ring, turn);
}

/* The slabs of one operand. */
typedef struct {
    bool is_a;
    ring ring;
    uint32_t depth;      /* of a whole slab, along K */
    uint64_t turn;       /* of the slab in use */
    uint32_t start, end; /* its range of K */
    bool stays;          /* the next tile needs that very slab */
} slabs;

static inline uint32_t b_pitch(const matmul_plan *plan, uint32_t depth) {
    return round_up(depth, square_side(plan->input_bytes));
}

static inline void copy_b_slab(const matmul *mm, l1_bytes dst, const window *tile, uint32_t k,
                               uint32_t depth) {
    const matmul_plan *plan = mm->plan;
    copy_in_hook *copy = mm->copy_b1 ? mm->copy_b1 : plain_b1;
    uint32_t batch = plan->b_has_batch ? tile->batch : 0;
    if (plan->trans_b)
        copy(mm, dst, round_up(tile->columns, FRACTAL_ROWS),
             &(window){batch, tile->column, k, tile->columns, depth});
    else
        copy(mm, dst, b_pitch(plan, depth),
             &(window){batch, k, tile->column, depth, tile->columns});
}

/* Not inlined, since the scalar unit stalls on each piece of code when it first meets it. */
__attribute__((noinline)) static void fetch_slab(const matmul *mm, const slabs *s, uint64_t turn,
                                                 const window *tile, uint32_t k) {
    l1_bytes dst = (l1_bytes)buffer_of(&s->ring, turn);
    uint32_t depth = smaller(s->depth, mm->plan->k - k);
    asc_sync_wait(PIPE_MTE1, PIPE_MTE2, flag_of(&s->ring, turn));
    if (s->is_a) {
        window from = {mm->plan->a_has_batch ? tile->batch : 0, tile->row, k, tile->rows, depth};
        (mm->copy_a1 ? mm->copy_a1 : plain_a1)(mm, dst, round_up(tile->rows, FRACTAL_ROWS), &from);
    } else {
        copy_b_slab(mm, dst, tile, k, depth);
    }
    asc_sync_notify(PIPE_MTE2, PIPE_MTE1, flag_of(&s->ring, turn));
}

static inline void fetch_next_slab(const matmul *mm, const slabs *s, const window *tile,
                                   const window *next) {
    if (s->end < mm->plan->k)
        fetch_slab(mm, s, s->turn + 1, tile, s->end);
    else if (next->rows)
        fetch_slab(mm, s, s->turn + 1, next, 0);
}

static inline bool share_slab(const matmul_plan *plan, const slabs *s, const window *tile,
                              const window *next) {
    if (s->depth < plan->k || !next->rows)
        return false;
    if (next->batch != tile->batch && (s->is_a ? plan->a_has_batch : plan->b_has_batch))
        return false;
    return s->is_a ? next->row == tile->row : next->column == tile->column;
}

/* The scalar unit runs only a few steps ahead of the pipes, so it asks for the next slab as soon as
 * there is a buffer for it: now if there are two, and on closing this slab if there is one. */
static inline void open_slab(const matmul *mm, slabs *s, const window *tile, const window *next,
                             uint32_t k) {
    if (!s->stays)
        asc_sync_wait(PIPE_MTE2, PIPE_MTE1, flag_of(&s->ring, s->turn));
    s->start = k;
    s->end = smaller(k + s->depth, mm->plan->k);
    s->stays = share_slab(mm->plan, s, tile, next);
    if (!s->stays && s->ring.count == 2)
        fetch_next_slab(mm, s, tile, next);
}

static inline void close_slab(const matmul *mm, slabs *s, const window *tile, const window *next) {
    if (s->stays)
        return;
    asc_sync_notify(PIPE_MTE1, PIPE_MTE2, flag_of(&s->ring, s->turn));
    if (s->ring.count == 1)
        fetch_next_slab(mm, s, tile, next);
    s->turn++;
}

#endif
