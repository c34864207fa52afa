/* Real functions in terms of the vector unit's operations. V is a Strip or a float.
 * Polynomials are Taylor series, or least-squares fits of the relative error at Chebyshev nodes. */
#ifndef AICSIM_ASCENDC_LIBRARY_FORMULAS_H
#define AICSIM_ASCENDC_LIBRARY_FORMULAS_H

#include "ascendc/library/strip.h"

namespace aicsim::formula {

constexpr float kPi = 3.14159265F, kLn2 = 0.693147181F;
constexpr float kInfinity = __builtin_inff(), kNan = __builtin_nanf("");

/* Coefficients from the highest power down. */
template <typename V, typename... Rest>
AIC_API V polynomial(const V &x, float highest, float next, Rest... rest) {
    V sum = x * highest + next;
    ((sum = static_cast<V &&>(sum) * x + rest), ...);
    return sum;
}

template <typename V> AIC_API V square(const V &x) {
    return x * x;
}

template <typename V> AIC_API V with_sign_of(const V &x, const V &size) {
    return choose(x < 0.0F, -size, size);
}

template <RoundMode mode, typename V> AIC_API V rounded(const V &x) {
    return integral(x, mode);
}

template <typename V> AIC_API V past_nearest_integer(const V &x) {
    return x - integral(x, RoundMode::CAST_RINT);
}

template <typename V> AIC_API V fraction(const V &x) {
    return x - integral(x, RoundMode::CAST_TRUNC);
}

/* 1 for an even integer, and -1 for an odd one. */
template <typename V> AIC_API V parity(const V &n) {
    return magnitude(past_nearest_integer<V>(n * 0.5F)) * -4.0F + 1.0F;
}

template <typename V> AIC_API V sign(const V &x) {
    return choose(magnitude(x) > 0.0F, smaller(larger(x * kInfinity, -1.0F), 1.0F), 0.0F);
}

/* ---- Exponentials and logarithms ---- */

template <typename V> AIC_API V log2(const V &x) {
    return logarithm(x) * (1 / kLn2);
}

/* ln 2 in two parts. The first is short, so that its small multiples are exact. */
constexpr float kLn2High = 0x1.62e4p-1F, kLn2Low = 1.42860677e-6F;

/* Returns ln x rounded, and puts what was lost in `low`. With x = m 2^e and s = (m - 1) / (m + 1),
 * it is e ln 2 + 2 atanh s. */
template <typename V> AIC_API V long_logarithm(const V &x, V &low) {
    V e = smaller(integral(log2(x), RoundMode::CAST_RINT), 126.0F);
    V f = x * power_of_two(-e) - 1.0F;
    V s = f / (f + 2.0F);
    low = fused(-s, f, fused(s, -2.0F, f)) / (f + 2.0F) * 2.0F;
    low = low + polynomial(square(s), 2 / 11.0F, 2 / 9.0F, 2 / 7.0F, 2 / 5.0F, 2 / 3.0F, 0.0F) * s;
    V high = fused(e, kLn2High, s * 2.0F);
    low = fused(e, kLn2Low, fused(s, 2.0F, fused(e, kLn2High, -high)) + low);
    return high;
}

/* Where x and the result are normal. */
template <typename V> AIC_API V long_power(const V &x, const V &y) {
    V low = x * 0.0F;
    V high = long_logarithm(x, low);
    V twos = integral((high + low) * y * (1 / kLn2), RoundMode::CAST_RINT);
    V rest = fused(twos, -kLn2Low, fused(low, y, fused(high, y, twos * -kLn2High)));
    return exponential(rest) * power_of_two(twos);
}

template <bool isLong, typename V> AIC_API V power(const V &x, const V &y) {
    V result = logarithm(magnitude(x)) * y;
    if constexpr (isLong) {
        V precise = long_power<V>(magnitude(x), y);
        precise = choose(magnitude(x) > 0x1p-126F, precise, exponential(result));
        result = choose(magnitude(result) < 87.0F, precise, exponential(result));
    } else {
        result = exponential(result);
    }
    result = choose(magnitude(x) == 1.0F, 1.0F, result);
    V whole = smaller(magnitude(y), 0x1p24F); /* larger ones are even integers */
    V negative = choose(fraction(whole) == 0.0F, result * parity(whole), kNan);
    negative = choose(x == -kInfinity, choose(parity(whole) == -1.0F, -result, result), negative);
    return choose(y == 0.0F, 1.0F, choose(x < 0.0F, negative, result));
}

template <typename V> AIC_API V cosh(const V &x) {
    return exponential(x - kLn2) + exponential(-x - kLn2);
}

/* This and the inverses are as in a textbook, as on a device. Their error is absolute near 0. */
template <typename V> AIC_API V sinh(const V &x) {
    return exponential(x - kLn2) - exponential(-x - kLn2);
}

template <bool mendsSmall, typename V> AIC_API V tanh(const V &x) {
    V grown = exponential(smaller(x, 10.0F) * 2.0F), lower = grown - 1.0F;
    V result = static_cast<V &&>(lower) / (static_cast<V &&>(grown) + 1.0F);
    if constexpr (mendsSmall) {
        V series = polynomial(square(x), 62 / 2835.0F, -17 / 315.0F, 2 / 15.0F, -1 / 3.0F, 1.0F);
        result = choose(magnitude(x) < 0.25F, series * x, result);
    }
    return result;
}

template <typename V> AIC_API V asinh(const V &x) {
    return with_sign_of<V>(x, logarithm(root(square(x) + 1.0F) + magnitude(x)));
}

template <typename V> AIC_API V acosh(const V &x) {
    return logarithm(root(x - 1.0F) * root(x + 1.0F) + x);
}

template <typename V> AIC_API V atanh(const V &x) {
    return logarithm((x + 1.0F) / (-x + 1.0F)) * 0.5F;
}

/* ---- Trigonometry ---- */

/* sin(x - n pi), where that angle is within about a quarter turn of 0. */
template <typename V> AIC_API V sine_past(const V &x, const V &n) {
    constexpr float pi[] = {0x1.921fb6p+1F, -0x1.777a5cp-24F, -0x1.ee59dap-49F};
    V angle = fused(n, -pi[2], fused(n, -pi[1], fused(n, -pi[0], x)));
    return polynomial(square(angle), 2.59571152e-6F, -1.98051013e-4F, 8.33300594e-3F, -0.166666567F,
                      1.0F) *
           angle;
}

template <typename V> AIC_API V sin(const V &x) {
    V n = integral(x * (1 / kPi), RoundMode::CAST_RINT);
    return sine_past(x, n) * parity(n);
}

template <typename V> AIC_API V cos(const V &x) {
    V n = integral(x * (1 / kPi), RoundMode::CAST_FLOOR);
    return sine_past<V>(x, n + 0.5F) * -parity(n);
}

template <typename V> AIC_API V tan(const V &x) {
    return sin(x) / cos(x);
}

/* An equal angle that is small. Each piece of 1 / 2 pi gives an exact product in two floats, whose
 * whole turns are dropped. The pieces are scaled by 2^64, to stay normal. */
template <typename V> AIC_API V small_angle(const V &x) {
    constexpr float pieces[] = {0x1.45f306p+61F,  0x1.b93910p+36F, 0x1.529fc2p+10F, 0x1.d5f47ep-16F,
                                -0x1.659120p-41F, 0x1.b6c52cp-67F, -0x1.9b0ef2p-92F};
    V scaled = x * 0x1p-64F;
    V turns = x * 0.0F;
#pragma unroll
    for (float piece : pieces) {
        V high = scaled * piece;
        turns = past_nearest_integer<V>(turns + past_nearest_integer(high));
        turns = turns + past_nearest_integer<V>(fused(scaled, piece, -high));
    }
    return choose(magnitude(x) < 1e5F, x, turns * (2 * kPi));
}

template <bool anySize, typename V> AIC_API V sine(const V &x) {
    if constexpr (anySize)
        return sin(small_angle(x));
    else
        return sin(x);
}

template <bool anySize, typename V> AIC_API V cosine(const V &x) {
    if constexpr (anySize)
        return cos(small_angle(x));
    else
        return cos(x);
}

template <typename V> AIC_API V atan(const V &x) {
    V slope = smaller(magnitude(x), 1.0F / magnitude(x));
    V angle =
        polynomial(square(slope), 0.00287872955F, -0.0161979872F, 0.0429306692F, -0.0752775462F,
                   0.10654015F, -0.14207756F, 0.199932935F, -0.333331208F, 0.999999993F) *
        slope;
    return with_sign_of<V>(x, choose(magnitude(x) > 1.0F, -angle + kPi / 2, angle));
}

template <typename V> AIC_API V asin(const V &x) {
    return atan<V>(x / root((-x + 1.0F) * (x + 1.0F)));
}

template <typename V> AIC_API V acos(const V &x) {
    return atan<V>(root((-x + 1.0F) / (x + 1.0F))) * 2.0F;
}

template <typename V> AIC_API V hypot(const V &x, const V &y) {
    V longer = larger(magnitude(x), magnitude(y));
    V result = root(square<V>(smaller(magnitude(x), magnitude(y)) / longer) + 1.0F) * longer;
    result = choose(longer == 0.0F, longer, result);
    result = choose(magnitude(x) == kInfinity, kInfinity, result);
    return choose(magnitude(y) == kInfinity, kInfinity, result);
}

/* Each step is exact, and takes 23 more bits of the quotient. */
template <uint32_t steps, typename V> AIC_API V exact_fmod(const V &x, const V &y) {
    V divisor = magnitude(y);
    V rest = magnitude(x);
#pragma unroll
    for (uint32_t i = 0; i < steps; i++)
        rest = fused(-integral(rest / divisor, RoundMode::CAST_TRUNC), divisor, rest);
    rest = choose(rest < 0.0F, rest + divisor, rest);
    return choose(divisor == kInfinity, fused(x, 0.0F, x), with_sign_of(x, rest));
}

template <uint32_t steps, typename V> AIC_API V fmod(const V &x, const V &y) {
    if constexpr (steps == 0)
        return -(integral(x / y, RoundMode::CAST_TRUNC) * y) + x;
    else
        return exact_fmod<steps>(x, y);
}

/* ---- Special functions ---- */

template <typename V> AIC_API V erf(const V &x) {
    V clipped = smaller(larger(x, -3.92F), 3.92F);
    V z = square(clipped);
    return polynomial(z, 2.06780133e-06F, 0.000283679527F, 0.00369500685F, 0.0525301227F,
                      0.188708779F, 1.12837916F) *
           clipped /
           polynomial(z, 3.82131728e-05F, 0.00114617649F, 0.0148267741F, 0.113412894F, 0.500571806F,
                      1.0F);
}

template <typename V> AIC_API V erfc(const V &x) {
    V t = 2.0F / (magnitude(x) + 2.0F);
    V tail = polynomial(t, 0.0129315484F, -0.126394981F, 0.435397489F, -0.677403539F, 0.426370468F,
                        -0.100500531F, 0.226112457F, 0.238559381F, 0.282863341F, 0.28206435F) *
             t * exponential(-square(x));
    return choose(x < 0.0F, -tail + 2.0F, tail);
}

/* These two use Stirling's series from 4 up, the recurrence below that, and reflection below 0. */
template <typename V> AIC_API V lgamma(const V &x) {
    V z = choose(x < 0.0F, -x + 1.0F, x);
    V skipped = choose(z < 4.0F, logarithm(polynomial(z, 1.0F, 6.0F, 11.0F, 6.0F) * z), 0.0F);
    z = choose(z < 4.0F, z + 4.0F, z);
    V result = polynomial<V>(1.0F / square(z), 1 / 1260.0F, -1 / 360.0F, 1 / 12.0F) / z;
    result = (logarithm(z) - 1.0F) * (z - 0.5F) + (result + 0.418938533F) - skipped;
    z = logarithm(kPi / magnitude(sin<V>(past_nearest_integer(x) * kPi)));
    return choose(magnitude(x) == kInfinity, kInfinity, choose(x < 0.0F, z - result, result));
}

template <typename V> AIC_API V digamma(const V &x) {
    V z = choose(x < 0.0F, -x + 1.0F, x);
    V result = 1.0F / z + 1.0F / (z + 1.0F) + 1.0F / (z + 2.0F) + 1.0F / (z + 3.0F);
    z = 1.0F / (z + 4.0F);
    result = polynomial(square(z), 1 / 240.0F, -1 / 252.0F, 1 / 120.0F, -1 / 12.0F, 0.0F) -
             z * 0.5F - logarithm(z) - result;
    z = past_nearest_integer(x);
    z = choose(z == 0.0F, kNan, result - kPi / tan<V>(z * kPi));
    return choose(x < 0.0F, z, result);
}

/* ---- Activations ---- */

template <typename V> AIC_API V sigmoid(const V &x) {
    return 1.0F / (exponential(-x) + 1.0F);
}

template <typename V> AIC_API V swish(const V &x, float beta) {
    return x / (exponential(x * -beta) + 1.0F);
}

/* The form with tanh, rewritten as a sigmoid. */
template <typename V> AIC_API V gelu(const V &x) {
    return x / (exponential((square(x) * -0.0713548163F - 1.59576912F) * x) + 1.0F);
}

/* The same with exponentials that cannot overflow. */
template <typename V> AIC_API V bounded_gelu(const V &x) {
    V z = (square(x) * x * 0.044715F + x) * 1.59576912F;
    V above = exponential(smaller(z, 0.0F)) * x;
    return static_cast<V &&>(above) / (exponential(-magnitude(static_cast<V &&>(z))) + 1.0F);
}

template <typename V> AIC_API V faster_gelu(const V &x) {
    return swish(x, 1.702F);
}

template <typename V> AIC_API V faster_gelu_v2(const V &x) {
    V bend = square<V>(smaller(magnitude(x) * 0.7071F, 1.769F) - 1.769F) * -0.1444F + 0.5F;
    return static_cast<V &&>(bend) * magnitude(x) + x * 0.5F;
}

template <typename V> AIC_API V geglu(const V &x, const V &gate) {
    return gelu(gate) * x;
}

template <typename V> AIC_API V reglu(const V &x, const V &gate) {
    return larger(gate, 0.0F) * x;
}

} // namespace aicsim::formula

#endif
