/* The conversion functions. Each is named __FROM2TO_ROUNDING, and perhaps _sat. */
#ifndef AICSIM_SIMT_CONVERSIONS_H
#define AICSIM_SIMT_CONVERSIONS_H

#include "simt/types.h"

namespace aic_simt {

/* As templates, these cost nothing until they are used. */
#define AIC_CONVERSION(name, From, To, rounding, saturates) \
    template <typename T = To> AIC_API T name(From value) { \
        return aic_convert<T, rounding, saturates>(value);  \
    }
#define AIC_PAIR_CONVERSION(name, From, To, rounding, saturates)          \
    template <typename T = decltype(To::x)> AIC_API To name(From value) { \
        return {aic_convert<T, rounding, saturates>(value.x),             \
                aic_convert<T, rounding, saturates>(value.y)};            \
    }
#define AIC_ROUNDINGS(X, stem, From, To, suffix, saturates)    \
    X(stem##_rn##suffix, From, To, AIC_ROUND_RINT, saturates)  \
    X(stem##_rz##suffix, From, To, AIC_ROUND_TRUNC, saturates) \
    X(stem##_rd##suffix, From, To, AIC_ROUND_FLOOR, saturates) \
    X(stem##_ru##suffix, From, To, AIC_ROUND_CEIL, saturates)  \
    X(stem##_rna##suffix, From, To, AIC_ROUND_AWAY, saturates)
#define AIC_PLAIN(stem, From, To) AIC_ROUNDINGS(AIC_CONVERSION, stem, From, To, , false)
#define AIC_SATURATING(X, stem, From, To) \
    AIC_ROUNDINGS(X, stem, From, To, , false) AIC_ROUNDINGS(X, stem, From, To, _sat, true)
#define AIC_BOTH_WAYS(name, T, integer, Integer) \
    AIC_PLAIN(__##name##2##integer, T, Integer) AIC_PLAIN(__##integer##2##name, Integer, T)
#define AIC_WHOLE_NUMBER_CONVERSIONS(name, T) \
    AIC_PLAIN(__##name##2##name, T, T)        \
    AIC_BOTH_WAYS(name, T, int, int)          \
    AIC_BOTH_WAYS(name, T, uint, unsigned)    \
    AIC_BOTH_WAYS(name, T, ll, long long)     \
    AIC_BOTH_WAYS(name, T, ull, unsigned long long)

/* clang-format off */
AIC_WHOLE_NUMBER_CONVERSIONS(float, float)
AIC_WHOLE_NUMBER_CONVERSIONS(half, half)
AIC_WHOLE_NUMBER_CONVERSIONS(bfloat16, bfloat16_t)
AIC_ROUNDINGS(AIC_CONVERSION, __int2half, int, half, _sat, true)
AIC_ROUNDINGS(AIC_CONVERSION, __uint2half, unsigned, half, _sat, true)
AIC_PLAIN(__half2bfloat16, half, bfloat16_t)
AIC_SATURATING(AIC_CONVERSION, __bfloat162half, bfloat16_t, half)
AIC_SATURATING(AIC_CONVERSION, __float2half, float, half)
AIC_SATURATING(AIC_CONVERSION, __float2bfloat16, float, bfloat16_t)
AIC_SATURATING(AIC_PAIR_CONVERSION, __float22half2, float2, half2)
AIC_SATURATING(AIC_PAIR_CONVERSION, __float22bfloat162, float2, bfloat16x2_t)
AIC_CONVERSION(__float2half, float, half, AIC_ROUND_RINT, false)
AIC_CONVERSION(__float2bfloat16, float, bfloat16_t, AIC_ROUND_RINT, false)

#define AIC_ONE_ROUNDING(X, name, From, To, rounding) \
    X(name, From, To, rounding, false) X(name##_sat, From, To, rounding, true)
AIC_ONE_ROUNDING(AIC_CONVERSION, __float2half_ro, float, half, AIC_ROUND_ODD)
AIC_ONE_ROUNDING(AIC_PAIR_CONVERSION, __float22half2_ro, float2, half2, AIC_ROUND_ODD)
AIC_ONE_ROUNDING(AIC_PAIR_CONVERSION, __float22hif82_rna, float2, hifloat8x2_t, AIC_ROUND_AWAY)
AIC_ONE_ROUNDING(AIC_PAIR_CONVERSION, __float22hif82_rh, float2, hifloat8x2_t, AIC_ROUND_HYBRID)
AIC_ONE_ROUNDING(AIC_PAIR_CONVERSION, __half22hif82_rna, half2, hifloat8x2_t, AIC_ROUND_AWAY)
AIC_ONE_ROUNDING(AIC_PAIR_CONVERSION, __half22hif82_rh, half2, hifloat8x2_t, AIC_ROUND_HYBRID)
AIC_PAIR_CONVERSION(__hif822float2, hifloat8x2_t, float2, AIC_ROUND_RINT, false)
AIC_PAIR_CONVERSION(__hif822half2, hifloat8x2_t, half2, AIC_ROUND_RINT, false)
AIC_PAIR_CONVERSION(__e4m3x22float2, float8_e4m3x2_t, float2, AIC_ROUND_RINT, false)
AIC_PAIR_CONVERSION(__e5m2x22float2, float8_e5m2x2_t, float2, AIC_ROUND_RINT, false)

#define AIC_PAIR_PARTS(name, T, Pair)                                                  \
    constexpr float __##name##2float(T a) { return a; }                                \
    constexpr float2 __##name##22float2(Pair a) { return {a.x, a.y}; }                 \
    constexpr Pair __##name##2##name##2(T a) { return {a, a}; }                        \
    constexpr Pair __halves2##name##2(T a, T b) { return {a, b}; }                     \
    constexpr T __low2##name(Pair a) { return a.x; }                                   \
    constexpr T __high2##name(Pair a) { return a.y; }                                  \
    constexpr float __low2float(Pair a) { return a.x; }                                \
    constexpr float __high2float(Pair a) { return a.y; }                               \
    constexpr Pair __low2##name##2(Pair a) { return {a.x, a.x}; }                      \
    constexpr Pair __high2##name##2(Pair a) { return {a.y, a.y}; }                     \
    constexpr Pair __lows2##name##2(Pair a, Pair b) { return {a.x, b.x}; }             \
    constexpr Pair __highs2##name##2(Pair a, Pair b) { return {a.y, b.y}; }            \
    constexpr Pair __lowhigh2highlow(Pair a) { return {a.y, a.x}; }                    \
    constexpr T __ushort_as_##name(uint16_t a) { return __builtin_bit_cast(T, a); }    \
    constexpr uint16_t __##name##_as_ushort(T a) { return __builtin_bit_cast(uint16_t, a); } \
    AIC_API Pair __floats2##name##2_rn(float a, float b) { return __float22##name##2_rn({a, b}); } \
    AIC_API Pair __float2##name##2_rn(float a) { return __floats2##name##2_rn(a, a); }
AIC_PAIR_PARTS(half, half, half2)
AIC_PAIR_PARTS(bfloat16, bfloat16_t, bfloat16x2_t)

constexpr int __float_as_int(float a) { return __builtin_bit_cast(int, a); }
constexpr unsigned __float_as_uint(float a) { return __builtin_bit_cast(unsigned, a); }
constexpr float __int_as_float(int a) { return __builtin_bit_cast(float, a); }
constexpr float __uint_as_float(unsigned a) { return __builtin_bit_cast(float, a); }
/* clang-format on */

#undef AIC_PAIR_PARTS
#undef AIC_ONE_ROUNDING
#undef AIC_WHOLE_NUMBER_CONVERSIONS
#undef AIC_BOTH_WAYS
#undef AIC_SATURATING
#undef AIC_PLAIN
#undef AIC_ROUNDINGS
#undef AIC_PAIR_CONVERSION
#undef AIC_CONVERSION

using __asc_fp8x2_storage_t = uint16_t;
enum __asc_saturation_t { __ASC_NOSAT, __ASC_SATFINITE };
enum __asc_fp8_interpretation_t { __ASC_E4M3, __ASC_E5M2 };

template <typename T> AIC_API uint16_t aic_to_fp8(float value, bool saturates) {
    return (saturates ? aic_convert<T, AIC_ROUND_RINT, true>(value)
                      : aic_convert<T, AIC_ROUND_RINT>(value))
        .bits;
}

AIC_API uint16_t __asc_cvt_float2_to_fp8x2(float2 pair, __asc_saturation_t saturates,
                                           __asc_fp8_interpretation_t format) {
    if (format == __ASC_E4M3)
        return aic_to_fp8<float8_e4m3_t>(pair.x, saturates) |
               aic_to_fp8<float8_e4m3_t>(pair.y, saturates) << 8;
    return aic_to_fp8<float8_e5m2_t>(pair.x, saturates) |
           aic_to_fp8<float8_e5m2_t>(pair.y, saturates) << 8;
}

} // namespace aic_simt

#endif
