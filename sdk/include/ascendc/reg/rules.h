/* The element types that each register call takes. Others do not compile, as with the vendor's
 * headers. The instructions themselves judge the small floats and the complex types. */
#ifndef AICSIM_ASCENDC_REG_RULES_H
#define AICSIM_ASCENDC_REG_RULES_H

#include "ascendc/core/rules.h"

namespace aicsim::rules::of_register {

constexpr Types kSigned = kNumbers | kI8 | kI64, kWide = k16And32 | kLongs;

constexpr Types Abs = kSigned, Neg = kSigned, Relu = kFloats | kI32 | kI64;
constexpr Types Exp = kFloats, Sqrt = kFloats, Ln = kFloats, Log = kFloats, Log2 = kFloats,
                Log10 = kFloats;
constexpr Types Add = kPlain, Sub = kPlain, Max = kPlain, Min = kPlain;
constexpr Types Adds = kPlain, Maxs = kPlain, Mins = kPlain;
constexpr Types Mul = kWide, MulAddDst = kWide, Div = kWide & ~kBF16, Muls = kWide & ~kBF16;
constexpr Types Prelu = kFloats, LeakyRelu = kFloats, AbsSub = kPlain, MulDstAdd = kPlain;
constexpr Types Not = kFloats | kIntegers, And = kIntegers, Or = kIntegers, Xor = kIntegers;
constexpr Types ShiftLeft = kIntegers, ShiftRight = kIntegers, ShiftLefts = kIntegers,
                ShiftRights = kIntegers;

constexpr bool takes(Types types, aic_type type) {
    return !kIsNewer || (types | ~kPlain) >> type & 1;
}

} // namespace aicsim::rules::of_register

#define AIC_REGISTER_TYPES(name, R)                                                   \
    static_assert(aicsim::rules::of_register::takes(aicsim::rules::of_register::name, \
                                                    aicsim::reg::kType<R>),           \
                  "Reg::" #name " does not take this element type on architecture 3510 (950)")

#endif
