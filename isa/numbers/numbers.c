#include "isa/numbers/numbers.h"

#include "isa/numbers/hif8.h"

#include <math.h>
#include <string.h>

const aic_float_format aic_float_formats[AIC_TYPE_COUNT] = {
    [AIC_F32] = {23, 127, 0x7f7fffff, 0x7f800000, 0x7fc00000},
    [AIC_F16] = {10, 15, 0x7bff, 0x7c00, 0x7e00},
    [AIC_BF16] = {7, 127, 0x7f7f, 0x7f80, 0x7fc0},
    [AIC_E4M3] = {3, 7, 0x7e, 0x7f, 0x7f},
    [AIC_E5M2] = {2, 15, 0x7b, 0x7c, 0x7e},
    [AIC_E2M1] = {1, 1, 7, 7, 0},
    [AIC_E1M2] = {2, 1, 7, 7, 0},
};

enum { E8M0_BIAS = 127, E8M0_LARGEST = 0xfe, E8M0_NAN = 0xff };

static uint64_t all_bits(aic_type type) {
    return UINT64_MAX >> (64 - aic_type_bits(type));
}

static uint64_t sign_bit(aic_type type) {
    return all_bits(type) / 2 + 1;
}

/* ldexp(1, exponent) for normal results, at a tenth of its cost. */
static double power_of_two(int exponent) {
    uint64_t bits = (uint64_t)(exponent + 1023) << 52;
    double power;
    memcpy(&power, &bits, sizeof power);
    return power;
}

static double decode_float(aic_type type, uint64_t bits) {
    const aic_float_format *format = &aic_float_formats[type];
    uint32_t code = bits & (sign_bit(type) - 1);
    uint32_t one = UINT32_C(1) << format->mantissa_bits;
    int field = (int)(code >> format->mantissa_bits);
    double magnitude = (field ? code % one + one : 2 * code) *
                       power_of_two(field - format->bias - format->mantissa_bits);
    if (code > format->largest) {
        if (code != format->overflow || code == format->nan)
            return NAN;
        magnitude = INFINITY;
    }
    return bits & sign_bit(type) ? -magnitude : magnitude;
}

static __int128 decode_integer(aic_type type, uint64_t bits) {
    __int128 value = bits & all_bits(type);
    bool is_negative = aic_is_signed_integer(type) && bits & sign_bit(type);
    return is_negative ? value - all_bits(type) - 1 : value;
}

double aic_decode(aic_type type, uint64_t bits) {
    if (aic_is_integer(type))
        return type == AIC_U64 ? (double)bits : (double)(int64_t)decode_integer(type, bits);
    if (type == AIC_HIF8)
        return aic_hif8_decode(bits);
    if (type == AIC_E8M0)
        return (uint8_t)bits == E8M0_NAN ? NAN : power_of_two((uint8_t)bits - E8M0_BIAS);
    return decode_float(type, bits);
}

double aic_round_to_integer(double value, aic_rounding rounding) {
    switch (rounding) {
    case AIC_ROUND_FLOOR:
        return floor(value);
    case AIC_ROUND_CEIL:
        return ceil(value);
    case AIC_ROUND_AWAY:
    case AIC_ROUND_HYBRID:
        return round(value);
    case AIC_ROUND_TRUNC:
        return trunc(value);
    case AIC_ROUND_ODD:
        return value == trunc(value) ? value : 2 * trunc(value / 2) + copysign(1, value);
    default:
        return rint(value);
    }
}

static bool rounds_towards_zero(double value, aic_rounding rounding) {
    return rounding == AIC_ROUND_TRUNC || rounding == AIC_ROUND_ODD ||
           rounding == (value < 0 ? AIC_ROUND_CEIL : AIC_ROUND_FLOOR);
}

/* The code of a finite value's magnitude, were there no largest exponent. */
static uint64_t unbounded_code(const aic_float_format *format, double value,
                               aic_rounding rounding) {
    int least = 1 - format->bias;
    int exponent = fabs(value) < power_of_two(least) ? least : ilogb(value);
    double steps =
        aic_round_to_integer(value * power_of_two(format->mantissa_bits - exponent), rounding);
    return ((uint64_t)(exponent - least) << format->mantissa_bits) + (uint64_t)fabs(steps);
}

static uint64_t encode_float(aic_type type, double value, aic_rounding rounding,
                             aic_saturation saturation) {
    const aic_float_format *format = &aic_float_formats[type];
    if (isnan(value))
        return saturation == AIC_SATURATE ? 0 : format->nan;
    uint64_t code = isinf(value) ? UINT64_MAX : unbounded_code(format, value, rounding);
    if (code > format->largest) {
        bool stays_finite = isfinite(value) && rounds_towards_zero(value, rounding);
        code = saturation != AIC_OVERFLOW || stays_finite ? format->largest : format->overflow;
    }
    bool is_nan = code > format->largest && code == format->nan;
    return signbit(value) && !is_nan ? code | sign_bit(type) : code;
}

static uint64_t encode_e8m0(double magnitude, aic_rounding rounding) {
    if (!isfinite(magnitude))
        return isnan(magnitude) ? E8M0_NAN : E8M0_LARGEST;
    if (magnitude <= power_of_two(-E8M0_BIAS))
        return 0;
    int exponent = ilogb(magnitude);
    double steps = aic_round_to_integer(ldexp(magnitude, -exponent), rounding);
    int code = exponent + E8M0_BIAS + (steps > 1);
    return code < E8M0_LARGEST ? code : E8M0_LARGEST;
}

static uint64_t encode_integer(aic_type type, __int128 value, aic_saturation saturation) {
    __int128 least = aic_is_signed_integer(type) ? -(__int128)sign_bit(type) : 0;
    __int128 most = least + all_bits(type);
    if (saturation != AIC_OVERFLOW && value < least)
        value = least;
    if (saturation != AIC_OVERFLOW && value > most)
        value = most;
    return (uint64_t)value & all_bits(type);
}

static uint64_t float_to_integer(aic_type type, double value, aic_rounding rounding,
                                 aic_saturation saturation) {
    if (isnan(value))
        return 0;
    if (fabs(value) < 0x1p62)
        return encode_integer(type, (int64_t)aic_round_to_integer(value, rounding), saturation);
    /* From 2^120 up the low 64 bits are zero, so that bound stands for all larger values. */
    __int128 whole = (__int128)fmax(-0x1p120, fmin(value, 0x1p120));
    return encode_integer(type, whole, isinf(value) ? AIC_SATURATE : saturation);
}

uint64_t aic_encode(aic_type type, double value, aic_rounding rounding, aic_saturation saturation) {
    if (aic_is_integer(type))
        return float_to_integer(type, value, rounding, saturation);
    if (type == AIC_HIF8)
        return aic_hif8_encode(value, AIC_F32, rounding, saturation);
    if (type == AIC_E8M0)
        return encode_e8m0(fabs(value), rounding);
    return encode_float(type, value, rounding, type == AIC_F32 ? AIC_OVERFLOW : saturation);
}

/* Folds the bits that a double cannot hold into one, so that rounding it again is right. */
static double integer_to_sticky_double(__int128 value) {
    uint64_t magnitude = value < 0 ? -value : value;
    if (magnitude >> 53 && magnitude % 2048)
        magnitude = magnitude / 2048 * 2048 | 2048;
    return value < 0 ? -(double)magnitude : (double)magnitude;
}

uint64_t aic_convert(aic_type to, aic_type from, uint64_t bits, aic_rounding rounding,
                     aic_saturation saturation) {
    if (!aic_is_integer(from))
        return to == AIC_HIF8 ? aic_hif8_encode(aic_decode(from, bits), from, rounding, saturation)
                              : aic_encode(to, aic_decode(from, bits), rounding, saturation);
    __int128 value = decode_integer(from, bits);
    if (!aic_is_integer(to))
        return aic_encode(to, integer_to_sticky_double(value), rounding, saturation);
    bool widens = aic_type_bits(to) > aic_type_bits(from);
    return encode_integer(to, value, widens ? AIC_SATURATE : saturation);
}
