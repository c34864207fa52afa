/* Looks for the matmul tiling with the lowest estimate. It takes the two best tiles of each
 * shortlist, and improves on the rules of thumb for the rest, one choice at a time. */
#ifndef AIC_SDK_TILING_MATMUL_SEARCH_H
#define AIC_SDK_TILING_MATMUL_SEARCH_H

#include "sdk/tiling/matmul_cost.h"
#include "sdk/tiling/matmul_shortlist.h"

/* A tile that is this much slower than another is not improved on. */
#define AIC_MATMUL_WORTH_REFINING 1.2
/* The winner is refined again for as long as that gains this much. */
#define AIC_MATMUL_WORTH_REPEATING 1.005

/* Each step counts as so many cycles more. Of tilings that are about as fast, that prefers large
 * tiles and deep steps, which are quicker to simulate. */
#define AIC_MATMUL_STEP_TOLL 2.0

typedef struct {
    aic_matmul_tiling choices; /* with zeros where a rule of thumb decides */
    aic_matmul_tiling tiling;  /* the same, finished */
    double cycles;             /* with the toll on steps; 0 while there is none */
} aic_mm_candidate;

static inline bool aic_mm_are_same(const aic_matmul_tiling *a, const aic_matmul_tiling *b) {
#define AIC_MATMUL_SAME(field) a->field == b->field &&
    return AIC_MATMUL_CHOICES(AIC_MATMUL_SAME) true;
#undef AIC_MATMUL_SAME
}

static inline double aic_mm_steps_of_core(const aic_matmul_problem *p, const aic_matmul_tiling *t) {
    double tiles = (double)aic_mm_parts(p->m, t->base_m) * aic_mm_parts(p->n, t->base_n) * p->batch;
    return tiles * aic_mm_parts(p->k, t->base_k) / t->cores;
}

/* Keeps the choices if they beat the best. Returns whether they fit and are at least as good. */
static inline bool aic_mm_try(const aic_mm_search *search, const aic_matmul_tiling *choices,
                              aic_mm_candidate *best) {
    aic_matmul_tiling tiling = *choices;
    if (aic_matmul_complete(search->chip, search->problem, &tiling))
        return false;
    /* Cores that do not save a round of blocks only make the launch slower. */
    uint64_t blocks = aic_mm_blocks(search->problem, &tiling);
    if (!search->fixed.cores)
        tiling.cores = aic_mm_parts(blocks, aic_mm_parts(blocks, tiling.cores));
    if (best->cycles != 0 && aic_mm_are_same(&tiling, &best->tiling))
        return true;
    double cycles = aic_matmul_estimate(search->chip, search->problem, &tiling) +
                    AIC_MATMUL_STEP_TOLL * aic_mm_steps_of_core(search->problem, &tiling);
    if (best->cycles == 0 || cycles < best->cycles) {
        best->choices = *choices;
        best->tiling = tiling;
        best->cycles = cycles;
    }
    return cycles == best->cycles;
}

/* Where neither operand stays and blocks come in several waves, a tile may shine only if a wave
 * spans all of A or all of B, so that those are cold just once. */
static inline void aic_mm_try_tile(const aic_mm_search *search, const aic_mm_kind *kind,
                                   const aic_mm_tile *tile, aic_mm_candidate *best) {
    const aic_matmul_problem *p = search->problem;
    aic_matmul_tiling choices = aic_mm_choices_for(search, kind, tile);
    aic_mm_try(search, &choices, best);
    uint64_t down = aic_mm_parts(p->m, tile->base_m), across = aic_mm_parts(p->n, tile->base_n);
    if (kind->order || choices.band || down * across <= search->chip->cores)
        return;
    choices.band = aic_mm_max(search->chip->cores / across, 1);
    aic_mm_try(search, &choices, best);
    choices.band = down;
    aic_mm_try(search, &choices, best);
}

static inline uint32_t *aic_mm_field(aic_matmul_tiling *t, size_t offset) {
    return (uint32_t *)((char *)t + offset);
}

/* The steps in a slab once they have another depth: as many as make it about as deep as it was, or
 * whole if it was asked to be. But a slab of one step has no other way to shrink than with that. */
static inline uint32_t aic_mm_same_slab(const aic_matmul_tiling *was, uint32_t asked,
                                        uint32_t steps, uint32_t base_k) {
    if (steps == aic_mm_steps(was) && aic_mm_max(asked, steps) > 1)
        return was->block_k;
    if (steps == 1 && was->l0_buffers == 2)
        return 1;
    return aic_mm_max((steps * was->base_k + base_k / 2) / base_k, 1);
}

static inline void aic_mm_keep_slabs(const aic_mm_search *search, const aic_mm_candidate *start,
                                     aic_matmul_tiling *t) {
    const aic_matmul_tiling *asked = &start->choices, *was = &start->tiling;
    if (!search->fixed.step_ka)
        t->step_ka = aic_mm_same_slab(was, asked->step_ka, was->step_ka, t->base_k);
    if (!search->fixed.step_kb)
        t->step_kb = aic_mm_same_slab(was, asked->step_kb, was->step_kb, t->base_k);
}

/* Moves the field at an offset down a ladder and then up it, unless the caller has fixed it. */
static inline void aic_mm_vary(aic_mm_search *search, aic_mm_candidate *best, size_t offset,
                               uint64_t unit, uint64_t rungs, uint64_t whole) {
    if (*aic_mm_field(&search->fixed, offset))
        return;
    aic_mm_ladder ladder = {unit, rungs, whole};
    aic_mm_candidate start = *best;
    for (int upwards = 0; upwards <= 1; upwards++) {
        aic_matmul_tiling choices = start.choices;
        uint32_t size = *aic_mm_field(&start.tiling, offset);
        for (int worse = 0; worse < search->patience;) {
            size = aic_mm_next_size(&ladder, size, upwards);
            if (!size)
                break;
            *aic_mm_field(&choices, offset) = size;
            if (offset == offsetof(aic_matmul_tiling, base_k))
                aic_mm_keep_slabs(search, &start, &choices);
            worse = aic_mm_try(search, &choices, best) ? 0 : worse + 1;
        }
    }
}

static inline void aic_mm_refine(aic_mm_search *search, aic_mm_candidate *best) {
    const aic_matmul_problem *p = search->problem;
    const aic_matmul_tiling *t = &best->tiling;
    aic_mm_vary(search, best, offsetof(aic_matmul_tiling, step_ka), 1, 2, aic_mm_steps(t));
    aic_mm_vary(search, best, offsetof(aic_matmul_tiling, step_kb), 1, 2, aic_mm_steps(t));
    aic_mm_vary(search, best, offsetof(aic_matmul_tiling, base_k), aic_mm_unit_k(p), 2, t->block_k);
    aic_mm_vary(search, best, offsetof(aic_matmul_tiling, base_m), aic_mm_unit_m(p), 8, p->m);
    aic_mm_vary(search, best, offsetof(aic_matmul_tiling, base_n), aic_mm_unit_n(p), 8, p->n);
    aic_mm_vary(search, best, offsetof(aic_matmul_tiling, band), 1, 2,
                aic_mm_parts(p->m, t->block_m));
    aic_mm_vary(search, best, offsetof(aic_matmul_tiling, cores), 1, 4, search->chip->cores);
}

/* Tries both slabs as deep as L1 lets them be together, also with one buffer for either. One choice
 * at a time cannot get there, and rows that start anywhere in a line gain most from depth. */
static inline void aic_mm_share_l1(const aic_mm_search *search, aic_mm_candidate *best) {
    const aic_matmul_tiling *fixed = &search->fixed, was = best->tiling;
    if (fixed->step_ka || fixed->step_kb || fixed->a_buffers || fixed->b_buffers)
        return;
    aic_matmul_tiling t = best->choices;
    t.base_k = was.base_k;
    for (int single = 0; single < 3; single++) {
        t.a_buffers = 2 - (single == 1);
        t.b_buffers = 2 - (single == 2);
        uint64_t rows = t.a_buffers * was.base_m + t.b_buffers * was.base_n;
        t.step_ka = t.step_kb = search->chip->l1 / aic_mm_bytes(search->problem, rows, t.base_k);
        aic_mm_try(search, &t, best);
    }
}

enum { AIC_MATMUL_FINALISTS = 2 * AIC_MATMUL_KINDS };

static inline bool aic_mm_beats(const aic_mm_candidate *one, const aic_mm_candidate *other) {
    return one->cycles != 0 && (other->cycles == 0 || one->cycles < other->cycles);
}

static inline aic_mm_candidate *aic_mm_fastest(aic_mm_candidate finalists[]) {
    aic_mm_candidate *best = finalists;
    for (int i = 1; i < AIC_MATMUL_FINALISTS; i++)
        if (aic_mm_beats(&finalists[i], best))
            best = &finalists[i];
    return best;
}

/* Finds the best and the second best of a kind's shortlist. */
static inline void aic_mm_pick_pair(const aic_mm_search *search, int kind,
                                    aic_mm_candidate pair[2]) {
    const aic_mm_shortlist *list = &search->lists[kind];
    /* With such rows, a large tile would lose for its shallow slabs alone. */
    bool are_askew = aic_mm_bytes(search->problem, 2, search->problem->k) % search->chip->line;
    pair[0].cycles = pair[1].cycles = 0;
    for (int i = 0; i < list->count; i++) {
        aic_mm_candidate tile;
        tile.cycles = 0;
        aic_mm_try_tile(search, &aic_mm_kinds[kind], &list->tiles[i], &tile);
        if (tile.cycles != 0 && kind == 0 && are_askew)
            aic_mm_share_l1(search, &tile);
        if (aic_mm_beats(&tile, &pair[0])) {
            pair[1] = pair[0];
            pair[0] = tile;
        } else if (aic_mm_beats(&tile, &pair[1])) {
            pair[1] = tile;
        }
    }
}

/* Where K is short every slab is whole, and kinds come to the same. */
static inline bool aic_mm_is_repeat(const aic_mm_candidate finalists[], int index) {
    for (int earlier = 0; earlier < index; earlier++)
        if (finalists[earlier].cycles == finalists[index].cycles &&
            aic_mm_kinds[earlier / 2].order == aic_mm_kinds[index / 2].order)
            return true;
    return false;
}

/* The first shortlist must not be empty. The finalists are refined briefly, and the winner with
 * more patience. */
static inline aic_matmul_tiling aic_mm_find_best(aic_mm_search *search) {
    aic_mm_candidate finalists[AIC_MATMUL_FINALISTS];
    for (int kind = 0; kind < AIC_MATMUL_KINDS; kind++)
        aic_mm_pick_pair(search, kind, &finalists[2 * kind]);
    search->patience = 1;
    double bar = AIC_MATMUL_WORTH_REFINING * aic_mm_fastest(finalists)->cycles;
    for (int i = AIC_MATMUL_FINALISTS - 1; i >= 0; i--)
        if (finalists[i].cycles != 0 && finalists[i].cycles <= bar &&
            !aic_mm_is_repeat(finalists, i))
            aic_mm_refine(search, &finalists[i]);
    aic_mm_candidate *best = aic_mm_fastest(finalists);
    search->patience = 2;
    aic_mm_share_l1(search, best);
    double before;
    do {
        before = best->cycles;
        aic_mm_refine(search, best);
    } while (before > AIC_MATMUL_WORTH_REPEATING * best->cycles);
    return best->tiling;
}

#endif
