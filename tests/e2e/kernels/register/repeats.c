/* Calls a few vector functions many times. Some of their arguments steer them and some do not. */
#include "c_api/asc_simd.h"

enum { ROWS = 96, WIDTH = 256, LANES = 64 };

typedef struct {
    float offsets[20]; /* more data than a repeated call can carry */
    uint32_t count;
} plan;

static float gain;

__simd_vf__ static void scale(__ubuf__ float *row, float factor, uint32_t count) {
    const uint16_t steps = (count + LANES - 1) / LANES;
    vector_float value;
    for (uint16_t i = 0; i < steps; i++) {
        vector_bool mask = asc_update_mask_b32(count);
        asc_loadalign(value, row + i * LANES);
        asc_mul_scalar(value, value, factor + gain, mask);
        asc_storealign(row + i * LANES, value, mask);
    }
}

__attribute__((noinline)) __simd_vf__ static void shift(__ubuf__ float *row, const plan *p) {
    uint32_t count = p->count;
    vector_bool mask = asc_update_mask_b32(count);
    vector_float value;
    asc_loadalign(value, row);
    for (uint16_t i = 0; i < 20; i++)
        asc_add_scalar(value, value, p->offsets[i], mask);
    asc_storealign(row, value, mask);
}

/* Its data decides which lanes it stores. */
__simd_vf__ static void clear_negative(__ubuf__ float *row) {
    vector_float value, zero;
    vector_bool is_negative;
    asc_loadalign(value, row);
    asc_lt_scalar(is_negative, value, 0.0F, asc_create_mask_b32(PAT_ALL));
    asc_duplicate_scalar(zero, 0.0F);
    asc_mem_bar(VLD_VST);
    asc_storealign(row, zero, is_negative);
}

__global__ __vector__ void repeats(__gm__ float *x, int32_t is_steered) {
    __ubuf__ float row[WIDTH];
    x += asc_get_block_idx() * ROWS * WIDTH;
    for (int i = 0; i < ROWS; i++, x += WIDTH) {
        plan p = {.count = 1 + i % 2 * 40};
        p.offsets[i % 20] = (float)(i % 3);
        gain = (float)(i % 2);
        asc_copy_gm2ub_align_sync(row, x, sizeof row);
        scale(row, (float)i, WIDTH - i % 3 * 100);
        shift(row, &p);
        if (is_steered)
            clear_negative(row);
        asc_sync();
        asc_copy_ub2gm_align_sync(x, row, sizeof row);
    }
}
