/* The compiler's raw intrinsics: copies. Each takes a stream id, which changes nothing. */
#ifndef AICSIM_RAW_DMA_H
#define AICSIM_RAW_DMA_H

#include "c_api/dma.h"

#define AIC_STREAM_ID __attribute__((unused)) uint8_t sid

#define AIC_RAW_BLOCK_COPY(name, row)                                              \
    AIC_API void name(void *dst, const void *src, AIC_STREAM_ID, uint16_t n_burst, \
                      uint16_t len_burst, uint16_t src_gap, uint16_t dst_gap) {    \
        AIC_COPY_BLOCKS(row, 0, dst, src, n_burst, len_burst, src_gap, dst_gap);   \
    }
AIC_RAW_BLOCK_COPY(copy_gm_to_ubuf, copy_gm_to_ub)
AIC_RAW_BLOCK_COPY(copy_ubuf_to_gm, copy_ub_to_gm)
AIC_RAW_BLOCK_COPY(copy_ubuf_to_ubuf, copy_ub_to_ub)
AIC_RAW_BLOCK_COPY(copy_cbuf_to_gm, copy_l1_to_gm)
AIC_RAW_BLOCK_COPY(copy_ubuf_to_cbuf, copy_ub_to_l1)
#undef AIC_RAW_BLOCK_COPY

AIC_API void copy_cbuf_to_ubuf(void *dst, const void *src, bool sub_block, uint16_t n_burst,
                               uint16_t len_burst, uint16_t src_gap, uint16_t dst_gap) {
    asc_copy_l12ub(dst, src, sub_block, n_burst, len_burst, src_gap, dst_gap);
}

typedef enum {
    PAD_NONE,
    PAD_MODE1,
    PAD_MODE2,
    PAD_MODE3,
    PAD_MODE4,
    PAD_MODE5,
    PAD_MODE6,
    PAD_MODE7,
    PAD_MODE8
} pad_t;

AIC_API void copy_gm_to_cbuf(void *dst, const void *src, AIC_STREAM_ID, uint16_t n_burst,
                             uint16_t len_burst, uint16_t src_gap, uint16_t dst_gap, pad_t mode) {
    aic_load_channels(dst, src, n_burst, len_burst, (uint8_t)mode, src_gap, dst_gap);
}

#define AIC_RAW_UNALIGNED_COPIES(bits)                                                             \
    AIC_API void copy_gm_to_ubuf_align_b##bits(                                                    \
        void *dst, const void *src, AIC_STREAM_ID, uint16_t n_burst, uint32_t bytes, uint8_t left, \
        uint8_t right, uint32_t src_gap, uint32_t dst_gap) {                                       \
        aic_load_bytes_with_gaps(bits / 8, dst, src, n_burst, bytes, left, right, src_gap,         \
                                 dst_gap);                                                         \
    }                                                                                              \
    AIC_API void copy_ubuf_to_gm_align_b##bits(                                                    \
        void *dst, const void *src, AIC_STREAM_ID, uint16_t n_burst, uint32_t bytes, uint8_t left, \
        uint8_t right, uint32_t src_gap, uint32_t dst_gap) {                                       \
        asc_copy_ub2gm_align(dst, src, n_burst, bytes, left, right, src_gap, dst_gap);             \
    }
AIC_RAW_UNALIGNED_COPIES(8)
AIC_RAW_UNALIGNED_COPIES(16)
AIC_RAW_UNALIGNED_COPIES(32)
#undef AIC_RAW_UNALIGNED_COPIES

#define AIC_RAW_STRIDED_LOAD(T)                                                                   \
    AIC_TYPED_API void copy_gm_to_ubuf_align_v2(                                                  \
        T *dst, const T *src, AIC_STREAM_ID, uint32_t n_burst, uint32_t bytes, uint8_t left,      \
        uint8_t right, bool constant_pad, uint8_t l2, uint64_t src_stride, uint32_t dst_stride) { \
        aic_load_bytes(sizeof(T), dst, src, n_burst, bytes, left, right, constant_pad, l2,        \
                       src_stride, dst_stride);                                                   \
    }
AIC_FOR_COPY_TYPES(AIC_RAW_STRIDED_LOAD)

AIC_API void copy_ubuf_to_gm_align_v2(void *dst, const void *src, AIC_STREAM_ID, uint32_t n_burst,
                                      uint32_t bytes, uint8_t l2, uint64_t dst_stride,
                                      uint32_t src_stride) {
    aic_store_bytes(dst, src, n_burst, bytes, l2, dst_stride, src_stride);
}

#define AIC_RAW_NZ_LOAD(suffix, element)                                                           \
    AIC_API void copy_gm_to_cbuf_multi_nd2nz_##suffix(                                             \
        void *dst, const void *src, AIC_STREAM_ID, uint16_t matrices, uint16_t rows,               \
        uint16_t columns, uint16_t src_matrix_stride, uint16_t src_stride, uint16_t column_stride, \
        uint16_t row_stride, uint16_t dst_matrix_stride) {                                         \
        aic_load_nz(element, dst, src, matrices, rows, columns, src_matrix_stride, src_stride,     \
                    column_stride, row_stride, dst_matrix_stride);                                 \
    }
AIC_RAW_NZ_LOAD(b8, 1)
AIC_RAW_NZ_LOAD(b16, 2)
AIC_RAW_NZ_LOAD(b32s, 4)
#undef AIC_RAW_NZ_LOAD

AIC_API void set_mov_pad_val(uint64_t bits) {
    aic_set_spr(AIC_SPR_MOV_PAD_VAL, bits);
}

AIC_API void set_pad_val_outtoub(uint64_t bits) {
    set_mov_pad_val(bits);
}

#endif
