/* Warns when a kernel gives a parameter a value that its field cannot hold. aicsim-cc puts `fitted`
 * around such values. C++ only. */
#ifndef AICSIM_NARROWING_H
#define AICSIM_NARROWING_H

#include "aicsim/check.h"

namespace aicsim {

AIC_CHECKER void check_fit(const uint32_t *bits, const uint32_t *values) {
    uint32_t value = values[0], kept = value & ((1U << *bits) - 1);
    bool is_small_and_negative = ~value >> (*bits - 1) == 0;
    if (value != kept && !is_small_and_negative)
        AIC_WARN(ILLEGAL,
                 "%u does not fit a parameter of %u bits, which gets %u\nsplit the work into "
                 "several calls, or use a form of the call with wider parameters",
                 value, *bits, kept);
}

template <typename Field> AIC_API void expect_fit(uint32_t value) {
    static constexpr uint32_t bits = 8 * sizeof(Field);
    if (!__builtin_constant_p(value >> bits) || value >> bits)
        AIC_CHECK(check_fit, &bits, value);
}

/* Returns the value as it is. */
template <typename Field, typename Value>
__attribute__((always_inline)) constexpr Value fitted(Value value) {
    if constexpr (__is_integral(Field) && __is_integral(Value) && !__is_same(Field, bool) &&
                  sizeof(Field) < sizeof(Value) && sizeof(Field) < sizeof(uint32_t)) {
#ifdef __HIP_DEVICE_COMPILE__
        if (!__builtin_is_constant_evaluated())
            expect_fit<Field>(uint32_t(value));
#endif
    }
    return value;
}

} // namespace aicsim

#endif
