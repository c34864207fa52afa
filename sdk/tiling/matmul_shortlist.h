/* Picks the few sizes of tile that are worth a full estimate, by a much rougher one. */
#ifndef AIC_SDK_TILING_MATMUL_SHORTLIST_H
#define AIC_SDK_TILING_MATMUL_SHORTLIST_H

#include "sdk/tiling/matmul_work.h"

enum { AIC_MATMUL_SHORTLIST = 8, AIC_MATMUL_KINDS = 5 };

/* A tile that is roughly this much slower than the best so far is not listed. */
#define AIC_MATMUL_WORTH_LISTING 1.3

/* The sizes that are tried: multiples of `unit`, so many to each doubling, that end at `whole`. */
typedef struct {
    uint64_t unit, rungs, whole;
} aic_mm_ladder;

/* The size above or below, or 0 past either end. */
static inline uint32_t aic_mm_next_size(const aic_mm_ladder *ladder, uint64_t size, bool upwards) {
    uint64_t from = upwards ? size : size - 1, stride = ladder->unit;
    while (2 * ladder->rungs * stride <= from)
        stride *= 2;
    uint64_t rung = from / stride * stride;
    if (!upwards)
        return rung;
    if (size >= ladder->whole)
        return 0;
    return aic_mm_min(rung + stride, aic_mm_round_up(ladder->whole, ladder->unit));
}

/* Each kind of tiling suits other tiles. A slab that spans K is `whole`: it can stay in L1 while
 * the tiles go in `order`, and its rows may join into one aligned piece. */
typedef struct {
    bool whole_a, whole_b;
    uint32_t order;
} aic_mm_kind;

static const aic_mm_kind aic_mm_kinds[AIC_MATMUL_KINDS] = {
    {false, false, 0},
    {true, false, AIC_MATMUL_ACROSS},
    {false, true, AIC_MATMUL_DOWN},
    {true, true, AIC_MATMUL_ACROSS},
    {true, true, AIC_MATMUL_DOWN},
};

typedef struct {
    uint32_t base_m, base_n, block_k;
    uint32_t cores; /* 0 for all */
    double cycles;
} aic_mm_tile;

typedef struct {
    aic_mm_tile tiles[AIC_MATMUL_SHORTLIST + 1]; /* the best first, then a spare */
    int count;
} aic_mm_shortlist;

typedef struct {
    const aic_matmul_chip *chip;
    const aic_matmul_problem *problem;
    aic_matmul_tiling fixed; /* by the caller */
    const char *fault;       /* why the last tile did not fit */
    double bar;              /* the rough cycles that are still worth listing */
    aic_mm_shortlist lists[AIC_MATMUL_KINDS];
} aic_mm_search;

/* ---- The rough estimate ---- */

/* The cycles of one tile's stages, each by itself. */
typedef struct {
    double a[2], b[2]; /* in several slabs, and whole */
    double compute, store;
    double slowest; /* of computing, storing and issuing, as they overlap */
    uint64_t down, across, tiles;
} aic_mm_stages;

static inline double aic_mm_rough_row(const aic_matmul_chip *chip, uint64_t bytes, uint64_t stride,
                                      bool joins, double rate, double latency) {
    double requests = (double)bytes / chip->request;
    if (!joins)
        requests = stride % AIC_MATMUL_BLOCK_BYTES ? 1 + (double)bytes / chip->sector
                                                   : aic_mm_most(requests, 1);
    return aic_mm_most(bytes / rate, requests * latency / chip->requests);
}

/* Half of the reads are taken to miss. */
static inline double aic_mm_rough_read(const aic_matmul_chip *chip, uint64_t bytes, uint64_t stride,
                                       bool joins) {
    double latency = chip->l2_latency + chip->hbm_latency / 2;
    return aic_mm_rough_row(chip, bytes, stride, joins, chip->gm_to_l1, latency);
}

static inline void aic_mm_find_stages(aic_mm_stages *s, const aic_matmul_chip *chip,
                                      const aic_matmul_problem *p, const aic_mm_tile *tile) {
    uint64_t m = aic_mm_min(tile->base_m, p->m), n = aic_mm_min(tile->base_n, p->n);
    uint64_t k_bytes = aic_mm_bytes(p, 1, tile->block_k);
    double b_down = tile->block_k * aic_mm_rough_read(chip, aic_mm_bytes(p, 1, n),
                                                      aic_mm_bytes(p, 1, p->n), n == p->n);
    for (int whole = 0; whole < 2; whole++) {
        double row = aic_mm_rough_read(chip, k_bytes, k_bytes, whole);
        s->a[whole] = m * row;
        s->b[whole] = p->trans_b ? n * row : b_down;
    }
    s->store =
        m * aic_mm_rough_row(chip, n * p->output_bits / 8, (uint64_t)p->n * p->output_bits / 8,
                             n == p->n, chip->l0c_to_gm, chip->l2_latency);

    double area = (double)tile->base_m * tile->base_n;
    double loading = k_bytes * (tile->base_m / chip->l1_to_l0a + tile->base_n / chip->l1_to_l0b);
    double issuing =
        (AIC_MATMUL_PER_STEP + AIC_MATMUL_PER_SLAB + AIC_MATMUL_PER_TILE) * chip->scalar_cycles;
    bool fits_twice = 2 * area * chip->accumulator_bytes <= chip->l0c;
    s->compute = aic_mm_most(area * tile->block_k / chip->macs, loading);
    s->slowest = aic_mm_most(fits_twice ? aic_mm_most(s->compute, s->store) : s->compute + s->store,
                             issuing);

    s->down = aic_mm_parts(p->m, tile->base_m);
    s->across = aic_mm_parts(p->n, tile->base_n);
    s->tiles = s->down * s->across * aic_mm_parts(p->k, tile->block_k) * p->batch;
}

/* Sets a tile's cycles, and gives up cores for as long as starting them takes more than they save.
 */
static inline void aic_mm_rate_tile(aic_mm_tile *tile, const aic_mm_search *search,
                                    const aic_mm_stages *s, const aic_mm_kind *kind) {
    const aic_matmul_chip *chip = search->chip;
    double a = s->a[kind->whole_a], b = s->b[kind->whole_b];
    double opening = (kind->whole_a ? a : 0) + (kind->whole_b ? b : 0);
    double first = opening + aic_mm_most(a + b - opening, s->compute) + s->store;
    double copying = (kind->order == AIC_MATMUL_ACROSS ? a / s->across : a) +
                     (kind->order == AIC_MATMUL_DOWN ? b / s->down : b);
    double later = aic_mm_most(s->slowest, copying);

    uint64_t all = search->fixed.cores ? aic_mm_min(search->fixed.cores, chip->cores) : chip->cores;
    for (uint64_t most = all; most > 0;) {
        uint64_t rounds = aic_mm_parts(s->tiles, most), cores = aic_mm_parts(s->tiles, rounds);
        double cycles = cores * chip->start_per_core + first + (rounds - 1) * later;
        if (most < all && cycles >= tile->cycles)
            return;
        tile->cores = most < all ? most : 0;
        tile->cycles = cycles;
        most = cores - 1;
    }
}

/* ---- The lists ---- */

static inline void aic_mm_suggest(uint32_t *field, uint64_t value) {
    *field = *field ? *field : value;
}

/* What a tile and a kind decide of a tiling. A whole slab has a second buffer if that leaves room
 * for the other operand: for the whole of that too, or else half of L1. */
static inline aic_matmul_tiling
aic_mm_choices_for(const aic_mm_search *search, const aic_mm_kind *kind, const aic_mm_tile *tile) {
    const aic_matmul_problem *p = search->problem;
    aic_matmul_tiling t = search->fixed;
    t.base_m = tile->base_m;
    t.base_n = tile->base_n;
    t.block_k = tile->block_k;
    aic_mm_suggest(&t.order, kind->order);
    if (!p->one_block_per_core)
        aic_mm_suggest(&t.cores, tile->cores);

    uint64_t l1 = search->chip->l1;
    uint64_t a = kind->whole_a ? aic_mm_bytes(p, t.base_m, t.block_k) : l1 / 4;
    uint64_t b = kind->whole_b ? aic_mm_bytes(p, t.base_n, t.block_k) : l1 / 4;
    bool keeps_a = kind->order == AIC_MATMUL_ACROSS;
    if (kind->whole_a) {
        aic_mm_suggest(&t.step_ka, t.block_k);
        aic_mm_suggest(&t.a_buffers, 2 * a + (keeps_a ? 2 * b : b) <= l1 ? 2 : 1);
    }
    if (kind->whole_b) {
        aic_mm_suggest(&t.step_kb, t.block_k);
        aic_mm_suggest(&t.b_buffers, 2 * b + (keeps_a ? a : 2 * a) <= l1 ? 2 : 1);
    }
    return t;
}

static inline bool aic_mm_is_wanted(const aic_mm_search *search, int kind, double cycles) {
    const aic_mm_shortlist *list = &search->lists[kind];
    if (list->count == AIC_MATMUL_SHORTLIST && cycles >= list->tiles[list->count - 1].cycles)
        return false;
    return search->lists->count == 0 || cycles < search->bar;
}

/* Returns false if the tile does not fit. */
static inline bool aic_mm_enlist(aic_mm_search *search, int kind, const aic_mm_tile *tile) {
    aic_matmul_tiling tiling = aic_mm_choices_for(search, &aic_mm_kinds[kind], tile);
    search->fault = aic_matmul_complete(search->chip, search->problem, &tiling);
    if (search->fault)
        return false;
    if (search->lists->count == 0 || AIC_MATMUL_WORTH_LISTING * tile->cycles < search->bar)
        search->bar = AIC_MATMUL_WORTH_LISTING * tile->cycles;
    aic_mm_shortlist *list = &search->lists[kind];
    int place = list->count;
    for (; place > 0 && list->tiles[place - 1].cycles > tile->cycles; place--)
        list->tiles[place] = list->tiles[place - 1];
    list->tiles[place] = *tile;
    list->count += list->count < AIC_MATMUL_SHORTLIST;
    return true;
}

/* Lists a tile as each kind of which it is among the best. Returns false if it is found too large
 * for any. */
static inline bool aic_mm_consider(aic_mm_search *search, aic_mm_tile tile) {
    const aic_matmul_chip *chip = search->chip;
    uint64_t in_l0c = (uint64_t)tile.base_m * tile.base_n * chip->accumulator_bytes;
    if (in_l0c > chip->l0c && search->lists->count)
        return false;
    aic_mm_stages stages;
    aic_mm_find_stages(&stages, chip, search->problem, &tile);
    if (search->lists->count &&
        stages.slowest * aic_mm_parts(stages.tiles, chip->cores) > search->bar)
        return true;
    for (int i = 0; i < AIC_MATMUL_KINDS; i++) {
        const aic_mm_kind *kind = &aic_mm_kinds[i];
        uint64_t whole = (kind->whole_a ? tile.base_m : 0) + (kind->whole_b ? tile.base_n : 0);
        if (aic_mm_bytes(search->problem, whole, tile.block_k) > chip->l1)
            continue;
        aic_mm_rate_tile(&tile, search, &stages, kind);
        if (aic_mm_is_wanted(search, i, tile.cycles) && !aic_mm_enlist(search, i, &tile) &&
            whole == 0)
            return false;
    }
    return true;
}

/* A side that the caller has fixed has only that size. */
static inline aic_mm_ladder aic_mm_side_ladder(uint32_t base, uint32_t block, uint32_t whole,
                                               uint32_t unit) {
    uint64_t most =
        aic_mm_min(block ? aic_mm_min(block, whole) : whole, AIC_MATMUL_MAX_BASE / unit * unit);
    aic_mm_ladder ladder = {base ? base : unit, 4, base ? base : most};
    return ladder;
}

/* Considers every size of tile, the tall ones first, since they soon set a high standard. Once one
 * is too wide for the buffers, so are the wider ones. */
static inline void aic_mm_list_tiles(aic_mm_search *search, uint32_t block_k) {
    const aic_matmul_problem *p = search->problem;
    const aic_matmul_tiling *fixed = &search->fixed;
    aic_mm_ladder rows = aic_mm_side_ladder(fixed->base_m, fixed->block_m, p->m, aic_mm_unit_m(p));
    aic_mm_ladder columns =
        aic_mm_side_ladder(fixed->base_n, fixed->block_n, p->n, aic_mm_unit_n(p));
    uint32_t tallest = aic_mm_round_up(rows.whole, rows.unit);
    for (uint32_t m = tallest; m; m = aic_mm_next_size(&rows, m, false)) {
        aic_mm_tile tile = {m, (uint32_t)columns.unit, block_k, 0, 0};
        while (tile.base_n && aic_mm_consider(search, tile))
            tile.base_n = aic_mm_next_size(&columns, tile.base_n, true);
    }
}

/* Fills the shortlists, for each way to split K if that is open. */
static inline void aic_mm_make_shortlists(aic_mm_search *search) {
    const aic_matmul_problem *p = search->problem;
    search->bar = 0;
    for (int kind = 0; kind < AIC_MATMUL_KINDS; kind++)
        search->lists[kind].count = 0;
    uint32_t fixed_k = search->fixed.block_k;
    aic_mm_ladder splits = {1, 2, p->may_split_k && !fixed_k ? search->chip->cores : 1};
    for (uint32_t parts = 1; parts; parts = aic_mm_next_size(&splits, parts, true)) {
        uint64_t even = aic_mm_round_up(aic_mm_parts(p->k, parts), aic_mm_unit_k(p));
        aic_mm_list_tiles(search, aic_mm_min(fixed_k ? fixed_k : even, p->k));
    }
}

#endif
