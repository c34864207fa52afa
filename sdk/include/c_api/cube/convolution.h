/* The 3-D loads, which turn a feature map into a matrix, and their special registers. */
#ifndef AICSIM_C_API_CUBE_CONVOLUTION_H
#define AICSIM_C_API_CUBE_CONVOLUTION_H

#include "c_api/cube/common.h"

typedef union asc_l13d_fmatrix_config {
    uint64_t config AIC_ZEROED;
    struct {
        uint16_t l1_height;
        uint16_t l1_width;
        uint8_t padding_left_size;
        uint8_t padding_right_size;
        uint8_t padding_top_size;
        uint8_t padding_bottom_size;
    };
} asc_l13d_fmatrix_config;

typedef union asc_load3d_v2_config {
#ifdef __cplusplus
    uint64_t config = 1 << 16; /* one repeat */
#else
    uint64_t config;
#endif
    struct {
        uint64_t rpt_stride : 16;
        uint64_t rpt_time : 8;
        uint64_t rpt_mode : 1;
        uint64_t reserved2 : 39;
    };
} asc_load3d_v2_config;

/* The register has the width first. */
AIC_API uint64_t aic_fmatrix_of(asc_l13d_fmatrix_config map) {
    return map.config >> 32 << 32 | (uint64_t)map.l1_height << 16 | map.l1_width;
}

AIC_API void asc_set_l13d_fmatrix(asc_l13d_fmatrix_config map) {
    aic_set_spr(AIC_SPR_FMATRIX, aic_fmatrix_of(map));
}

AIC_API void asc_set_l13d_fmatrix_b(asc_l13d_fmatrix_config map) {
    aic_set_spr(AIC_SPR_FMATRIX_B, aic_fmatrix_of(map));
}

AIC_API void asc_set_l13d_rpt(asc_load3d_v2_config repeats) {
    aic_set_spr(AIC_SPR_L3D_RPT, repeats.config);
}

#define asc_set_l3d_rpt_b set_l3d_rpt_b
#define asc_set_l12l0_padding_val set_padding_b

AIC_OLDER_API void asc_set_l13d_size(uint64_t boundary) {
    aic_set_spr(AIC_SPR_L1_3D_SIZE, boundary);
}

#define AIC_PADDING_SETTER(T)                                               \
    AIC_TYPED_API void asc_set_l13d_padding(T value) {                      \
        aic_set_spr(AIC_SPR_PADDING, aic_pattern_of(&value, sizeof value)); \
    }
AIC_FOR_COPY_TYPES(AIC_PADDING_SETTER)
#undef AIC_PADDING_SETTER

#define AIC_WINDOW_LOAD(T, name, buffer, to)                                                      \
    AIC_TYPED_API void name(                                                                      \
        to T *dst, const __cbuf__ T *src, uint16_t k, uint16_t m, uint16_t k_start,               \
        uint16_t m_start, uint8_t stride_w, uint8_t stride_h, uint8_t filter_w, uint8_t filter_h, \
        uint8_t dilation_w, uint8_t dilation_h, bool wider_by_256, bool higher_by_256,            \
        bool transpose, bool second_map, uint16_t channels) {                                     \
        aic_swap_maps(second_map);                                                                \
        aic_load_window(buffer, AIC_WIDTH_OF(T), dst, src, k, m, k_start, m_start, stride_w,      \
                        stride_h, filter_w | wider_by_256 << 8, filter_h | higher_by_256 << 8,    \
                        dilation_w, dilation_h, transpose, second_map, channels);                 \
        aic_swap_maps(second_map);                                                                \
    }
#define AIC_WINDOW_LOADS(T)                              \
    AIC_WINDOW_LOAD(T, asc_copy_l12l0a, AIC_L0A, __ca__) \
    AIC_WINDOW_LOAD(T, asc_copy_l12l0b, AIC_L0B, __cb__)
AIC_FOR_CUBE_TYPES(AIC_WINDOW_LOADS)
#undef AIC_WINDOW_LOADS
#undef AIC_WINDOW_LOAD

#endif
