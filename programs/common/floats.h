/* Arithmetic in f32 on tiles of f16 or bf16, for either kind of vector unit. The job defines
 * ELEMENT as the C type of the tensors. */
#ifndef PROGRAMS_COMMON_FLOATS_H
#define PROGRAMS_COMMON_FLOATS_H

#include "programs/common/grid.h"
#include "programs/common/ub.h"

#ifndef ELEMENT
#define ELEMENT half
#endif
typedef ELEMENT element;
typedef __ubuf__ element *ub_elements;
typedef __ubuf__ float *ub_floats;

/* The newer vector unit computes in registers, and the older from UB to UB. */
#define HAS_REGISTERS (__NPU_ARCH__ != 2201)

/* Hands out UB from its start. */
static inline __ubuf__ void *take(uint32_t *used, uint32_t bytes) {
    *used += round_up(bytes, BLOCK_BYTES);
    return ub_at(*used - round_up(bytes, BLOCK_BYTES));
}

/* These copy a tile of a matrix whose rows have `width` elements. */
static inline void load_patch(ub_elements dst, const __gm__ element *matrix, uint64_t width,
                              patch p) {
    load_rows(dst, p.pitch * ELEMENT_BYTES, matrix + p.row * width + p.column,
              width * ELEMENT_BYTES, p.rows, p.columns * ELEMENT_BYTES);
}

static inline void store_patch(__gm__ element *matrix, uint64_t width, ub_elements src, patch p) {
    store_rows(matrix + p.row * width + p.column, width * ELEMENT_BYTES, src,
               p.pitch * ELEMENT_BYTES, p.rows, p.columns * ELEMENT_BYTES);
}

#if HAS_REGISTERS

#define VECTOR_OF_(type) vector_##type
#define VECTOR_OF(type) VECTOR_OF_(type)
#define IN_FUNCTION __simd_callee__ __attribute__((always_inline)) static inline

IN_FUNCTION vector_float load_widened(ub_elements src, vector_bool mask) {
    VECTOR_OF(ELEMENT) narrow;
    vector_float wide;
    asc_loadalign_unpack(narrow, src);
    aic_cast(float, wide, ELEMENT, narrow, mask, AIC_ROUND_NONE, false, 0);
    return wide;
}

IN_FUNCTION void store_narrowed(ub_elements dst, vector_float wide, vector_bool mask) {
    vector_uint32_t narrow;
    narrow.variable = wide.variable;
    aic_cast(ELEMENT, narrow, float, wide, mask, AIC_ROUND_RINT, false, 0);
    asc_storealign_pack((__ubuf__ uint32_t *)dst, narrow, mask);
}

#else

/* The vector unit does not wait for its own results unless it is told to. */
static inline void finish_vector_work(void) {
    asc_sync_pipe(PIPE_V);
}

#define ELEMENT_IS_HALF __builtin_types_compatible_p(element, half)

static inline void widen(ub_floats dst, ub_elements src, uint32_t count) {
    if (ELEMENT_IS_HALF)
        asc_half2float(dst, (__ubuf__ half *)src, count);
    else
        asc_bfloat162float(dst, (__ubuf__ bfloat16_t *)src, count);
}

static inline void narrow(ub_elements dst, ub_floats src, uint32_t count) {
    if (ELEMENT_IS_HALF)
        asc_float2half_rn((__ubuf__ half *)dst, src, count);
    else
        asc_float2bfloat16_rn((__ubuf__ bfloat16_t *)dst, src, count);
}

/* Gives each of the numbers a block of its own, filled with it. */
static inline void spread(ub_floats blocks, ub_floats numbers, uint32_t count) {
    asc_brcb((__ubuf__ uint32_t *)blocks, (__ubuf__ uint32_t *)numbers, 1, BLOCK_LANES,
             ceil_div(count, BLOCK_LANES));
}

/* x = op(x, its row's block). The repeats run down the rows or along them, whichever is longer. */
#define BY_ROW(op, x, rows, pitch, blocks)                                                    \
    do {                                                                                      \
        uint32_t stride_ = (pitch) / BLOCK_LANES;                                             \
        if ((rows) >= (pitch) / LANES && stride_ <= MAX_REPEATS)                              \
            for (ub_floats at_ = (x); at_ < (x) + (pitch); at_ += LANES)                      \
                op(at_, at_, blocks, rows, 1, 1, 0, stride_, stride_, 1);                     \
        else                                                                                  \
            for (uint32_t row_ = 0; row_ < (rows); row_++)                                    \
                op((x) + row_ * (pitch), (x) + row_ * (pitch), (blocks) + row_ * BLOCK_LANES, \
                   (pitch) / LANES, 1, 1, 0, BLOCK_LANES, BLOCK_LANES, 0);                    \
    } while (0)

/* dst = op(x, one row that all the rows share). */
#define BY_COLUMN(op, dst, x, rows, pitch, shared)                                              \
    do {                                                                                        \
        uint32_t stride_ = (pitch) / BLOCK_LANES;                                               \
        if ((rows) >= (pitch) / LANES && stride_ <= MAX_REPEATS)                                \
            for (uint32_t at_ = 0; at_ < (pitch); at_ += LANES)                                 \
                op((dst) + at_, (x) + at_, (shared) + at_, rows, 1, 1, 1, stride_, stride_, 0); \
        else                                                                                    \
            for (uint32_t at_ = 0; at_ < (rows) * (pitch); at_ += (pitch))                      \
                op((dst) + at_, (x) + at_, shared, pitch);                                      \
    } while (0)

#endif

#endif
