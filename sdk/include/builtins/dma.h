/* Copies between GM and UB, and within UB. */
#ifndef AICSIM_BUILTINS_DMA_H
#define AICSIM_BUILTINS_DMA_H

#include "builtins/copies.h"

/* Strides are in bytes, from start to start, and padding is in elements. */
AIC_API void aic_load_bytes(size_t element, aic_pointer dst, aic_pointer src, uint32_t count,
                            uint32_t bytes, uint8_t left, uint8_t right, bool constant_pad,
                            aic_mode cache_mode, uint64_t src_stride, uint64_t dst_stride) {
    AIC_ISSUE_SIZED(copy_gm_to_ub_bytes, element, AIC_BUILTIN_FLAGS, .gm = AIC_GLOBAL(src),
                    .gm_stride = src_stride, .local = AIC_LOCAL(dst),
                    .local_stride = (uint32_t)dst_stride, .bytes = bytes, .count = count,
                    .left = aic_pad_bytes(left, element), .right = aic_pad_bytes(right, element),
                    .constant_pad = constant_pad, .l2 = aic_l2_policy_of(cache_mode));
}

AIC_API void aic_store_bytes(aic_pointer dst, aic_pointer src, uint32_t count, uint32_t bytes,
                             aic_mode cache_mode, uint64_t dst_stride, uint64_t src_stride) {
    AIC_ISSUE(copy_ub_to_gm_bytes, AIC_NONE, AIC_NONE, AIC_BUILTIN_FLAGS, .gm = AIC_GLOBAL(dst),
              .gm_stride = dst_stride, .local = AIC_LOCAL(src),
              .local_stride = (uint32_t)src_stride, .bytes = bytes, .count = count,
              .l2 = aic_l2_policy_of(cache_mode));
}

/* The same with gaps, which are in bytes in GM and in blocks in UB. */
AIC_API void aic_load_bytes_with_gaps(size_t element, aic_pointer dst, aic_pointer src,
                                      uint32_t count, uint32_t bytes, uint8_t left, uint8_t right,
                                      uint32_t src_gap, uint32_t dst_gap) {
    aic_load_bytes(element, dst, src, count, bytes, left, right, false, 0,
                   (uint64_t)bytes + src_gap,
                   aic_stride_after(bytes + (left + right) * element, dst_gap));
}

AIC_API void aic_store_bytes_with_gaps(aic_pointer dst, aic_pointer src, uint32_t count,
                                       uint32_t bytes, uint32_t src_gap, uint32_t dst_gap) {
    aic_store_bytes(dst, src, count, bytes, 0, (uint64_t)bytes + dst_gap,
                    aic_stride_after(bytes, src_gap));
}

/* The packed word has the count in bits 4 to 15, and then the length and the two gaps. */
#define AIC_BURSTS_OF(word)                                                   \
    AIC_FIELD(word, 4, 12), AIC_FIELD(word, 16, 16), AIC_FIELD(word, 32, 16), \
        AIC_FIELD(word, 48, 16)

#define AIC_BLOCK_COPY(name, row, to, from)                                                      \
    AIC_API void name(to void *dst, const from void *src, AIC_STREAM_ID, uint16_t n_burst,       \
                      uint16_t len_burst, uint16_t src_gap, uint16_t dst_gap) {                  \
        AIC_COPY_BLOCKS(row, AIC_BUILTIN_FLAGS, dst, src, n_burst, len_burst, src_gap, dst_gap); \
    }                                                                                            \
    AIC_API void name(to void *dst, const from void *src, uint64_t config) {                     \
        name(dst, src, 0, AIC_BURSTS_OF(config));                                                \
    }
AIC_BLOCK_COPY(copy_gm_to_ubuf, copy_gm_to_ub, __ubuf__, __gm__)
AIC_BLOCK_COPY(copy_ubuf_to_gm, copy_ub_to_gm, __gm__, __ubuf__)
AIC_BLOCK_COPY(copy_ubuf_to_ubuf, copy_ub_to_ub, __ubuf__, __ubuf__)

AIC_API void copy_ubuf_to_ubuf(__ubuf__ void *dst, const __ubuf__ void *src, uint16_t n_burst,
                               uint16_t len_burst, uint16_t src_gap, uint16_t dst_gap) {
    copy_ubuf_to_ubuf(dst, src, 0, n_burst, len_burst, src_gap, dst_gap);
}

/* A store has no padding, whatever the two counts say. */
#define AIC_COPIES_OF_WIDTH(bits)                                                                  \
    AIC_API void copy_gm_to_ubuf_align_b##bits(                                                    \
        __ubuf__ void *dst, const __gm__ void *src, AIC_STREAM_ID, uint16_t n_burst,               \
        uint32_t bytes, uint8_t left, uint8_t right, uint32_t src_gap, uint32_t dst_gap) {         \
        aic_load_bytes_with_gaps(bits / 8, dst, src, n_burst, bytes, left, right, src_gap,         \
                                 dst_gap);                                                         \
    }                                                                                              \
    AIC_API void copy_ubuf_to_gm_align_b##bits(                                                    \
        __gm__ void *dst, const __ubuf__ void *src, AIC_STREAM_ID, uint16_t n_burst,               \
        uint32_t bytes, uint8_t left, uint8_t right, uint32_t src_gap, uint32_t dst_gap) {         \
        (void)left, (void)right;                                                                   \
        aic_store_bytes_with_gaps(dst, src, n_burst, bytes, src_gap, dst_gap);                     \
    }                                                                                              \
    AIC_API void nddma_out_to_ub_b##bits(                                                          \
        __ubuf__ void *dst, const __gm__ void *src, AIC_STREAM_ID, uint32_t size0, uint32_t size1, \
        uint32_t size2, uint32_t size3, uint32_t size4, uint8_t left0, uint8_t right0,             \
        bool constant_pad, aic_mode cache_mode) {                                                  \
        AIC_ISSUE(copy_ndim, AIC_U##bits, AIC_NONE, AIC_BUILTIN_FLAGS, AIC_GLOBAL(src),            \
                  AIC_LOCAL(dst), size0, size1, size2, size3, size4, left0, right0, constant_pad,  \
                  aic_l2_policy_of(cache_mode));                                                   \
    }
AIC_COPIES_OF_WIDTH(8)
AIC_COPIES_OF_WIDTH(16)
AIC_COPIES_OF_WIDTH(32)
#undef AIC_COPIES_OF_WIDTH

#define AIC_STRIDED_LOAD(T)                                                                        \
    AIC_TYPED_API void copy_gm_to_ubuf_align_v2(                                                   \
        __ubuf__ T *dst, const __gm__ T *src, AIC_STREAM_ID, uint32_t n_burst, uint32_t bytes,     \
        uint8_t left, uint8_t right, bool constant_pad, aic_mode cache_mode, uint64_t src_stride,  \
        uint32_t dst_stride) {                                                                     \
        aic_load_bytes(sizeof(T), dst, src, n_burst, bytes, left, right, constant_pad, cache_mode, \
                       src_stride, dst_stride);                                                    \
    }
AIC_FOR_COPY_TYPES(AIC_STRIDED_LOAD)
#undef AIC_STRIDED_LOAD

AIC_API void copy_ubuf_to_gm_align_v2(__gm__ void *dst, const __ubuf__ void *src, AIC_STREAM_ID,
                                      uint32_t n_burst, uint32_t bytes, aic_mode cache_mode,
                                      uint64_t dst_stride, uint32_t src_stride) {
    aic_store_bytes(dst, src, n_burst, bytes, cache_mode, dst_stride, src_stride);
}

/* Copies from GM share their loop and padding registers, whichever buffer they fill. */
AIC_REGISTER_WRITER(set_mov_pad_val, MOV_PAD_VAL)
AIC_REGISTER_WRITER(set_pad_val_outtoub, MOV_PAD_VAL)
AIC_REGISTER_WRITER(set_pad_val_outtol1, MOV_PAD_VAL)

/* The inner and the outer loop's counts have 21 bits each. */
#define AIC_LOOP_REGISTERS(route, way)                                                    \
    AIC_REGISTER_WRITER(set_loop1_stride_##route, way##_LOOP1)                            \
    AIC_REGISTER_WRITER(set_loop2_stride_##route, way##_LOOP2)                            \
    AIC_API void set_loop_size_##route(uint64_t counts) {                                 \
        aic_set_spr(AIC_SPR_##way##_LOOPS,                                                \
                    aic_pack_loops(AIC_FIELD(counts, 0, 21), AIC_FIELD(counts, 21, 21))); \
    }
AIC_LOOP_REGISTERS(outtoub, IN)
AIC_LOOP_REGISTERS(outtol1, IN)
AIC_LOOP_REGISTERS(ubtoout, OUT)
#undef AIC_LOOP_REGISTERS

/* UB's stride has the low 20 bits, and GM's the next 40. */
#define AIC_NDIM_STRIDES(i)                                                                   \
    AIC_API void set_loop##i##_stride_nddma(uint64_t strides) {                               \
        aic_set_spr(AIC_SPR_NDDMA_STRIDE##i,                                                  \
                    aic_pack_strides(AIC_FIELD(strides, 20, 40), AIC_FIELD(strides, 0, 20))); \
    }
AIC_NDIM_STRIDES(0)
AIC_NDIM_STRIDES(1)
AIC_NDIM_STRIDES(2)
AIC_NDIM_STRIDES(3)
AIC_NDIM_STRIDES(4)
#undef AIC_NDIM_STRIDES
AIC_REGISTER_WRITER(set_pad_cnt_nddma, NDDMA_PADS)
AIC_REGISTER_WRITER(set_pad_val_nddma, NDDMA_PAD_VAL)

/* N-dimensional copies have no cache here, so theirs is never stale. */
AIC_API void nd_dma_dci(void) {}

#endif
