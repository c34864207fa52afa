/* HiFloat8 on one host vector, with the results of isa/numbers/hif8.c. A code is a prefix that
 * tells the width of the exponent's field, then that field, then what is left for the mantissa.
 * Comparisons give -1 where they hold, so subtracting them counts them. */
#ifndef AIC_MODELS_LANES_HIF8_H
#define AIC_MODELS_LANES_HIF8_H

#include "isa/numbers/hif8.h"
#include "models/lanes/words.h"

typedef struct {
    aic_vi32 prefix;
    aic_vi32 top; /* the field's highest bit, which is the exponent's sign */
    aic_vi32 mantissa_bits;
} aic_hif8_layout;

AIC_INLINE aic_hif8_layout aic_hif8_layout_of(aic_vi32 width) {
    return (aic_hif8_layout){aic_at_most(8 << width, 0x60), 1 << width >> 1,
                             aic_at_most(5 - width, 3)};
}

AIC_INLINE aic_vf32 aic_hif8_decode_lanes(aic_vi32 bits) {
    aic_vi32 code = bits & ~AIC_HIF8_SIGN;
    aic_hif8_layout layout =
        aic_hif8_layout_of(-(code >= 0x10) - (code >= 0x20) - (code >= 0x40) - (code >= 0x60));
    aic_vi32 is_normal = code >= layout.prefix;
    aic_vi32 field = (code - layout.prefix) >> layout.mantissa_bits;
    aic_vi32 exponent = aic_pick((field & layout.top) != 0, -field, field + layout.top);
    exponent = aic_pick(is_normal, exponent, code + AIC_HIF8_LEAST_EXPONENT - 1);
    aic_vi32 fraction =
        code << (AIC_F32_MANTISSA_BITS - layout.mantissa_bits) & AIC_F32_MANTISSA & is_normal;
    aic_vi32 magnitude =
        ((exponent + AIC_F32_BIAS) << AIC_F32_MANTISSA_BITS | fraction) & (code != 0);
    magnitude = aic_pick(code == AIC_HIF8_INFINITE, aic_splat_i32(AIC_F32_INFINITE), magnitude);
    return (aic_vf32)aic_pick(bits == AIC_HIF8_NAN, aic_splat_i32(AIC_CANONICAL_NAN),
                              magnitude | ((bits >= AIC_HIF8_SIGN) & INT32_MIN));
}

AIC_INLINE aic_vi32 aic_exponent_of(aic_vi32 magnitude) {
    return (magnitude >> AIC_F32_MANTISSA_BITS) - AIC_F32_BIAS;
}

AIC_INLINE aic_hif8_layout aic_hif8_layout_at(aic_vi32 exponent) {
    aic_vi32 size = aic_pick(exponent < 0, -exponent, exponent);
    return aic_hif8_layout_of(-(size > 0) - (size > 1) - (size > 3) - (size > 7));
}

/* The lanes whose `lost` low bits reach the threshold that the source's last bits set. */
AIC_INLINE aic_vi32 aic_hif8_hybrid_goes_up(aic_vi32 significand, aic_vi32 exponent, aic_vi32 lost,
                                            aic_type source) {
    aic_vi32 fraction = significand & ((1 << lost) - 1);
    if (source != AIC_F16)
        return (fraction > 0) & (fraction >> (lost - 14) >= (significand & 0x3fff));
    aic_vi32 last_bit = significand >> aic_at_most(aic_at_least(-1 - exponent, 13), 31) & 1;
    return fraction >> (lost - 2) >= 2 * last_bit + 1;
}

/* The bits of an f32's magnitude, rounded to one that the format would hold if it had no largest.
 */
AIC_INLINE aic_vi32 aic_hif8_round(aic_vi32 magnitude, aic_vi32 is_negative, aic_type source,
                                   aic_rounding rounding) {
    aic_vi32 exponent = aic_exponent_of(magnitude);
    aic_vi32 kept =
        aic_hif8_layout_at(exponent).mantissa_bits & (exponent >= AIC_HIF8_LEAST_NORMAL_EXPONENT);
    aic_vi32 lost = AIC_F32_MANTISSA_BITS - kept - (exponent < AIC_HIF8_LEAST_EXPONENT);
    aic_vi32 significand = (magnitude & AIC_F32_MANTISSA) | 1 << AIC_F32_MANTISSA_BITS;
    aic_vi32 steps = aic_shift_rounding((aic_vu32)significand, lost, is_negative, rounding);
    if (rounding == AIC_ROUND_HYBRID)
        steps = aic_pick((exponent > 3) | (exponent < -3),
                         (significand >> lost) -
                             aic_hif8_hybrid_goes_up(significand, exponent, lost, source),
                         steps);
    aic_vi32 field = aic_at_least(exponent, AIC_HIF8_LEAST_EXPONENT) + AIC_F32_BIAS;
    aic_vi32 rounded =
        ((field - 1) << AIC_F32_MANTISSA_BITS) + (steps << (AIC_F32_MANTISSA_BITS - kept));
    return rounded & (steps != 0) & (exponent >= AIC_HIF8_LEAST_EXPONENT - 1);
}

/* The code of a magnitude that aic_hif8_round gave. */
AIC_INLINE aic_vi32 aic_hif8_code_of(aic_vi32 rounded) {
    aic_vi32 exponent = aic_exponent_of(rounded);
    aic_hif8_layout layout = aic_hif8_layout_at(exponent);
    aic_vi32 field = aic_pick(exponent < 0, -exponent, exponent - layout.top);
    aic_vi32 normal =
        layout.prefix | field << layout.mantissa_bits |
        (rounded & AIC_F32_MANTISSA) >> (AIC_F32_MANTISSA_BITS - layout.mantissa_bits);
    aic_vi32 code = aic_pick(exponent < AIC_HIF8_LEAST_NORMAL_EXPONENT,
                             aic_at_least(exponent - AIC_HIF8_LEAST_EXPONENT + 1, 0), normal);
    return aic_pick(exponent > AIC_HIF8_MOST_EXPONENT, aic_splat_i32(AIC_HIF8_INFINITE), code);
}

AIC_INLINE aic_vi32 aic_hif8_encode_lanes(aic_vf32 x, aic_type source, aic_rounding rounding,
                                          aic_saturation saturation) {
    aic_vi32 is_negative = (aic_vi32)x < 0;
    aic_vi32 magnitude = aic_at_most((aic_vi32)aic_abs(x), AIC_F32_INFINITE);
    aic_vi32 code = aic_hif8_code_of(aic_hif8_round(magnitude, is_negative, source, rounding));
    if (saturation != AIC_OVERFLOW)
        code = aic_pick(code == AIC_HIF8_INFINITE, aic_splat_i32(AIC_HIF8_LARGEST), code);
    return aic_pick(aic_is_nan(x), aic_splat_i32(saturation == AIC_SATURATE ? 0 : AIC_HIF8_NAN),
                    code | (is_negative & (code != 0) & AIC_HIF8_SIGN));
}

#endif
