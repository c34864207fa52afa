/* Arithmetic, bit operations and conversions of single values. */
#ifndef AICSIM_ASCENDC_CORE_SCALAR_H
#define AICSIM_ASCENDC_CORE_SCALAR_H

#include "ascendc/core/traits.h"

namespace AscendC {

enum class RoundMode : uint8_t {
    CAST_NONE,
    CAST_RINT,
    CAST_FLOOR,
    CAST_CEIL,
    CAST_ROUND,
    CAST_TRUNC,
    CAST_ODD,
    CAST_HYBRID,
    UNKNOWN,
    CAST_EVEN = CAST_RINT, /* as SIMT code calls these two */
    CAST_ZERO = CAST_TRUNC
};

} // namespace AscendC

namespace aicsim {

template <typename T> constexpr bool kIsCount = std::is_integral_v<T> || std::is_enum_v<T>;

/* Many kernels define their own rounding helpers and also use namespace AscendC. Ours end in an
 * empty pack, which makes them lose any tie. */
template <typename A, typename B, typename... None>
using IfCounts = std::enable_if_t<kIsCount<A> && kIsCount<B> && sizeof...(None) == 0,
                                  decltype(std::declval<A>() + std::declval<B>())>;

/* For every element type, integers too. */
template <typename T> AIC_API bool is_nan(T value) {
    return value != value; /* NOLINT(misc-redundant-expression) */
}

AIC_API half float_to_odd_half(float value) {
    half truncated = 0;
    AIC_ASM("fcvt.h.s %0, %1, rtz" : "=f"(truncated) : "f"(value));
    bool is_inexact = float(truncated) != value && !__builtin_isnan(value);
    return bit_cast<half>(uint16_t(bit_cast<uint16_t>(truncated) | is_inexact));
}

constexpr float power_of_two(int exponent) {
    return bit_cast<float>(uint32_t(exponent + 127) << 23);
}

/* The finite value of a sign bit, an exponent and a mantissa. */
constexpr float decode_float(unsigned bits, int exponent_bits, int mantissa_bits, int bias) {
    int exponent = bits >> mantissa_bits & ((1 << exponent_bits) - 1);
    int mantissa = (bits & ((1 << mantissa_bits) - 1)) | (exponent > 0) << mantissa_bits;
    float magnitude = mantissa * power_of_two((exponent ? exponent : 1) - bias - mantissa_bits);
    return bits >> (exponent_bits + mantissa_bits) & 1 ? -magnitude : magnitude;
}

/* A prefix says how many bits the exponent has. Those are its sign, then all but the leading one
 * of its magnitude. */
constexpr float decode_hif8(unsigned bits) {
    unsigned body = bits & 0x7f;
    float sign = bits & 0x80 ? -1.0F : 1.0F;
    if (body == 0)
        return bits ? __builtin_nanf("") : 0;
    if (body == 0x6f)
        return sign * __builtin_inff();
    if (body < 8)
        return sign * power_of_two(int(body) - 23);
    int width = body >= 0x20 ? (body >> 5) + 1 : body >> 4;
    int mantissa_bits = width > 2 ? 5 - width : 3;
    int exponent = 0;
    if (width > 0) {
        int leading = 1 << (width - 1);
        int field = body >> mantissa_bits;
        exponent = (leading | (field & (leading - 1))) * (field & leading ? -1 : 1);
    }
    int one = 1 << mantissa_bits;
    return sign * (one | (body & (one - 1))) * power_of_two(exponent - mantissa_bits);
}

/* The value of any element type. Of a pair of 4-bit elements, the first. */
template <typename T> constexpr float to_float(T value) {
    constexpr aic_type type = AIC_TYPE_OF(T);
    if constexpr (!std::is_class_v<T>)
        return static_cast<float>(value);
    else if constexpr (type == AIC_E5M2)
        return bit_cast<half>(uint16_t(value.bits << 8));
    else if constexpr (type == AIC_E4M3)
        return (value.bits & 0x7f) == 0x7f ? __builtin_nanf("") : decode_float(value.bits, 4, 3, 7);
    else if constexpr (type == AIC_E8M0)
        return value.bits == 0xff ? __builtin_nanf("")
               : value.bits       ? power_of_two(value.bits - 127)
                                  : 0x1p-127F;
    else if constexpr (type == AIC_HIF8)
        return decode_hif8(value.bits);
    else if constexpr (type == AIC_E2M1)
        return decode_float(value.bits, 2, 1, 1);
    else if constexpr (type == AIC_E1M2)
        return decode_float(value.bits, 1, 2, 1);
    else
        return int8_t(value.bits << 4) >> 4;
}

template <typename T>
constexpr bool kIsNarrowFloat =
    AscendC::Std::is_one_of_v<T, half, bfloat16_t, hifloat8_t, fp8_e5m2_t, fp8_e4m3fn_t, fp8_e8m0_t,
                              fp4x2_e1m2_t, fp4x2_e2m1_t>;

} // namespace aicsim

namespace AscendC {

#define AIC_ROUNDING_HELPER(name, result)                               \
    template <typename A, typename B, typename... None>                 \
    constexpr aicsim::IfCounts<A, B, None...> name(A a, B b, None...) { \
        return b == 0 ? 0 : result;                                     \
    }
AIC_ROUNDING_HELPER(Ceil, (a + b - 1) / b)
AIC_ROUNDING_HELPER(CeilDiv, (a + b - 1) / b)
AIC_ROUNDING_HELPER(CeilDivision, (a + b - 1) / b)
AIC_ROUNDING_HELPER(DivCeil, (a + b - 1) / b)
AIC_ROUNDING_HELPER(Align, (a + b - 1) / b * b)
AIC_ROUNDING_HELPER(AlignUp, (a + b - 1) / b * b)
AIC_ROUNDING_HELPER(CeilAlign, (a + b - 1) / b * b)
#undef AIC_ROUNDING_HELPER

/* The divisor may be a type that holds a constant. */
template <typename A, typename B, auto divisor = B::value> constexpr auto CeilDivision(A a, B) {
    return CeilDivision(a, divisor);
}

template <int bit> AIC_API int64_t GetBitCount(uint64_t value) {
    return asc_popc(bit ? value : ~value);
}

template <int bit> AIC_API int64_t GetSFFValue(uint64_t value) {
    return asc_ffs(bit ? value : ~value);
}

AIC_API int64_t CountLeadingZero(uint64_t value) {
    return asc_clz(value);
}

AIC_API int64_t CountBitsCntSameAsSignBit(int64_t value) {
    return asc_sflbits(value);
}

template <typename From, typename To, RoundMode mode> AIC_API To Cast(From value) {
    static_assert(std::is_same_v<From, float> && SupportType<To, half, int32_t>(),
                  "a scalar Cast is from float to half or int32_t");
    static_assert(!std::is_same_v<To, half> || mode <= RoundMode::CAST_RINT ||
                      mode == RoundMode::CAST_ODD,
                  "a scalar Cast to half rounds to odd or to the nearest");
    if constexpr (std::is_same_v<To, half>)
        return mode == RoundMode::CAST_ODD ? aicsim::float_to_odd_half(value) : half(value);
    else if constexpr (mode == RoundMode::CAST_ROUND)
        return asc_float2int32_rna(value);
    else if constexpr (mode == RoundMode::CAST_FLOOR)
        return asc_float2int32_rd(value);
    else if constexpr (mode == RoundMode::CAST_CEIL)
        return asc_float2int32_ru(value);
    else if constexpr (mode == RoundMode::CAST_TRUNC)
        return value < 0 ? asc_float2int32_ru(value) : asc_float2int32_rd(value);
    else
        return asc_float2int32_rn(value);
}

constexpr bfloat16_t Cast(const float &value) {
    return bfloat16_t(value);
}

template <typename T, typename U = float, std::enable_if_t<aicsim::kIsNarrowFloat<T>, int> = 0>
constexpr U Cast(T value) {
    return aicsim::to_float(value);
}

template <typename T> AIC_API uint64_t GetScalarBitcodeValue(T value) {
    return AIC_BITS(value);
}

template <int count = 1> AIC_API void Nop() {
    AIC_ASM(".rept %0\n\tnop\n\t.endr" : : "i"(count));
}

/* The older names. */
template <int bit> AIC_API int64_t ScalarGetCountOfValue(uint64_t value) {
    return GetBitCount<bit>(value);
}

template <int bit> AIC_API int64_t ScalarGetSFFValue(uint64_t value) {
    return GetSFFValue<bit>(value);
}

AIC_API int64_t ScalarCountLeadingZero(uint64_t value) {
    return CountLeadingZero(value);
}

template <typename From, typename To, RoundMode mode> AIC_API To ScalarCast(From value) {
    return Cast<From, To, mode>(value);
}

template <typename T> constexpr float ToFloat(const T &value) {
    return aicsim::to_float(value);
}

constexpr bfloat16_t ToBfloat16(const float &value) {
    return Cast(value);
}

/* What Simt::UintDiv takes in place of a divisor. */
template <typename T> AIC_API void GetUintDivMagicAndShift(T &magic, T &shift, T divisor) {
    static_assert(sizeof(T) >= sizeof(uint32_t), "GetUintDivMagicAndShift takes 32 or 64 bits");
    shift = divisor > 1 ? 64 - __builtin_clzll(uint64_t(divisor) - 1) : 0;
    using Wide = Std::conditional_t<sizeof(T) == sizeof(uint32_t), uint64_t, __uint128_t>;
    Wide excess = (Wide(1) << shift) - divisor;
    magic = divisor ? (excess << 8 * sizeof(T)) / divisor + 1 : 0;
}

} // namespace AscendC

#endif
