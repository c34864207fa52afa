/* Copies into and out of L1, apart from the cube's own loads. */
#ifndef AICSIM_BUILTINS_L1_H
#define AICSIM_BUILTINS_L1_H

#include "builtins/dma.h"

AIC_BLOCK_COPY(copy_cbuf_to_gm, copy_l1_to_gm, __gm__, __cbuf__)
AIC_BLOCK_COPY(copy_ubuf_to_cbuf, copy_ub_to_l1, __cbuf__, __ubuf__)

AIC_API void copy_cbuf_to_ubuf(__ubuf__ void *dst, const __cbuf__ void *src, bool sub_block,
                               uint16_t n_burst, uint16_t len_burst, uint16_t src_gap,
                               uint16_t dst_gap) {
    AIC_COPY_BLOCKS(copy_l1_to_ub, 0, dst, src, n_burst, len_burst, src_gap, dst_gap,
                    .sub_block = sub_block);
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

#define AIC_LAST_WIDENING_MODE 5

/* Mode 0 is a plain copy, and the rest are those of copy_channels. Gaps are in blocks. */
AIC_API void aic_load_channels(aic_pointer dst, aic_pointer src, uint32_t count, uint32_t blocks,
                               uint8_t mode, uint64_t src_gap, uint32_t dst_gap) {
    if (mode == 0) {
        AIC_COPY_BLOCKS(copy_gm_to_l1, 0, dst, src, count, blocks, src_gap, dst_gap);
        return;
    }
    uint64_t stride = mode <= AIC_LAST_WIDENING_MODE ? 1 + dst_gap : blocks + src_gap;
    AIC_CONTROL(copy_channels, .src = AIC_GLOBAL(src), .dst = AIC_LOCAL(dst),
                .stride = (uint32_t)stride, .count = count, .blocks = (uint16_t)blocks,
                .mode = mode);
}

AIC_API void copy_gm_to_cbuf(__cbuf__ void *dst, const __gm__ void *src, AIC_STREAM_ID,
                             uint16_t n_burst, uint16_t len_burst, uint16_t src_gap,
                             uint16_t dst_gap, pad_t mode) {
    aic_load_channels(dst, src, n_burst, len_burst, (uint8_t)mode, src_gap, dst_gap);
}

AIC_API void copy_gm_to_cbuf(__cbuf__ void *dst, const __gm__ void *src, uint64_t config,
                             pad_t mode) {
    copy_gm_to_cbuf(dst, src, 0, AIC_BURSTS_OF(config), mode);
}

/* Strides are in blocks, from start to start. */
AIC_API void copy_gm_to_cbuf_v2(__cbuf__ void *dst, const __gm__ void *src, AIC_STREAM_ID,
                                uint32_t n_burst, uint32_t len_burst, uint8_t mode,
                                aic_mode cache_mode, uint64_t src_stride, uint32_t dst_stride) {
    if (mode == 0)
        AIC_ISSUE(copy_gm_to_l1_bytes, AIC_U8, AIC_NONE, 0, .gm = AIC_GLOBAL(src),
                  .gm_stride = src_stride * AIC_BLOCK_BYTES, .local = AIC_LOCAL(dst),
                  .local_stride = aic_stride_after(0, dst_stride),
                  .bytes = len_burst * AIC_BLOCK_BYTES, .count = n_burst,
                  .l2 = aic_l2_policy_of(cache_mode));
    else
        aic_load_channels(dst, src, n_burst, len_burst, mode, src_stride - len_burst,
                          dst_stride - 1);
}

AIC_REGISTER_WRITER(set_mte2_nz_para, NZ_PARA)

/* The operands of an NZ copy whose destination is described by NZ_PARA. */
AIC_API aic_nz_copy aic_nz_copy_from_register(aic_pointer dst, aic_pointer src, uint64_t src_stride,
                                              aic_mode cache_mode, uint16_t rows, uint32_t columns,
                                              uint64_t src_matrix_stride, bool small_c0) {
    uint64_t layout = aic_get_spr(AIC_SPR_NZ_PARA);
    aic_nz_copy copy = {.src = AIC_GLOBAL(src),
                        .src_stride = src_stride,
                        .src_matrix_stride = src_matrix_stride,
                        .dst = AIC_LOCAL(dst),
                        .columns = columns,
                        .rows = rows,
                        .matrices = (uint16_t)layout,
                        .dst_column_stride = (uint16_t)(layout >> 32),
                        .dst_row_stride = (uint16_t)(layout >> 16),
                        .dst_matrix_stride = (uint32_t)(layout >> 48) * AIC_BLOCK_BYTES,
                        .l2 = aic_l2_policy_of(cache_mode),
                        .small_c0 = small_c0};
    return copy;
}

#define AIC_NZ_FIELDS(copy)                                                              \
    (copy).src, (copy).src_stride, (copy).src_matrix_stride, (copy).dst, (copy).columns, \
        (copy).rows, (copy).matrices, (copy).dst_column_stride, (copy).dst_row_stride,   \
        (copy).dst_matrix_stride, (copy).l2, (copy).small_c0

/* The older form, whose source and matrix strides are in elements. */
AIC_API void aic_load_nz(size_t element, aic_pointer dst, aic_pointer src, uint16_t matrices,
                         uint16_t rows, uint16_t columns, uint16_t src_matrix_stride,
                         uint16_t src_stride, uint16_t column_stride, uint16_t row_stride,
                         uint16_t dst_matrix_stride) {
    AIC_ISSUE_SIZED(
        copy_nd_to_nz, element, 0, .src = AIC_GLOBAL(src), .src_stride = src_stride * element,
        .src_matrix_stride = src_matrix_stride * element, .dst = AIC_LOCAL(dst), .columns = columns,
        .rows = rows, .matrices = matrices, .dst_column_stride = column_stride,
        .dst_row_stride = row_stride, .dst_matrix_stride = (uint32_t)(dst_matrix_stride * element));
}

#define AIC_OLDER_NZ_LOAD(suffix, element)                                                     \
    AIC_API void copy_gm_to_cbuf_multi_nd2nz_##suffix(                                         \
        __cbuf__ void *dst, const __gm__ void *src, AIC_STREAM_ID, uint16_t matrices,          \
        uint16_t rows, uint16_t columns, uint16_t src_matrix_stride, uint16_t src_stride,      \
        uint16_t column_stride, uint16_t row_stride, uint16_t dst_matrix_stride) {             \
        aic_load_nz(element, dst, src, matrices, rows, columns, src_matrix_stride, src_stride, \
                    column_stride, row_stride, dst_matrix_stride);                             \
    }
AIC_OLDER_NZ_LOAD(b8, 1)
AIC_OLDER_NZ_LOAD(b16, 2)
AIC_OLDER_NZ_LOAD(b32s, 4)
#undef AIC_OLDER_NZ_LOAD

#define AIC_NEWER_NZ_LOAD(T, layout, row)                                                    \
    AIC_TYPED_API void copy_gm_to_cbuf_multi_##layout(                                       \
        __cbuf__ T *dst, const __gm__ T *src, AIC_STREAM_ID, uint64_t src_stride,            \
        aic_mode cache_mode, uint16_t rows, uint32_t columns, uint64_t src_matrix_stride,    \
        bool small_c0) {                                                                     \
        aic_nz_copy copy = aic_nz_copy_from_register(dst, src, src_stride, cache_mode, rows, \
                                                     columns, src_matrix_stride, small_c0);  \
        AIC_ISSUE(row, AIC_BITS_OF(T), AIC_NONE, 0, AIC_NZ_FIELDS(copy));                    \
    }

#define AIC_STRIDED_LOADS(T)                                                                      \
    AIC_NEWER_NZ_LOAD(T, nd2nz, copy_nd_to_nz)                                                    \
    AIC_NEWER_NZ_LOAD(T, dn2nz, copy_dn_to_nz)                                                    \
    AIC_TYPED_API void copy_gm_to_cbuf_align_v2(                                                  \
        __cbuf__ T *dst, const __gm__ T *src, AIC_STREAM_ID, uint32_t n_burst, uint32_t bytes,    \
        uint8_t left, uint8_t right, bool constant_pad, aic_mode cache_mode, uint64_t src_stride, \
        uint32_t dst_stride) {                                                                    \
        AIC_ISSUE(copy_gm_to_l1_bytes, AIC_BITS_OF(T), AIC_NONE, 0, AIC_GLOBAL(src), src_stride,  \
                  AIC_LOCAL(dst), dst_stride, bytes, n_burst, aic_pad_bytes(left, sizeof(T)),     \
                  aic_pad_bytes(right, sizeof(T)), constant_pad, aic_l2_policy_of(cache_mode));   \
    }
#if AIC_STRIDED_DMA
AIC_FOR_COPY_TYPES(AIC_STRIDED_LOADS)
#endif
#undef AIC_STRIDED_LOADS
#undef AIC_NEWER_NZ_LOAD

/* Image preprocessing. */
AIC_NOT_MODELLED(load_image_to_cbuf)
/* clang-format off */
#define X(number) AIC_NOT_MODELLED(set_aipp_spr_##number)
X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12) X(13) X(14) X(15) X(16) X(17)
X(18) X(19) X(20) X(21) X(22) X(23) X(24)
#undef X
/* clang-format on */

#endif
