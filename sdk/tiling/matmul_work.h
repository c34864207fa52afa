/* What a matmul tiling asks of its busiest core, for one tile: the cycles of computing it, and the
 * copies that bring its operands and take its result. */
#ifndef AIC_SDK_TILING_MATMUL_WORK_H
#define AIC_SDK_TILING_MATMUL_WORK_H

#include "sdk/tiling/matmul_fit.h"

/* Scalar instructions that a kernel spends on each of these. */
enum {
    AIC_MATMUL_PER_LOAD = 11,
    AIC_MATMUL_PER_STEP = 200,
    AIC_MATMUL_PER_SLAB = 150,
    AIC_MATMUL_PER_TILE = 250,
};

static inline double aic_mm_longer(double a, double b) {
    return a > b ? a : b;
}

static inline double aic_mm_shorter(double a, double b) {
    return a < b ? a : b;
}

/* Moving a tile's worth of one matrix between GM and a core. */
typedef struct {
    double cycles;       /* if no request had to wait for another */
    double in_l2;        /* cycles that L2 spends on it, for all cores together */
    double requests;     /* to L2 */
    double latency;      /* of a request that hits L2 */
    double useful;       /* the share of the lines it touches that it wants */
    double misses;       /* the share of requests that miss when the matrix is not in L2 yet */
    double copies;       /* instructions */
    double shared_bytes; /* what all cores together need of it for one tile each */
} aic_mm_stream;

typedef struct {
    double tiles, steps;          /* of the core; of one tile */
    double m, n, k;               /* the mean size of its tiles */
    double down, across, batches; /* the blocks that are in work at one time span so many */
    double compute;               /* cycles from L1 to L0C */
    aic_mm_stream a, b, c;
} aic_mm_work;

/* Blocks at the edge are smaller, which helps a core the more, the more blocks it has. */
static inline double aic_mm_mean_side(uint64_t block, uint64_t base, uint64_t whole,
                                      double blocks) {
    uint64_t tiles = aic_mm_parts(block, base);
    uint64_t all_tiles = whole / block * tiles + aic_mm_parts(whole % block, base);
    double in_block = (double)block / (double)tiles, in_all = (double)whole / (double)all_tiles;
    return in_all + (in_block - in_all) * 2 / (blocks + 1);
}

static inline void aic_mm_find_sizes(const aic_matmul_problem *p, const aic_matmul_tiling *t,
                                     aic_mm_work *w) {
    double blocks = aic_mm_parts(aic_mm_blocks(p, t), t->cores);
    double rows = aic_mm_parts(p->m, t->block_m), columns = aic_mm_parts(p->n, t->block_n);
    w->tiles = blocks * aic_mm_parts(t->block_m, t->base_m) * aic_mm_parts(t->block_n, t->base_n) *
               (p->one_block_per_core ? p->batch : 1);
    w->steps = aic_mm_steps(t);
    w->m = aic_mm_mean_side(t->block_m, t->base_m, p->m, blocks);
    w->n = aic_mm_mean_side(t->block_n, t->base_n, p->n, blocks);
    w->k = t->block_k;
    w->across = aic_mm_shorter(aic_mm_parts(t->cores, t->band), columns);
    w->down =
        aic_mm_shorter(aic_mm_longer(aic_mm_min(t->band, t->cores), t->cores / w->across), rows);
    w->batches = aic_mm_longer(t->cores / (rows * columns), 1);
}

static inline double aic_mm_instructions(const aic_matmul_chip *chip, const aic_matmul_problem *p,
                                         const aic_matmul_tiling *t, const aic_mm_work *w) {
    double deep = (double)t->base_k * p->input_bits / 256, loads = 2;
    if (!chip->nz_l0a)
        loads = aic_mm_shorter(deep, w->m / AIC_MATMUL_FRACTAL) +
                (p->trans_b ? 1 : aic_mm_shorter(deep, w->n / AIC_MATMUL_FRACTAL));
    return w->steps * (AIC_MATMUL_PER_STEP + loads * AIC_MATMUL_PER_LOAD) +
           (w->a.copies + w->b.copies) * AIC_MATMUL_PER_SLAB + AIC_MATMUL_PER_TILE;
}

/* The slowest of the cube, the loads that feed it, and the scalar unit that issues both. */
static inline double aic_mm_compute(const aic_matmul_chip *chip, const aic_matmul_problem *p,
                                    const aic_matmul_tiling *t, const aic_mm_work *w) {
    double m = aic_mm_longer(w->m, AIC_MATMUL_FRACTAL), n = aic_mm_longer(w->n, aic_mm_unit_n(p));
    double k = aic_mm_round_up(t->block_k, aic_mm_unit_k(p));
    double load = k * p->input_bits / 8 * (m / chip->l1_to_l0a + n / chip->l1_to_l0b) *
                  (1 + chip->l1_slowdown);
    bool needs_barrier = m * n < 10 * AIC_MATMUL_FRACTAL * AIC_MATMUL_FRACTAL;
    double multiply = m * n * k / chip->macs +
                      w->steps * (chip->mmad_gap + (needs_barrier ? chip->mmad_latency : 0));
    double round_trip = load + multiply + w->steps * (chip->l0_latency + chip->mmad_latency);
    double issue = aic_mm_instructions(chip, p, t, w) * chip->scalar_cycles;
    return aic_mm_longer(aic_mm_longer(load, multiply),
                         aic_mm_longer(round_trip / t->l0_buffers, issue));
}

/* Copies of `rows` by `columns` elements out of a matrix. */
typedef struct {
    double mean_rows, mean_columns, copies;
    uint64_t rows, columns; /* of a full one */
    uint64_t all_rows, all_columns, bits;
} aic_mm_window;

/* The mean number of units that a piece touches, if pieces start on multiples of `alignment`. */
static inline double aic_mm_touched(double bytes, uint64_t alignment, uint64_t unit) {
    if (alignment >= unit)
        return aic_mm_parts((uint64_t)bytes + (bytes < 1), unit);
    return aic_mm_longer((bytes + unit - alignment) / unit, 1);
}

/* Whole rows join into one piece. Pieces that do not start on 32 bytes take a request for each
 * sector, and the others as few as their lines allow. */
static inline aic_mm_stream aic_mm_move(const aic_matmul_chip *chip, const aic_matmul_problem *p,
                                        uint32_t cores, double rate, aic_mm_window window) {
    bool is_whole = window.columns >= window.all_columns;
    uint64_t starts =
        (is_whole ? window.rows * window.all_columns : window.columns | window.all_columns) |
        (p->batch > 1 ? window.all_rows * window.all_columns : 0);
    uint64_t alignment = aic_mm_max((starts & -starts) * window.bits / 8, 1);
    double pieces = window.mean_rows * window.copies, bytes = window.mean_columns * window.bits / 8;
    double sectors = bytes / chip->sector, lines = bytes / chip->line;
    double requests = bytes / chip->request;
    if (!is_whole) {
        sectors = aic_mm_touched(bytes, alignment < 32 ? 1 : chip->sector, chip->sector);
        lines = aic_mm_touched(bytes, alignment, chip->line);
        requests = aic_mm_longer(lines * chip->line / chip->request, 1);
    }
    aic_mm_stream stream;
    stream.in_l2 = pieces * sectors * chip->sector * cores / chip->l2_rate;
    stream.cycles = aic_mm_longer(pieces * bytes / rate, stream.in_l2);
    stream.requests = pieces * (alignment < 32 ? sectors : requests);
    stream.latency = chip->l2_latency;
    stream.useful = bytes / (lines * chip->line);
    stream.copies = window.copies;
    stream.misses = stream.shared_bytes = 0;
    return stream;
}

static inline aic_mm_stream aic_mm_load(const aic_matmul_chip *chip, const aic_matmul_problem *p,
                                        const aic_matmul_tiling *t, const aic_mm_work *w,
                                        bool is_a) {
    uint64_t depth = (uint64_t)(is_a ? t->step_ka : t->step_kb) * t->base_k;
    uint64_t base = is_a ? t->base_m : t->base_n, whole = is_a ? p->m : p->n;
    double copies = aic_mm_parts(t->block_k, depth), side = is_a ? w->m : w->n;
    bool k_along_rows = is_a ? !p->trans_a : p->trans_b;
    aic_mm_window along = {side, w->k / copies, copies, base, depth, whole, p->k, p->input_bits};
    aic_mm_window down = {w->k / copies, side, copies, depth, base, p->k, whole, p->input_bits};
    aic_mm_stream stream =
        aic_mm_move(chip, p, t->cores, chip->gm_to_l1 / (1 + chip->l1_slowdown * 2 / 3),
                    k_along_rows ? along : down);

    /* Cores that want the same lines start in step, all waiting for the one that misses. Over many
     * copies they drift apart and share the misses. These weights were fitted to simulations. */
    double sharers = is_a ? w->across : w->down, in_step = 0.4 + 1.5 / (4 + copies);
    double leading = k_along_rows ? stream.useful : (2 + stream.useful) / 3;
    stream.misses = in_step * leading + (1 - in_step) * stream.useful / sharers;
    stream.latency += in_step * (sharers - 1) * chip->same_address_latency / 2;
    stream.shared_bytes = w->batches * aic_mm_shorter((is_a ? w->down : w->across) * side, whole) *
                          w->k * p->input_bits / 8;
    return stream;
}

static inline aic_mm_work aic_mm_work_of(const aic_matmul_chip *chip, const aic_matmul_problem *p,
                                         const aic_matmul_tiling *t) {
    aic_mm_work w;
    aic_mm_find_sizes(p, t, &w);
    aic_mm_window tile = {w.m, w.n, 1, t->base_m, t->base_n, p->m, p->n, p->output_bits};
    w.a = aic_mm_load(chip, p, t, &w, true);
    w.b = aic_mm_load(chip, p, t, &w, false);
    w.c = aic_mm_move(chip, p, t->cores, chip->l0c_to_gm, tile);
    w.compute = aic_mm_compute(chip, p, t, &w);
    return w;
}

#endif
