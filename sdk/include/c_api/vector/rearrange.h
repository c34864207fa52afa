/* Filling, copying, gathering, compacting and transposing. */
#ifndef AICSIM_C_API_VECTOR_REARRANGE_H
#define AICSIM_C_API_VECTOR_REARRANGE_H

#include "c_api/vector/forms.h"

#define AIC_COPY_FORMS(prefix, D, S, name)                                                       \
    AIC_STRIDED_COPY(prefix, D, S, name)                                                         \
    AIC_COUNTED_FORMS(prefix, name, (__ubuf__ D * dst, const __ubuf__ S *src), (dst, src), 1, 1, \
                      1, 8, 8)
AIC_CALLS(AIC_INTEGERS, AIC_COPY_FORMS, asc_copy)

#define AIC_DUPLICATE_FORMS(prefix, T, S, name)                                                   \
    prefix void name(__ubuf__ T *dst, S value, uint8_t repeat, uint16_t dst_block_stride,         \
                     uint16_t dst_repeat_stride) {                                                \
        AIC_VECTOR(vector_unary, vdup, AIC_BITS_OF(T), AIC_NONE, AIC_BITS(value), AIC_LOCAL(dst), \
                   0, dst_block_stride, 0, dst_repeat_stride, 0, repeat, 0, 0);                   \
    }                                                                                             \
    AIC_COUNTED_FORMS(prefix, name, (__ubuf__ T * dst, S value), (dst, value), 1, 1, 8)
AIC_CALLS(AIC_MOVABLE, AIC_DUPLICATE_FORMS, asc_duplicate)

/* asc_reduce is GatherMask, and asc_squeeze its older form, whose bits follow each other. */
#define AIC_MOVE_FORMS(prefix, T, S, broadcast, compact, squeeze)                            \
    AIC_STRIDED_MOVES(prefix, T, S, broadcast, compact)                                      \
    AIC_SYNC_FORM(prefix, broadcast,                                                         \
                  (__ubuf__ T * dst, const __ubuf__ S *src, uint16_t block_stride,           \
                   uint16_t repeat_stride, uint8_t repeat),                                  \
                  (dst, src, block_stride, repeat_stride, repeat))                           \
    AIC_COUNTED_FORMS(prefix, compact,                                                       \
                      (__ubuf__ T * dst, const __ubuf__ S *src, const __ubuf__ void *bits),  \
                      (dst, src, bits), 1, 1, 0, 8, 0)                                       \
    prefix void squeeze(__ubuf__ T *dst, const __ubuf__ S *src, const __ubuf__ void *bits,   \
                        uint8_t repeat, uint8_t, uint8_t src_block_stride, uint8_t, uint8_t, \
                        uint8_t src_repeat_stride, uint8_t bits_repeat_stride) {             \
        compact(dst, src, bits, repeat, src_block_stride, 0, src_repeat_stride,              \
                bits_repeat_stride);                                                         \
    }
AIC_CALLS(AIC_UNSIGNED, AIC_MOVE_FORMS, asc_brcb, asc_reduce, asc_squeeze)

#define AIC_TRANSPOSE_FORMS(prefix, T, S, name) \
    AIC_SQUARE_TRANSPOSE(prefix, T, S, name)    \
    AIC_SYNC_FORM(prefix, name, (__ubuf__ T * dst, const __ubuf__ S *src), (dst, src))
AIC_CALLS_OF(AIC_API, AIC_SHORTS, AIC_TRANSPOSE_FORMS, asc_transpose)

AIC_OLDER_API int64_t asc_get_rsvd_count(void) {
    return (int64_t)aic_get_spr(AIC_SPR_RSVD_CNT);
}

#define AIC_GATHER_FORMS(prefix, T, S, name)                                                       \
    prefix void name(__ubuf__ T *dst, const __ubuf__ S *src, const __ubuf__ uint32_t *offsets,     \
                     uint16_t dst_repeat_stride, uint8_t repeat) {                                 \
        AIC_VECTOR(vector_indexed, vgather, AIC_BITS_OF(T), AIC_NONE, AIC_LOCAL(dst),              \
                   AIC_LOCAL(src), AIC_LOCAL(offsets), 1, dst_repeat_stride, repeat);              \
    }                                                                                              \
    AIC_COUNTED_FORMS(prefix, name,                                                                \
                      (__ubuf__ T * dst, const __ubuf__ S *src, const __ubuf__ uint32_t *offsets), \
                      (dst, src, offsets), 8, 1)
AIC_CALLS(AIC_MOVABLE, AIC_GATHER_FORMS, asc_gather)

#define AIC_BLOCK_GATHER_PARAMETERS                                                  \
    (__ubuf__ void *dst, const __ubuf__ void *src, const __ubuf__ uint32_t *offsets, \
     uint16_t dst_repeat_stride, uint8_t dst_block_stride, uint8_t repeat)

AIC_OLDER_API void asc_gather_datablock AIC_BLOCK_GATHER_PARAMETERS {
    AIC_VECTOR(vector_indexed, vgatherb, AIC_NONE, AIC_NONE, AIC_LOCAL(dst), AIC_LOCAL(src),
               AIC_LOCAL(offsets), dst_block_stride, dst_repeat_stride, repeat);
}
AIC_SYNC_FORM(AIC_OLDER_API, asc_gather_datablock, AIC_BLOCK_GATHER_PARAMETERS,
              (dst, src, offsets, dst_repeat_stride, dst_block_stride, repeat))

/* `blocks` points to eight pointers. */
AIC_API void asc_set_va_reg(ub_addr8_t which, aic_pointer blocks) {
    aic_set_address_register(which, (const uint64_t *)blocks);
}

#define AIC_LIST_PARAMETERS \
    ub_addr8_t dst, ub_addr8_t src, uint8_t repeat, uint16_t dst_stride, uint16_t src_stride
#define AIC_LIST_ARGUMENTS dst, src, repeat, dst_stride, src_stride

AIC_API void asc_transto5hd_b32(AIC_LIST_PARAMETERS) {
    aic_transpose_lists(AIC_U32, AIC_LIST_ARGUMENTS, false, false);
}

AIC_API void asc_transto5hd_b16(AIC_LIST_PARAMETERS) {
    aic_transpose_lists(AIC_U16, AIC_LIST_ARGUMENTS, false, false);
}

AIC_API void asc_transto5hd_b8(AIC_LIST_PARAMETERS, bool dst_high, bool src_high) {
    aic_transpose_lists(AIC_U8, AIC_LIST_ARGUMENTS, dst_high, src_high);
}

AIC_SYNC_FORM(AIC_API, asc_transto5hd_b32, (AIC_LIST_PARAMETERS), (AIC_LIST_ARGUMENTS))
AIC_SYNC_FORM(AIC_API, asc_transto5hd_b16, (AIC_LIST_PARAMETERS), (AIC_LIST_ARGUMENTS))
AIC_SYNC_FORM(AIC_API, asc_transto5hd_b8, (AIC_LIST_PARAMETERS, bool dst_high, bool src_high),
              (AIC_LIST_ARGUMENTS, dst_high, src_high))

#endif
