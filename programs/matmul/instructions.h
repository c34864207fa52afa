/* The cube's instructions for any type and architecture. Nothing here synchronises.
 *
 * On chip, a matrix is a grid of fractals: 16 rows of 32 bytes each. In the NZ layout of L1 the
 * grid is stored column by column, and its `pitch` is the number of rows in a column. */
#ifndef PROGRAMS_MATMUL_INSTRUCTIONS_H
#define PROGRAMS_MATMUL_INSTRUCTIONS_H

#include "plan.h"
#include "programs/common/sizes.h"

#include <c_api/asc_simd.h>

/* The newer cube keeps L0A in NZ too, and loads a whole grid with one instruction. */
#define GRID_LOADS (__NPU_ARCH__ == 3510 || __NPU_ARCH__ == 5102)

enum { FRACTAL_ROWS = 16, FRACTAL_BYTES = 512 };

typedef __cbuf__ uint8_t *l1_bytes;

/* ---- GM to L1 ---- */

/* Copies rows that lie `stride` bytes apart in GM. */
static inline void copy_to_l1(l1_bytes dst, uint32_t pitch, const __gm__ uint8_t *src,
                              uint64_t stride, uint32_t rows, uint32_t bytes) {
#if GRID_LOADS
    asc_set_gm2l1_nz_para((uint64_t)pitch << 32 | 1 << 16 | 1);
    asc_copy_gm2l1_nd2nz(dst, src, stride, 0, rows, bytes, 0, false);
#else
    /* The stride field has 16 bits, in elements. Longer rows go one at a time. */
    if (stride <= UINT16_MAX) {
        asc_copy_gm2l1_nd2nz(dst, src, 1, rows, bytes, 0, stride, pitch, 1, 1);
    } else if (stride / 2 <= UINT16_MAX && (stride | bytes) % 2 == 0) {
        asc_copy_gm2l1_nd2nz((__cbuf__ half *)dst, (const __gm__ half *)src, 1, rows, bytes / 2, 0,
                             stride / 2, pitch, 1, 1);
    } else {
        for (uint32_t row = 0; row < rows; row++)
            asc_copy_gm2l1_nd2nz(dst + row * BLOCK_BYTES, src + row * stride, 1, 1, bytes, 0, bytes,
                                 pitch, 1, 1);
    }
#endif
}

/* ---- L1 to L0 ---- */

/* Loads a grid of `down` by `across` fractals, whose columns are `down` fractals apart. */
static inline void load_a(__ca__ uint8_t *dst, l1_bytes src, uint32_t down, uint32_t across) {
#if GRID_LOADS
    asc_copy_l12l0a(dst, src, 0, 0, down, across, down, down);
#else
    /* L0A holds the grid row by row. Go along the side that takes fewer instructions. */
    if (across <= down)
        for (uint32_t j = 0; j < across; j++)
            asc_copy_l12l0a(dst + j * FRACTAL_BYTES, src, j * down, down, 1, across - 1);
    else
        for (uint32_t i = 0; i < down; i++)
            asc_copy_l12l0a(dst + i * across * FRACTAL_BYTES, src, i, across, down, 0);
#endif
}

/* The same for B stored as [N, K], whose NZ is already the layout of L0B. */
static inline void load_b(__cb__ uint8_t *dst, l1_bytes src, uint32_t down, uint32_t across) {
#if GRID_LOADS
    asc_copy_l12l0b(dst, src, 0, 0, down, across, down, down);
#else
    for (uint32_t done = 0; done < down * across; done += MAX_REPEATS)
        asc_copy_l12l0b(dst + done * FRACTAL_BYTES, src, done,
                        smaller(down * across - done, MAX_REPEATS), 1, 0);
#endif
}

/* B stored as [K, N] is transposed on its way to L0B, in squares with this side. */
static inline uint32_t square_side(uint32_t element_bytes) {
    return element_bytes == 1 ? 2 * FRACTAL_ROWS : FRACTAL_ROWS;
}

#if GRID_LOADS
static inline void load_b_transposed(__cb__ void *dst, __cbuf__ void *src, uint32_t element_bytes,
                                     uint32_t pitch, uint32_t down, uint32_t across) {
    uint32_t stride = pitch / FRACTAL_ROWS;
    if (element_bytes == 1)
        asc_copy_l12l0b_transpose((__cb__ int8_t *)dst, (__cbuf__ int8_t *)src, 0, 0, 2 * down,
                                  across, stride, 2 * across);
    else if (element_bytes == 2)
        asc_copy_l12l0b_transpose((__cb__ half *)dst, (__cbuf__ half *)src, 0, 0, down, across,
                                  stride, across);
    else
        asc_copy_l12l0b_transpose((__cb__ float *)dst, (__cbuf__ float *)src, 0, 0, down,
                                  2 * across, stride, across);
}
#else
/* The older cube transposes a grid of f32 only as the pixels of a feature map, under a 1 x 1
 * filter. */
static inline void load_b_as_map(__cb__ float *dst, __cbuf__ float *src, uint32_t pitch,
                                 uint32_t rows, uint32_t columns) {
    asc_set_l13d_fmatrix((asc_l13d_fmatrix_config){.l1_height = 1, .l1_width = pitch});
    asc_set_l13d_rpt((asc_load3d_v2_config){.rpt_time = 1});
    asc_copy_l12l0b(dst, src, columns, rows, 0, 0, 1, 1, 1, 1, 1, 1, false, false, true, false,
                    columns);
}

/* Loads `down` by `across` squares. */
static inline void load_b_transposed(__cb__ void *dst, __cbuf__ void *src, uint32_t element_bytes,
                                     uint32_t pitch, uint32_t down, uint32_t across) {
    __cb__ half *halves = dst;
    if (element_bytes == 1)
        for (uint32_t i = 0; i < down; i++)
            asc_copy_l12l0b_trans((__cb__ int8_t *)dst + i * across * 32 * 32,
                                  (__cbuf__ int8_t *)src, i, across, pitch / 32, 1, false, 0);
    else if (element_bytes == 4)
        load_b_as_map(dst, src, pitch, 16 * down, 16 * across);
    else if (down <= across)
        for (uint32_t i = 0; i < down; i++)
            asc_copy_l12l0b_trans(halves + i * across * 16 * 16, (__cbuf__ half *)src, i, across,
                                  pitch / 16, 0, false, 0);
    else /* a column at a time takes fewer instructions */
        for (uint32_t j = 0; j < across; j++)
            asc_copy_l12l0b_trans(halves + j * 16 * 16, (__cbuf__ half *)src + j * pitch * 16, 0,
                                  down, 1, across - 1, false, 0);
}
#endif

/* ---- L0A and L0B to L0C ---- */

static inline void multiply(const matmul_plan *plan, __cc__ void *c, __ca__ void *a, __cb__ void *b,
                            uint32_t m, uint32_t k, uint32_t n, bool from_zero) {
    /* With one row the cube would read A as a plain vector. A second row is never stored. */
    m = larger(m, 2);
#define MMAD(Sum, Input)                                                                      \
    asc_mmad((__cc__ Sum *)c, (__ca__ Input *)a, (__cb__ Input *)b, m, k, n, 0, false, false, \
             from_zero)
    if (plan->input == AIC_F16 && plan->sum == AIC_F32)
        MMAD(float, half);
    else if (plan->input == AIC_F16)
        MMAD(half, half);
    else if (plan->input == AIC_BF16)
        MMAD(float, bfloat16_t);
    else if (plan->input == AIC_F32)
        MMAD(float, float);
    else
        MMAD(int32_t, int8_t);
#undef MMAD
}

/* ---- L0C to GM ---- */

/* Once, before any tile is stored: one matrix at a time, and a scale of 1.0 from i32 to f16. */
static inline void set_up_stores(void) {
#if GRID_LOADS
    asc_set_l0c2gm_nz2nd(1, 0, 0);
#else
    asc_set_l0c_copy_params(1, 0, 0);
#endif
    asc_set_l0c_copy_prequant(0x3f800000);
}

#if GRID_LOADS
#define FIXPIPE(dst, src, conversion)                                                          \
    asc_copy_l0c2gm(dst, src, columns, rows, plan->n, pitch, 0, 0, 0, conversion, relu, false, \
                    true, 0, 0, false, 0, false, false, false, false)
#else
#define FIXPIPE(dst, src, conversion) \
    asc_copy_l0c2gm(dst, src, columns, rows, plan->n, pitch, 0, conversion, relu, false, true)
#endif

/* Stores a tile into C, whose rows have N elements, in the output's type. */
static inline void store_tile(const matmul_plan *plan, __gm__ void *dst, __cc__ void *tile,
                              uint32_t rows, uint32_t columns, uint8_t relu) {
    uint32_t pitch = round_up(rows, FRACTAL_ROWS);
    if (plan->output == AIC_F32)
        FIXPIPE((__gm__ float *)dst, (__cc__ float *)tile, NoQuant);
    else if (plan->output == AIC_BF16)
        FIXPIPE((__gm__ bfloat16_t *)dst, (__cc__ float *)tile, F322BF16);
    else if (plan->output == AIC_I32)
        FIXPIPE((__gm__ int32_t *)dst, (__cc__ int32_t *)tile, NoQuant);
    else if (plan->sum == AIC_F32)
        FIXPIPE((__gm__ half *)dst, (__cc__ float *)tile, F322F16);
    else if (plan->sum == AIC_I32)
        FIXPIPE((__gm__ half *)dst, (__cc__ int32_t *)tile, DEQF16);
    else
        FIXPIPE((__gm__ half *)dst, (__cc__ half *)tile, NoQuant);
}

#undef FIXPIPE

#endif
