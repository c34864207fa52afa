/* How long a matmul takes over one tile, given the slabs that have to come meanwhile. Each function
 * adds one kind of limit, and the slowest sets the pace. */
#ifndef AIC_SDK_TILING_MATMUL_PACE_H
#define AIC_SDK_TILING_MATMUL_PACE_H

#include "sdk/tiling/matmul_copy.h"

typedef struct {
    const aic_matmul_chip *chip;
    aic_mm_work work;
    aic_mm_cube cube;
    aic_mm_operand a, b;
    aic_mm_copy store;
} aic_mm_model;

/* The slabs of one operand that every core copies meanwhile. */
typedef struct {
    const aic_mm_operand *operand;
    double count;
    bool is_cold;
} aic_mm_supply;

/* ---- One core ---- */

/* A supply, as one core sees it. */
typedef struct {
    double count, buffers;
    double largest; /* the size of a full slab, against the mean */
    aic_mm_copy copy;
} aic_mm_stream;

/* A buffer is filled, used, and only then filled again. The `fine` stream has more slabs than the
 * `coarse` one, and runs dry while a slab of that holds their pipe. */
static inline double aic_mm_buffer_cycles(const aic_mm_cube *cube, const aic_mm_stream *fine,
                                          const aic_mm_stream *coarse, bool coarse_goes_first,
                                          double compute) {
    double use = compute / fine->count;
    /* A slab is free once its last step is in L0, without waiting for the cube. */
    double head_start = cube->step - cube->load;
    /* If slabs are uneven, one buffer may get all the large ones. */
    double excess = (fine->largest - 1) * (fine->copy.hold + use);
    double turn = fine->copy.duration + use - head_start + excess;
    double period = aic_mm_most(aic_mm_most(use, fine->copy.hold), turn / fine->buffers);

    /* A coarse slab that is asked for second has had a fine one's idle time to get ahead. */
    double blocked = coarse->copy.hold - (coarse_goes_first ? 0 : period - fine->copy.hold);
    double stall = aic_mm_most(blocked + turn - fine->buffers * period, 0);
    double stalls = aic_mm_least(coarse->count, fine->count / fine->buffers);

    /* It is in use while the fine ones pass, less those that came before it. */
    double fine_ahead = coarse->count * (fine->buffers * period - use);
    double coarse_use = aic_mm_most(compute, fine->count * period - fine_ahead);
    double coarse_turns = coarse->count * (coarse->copy.duration - head_start) + coarse_use;
    return aic_mm_most(fine->count * period + stalls * stall, coarse_turns / coarse->buffers);
}

/* A pipe has only so many copies under way, and they end in order. So where A and B take turns, the
 * slower holds up both. */
static inline double aic_mm_slot_cycles(const aic_matmul_chip *chip, const aic_mm_stream *fine,
                                        const aic_mm_stream *coarse) {
    double pair = 2 * aic_mm_most(fine->copy.duration, coarse->copy.duration) / chip->copies;
    double single = aic_mm_most(fine->copy.duration / chip->copies, fine->copy.hold);
    return coarse->count * pair + (fine->count - coarse->count) * single;
}

static inline double aic_mm_core_cycles(const aic_mm_model *model, const aic_mm_stream *a,
                                        const aic_mm_stream *b, double compute) {
    const aic_mm_stream *fine = a->count > b->count ? a : b, *coarse = fine == a ? b : a;
    bool coarse_goes_first = coarse == a || coarse->buffers == 1;
    double pipe = a->count * a->copy.hold + b->count * b->copy.hold;
    double buffers = aic_mm_buffer_cycles(&model->cube, fine, coarse, coarse_goes_first, compute);
    return aic_mm_most(aic_mm_most(pipe, buffers), aic_mm_slot_cycles(model->chip, fine, coarse));
}

/* ---- The slowest core ---- */

static inline bool aic_mm_has_leader(const aic_mm_supply *supply) {
    return supply->is_cold && supply->operand->readers > 1;
}

static inline aic_mm_stream aic_mm_stream_of(const aic_mm_supply *supply, bool leads,
                                             bool at_edge) {
    const aic_mm_operand *o = supply->operand;
    bool misses = aic_mm_has_leader(supply) ? leads : supply->is_cold;
    aic_mm_stream stream = {supply->count, o->buffers, o->first, misses ? o->cold : o->warm};
    double saved = at_edge ? stream.copy.hold * (1 - o->edge_requests) : 0;
    stream.copy.hold -= saved;
    stream.copy.duration -= saved;
    return stream;
}

/* Of the cores that share a cold slab, only the leader misses. That is the one with least to do:
 * the last column of blocks leads in A, and the last row in B. So there are up to four kinds of
 * core. */
static inline double aic_mm_slowest_core(const aic_mm_model *model, const aic_mm_supply *a,
                                         const aic_mm_supply *b, double compute) {
    double cycles = 0;
    for (int last_column = 0; last_column <= aic_mm_has_leader(a); last_column++) {
        for (int last_row = 0; last_row <= aic_mm_has_leader(b); last_row++) {
            aic_mm_stream own_a = aic_mm_stream_of(a, last_column, last_row);
            aic_mm_stream own_b = aic_mm_stream_of(b, last_row, last_column);
            double size = (last_row ? a->operand->edge : 1) * (last_column ? b->operand->edge : 1);
            cycles = aic_mm_most(cycles, aic_mm_core_cycles(model, &own_a, &own_b, size * compute));
        }
    }
    return cycles;
}

/* ---- What the cores share ---- */

static inline double aic_mm_fresh(const aic_mm_supply *supply) {
    return supply->is_cold ? supply->count * supply->operand->fresh : 0;
}

static inline double aic_mm_hbm_cycles(const aic_mm_model *model, const aic_mm_supply *supply) {
    return aic_mm_fresh(supply) * supply->operand->traffic.paging / model->chip->hbm_rate;
}

static inline double aic_mm_l2_cycles(const aic_mm_model *model, const aic_mm_supply *supply) {
    double read = model->work.cores * supply->count * supply->operand->traffic.carried;
    return (read + aic_mm_fresh(supply) * model->chip->l2_fill_cost) / model->chip->l2_rate;
}

/* Stretches what takes `alone` cycles, and keeps HBM `busy` for some, by HBM's queues. Their
 * latency goes as load / (1 - load), and a short run feels only part of the load. So the result T
 * solves (T - alone) (T - felt) = product. */
static inline double aic_mm_with_queues(const aic_mm_model *model, double alone, double busy) {
    const aic_matmul_chip *chip = model->chip;
    if (busy == 0)
        return alone;
    double run = aic_mm_most(alone, busy) * model->work.tiles;
    double felt = busy * run / (run + AIC_MATMUL_QUEUE_CYCLES);
    double product =
        alone * felt * chip->hbm_queue_latency / (chip->l2_latency + chip->hbm_latency + 1);
    double gap = aic_mm_apart(alone, felt), extra = felt / 4;
    for (int newton_step = 0; newton_step < 2; newton_step++)
        extra = (extra * extra + product) / (2 * extra + gap);
    return aic_mm_most(busy, aic_mm_most(alone, felt) + extra);
}

/* The cycles for which every core computes, if it is given all these slabs meanwhile. */
static inline double aic_mm_pace(const aic_mm_model *model, const aic_mm_supply *a,
                                 const aic_mm_supply *b, double compute) {
    if (a->count + b->count == 0)
        return compute;
    double alone = aic_mm_slowest_core(model, a, b, compute);
    double in_hbm = aic_mm_hbm_cycles(model, a) + aic_mm_hbm_cycles(model, b);
    double in_l2 = aic_mm_l2_cycles(model, a) + aic_mm_l2_cycles(model, b);
    return aic_mm_most(aic_mm_with_queues(model, alone, in_hbm), in_l2);
}

#endif
