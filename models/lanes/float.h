/* Float arithmetic on one host vector. f16 and bf16 are computed in f32, whose mantissa is wide
 * enough that rounding a sum, product, quotient or root a second time changes nothing. */
#ifndef AIC_MODELS_LANES_FLOAT_H
#define AIC_MODELS_LANES_FLOAT_H

#include "isa/numbers/numbers.h"
#include "models/host/simd.h"

AIC_INLINE aic_vf32 aic_load_float(aic_type type, const void *from) {
    if (type == AIC_F32)
        return aic_load_f32(from);
    return type == AIC_F16 ? aic_load_f16(from) : aic_load_bf16(from);
}

AIC_INLINE void aic_store_float(aic_type type, void *to, aic_vf32 x, bool saturates) {
    if (type == AIC_F32)
        aic_store_f32(to, aic_canonical(x));
    else if (type == AIC_F16)
        aic_store_f16_any_nan(to, saturates ? aic_saturate(x, AIC_F16_MAX) : aic_canonical(x));
    else
        aic_store_bf16(to, saturates ? aic_saturate(x, AIC_BF16_MAX) : x);
}

AIC_INLINE aic_vf32 aic_flush_subnormals(aic_type type, aic_vf32 x) {
    float least_normal = type == AIC_F16 ? 0x1p-14F : 0x1p-126F;
    return aic_select(aic_abs(x) < least_normal, aic_copysign(aic_splat(0), x), x);
}

/* Where the operands are equal or unordered the two orders give one each, and their bits are
 * combined: OR keeps a NaN and prefers -0. */
AIC_INLINE aic_vf32 aic_min(aic_vf32 a, aic_vf32 b) {
    return (aic_vf32)((aic_vi32)aic_min_of_numbers(a, b) | (aic_vi32)aic_min_of_numbers(b, a));
}

/* Here the sign is set only if both orders set it. */
AIC_INLINE aic_vf32 aic_max(aic_vf32 a, aic_vf32 b) {
    aic_vi32 one = (aic_vi32)aic_max_of_numbers(a, b);
    aic_vi32 other = (aic_vi32)aic_max_of_numbers(b, a);
    return (aic_vf32)((one & other) | ((one | other) & INT32_MAX));
}

AIC_INLINE aic_vf32 aic_relu(aic_vf32 x) {
    return aic_select(x <= 0, aic_splat(0), x);
}

/* The product of two f16 is exact in f32. The sum is rounded to odd, so that rounding it to f16
 * gives what one rounding would. */
AIC_INLINE aic_vf32 aic_fma_for_f16(aic_vf32 a, aic_vf32 b, aic_vf32 c) {
    aic_vf32 product = a * b;
    aic_vf32 sum = product + c;
    aic_vf32 from_c = sum - product;
    aic_vf32 error = (product - (sum - from_c)) + (c - from_c);
    aic_vu32 is_inexact = (aic_vu32)(aic_abs(error) > 0) & 1;
    aic_vu32 went_up = ((aic_vu32)error ^ (aic_vu32)sum) >> 31 & is_inexact;
    return (aic_vf32)(((aic_vu32)sum - went_up) | is_inexact);
}

AIC_INLINE aic_vf32 aic_round_lanes(aic_vf32 x, aic_rounding rounding) {
    if (rounding <= AIC_ROUND_RINT)
        return aic_rint(x);
    if (rounding == AIC_ROUND_FLOOR)
        return aic_floor(x);
    if (rounding == AIC_ROUND_CEIL)
        return -aic_floor(-x);
    aic_vf32 magnitude = aic_abs(x);
    aic_vf32 whole = aic_floor(magnitude);
    aic_vi32 goes_up = {0};
    if (rounding == AIC_ROUND_ODD)
        goes_up = (magnitude > whole) & (aic_rint(whole / 2) * 2 == whole);
    else if (rounding != AIC_ROUND_TRUNC)
        goes_up = magnitude - whole >= 0.5F;
    return aic_copysign(aic_select(goes_up, whole + 1, whole), x);
}

#endif
