/* Picks the few sizes of tile that are worth a full estimate, by a much rougher one. */
#ifndef AIC_SDK_TILING_MATMUL_SHORTLIST_H
#define AIC_SDK_TILING_MATMUL_SHORTLIST_H

#include "sdk/tiling/matmul_copy.h"

enum { AIC_MATMUL_SHORTLIST = 8, AIC_MATMUL_KINDS = 5 };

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

/* The first asks the least of L1, so a tile that fits as any kind fits as that. */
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
    aic_mm_shortlist lists[AIC_MATMUL_KINDS];
    int patience; /* the sizes in a row that may be worse before a choice is varied no further */
} aic_mm_search;

/* ---- The rough estimate ---- */

/* The cycles of one tile's stages, each by itself. */
typedef struct {
    double a[2], b[2]; /* in several slabs, and whole */
    double compute, store;
    double slowest; /* of computing, storing and issuing, as they overlap */
    uint64_t down, across, tiles;
} aic_mm_stages;

/* Part of each row of a stored matrix. */
typedef struct {
    uint64_t bytes, stride, all_rows;
} aic_mm_row;

/* The cycles that a copy spends on each row. Whole rows join into one piece, which is askew only in
 * a batch. */
static inline double aic_mm_rough_row(const aic_mm_search *search, aic_mm_row row, double rate,
                                      double latency) {
    const aic_matmul_chip *chip = search->chip;
    uint64_t starts = row.bytes | row.stride | chip->line;
    double requests;
    if (row.bytes == row.stride) {
        bool is_askew =
            search->problem->batch > 1 && row.all_rows * row.stride % AIC_MATMUL_BLOCK_BYTES;
        requests = (double)row.bytes / (is_askew ? chip->sector : chip->request);
    } else if (row.stride % AIC_MATMUL_BLOCK_BYTES) {
        requests = aic_mm_touched(row.bytes, 1, chip->sector);
    } else {
        double lines = aic_mm_touched(row.bytes, starts & -starts, chip->line);
        requests = aic_mm_most(lines * chip->line / chip->request, 1);
    }
    return aic_mm_most(row.bytes / rate, requests * latency / chip->requests);
}

/* Half of the reads are taken to miss, or fewer if many tiles read the same bytes. */
static inline double aic_mm_rough_read(const aic_mm_search *search, aic_mm_row row,
                                       uint64_t readers) {
    const aic_matmul_chip *chip = search->chip;
    double latency = chip->l2_latency + chip->hbm_latency * aic_mm_least(0.5, 2.0 / readers);
    return aic_mm_rough_row(search, row, chip->gm_to_l1, latency);
}

/* An operand whose rows run along K: first in slabs two requests deep, and then whole. */
static inline void aic_mm_rough_slabs(double cycles[2], const aic_mm_search *search, uint64_t rows,
                                      aic_mm_row whole, uint64_t readers) {
    aic_mm_row part = whole;
    part.bytes = aic_mm_min(whole.bytes, 2 * (uint64_t)search->chip->request);
    cycles[0] = rows * aic_mm_rough_read(search, part, readers) * whole.bytes / part.bytes;
    cycles[1] = rows * aic_mm_rough_read(search, whole, readers);
}

static inline void aic_mm_rough_copies(aic_mm_stages *s, const aic_mm_search *search,
                                       const aic_mm_tile *tile) {
    const aic_matmul_problem *p = search->problem;
    uint64_t m = aic_mm_min(tile->base_m, p->m), n = aic_mm_min(tile->base_n, p->n);
    uint64_t depth = aic_mm_parts((uint64_t)tile->block_k * p->input_bits, 8);
    uint64_t k = aic_mm_parts((uint64_t)p->k * p->input_bits, 8);
    aic_mm_row a = {depth, k, p->m}, b_along = {depth, k, p->n};
    aic_mm_row b_down = {aic_mm_bytes(p, 1, n), aic_mm_bytes(p, 1, p->n), p->k};
    aic_mm_row c = {n * p->output_bits / 8, (uint64_t)p->n * p->output_bits / 8, p->m};
    aic_mm_rough_slabs(s->a, search, m, a, s->across);
    if (p->trans_b)
        aic_mm_rough_slabs(s->b, search, n, b_along, s->down);
    else
        s->b[0] = s->b[1] = tile->block_k * aic_mm_rough_read(search, b_down, s->down);
    s->store = m * aic_mm_rough_row(search, c, search->chip->l0c_to_gm, search->chip->l2_latency);
}

static inline void aic_mm_find_stages(aic_mm_stages *s, const aic_mm_search *search,
                                      const aic_mm_tile *tile) {
    const aic_matmul_chip *chip = search->chip;
    const aic_matmul_problem *p = search->problem;
    s->down = aic_mm_parts(p->m, tile->base_m);
    s->across = aic_mm_parts(p->n, tile->base_n);
    s->tiles = s->down * s->across * aic_mm_parts(p->k, tile->block_k) * p->batch;
    aic_mm_rough_copies(s, search, tile);

    double area = (double)tile->base_m * tile->base_n;
    double loading = aic_mm_bytes(p, 1, tile->block_k) *
                     (tile->base_m / chip->l1_to_l0a + tile->base_n / chip->l1_to_l0b);
    double issuing =
        (AIC_MATMUL_PER_STEP + AIC_MATMUL_PER_SLAB + AIC_MATMUL_PER_TILE) * chip->scalar_cycles;
    bool fits_twice = 2 * area * chip->accumulator_bytes <= chip->l0c;
    s->compute = aic_mm_most(area * tile->block_k / chip->macs, loading);
    s->slowest = aic_mm_most(fits_twice ? aic_mm_most(s->compute, s->store) : s->compute + s->store,
                             issuing);
}

/* Whether L1 has room for two slabs of the operand that does not stay. One that is not whole is
 * taken to be half a request deep. */
static inline bool aic_mm_can_overlap(const aic_mm_search *search, const aic_mm_kind *kind,
                                      const aic_mm_tile *tile) {
    if (!kind->order)
        return true;
    uint64_t whole = aic_mm_bytes(search->problem, 1, tile->block_k);
    uint64_t part = aic_mm_min(whole, search->chip->request / 2);
    uint64_t a = tile->base_m * (kind->whole_a ? whole : part);
    uint64_t b = tile->base_n * (kind->whole_b ? whole : part);
    return a + b + (kind->order == AIC_MATMUL_ACROSS ? b : a) <= search->chip->l1;
}

/* Sets a tile's cycles, and gives up cores while starting them takes more than they save. */
static inline void aic_mm_rate_tile(aic_mm_tile *tile, const aic_mm_search *search,
                                    const aic_mm_stages *s, const aic_mm_kind *kind) {
    const aic_matmul_chip *chip = search->chip;
    double a = s->a[kind->whole_a], b = s->b[kind->whole_b];
    double opening = (kind->whole_a ? a : 0) + (kind->whole_b ? b : 0);
    double first = opening + aic_mm_most(a + b - opening, s->compute) + s->store;
    double copying = (kind->order == AIC_MATMUL_ACROSS ? a / s->across : a) +
                     (kind->order == AIC_MATMUL_DOWN ? b / s->down : b);
    bool overlaps = aic_mm_can_overlap(search, kind, tile);
    double later = aic_mm_most(s->slowest, overlaps ? copying : copying + s->compute);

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

static inline bool aic_mm_is_wanted(const aic_mm_shortlist *list, double cycles) {
    return list->count < AIC_MATMUL_SHORTLIST || cycles < list->tiles[list->count - 1].cycles;
}

/* Returns false if the tile does not fit. */
static inline bool aic_mm_enlist(aic_mm_search *search, int kind, const aic_mm_tile *tile) {
    aic_matmul_tiling tiling = aic_mm_choices_for(search, &aic_mm_kinds[kind], tile);
    search->fault = aic_matmul_complete(search->chip, search->problem, &tiling);
    if (search->fault)
        return false;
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
    aic_mm_find_stages(&stages, search, &tile);
    /* Slabs that stay cannot save a tile that computes too slowly for the first list. */
    if (!aic_mm_is_wanted(search->lists, stages.slowest * aic_mm_parts(stages.tiles, chip->cores)))
        return true;
    for (int i = 0; i < AIC_MATMUL_KINDS; i++) {
        const aic_mm_kind *kind = &aic_mm_kinds[i];
        uint64_t whole = (kind->whole_a ? tile.base_m : 0) + (kind->whole_b ? tile.base_n : 0);
        if (aic_mm_bytes(search->problem, whole, tile.block_k) > chip->l1)
            continue;
        aic_mm_rate_tile(&tile, search, &stages, kind);
        if (aic_mm_is_wanted(&search->lists[i], tile.cycles) && !aic_mm_enlist(search, i, &tile) &&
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
