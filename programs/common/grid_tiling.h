/* Chooses the tiles of a grid for the chip in use. */
#ifndef PROGRAMS_COMMON_GRID_TILING_H
#define PROGRAMS_COMMON_GRID_TILING_H

#include "programs/common/grid.h"
#include "programs/common/tiling.h"

enum {
    MAX_TILE = 8192,   /* elements; larger tiles hide no more latency, and take longer to start */
    LEAST_TILE = 1024, /* fewer are not worth starting a core for */
    MAX_TILE_ROWS = 128,
};

/* The elements of a tile that gives each core a few, and fits UB. 0 after a refusal. */
static inline uint32_t choose_tile_size(aic_tiling *tiling, uint64_t total, uint32_t least,
                                        uint32_t ub_per_element, uint32_t other_ub) {
    uint64_t ub = usable_ub(tiling), cores = aic_chip_number(tiling, "vector_cores");
    uint64_t fits = ub > other_ub ? round_down((ub - other_ub) / ub_per_element, LANES) : 0;
    if (fits < least)
        return aic_refuse(tiling, "this job needs a larger UB than %lu bytes", ub);
    if (!require_type(tiling, "vector", parameter(tiling, "dtype")))
        return 0;
    uint64_t wanted = larger(larger(total / cores / 4, LEAST_TILE), least);
    return smaller(smaller(round_up(wanted, LANES), larger(MAX_TILE, least)), fits);
}

/* Tiles of at most `size` elements, with whole rows if they fit, and else with even parts. */
static inline grid cut_into_tiles(uint64_t rows, uint32_t columns, uint32_t size) {
    uint32_t width = round_up(ceil_div(columns, ceil_div(columns, size)), LANES);
    return (grid){rows, columns, smaller(smaller(size / width, MAX_TILE_ROWS), rows), width};
}

static inline void share_among_vector_cores(aic_tiling *tiling, uint64_t tasks) {
    tiling->blocks = smaller(aic_chip_number(tiling, "vector_cores"), tasks);
}

#endif
