/* The calls with a repeat count and strides, which the C API and the builtins have under
 * different names. D and S are the element types of the destination and the sources. */
#ifndef AICSIM_VECTOR_STRIDED_H
#define AICSIM_VECTOR_STRIDED_H

#include "builtins/vector_issue.h"

/* AIC_FOR(AIC_FLOATS, DEFINE, ...) is DEFINE(prefix, T, T, ...) for each type T of a set. C needs
 * an overload for each; in C++ one template is quicker to parse, and takes any type. */
#ifdef __cplusplus
#define AIC_FOR(set, define, ...) \
    define(template <typename T> AIC_API, T, typename aic_undeduced<T>::type, __VA_ARGS__)
#else
#define AIC_FOR(set, define, ...) set(AIC_FOR_ONE, define, __VA_ARGS__)
#define AIC_FOR_ONE(T, define, ...) define(AIC_API, T, T, __VA_ARGS__)
#endif

#define AIC_FLOATS(X, ...) X(half, __VA_ARGS__) X(float, __VA_ARGS__)
#define AIC_SIGNED(X, ...) X(int16_t, __VA_ARGS__) X(int32_t, __VA_ARGS__)
#define AIC_UNSIGNED(X, ...) X(uint16_t, __VA_ARGS__) X(uint32_t, __VA_ARGS__)
#define AIC_INTEGERS(X, ...) AIC_SIGNED(X, __VA_ARGS__) AIC_UNSIGNED(X, __VA_ARGS__)
#define AIC_NUMBERS(X, ...) AIC_FLOATS(X, __VA_ARGS__) AIC_SIGNED(X, __VA_ARGS__)
#define AIC_MOVABLE(X, ...)      \
    AIC_FLOATS(X, __VA_ARGS__)   \
    AIC_INTEGERS(X, __VA_ARGS__) \
    X(bfloat16_t, __VA_ARGS__) X(int8_t, __VA_ARGS__) X(uint8_t, __VA_ARGS__)

/* Below, `kind` is TYPE for arithmetic, and BITS for what only moves or combines bits. */
#define AIC_SECOND_TYPE(D, S) (AIC_TYPE_OF(D) == AIC_TYPE_OF(S) ? AIC_NONE : AIC_TYPE_OF(D))

#define AIC_UNARY_STRIDES                                                 \
    uint8_t repeat, uint16_t dst_block_stride, uint16_t src_block_stride, \
        uint16_t dst_repeat_stride, uint16_t src_repeat_stride
#define AIC_UNARY_FIELDS(value, mode)                                                             \
    value, AIC_LOCAL(dst), AIC_LOCAL(src), dst_block_stride, src_block_stride, dst_repeat_stride, \
        src_repeat_stride, repeat, mode, 0

#define AIC_BINARY_STRIDES                                                                \
    uint8_t repeat, uint8_t dst_block_stride, uint8_t src0_block_stride,                  \
        uint8_t src1_block_stride, uint8_t dst_repeat_stride, uint8_t src0_repeat_stride, \
        uint8_t src1_repeat_stride
#define AIC_BINARY_STRIDE_FIELDS                                                                   \
    dst_block_stride, src0_block_stride, src1_block_stride, dst_repeat_stride, src0_repeat_stride, \
        src1_repeat_stride
#define AIC_BINARY_FIELDS(dst, mode) \
    AIC_LOCAL(dst), AIC_LOCAL(src0), AIC_LOCAL(src1), repeat, mode, 0, AIC_BINARY_STRIDE_FIELDS

#define AIC_REDUCE_STRIDES                                                 \
    uint8_t repeat, uint16_t dst_repeat_stride, uint16_t src_block_stride, \
        uint16_t src_repeat_stride
#define AIC_REDUCE_FIELDS(order, scope)                                                     \
    AIC_LOCAL(dst), AIC_LOCAL(src), dst_repeat_stride, src_block_stride, src_repeat_stride, \
        repeat, (uint8_t)(order), (uint8_t)(scope)

#define AIC_STRIDED_UNARY(prefix, D, S, name, row, kind, mode)                    \
    prefix void name(__ubuf__ D *dst, const __ubuf__ S *src, AIC_UNARY_STRIDES) { \
        AIC_VECTOR(vector_unary, row, AIC_##kind##_OF(S), AIC_SECOND_TYPE(D, S),  \
                   AIC_UNARY_FIELDS(0, mode));                                    \
    }

#define AIC_STRIDED_COPY(prefix, D, S, name)                                      \
    prefix void name(__ubuf__ D *dst, const __ubuf__ S *src, AIC_UNARY_STRIDES) { \
        aic_copy_repeats(AIC_BITS_OF(S), AIC_BUILTIN_FLAGS,                       \
                         (aic_vector_unary){AIC_UNARY_FIELDS(0, 0)});             \
    }

#define AIC_STRIDED_SCALAR(prefix, D, S, name, row)                                        \
    prefix void name(__ubuf__ D *dst, const __ubuf__ S *src, S value, AIC_UNARY_STRIDES) { \
        AIC_VECTOR(vector_unary, row, AIC_TYPE_OF(S), AIC_SECOND_TYPE(D, S),               \
                   AIC_UNARY_FIELDS(AIC_BITS(value), 0));                                  \
    }

#define AIC_STRIDED_BINARY(prefix, D, S, name, row, kind)                             \
    prefix void name(__ubuf__ D *dst, const __ubuf__ S *src0, const __ubuf__ S *src1, \
                     AIC_BINARY_STRIDES) {                                            \
        AIC_VECTOR(vector_binary, row, AIC_##kind##_OF(S), AIC_SECOND_TYPE(D, S),     \
                   AIC_BINARY_FIELDS(dst, 0));                                        \
    }

#define AIC_STRIDED_REDUCE(prefix, D, S, name, row, order)                         \
    prefix void name(__ubuf__ D *dst, const __ubuf__ S *src, AIC_REDUCE_STRIDES) { \
        AIC_VECTOR(vector_reduce, row, AIC_TYPE_OF(S), AIC_NONE,                   \
                   AIC_REDUCE_FIELDS(order, AIC_EACH_REPEAT));                     \
    }

#define AIC_STRIDED_COMPARE(prefix, T, S, into_register, into_ub, with_value, relation)            \
    prefix void into_register(__ubuf__ T *src0, const __ubuf__ S *src1, AIC_BINARY_STRIDES) {      \
        AIC_VECTOR(vector_binary, vcmp, AIC_TYPE_OF(T), AIC_NONE, AIC_BINARY_FIELDS(0, relation)); \
    }                                                                                              \
    prefix void into_ub(__ubuf__ void *dst, __ubuf__ T *src0, const __ubuf__ S *src1,              \
                        AIC_BINARY_STRIDES) {                                                      \
        AIC_VECTOR(vector_binary, vcmpv, AIC_TYPE_OF(T), AIC_NONE,                                 \
                   AIC_BINARY_FIELDS(dst, relation));                                              \
    }                                                                                              \
    prefix void with_value(__ubuf__ void *dst, __ubuf__ T *src, S value, AIC_UNARY_STRIDES) {      \
        AIC_VECTOR(vector_unary, vcmpvs, AIC_TYPE_OF(T), AIC_NONE,                                 \
                   AIC_UNARY_FIELDS(AIC_BITS(value), relation));                                   \
    }

#define AIC_STRIDED_MOVES(prefix, T, S, broadcast, compact)                                       \
    prefix void broadcast(__ubuf__ T *dst, const __ubuf__ S *src, uint16_t dst_block_stride,      \
                          uint16_t dst_repeat_stride, uint8_t repeat) {                           \
        AIC_VECTOR(vector_broadcast, vbrcb, AIC_BITS_OF(T), AIC_NONE, AIC_LOCAL(dst),             \
                   AIC_LOCAL(src), dst_block_stride, dst_repeat_stride, repeat);                  \
    }                                                                                             \
    prefix void compact(__ubuf__ T *dst, const __ubuf__ S *src, const __ubuf__ void *bits,        \
                        uint16_t repeat, uint8_t src_block_stride, aic_mode pattern,              \
                        uint16_t src_repeat_stride, uint8_t bits_repeat_stride) {                 \
        aic_compact(AIC_BITS_OF(T), AIC_BUILTIN_FLAGS,                                            \
                    (aic_vector_compact){AIC_LOCAL(dst), AIC_LOCAL(src), AIC_LOCAL(bits), repeat, \
                                         src_repeat_stride, src_block_stride, bits_repeat_stride, \
                                         pattern});                                               \
    }

#define AIC_SQUARE_TRANSPOSE(prefix, T, S, name)                                           \
    prefix void name(__ubuf__ T *dst, const __ubuf__ S *src) {                             \
        AIC_VECTOR(vector_transpose, vtranspose, AIC_BITS_OF(T), AIC_NONE, AIC_LOCAL(dst), \
                   AIC_LOCAL(src), 16, 16);                                                \
    }

/* X(destination, source, C API name, builtin's name) for the casts that are exact, and those that
 * round.
 */
#define AIC_EXACT_CASTS(X)                                   \
    X(float, half, asc_half2float, vconv_f162f32)            \
    X(float, bfloat16_t, asc_bfloat162float, vconv_bf162f32) \
    X(float, int16_t, asc_int162float, vconv_s162f32)        \
    X(half, int8_t, asc_int82half, vconv_s82f16)             \
    X(half, uint8_t, asc_uint82half, vconv_u82f16)           \
    X(half, int4x2_t, asc_int42half, vconv_s42f16)           \
    X(half, int32_t, asc_deq_int322half, vconv_deq)          \
    X(int16_t, int32_t, asc_int322int16, vconv_s322s16)      \
    X(int64_t, int32_t, asc_int322int64, vconv_s322s64)      \
    X(int32_t, int64_t, asc_int642int32, vconv_s642s32)

#define AIC_ROUNDING_CASTS(X)                                  \
    X(half, float, asc_float2half, vconv_f322f16)              \
    X(bfloat16_t, float, asc_float2bfloat16, vconv_f322bf16)   \
    X(float, float, asc_float2float, vconv_f322f32)            \
    X(int16_t, float, asc_float2int16, vconv_f322s16)          \
    X(int32_t, float, asc_float2int32, vconv_f322s32)          \
    X(int64_t, float, asc_float2int64, vconv_f322s64)          \
    X(int4x2_t, half, asc_half2int4, vconv_f162s4)             \
    X(int8_t, half, asc_half2int8, vconv_f162s8)               \
    X(uint8_t, half, asc_half2uint8, vconv_f162u8)             \
    X(int16_t, half, asc_half2int16, vconv_f162s16)            \
    X(int32_t, half, asc_half2int32, vconv_f162s32)            \
    X(int32_t, bfloat16_t, asc_bfloat162int32, vconv_bf162s32) \
    X(half, int16_t, asc_int162half, vconv_s162f16)            \
    X(float, int32_t, asc_int322float, vconv_s322f32)          \
    X(float, int64_t, asc_int642float, vconv_s642f32)

#endif
