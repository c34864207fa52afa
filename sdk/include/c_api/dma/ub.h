/* Copies between GM and UB, and within UB. */
#ifndef AICSIM_C_API_DMA_UB_H
#define AICSIM_C_API_DMA_UB_H

#include "c_api/dma/common.h"

/* Strides are in bytes, from start to start, and padding is in elements. */
AIC_API void aic_load_bytes(size_t element, void *dst, const void *src, uint32_t count,
                            uint32_t bytes, uint8_t left, uint8_t right, bool constant_pad,
                            uint8_t cache_mode, uint64_t src_stride, uint64_t dst_stride) {
    AIC_ISSUE_SIZED(copy_gm_to_ub_bytes, element, 0, .gm = AIC_GLOBAL(src), .gm_stride = src_stride,
                    .local = AIC_LOCAL(dst), .local_stride = (uint32_t)dst_stride, .bytes = bytes,
                    .count = count, .left = aic_pad_bytes(left, element),
                    .right = aic_pad_bytes(right, element), .constant_pad = constant_pad,
                    .l2 = aic_l2_policy_of(cache_mode));
}

AIC_API void aic_store_bytes(void *dst, const void *src, uint32_t count, uint32_t bytes,
                             uint8_t cache_mode, uint64_t dst_stride, uint64_t src_stride) {
    AIC_CONTROL(copy_ub_to_gm_bytes, .gm = AIC_GLOBAL(dst), .gm_stride = dst_stride,
                .local = AIC_LOCAL(src), .local_stride = (uint32_t)src_stride, .bytes = bytes,
                .count = count, .l2 = aic_l2_policy_of(cache_mode));
}

/* The same with gaps, which are in bytes in GM and in blocks in UB. */
AIC_API void aic_load_bytes_with_gaps(size_t element, void *dst, const void *src, uint32_t count,
                                      uint32_t bytes, uint8_t left, uint8_t right, uint32_t src_gap,
                                      uint32_t dst_gap) {
    aic_load_bytes(element, dst, src, count, bytes, left, right, false, 0,
                   (uint64_t)bytes + src_gap,
                   aic_stride_after(bytes + (left + right) * element, dst_gap));
}

AIC_API void aic_store_bytes_with_gaps(void *dst, const void *src, uint32_t count, uint32_t bytes,
                                       uint32_t src_gap, uint32_t dst_gap) {
    aic_store_bytes(dst, src, count, bytes, 0, (uint64_t)bytes + dst_gap,
                    aic_stride_after(bytes, src_gap));
}

AIC_CONTIGUOUS_FORM(asc_copy_gm2ub, copy_gm_to_ub)
AIC_CONTIGUOUS_FORM(asc_copy_ub2gm, copy_ub_to_gm)
AIC_CONTIGUOUS_FORM(asc_copy_ub2ub, copy_ub_to_ub)
AIC_BURST_FORM(asc_copy_ub2ub, copy_ub_to_ub)

#if AIC_STRIDED_DMA
AIC_API void asc_copy_gm2ub(void *dst, const void *src, uint16_t n_burst, uint32_t len_burst,
                            uint64_t src_stride, uint32_t dst_stride) {
    aic_load_bytes(1, dst, src, n_burst, len_burst, 0, 0, false, 0, src_stride, dst_stride);
}

AIC_API void asc_copy_ub2gm(void *dst, const void *src, uint16_t n_burst, uint32_t len_burst,
                            uint64_t dst_stride, uint32_t src_stride) {
    aic_store_bytes(dst, src, n_burst, len_burst, 0, dst_stride, src_stride);
}
#else
AIC_BURST_FORM(asc_copy_gm2ub, copy_gm_to_ub)
AIC_BURST_FORM(asc_copy_ub2gm, copy_ub_to_gm)
#endif

/* The forms with gaps and those with strides differ in length, so every target has both. */
#define AIC_UNALIGNED_LOADS(T)                                                                   \
    AIC_TYPED_API void asc_copy_gm2ub_align(T *dst, const T *src, uint32_t size) {               \
        aic_load_bytes(sizeof(T), dst, src, 1, size, 0, 0, false, 0, 0, 0);                      \
    }                                                                                            \
    AIC_TYPED_API void asc_copy_gm2ub_align(T *dst, const T *src, uint16_t n_burst,              \
                                            uint32_t len_burst, uint8_t left, uint8_t right,     \
                                            uint32_t src_gap, uint32_t dst_gap) {                \
        aic_load_bytes_with_gaps(sizeof(T), dst, src, n_burst, len_burst, left, right, src_gap,  \
                                 dst_gap);                                                       \
    }                                                                                            \
    AIC_TYPED_API void asc_copy_gm2ub_align(                                                     \
        T *dst, const T *src, uint16_t n_burst, uint32_t len_burst, uint8_t left, uint8_t right, \
        bool constant_pad, aic_cache_mode mode, uint64_t src_stride, uint32_t dst_stride) {      \
        aic_load_bytes(sizeof(T), dst, src, n_burst, len_burst, left, right, constant_pad, mode, \
                       src_stride, dst_stride);                                                  \
    }
AIC_FOR_COPY_TYPES(AIC_UNALIGNED_LOADS)

AIC_API void asc_copy_ub2gm_align(void *dst, const void *src, uint32_t size) {
    aic_store_bytes(dst, src, 1, size, 0, 0, 0);
}

/* A store has no padding, whatever the two counts say. */
AIC_API void asc_copy_ub2gm_align(void *dst, const void *src, uint16_t n_burst, uint32_t len_burst,
                                  uint8_t left, uint8_t right, uint32_t src_gap, uint32_t dst_gap) {
    (void)left;
    (void)right;
    aic_store_bytes_with_gaps(dst, src, n_burst, len_burst, src_gap, dst_gap);
}

AIC_API void asc_copy_ub2gm_align(void *dst, const void *src, uint16_t n_burst, uint32_t len_burst,
                                  aic_cache_mode mode, uint64_t dst_stride, uint32_t src_stride) {
    aic_store_bytes(dst, src, n_burst, len_burst, mode, dst_stride, src_stride);
}

#define AIC_COPY_PAD_SETTER(T)                             \
    AIC_TYPED_API void asc_set_copy_pad_val(T value) {     \
        aic_set_spr(AIC_SPR_MOV_PAD_VAL, AIC_BITS(value)); \
    }
AIC_FOR_COPY_TYPES(AIC_COPY_PAD_SETTER)

AIC_API void asc_set_gm2ub_pad(uint32_t value) {
    aic_set_spr(AIC_SPR_MOV_PAD_VAL, value);
}

AIC_API void asc_set_gm2ub_loop_size(uint64_t inner, uint64_t outer) {
    aic_set_spr(AIC_SPR_IN_LOOPS, aic_pack_loops(inner, outer));
}

AIC_API void asc_set_gm2ub_loop1_stride(uint64_t src_stride, uint64_t dst_stride) {
    aic_set_spr(AIC_SPR_IN_LOOP1, aic_pack_strides(src_stride, dst_stride));
}

AIC_API void asc_set_gm2ub_loop2_stride(uint64_t src_stride, uint64_t dst_stride) {
    aic_set_spr(AIC_SPR_IN_LOOP2, aic_pack_strides(src_stride, dst_stride));
}

AIC_API void asc_set_ub2gm_loop_size(uint32_t inner, uint32_t outer) {
    aic_set_spr(AIC_SPR_OUT_LOOPS, aic_pack_loops(inner, outer));
}

AIC_API void asc_set_ub2gm_loop1_stride(uint64_t src_stride, uint64_t dst_stride) {
    aic_set_spr(AIC_SPR_OUT_LOOP1, aic_pack_strides(dst_stride, src_stride));
}

AIC_API void asc_set_ub2gm_loop2_stride(uint64_t src_stride, uint64_t dst_stride) {
    aic_set_spr(AIC_SPR_OUT_LOOP2, aic_pack_strides(dst_stride, src_stride));
}

#define asc_copy_gm2ub_sync(...) AIC_THEN_SYNC(asc_copy_gm2ub(__VA_ARGS__))
#define asc_copy_gm2ub_align_sync(...) AIC_THEN_SYNC(asc_copy_gm2ub_align(__VA_ARGS__))
#define asc_copy_ub2gm_sync(...) AIC_THEN_SYNC(asc_copy_ub2gm(__VA_ARGS__))
#define asc_copy_ub2gm_align_sync(...) AIC_THEN_SYNC(asc_copy_ub2gm_align(__VA_ARGS__))
#define asc_copy_ub2ub_sync(...) AIC_THEN_SYNC(asc_copy_ub2ub(__VA_ARGS__))

#endif
