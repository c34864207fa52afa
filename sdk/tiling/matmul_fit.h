/* Finishes a partial matmul tiling by rules of thumb, and checks that it fits the chip. */
#ifndef AIC_SDK_TILING_MATMUL_FIT_H
#define AIC_SDK_TILING_MATMUL_FIT_H

#include "sdk/tiling/matmul_types.h"

#include <stddef.h>

enum {
    AIC_MATMUL_FRACTAL = 16,     /* rows of a fractal */
    AIC_MATMUL_BLOCK_BYTES = 32, /* its width */
    AIC_MATMUL_MAX_BASE = 2032,  /* keeps a side within the 255 fractals that one load moves */
    AIC_MATMUL_MAX_SLAB = 16384, /* rows that one copy into L1 moves */
    AIC_MATMUL_BIAS_BYTES = 4,
};

static inline uint64_t aic_mm_min(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}
static inline uint64_t aic_mm_max(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}
static inline uint64_t aic_mm_parts(uint64_t whole, uint64_t part) {
    return (whole + part - 1) / part;
}
static inline uint64_t aic_mm_round_up(uint64_t value, uint64_t unit) {
    return aic_mm_parts(value, unit) * unit;
}

/* The elements of A or B in 32 bytes. */
static inline uint32_t aic_mm_in_block(const aic_matmul_problem *p) {
    return 8 * AIC_MATMUL_BLOCK_BYTES / p->input_bits;
}

/* A side that runs along rows in memory is a whole number of 32-byte blocks too. */
static inline uint32_t aic_mm_unit(const aic_matmul_problem *p, bool along_rows) {
    return aic_mm_max(AIC_MATMUL_FRACTAL, along_rows ? aic_mm_in_block(p) : 0);
}
static inline uint32_t aic_mm_unit_m(const aic_matmul_problem *p) {
    return aic_mm_unit(p, p->trans_a);
}
static inline uint32_t aic_mm_unit_n(const aic_matmul_problem *p) {
    return aic_mm_unit(p, !p->trans_b);
}
static inline uint32_t aic_mm_unit_k(const aic_matmul_problem *p) {
    return aic_mm_unit(p, true);
}

static inline uint64_t aic_mm_bytes(const aic_matmul_problem *p, uint64_t rows, uint64_t columns) {
    return rows * columns * p->input_bits / 8;
}

static inline uint64_t aic_mm_blocks(const aic_matmul_problem *p, const aic_matmul_tiling *t) {
    return aic_mm_parts(p->m, t->block_m) * aic_mm_parts(p->n, t->block_n) *
           aic_mm_parts(p->k, t->block_k) * (p->one_block_per_core ? 1 : p->batch);
}

static inline uint64_t aic_mm_steps(const aic_matmul_tiling *t) {
    return aic_mm_parts(t->block_k, t->base_k);
}

/* The bytes of L1 that a tiling takes. */
static inline uint64_t aic_matmul_l1_bytes(const aic_matmul_problem *p,
                                           const aic_matmul_tiling *t) {
    return aic_mm_bytes(p, t->base_m, t->base_k) * t->step_ka * t->a_buffers +
           aic_mm_bytes(p, t->base_n, t->base_k) * t->step_kb * t->b_buffers +
           (p->bias ? 2 * AIC_MATMUL_BIAS_BYTES * t->base_n : 0);
}

static inline const char *aic_mm_check_choices(const aic_matmul_problem *p,
                                               const aic_matmul_tiling *t) {
    if (t->base_m % aic_mm_unit_m(p) || t->base_n % aic_mm_unit_n(p) ||
        t->base_k % aic_mm_unit_k(p))
        return "base_m, base_n and base_k must be multiples of 16, and of 32 bytes along a row";
    if (aic_mm_max(aic_mm_max(t->base_m, t->base_n), t->base_k) > AIC_MATMUL_MAX_BASE)
        return "base_m, base_n and base_k must be at most 2032";
    if (t->a_buffers > 2 || t->b_buffers > 2 || t->l0_buffers > 2 || t->l0c_buffers > 2)
        return "a count of buffers must be 1 or 2";
    if (t->order > AIC_MATMUL_ACROSS)
        return "order must be 1 (down) or 2 (across)";
    if (t->block_k && t->block_k < p->k && !p->may_split_k)
        return "block_k must cover K";
    return NULL;
}

static inline const char *aic_mm_fit_l0c(const aic_matmul_chip *chip, const aic_matmul_problem *p,
                                         aic_matmul_tiling *t) {
    uint64_t tile = (uint64_t)t->base_m * t->base_n * chip->accumulator_bytes;
    if (!t->l0c_buffers)
        t->l0c_buffers = 2 * tile <= chip->l0c ? 2 : 1;
    if (tile * t->l0c_buffers > chip->l0c)
        return "the tiles of C do not fit in L0C";
    if (p->bias && AIC_MATMUL_BIAS_BYTES * t->base_n > chip->bias_table)
        return "a tile's bias does not fit in the bias table";
    return NULL;
}

/* The deepest step that L0A and L0B hold so many of, with room in L1 for as many. */
static inline uint32_t aic_mm_deepest_step(const aic_matmul_chip *chip, const aic_matmul_problem *p,
                                           const aic_matmul_tiling *t, uint32_t buffers) {
    uint32_t unit = aic_mm_unit_k(p);
    uint64_t a = aic_mm_bytes(p, t->base_m, unit), b = aic_mm_bytes(p, t->base_n, unit);
    uint64_t units = aic_mm_min(chip->l0a / a, chip->l0b / b);
    units = aic_mm_min(units, chip->l1 / (a + b)) / buffers;
    return aic_mm_min(units, AIC_MATMUL_MAX_BASE / unit) * unit;
}

static inline const char *aic_mm_fit_l0(const aic_matmul_chip *chip, const aic_matmul_problem *p,
                                        aic_matmul_tiling *t) {
    uint32_t unit = aic_mm_unit_k(p);
    if (!t->l0_buffers)
        t->l0_buffers = aic_mm_deepest_step(chip, p, t, 2) >= aic_mm_max(t->base_k, unit) ? 2 : 1;
    if (!t->base_k) {
        /* A power of two keeps slabs on cache lines. */
        uint32_t deepest = aic_mm_deepest_step(chip, p, t, t->l0_buffers), depth = unit;
        while (2 * depth <= deepest)
            depth *= 2;
        t->base_k = aic_mm_min(depth, aic_mm_round_up(t->block_k, unit));
    }
    if (aic_mm_bytes(p, t->base_m, t->base_k) * t->l0_buffers > chip->l0a)
        return "the steps of A do not fit in L0A";
    if (aic_mm_bytes(p, t->base_n, t->base_k) * t->l0_buffers > chip->l0b)
        return "the steps of B do not fit in L0B";
    return NULL;
}

/* Slabs start 512 bytes or a line deep. Until they fit, they shrink, and then lose a buffer. */
static inline const char *aic_mm_fit_l1(const aic_matmul_chip *chip, const aic_matmul_problem *p,
                                        aic_matmul_tiling *t) {
    const aic_matmul_tiling fixed = *t;
    uint64_t steps = aic_mm_steps(t), longest = AIC_MATMUL_MAX_SLAB / t->base_k;
    if (aic_mm_min(aic_mm_max(t->step_ka, t->step_kb), steps) > longest)
        return "a slab must be at most 16384 deep";
    uint64_t line_steps = aic_mm_parts(aic_mm_max(chip->line, 512), aic_mm_bytes(p, 1, t->base_k));
    uint32_t step = aic_mm_min(line_steps, longest), buffers = 2;
    for (;;) {
        t->step_ka = aic_mm_min(fixed.step_ka ? fixed.step_ka : step, steps);
        t->step_kb = aic_mm_min(fixed.step_kb ? fixed.step_kb : step, steps);
        t->a_buffers = fixed.a_buffers ? fixed.a_buffers : buffers;
        t->b_buffers = fixed.b_buffers ? fixed.b_buffers : buffers;
        if (aic_matmul_l1_bytes(p, t) <= chip->l1)
            return NULL;
        if (step > 1)
            step /= 2;
        else if (--buffers == 0)
            return "the slabs of A and B do not fit in L1";
    }
}

/* Shallower steps may leave room in L1 for the slabs that the caller asks for. */
static inline const char *aic_mm_fit_steps(const aic_matmul_chip *chip, const aic_matmul_problem *p,
                                           aic_matmul_tiling *t) {
    const aic_matmul_tiling fixed = *t;
    const char *fault = aic_mm_fit_l0(chip, p, t);
    if (fault)
        return fault;
    while ((fault = aic_mm_fit_l1(chip, p, t)) && !fixed.base_k && t->base_k > aic_mm_unit_k(p)) {
        uint32_t l0_buffers = t->l0_buffers,
                 half = aic_mm_round_up(t->base_k / 2, aic_mm_unit_k(p));
        *t = fixed;
        t->l0_buffers = l0_buffers;
        t->base_k = half;
    }
    return fault;
}

/* The grid of at most `cores` blocks whose largest block has the fewest tiles. */
static inline void aic_mm_split_among(const aic_matmul_problem *p, aic_matmul_tiling *t,
                                      uint64_t cores) {
    const aic_matmul_tiling fixed = *t;
    uint64_t tiles_m = aic_mm_parts(p->m, t->base_m), tiles_n = aic_mm_parts(p->n, t->base_n);
    uint64_t fewest = UINT64_MAX;
    for (uint64_t rows = 1; rows <= aic_mm_max(cores, 1); rows++) {
        uint64_t block_m = fixed.block_m ? fixed.block_m : aic_mm_parts(tiles_m, rows) * t->base_m;
        uint64_t columns = aic_mm_max(cores / aic_mm_parts(p->m, block_m), 1);
        uint64_t block_n =
            fixed.block_n ? fixed.block_n : aic_mm_parts(tiles_n, columns) * t->base_n;
        bool fits = aic_mm_parts(p->n, block_n) <= columns;
        if (rows == 1 || (fits && block_m * block_n < fewest)) {
            fewest = block_m * block_n;
            t->block_m = block_m;
            t->block_n = block_n;
        }
    }
}

/* The tiles in a run along a side that lets `lines` such runs keep every core busy. */
static inline uint64_t aic_mm_run(uint64_t tiles, uint64_t lines, uint64_t cores) {
    return aic_mm_parts(tiles, aic_mm_max(cores / lines, 1));
}

/* A block is one tile, or a run of tiles that share a slab. */
static inline void aic_mm_choose_blocks(const aic_matmul_problem *p, aic_matmul_tiling *t) {
    uint64_t tiles_m = aic_mm_parts(p->m, t->base_m), tiles_n = aic_mm_parts(p->n, t->base_n);
    bool whole_a = t->step_ka == aic_mm_steps(t), whole_b = t->step_kb == aic_mm_steps(t);
    if (!t->order)
        t->order = whole_b && (!whole_a || p->m > p->n) ? AIC_MATMUL_DOWN : AIC_MATMUL_ACROSS;
    if (p->one_block_per_core)
        aic_mm_split_among(p, t, t->cores / aic_mm_parts(p->k, t->block_k));
    bool keeps_a = whole_a && t->order == AIC_MATMUL_ACROSS;
    bool keeps_b = whole_b && t->order == AIC_MATMUL_DOWN;
    if (!t->block_m)
        t->block_m = t->base_m * (keeps_b ? aic_mm_run(tiles_m, tiles_n * p->batch, t->cores) : 1);
    if (!t->block_n)
        t->block_n = t->base_n * (keeps_a ? aic_mm_run(tiles_n, tiles_m * p->batch, t->cores) : 1);
    t->block_m = aic_mm_min(t->block_m, p->m);
    t->block_n = aic_mm_min(t->block_n, p->n);
}

static inline const char *aic_mm_fit_cores(const aic_matmul_chip *chip, const aic_matmul_problem *p,
                                           aic_matmul_tiling *t) {
    t->cores = t->cores ? aic_mm_min(t->cores, chip->cores) : chip->cores;
    aic_mm_choose_blocks(p, t);
    uint64_t blocks = aic_mm_blocks(p, t), rows = aic_mm_parts(p->m, t->block_m);
    if (p->one_block_per_core && blocks > t->cores)
        return "there are more blocks than cores";
    t->cores = aic_mm_min(t->cores, blocks);
    /* The blocks in work at one time need the least of A and B when they form a square. */
    if (!t->band)
        while ((uint64_t)t->band * t->band * t->block_m < (uint64_t)t->cores * t->block_n &&
               t->band < rows)
            t->band++;
    t->band = aic_mm_min(t->band, rows);
    return NULL;
}

/* Fills the zero fields of a tiling that has base_m and base_n. Returns NULL, or why it cannot. */
static inline const char *aic_matmul_complete(const aic_matmul_chip *chip,
                                              const aic_matmul_problem *p, aic_matmul_tiling *t) {
    const char *fault = aic_mm_check_choices(p, t);
    t->block_k = t->block_k ? aic_mm_min(t->block_k, p->k) : p->k;
    if (!fault)
        fault = aic_mm_fit_l0c(chip, p, t);
    if (!fault)
        fault = aic_mm_fit_steps(chip, p, t);
    return fault ? fault : aic_mm_fit_cores(chip, p, t);
}

#endif
