#include "isa/numbers/hif8.h"

#include <math.h>
#include <stdlib.h>

/* By the width of the exponent field: the prefix that announces it, and the mantissa's width. The
 * field is a sign, then the exponent's magnitude without its leading one. */
static const struct {
    uint8_t prefix;
    int mantissa_bits;
} layouts[] = {{0x08, 3}, {0x10, 3}, {0x20, 3}, {0x40, 2}, {0x60, 1}};

static int exponent_width(int exponent) {
    return exponent ? ilogb(abs(exponent)) + 1 : 0;
}

static double decode_magnitude(unsigned code) {
    if (code == AIC_HIF8_INFINITE)
        return INFINITY;
    if (code < layouts[0].prefix)
        return code ? ldexp(1, (int)code + AIC_HIF8_LEAST_EXPONENT - 1) : 0;
    int width = 4;
    while (code < layouts[width].prefix)
        width--;
    int mantissa_bits = layouts[width].mantissa_bits;
    int field = (int)(code - layouts[width].prefix) >> mantissa_bits;
    int top = (1 << width) / 2;
    int exponent = field & top ? -field : field + top;
    return ldexp(code % (1U << mantissa_bits) + (1U << mantissa_bits), exponent - mantissa_bits);
}

double aic_hif8_decode(uint8_t bits) {
    if (bits == AIC_HIF8_NAN)
        return NAN;
    return bits & AIC_HIF8_SIGN ? -decode_magnitude(bits - AIC_HIF8_SIGN) : decode_magnitude(bits);
}

static int mantissa_bits_at(int exponent) {
    return exponent < AIC_HIF8_LEAST_NORMAL_EXPONENT
               ? 0
               : layouts[exponent_width(exponent)].mantissa_bits;
}

/* `magnitude` is one that the format holds, or too large. */
static unsigned encode_exact(double magnitude) {
    if (magnitude == 0)
        return 0;
    int exponent = ilogb(magnitude);
    if (exponent > AIC_HIF8_MOST_EXPONENT)
        return AIC_HIF8_INFINITE;
    if (exponent < AIC_HIF8_LEAST_NORMAL_EXPONENT)
        return exponent - AIC_HIF8_LEAST_EXPONENT + 1;
    int width = exponent_width(exponent);
    int mantissa_bits = layouts[width].mantissa_bits;
    unsigned field = exponent < 0 ? -exponent : exponent - (1 << width) / 2;
    unsigned mantissa =
        (unsigned)ldexp(magnitude, mantissa_bits - exponent) % (1U << mantissa_bits);
    return layouts[width].prefix | field << mantissa_bits | mantissa;
}

static bool hybrid_rounds_up(double magnitude, aic_type source, double fraction) {
    if (source == AIC_F16) {
        uint64_t last_bit = aic_encode(AIC_F16, magnitude, AIC_ROUND_RINT, AIC_OVERFLOW) & 1;
        return fraction * 4 >= (double)(2 * last_bit + 1);
    }
    uint64_t threshold = aic_encode(AIC_F32, magnitude, AIC_ROUND_RINT, AIC_OVERFLOW) & 0x3fff;
    return fraction > 0 && fraction * 0x4000 >= (double)threshold;
}

static unsigned encode_finite(double value, aic_type source, aic_rounding rounding) {
    double magnitude = fabs(value);
    if (magnitude < ldexp(1, AIC_HIF8_LEAST_EXPONENT - 1))
        return 0;
    int exponent = ilogb(magnitude);
    if (exponent > AIC_HIF8_MOST_EXPONENT)
        return AIC_HIF8_INFINITE;
    int step = exponent < AIC_HIF8_LEAST_EXPONENT ? AIC_HIF8_LEAST_EXPONENT
                                                  : exponent - mantissa_bits_at(exponent);
    double steps = ldexp(magnitude, -step);
    if (rounding == AIC_ROUND_HYBRID && abs(exponent) > 3)
        steps = floor(steps) + hybrid_rounds_up(magnitude, source, steps - floor(steps));
    else
        steps = fabs(aic_round_to_integer(copysign(steps, value), rounding));
    return encode_exact(ldexp(steps, step));
}

uint8_t aic_hif8_encode(double value, aic_type source, aic_rounding rounding,
                        aic_saturation saturation) {
    if (isnan(value))
        return saturation == AIC_SATURATE ? 0 : AIC_HIF8_NAN;
    unsigned code = isinf(value) ? AIC_HIF8_INFINITE : encode_finite(value, source, rounding);
    if (code == AIC_HIF8_INFINITE && saturation != AIC_OVERFLOW)
        code = AIC_HIF8_LARGEST;
    return value < 0 && code ? code | AIC_HIF8_SIGN : code;
}
