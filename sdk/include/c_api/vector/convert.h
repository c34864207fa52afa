/* Casts, quantisation, and the arithmetic whose result has another type. */
#ifndef AICSIM_C_API_VECTOR_CONVERT_H
#define AICSIM_C_API_VECTOR_CONVERT_H

#include "c_api/vector/forms.h"

#define AIC_CAST_FORMS(D, S, name, rounding) \
    AIC_UNARY_FORMS(AIC_OLDER_API, D, S, name, vconv, TYPE, AIC_ROUND_##rounding)

#define X(D, S, name, raw_name) AIC_CAST_FORMS(D, S, name, NONE)
AIC_EXACT_CASTS(X)
#undef X

#define X(D, S, name, raw_name)            \
    AIC_CAST_FORMS(D, S, name, RINT)       \
    AIC_CAST_FORMS(D, S, name##_rn, RINT)  \
    AIC_CAST_FORMS(D, S, name##_rna, AWAY) \
    AIC_CAST_FORMS(D, S, name##_rd, FLOOR) \
    AIC_CAST_FORMS(D, S, name##_ru, CEIL)  \
    AIC_CAST_FORMS(D, S, name##_rz, TRUNC)
AIC_ROUNDING_CASTS(X)
#undef X
AIC_CAST_FORMS(half, float, asc_float2half_ro, ODD)

AIC_SCALAR_FORMS(AIC_OLDER_API, float, half, asc_axpy, vaxpy)
AIC_BINARY_FORMS(AIC_OLDER_API, float, half, asc_fma, vmla, TYPE)
AIC_BINARY_FORMS(AIC_OLDER_API, half, float, asc_add_relu, vaddrelu, TYPE)
AIC_BINARY_FORMS(AIC_OLDER_API, int8_t, half, asc_add_relu, vaddrelu, TYPE)
AIC_BINARY_FORMS(AIC_OLDER_API, int8_t, int16_t, asc_add_relu, vaddrelu, TYPE)
AIC_BINARY_FORMS(AIC_OLDER_API, half, float, asc_sub_relu, vsubrelu, TYPE)
AIC_BINARY_FORMS(AIC_OLDER_API, int8_t, half, asc_sub_relu, vsubrelu, TYPE)
AIC_BINARY_FORMS(AIC_OLDER_API, int8_t, int16_t, asc_sub_relu, vsubrelu, TYPE)
AIC_BINARY_FORMS(AIC_OLDER_API, int8_t, half, asc_mul_cast_half2int8, vmul, TYPE)
AIC_BINARY_FORMS(AIC_OLDER_API, uint8_t, half, asc_mul_cast_half2uint8, vmul, TYPE)

#define AIC_DEQ_FORMS(D, name, mode)                                                        \
    AIC_STRIDED_UNARY(AIC_OLDER_API, D, int16_t, name, vdeq8, TYPE, mode)                   \
    AIC_COUNTED_FORMS(AIC_OLDER_API, name, (__ubuf__ D * dst, const __ubuf__ int16_t *src), \
                      (dst, src), 1, 1, 1, 8, 8)
#define X(D)                                                \
    AIC_DEQ_FORMS(D, asc_deq_int162b8_l, 0)                 \
    AIC_DEQ_FORMS(D, asc_deq_int162b8_h, AIC_DEQ_HIGH_HALF) \
    AIC_DEQ_FORMS(D, asc_vdeq_int162b8_l, AIC_DEQ_TABLE)    \
    AIC_DEQ_FORMS(D, asc_vdeq_int162b8_h, AIC_DEQ_TABLE | AIC_DEQ_HIGH_HALF)
X(int8_t)
X(uint8_t)
#undef X

enum { ASC_VDEQ_SIZE = AIC_DEQ_TABLE_WORDS };

AIC_OLDER_API void asc_set_deq_scale(half scale) {
    aic_set_spr(AIC_SPR_DEQSCALE, AIC_BITS(scale));
}

AIC_OLDER_API void asc_set_deq_scale(float scale, int16_t offset, bool is_signed) {
    aic_set_spr(AIC_SPR_DEQSCALE, aic_deq_word(scale, offset, is_signed));
}

AIC_OLDER_API void asc_set_deq_scale(__ubuf__ uint64_t *table, const float scales[],
                                     const int16_t offsets[], const bool are_signed[]) {
    aic_set_deq_table(table, scales, offsets, are_signed);
}

#endif
