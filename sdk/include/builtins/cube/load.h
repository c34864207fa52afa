/* The 2-D loads into L0A, L0B and L1. */
#ifndef AICSIM_BUILTINS_CUBE_LOAD_H
#define AICSIM_BUILTINS_CUBE_LOAD_H

#include "builtins/cube/common.h"

/* transposed_bits is the width of an element, or 0 to leave the fractals as they are. */
AIC_API void aic_load_line(aic_space buffer, aic_pointer dst, aic_pointer src, uint16_t start,
                           uint8_t repeat, uint16_t src_stride, uint16_t dst_gap,
                           uint8_t transposed_bits, bool descending) {
    AIC_CUBE_MOVE(load_2d, .src = AIC_LOCAL(src), .dst = AIC_LOCAL(dst), .start = start,
                  .src_stride = src_stride, .dst_gap = dst_gap, .repeat = repeat,
                  .buffer = (uint8_t)buffer, .bits = transposed_bits,
                  .transpose = transposed_bits != 0, .descending = descending);
}

AIC_API void aic_load_line_from_gm(aic_space buffer, aic_pointer dst, aic_pointer src,
                                   uint16_t start, uint8_t repeat, uint16_t src_stride,
                                   uint16_t dst_gap, bool descending, uint8_t l2) {
    AIC_CUBE_MOVE(load_2d_gm, .src = AIC_GLOBAL(src), .dst = AIC_LOCAL(dst), .start = start,
                  .src_stride = src_stride, .dst_gap = dst_gap, .repeat = repeat,
                  .buffer = (uint8_t)buffer, .descending = descending, .l2 = l2);
}

AIC_API void aic_load_block(aic_space buffer, aic_pointer dst, aic_pointer src, uint16_t m_start,
                            uint16_t k_start, uint16_t m_step, uint16_t k_step, int32_t src_stride,
                            uint16_t dst_stride, uint8_t transposed_bits) {
    AIC_CUBE_MOVE(load_block, .src = AIC_LOCAL(src), .dst = AIC_LOCAL(dst),
                  .src_stride = src_stride, .dst_stride = dst_stride, .m_start = m_start,
                  .k_start = k_start, .m_step = m_step, .k_step = k_step, .buffer = (uint8_t)buffer,
                  .bits = transposed_bits, .transpose = transposed_bits != 0);
}

/* The starts go into the address, since in GM they may be too large for their fields. */
AIC_API void aic_load_block_from_gm(aic_space buffer, aic_pointer dst, aic_pointer src,
                                    uint32_t m_start, uint32_t k_start, uint16_t m_step,
                                    uint16_t k_step, int32_t src_stride, uint16_t dst_stride,
                                    uint8_t l2) {
    uint64_t start = (uint64_t)k_start * (uint64_t)__builtin_llabs(src_stride) + m_start;
    AIC_CUBE_MOVE(load_block_gm, .src = AIC_GLOBAL(src) + start * AIC_FRACTAL_BYTES,
                  .dst = AIC_LOCAL(dst), .src_stride = src_stride, .dst_stride = dst_stride,
                  .m_step = m_step, .k_step = k_step, .buffer = (uint8_t)buffer, .l2 = l2);
}

/* The older transposing load counts its start and stride in squares. */
AIC_API void aic_load_squares(aic_space buffer, aic_pointer dst, aic_pointer src, uint16_t start,
                              uint8_t repeat, uint16_t src_stride, uint16_t dst_gap,
                              uint16_t dst_inner_gap, uint8_t bits, bool descending) {
    uint32_t fractals = bits == 16 ? 1 : bits == 4 ? 4 : 2;
    AIC_CUBE_MOVE(load_transposed, .dst = AIC_LOCAL(dst), .src = AIC_LOCAL(src),
                  .start = start * fractals, .src_stride = src_stride * fractals,
                  .dst_gap = dst_gap, .dst_inner_gap = dst_inner_gap, .repeat = repeat,
                  .buffer = (uint8_t)buffer, .bits = bits, .descending = descending);
}

/* The newer one counts them in fractals, and a square's fractals may lie apart. */
AIC_API void aic_load_spread_squares(aic_space buffer, aic_pointer dst, aic_pointer src,
                                     uint16_t start, uint8_t repeat, uint16_t src_stride,
                                     uint16_t dst_gap, uint16_t dst_inner_gap,
                                     uint16_t src_inner_gap, uint8_t bits, bool descending) {
    if (bits == 32)
        AIC_UNSUPPORTED("a transposing load of 32-bit elements with a source fractal gap");
    AIC_CUBE_MOVE(load_transposed, .dst = AIC_LOCAL(dst), .src = AIC_LOCAL(src), .start = start,
                  .src_stride = src_stride, .dst_gap = dst_gap, .src_inner_gap = src_inner_gap,
                  .dst_inner_gap = dst_inner_gap, .repeat = repeat, .buffer = (uint8_t)buffer,
                  .bits = bits, .descending = descending);
}

/* Which way the source's index runs. Plain `dec` would hide names that programs use, such as
 * std::dec, so it comes with kernel_operator.h or raw/cube.h, as `inc` does in C. */
#ifdef __cplusplus
namespace __cce_scalar {
enum addr_cal_mode_t { inc, dec };
}
using __cce_scalar::addr_cal_mode_t;
using __cce_scalar::inc;
#endif

/* The older packed word: the start, the repeats, the source's stride, a stream id and the gap. */
#define AIC_LINE_OF(word)                                                    \
    AIC_FIELD(word, 0, 16), AIC_FIELD(word, 16, 8), AIC_FIELD(word, 24, 16), \
        AIC_FIELD(word, 44, 16), 0

/* Each of these defines `name`, for operands of type T whose elements have `bits` bits. */
#if AIC_NZ_CUBE
#define AIC_PLAIN_LOAD(prefix, name, buffer, l0, T, bits)                                          \
    prefix void name(l0 T *dst, const __cbuf__ T *src, uint16_t m_start, uint16_t k_start,         \
                     uint8_t m_step, uint8_t k_step, int16_t src_stride, uint16_t dst_stride,      \
                     bool transpose) {                                                             \
        aic_load_block(buffer, dst, src, m_start, k_start, m_step, k_step, src_stride, dst_stride, \
                       transpose ? (bits) : 0);                                                    \
    }                                                                                              \
    prefix void name(l0 T *dst, const __cbuf__ T *src, uint64_t block, uint64_t strides,           \
                     bool transpose) {                                                             \
        name(dst, src, block, block >> 16, block >> 32, block >> 40, strides, strides >> 16,       \
             transpose);                                                                           \
    }
#else
#define AIC_PLAIN_LOAD(prefix, name, buffer, l0, T, bits)                                  \
    prefix void name(l0 T *dst, const __cbuf__ T *src, uint16_t start, uint8_t repeat,     \
                     uint16_t src_stride, uint16_t dst_gap, AIC_STREAM_ID, bool transpose, \
                     int descending) {                                                     \
        aic_load_line(buffer, dst, src, start, repeat, src_stride, dst_gap,                \
                      transpose ? (bits) : 0, descending);                                 \
    }                                                                                      \
    prefix void name(l0 T *dst, const __cbuf__ T *src, uint64_t line, bool transpose,      \
                     int descending) {                                                     \
        name(dst, src, AIC_LINE_OF(line), transpose, descending);                          \
    }                                                                                      \
    prefix void name(l0 T *dst, const __cbuf__ T *src, uint64_t line, bool transpose) {    \
        name(dst, src, line, transpose, 0);                                                \
    }
#endif

#define AIC_GAPLESS_LOAD(prefix, name, buffer, l0, T, bits)                                   \
    prefix void name(l0 T *dst, const __cbuf__ T *src, uint16_t start, uint8_t repeat,        \
                     uint16_t src_stride, AIC_STREAM_ID, bool transpose, int descending) {    \
        aic_load_line(buffer, dst, src, start, repeat, src_stride, 0, transpose ? (bits) : 0, \
                      descending);                                                            \
    }                                                                                         \
    prefix void name(l0 T *dst, const __cbuf__ T *src, uint16_t start, uint8_t repeat,        \
                     uint16_t src_stride, uint8_t sid, bool transpose) {                      \
        name(dst, src, start, repeat, src_stride, sid, transpose, 0);                         \
    }

#define AIC_SQUARES_LOAD(prefix, name, buffer, l0, T, bits)                                   \
    prefix void name(l0 T *dst, const __cbuf__ T *src, uint16_t start, uint8_t repeat,        \
                     uint16_t src_stride, uint16_t dst_gap, bool descending,                  \
                     uint16_t dst_inner_gap) {                                                \
        aic_load_squares(buffer, dst, src, start, repeat, src_stride, dst_gap, dst_inner_gap, \
                         bits, descending);                                                   \
    }                                                                                         \
    prefix void name(l0 T *dst, const __cbuf__ T *src, uint16_t start, uint8_t repeat,        \
                     uint16_t src_stride, uint16_t dst_gap, bool descending,                  \
                     uint16_t dst_inner_gap, uint16_t src_inner_gap) {                        \
        aic_load_spread_squares(buffer, dst, src, start, repeat, src_stride, dst_gap,         \
                                dst_inner_gap, src_inner_gap, bits, descending);              \
    }

#define AIC_L0_LOADS(prefix, side, buffer, suffix, T, bits)                              \
    AIC_PLAIN_LOAD(prefix, load_cbuf_to_##side##suffix, buffer, __##side##__, T, bits)   \
    AIC_GAPLESS_LOAD(prefix, load_cbuf_to_##side##suffix, buffer, __##side##__, T, bits) \
    AIC_SQUARES_LOAD(prefix, load_cbuf_to_##side##_transpose##suffix, buffer, __##side##__, T, bits)
#define AIC_TYPED_LOADS(T)                                         \
    AIC_L0_LOADS(AIC_TYPED_API, ca, AIC_L0A, , T, AIC_WIDTH_OF(T)) \
    AIC_L0_LOADS(AIC_TYPED_API, cb, AIC_L0B, , T, AIC_WIDTH_OF(T))
AIC_FOR_CUBE_TYPES(AIC_TYPED_LOADS)
AIC_L0_LOADS(AIC_API, ca, AIC_L0A, _s4, void, 4)
AIC_L0_LOADS(AIC_API, cb, AIC_L0B, _s4, void, 4)
#undef AIC_TYPED_LOADS
#undef AIC_L0_LOADS
#undef AIC_SQUARES_LOAD
#undef AIC_GAPLESS_LOAD
#undef AIC_PLAIN_LOAD

#define AIC_LOAD_FROM_GM(name, buffer, space)                                                   \
    AIC_API void name(space void *dst, const __gm__ void *src, uint16_t start, uint8_t repeat,  \
                      uint16_t src_stride, uint16_t dst_gap, AIC_STREAM_ID, int descending) {   \
        aic_load_line_from_gm(buffer, dst, src, start, repeat, src_stride, dst_gap, descending, \
                              AIC_L2_NORMAL);                                                   \
    }                                                                                           \
    AIC_API void name(space void *dst, const __gm__ void *src, uint16_t start, uint8_t repeat,  \
                      uint16_t src_stride, uint8_t sid) {                                       \
        name(dst, src, start, repeat, src_stride, 0, sid, 0);                                   \
    }                                                                                           \
    AIC_API void name(space void *dst, const __gm__ void *src, uint64_t line, int descending) { \
        name(dst, src, AIC_LINE_OF(line), descending);                                          \
    }                                                                                           \
    AIC_API void name(space void *dst, const __gm__ void *src, uint64_t line) {                 \
        name(dst, src, line, 0);                                                                \
    }
AIC_LOAD_FROM_GM(load_gm_to_ca, AIC_L0A, __ca__)
AIC_LOAD_FROM_GM(load_gm_to_cb, AIC_L0B, __cb__)
AIC_LOAD_FROM_GM(load_gm_to_cbuf, AIC_L1, __cbuf__)
#undef AIC_LOAD_FROM_GM
#undef AIC_LINE_OF
#define load_gm_to_ca_s4 load_gm_to_ca
#define load_gm_to_cb_s4 load_gm_to_cb

AIC_REGISTER_WRITER(set_mte2_src_para, BLOCK_SRC_STRIDE)

AIC_API void load_gm_to_cbuf_2dv2(__cbuf__ void *dst, const __gm__ void *src, uint32_t m_start,
                                  uint32_t k_start, uint16_t dst_stride, uint16_t m_step,
                                  uint16_t k_step, AIC_STREAM_ID, uint8_t decompression,
                                  aic_mode cache_mode) {
    if (decompression)
        AIC_UNSUPPORTED("a load that decompresses");
    aic_load_block_from_gm(AIC_L1, dst, src, m_start, k_start, m_step, k_step,
                           (int32_t)aic_get_spr(AIC_SPR_BLOCK_SRC_STRIDE), dst_stride,
                           aic_l2_policy_of(cache_mode));
}
#define load_gm_to_cbuf_2dv2_s4 load_gm_to_cbuf_2dv2

/* The upper half of src is the address of the indices. */
AIC_API void load_cbuf_to_cb_sp(__cb__ void *dst, const __cbuf__ void *src, uint16_t start,
                                uint8_t repeat) {
    AIC_CUBE_MOVE(load_sparse, .dst = AIC_LOCAL(dst), .src = AIC_LOCAL(src),
                  .indices = (uint32_t)(AIC_GLOBAL(src) >> 32), .start = start, .repeat = repeat);
}

AIC_API void load_cbuf_to_cb_sp(__cb__ void *dst, const __cbuf__ void *src, uint64_t line) {
    load_cbuf_to_cb_sp(dst, src, line, line >> 16);
}

AIC_NOT_MODELLED(copy_matrix_cbuf_to_cc)
AIC_NOT_MODELLED(broadcast_ub_to_cc)

#endif
