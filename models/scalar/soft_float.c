#include "models/scalar/soft_float.h"

#include "isa/table.h"

typedef unsigned __int128 wide;

/* Significands are widened to this many bits, which leaves room for a carry. */
#define WORKING_BITS 126

typedef enum { FINITE, INFINITE, NOT_A_NUMBER } number_kind;

/* significand * 2^exponent. A result that is not exact has its lowest bit set, far below the
 * place where it will be rounded. */
typedef struct {
    wide significand;
    int exponent;
    bool negative;
    number_kind kind;
} number;

static bool is_zero(number x) {
    return x.kind == FINITE && x.significand == 0;
}

static int bit_length(wide nonzero) {
    uint64_t high = nonzero >> 64;
    return high ? 128 - __builtin_clzll(high) : 64 - __builtin_clzll((uint64_t)nonzero);
}

static int bias(aic_soft_format format) {
    return (1 << (format.bits - format.fraction_bits - 2)) - 1;
}

static number invalid(aic_soft_mode mode) {
    *mode.flags |= AIC_SOFT_INVALID;
    return (number){.kind = NOT_A_NUMBER};
}

static inline number unpack(aic_soft_mode mode, uint64_t value) {
    aic_soft_format format = mode.format;
    uint64_t magnitude = aic_soft_magnitude(format, value);
    number x = {.negative = magnitude != value};
    if (magnitude >= aic_soft_infinity(format)) {
        x.kind = aic_soft_is_nan(format, value) ? NOT_A_NUMBER : INFINITE;
        return aic_soft_is_signalling(format, value) ? invalid(mode) : x;
    }
    int biased = (int)(magnitude >> format.fraction_bits);
    uint64_t hidden_bit = aic_soft_least_normal(format);
    x.significand = (magnitude & (hidden_bit - 1)) | (biased ? hidden_bit : 0);
    x.exponent = (biased ? biased : 1) - bias(format) - format.fraction_bits;
    return x;
}

static inline number widen(number nonzero) {
    int shift = WORKING_BITS - bit_length(nonzero.significand);
    nonzero.significand <<= shift;
    nonzero.exponent -= shift;
    return nonzero;
}

static wide shift_right_sticky(wide value, int shift) {
    if (shift >= 128)
        return value != 0;
    return value >> shift | (value >> shift << shift != value);
}

/* The magnitude of x as a whole number of units of 2^exponent. */
static inline wide round_to(aic_rv_rounding rounding, number x, int exponent, bool *inexact) {
    int shift = exponent - x.exponent;
    wide quarters =
        shift > 2 ? shift_right_sticky(x.significand, shift - 2) : x.significand << (2 - shift);
    wide whole = quarters >> 2;
    unsigned rest = quarters & 3;
    *inexact = rest != 0;
    switch (rounding) {
    case AIC_RV_NEAREST_EVEN:
        return whole + (rest + (whole & 1) > 2);
    case AIC_RV_NEAREST_AWAY:
        return whole + (rest >= 2);
    case AIC_RV_DOWN:
        return whole + (rest && x.negative);
    case AIC_RV_UP:
        return whole + (rest && !x.negative);
    default:
        return whole;
    }
}

static uint64_t overflow(aic_soft_mode mode, bool negative) {
    *mode.flags |= AIC_SOFT_OVERFLOW | AIC_SOFT_INEXACT;
    bool stays_finite = mode.rounding == AIC_RV_TOWARD_ZERO ||
                        mode.rounding == (negative ? AIC_RV_UP : AIC_RV_DOWN);
    return aic_soft_infinity(mode.format) - stays_finite;
}

/* Whether x would be below the least normal number if rounded with no limit on its exponent. */
static bool is_tiny(aic_soft_mode mode, number x, int leading) {
    bool inexact;
    int places = mode.format.fraction_bits;
    bool carries = round_to(mode.rounding, x, leading - places, &inexact) >> (places + 1);
    return leading + carries < 1 - bias(mode.format);
}

static inline uint64_t round_magnitude(aic_soft_mode mode, number x) {
    aic_soft_format format = mode.format;
    int leading = x.exponent + bit_length(x.significand) - 1;
    if (leading > bias(format))
        return overflow(mode, x.negative);
    int least = 1 - bias(format);
    int exponent = leading < least ? least : leading;
    bool inexact;
    uint64_t significand = round_to(mode.rounding, x, exponent - format.fraction_bits, &inexact);
    /* The hidden bit, and any carry out of it, add to the exponent field. */
    uint64_t magnitude = ((uint64_t)(exponent - least) << format.fraction_bits) + significand;
    if (magnitude >= aic_soft_infinity(format))
        return overflow(mode, x.negative);
    if (inexact)
        *mode.flags |= AIC_SOFT_INEXACT;
    if (inexact && leading < least && is_tiny(mode, x, leading))
        *mode.flags |= AIC_SOFT_UNDERFLOW;
    return magnitude;
}

static inline uint64_t pack(aic_soft_mode mode, number x) {
    if (x.kind == NOT_A_NUMBER)
        return aic_soft_canonical_nan(mode.format);
    uint64_t sign = x.negative ? aic_soft_sign(mode.format) : 0;
    if (x.kind == INFINITE)
        return sign | aic_soft_infinity(mode.format);
    return is_zero(x) ? sign : sign | round_magnitude(mode, x);
}

static inline number finite_sum(aic_soft_mode mode, number a, number b) {
    bool a_is_larger =
        a.exponent == b.exponent ? a.significand > b.significand : a.exponent > b.exponent;
    number larger = a_is_larger ? a : b;
    number smaller = a_is_larger ? b : a;
    wide aligned = shift_right_sticky(smaller.significand, larger.exponent - smaller.exponent);
    larger.significand += a.negative == b.negative ? aligned : -aligned;
    if (larger.significand == 0)
        larger.negative = mode.rounding == AIC_RV_DOWN;
    return larger;
}

static inline number sum(aic_soft_mode mode, number a, number b) {
    if (a.kind == INFINITE && b.kind == INFINITE && a.negative != b.negative)
        return invalid(mode);
    if (a.kind != FINITE || b.kind != FINITE)
        return a.kind > b.kind ? a : b;
    if (is_zero(a) && is_zero(b) && a.negative != b.negative)
        return (number){.negative = mode.rounding == AIC_RV_DOWN};
    if (is_zero(a) || is_zero(b))
        return is_zero(a) ? b : a;
    return finite_sum(mode, widen(a), widen(b));
}

static inline number product(aic_soft_mode mode, number a, number b) {
    number_kind kind = a.kind > b.kind ? a.kind : b.kind;
    if (kind == INFINITE && (is_zero(a) || is_zero(b)))
        return invalid(mode);
    return (number){a.significand * b.significand, a.exponent + b.exponent,
                    a.negative != b.negative, kind};
}

static number quotient(aic_soft_mode mode, number a, number b) {
    bool negative = a.negative != b.negative;
    if (a.kind == NOT_A_NUMBER || b.kind == NOT_A_NUMBER)
        return (number){.kind = NOT_A_NUMBER};
    if ((a.kind == INFINITE && b.kind == INFINITE) || (is_zero(a) && is_zero(b)))
        return invalid(mode);
    if (a.kind == FINITE && is_zero(b))
        *mode.flags |= AIC_SOFT_DIVIDE_BY_ZERO;
    if (a.kind == INFINITE || is_zero(b))
        return (number){.negative = negative, .kind = INFINITE};
    if (is_zero(a) || b.kind == INFINITE)
        return (number){.negative = negative};
    a = widen(a);
    wide whole = a.significand / b.significand;
    bool inexact = whole * b.significand != a.significand;
    return (number){whole | inexact, a.exponent - b.exponent, negative, FINITE};
}

static number root(aic_soft_mode mode, number a) {
    if (a.kind == NOT_A_NUMBER || is_zero(a))
        return a;
    if (a.negative)
        return invalid(mode);
    if (a.kind == INFINITE)
        return a;
    a = widen(a);
    int odd = a.exponent & 1;
    wide square = a.significand >> odd;
    uint64_t whole = 0;
    for (uint64_t bit = UINT64_C(1) << (WORKING_BITS / 2 - 1); bit; bit >>= 1)
        if ((wide)(whole | bit) * (whole | bit) <= square)
            whole |= bit;
    bool inexact = (wide)whole * whole != square;
    return (number){whole | inexact, (a.exponent + odd) / 2, false, FINITE};
}

uint64_t aic_soft_add(aic_soft_mode mode, uint64_t a, uint64_t b) {
    return pack(mode, sum(mode, unpack(mode, a), unpack(mode, b)));
}

uint64_t aic_soft_multiply(aic_soft_mode mode, uint64_t a, uint64_t b) {
    return pack(mode, product(mode, unpack(mode, a), unpack(mode, b)));
}

uint64_t aic_soft_multiply_add(aic_soft_mode mode, uint64_t a, uint64_t b, uint64_t c) {
    number exact = product(mode, unpack(mode, a), unpack(mode, b));
    return pack(mode, sum(mode, exact, unpack(mode, c)));
}

uint64_t aic_soft_divide(aic_soft_mode mode, uint64_t a, uint64_t b) {
    return pack(mode, quotient(mode, unpack(mode, a), unpack(mode, b)));
}

uint64_t aic_soft_square_root(aic_soft_mode mode, uint64_t a) {
    return pack(mode, root(mode, unpack(mode, a)));
}

uint64_t aic_soft_convert(aic_soft_mode mode, aic_soft_format from, uint64_t a) {
    return pack(mode, unpack((aic_soft_mode){from, mode.rounding, mode.flags}, a));
}

static bool is_signed(aic_type type) {
    return type == AIC_I32 || type == AIC_I64;
}

static uint64_t all_bits(aic_type type) {
    return UINT64_MAX >> (64 - aic_type_bits(type));
}

uint64_t aic_soft_to_integer(aic_soft_mode mode, aic_type type, uint64_t a) {
    number x = unpack(mode, a);
    bool negative = x.negative && x.kind != NOT_A_NUMBER;
    uint64_t limit = all_bits(type) >> is_signed(type);
    if (negative)
        limit = is_signed(type) ? limit + 1 : 0;

    bool inexact = false;
    bool is_huge = x.kind != FINITE || x.exponent >= 64;
    wide magnitude = is_huge ? ~(wide)0 : round_to(mode.rounding, x, 0, &inexact);
    if (magnitude > limit) {
        *mode.flags |= AIC_SOFT_INVALID;
        magnitude = limit;
    } else if (inexact) {
        *mode.flags |= AIC_SOFT_INEXACT;
    }
    return negative ? -magnitude : magnitude;
}

uint64_t aic_soft_from_integer(aic_soft_mode mode, aic_type type, uint64_t integer) {
    bool negative = is_signed(type) && (integer >> (aic_type_bits(type) - 1) & 1);
    uint64_t magnitude = (negative ? -integer : integer) & all_bits(type);
    return pack(mode, (number){.significand = magnitude, .negative = negative});
}
