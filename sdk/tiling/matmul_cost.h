/* Estimates the cycles of a matmul tiling: a tile takes as long as its slowest stage, and stages
 * add up where a single buffer keeps them from overlapping. */
#ifndef AIC_SDK_TILING_MATMUL_COST_H
#define AIC_SDK_TILING_MATMUL_COST_H

#include "sdk/tiling/matmul_fit.h"

/* Scalar instructions that a kernel spends on each of these. */
enum {
    AIC_MATMUL_PER_LOAD = 14,
    AIC_MATMUL_PER_STEP = 110,
    AIC_MATMUL_PER_SLAB = 90,
    AIC_MATMUL_PER_TILE = 200,
};

static inline double aic_mm_longer(double a, double b) {
    return a > b ? a : b;
}
static inline double aic_mm_shorter(double a, double b) {
    return a < b ? a : b;
}
static inline double aic_mm_overlap(double a, double b, uint32_t buffers) {
    return buffers > 1 ? aic_mm_longer(a, b) : a + b;
}

/* The work of the busiest core. */
typedef struct {
    double tiles, steps; /* steps in one tile */
    double m, n, k;      /* the mean size of its tiles */
} aic_mm_share;

/* Edge tiles are smaller, which helps a core the more, the more tiles it has. */
static inline double aic_mm_mean_side(uint64_t block, uint64_t base, uint64_t whole, double tiles) {
    double full = aic_mm_min(base, aic_mm_round_up(block, AIC_MATMUL_FRACTAL));
    double mean = (double)aic_mm_round_up(whole, AIC_MATMUL_FRACTAL) /
                  (whole / block * aic_mm_parts(block, base) + aic_mm_parts(whole % block, base));
    return mean + (full - mean) * 2 / (tiles + 1);
}

static inline aic_mm_share aic_mm_busiest(const aic_matmul_problem *p, const aic_matmul_tiling *t) {
    aic_mm_share share;
    share.tiles = (double)aic_mm_parts(aic_mm_blocks(p, t), t->cores) *
                  aic_mm_parts(t->block_m, t->base_m) * aic_mm_parts(t->block_n, t->base_n) *
                  (p->one_block_per_core ? p->batch : 1);
    share.steps = aic_mm_steps(t);
    share.m = aic_mm_mean_side(t->block_m, t->base_m, p->m, share.tiles);
    share.n = aic_mm_mean_side(t->block_n, t->base_n, p->n, share.tiles);
    share.k = aic_mm_round_up(t->block_k, aic_mm_unit_k(p));
    return share;
}

/* From L1 to L0C, for one tile. */
static inline double aic_mm_compute_cycles(const aic_matmul_chip *chip, const aic_matmul_problem *p,
                                           const aic_matmul_tiling *t, const aic_mm_share *s) {
    double bytes = s->k * p->input_bits / 8;
    double load = bytes * (s->m / chip->l1_to_l0a + s->n / chip->l1_to_l0b);
    bool needs_barrier = s->m * s->n < 10 * AIC_MATMUL_FRACTAL * AIC_MATMUL_FRACTAL;
    double multiply = s->m * s->n * s->k / chip->macs +
                      s->steps * (chip->mmad_gap + (needs_barrier ? chip->mmad_latency : 0));
    double round_trip = load + multiply + s->steps * (chip->l0_latency + chip->mmad_latency);
    return aic_mm_longer(aic_mm_longer(load, multiply), round_trip / t->l0_buffers);
}

/* Issuing the instructions of one tile. */
static inline double aic_mm_issue_cycles(const aic_matmul_chip *chip, const aic_matmul_problem *p,
                                         const aic_matmul_tiling *t, const aic_mm_share *s) {
    double deep = (double)t->base_k / AIC_MATMUL_FRACTAL, loads = 2;
    if (!chip->nz_l0a)
        loads = aic_mm_shorter(deep, s->m / AIC_MATMUL_FRACTAL) +
                (p->trans_b ? 1 : aic_mm_shorter(deep, s->n / AIC_MATMUL_FRACTAL));
    double slabs = s->steps / t->step_ka + s->steps / t->step_kb;
    return chip->scalar_cycles * (s->steps * (AIC_MATMUL_PER_STEP + loads * AIC_MATMUL_PER_LOAD) +
                                  slabs * AIC_MATMUL_PER_SLAB + AIC_MATMUL_PER_TILE);
}

/* Memory moves whole lines. This is the factor by which that grows pieces of rows. */
static inline double aic_mm_line_waste(const aic_matmul_chip *chip, uint64_t piece_bytes,
                                       uint64_t row_bytes) {
    if (piece_bytes >= row_bytes)
        return 1;
    uint64_t starts = piece_bytes | row_bytes | (uint64_t)chip->line;
    return (piece_bytes + chip->line - (starts & -starts)) / piece_bytes;
}

/* The loads of one operand into L1, for one tile. */
typedef struct {
    double cycles, slab_cycles;
    double slabs;
} aic_mm_stream;

static inline aic_mm_stream aic_mm_load(const aic_matmul_chip *chip, const aic_matmul_problem *p,
                                        const aic_matmul_tiling *t, const aic_mm_share *s,
                                        bool is_a) {
    uint64_t step = is_a ? t->step_ka : t->step_kb, base = is_a ? t->base_m : t->base_n;
    bool k_along_rows = is_a ? !p->trans_a : p->trans_b;
    uint64_t piece = k_along_rows ? step * t->base_k : base;
    uint64_t row = k_along_rows ? p->k : is_a ? p->m : p->n;
    double waste = aic_mm_line_waste(chip, aic_mm_bytes(p, 1, piece), aic_mm_bytes(p, 1, row));
    double rate = aic_mm_shorter(chip->gm_to_l1, chip->l2_rate / t->cores / waste);
    aic_mm_stream stream;
    stream.cycles = (is_a ? s->m : s->n) * s->k * p->input_bits / 8 / rate;
    stream.slabs = aic_mm_parts(aic_mm_steps(t), step);
    stream.slab_cycles = stream.cycles * aic_mm_shorter(step * t->base_k / s->k, 1);
    if (stream.slabs == 1 && t->order == (is_a ? AIC_MATMUL_ACROSS : AIC_MATMUL_DOWN)) {
        stream.slabs /=
            is_a ? aic_mm_parts(t->block_n, t->base_n) : aic_mm_parts(t->block_m, t->base_m);
        stream.cycles *= stream.slabs;
    }
    return stream;
}

/* The least time for a tile that an operand's buffers allow, given how long a load takes to come.
 */
static inline double aic_mm_buffered(const aic_mm_stream *stream, uint32_t buffers, double compute,
                                     double latency) {
    return (stream->cycles + stream->slabs * latency + compute) / buffers;
}

/* The bytes that pass between L2 and memory. */
static inline double aic_mm_memory_bytes(const aic_matmul_chip *chip, const aic_matmul_problem *p,
                                         const aic_matmul_tiling *t) {
    double a = aic_mm_bytes(p, p->m, p->k), b = aic_mm_bytes(p, p->n, p->k);
    double c = (double)p->m * p->n * p->output_bits / 8;
    double rows = aic_mm_parts(p->m, t->block_m), columns = aic_mm_parts(p->n, t->block_n);
    double bands = aic_mm_parts((uint64_t)rows, t->band);
    double a_reads = 1, b_reads = 1;
    if (chip->l2 == 0) {
        a_reads = aic_mm_parts(p->n, t->base_n);
        b_reads = aic_mm_parts(p->m, t->base_m);
    } else {
        /* An operand stays in L2 if all that is touched between two of its uses fits. */
        double wave = aic_mm_shorter(aic_mm_longer((double)t->cores / t->band, 1) / columns, 1);
        if (a / bands + (b + c / bands) * wave > chip->l2)
            a_reads = 1 / wave;
        if ((a + c) / bands + b > chip->l2)
            b_reads = bands;
    }
    double written = aic_mm_longer(p->batch * c - chip->l2 * c / (a + b + c), 0);
    return p->batch * (a * a_reads + b * b_reads) + written;
}

/* The bytes that the first tile of every core needs, which nothing has brought into L2 yet. */
static inline double aic_mm_first_bytes(const aic_matmul_problem *p, const aic_matmul_tiling *t,
                                        const aic_mm_share *s) {
    double rows = aic_mm_parts(p->m, t->block_m), columns = aic_mm_parts(p->n, t->block_n);
    double batches = aic_mm_longer(t->cores / (rows * columns), 1);
    double across = aic_mm_shorter(aic_mm_parts(t->cores, t->band), columns);
    double down =
        aic_mm_shorter(aic_mm_longer(aic_mm_min(t->band, t->cores), t->cores / across), rows);
    return batches * (aic_mm_shorter(down * s->m, p->m) + aic_mm_shorter(across * s->n, p->n)) *
           s->k * p->input_bits / 8;
}

/* Cycles from the launch to the last store, for a finished tiling. */
static inline double aic_matmul_estimate(const aic_matmul_chip *chip, const aic_matmul_problem *p,
                                         const aic_matmul_tiling *t) {
    aic_mm_share s = aic_mm_busiest(p, t);
    aic_mm_stream a = aic_mm_load(chip, p, t, &s, true), b = aic_mm_load(chip, p, t, &s, false);
    double latency = chip->l2_latency + chip->hbm_latency;
    double compute =
        aic_mm_longer(aic_mm_compute_cycles(chip, p, t, &s), aic_mm_issue_cycles(chip, p, t, &s));
    double waste = aic_mm_line_waste(chip, (uint64_t)t->base_n * p->output_bits / 8,
                                     (uint64_t)p->n * p->output_bits / 8);
    double store = s.m * s.n * p->output_bits / 8 /
                   aic_mm_shorter(chip->l0c_to_gm, chip->l2_rate / t->cores / waste);
    double drain = chip->mmad_latency + chip->fixpipe_latency + chip->l2_latency;

    double fill = aic_mm_longer(aic_mm_longer(compute, a.cycles + b.cycles),
                                aic_mm_longer(aic_mm_buffered(&a, t->a_buffers, compute, latency),
                                              aic_mm_buffered(&b, t->b_buffers, compute, latency)));
    double tile = aic_mm_longer(fill, aic_mm_overlap(compute, store + drain, t->l0c_buffers));

    /* The first slabs arrive before anything is computed, and the last are computed afterwards. */
    double first_memory = aic_mm_first_bytes(p, t, &s) / chip->hbm_rate;
    double slab_share = aic_mm_min(t->step_ka, t->step_kb) / s.steps;
    double head = aic_mm_longer(a.slab_cycles + b.slab_cycles, first_memory * slab_share);
    double first =
        aic_mm_longer(head + compute, aic_mm_longer(fill, first_memory) + compute * slab_share);
    double memory = aic_mm_memory_bytes(chip, p, t) / chip->hbm_rate;
    double work = aic_mm_longer(first + (s.tiles - 1) * tile, memory + compute * slab_share);
    /* Among tilings that are as fast, prefer the one that moves the least. */
    double traffic = (s.tiles * (a.cycles + b.cycles) + memory) / 64;
    return t->cores * chip->dispatch_cycles + latency + work + store + drain + traffic;
}

#endif
