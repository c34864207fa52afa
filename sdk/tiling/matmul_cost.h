/* Estimates the cycles of a matmul tiling from the chip's figures, by following its busiest core:
 * the launch, the opening slabs, the first tile, the later tiles and the last store.
 * `make bench-tiling` measures how well that chooses. */
#ifndef AIC_SDK_TILING_MATMUL_COST_H
#define AIC_SDK_TILING_MATMUL_COST_H

#include "sdk/tiling/matmul_pace.h"

static inline void aic_mm_build_model(aic_mm_model *model, const aic_matmul_chip *chip,
                                      const aic_matmul_problem *p, const aic_matmul_tiling *t) {
    aic_mm_operand *a = &model->a, *b = &model->b;
    model->chip = chip;
    aic_mm_find_work(&model->work, p, t);
    aic_mm_find_operand(a, chip, p, t, &model->work, true);
    aic_mm_find_operand(b, chip, p, t, &model->work, false);
    double a_slabs = a->slabs / a->uses, b_slabs = b->slabs / b->uses;
    aic_mm_time_cube(&model->cube, chip, p, t, &model->work, a_slabs + b_slabs);

    double filling = (a_slabs * a->moving + b_slabs * b->moving) * (1 + chip->l1_write_slowdown);
    double reading = model->cube.reading / aic_mm_most(model->cube.tile, filling);
    aic_mm_time_operand(a, chip, reading);
    aic_mm_time_operand(b, chip, reading);
    model->store = aic_mm_store(chip, p, &model->work);
}

/* ---- The first tile ---- */

/* Nothing is computed until the first slab of A is in, and then that of B. */
static inline double aic_mm_opening(const aic_mm_model *model) {
    const aic_matmul_chip *chip = model->chip;
    aic_mm_supply a = {&model->a, model->a.first, true}, b = {&model->b, model->b.first, true};
    aic_mm_copy first = model->a.opening, second = model->b.opening;
    double alone = aic_mm_most(first.duration, first.hold + second.duration);
    double in_hbm = aic_mm_hbm_cycles(model, &a) + aic_mm_hbm_cycles(model, &b) + chip->hbm_latency;
    double in_l2 = aic_mm_l2_cycles(model, &a) + aic_mm_l2_cycles(model, &b);
    return aic_mm_most(alone,
                       aic_mm_most(in_hbm, in_l2) + chip->l2_latency + chip->gm_to_l1_latency);
}

/* Its other slabs are cold too, and the last is computed only after all have come. */
static inline double aic_mm_first_tile(const aic_mm_model *model) {
    const aic_mm_cube *cube = &model->cube;
    aic_mm_supply a = {&model->a, aic_mm_most(model->a.slabs - model->a.first, 0), true};
    aic_mm_supply b = {&model->b, aic_mm_most(model->b.slabs - model->b.first, 0), true};
    double last_slab = cube->tile / aic_mm_most(model->a.slabs, model->b.slabs);
    double latency = cube->load + cube->product - cube->step;
    return aic_mm_pace(model, &a, &b, cube->tile - last_slab) + last_slab + latency;
}

/* ---- The later tiles ---- */

/* Bytes that pass between L2 and HBM in the whole run. */
typedef struct {
    double a, b, c;
    double full; /* the share of the run for which L2 is full, and so writes C back */
} aic_mm_spill;

/* An operand stays in L2 if all that is touched between two of its uses fits. A band goes across C
 * in waves of blocks, each of which reads the band's A again; each band reads all of B again. */
static inline aic_mm_spill aic_mm_spill_of(const aic_mm_model *model, const aic_matmul_problem *p,
                                           const aic_matmul_tiling *t) {
    const aic_mm_side *m = &model->work.m, *n = &model->work.n;
    double l2 = model->chip->l2;
    double a = aic_mm_bytes(p, p->m, p->k), b = aic_mm_bytes(p, p->n, p->k);
    double c = (double)p->m * p->n * p->output_bits / 8;
    double passes = m->blocks / m->at_once, waves = n->blocks / n->at_once;
    double bands = m->blocks / aic_mm_most(m->at_once, t->band);
    double a_reads = a / bands + (b + c / bands) / waves <= l2 ? 1 : waves;
    double b_reads = (a + c) / bands + b <= l2 ? 1 : bands;
    if (a / passes + (b + c / passes) / waves > l2) /* one wave is too much */
        b_reads = passes;
    if (model->a.slabs * model->a.fresh + model->b.slabs * model->b.fresh > l2) {
        /* Not even the next tile finds what this one left there. */
        a_reads = waves * n->tiles / model->a.uses;
        b_reads = passes * m->tiles / model->b.uses;
    }
    aic_mm_spill spill = {p->batch * a * a_reads, p->batch * b * b_reads, p->batch * c, 0};
    spill.full = aic_mm_most(1 - l2 / (spill.a + spill.b + spill.c), 0);
    spill.c *= spill.full;
    return spill;
}

/* The pace, unless L0C or the stores that drain it are slower. */
static inline double aic_mm_later_tile(const aic_mm_model *model, const aic_matmul_tiling *t,
                                       const aic_mm_supply *a, const aic_mm_supply *b) {
    const aic_mm_cube *cube = &model->cube;
    const aic_mm_side *m = &model->work.m, *n = &model->work.n;
    double pace = aic_mm_pace(model, a, b, cube->tile);
    double in_l0c = cube->tile - cube->step + cube->product + model->store.duration;
    /* If tiles are uneven, one buffer may get all the large ones. */
    double largest = (double)(m->full * n->full) / (m->mean * n->mean);
    if (t->l0c_buffers == 2)
        return aic_mm_most(pace, aic_mm_most(model->store.hold, largest * in_l0c / 2));
    /* With only one, the cube waits while it drains, and meanwhile just two slabs can come. */
    double slabs = aic_mm_most(aic_mm_most(a->count, b->count), 2);
    return aic_mm_most(pace, in_l0c + (pace - cube->tile) * (slabs - 2) / slabs);
}

/* The slabs that each of the later tiles brings on average. Sets the share of them that is cold, if
 * HBM gives so many `bytes` in all. */
static inline aic_mm_supply aic_mm_later_supply(const aic_mm_operand *o, double tiles, double bytes,
                                                double *cold) {
    double count = o->slabs * (tiles / o->uses - 1);
    *cold = count > 0 ? aic_mm_least(aic_mm_most(bytes / o->fresh - o->slabs, 0) / count, 1) : 0;
    aic_mm_supply supply = {o, count / (tiles - 1), false};
    return supply;
}

/* A is cold in a band's first wave and B in the first band, so the two meet only where they must.
 */
static inline double aic_mm_later_tiles(const aic_mm_model *model, const aic_matmul_tiling *t,
                                        const aic_mm_spill *spill) {
    double tiles = model->work.tiles, a_cold, b_cold, mean = 0;
    aic_mm_supply a = aic_mm_later_supply(&model->a, tiles, spill->a, &a_cold);
    aic_mm_supply b = aic_mm_later_supply(&model->b, tiles, spill->b, &b_cold);
    double both = aic_mm_most(a_cold + b_cold - 1, 0);
    const double shares[] = {1 - a_cold - b_cold + both, a_cold - both, b_cold - both, both};
    for (int cold = 0; cold < 4; cold++) {
        a.is_cold = cold & 1;
        b.is_cold = cold & 2;
        if (shares[cold] > 1e-9)
            mean += shares[cold] * aic_mm_later_tile(model, t, &a, &b);
    }
    return (tiles - 1) * mean;
}

/* HBM's cycles once L2 is full. Reads and writes then take turns, which costs more. */
static inline double aic_mm_writing_back(const aic_matmul_chip *chip, const aic_mm_spill *spill) {
    double read = spill->full * (spill->a + spill->b);
    double turning = 2 * aic_mm_least(read, spill->c) * chip->hbm_turnaround;
    return (read + spill->c + turning) / chip->hbm_rate;
}

/* ---- The whole ---- */

/* The cycles of a finished tiling, less those that every launch takes. */
static inline double aic_matmul_estimate(const aic_matmul_chip *chip, const aic_matmul_problem *p,
                                         const aic_matmul_tiling *t) {
    aic_mm_model model;
    aic_mm_build_model(&model, chip, p, t);
    double cycles = t->cores * chip->start_per_core + aic_mm_opening(&model) +
                    aic_mm_first_tile(&model) + model.store.duration;
    if (model.work.tiles == 1)
        return cycles;
    aic_mm_spill spill = aic_mm_spill_of(&model, p, t);
    double later = aic_mm_later_tiles(&model, t, &spill);
    return cycles + (1 - spill.full) * later +
           aic_mm_most(spill.full * later, aic_mm_writing_back(chip, &spill));
}

#endif
