/* Arithmetic, logic, comparison and selection. */
#ifndef AICSIM_C_API_VECTOR_ARITHMETIC_H
#define AICSIM_C_API_VECTOR_ARITHMETIC_H

#include "c_api/vector/forms.h"

AIC_CALLS(AIC_NUMBERS, AIC_BINARY_FORMS, asc_add, vadd, TYPE)
AIC_CALLS(AIC_NUMBERS, AIC_BINARY_FORMS, asc_sub, vsub, TYPE)
AIC_CALLS(AIC_NUMBERS, AIC_BINARY_FORMS, asc_mul, vmul, TYPE)
AIC_CALLS(AIC_FLOATS, AIC_BINARY_FORMS, asc_div, vdiv, TYPE)
AIC_CALLS(AIC_NUMBERS, AIC_BINARY_FORMS, asc_max, vmax, TYPE)
AIC_CALLS(AIC_NUMBERS, AIC_BINARY_FORMS, asc_min, vmin, TYPE)
AIC_CALLS(AIC_SHORTS, AIC_BINARY_FORMS, asc_and, vand, BITS)
AIC_CALLS(AIC_SHORTS, AIC_BINARY_FORMS, asc_or, vor, BITS)
AIC_CALLS(AIC_NUMBERS, AIC_BINARY_FORMS, asc_add_relu, vaddrelu, TYPE)
AIC_CALLS(AIC_NUMBERS, AIC_BINARY_FORMS, asc_sub_relu, vsubrelu, TYPE)
AIC_CALLS(AIC_FLOATS, AIC_BINARY_FORMS, asc_fma, vmla, TYPE)
AIC_CALLS(AIC_FLOATS, AIC_BINARY_FORMS, asc_mul_add, vmadd, TYPE)
AIC_CALLS(AIC_FLOATS, AIC_BINARY_FORMS, asc_mul_add_relu, vmaddrelu, TYPE)

AIC_CALLS(AIC_FLOATS, AIC_UNARY_FORMS, asc_abs, vabs, TYPE, 0)
AIC_CALLS(AIC_NUMBERS, AIC_UNARY_FORMS, asc_relu, vrelu, TYPE, 0)
AIC_CALLS(AIC_FLOATS, AIC_UNARY_FORMS, asc_exp, vexp, TYPE, 0)
AIC_CALLS(AIC_FLOATS, AIC_UNARY_FORMS, asc_log, vln, TYPE, 0)
AIC_CALLS(AIC_FLOATS, AIC_UNARY_FORMS, asc_sqrt, vsqrt, TYPE, 0)
AIC_CALLS(AIC_FLOATS, AIC_UNARY_FORMS, asc_rsqrt, vrsqrt, TYPE, 0)
AIC_CALLS(AIC_FLOATS, AIC_UNARY_FORMS, asc_rcp, vrec, TYPE, 0)
AIC_CALLS(AIC_SHORTS, AIC_UNARY_FORMS, asc_not, vnot, BITS, 0)

AIC_CALLS(AIC_NUMBERS, AIC_SCALAR_FORMS, asc_add_scalar, vadds)
AIC_CALLS(AIC_NUMBERS, AIC_SCALAR_FORMS, asc_sub_scalar, vsubs)
AIC_CALLS(AIC_NUMBERS, AIC_SCALAR_FORMS, asc_mul_scalar, vmuls)
AIC_CALLS(AIC_NUMBERS, AIC_SCALAR_FORMS, asc_max_scalar, vmaxs)
AIC_CALLS(AIC_NUMBERS, AIC_SCALAR_FORMS, asc_min_scalar, vmins)
AIC_CALLS(AIC_FLOATS, AIC_SCALAR_FORMS, asc_leakyrelu, vlrelu)
AIC_CALLS(AIC_FLOATS, AIC_SCALAR_FORMS, asc_axpy, vaxpy)
AIC_CALLS(AIC_INTEGERS, AIC_SCALAR_FORMS, asc_shiftleft, vshl)
AIC_CALLS(AIC_INTEGERS, AIC_SCALAR_FORMS, asc_shiftright, vshr)
AIC_CALLS(AIC_SIGNED, AIC_SCALAR_FORMS, asc_shiftright_round, vshr_round)

#define AIC_COMPARE_FORMS(prefix, T, S, name, relation)                                            \
    AIC_STRIDED_COMPARE(prefix, T, S, name, name, name##_scalar, relation)                         \
    AIC_SYNC_FORM(prefix, name, (__ubuf__ T * src0, const __ubuf__ S *src1, AIC_BINARY_STRIDES),   \
                  (src0, src1, repeat, AIC_BINARY_STRIDE_FIELDS))                                  \
    AIC_SYNC_FORM(                                                                                 \
        prefix, name,                                                                              \
        (__ubuf__ void *dst, __ubuf__ T *src0, const __ubuf__ S *src1, AIC_BINARY_STRIDES),        \
        (dst, src0, src1, repeat, AIC_BINARY_STRIDE_FIELDS))                                       \
    AIC_SYNC_FORM(prefix, name##_scalar,                                                           \
                  (__ubuf__ void *dst, __ubuf__ T *src, S value, AIC_UNARY_STRIDES),               \
                  (dst, src, value, repeat, dst_block_stride, src_block_stride, dst_repeat_stride, \
                   src_repeat_stride))
AIC_CALLS(AIC_NUMBERS, AIC_COMPARE_FORMS, asc_lt, AIC_LT)
AIC_CALLS(AIC_NUMBERS, AIC_COMPARE_FORMS, asc_gt, AIC_GT)
AIC_CALLS(AIC_NUMBERS, AIC_COMPARE_FORMS, asc_eq, AIC_EQ)
AIC_CALLS(AIC_NUMBERS, AIC_COMPARE_FORMS, asc_le, AIC_LE)
AIC_CALLS(AIC_NUMBERS, AIC_COMPARE_FORMS, asc_ge, AIC_GE)
AIC_CALLS(AIC_NUMBERS, AIC_COMPARE_FORMS, asc_ne, AIC_NE)

AIC_OLDER_API void asc_set_cmp_mask(const __ubuf__ void *src) {
    AIC_VECTOR(compare_mask, load_cmpmask, AIC_NONE, AIC_NONE, AIC_LOCAL(src));
}

AIC_OLDER_API void asc_get_cmp_mask(__ubuf__ void *dst) {
    AIC_VECTOR(compare_mask, store_cmpmask, AIC_NONE, AIC_NONE, AIC_LOCAL(dst));
}

#define AIC_SELECT_FORMS(prefix, T, S, name)                                                 \
    prefix void name(__ubuf__ T *dst, const __ubuf__ S *src0, const __ubuf__ S *src1,        \
                     AIC_BINARY_STRIDES) {                                                   \
        AIC_VECTOR(vector_select, vsel_cmpmask, AIC_BITS_OF(T), AIC_NONE, 0, AIC_LOCAL(dst), \
                   AIC_LOCAL(src0), AIC_LOCAL(src1), 0, repeat, AIC_SELECT_SAME_BITS, 0,     \
                   AIC_BINARY_STRIDE_FIELDS);                                                \
    }                                                                                        \
    AIC_COUNTED_FORMS(prefix, name,                                                          \
                      (__ubuf__ T * dst, const __ubuf__ S *src0, const __ubuf__ S *src1),    \
                      (dst, src0, src1), 1, 1, 1, 1, 8, 8, 8)
AIC_CALLS(AIC_FLOATS, AIC_SELECT_FORMS, asc_select)

#endif
