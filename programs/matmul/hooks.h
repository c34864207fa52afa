/* What a kernel gives matmul_run: the tensors, and hooks in place of its copies from and to GM. */
#ifndef PROGRAMS_MATMUL_HOOKS_H
#define PROGRAMS_MATMUL_HOOKS_H

#include "instructions.h"
#include "tiles.h"

typedef struct matmul matmul;

/* A hook replaces a transfer and nothing else: the buffers and the flags around it stay. One that
 * copies in must leave the window at `dst` in the NZ layout, with `pitch` rows to a column. */
typedef void copy_in_hook(const matmul *mm, l1_bytes dst, uint32_t pitch, const window *from);
typedef void copy_out_hook(const matmul *mm, __cc__ void *tile, const window *to);

struct matmul {
    const matmul_plan *plan;
    const __gm__ uint8_t *a, *b;
    __gm__ uint8_t *c;
    copy_out_hook *copy_out;         /* on FIX, for each finished tile */
    copy_in_hook *copy_a1, *copy_b1; /* on MTE2, for each slab that is not in L1 already */
    const void *user;                /* for the hooks */
};

/* ---- What happens without hooks ---- */

static inline void copy_window(const matmul *mm, l1_bytes dst, uint32_t pitch, const window *from,
                               const __gm__ uint8_t *matrix, uint64_t rows, uint64_t columns) {
    uint32_t bytes = mm->plan->input_bytes;
    uint64_t first = (from->batch * rows + from->row) * columns + from->column;
    copy_to_l1(dst, pitch, matrix + first * bytes, columns * bytes, from->rows,
               from->columns * bytes);
}

static inline void plain_a1(const matmul *mm, l1_bytes dst, uint32_t pitch, const window *from) {
    copy_window(mm, dst, pitch, from, mm->a, mm->plan->m, mm->plan->k);
}

static inline void plain_b1(const matmul *mm, l1_bytes dst, uint32_t pitch, const window *from) {
    const matmul_plan *plan = mm->plan;
    copy_window(mm, dst, pitch, from, mm->b, plan->trans_b ? plan->n : plan->k,
                plan->trans_b ? plan->k : plan->n);
}

static inline __gm__ void *place_in_c(const matmul *mm, const window *tile) {
    const matmul_plan *plan = mm->plan;
    uint64_t first = ((uint64_t)tile->batch * plan->m + tile->row) * plan->n + tile->column;
    return mm->c + first * plan->output_bytes;
}

static inline void plain_out(const matmul *mm, __cc__ void *tile, const window *to) {
    store_tile(mm->plan, place_in_c(mm, to), tile, to->rows, to->columns, 0);
}

#endif
