/* The 3-D loads, which turn a feature map into a matrix, and their special registers. */
#ifndef AICSIM_BUILTINS_CUBE_CONVOLUTION_H
#define AICSIM_BUILTINS_CUBE_CONVOLUTION_H

#include "builtins/cube/common.h"

AIC_REGISTER_WRITER(set_fmatrix, FMATRIX)
AIC_REGISTER_WRITER(set_fmatrix_b, FMATRIX_B)
AIC_REGISTER_WRITER(set_padding, PADDING)
AIC_REGISTER_WRITER(set_padding_b, PADDING_B)
AIC_REGISTER_WRITER(set_l3d_rpt, L3D_RPT)
AIC_REGISTER_WRITER(set_l3d_rpt_b, L3D_RPT_B)
AIC_REGISTER_WRITER(set_l1_3d_size, L1_3D_SIZE)

AIC_API void aic_load_window(aic_space buffer, uint8_t bits, aic_pointer dst, aic_pointer src,
                             uint16_t k, uint16_t m, uint16_t k_start, uint16_t m_start,
                             uint8_t stride_w, uint8_t stride_h, uint16_t filter_w,
                             uint16_t filter_h, uint8_t dilation_w, uint8_t dilation_h,
                             bool transpose, bool second_map, uint16_t channels) {
    AIC_CUBE_MOVE(load_3d, .dst = AIC_LOCAL(dst), .src = AIC_LOCAL(src), .k = k, .m = m,
                  .k_start = k_start, .m_start = m_start, .channels = channels,
                  .filter_w = filter_w, .filter_h = filter_h, .stride_w = stride_w,
                  .stride_h = stride_h, .dilation_w = dilation_w, .dilation_h = dilation_h,
                  .buffer = (uint8_t)buffer, .bits = bits, .transpose = transpose,
                  .second_map = second_map);
}

AIC_API void aic_swap_registers(aic_spr one, aic_spr other) {
    uint64_t value = aic_get_spr(one);
    aic_set_spr(one, aic_get_spr(other));
    aic_set_spr(other, value);
}

/* On the newer cores the second feature map has repeats and padding of its own. The instruction
 * reads only the first's, so the two trade places around it. */
AIC_API void aic_swap_maps(bool second_map) {
    if (AIC_NZ_CUBE && second_map) {
        aic_swap_registers(AIC_SPR_L3D_RPT, AIC_SPR_L3D_RPT_B);
        aic_swap_registers(AIC_SPR_PADDING, AIC_SPR_PADDING_B);
    }
}

#define AIC_WINDOW_LOAD(prefix, name, buffer, l0, T, bits)                                        \
    prefix void name(l0 T *dst, const __cbuf__ T *src, uint16_t k, uint16_t m, uint16_t k_start,  \
                     uint16_t m_start, uint8_t stride_w, uint8_t stride_h, uint8_t filter_w,      \
                     uint8_t filter_h, uint8_t dilation_w, uint8_t dilation_h, bool wider_by_256, \
                     bool higher_by_256, bool transpose, bool second_map, uint16_t channels) {    \
        aic_swap_maps(second_map);                                                                \
        aic_load_window(buffer, bits, dst, src, k, m, k_start, m_start, stride_w, stride_h,       \
                        filter_w | wider_by_256 << 8, filter_h | higher_by_256 << 8, dilation_w,  \
                        dilation_h, transpose, second_map, channels);                             \
        aic_swap_maps(second_map);                                                                \
    }                                                                                             \
    prefix void name(l0 T *dst, const __cbuf__ T *src, uint64_t part, uint64_t filter) {          \
        name(dst, src, part, part >> 16, part >> 32, part >> 48, filter & 63, filter >> 6 & 63,   \
             filter >> 12, filter >> 20, filter >> 28, filter >> 36, filter >> 44 & 1,            \
             filter >> 45 & 1, filter >> 46 & 1, filter >> 47 & 1, filter >> 48);                 \
    }
#define AIC_WINDOW_LOADS(T)                                                                   \
    AIC_WINDOW_LOAD(AIC_TYPED_API, img2colv2_cbuf_to_ca, AIC_L0A, __ca__, T, AIC_WIDTH_OF(T)) \
    AIC_WINDOW_LOAD(AIC_TYPED_API, img2colv2_cbuf_to_cb, AIC_L0B, __cb__, T, AIC_WIDTH_OF(T))
AIC_FOR_CUBE_TYPES(AIC_WINDOW_LOADS)
AIC_WINDOW_LOAD(AIC_API, img2colv2_cbuf_to_ca_s4, AIC_L0A, __ca__, void, 4)
#undef AIC_WINDOW_LOADS
#undef AIC_WINDOW_LOAD

AIC_NOT_MODELLED(img2colv2_cbuf_to_ub)

#endif
