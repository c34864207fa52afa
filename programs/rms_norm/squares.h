/* The arithmetic on one tile, for either kind of vector unit. */
#ifndef PROGRAMS_RMS_NORM_SQUARES_H
#define PROGRAMS_RMS_NORM_SQUARES_H

#include "programs/common/floats.h"

typedef struct {
    ub_elements x, residual, weight, y, sum;
    ub_floats wide; /* the sum, before it is rounded */
    ub_floats work;
    ub_floats statistics; /* first each row's sum of squares so far */
} buffers;

#if HAS_REGISTERS

__simd_vf__ static void add_residual(buffers b, uint32_t count) {
    vector_bool all = asc_create_mask_b32(PAT_ALL);
    const uint16_t steps = count / LANES;
    for (uint16_t i = 0; i < steps; i++) {
        vector_float sum = load_widened(b.x + i * LANES, all);
        vector_float residual = load_widened(b.residual + i * LANES, all);
        asc_add(sum, sum, residual, all);
        asc_storealign(b.wide + i * LANES, sum, all);
        store_narrowed(b.sum + i * LANES, sum, all);
    }
}

__simd_vf__ static void add_squares(buffers b, uint16_t rows, uint32_t columns, bool is_first) {
    vector_bool all = asc_create_mask_b32(PAT_ALL);
    const uint16_t steps = ceil_div(columns, LANES);
    for (uint16_t row = 0; row < rows; row++) {
        vector_float total, value;
        uint32_t left = columns;
        asc_duplicate_scalar(total, 0.0F);
        for (uint16_t i = 0; i < steps; i++) {
            asc_loadalign(value, b.wide + (row * steps + i) * LANES);
            asc_mul(value, value, value, asc_update_mask_b32(left));
            asc_add(total, total, value, all);
        }
        asc_reduce_sum(total, total, all);
        if (!is_first) {
            asc_loadalign_brc_elem(value, b.statistics + row);
            asc_add(total, total, value, all);
        }
        asc_storealign_1st(b.statistics + row, total);
    }
}

__simd_vf__ static void normalise(buffers b, uint16_t rows, uint32_t pitch, float per_column,
                                  float epsilon) {
    vector_bool all = asc_create_mask_b32(PAT_ALL);
    const uint16_t steps = pitch / LANES;
    for (uint16_t row = 0; row < rows; row++) {
        vector_float scale, value;
        asc_loadalign_brc_elem(scale, b.statistics + row);
        asc_mul_scalar(scale, scale, per_column, all);
        asc_add_scalar(scale, scale, epsilon, all);
        asc_sqrt(scale, scale, all);
        for (uint16_t i = 0; i < steps; i++) {
            asc_loadalign(value, b.wide + row * pitch + i * LANES);
            asc_div(value, value, scale, all);
            asc_mul(value, value, load_widened(b.weight + i * LANES, all), all);
            store_narrowed(b.y + row * pitch + i * LANES, value, all);
        }
    }
}

#else

/* Places in `statistics`, which has room for a number for each row, and then a block for each. */
enum { NEW_SQUARES = 256, SCALES = 512, BLOCKS = 1024 };

static void add_residual(buffers b, uint32_t count) {
    widen(b.wide, b.x, count);
    widen(b.work, b.residual, count);
    finish_vector_work();
    asc_add(b.wide, b.wide, b.work, count);
    finish_vector_work();
    narrow(b.sum, b.wide, count);
}

/* Each pass leaves one sum for every repeat, at the start of the row. */
static void add_squares(buffers b, uint32_t rows, uint32_t columns, bool is_first) {
    uint32_t pitch = round_up(columns, LANES);
    ub_floats totals = b.statistics + (is_first ? 0 : NEW_SQUARES);
    asc_mul(b.work, b.wide, b.wide, rows * pitch);
    for (; columns > LANES; columns = ceil_div(columns, LANES)) {
        finish_vector_work();
        for (uint32_t row = 0; row < rows; row++)
            asc_repeat_reduce_sum(b.work + row * pitch, b.work + row * pitch, columns);
    }
    finish_vector_work();
    for (uint32_t row = 0; row < rows; row++)
        asc_repeat_reduce_sum(totals + row, b.work + row * pitch, columns);
    finish_vector_work();
    if (!is_first)
        asc_add(b.statistics, b.statistics, totals, rows);
    finish_vector_work();
}

static void normalise(buffers b, uint32_t rows, uint32_t pitch, float per_column, float epsilon) {
    ub_floats scales = b.statistics + SCALES, blocks = b.statistics + BLOCKS;
    asc_mul_scalar(scales, b.statistics, per_column, rows);
    widen(b.work, b.weight, pitch);
    finish_vector_work();
    asc_add_scalar(scales, scales, epsilon, rows);
    BY_COLUMN(asc_mul, b.wide, b.wide, rows, pitch, b.work);
    finish_vector_work();
    asc_sqrt(scales, scales, rows);
    finish_vector_work();
    spread(blocks, scales, rows);
    finish_vector_work();
    BY_ROW(asc_div, b.wide, rows, pitch, blocks);
    finish_vector_work();
    narrow(b.y, b.wide, rows * pitch);
    finish_vector_work();
}

#endif

#endif
