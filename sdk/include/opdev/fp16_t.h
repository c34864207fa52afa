/* The classes in which host programs keep 16-bit floats. Arithmetic on two of a kind is rounded
 * to that kind. Any other is done in float. */
#ifndef AICSIM_OPDEV_FP16_T_H
#define AICSIM_OPDEV_FP16_T_H

#include <algorithm> /* programs count on it */
#include <cstdint>
#include <type_traits>
#include <utility>

namespace aicsim {

/* Base has the bits, under the name that programs know. */
template <typename Native, typename Base, uint16_t Base::*bits> struct short_float : Base {
    short_float() = default;
    template <typename T, typename = decltype(static_cast<float>(std::declval<T>()))>
    short_float(const T &number) {
        this->*bits = __builtin_bit_cast(uint16_t, static_cast<Native>(static_cast<float>(number)));
    }
    operator float() const { return static_cast<float>(__builtin_bit_cast(Native, this->*bits)); }

#define AIC_ARITHMETIC(op)                                                                   \
    template <typename T,                                                                    \
              typename = typename std::enable_if<std::is_same<T, short_float>::value>::type> \
    short_float operator op(T other) const {                                                 \
        return float(*this) op float(other);                                                 \
    }                                                                                        \
    short_float &operator op##=(float other) { return *this = *this op other; }
    AIC_ARITHMETIC(+)
    AIC_ARITHMETIC(-)
    AIC_ARITHMETIC(*)
    AIC_ARITHMETIC(/)
#undef AIC_ARITHMETIC
};

struct half_bits {
    uint16_t val = 0;
};
struct bfloat_bits {
    uint16_t value = 0;
};

} // namespace aicsim

namespace op {
using fp16_t = aicsim::short_float<_Float16, aicsim::half_bits, &aicsim::half_bits::val>;
using bfloat16 = aicsim::short_float<__bf16, aicsim::bfloat_bits, &aicsim::bfloat_bits::value>;
} // namespace op

#endif
