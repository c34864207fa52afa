/* What a matmul tiling gives its busiest core to do, and how long the cube takes over one tile. */
#ifndef AIC_SDK_TILING_MATMUL_WORK_H
#define AIC_SDK_TILING_MATMUL_WORK_H

#include "sdk/tiling/matmul_fit.h"

/* Scalar instructions that the shipped kernel spends on each of these. */
enum {
    AIC_MATMUL_PER_LOAD = 12,
    AIC_MATMUL_PER_STEP = 200,
    AIC_MATMUL_PER_SLAB = 150,
    AIC_MATMUL_PER_TILE = 150,
};

/* A tile with fewer fractals needs a barrier between its products. */
enum { AIC_MATMUL_ORDERED_FRACTALS = 10 };

static inline double aic_mm_most(double a, double b) {
    return a > b ? a : b;
}
static inline double aic_mm_least(double a, double b) {
    return a < b ? a : b;
}
static inline double aic_mm_apart(double a, double b) {
    return a > b ? a - b : b - a;
}

/* How the rows of C are cut up, or its columns. */
typedef struct {
    uint64_t whole, blocks;
    uint64_t tiles;      /* in a block */
    uint64_t full;       /* the size of all but the last of them */
    double mean, padded; /* their mean size, and that in whole fractals */
    double last;         /* the size of the last block */
    double at_once;      /* the blocks that all cores work on at one time span so many */
} aic_mm_side;

typedef struct {
    aic_mm_side m, n;
    double cores;
    double planes;        /* matrices of a batch, or parts of K, that are in work at one time */
    double blocks, tiles; /* of the busiest core */
    double steps;         /* of a tile */
} aic_mm_work;

static inline void aic_mm_cut_side(aic_mm_side *side, uint64_t whole, uint64_t block, uint64_t base,
                                   uint64_t unit) {
    side->whole = whole;
    side->blocks = aic_mm_parts(whole, block);
    side->tiles = aic_mm_parts(block, base);
    side->full = aic_mm_min(base, block);
    side->mean = (double)block / (double)side->tiles;
    side->padded = (double)aic_mm_round_up(block, unit) / (double)side->tiles;
    side->last = whole - (side->blocks - 1) * block;
}

/* The busiest core is taken to get only full blocks. */
static inline void aic_mm_find_work(aic_mm_work *w, const aic_matmul_problem *p,
                                    const aic_matmul_tiling *t) {
    aic_mm_cut_side(&w->m, p->m, t->block_m, t->base_m, aic_mm_unit_m(p));
    aic_mm_cut_side(&w->n, p->n, t->block_n, t->base_n, aic_mm_unit_n(p));
    w->cores = t->cores;
    w->n.at_once = aic_mm_least(aic_mm_most(w->cores / t->band, 1), w->n.blocks);
    w->m.at_once = aic_mm_least(w->cores / w->n.at_once, w->m.blocks);
    w->planes = w->cores / (w->m.at_once * w->n.at_once);
    w->blocks = aic_mm_parts(aic_mm_blocks(p, t), t->cores);
    w->tiles = w->blocks * w->m.tiles * w->n.tiles * (p->one_block_per_core ? p->batch : 1);
    w->steps = aic_mm_steps(t);
}

/* The way from L1 to L0C, in cycles. */
typedef struct {
    double load, product; /* of one step, each with its latency */
    double step;          /* from one step to the next, if no slab is late */
    double tile;          /* likewise from one tile to the next */
    double reading;       /* of that, the time for which L1 is being read */
} aic_mm_cube;

/* The older cube loads most grids of fractals a row or a column at a time. */
static inline double aic_mm_loads_in_step(const aic_matmul_chip *chip, const aic_matmul_problem *p,
                                          const aic_mm_work *w, double depth) {
    if (chip->nz_l0a)
        return 2;
    double a = aic_mm_least(depth / aic_mm_in_block(p), w->m.padded / AIC_MATMUL_FRACTAL);
    if (p->trans_b || p->input_bits == 32)
        return a + 1;
    return a + (p->input_bits == 16 ? aic_mm_least(depth, w->n.padded) : depth) / aic_mm_unit_k(p);
}

/* A step takes as long as the slowest of the cube, the loads that feed it, the round trip of its
 * buffers in L0, and the scalar unit, which also asks for so many `slabs` in each tile. */
static inline void aic_mm_time_cube(aic_mm_cube *cube, const aic_matmul_chip *chip,
                                    const aic_matmul_problem *p, const aic_matmul_tiling *t,
                                    const aic_mm_work *w, double slabs) {
    double m = w->m.padded, n = w->n.padded;
    double depth = (double)aic_mm_round_up(t->block_k, aic_mm_in_block(p)) / w->steps;
    double loads = aic_mm_loads_in_step(chip, p, w, depth);
    double b_cost = !p->trans_b && p->input_bits != 16 ? chip->square_cost : 1;
    double bytes = depth * p->input_bits / 8;
    double loading = bytes * (m / chip->l1_to_l0a + b_cost * n / chip->l1_to_l0b) *
                         (1 + chip->l1_read_slowdown) +
                     loads * chip->l0_gap;
    double multiplying = m * n * depth / chip->macs + chip->mmad_gap;
    double instructions = AIC_MATMUL_PER_STEP + loads * AIC_MATMUL_PER_LOAD +
                          (slabs * AIC_MATMUL_PER_SLAB + AIC_MATMUL_PER_TILE) / w->steps;
    bool has_barrier =
        m * n / (AIC_MATMUL_FRACTAL * AIC_MATMUL_FRACTAL) < AIC_MATMUL_ORDERED_FRACTALS;

    cube->load = loading + chip->l0_latency;
    cube->product = multiplying + chip->mmad_latency;
    cube->step = aic_mm_most(loading, has_barrier ? cube->product : multiplying);
    cube->step = aic_mm_most(cube->step, (cube->load + cube->product) / t->l0_buffers);
    cube->step = aic_mm_most(cube->step, instructions * chip->scalar_cycles);
    cube->tile = w->steps * cube->step;
    cube->reading = w->steps * loading;
}

#endif
