/* The 2-D loads into L0A and L0B. */
#ifndef AICSIM_C_API_CUBE_LOAD_H
#define AICSIM_C_API_CUBE_LOAD_H

#include "c_api/cube/common.h"

#define AIC_IN_l0a __ca__
#define AIC_IN_l0b __cb__

/* The forms that leave fractals as they are: a line from L1, a block from L1, a line from GM. */
#define AIC_PLAIN_LOADS(l0, buffer)                                                                \
    AIC_API void asc_copy_l12##l0(AIC_IN_##l0 void *dst, const __cbuf__ void *src,                 \
                                  uint16_t start_index, uint8_t repeat, uint16_t src_stride,       \
                                  uint16_t dst_gap) {                                              \
        aic_load_line(buffer, dst, src, start_index, repeat, src_stride, dst_gap, 0, false);       \
    }                                                                                              \
    AIC_API void asc_copy_l12##l0(AIC_IN_##l0 void *dst, const __cbuf__ void *src,                 \
                                  uint16_t m_start, uint16_t k_start, uint8_t m_step,              \
                                  uint8_t k_step, int16_t src_stride, uint16_t dst_stride) {       \
        aic_load_block(buffer, dst, src, m_start, k_start, m_step, k_step, src_stride, dst_stride, \
                       0);                                                                         \
    }                                                                                              \
    AIC_API void asc_copy_gm2##l0(AIC_IN_##l0 void *dst, const __gm__ void *src,                   \
                                  uint16_t base_idx, uint8_t repeat, uint16_t src_stride,          \
                                  uint16_t dst_gap) {                                              \
        aic_load_line_from_gm(buffer, dst, src, base_idx, repeat, src_stride, dst_gap, false,      \
                              AIC_L2_NORMAL);                                                      \
    }
AIC_PLAIN_LOADS(l0a, AIC_L0A)
AIC_PLAIN_LOADS(l0b, AIC_L0B)
#undef AIC_PLAIN_LOADS

/* With typed pointers this name moves fractals, and with void pointers bursts of blocks. */
#define AIC_FRACTALS_TO_L1(T)                                                                  \
    AIC_TYPED_API void asc_copy_gm2l1(__cbuf__ T *dst, const __gm__ T *src, uint16_t base_idx, \
                                      uint8_t repeat, uint16_t src_stride, uint16_t dst_gap) { \
        aic_load_line_from_gm(AIC_L1, dst, src, base_idx, repeat, src_stride, dst_gap, false,  \
                              AIC_L2_NORMAL);                                                  \
    }
AIC_FOR_COPY_TYPES(AIC_FRACTALS_TO_L1)
#undef AIC_FRACTALS_TO_L1

#define AIC_TRANSPOSED_BLOCK(T, l0, buffer)                                                        \
    AIC_TYPED_API void asc_copy_l12##l0##_transpose(                                               \
        AIC_IN_##l0 T *dst, const __cbuf__ T *src, uint16_t m_start, uint16_t k_start,             \
        uint8_t m_step, uint8_t k_step, int16_t src_stride, uint16_t dst_stride) {                 \
        aic_load_block(buffer, dst, src, m_start, k_start, m_step, k_step, src_stride, dst_stride, \
                       AIC_WIDTH_OF(T));                                                           \
    }

#if AIC_NZ_CUBE
#define AIC_TRANSPOSED_SQUARES(T, l0, buffer)                                                  \
    AIC_TYPED_API void asc_copy_l12##l0##_trans(                                               \
        AIC_IN_##l0 T *dst, const __cbuf__ T *src, uint16_t index_id, uint8_t repeat,          \
        uint16_t src_stride, uint16_t dst_gap, uint16_t dst_frac_gap, uint16_t src_frac_gap) { \
        aic_load_spread_squares(buffer, dst, src, index_id, repeat, src_stride, dst_gap,       \
                                dst_frac_gap, src_frac_gap, AIC_WIDTH_OF(T), false);           \
    }
#else
#define AIC_TRANSPOSED_SQUARES(T, l0, buffer)                                                   \
    AIC_TYPED_API void asc_copy_l12##l0##_trans(                                                \
        AIC_IN_##l0 T *dst, const __cbuf__ T *src, uint16_t index_id, uint8_t repeat,           \
        uint16_t src_stride, uint16_t dst_gap, bool descending, uint16_t dst_frac_gap) {        \
        aic_load_squares(buffer, dst, src, index_id, repeat, src_stride, dst_gap, dst_frac_gap, \
                         AIC_WIDTH_OF(T), descending);                                          \
    }
#endif

#define AIC_TRANSPOSING_LOADS(T)            \
    AIC_TRANSPOSED_BLOCK(T, l0a, AIC_L0A)   \
    AIC_TRANSPOSED_BLOCK(T, l0b, AIC_L0B)   \
    AIC_TRANSPOSED_SQUARES(T, l0a, AIC_L0A) \
    AIC_TRANSPOSED_SQUARES(T, l0b, AIC_L0B)
AIC_FOR_CUBE_TYPES(AIC_TRANSPOSING_LOADS)
#undef AIC_TRANSPOSING_LOADS
#undef AIC_TRANSPOSED_SQUARES
#undef AIC_TRANSPOSED_BLOCK

AIC_API void asc_copy_l12l0b_sparse(__cb__ void *dst, const __cbuf__ void *src,
                                    const __cbuf__ void *index, uint16_t start_index,
                                    uint8_t repeat) {
    AIC_CUBE_MOVE(load_sparse, .dst = AIC_LOCAL(dst), .src = AIC_LOCAL(src),
                  .indices = AIC_LOCAL(index), .start = start_index, .repeat = repeat);
}

#define asc_copy_l12l0a_sync(...) AIC_THEN_SYNC(asc_copy_l12l0a(__VA_ARGS__))
#define asc_copy_l12l0b_sync(...) AIC_THEN_SYNC(asc_copy_l12l0b(__VA_ARGS__))
#define asc_copy_gm2l0a_sync(...) AIC_THEN_SYNC(asc_copy_gm2l0a(__VA_ARGS__))
#define asc_copy_gm2l0b_sync(...) AIC_THEN_SYNC(asc_copy_gm2l0b(__VA_ARGS__))
#define asc_copy_l12l0a_trans_sync(...) AIC_THEN_SYNC(asc_copy_l12l0a_trans(__VA_ARGS__))
#define asc_copy_l12l0b_trans_sync(...) AIC_THEN_SYNC(asc_copy_l12l0b_trans(__VA_ARGS__))
#define asc_copy_l12l0a_transpose_sync(...) AIC_THEN_SYNC(asc_copy_l12l0a_transpose(__VA_ARGS__))
#define asc_copy_l12l0b_transpose_sync(...) AIC_THEN_SYNC(asc_copy_l12l0b_transpose(__VA_ARGS__))
#define asc_copy_l12l0b_sparse_sync(...) AIC_THEN_SYNC(asc_copy_l12l0b_sparse(__VA_ARGS__))

#define asc_copy_l12l0c(...) AIC_UNSUPPORTED("asc_copy_l12l0c")
#define asc_copy_l12l0c_sync asc_copy_l12l0c
#define asc_load_image_to_cbuf(...) AIC_UNSUPPORTED("asc_load_image_to_cbuf")
#define asc_load_image_to_cbuf_sync asc_load_image_to_cbuf

#endif
