/* Copies into and out of L1, apart from the cube's own loads. */
#ifndef AICSIM_C_API_DMA_L1_H
#define AICSIM_C_API_DMA_L1_H

#include "c_api/dma/ub.h"

#define AIC_LAST_WIDENING_MODE 5

/* Mode 0 is a plain copy, and the rest are those of copy_channels. Gaps are in blocks. */
AIC_API void aic_load_channels(void *dst, const void *src, uint32_t count, uint32_t blocks,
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

AIC_CONTIGUOUS_FORM(asc_copy_gm2l1, copy_gm_to_l1)
AIC_BURST_FORM(asc_copy_gm2l1, copy_gm_to_l1)

/* `size` counts the side that is in whole blocks. */
#define AIC_CHANNEL_FORMS(mode)                                                         \
    AIC_API void asc_copy_gm2l1_pad##mode(void *dst, const void *src, uint16_t n_burst, \
                                          uint16_t len_burst, uint16_t src_gap,         \
                                          uint16_t dst_gap) {                           \
        aic_load_channels(dst, src, n_burst, len_burst, mode, src_gap, dst_gap);        \
    }                                                                                   \
    AIC_API void asc_copy_gm2l1_pad##mode(void *dst, const void *src, uint32_t size) {  \
        aic_load_channels(dst, src, size / AIC_BLOCK_BYTES, 1, mode, 0, 0);             \
    }
AIC_CHANNEL_FORMS(1)
AIC_CHANNEL_FORMS(2)
AIC_CHANNEL_FORMS(3)
AIC_CHANNEL_FORMS(4)
AIC_CHANNEL_FORMS(5)
AIC_CHANNEL_FORMS(6)
AIC_CHANNEL_FORMS(7)
AIC_CHANNEL_FORMS(8)

/* Strides are in blocks, from start to start. */
AIC_API void asc_copy_gm2l1(void *dst, const void *src, uint32_t n_burst, uint32_t len_burst,
                            uint8_t mode, uint64_t src_stride, uint32_t dst_stride) {
    if (mode == 0)
        AIC_ISSUE(copy_gm_to_l1_bytes, AIC_U8, AIC_NONE, 0, .gm = AIC_GLOBAL(src),
                  .gm_stride = src_stride * AIC_BLOCK_BYTES, .local = AIC_LOCAL(dst),
                  .local_stride = aic_stride_after(0, dst_stride),
                  .bytes = len_burst * AIC_BLOCK_BYTES, .count = n_burst);
    else
        aic_load_channels(dst, src, n_burst, len_burst, mode, src_stride - len_burst,
                          dst_stride - 1);
}

/* Copies from GM share their loop and padding registers, whichever buffer they fill. */
#define asc_set_gm2l1_loop_size asc_set_gm2ub_loop_size
#define asc_set_gm2l1_loop1_stride asc_set_gm2ub_loop1_stride
#define asc_set_gm2l1_loop2_stride asc_set_gm2ub_loop2_stride
#define asc_set_gm2l1_pad asc_set_gm2ub_pad

AIC_API void asc_set_gm2l1_nz_para(uint64_t config) {
    aic_set_spr(AIC_SPR_NZ_PARA, config);
}

/* The operands of an NZ copy whose destination is described by NZ_PARA. */
AIC_API aic_nz_copy aic_nz_copy_from_register(void *dst, const void *src, uint64_t src_stride,
                                              uint8_t cache_mode, uint16_t rows, uint32_t columns,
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
AIC_API void aic_load_nz(size_t element, void *dst, const void *src, uint16_t matrices,
                         uint16_t rows, uint16_t columns, uint16_t src_matrix_stride,
                         uint16_t src_stride, uint16_t column_stride, uint16_t row_stride,
                         uint16_t dst_matrix_stride) {
    AIC_ISSUE_SIZED(
        copy_nd_to_nz, element, 0, .src = AIC_GLOBAL(src), .src_stride = src_stride * element,
        .src_matrix_stride = src_matrix_stride * element, .dst = AIC_LOCAL(dst), .columns = columns,
        .rows = rows, .matrices = matrices, .dst_column_stride = column_stride,
        .dst_row_stride = row_stride, .dst_matrix_stride = (uint32_t)(dst_matrix_stride * element));
}

#define AIC_NZ_FORM(T)                                                                           \
    AIC_TYPED_API void asc_copy_gm2l1_nd2nz(                                                     \
        T *dst, const T *src, uint16_t matrices, uint16_t rows, uint16_t columns,                \
        uint16_t src_matrix_stride, uint16_t src_stride, uint16_t column_stride,                 \
        uint16_t row_stride, uint16_t dst_matrix_stride) {                                       \
        aic_load_nz(sizeof(T), dst, src, matrices, rows, columns, src_matrix_stride, src_stride, \
                    column_stride, row_stride, dst_matrix_stride);                               \
    }

#define AIC_REGISTER_NZ_FORM(T, name, row)                                                      \
    AIC_TYPED_API void name(T *dst, const T *src, uint64_t src_stride, aic_cache_mode mode,     \
                            uint16_t rows, uint32_t columns, uint64_t src_matrix_stride,        \
                            bool small_c0) {                                                    \
        aic_nz_copy copy = aic_nz_copy_from_register(dst, src, src_stride, mode, rows, columns, \
                                                     src_matrix_stride, small_c0);              \
        AIC_ISSUE(row, AIC_BITS_OF(T), AIC_NONE, 0, AIC_NZ_FIELDS(copy));                       \
    }

#define AIC_PADDED_L1_FORM(T)                                                                     \
    AIC_TYPED_API void asc_copy_gm2l1_align(                                                      \
        T *dst, const T *src, uint32_t n_burst, uint32_t len_burst, uint8_t left, uint8_t right,  \
        bool constant_pad, aic_cache_mode mode, uint64_t src_stride, uint32_t dst_stride) {       \
        AIC_ISSUE(copy_gm_to_l1_bytes, AIC_BITS_OF(T), AIC_NONE, 0, AIC_GLOBAL(src), src_stride,  \
                  AIC_LOCAL(dst), dst_stride, len_burst, n_burst, aic_pad_bytes(left, sizeof(T)), \
                  aic_pad_bytes(right, sizeof(T)), constant_pad, aic_l2_policy_of(mode));         \
    }

AIC_FOR_COPY_TYPES(AIC_NZ_FORM)

#if AIC_STRIDED_DMA
#define AIC_STRIDED_L1_LOADS(T)                                  \
    AIC_REGISTER_NZ_FORM(T, asc_copy_gm2l1_nd2nz, copy_nd_to_nz) \
    AIC_REGISTER_NZ_FORM(T, asc_copy_gm2l1_dn2nz, copy_dn_to_nz) \
    AIC_PADDED_L1_FORM(T)
AIC_FOR_COPY_TYPES(AIC_STRIDED_L1_LOADS)
#endif

AIC_BURST_FORM(asc_copy_l12gm, copy_l1_to_gm)

AIC_CONTIGUOUS_FORM(asc_copy_ub2l1, copy_ub_to_l1)
AIC_BURST_FORM(asc_copy_ub2l1, copy_ub_to_l1)

AIC_API void asc_copy_l12ub(void *dst, const void *src, bool sub_block, uint16_t n_burst,
                            uint16_t len_burst, uint16_t src_gap, uint16_t dst_gap) {
    AIC_COPY_BLOCKS(copy_l1_to_ub, 0, dst, src, n_burst, len_burst, src_gap, dst_gap,
                    .sub_block = sub_block);
}

#define asc_copy_gm2l1_sync(...) AIC_THEN_SYNC(asc_copy_gm2l1(__VA_ARGS__))
#define asc_copy_gm2l1_align_sync(...) AIC_THEN_SYNC(asc_copy_gm2l1_align(__VA_ARGS__))
#define asc_copy_gm2l1_nd2nz_sync(...) AIC_THEN_SYNC(asc_copy_gm2l1_nd2nz(__VA_ARGS__))
#define asc_copy_gm2l1_dn2nz_sync(...) AIC_THEN_SYNC(asc_copy_gm2l1_dn2nz(__VA_ARGS__))
#define asc_copy_gm2l1_pad1_sync(...) AIC_THEN_SYNC(asc_copy_gm2l1_pad1(__VA_ARGS__))
#define asc_copy_gm2l1_pad2_sync(...) AIC_THEN_SYNC(asc_copy_gm2l1_pad2(__VA_ARGS__))
#define asc_copy_gm2l1_pad3_sync(...) AIC_THEN_SYNC(asc_copy_gm2l1_pad3(__VA_ARGS__))
#define asc_copy_gm2l1_pad4_sync(...) AIC_THEN_SYNC(asc_copy_gm2l1_pad4(__VA_ARGS__))
#define asc_copy_gm2l1_pad5_sync(...) AIC_THEN_SYNC(asc_copy_gm2l1_pad5(__VA_ARGS__))
#define asc_copy_gm2l1_pad6_sync(...) AIC_THEN_SYNC(asc_copy_gm2l1_pad6(__VA_ARGS__))
#define asc_copy_gm2l1_pad7_sync(...) AIC_THEN_SYNC(asc_copy_gm2l1_pad7(__VA_ARGS__))
#define asc_copy_gm2l1_pad8_sync(...) AIC_THEN_SYNC(asc_copy_gm2l1_pad8(__VA_ARGS__))
#define asc_copy_l12gm_sync(...) AIC_THEN_SYNC(asc_copy_l12gm(__VA_ARGS__))
#define asc_copy_ub2l1_sync(...) AIC_THEN_SYNC(asc_copy_ub2l1(__VA_ARGS__))
#define asc_copy_l12ub_sync(...) AIC_THEN_SYNC(asc_copy_l12ub(__VA_ARGS__))

#endif
