/* Copies into and out of L1, apart from the cube's own loads. */
#ifndef AICSIM_C_API_DMA_L1_H
#define AICSIM_C_API_DMA_L1_H

#include "builtins/l1.h"
#include "c_api/dma/ub.h"

AIC_CONTIGUOUS_FORM(asc_copy_gm2l1, copy_gm_to_l1, __cbuf__, __gm__)
AIC_BURST_FORM(asc_copy_gm2l1, copy_gm_to_l1, __cbuf__, __gm__)

/* `size` counts the side that is in whole blocks. */
#define AIC_CHANNEL_FORMS(mode)                                                             \
    AIC_OLDER_API void asc_copy_gm2l1_pad##mode(__cbuf__ void *dst, const __gm__ void *src, \
                                                uint16_t n_burst, uint16_t len_burst,       \
                                                uint16_t src_gap, uint16_t dst_gap) {       \
        aic_load_channels(dst, src, n_burst, len_burst, mode, src_gap, dst_gap);            \
    }                                                                                       \
    AIC_OLDER_API void asc_copy_gm2l1_pad##mode(__cbuf__ void *dst, const __gm__ void *src, \
                                                uint32_t size) {                            \
        aic_load_channels(dst, src, size / AIC_BLOCK_BYTES, 1, mode, 0, 0);                 \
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
AIC_API void asc_copy_gm2l1(__cbuf__ void *dst, const __gm__ void *src, uint32_t n_burst,
                            uint32_t len_burst, uint8_t mode, uint64_t src_stride,
                            uint32_t dst_stride) {
    copy_gm_to_cbuf_v2(dst, src, 0, n_burst, len_burst, mode, 0, src_stride, dst_stride);
}

/* Copies from GM share their loop and padding registers, whichever buffer they fill. */
#define asc_set_gm2l1_loop_size asc_set_gm2ub_loop_size
#define asc_set_gm2l1_loop1_stride asc_set_gm2ub_loop1_stride
#define asc_set_gm2l1_loop2_stride asc_set_gm2ub_loop2_stride
#define asc_set_gm2l1_pad asc_set_gm2ub_pad

AIC_NEWER_API void asc_set_gm2l1_nz_para(uint64_t config) {
    aic_set_spr(AIC_SPR_NZ_PARA, config);
}

#define AIC_NZ_FORM(T)                                                                            \
    AIC_TYPED_API void asc_copy_gm2l1_nd2nz(                                                      \
        __cbuf__ T *dst, const __gm__ T *src, uint16_t matrices, uint16_t rows, uint16_t columns, \
        uint16_t src_matrix_stride, uint16_t src_stride, uint16_t column_stride,                  \
        uint16_t row_stride, uint16_t dst_matrix_stride) {                                        \
        aic_load_nz(sizeof(T), dst, src, matrices, rows, columns, src_matrix_stride, src_stride,  \
                    column_stride, row_stride, dst_matrix_stride);                                \
    }

#define AIC_REGISTER_NZ_FORM(T, layout)                                                 \
    AIC_TYPED_API void asc_copy_gm2l1_##layout(                                         \
        __cbuf__ T *dst, const __gm__ T *src, uint64_t src_stride, aic_cache_mode mode, \
        uint16_t rows, uint32_t columns, uint64_t src_matrix_stride, bool small_c0) {   \
        copy_gm_to_cbuf_multi_##layout(dst, src, 0, src_stride, mode, rows, columns,    \
                                       src_matrix_stride, small_c0);                    \
    }

#define AIC_PADDED_L1_FORM(T)                                                                      \
    AIC_TYPED_API void asc_copy_gm2l1_align(__cbuf__ T *dst, const __gm__ T *src,                  \
                                            uint32_t n_burst, uint32_t len_burst, uint8_t left,    \
                                            uint8_t right, bool constant_pad, aic_cache_mode mode, \
                                            uint64_t src_stride, uint32_t dst_stride) {            \
        copy_gm_to_cbuf_align_v2(dst, src, 0, n_burst, len_burst, left, right, constant_pad, mode, \
                                 src_stride, dst_stride);                                          \
    }

AIC_FOR_COPY_TYPES(AIC_NZ_FORM)

#if AIC_STRIDED_DMA
#define AIC_STRIDED_L1_LOADS(T)    \
    AIC_REGISTER_NZ_FORM(T, nd2nz) \
    AIC_REGISTER_NZ_FORM(T, dn2nz) \
    AIC_PADDED_L1_FORM(T)
AIC_FOR_COPY_TYPES(AIC_STRIDED_L1_LOADS)
#endif

AIC_BURST_FORM(asc_copy_l12gm, copy_l1_to_gm, __gm__, __cbuf__)

AIC_CONTIGUOUS_FORM(asc_copy_ub2l1, copy_ub_to_l1, __cbuf__, __ubuf__)
AIC_BURST_FORM(asc_copy_ub2l1, copy_ub_to_l1, __cbuf__, __ubuf__)

AIC_API void asc_copy_l12ub(__ubuf__ void *dst, const __cbuf__ void *src, bool sub_block,
                            uint16_t n_burst, uint16_t len_burst, uint16_t src_gap,
                            uint16_t dst_gap) {
    copy_cbuf_to_ubuf(dst, src, sub_block, n_burst, len_burst, src_gap, dst_gap);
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
