/* Ascend C files use the host's standard library in every pass. This adds the parts of it that
 * device code may call, and teaches it half and bfloat16_t. */
#ifndef AICSIM_CPP_LIBRARY_H
#define AICSIM_CPP_LIBRARY_H

#include "aicsim/scalar_types.h"

#include <assert.h>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <stdio.h>
#include <type_traits>

/* These are not extern "C", because operators' kernels are, with names such as abs and sqrt. */
#define AIC_FUNCTION(result, name, ...) __aicore__ result name(__VA_ARGS__) __asm__(#name);
#include "libc/functions.def"
#undef AIC_FUNCTION

/* The host's abs for other types is not for device code, which would truncate them to int. */
template <typename T, typename = std::enable_if_t<std::is_floating_point_v<T> ||
                                                  (std::is_signed_v<T> && sizeof(T) == 8)>>
__aicore__ T abs(T value) {
    return value <= 0 ? 0 - value : value;
}

__aicore__ inline void *operator new(size_t, void *place) noexcept {
    return place;
}
__aicore__ inline void operator delete(void *, void *) noexcept {}

namespace aicsim {
template <typename T, typename Result> struct if_short_float {};
template <typename Result> struct if_short_float<half, Result> {
    using type = Result;
};
template <typename Result> struct if_short_float<bfloat16_t, Result> {
    using type = Result;
};
template <typename T, typename Result = T>
using for_short_float = typename if_short_float<T, Result>::type;

/* For a 16-bit format with this many bits of precision. */
template <typename T, int precision> struct short_float_limits : std::numeric_limits<float> {
    static constexpr int digits = precision;
    static constexpr int digits10 = (digits - 1) * 3 / 10;
    static constexpr int max_digits10 = 2 + digits * 3 / 10;
    static constexpr int max_exponent = 1 << (15 - digits);
    static constexpr int min_exponent = 3 - max_exponent;
    static constexpr int max_exponent10 = max_exponent * 3 / 10;
    static constexpr int min_exponent10 = (min_exponent - 1) * 3 / 10;

    static constexpr T denorm_min() { return from_bits(1); }
    static constexpr T min() { return from_bits(exponent_unit); }
    static constexpr T epsilon() { return from_bits((max_exponent - digits) * exponent_unit); }
    static constexpr T round_error() { return T(0.5F); }
    static constexpr T max() { return from_bits(0x7fff - exponent_unit); }
    static constexpr T lowest() { return from_bits(0xffff - exponent_unit); }
    static constexpr T infinity() { return from_bits(0x8000 - exponent_unit); }
    static constexpr T signaling_NaN() { return from_bits(0x8001 - exponent_unit); }
    static constexpr T quiet_NaN() { return from_bits(0x8000 - exponent_unit / 2); }

private:
    static constexpr int exponent_unit = 1 << (digits - 1);
    static constexpr T from_bits(uint16_t bits) { return __builtin_bit_cast(T, bits); }
};
} // namespace aicsim

template <typename Stream, typename T, typename = aicsim::for_short_float<T>>
auto operator<<(Stream &&stream, T value) -> decltype(stream << 0.0F) {
    return stream << static_cast<float>(value);
}

namespace std {
template <> struct numeric_limits<half> : aicsim::short_float_limits<half, 11> {};
template <> struct numeric_limits<bfloat16_t> : aicsim::short_float_limits<bfloat16_t, 8> {};

template <typename T> constexpr aicsim::for_short_float<T> abs(T value) {
    return static_cast<T>(__builtin_fabsf(static_cast<float>(value)));
}
template <typename T> constexpr aicsim::for_short_float<T> fabs(T value) {
    return abs(value);
}
template <typename T> constexpr aicsim::for_short_float<T, bool> isnan(T value) {
    return __builtin_isnan(static_cast<float>(value));
}
template <typename T> constexpr aicsim::for_short_float<T, bool> isinf(T value) {
    return __builtin_isinf(static_cast<float>(value));
}
} // namespace std

/* Makes a constant of a struct's bytes, for kernels that are compiled for one tiling. */
template <typename T> constexpr T convert_from_bytes(const uint8_t *bytes) {
    struct {
        uint8_t bytes[sizeof(T)];
    } copy = {};
    for (size_t i = 0; i < sizeof(T); i++)
        copy.bytes[i] = bytes[i];
    return __builtin_bit_cast(T, copy);
}

/* The compiler calls these to round to bfloat16_t, and an older libgcc lacks them. */
#ifndef AIC_DEVICE_PASS
#include "libc/bfloat16.h"
#endif

#endif
