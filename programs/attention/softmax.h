/* The arithmetic within UB, for either kind of vector unit.
 *
 * Attention over some of the keys is a *part*: for each row the greatest score, the sum of the
 * weights exp(score - greatest), and the product of those weights with v. Two parts merge into one,
 * and the result is the product over the sum. */
#ifndef PROGRAMS_ATTENTION_SOFTMAX_H
#define PROGRAMS_ATTENTION_SOFTMAX_H

#include "plan.h"
#include "programs/common/floats.h"

/* For the keys that a row may not see. It is finite, so that a row with only those has no NaN. */
#define HIDDEN (-1e30F)

typedef struct {
    ub_floats greatest, sum, product;
} part;

#if HAS_REGISTERS

/* Hides the scores of one row from `seen` on. */
__simd_vf__ static void hide_scores(ub_floats scores, uint32_t seen, uint32_t pitch) {
    vector_bool all = asc_create_mask_b32(PAT_ALL), unseen;
    vector_float hidden;
    const uint16_t steps = pitch / LANES;
    asc_duplicate_scalar(hidden, HIDDEN);
    for (uint16_t i = 0; i < steps; i++) {
        asc_not(unseen, asc_update_mask_b32(seen), all);
        asc_storealign(scores + i * LANES, hidden, unseen);
    }
}

__simd_vf__ static void weigh(ub_elements weights, part result, ub_floats scores, ub_floats work,
                              uint16_t rows, uint32_t pitch, float scale) {
    (void)work;
    vector_bool all = asc_create_mask_b32(PAT_ALL);
    vector_float greatest, sum, value;
    const uint16_t steps = pitch / LANES;
    for (uint16_t row = 0; row < rows; row++) {
        asc_loadalign(greatest, scores + row * pitch);
        for (uint16_t i = 1; i < steps; i++) {
            asc_loadalign(value, scores + row * pitch + i * LANES);
            asc_max(greatest, greatest, value, all);
        }
        asc_reduce_max(greatest, greatest, all);
        asc_mul_scalar(greatest, greatest, scale, all);
        asc_storealign_1st(result.greatest + row, greatest);
    }
    asc_mem_bar(VST_VLD);
    for (uint16_t row = 0; row < rows; row++) {
        asc_loadalign_brc_elem(greatest, result.greatest + row);
        asc_duplicate_scalar(sum, 0.0F);
        for (uint16_t i = 0; i < steps; i++) {
            asc_loadalign(value, scores + row * pitch + i * LANES);
            asc_mul_scalar(value, value, scale, all);
            asc_exp_sub(value, value, greatest, all);
            asc_add(sum, sum, value, all);
            store_narrowed(weights + row * pitch + i * LANES, value, all);
        }
        asc_reduce_sum(sum, sum, all);
        asc_storealign_1st(result.sum + row, sum);
    }
}

__simd_vf__ static void start_with(part total, part next, uint32_t rows, uint32_t pitch) {
    vector_bool all = asc_create_mask_b32(PAT_ALL);
    vector_float value;
    const uint16_t row_steps = ceil_div(rows, LANES), steps = rows * pitch / LANES;
    for (uint16_t i = 0; i < row_steps; i++) {
        vector_bool mask = asc_update_mask_b32(rows);
        asc_loadalign(value, next.greatest + i * LANES);
        asc_storealign(total.greatest + i * LANES, value, mask);
        asc_loadalign(value, next.sum + i * LANES);
        asc_storealign(total.sum + i * LANES, value, mask);
    }
    for (uint16_t i = 0; i < steps; i++) {
        asc_loadalign(value, next.product + i * LANES);
        asc_storealign(total.product + i * LANES, value, all);
    }
}

__simd_vf__ static void merge(part total, part next, ub_floats work, uint16_t rows,
                              uint32_t pitch) {
    vector_bool all = asc_create_mask_b32(PAT_ALL);
    vector_float own, other, greatest, value, added;
    const uint16_t row_steps = ceil_div(rows, LANES), steps = pitch / LANES;
    ub_floats own_factors = work, other_factors = work + row_steps * LANES;
    uint32_t left = rows;
    for (uint16_t i = 0; i < row_steps; i++) {
        vector_bool mask = asc_update_mask_b32(left);
        asc_loadalign(own, total.greatest + i * LANES);
        asc_loadalign(other, next.greatest + i * LANES);
        asc_max(greatest, own, other, mask);
        asc_exp_sub(own, own, greatest, mask);
        asc_exp_sub(other, other, greatest, mask);
        asc_loadalign(value, total.sum + i * LANES);
        asc_loadalign(added, next.sum + i * LANES);
        asc_mul(added, added, other, mask);
        asc_madd(value, own, added, mask);
        asc_storealign(total.greatest + i * LANES, greatest, mask);
        asc_storealign(total.sum + i * LANES, value, mask);
        asc_storealign(own_factors + i * LANES, own, mask);
        asc_storealign(other_factors + i * LANES, other, mask);
    }
    asc_mem_bar(VST_VLD);
    for (uint16_t row = 0; row < rows; row++) {
        asc_loadalign_brc_elem(own, own_factors + row);
        asc_loadalign_brc_elem(other, other_factors + row);
        for (uint16_t i = 0; i < steps; i++) {
            asc_loadalign(value, total.product + row * pitch + i * LANES);
            asc_loadalign(added, next.product + row * pitch + i * LANES);
            asc_mul(added, added, other, all);
            asc_madd(value, own, added, all);
            asc_storealign(total.product + row * pitch + i * LANES, value, all);
        }
    }
}

__simd_vf__ static void divide(ub_elements o, part total, ub_floats work, uint16_t rows,
                               uint32_t pitch) {
    (void)work;
    vector_bool all = asc_create_mask_b32(PAT_ALL);
    vector_float sum, value;
    const uint16_t steps = pitch / LANES;
    for (uint16_t row = 0; row < rows; row++) {
        asc_loadalign_brc_elem(sum, total.sum + row);
        for (uint16_t i = 0; i < steps; i++) {
            asc_loadalign(value, total.product + row * pitch + i * LANES);
            asc_div(value, value, sum, all);
            store_narrowed(o + row * pitch + i * LANES, value, all);
        }
    }
}

static inline void finish_vector_work(void) {}

#else

/* Hides the scores of one row from `seen` on. */
static inline void hide_scores(ub_floats scores, uint32_t seen, uint32_t pitch) {
    uint32_t whole = round_up(seen, LANES);
    if (seen < whole) {
        asc_set_vector_mask(0, UINT64_MAX << seen % LANES);
        asc_duplicate(scores + whole - LANES, HIDDEN, 1, 1, BLOCK_LANES);
        asc_set_vector_mask(UINT64_MAX, UINT64_MAX);
    }
    if (whole < pitch)
        asc_duplicate(scores + whole, HIDDEN, (pitch - whole) / LANES, 1, BLOCK_LANES);
}

/* One number from each row, by folding blocks three times. That is far quicker than folding whole
 * repeats. `meanwhile` runs beside the second, which is short. */
#define FOLD_ROWS(fold, dst, x, work, rows, pitch, meanwhile)                    \
    do {                                                                         \
        uint32_t blocks_ = (pitch) / BLOCK_LANES, repeats_ = (pitch) / LANES;    \
        ub_floats twice_ = (work) + (rows) * blocks_;                            \
        fold(work, x, (rows) * (pitch));                                         \
        finish_vector_work();                                                    \
        asc_set_vector_mask(0, UINT64_MAX >> (LANES - blocks_));                 \
        fold(twice_, work, rows, 1, 1, repeats_);                                \
        asc_set_vector_mask(UINT64_MAX, UINT64_MAX);                             \
        meanwhile;                                                               \
        finish_vector_work();                                                    \
        asc_set_vector_mask(0, UINT64_MAX / UINT8_MAX * ((1U << repeats_) - 1)); \
        fold(dst, twice_, ceil_div(rows, BLOCK_LANES), 1, 1, BLOCK_LANES);       \
        asc_set_vector_mask(UINT64_MAX, UINT64_MAX);                             \
        finish_vector_work();                                                    \
    } while (0)

static inline void weigh(ub_elements weights, part result, ub_floats scores, ub_floats work,
                         uint32_t rows, uint32_t pitch, float scale) {
    uint32_t count = rows * pitch;
    asc_mul_scalar(scores, scores, scale, count);
    finish_vector_work();
    FOLD_ROWS(asc_datablock_reduce_max, result.greatest, scores, work, rows, pitch, (void)0);
    spread(work, result.greatest, rows);
    finish_vector_work();
    BY_ROW(asc_sub, scores, rows, pitch, work);
    finish_vector_work();
    asc_exp(scores, scores, count);
    finish_vector_work();
    FOLD_ROWS(asc_datablock_reduce_sum, result.sum, scores, work, rows, pitch,
              narrow(weights, scores, count));
}

static inline void start_with(part total, part next, uint32_t rows, uint32_t pitch) {
    asc_add_scalar(total.greatest, next.greatest, 0.0F, rows);
    asc_add_scalar(total.sum, next.sum, 0.0F, rows);
    asc_add_scalar(total.product, next.product, 0.0F, rows * pitch);
    finish_vector_work();
}

static inline void merge(part total, part next, ub_floats work, uint32_t rows, uint32_t pitch) {
    uint32_t room = round_up(rows, BLOCK_LANES);
    ub_floats own = work, other = own + room;
    ub_floats own_blocks = other + room, other_blocks = own_blocks + room * BLOCK_LANES;
    asc_add_scalar(own, total.greatest, 0.0F, rows);
    finish_vector_work();
    asc_max(total.greatest, total.greatest, next.greatest, rows);
    finish_vector_work();
    asc_sub(own, own, total.greatest, rows);
    asc_sub(other, next.greatest, total.greatest, rows);
    finish_vector_work();
    asc_exp(own, own, rows);
    asc_exp(other, other, rows);
    finish_vector_work();
    spread(own_blocks, own, rows);
    spread(other_blocks, other, rows);
    asc_mul(total.sum, total.sum, own, rows);
    finish_vector_work();
    asc_fma(total.sum, next.sum, other, rows);
    BY_ROW(asc_mul, total.product, rows, pitch, own_blocks);
    finish_vector_work();
    for (uint32_t at = 0, stride = pitch / BLOCK_LANES; at < pitch; at += LANES)
        asc_fma(total.product + at, next.product + at, other_blocks, rows, 1, 1, 0, stride, stride,
                1);
    finish_vector_work();
}

static inline void divide(ub_elements o, part total, ub_floats work, uint32_t rows,
                          uint32_t pitch) {
    spread(work, total.sum, rows);
    finish_vector_work();
    BY_ROW(asc_div, total.product, rows, pitch, work);
    finish_vector_work();
    narrow(o, total.product, rows * pitch);
    finish_vector_work();
}

#endif

#endif
