/* The order in which one core visits its tiles of C. */
#ifndef PROGRAMS_MATMUL_TILES_H
#define PROGRAMS_MATMUL_TILES_H

#include "plan.h"
#include "programs/common/sizes.h"

/* Part of a matrix, as it is stored. It has no rows when there is nothing. */
typedef struct {
    uint32_t batch, row, column, rows, columns;
} window;

typedef struct {
    uint64_t block_number;
    window block, tile;
} tile_walk;

/* Blocks are numbered down each column of a band, so that those in work at one time share their
 * rows of A and columns of B in L2. */
static inline window block_at(const matmul_plan *plan, uint64_t number) {
    const aic_matmul_tiling *t = &plan->tiling;
    uint64_t down = ceil_div(plan->m, t->block_m), across = ceil_div(plan->n, t->block_n);
    uint64_t batch = number / (down * across);
    if (batch >= plan->batch)
        return (window){0};
    number %= down * across;
    uint64_t band_top = number / (t->band * across) * t->band;
    uint64_t height = smaller(t->band, down - band_top);
    number -= band_top * across;
    uint32_t row = (band_top + number % height) * t->block_m;
    uint32_t column = number / height * t->block_n;
    return (window){batch, row, column, smaller(t->block_m, plan->m - row),
                    smaller(t->block_n, plan->n - column)};
}

static inline void move_to(tile_walk *walk, const matmul_plan *plan, uint32_t row,
                           uint32_t column) {
    const window *block = &walk->block;
    walk->tile = (window){block->batch, row, column,
                          smaller(plan->tiling.base_m, block->row + block->rows - row),
                          smaller(plan->tiling.base_n, block->column + block->columns - column)};
}

static inline void enter_block(tile_walk *walk, const matmul_plan *plan, uint64_t number) {
    walk->block_number = number;
    walk->block = block_at(plan, number);
    move_to(walk, plan, walk->block.row, walk->block.column);
}

static inline void next_tile(tile_walk *walk, const matmul_plan *plan) {
    const window *block = &walk->block, *tile = &walk->tile;
    uint32_t below = tile->row + tile->rows, right = tile->column + tile->columns;
    bool more_below = below < block->row + block->rows;
    bool more_right = right < block->column + block->columns;
    bool goes_down = plan->tiling.order == AIC_MATMUL_DOWN;
    if (more_below && (goes_down || !more_right))
        move_to(walk, plan, below, goes_down ? tile->column : block->column);
    else if (more_right)
        move_to(walk, plan, goes_down ? block->row : tile->row, right);
    else
        enter_block(walk, plan, walk->block_number + plan->tiling.cores);
}

#endif
