/* Ascend C files use the host's standard library in every pass. This adds the parts of it that
 * device code may call, and teaches it half and bfloat16_t. */
#ifndef AICSIM_CPP_LIBRARY_H
#define AICSIM_CPP_LIBRARY_H

#include "aicsim/scalar_types.h"

#include <assert.h>

extern "C" {
#define AIC_GUEST_FUNCTION __aicore__
#include "sdk/guest/functions.def"
#undef AIC_GUEST_FUNCTION
}

__aicore__ inline void *operator new(size_t, void *place) noexcept {
    return place;
}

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
} // namespace aicsim

template <typename Stream, typename T, typename = aicsim::for_short_float<T>>
auto operator<<(Stream &&stream, T value) -> decltype(stream << 0.0F) {
    return stream << static_cast<float>(value);
}

namespace std {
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

/* The compiler calls these to round to bfloat16_t, and an older libgcc lacks them. */
#ifndef AIC_DEVICE_PASS
#include "sdk/guest/bfloat16.h"
#endif

#endif
