/* N-dimensional copies from GM to UB. */
#ifndef AICSIM_C_API_DMA_NDIM_H
#define AICSIM_C_API_DMA_NDIM_H

#include "c_api/dma/common.h"

typedef union asc_ndim_pad_count_config {
    uint64_t config AIC_ZEROED;
    struct {
        uint8_t loop1_lp_count, loop1_rp_count, loop2_lp_count, loop2_rp_count;
        uint8_t loop3_lp_count, loop3_rp_count, loop4_lp_count, loop4_rp_count;
    };
} asc_ndim_pad_count_config;

AIC_NEWER_API void asc_set_ndim_pad_count(asc_ndim_pad_count_config counts) {
    aic_set_spr(AIC_SPR_NDDMA_PADS, counts.config);
}

#define AIC_NDIM_STRIDE_SETTER(i)                                                                \
    AIC_NEWER_API void asc_set_ndim_loop##i##_stride(uint64_t dst_stride, uint64_t src_stride) { \
        aic_set_spr(AIC_SPR_NDDMA_STRIDE##i, aic_pack_strides(src_stride, dst_stride));          \
    }
AIC_NDIM_STRIDE_SETTER(0)
AIC_NDIM_STRIDE_SETTER(1)
AIC_NDIM_STRIDE_SETTER(2)
AIC_NDIM_STRIDE_SETTER(3)
AIC_NDIM_STRIDE_SETTER(4)

#define asc_ndim_copy_dci nd_dma_dci

#define AIC_NDIM_FUNCTIONS(T)                                                                     \
    AIC_TYPED_API AIC_LACKED_BY(2201, "910B") void asc_set_ndim_pad_value(T value) {              \
        aic_set_spr(AIC_SPR_NDDMA_PAD_VAL, AIC_BITS(value));                                      \
    }                                                                                             \
    AIC_TYPED_API void asc_ndim_copy_gm2ub(__ubuf__ T *dst, const __gm__ T *src, uint32_t size0,  \
                                           uint32_t size1, uint32_t size2, uint32_t size3,        \
                                           uint32_t size4, uint8_t left0, uint8_t right0,         \
                                           bool constant_pad, aic_cache_mode mode) {              \
        AIC_ISSUE(copy_ndim, AIC_BITS_OF(T), AIC_NONE, 0, AIC_GLOBAL(src), AIC_LOCAL(dst), size0, \
                  size1, size2, size3, size4, left0, right0, constant_pad,                        \
                  aic_l2_policy_of(mode));                                                        \
    }
AIC_FOR_COPY_TYPES(AIC_NDIM_FUNCTIONS)

#endif
