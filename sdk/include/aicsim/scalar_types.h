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
#define GM_ADDR uint8_t *

/* The scalar unit has no arithmetic on these. The 4-bit ones hold two elements. */
#define AIC_STORAGE_TYPE(name) \
    typedef struct name {      \
        uint8_t bits;          \
    } name
AIC_STORAGE_TYPE(fp8_e4m3fn_t);
AIC_STORAGE_TYPE(fp8_e5m2_t);
AIC_STORAGE_TYPE(fp8_e8m0_t);
AIC_STORAGE_TYPE(hifloat8_t);
AIC_STORAGE_TYPE(fp4x2_e2m1_t);
AIC_STORAGE_TYPE(fp4x2_e1m2_t);
typedef fp8_e4m3fn_t float8_e4m3_t;
typedef fp8_e5m2_t float8_e5m2_t;
typedef fp8_e8m0_t float8_e8m0_t;
typedef fp4x2_e2m1_t float4_e2m1x2_t;
typedef fp4x2_e1m2_t float4_e1m2x2_t;

/* The vendor's headers define the other names themselves. */
#ifdef __AICSIM_VENDOR_HEADERS__
AIC_STORAGE_TYPE(int4x2_t);
#else
AIC_STORAGE_TYPE(int4b_t);
typedef int4b_t int4x2_t;
/* In L0, with MX scales beside them. */
AIC_STORAGE_TYPE(mx_fp8_e4m3_t);
AIC_STORAGE_TYPE(mx_fp8_e5m2_t);
#endif

/* X(C type, aic_type) */
#define AIC_ELEMENT_TYPES(X)  \
    X(float, AIC_F32)         \
    X(half, AIC_F16)          \
    X(bfloat16_t, AIC_BF16)   \
    X(int8_t, AIC_I8)         \
    X(uint8_t, AIC_U8)        \
    X(bool, AIC_U8)           \
    X(int16_t, AIC_I16)       \
    X(uint16_t, AIC_U16)      \
    X(int32_t, AIC_I32)       \
    X(uint32_t, AIC_U32)      \
    X(int64_t, AIC_I64)       \
    X(uint64_t, AIC_U64)      \
    X(int4x2_t, AIC_I4)       \
    X(fp8_e4m3fn_t, AIC_E4M3) \
    X(fp8_e5m2_t, AIC_E5M2)   \
    X(hifloat8_t, AIC_HIF8)   \
    X(fp8_e8m0_t, AIC_E8M0)   \
    X(fp4x2_e2m1_t, AIC_E2M1) \
    X(fp4x2_e1m2_t, AIC_E1M2)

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
#define AIC_ASSOCIATE(T, type) T * : type,
#define AIC_TYPE_OF(T) _Generic((T *)0, AIC_ELEMENT_TYPES(AIC_ASSOCIATE) default: AIC_NONE)
#endif

/* The type that instructions which only move bits take for T. */
#define AIC_BITS_OF(T) \
    (sizeof(T) == 1 ? AIC_U8 : sizeof(T) == 2 ? AIC_U16 : sizeof(T) == 4 ? AIC_U32 : AIC_U64)

#endif
