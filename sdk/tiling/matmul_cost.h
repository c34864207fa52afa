/* Estimates the cycles of a matmul tiling: a tile takes as long as its slowest stage, and stages
 * add up where there are too few buffers for them to overlap. The plain factors were fitted to
 * simulations; `make bench-tiling` measures how well they hold. */
#ifndef AIC_SDK_TILING_MATMUL_COST_H
#define AIC_SDK_TILING_MATMUL_COST_H

#include "sdk/tiling/matmul_work.h"

/* How one operand comes to L1 during some of the tiles. */
typedef struct {
    const aic_mm_stream *stream;
    double loaded;  /* how much of a tile's worth is loaded for each */
    double cold;    /* the share of that which is not in L2 */
    double buffers; /* 0 if none has to be used twice */
} aic_mm_supply;

typedef struct {
    aic_mm_supply a, b;
    double written; /* bytes that L2 writes back while every core does a tile */
    double compute; /* cycles for which a tile holds its slabs */
} aic_mm_phase;

/* A pipe has only so many requests under way, so latency limits its rate. */
static inline double aic_mm_stream_cycles(const aic_matmul_chip *chip, const aic_mm_stream *stream,
                                          double miss_latency) {
    double latency = stream->latency + stream->misses * miss_latency;
    return aic_mm_longer(stream->cycles, stream->requests * latency / chip->requests);
}

static inline double aic_mm_hbm_cycles(const aic_matmul_chip *chip, const aic_mm_supply *supply) {
    return supply->stream->shared_bytes * supply->loaded * supply->cold / chip->hbm_rate;
}

static inline double aic_mm_filling(const aic_matmul_chip *chip, const aic_mm_supply *supply,
                                    double latency) {
    return aic_mm_longer(supply->loaded *
                             aic_mm_stream_cycles(chip, supply->stream, supply->cold * latency),
                         aic_mm_hbm_cycles(chip, supply));
}

/* Filling a buffer, waiting for the last bytes and using them make one turn of that buffer. Both
 * operands share a pipe, so large slabs of the other hold up small ones of this. */
static inline double aic_mm_turns(const aic_mm_supply *own, const aic_mm_supply *other,
                                  double own_filling, double other_filling, double latency,
                                  double compute) {
    double copies = own->stream->copies * own->loaded;
    if (own->buffers == 0 || copies <= 0)
        return 0;
    double waiting = 1.4 * copies * (own->stream->latency + own->cold * latency);
    double hidden = own->buffers * other->stream->copies * other->loaded / copies;
    return (own_filling + waiting + compute) / own->buffers +
           other_filling * aic_mm_longer(1 - hidden, 0);
}

/* The cycles from one tile's slabs to the next's, for a given latency of HBM. */
static inline double aic_mm_load_cycles(const aic_matmul_chip *chip, const aic_mm_phase *phase,
                                        double latency) {
    double a = aic_mm_filling(chip, &phase->a, latency),
           b = aic_mm_filling(chip, &phase->b, latency);
    double a_turns = aic_mm_turns(&phase->a, &phase->b, a, b, latency, phase->compute);
    double b_turns = aic_mm_turns(&phase->b, &phase->a, b, a, latency, phase->compute);
    return aic_mm_longer(a + b, aic_mm_longer(a_turns, b_turns));
}

static inline double aic_mm_l2_cycles(const aic_matmul_chip *chip, const aic_mm_supply *supply) {
    double filled = supply->stream->shared_bytes * supply->cold;
    return supply->loaded * (supply->stream->in_l2 + filled * chip->l2_fill_cost / chip->l2_rate);
}

/* The same with the bandwidth that cores share, and HBM's queues, which grow the busier it is. */
static inline double aic_mm_pace(const aic_matmul_chip *chip, const aic_mm_phase *phase) {
    double least = aic_mm_hbm_cycles(chip, &phase->a) + aic_mm_hbm_cycles(chip, &phase->b) +
                   phase->written / chip->hbm_rate;
    double unloaded = aic_mm_longer(aic_mm_load_cycles(chip, phase, chip->hbm_latency),
                                    aic_mm_longer(phase->compute, least));
    double load = least / (unloaded + least / 6 + 1);
    double latency = chip->hbm_latency + chip->hbm_queue_latency * load / (1 - load);
    double in_l2 = aic_mm_l2_cycles(chip, &phase->a) + aic_mm_l2_cycles(chip, &phase->b);
    return aic_mm_longer(aic_mm_load_cycles(chip, phase, latency), aic_mm_longer(least, in_l2));
}

/* Nothing is in L2 for the first tile. Nothing is computed until its first slabs are in, and its
 * last slabs are computed after they are. */
static inline double aic_mm_first_tile(const aic_matmul_chip *chip, const aic_matmul_tiling *t,
                                       const aic_mm_work *w) {
    double a_part = aic_mm_shorter(t->step_ka * t->base_k / w->k, 1);
    double b_part = aic_mm_shorter(t->step_kb * t->base_k / w->k, 1);
    double last = w->compute * aic_mm_shorter(a_part, b_part);
    aic_mm_phase head = {{&w->a, a_part, 1, 0}, {&w->b, b_part, 1, 0}, 0, 0};
    aic_mm_phase rest = {{&w->a, 1 - a_part, 1, (double)t->a_buffers},
                         {&w->b, 1 - b_part, 1, (double)t->b_buffers},
                         0,
                         w->compute - last};
    /* All cores start in step, which makes the first slabs the slowest. */
    return 1.6 * aic_mm_pace(chip, &head) +
           aic_mm_longer(w->compute, aic_mm_pace(chip, &rest) + last);
}

/* How an operand comes to the later tiles, if `uses` in a row can share a slab, and HBM gives
 * `bytes` of it in all. */
static inline aic_mm_supply aic_mm_later_supply(const aic_mm_work *w, const aic_mm_stream *stream,
                                                double uses, double bytes, uint32_t buffers) {
    double loads = w->tiles / (stream->copies == 1 ? uses : 1) - 1;
    double cold = aic_mm_longer(bytes / stream->shared_bytes - 1, 0);
    aic_mm_supply supply = {stream, loads / (w->tiles - 1), loads > 0 ? cold / loads : 0,
                            (double)buffers};
    return supply;
}

static inline aic_mm_phase aic_mm_later_tiles(const aic_matmul_chip *chip,
                                              const aic_matmul_problem *p,
                                              const aic_matmul_tiling *t, const aic_mm_work *w) {
    double a = aic_mm_bytes(p, p->m, p->k), b = aic_mm_bytes(p, p->n, p->k);
    double c = (double)p->m * p->n * p->output_bits / 8;
    double bands = aic_mm_parts(aic_mm_parts(p->m, t->block_m), t->band);
    double waves = aic_mm_parts(p->n, t->block_n) / w->across;
    double down = aic_mm_parts(t->block_m, t->base_m), across = aic_mm_parts(t->block_n, t->base_n);
    bool goes_down = t->order == AIC_MATMUL_DOWN;
    double a_uses = goes_down ? 1 : across, b_uses = goes_down ? down : 1;

    /* An operand stays in L2 if all that is touched between two of its uses fits. */
    double a_reads = a / bands + (b + c / bands) / waves <= chip->l2 ? 1 : waves;
    double b_reads = (a + c) / bands + b <= chip->l2 ? 1 : bands;
    if (w->a.shared_bytes + w->b.shared_bytes / w->b.useful > chip->l2) {
        /* Not even the next tile finds what this one left there. */
        a_reads = waves * across / (w->a.copies == 1 ? a_uses : 1);
        b_reads = bands * down / (w->b.copies == 1 ? b_uses : 1) /
                  (across > 1 && !p->trans_b ? w->b.useful : 1);
    }
    aic_mm_phase phase = {
        aic_mm_later_supply(w, &w->a, a_uses, p->batch * a * a_reads, t->a_buffers),
        aic_mm_later_supply(w, &w->b, b_uses, p->batch * b * b_reads, t->b_buffers),
        aic_mm_longer(p->batch * c - chip->l2 * c / (a + b + c), 0) / (w->tiles - 1), w->compute};
    return phase;
}

/* Cycles from the launch to the last store, for a finished tiling. */
static inline double aic_matmul_estimate(const aic_matmul_chip *chip, const aic_matmul_problem *p,
                                         const aic_matmul_tiling *t) {
    aic_mm_work w = aic_mm_work_of(chip, p, t);
    double store = aic_mm_stream_cycles(chip, &w.c, 0);
    double drain = store + chip->mmad_latency + chip->fixpipe_latency + chip->l2_latency;
    double cycles = t->cores * chip->dispatch_cycles + chip->l2_latency + chip->hbm_latency +
                    aic_mm_first_tile(chip, t, &w) + drain;
    if (w.tiles == 1)
        return cycles;

    aic_mm_phase later = aic_mm_later_tiles(chip, p, t, &w);
    double loading = aic_mm_pace(chip, &later);
    double in_l0c =
        aic_mm_longer(aic_mm_longer(w.compute, store), (w.compute + drain) / t->l0c_buffers);
    /* Stages that are nearly as slow as each other get in each other's way. */
    double slower = aic_mm_longer(in_l0c, loading), faster = aic_mm_shorter(in_l0c, loading);
    return cycles + (w.tiles - 1) * (slower + faster * faster / slower / 5);
}

#endif
