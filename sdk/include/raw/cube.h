/* The compiler's raw intrinsics: the cube, its loads and Fixpipe. */
#ifndef AICSIM_RAW_CUBE_H
#define AICSIM_RAW_CUBE_H

#include "c_api/cube.h"
#include "raw/dma.h"

typedef enum addr_cal_mode_t { inc, dec } addr_cal_mode_t;

#if AIC_NZ_CUBE
#define AIC_NINE_OPERAND_LOAD(T, name, buffer)                                                     \
    AIC_TYPED_API void name(T *dst, const T *src, uint16_t m_start, uint16_t k_start,              \
                            uint8_t m_step, uint8_t k_step, int16_t src_stride,                    \
                            uint16_t dst_stride, bool transpose) {                                 \
        aic_load_block(buffer, dst, src, m_start, k_start, m_step, k_step, src_stride, dst_stride, \
                       transpose ? AIC_WIDTH_OF(T) : 0);                                           \
    }
#else
#define AIC_NINE_OPERAND_LOAD(T, name, buffer)                                                    \
    AIC_TYPED_API void name(T *dst, const T *src, uint16_t start, uint8_t repeat,                 \
                            uint16_t src_stride, uint16_t dst_gap, AIC_STREAM_ID, bool transpose, \
                            int descending) {                                                     \
        aic_load_line(buffer, dst, src, start, repeat, src_stride, dst_gap,                       \
                      transpose ? AIC_WIDTH_OF(T) : 0, descending);                               \
    }
#endif

#define AIC_L0_LOADS(T, name, buffer)                                                             \
    AIC_NINE_OPERAND_LOAD(T, name, buffer)                                                        \
    AIC_TYPED_API void name(T *dst, const T *src, uint16_t start, uint8_t repeat,                 \
                            uint16_t src_stride, AIC_STREAM_ID, bool transpose, int descending) { \
        aic_load_line(buffer, dst, src, start, repeat, src_stride, 0,                             \
                      transpose ? AIC_WIDTH_OF(T) : 0, descending);                               \
    }                                                                                             \
    AIC_TYPED_API void name(T *dst, const T *src, uint16_t start, uint8_t repeat,                 \
                            uint16_t src_stride, uint8_t sid, bool transpose) {                   \
        name(dst, src, start, repeat, src_stride, sid, transpose, inc);                           \
    }                                                                                             \
    AIC_TYPED_API void name##_transpose(T *dst, const T *src, uint16_t start, uint8_t repeat,     \
                                        uint16_t src_stride, uint16_t dst_gap, bool descending,   \
                                        uint16_t dst_inner_gap) {                                 \
        aic_load_squares(buffer, dst, src, start, repeat, src_stride, dst_gap, dst_inner_gap,     \
                         AIC_WIDTH_OF(T), descending);                                            \
    }                                                                                             \
    AIC_TYPED_API void name##_transpose(T *dst, const T *src, uint16_t start, uint8_t repeat,     \
                                        uint16_t src_stride, uint16_t dst_gap, bool descending,   \
                                        uint16_t dst_inner_gap, uint16_t src_inner_gap) {         \
        aic_load_spread_squares(buffer, dst, src, start, repeat, src_stride, dst_gap,             \
                                dst_inner_gap, src_inner_gap, AIC_WIDTH_OF(T), descending);       \
    }
#define AIC_BOTH_L0_LOADS(T) \
    AIC_L0_LOADS(T, load_cbuf_to_ca, AIC_L0A) AIC_L0_LOADS(T, load_cbuf_to_cb, AIC_L0B)
AIC_FOR_CUBE_TYPES(AIC_BOTH_L0_LOADS)
#undef AIC_BOTH_L0_LOADS
#undef AIC_L0_LOADS
#undef AIC_NINE_OPERAND_LOAD

#define AIC_LOAD_FROM_GM(name, buffer)                                                          \
    AIC_API void name(void *dst, const void *src, uint16_t start, uint8_t repeat,               \
                      uint16_t src_stride, uint16_t dst_gap, AIC_STREAM_ID, int descending) {   \
        aic_load_line_from_gm(buffer, dst, src, start, repeat, src_stride, dst_gap, descending, \
                              AIC_L2_NORMAL);                                                   \
    }
AIC_LOAD_FROM_GM(load_gm_to_ca, AIC_L0A)
AIC_LOAD_FROM_GM(load_gm_to_cb, AIC_L0B)
AIC_LOAD_FROM_GM(load_gm_to_cbuf, AIC_L1)
#undef AIC_LOAD_FROM_GM

/* config holds the fields of an asc_fill_value_config. */
#define AIC_CREATE_MATRIX(T, name, buffer)                                                  \
    AIC_TYPED_API void name(void *dst, int64_t config, T value) {                           \
        aic_fill_buffer(buffer, dst, aic_pattern_of(&value, sizeof value), config & 0x7fff, \
                        config >> 16 & 0x7fff, config >> 32 & 0x7fff);                      \
    }
#define AIC_CREATE_MATRICES(T)                      \
    AIC_CREATE_MATRIX(T, create_ca_matrix, AIC_L0A) \
    AIC_CREATE_MATRIX(T, create_cb_matrix, AIC_L0B) \
    AIC_CREATE_MATRIX(T, create_cbuf_matrix, AIC_L1)
AIC_FOR_COPY_TYPES(AIC_CREATE_MATRICES)
#undef AIC_CREATE_MATRICES
#undef AIC_CREATE_MATRIX

#define create_ca_matrix_bf16 create_ca_matrix
#define create_cb_matrix_bf16 create_cb_matrix
#define create_cbuf_matrix_bf16 create_cbuf_matrix

/* These take the operands of the C API's call. */
#define img2colv2_cbuf_to_ca asc_copy_l12l0a
#define img2colv2_cbuf_to_cb asc_copy_l12l0b
#define load_cbuf_to_ca_mx asc_copy_l12l0a_mx
#define load_cbuf_to_cb_mx asc_copy_l12l0b_mx
#define copy_cbuf_to_bt asc_copy_l12bt
#define copy_cbuf_to_fbuf asc_copy_l12fb
#define mad_mx asc_mmad_mx
#define mad_sp asc_mmad_sparse
#define set_lrelu_alpha asc_set_l0c2gm_lrelu_alpha

#ifdef __cplusplus
template <typename C, typename A, typename B>
AIC_API void mad(C *c, A *a, B *b, uint16_t m, uint16_t k, uint16_t n, uint8_t unit_flag,
                 bool variant, bool from_bias, bool from_zero) {
    asc_mmad(c, a, b, m, k, n, unit_flag, variant, from_bias, from_zero);
}

template <typename C, typename A, typename B, typename Bias>
AIC_API void mad(C *c, A *a, B *b, Bias bias, uint16_t m, uint16_t k, uint16_t n, uint8_t unit_flag,
                 bool variant, bool from_bias, bool from_zero) {
    C *with_bias = reinterpret_cast<C *>(AIC_LOCAL(c) | uint64_t(bias) << 32);
    asc_mmad(with_bias, a, b, m, k, n, unit_flag, variant, from_bias, from_zero);
}
#else
#define mad(...) asc_mmad(__VA_ARGS__)
#endif
#define mad_s4(c, a, b, ...) asc_mmad_s4(c, (int4b_t *)(a), (int4b_t *)(b), __VA_ARGS__)

/* The third operand is a stream id. */
#define AIC_FIXPIPE_WITH_ID(call, dst, src, sid, ...) ((void)(sid), call(dst, src, __VA_ARGS__))
#define copy_matrix_cc_to_gm(...) AIC_FIXPIPE_WITH_ID(asc_copy_l0c2gm, __VA_ARGS__)
#define copy_matrix_cc_to_cbuf(...) AIC_FIXPIPE_WITH_ID(asc_copy_l0c2l1, __VA_ARGS__)
#define copy_matrix_cc_to_ub(...) AIC_FIXPIPE_WITH_ID(asc_copy_l0c2ub, __VA_ARGS__)

#define AIC_CUBE_REGISTER(name, spr)       \
    AIC_API void name(uint64_t value) {    \
        aic_set_spr(AIC_SPR_##spr, value); \
    }
AIC_CUBE_REGISTER(set_fmatrix, FMATRIX)
AIC_CUBE_REGISTER(set_fmatrix_b, FMATRIX_B)
AIC_CUBE_REGISTER(set_padding, PADDING)
AIC_CUBE_REGISTER(set_l3d_rpt, L3D_RPT)
AIC_CUBE_REGISTER(set_l1_3d_size, L1_3D_SIZE)
AIC_CUBE_REGISTER(set_nd_para, ND_PARA)
AIC_CUBE_REGISTER(set_loop3_para, ND_PARA)
AIC_CUBE_REGISTER(set_channel_para, CHANNEL_PARA)
AIC_CUBE_REGISTER(set_quant_pre, QUANT_PRE)
AIC_CUBE_REGISTER(set_fpc, FPC)
#undef AIC_CUBE_REGISTER

#endif
