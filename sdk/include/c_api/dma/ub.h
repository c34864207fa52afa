/* Copies between GM and UB, and within UB. */
#ifndef AICSIM_C_API_DMA_UB_H
#define AICSIM_C_API_DMA_UB_H

#include "c_api/dma/common.h"

AIC_CONTIGUOUS_FORM(asc_copy_gm2ub, copy_gm_to_ub, __ubuf__, __gm__)
AIC_CONTIGUOUS_FORM(asc_copy_ub2gm, copy_ub_to_gm, __gm__, __ubuf__)
AIC_CONTIGUOUS_FORM(asc_copy_ub2ub, copy_ub_to_ub, __ubuf__, __ubuf__)
AIC_BURST_FORM(asc_copy_ub2ub, copy_ub_to_ub, __ubuf__, __ubuf__)

#if AIC_STRIDED_DMA
AIC_API void asc_copy_gm2ub(__ubuf__ void *dst, const __gm__ void *src, uint16_t n_burst,
                            uint32_t len_burst, uint64_t src_stride, uint32_t dst_stride) {
    aic_load_bytes(1, dst, src, n_burst, len_burst, 0, 0, false, 0, src_stride, dst_stride);
}

AIC_API void asc_copy_ub2gm(__gm__ void *dst, const __ubuf__ void *src, uint16_t n_burst,
                            uint32_t len_burst, uint64_t dst_stride, uint32_t src_stride) {
    aic_store_bytes(dst, src, n_burst, len_burst, 0, dst_stride, src_stride);
}
#else
AIC_BURST_FORM(asc_copy_gm2ub, copy_gm_to_ub, __ubuf__, __gm__)
AIC_BURST_FORM(asc_copy_ub2gm, copy_ub_to_gm, __gm__, __ubuf__)
#endif

/* The forms with gaps and those with strides differ in length, so every target has both. */
#define AIC_UNALIGNED_LOADS(T)                                                                     \
    AIC_TYPED_API void asc_copy_gm2ub_align(__ubuf__ T *dst, const __gm__ T *src, uint32_t size) { \
        aic_load_bytes(sizeof(T), dst, src, 1, size, 0, 0, false, 0, 0, 0);                        \
    }                                                                                              \
    AIC_TYPED_API void asc_copy_gm2ub_align(__ubuf__ T *dst, const __gm__ T *src,                  \
                                            uint16_t n_burst, uint32_t len_burst, uint8_t left,    \
                                            uint8_t right, uint32_t src_gap, uint32_t dst_gap) {   \
        aic_load_bytes_with_gaps(sizeof(T), dst, src, n_burst, len_burst, left, right, src_gap,    \
                                 dst_gap);                                                         \
    }                                                                                              \
    AIC_TYPED_API void asc_copy_gm2ub_align(__ubuf__ T *dst, const __gm__ T *src,                  \
                                            uint16_t n_burst, uint32_t len_burst, uint8_t left,    \
                                            uint8_t right, bool constant_pad, aic_cache_mode mode, \
                                            uint64_t src_stride, uint32_t dst_stride) {            \
        aic_load_bytes(sizeof(T), dst, src, n_burst, len_burst, left, right, constant_pad, mode,   \
                       src_stride, dst_stride);                                                    \
    }
AIC_FOR_COPY_TYPES(AIC_UNALIGNED_LOADS)

AIC_API void asc_copy_ub2gm_align(__gm__ void *dst, const __ubuf__ void *src, uint32_t size) {
    aic_store_bytes(dst, src, 1, size, 0, 0, 0);
}

/* A store has no padding, whatever the two counts say. */
AIC_API void asc_copy_ub2gm_align(__gm__ void *dst, const __ubuf__ void *src, uint16_t n_burst,
                                  uint32_t len_burst, uint8_t left, uint8_t right, uint32_t src_gap,
                                  uint32_t dst_gap) {
    (void)left;
    (void)right;
    aic_store_bytes_with_gaps(dst, src, n_burst, len_burst, src_gap, dst_gap);
}

AIC_API void asc_copy_ub2gm_align(__gm__ void *dst, const __ubuf__ void *src, uint16_t n_burst,
                                  uint32_t len_burst, aic_cache_mode mode, uint64_t dst_stride,
                                  uint32_t src_stride) {
    aic_store_bytes(dst, src, n_burst, len_burst, mode, dst_stride, src_stride);
}

#define AIC_COPY_PAD_SETTER(T)                             \
    AIC_TYPED_API void asc_set_copy_pad_val(T value) {     \
        aic_set_spr(AIC_SPR_MOV_PAD_VAL, AIC_BITS(value)); \
    }
AIC_FOR_COPY_TYPES(AIC_COPY_PAD_SETTER)

AIC_NEWER_API void asc_set_gm2ub_pad(uint32_t value) {
    aic_set_spr(AIC_SPR_MOV_PAD_VAL, value);
}

AIC_NEWER_API void asc_set_gm2ub_loop_size(uint64_t inner, uint64_t outer) {
    aic_set_spr(AIC_SPR_IN_LOOPS, aic_pack_loops(inner, outer));
}

AIC_NEWER_API void asc_set_gm2ub_loop1_stride(uint64_t src_stride, uint64_t dst_stride) {
    aic_set_spr(AIC_SPR_IN_LOOP1, aic_pack_strides(src_stride, dst_stride));
}

AIC_NEWER_API void asc_set_gm2ub_loop2_stride(uint64_t src_stride, uint64_t dst_stride) {
    aic_set_spr(AIC_SPR_IN_LOOP2, aic_pack_strides(src_stride, dst_stride));
}

AIC_NEWER_API void asc_set_ub2gm_loop_size(uint32_t inner, uint32_t outer) {
    aic_set_spr(AIC_SPR_OUT_LOOPS, aic_pack_loops(inner, outer));
}

AIC_NEWER_API void asc_set_ub2gm_loop1_stride(uint64_t src_stride, uint64_t dst_stride) {
    aic_set_spr(AIC_SPR_OUT_LOOP1, aic_pack_strides(dst_stride, src_stride));
}

AIC_NEWER_API void asc_set_ub2gm_loop2_stride(uint64_t src_stride, uint64_t dst_stride) {
    aic_set_spr(AIC_SPR_OUT_LOOP2, aic_pack_strides(dst_stride, src_stride));
}

#define asc_copy_gm2ub_sync(...) AIC_THEN_SYNC(asc_copy_gm2ub(__VA_ARGS__))
#define asc_copy_gm2ub_align_sync(...) AIC_THEN_SYNC(asc_copy_gm2ub_align(__VA_ARGS__))
#define asc_copy_ub2gm_sync(...) AIC_THEN_SYNC(asc_copy_ub2gm(__VA_ARGS__))
#define asc_copy_ub2gm_align_sync(...) AIC_THEN_SYNC(asc_copy_ub2gm_align(__VA_ARGS__))
#define asc_copy_ub2ub_sync(...) AIC_THEN_SYNC(asc_copy_ub2ub(__VA_ARGS__))

#endif
