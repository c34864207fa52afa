/* The dialect's element types, and the aic_type of each. */
#ifndef AICSIM_SCALAR_TYPES_H
#define AICSIM_SCALAR_TYPES_H

#include "isa/types.h"

#include <stdbool.h>
#include <stddef.h>

typedef _Float16 half;
typedef __bf16 bfloat16_t;
/* Kernels for chips without the type test for it with #ifndef. */
#define bfloat16_t bfloat16_t
typedef half float16_t;
typedef float float32_t;

/* A macro, as it is for the vendor, so that `const GM_ADDR` points to constant bytes. */
#define GM_ADDR __gm__ uint8_t *

/* The scalar unit has no arithmetic on these. The 4-bit ones hold two elements. Each has the
 * compiler's name and Ascend C's, which the vendor's headers define for themselves. */
#ifdef __AICSIM_VENDOR_HEADERS__
#define AIC_STORAGE_TYPE(name, library_name) \
    struct name {                            \
        uint8_t bits;                        \
    }
#else
#define AIC_STORAGE_TYPE(name, library_name) \
    typedef struct library_name {            \
        uint8_t bits;                        \
    } name, library_name
/* In L0, with MX scales beside them. */
AIC_STORAGE_TYPE(aic_mx_e4m3, mx_fp8_e4m3_t);
AIC_STORAGE_TYPE(aic_mx_e5m2, mx_fp8_e5m2_t);
#endif
AIC_STORAGE_TYPE(float8_e4m3_t, fp8_e4m3fn_t);
AIC_STORAGE_TYPE(float8_e5m2_t, fp8_e5m2_t);
AIC_STORAGE_TYPE(float8_e8m0_t, fp8_e8m0_t);
AIC_STORAGE_TYPE(float4_e2m1x2_t, fp4x2_e2m1_t);
AIC_STORAGE_TYPE(float4_e1m2x2_t, fp4x2_e1m2_t);
AIC_STORAGE_TYPE(int4x2_t, int4b_t);
typedef struct hifloat8_t {
    uint8_t bits;
} hifloat8_t;

/* X(C type, aic_type) */
#define AIC_ELEMENT_TYPES(X)     \
    X(float, AIC_F32)            \
    X(half, AIC_F16)             \
    X(bfloat16_t, AIC_BF16)      \
    X(int8_t, AIC_I8)            \
    X(uint8_t, AIC_U8)           \
    X(bool, AIC_U8)              \
    X(int16_t, AIC_I16)          \
    X(uint16_t, AIC_U16)         \
    X(int32_t, AIC_I32)          \
    X(uint32_t, AIC_U32)         \
    X(int64_t, AIC_I64)          \
    X(uint64_t, AIC_U64)         \
    X(int4x2_t, AIC_I4)          \
    X(float8_e4m3_t, AIC_E4M3)   \
    X(float8_e5m2_t, AIC_E5M2)   \
    X(hifloat8_t, AIC_HIF8)      \
    X(float8_e8m0_t, AIC_E8M0)   \
    X(float4_e2m1x2_t, AIC_E2M1) \
    X(float4_e1m2x2_t, AIC_E1M2)

/* AIC_TYPE_OF(T) is a constant, and AIC_NONE for any other type. */
#ifdef __cplusplus
template <typename T> inline constexpr aic_type aic_type_of = AIC_NONE;
template <typename T> inline constexpr aic_type aic_type_of<const T> = aic_type_of<T>;
#define AIC_SPECIALISE(T, type) template <> inline constexpr aic_type aic_type_of<T> = type;
AIC_ELEMENT_TYPES(AIC_SPECIALISE)
#ifndef __AICSIM_VENDOR_HEADERS__
AIC_SPECIALISE(mx_fp8_e4m3_t, AIC_E4M3)
AIC_SPECIALISE(mx_fp8_e5m2_t, AIC_E5M2)
#endif
#define AIC_TYPE_OF(T) aic_type_of<T>
#else
/* The headers use it thousands of times, so a _Generic would double the time of every build. */
#define AIC_ASSOCIATE(T, type) __attribute__((overloadable)) char(*aic_sized_as(T *))[1 + (type)];
AIC_ELEMENT_TYPES(AIC_ASSOCIATE)
AIC_ASSOCIATE(void, AIC_NONE)
#define AIC_TYPE_OF(T) ((int)sizeof *aic_sized_as((T *)0) - 1)
#endif

/* The type that instructions which only move bits take for T. */
#define AIC_BITS_OF(T) \
    (sizeof(T) == 1 ? AIC_U8 : sizeof(T) == 2 ? AIC_U16 : sizeof(T) == 4 ? AIC_U32 : AIC_U64)

#endif
