/* The extreme and special values of each element type. */
#ifndef AICSIM_ASCENDC_CORE_LIMITS_H
#define AICSIM_ASCENDC_CORE_LIMITS_H

#include "ascendc/core/tensor.h"

namespace AscendC {

template <typename T> class NumericLimits {
    static constexpr bool kIsFloat = Std::is_floating_point_v<T>;
    static constexpr int kMantissaBits = sizeof(T) == 4 ? 23 : Std::is_same_v<T, half> ? 10 : 7;
    static constexpr uint64_t kSign = UINT64_C(1) << (8 * sizeof(T) - 1);
    static constexpr uint64_t kSmallestNormal = UINT64_C(1) << kMantissaBits;
    static constexpr uint64_t kInfinity = kSign - kSmallestNormal;
    static constexpr uint64_t kLowestInteger = Std::is_signed_v<T> ? kSign : 0;

    static constexpr T FromBits(uint64_t bits) {
        return aicsim::bit_cast<T>(static_cast<aicsim::Bits<T>>(bits));
    }

public:
/* Each limit is a value, and can also fill a tensor. */
#define AIC_LIMIT(name, bits)                                             \
    static constexpr T name() { return FromBits(bits); }                  \
    AIC_API static void name(const LocalTensor<T> &dst, uint32_t count) { \
        Duplicate(dst, name(), count);                                    \
    }
    AIC_LIMIT(Max, kIsFloat ? kInfinity - 1 : kLowestInteger - 1)
    AIC_LIMIT(Lowest, kIsFloat ? kSign | (kInfinity - 1) : kLowestInteger)
    AIC_LIMIT(Min, kIsFloat ? kSmallestNormal : kLowestInteger)
    AIC_LIMIT(Infinity, kInfinity)
    AIC_LIMIT(NegativeInfinity, kSign | kInfinity)
    AIC_LIMIT(QuietNaN, kInfinity | kSmallestNormal >> 1)
    AIC_LIMIT(SignalingNaN, kInfinity | kSmallestNormal >> 2)
    AIC_LIMIT(DeNormMin, 1)
#undef AIC_LIMIT
};

} // namespace AscendC

#endif
