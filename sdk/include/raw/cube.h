/* The compiler's raw intrinsics: the cube, its loads and Fixpipe. The sid parameters, which name a
 * stream for address translation, have no effect. */
#ifndef AICSIM_RAW_CUBE_H
#define AICSIM_RAW_CUBE_H

#include "c_api/cube.h"

enum addr_cal_mode_t { inc, dec };

#if AIC_NZ_CUBE
#define AIC_NINE_OPERAND_LOAD(name, buffer)                                                        \
    template <typename T>                                                                          \
    AIC_API void name(T *dst, T *src, uint16_t m_start, uint16_t k_start, uint8_t m_step,          \
                      uint8_t k_step, int16_t src_stride, uint16_t dst_stride, bool transpose) {   \
        aic_load_block(buffer, dst, src, m_start, k_start, m_step, k_step, src_stride, dst_stride, \
                       transpose ? AIC_WIDTH_OF(T) : 0);                                           \
    }
#else
#define AIC_NINE_OPERAND_LOAD(name, buffer)                                                  \
    template <typename T>                                                                    \
    AIC_API void name(T *dst, T *src, uint16_t start, uint8_t repeat, uint16_t src_stride,   \
                      uint16_t dst_gap, uint8_t /* sid */, bool transpose, int descending) { \
        aic_load_line(buffer, dst, src, start, repeat, src_stride, dst_gap,                  \
                      transpose ? AIC_WIDTH_OF(T) : 0, descending);                          \
    }
#endif

#define AIC_L0_LOADS(l0, buffer)                                                               \
    AIC_NINE_OPERAND_LOAD(load_cbuf_to_##l0, buffer)                                           \
    template <typename T>                                                                      \
    AIC_API void load_cbuf_to_##l0(T *dst, T *src, uint16_t start, uint8_t repeat,             \
                                   uint16_t src_stride, uint8_t /* sid */, bool transpose,     \
                                   addr_cal_mode_t mode = inc) {                               \
        aic_load_line(buffer, dst, src, start, repeat, src_stride, 0,                          \
                      transpose ? AIC_WIDTH_OF(T) : 0, mode);                                  \
    }                                                                                          \
    template <typename T>                                                                      \
    AIC_API void load_cbuf_to_##l0##_transpose(T *dst, T *src, uint16_t start, uint8_t repeat, \
                                               uint16_t src_stride, uint16_t dst_gap,          \
                                               bool descending, uint16_t dst_inner_gap) {      \
        aic_load_squares(buffer, dst, src, start, repeat, src_stride, dst_gap, dst_inner_gap,  \
                         AIC_WIDTH_OF(T), descending);                                         \
    }                                                                                          \
    template <typename T>                                                                      \
    AIC_API void load_cbuf_to_##l0##_transpose(                                                \
        T *dst, T *src, uint16_t start, uint8_t repeat, uint16_t src_stride, uint16_t dst_gap, \
        bool descending, uint16_t dst_inner_gap, uint16_t src_inner_gap) {                     \
        aic_load_spread_squares(buffer, dst, src, start, repeat, src_stride, dst_gap,          \
                                dst_inner_gap, src_inner_gap, AIC_WIDTH_OF(T), descending);    \
    }
AIC_L0_LOADS(ca, AIC_L0A)
AIC_L0_LOADS(cb, AIC_L0B)
#undef AIC_L0_LOADS
#undef AIC_NINE_OPERAND_LOAD

/* Loads from GM, and fills, whose config is an asc_fill_value_config. */
#define AIC_INTO_BUFFER(name, buffer)                                                           \
    AIC_API void load_gm_to_##name(void *dst, const void *src, uint16_t start, uint8_t repeat,  \
                                   uint16_t src_stride, uint16_t dst_gap, uint8_t /* sid */,    \
                                   int descending = inc) {                                      \
        aic_load_line_from_gm(buffer, dst, src, start, repeat, src_stride, dst_gap, descending, \
                              AIC_L2_NORMAL);                                                   \
    }                                                                                           \
    template <typename T>                                                                       \
    AIC_API void create_##name##_matrix(void *dst, int64_t config, T value) {                   \
        aic_fill_buffer(buffer, dst, aic_pattern_of(&value, sizeof value), config & 0x7fff,     \
                        config >> 16 & 0x7fff, config >> 32 & 0x7fff);                          \
    }                                                                                           \
    AIC_API void create_##name##_matrix_bf16(void *dst, int64_t config, bfloat16_t value) {     \
        create_##name##_matrix(dst, config, value);                                             \
    }
AIC_INTO_BUFFER(ca, AIC_L0A)
AIC_INTO_BUFFER(cb, AIC_L0B)
AIC_INTO_BUFFER(cbuf, AIC_L1)
#undef AIC_INTO_BUFFER

/* These take the operands of the C API's call. */
#define AIC_SAME_AS(name, call)                                               \
    template <typename... Operands> AIC_API void name(Operands... operands) { \
        call(operands...);                                                    \
    }
AIC_SAME_AS(img2colv2_cbuf_to_ca, asc_copy_l12l0a)
AIC_SAME_AS(img2colv2_cbuf_to_cb, asc_copy_l12l0b)
AIC_SAME_AS(load_cbuf_to_ca_mx, asc_copy_l12l0a_mx)
AIC_SAME_AS(load_cbuf_to_cb_mx, asc_copy_l12l0b_mx)
AIC_SAME_AS(copy_cbuf_to_bt, asc_copy_l12bt)
AIC_SAME_AS(copy_cbuf_to_fbuf, asc_copy_l12fb)
AIC_SAME_AS(mad, asc_mmad)
AIC_SAME_AS(mad_mx, asc_mmad_mx)
AIC_SAME_AS(mad_sp, asc_mmad_sparse)
AIC_SAME_AS(set_lrelu_alpha, asc_set_l0c2gm_lrelu_alpha)
#undef AIC_SAME_AS

template <typename C, typename A, typename B, typename Bias>
AIC_API void mad(C *c, A *a, B *b, Bias bias, uint16_t m, uint16_t k, uint16_t n, uint8_t unit_flag,
                 bool variant, bool from_bias, bool from_zero) {
    C *with_bias = reinterpret_cast<C *>(AIC_LOCAL(c) | uint64_t(bias) << 32);
    asc_mmad(with_bias, a, b, m, k, n, unit_flag, variant, from_bias, from_zero);
}

template <typename... Operands>
AIC_API void mad_s4(int32_t *c, void *a, void *b, Operands... rest) {
    asc_mmad_s4(c, static_cast<int4b_t *>(a), static_cast<int4b_t *>(b), rest...);
}

#define AIC_FIXPIPE_WITH_SID(name, call)                                        \
    template <typename T, typename... Operands>                                 \
    AIC_API void name(void *dst, T *src, uint8_t /* sid */, Operands... rest) { \
        call(dst, src, rest...);                                                \
    }
AIC_FIXPIPE_WITH_SID(copy_matrix_cc_to_gm, asc_copy_l0c2gm)
AIC_FIXPIPE_WITH_SID(copy_matrix_cc_to_cbuf, asc_copy_l0c2l1)
AIC_FIXPIPE_WITH_SID(copy_matrix_cc_to_ub, asc_copy_l0c2ub)
#undef AIC_FIXPIPE_WITH_SID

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
