/* A matrix cut into tiles for vector cores, which compute in f32 on elements of 16 bits. */
#ifndef PROGRAMS_COMMON_GRID_H
#define PROGRAMS_COMMON_GRID_H

#include "programs/common/sizes.h"

enum {
    ELEMENT_BYTES = 2,
    LANES = REPEAT_BYTES / sizeof(float), /* in UB, each row is padded to a multiple of these */
    BLOCK_LANES = BLOCK_BYTES / sizeof(float),
};

typedef struct {
    uint64_t rows;
    uint32_t columns;
    uint32_t tile_rows, tile_columns; /* the second is a multiple of LANES */
} grid;

typedef struct {
    uint64_t row;
    uint32_t column;
    uint32_t rows, columns;
    uint32_t pitch; /* of its rows in UB, in elements */
} patch;

static inline uint32_t tiles_across(const grid *g) {
    return ceil_div(g->columns, g->tile_columns);
}

static inline uint64_t tiles_down(const grid *g) {
    return ceil_div(g->rows, g->tile_rows);
}

static inline patch patch_at(const grid *g, uint64_t down, uint32_t across) {
    uint64_t row = down * g->tile_rows;
    uint32_t column = across * g->tile_columns;
    uint32_t columns = smaller(g->tile_columns, g->columns - column);
    return (patch){row, column, smaller(g->tile_rows, g->rows - row), columns,
                   round_up(columns, LANES)};
}

/* The elements that a buffer for any tile holds. */
static inline uint32_t tile_room(const grid *g) {
    return g->tile_rows * g->tile_columns;
}

#endif
