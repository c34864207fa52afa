/* The element types that each register call takes. Others do not compile, as with the vendor's
 * headers. */
#ifndef AICSIM_ASCENDC_REG_RULES_H
#define AICSIM_ASCENDC_REG_RULES_H

#include "ascendc/core/rules.h"

namespace aicsim::rules::of_register {

constexpr Types kSigned = kNumbers | kI8 | kI64, kWide = k16And32 | kLongs;
constexpr Types kOrdered = kFloats | kShorts | kWords;

constexpr Types Abs = kSigned, Neg = kSigned, Relu = kFloats | kI32 | kI64, Arange = kSigned;
constexpr Types Exp = kFloats, Sqrt = kFloats, Ln = kFloats, Log = kFloats, Log2 = kFloats,
                Log10 = kFloats;
constexpr Types Add = kPlain | kComplex, Sub = Add, Adds = Add;
constexpr Types Max = kPlain, Min = kPlain, Maxs = kPlain, Mins = kPlain;
constexpr Types Mul = kWide | kComplex, MulAddDst = kWide, Div = Mul & ~kBF16, Muls = Div;
constexpr Types Prelu = kFloats, LeakyRelu = kFloats, AbsSub = kFloats | kI64;
constexpr Types MulDstAdd = kFloats | kBF16;
constexpr Types Not = kFloats | kIntegers, And = kIntegers, Or = kIntegers, Xor = kIntegers;
constexpr Types ShiftLeft = kIntegers, ShiftRight = kIntegers, ShiftLefts = kIntegers,
                ShiftRights = kIntegers;
constexpr Types Move = kPlain, Squeeze = kOrdered | kBytes, Duplicate = ~kF64;
constexpr Types PairReduceElem = kFloats, ReduceDataBlock = kOrdered;

/* The calls whose dst has a type of its own. */
constexpr Results ExpSub = {{{kFloats, kF32}}}, MulsCast = {{{kF32, kF16}}};
constexpr Results Pack = {{{kShorts, kU8}, {kWords, kU16}, {kLongs, kU32}}};
constexpr Results UnPack = {
    {{kI8, kI16}, {kU8, kU16}, {kI16, kI32}, {kU16, kU32}, {kI32, kI64}, {kU32, kU64}}};
constexpr Results Reduce = {{{kI16 | kI32, kI32},
                             {kU16 | kU32, kU32},
                             {kF16, kF16},
                             {kF32, kF32},
                             {kI64, kI64},
                             {kU64, kU64}}}; /* of a sum */

template <typename R> constexpr bool takes(Types types) {
    return !kIsNewer || is_among<typename R::ActualT>(types);
}

template <typename D, typename R> constexpr bool makes(const Results &results) {
    return takes<D>(results.from<typename R::ActualT>());
}

} // namespace aicsim::rules::of_register

#define AIC_REGISTER_TYPES(name, R)                                                       \
    static_assert(aicsim::rules::of_register::takes<R>(aicsim::rules::of_register::name), \
                  "Reg::" #name " does not take this element type on architecture 3510 (950)")

#define AIC_REGISTER_RESULT(name, D, R)                                                      \
    static_assert(aicsim::rules::of_register::makes<D, R>(aicsim::rules::of_register::name), \
                  "Reg::" #name                                                              \
                  " does not take this pair of element types on architecture 3510 (950)")

#endif
