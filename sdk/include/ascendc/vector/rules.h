/* What the reference allows each vector call: types, rounding modes, ranges and scratch space. */
#ifndef AICSIM_ASCENDC_VECTOR_RULES_H
#define AICSIM_ASCENDC_VECTOR_RULES_H

#include "ascendc/core/rules.h"
#include "ascendc/core/scalar.h"
#include "isa/vector_modes.h"

namespace aicsim::rules {

constexpr Types kOdd = kBytes | kLongs | kComplex, kRealOdd = kBytes | kLongs;
constexpr Types kWithScalar = kNumbers | kBF16 | kLongs;

AIC_TYPES_OF(Abs, kFloats, kNumbers | kI8 | kI64, kI8 | kI64, kI16)
AIC_TYPES_OF(Relu, kFloats | kI32, kFloats | kI32 | kI64, kI64)
AIC_TYPES_OF(Neg, 0, kNumbers | kI8 | kI64)
AIC_TYPES_OF(Not, kShorts, kFloats | kIntegers, kRealOdd, k16And32)
AIC_TYPES_OF(Exp, kFloats, kFloats)
AIC_TYPES_OF(Ln, kFloats, kFloats)
AIC_TYPES_OF(Sqrt, kFloats, kFloats)
AIC_TYPES_OF(Rsqrt, kFloats, kFloats)
AIC_TYPES_OF(Reciprocal, kFloats, kFloats | kLongs, kLongs)

AIC_TYPES_OF(Add, kNumbers, kPlain | kComplex, kOdd)
AIC_TYPES_OF(Sub, kNumbers, kPlain | kComplex, kOdd)
AIC_TYPES_OF(Mul, kNumbers, k16And32 | kLongs | kComplex, kOdd)
AIC_TYPES_OF(Div, kFloats, kFloats | kShorts | kWords | kLongs | kComplex, kOdd)
AIC_TYPES_OF(Max, kNumbers, kPlain, kRealOdd)
AIC_TYPES_OF(Min, kNumbers, kPlain, kRealOdd)
AIC_TYPES_OF(AddRelu, kFloats | kI16, kFloats | kI16 | kLongs, kLongs)
AIC_TYPES_OF(SubRelu, kFloats | kI16, kFloats | kI16 | kLongs, kLongs)
AIC_TYPES_OF(AbsSub, 0, kFloats)
AIC_TYPES_OF(ExpSub, 0, kFloats)
AIC_TYPES_OF(Prelu, 0, kFloats)
AIC_TYPES_OF(Mull, 0, kWords)
AIC_TYPES_OF(FusedMulAdd, kFloats, kFloats | kBF16 | kLongs, kLongs)
AIC_TYPES_OF(MulAddRelu, kFloats, kFloats | kLongs, kLongs)
AIC_TYPES_OF(MulAddDst, kFloats, kFloats | kLongs, kLongs)
AIC_TYPES_OF(Axpy, kFloats, kFloats | kBF16 | kLongs, kLongs)
AIC_TYPES_OF(AddReluCast, kFloats | kI16, kFloats | kI16 | kI64, kI64)
AIC_TYPES_OF(SubReluCast, kFloats | kI16, kFloats | kI16 | kI64, kI64)
AIC_TYPES_OF(MulCast, kF16, kF16 | kI64, kI64)
AIC_TYPES_OF(MulsCast, 0, kF32)
AIC_TYPES_OF(AddDeqRelu, kI32, kI32)
AIC_TYPES_OF(CastDequant, kI16 | kI32, kI16 | kI32)
AIC_TYPES_OF(Truncate, 0, kFloats | kBF16)
/* The older chips combine 16 bits at a time, whatever the type. */
AIC_TYPES_OF(And, kShorts | kWords, kIntegers, kRealOdd, kAnyType, 0, ~kShorts)
AIC_TYPES_OF(Or, kShorts | kWords, kIntegers, kRealOdd, kAnyType, 0, ~kShorts)

AIC_TYPES_OF(Adds, kNumbers, kWithScalar | kOdd, kOdd)
AIC_TYPES_OF(Subs, 0, kWithScalar | kComplex, kOdd)
AIC_TYPES_OF(Muls, kNumbers, kWithScalar | kComplex, kOdd)
AIC_TYPES_OF(Divs, 0, kFloats | kLongs | kComplex, kOdd)
AIC_TYPES_OF(Maxs, kNumbers, kWithScalar | kBytes, kRealOdd)
AIC_TYPES_OF(Mins, kNumbers, kWithScalar | kBytes, kRealOdd)
AIC_TYPES_OF(LeakyRelu, kFloats, kFloats)
AIC_TYPES_OF(Ands, 0, kShorts | kLongs, kLongs)
AIC_TYPES_OF(Ors, 0, kShorts | kLongs, kLongs)
AIC_TYPES_OF(ShiftLeft, kShorts | kWords, kIntegers, kRealOdd)
AIC_TYPES_OF(ShiftRight, kShorts | kWords, kIntegers, kRealOdd)

AIC_TYPES_OF(Compare, kFloats | kI32, kPlain | kF64, kRealOdd | kF64)
AIC_TYPES_OF(Compares, kFloats | kI32, kPlain | kF64, kRealOdd | kF64)
AIC_TYPES_OF(Select, kFloats, kPlain | kComplex, kOdd, 0, kNONE)

AIC_TYPES_OF(ReduceRepeat, kFloats, kFloats | kShorts | kWords)
AIC_TYPES_OF(ReduceDataBlock, kFloats, kFloats)
AIC_TYPES_OF(ReducePairElem, kFloats, kFloats)
AIC_TYPES_OF(ReduceSum, kFloats, kFloats | kWords | kLongs, kLongs)
AIC_TYPES_OF(ReduceMax, kFloats, kFloats | kShorts | kWords | kLongs, kLongs)
AIC_TYPES_OF(ReduceMin, kFloats, kFloats | kShorts | kWords | kLongs, kLongs)

AIC_TYPES_OF(Duplicate, k16And32, kPlain | kSmallFloats | kComplex, kOdd | kSmallFloats, 0, kNONE)
AIC_TYPES_OF(CreateVecIndex, kNumbers, kNumbers | kI8 | kI64, kI8 | kI64)
AIC_TYPES_OF(Copy, k16And32, kPlain | kSmallFloats, 0, 0, kAnyType)
AIC_TYPES_OF(Brcb, k16And32, kPlain)
AIC_TYPES_OF(Gather, k16And32, kPlain, kBytes)
AIC_TYPES_OF(Gatherb, kU16 | kU32, kPlain, 0, kAnyType)
AIC_TYPES_OF(Scatter, 0, kPlain, kBytes)
AIC_TYPES_OF(GatherMask, k16And32, k16And32 | kBytes)
AIC_TYPES_OF(Interleave, 0, kPlain)
AIC_TYPES_OF(DeInterleave, 0, kPlain)
AIC_TYPES_OF(Transpose, kShorts | kF16, kShorts | kF16, 0, kBF16, kAnyType)
AIC_TYPES_OF(TransDataTo5HD, kFloats | kBytes | kShorts | kWords, k16And32 | kBytes, 0, kAnyType,
             kAnyType)
AIC_TYPES_OF(Sort32, kFloats, kFloats)
AIC_TYPES_OF(MrgSort, kFloats, kFloats)
AIC_TYPES_OF(BilinearInterpolation, kF16, kF16)

inline constexpr const TypeRule &kFusedAbsSub = kAbsSub, &kFusedExpSub = kExpSub;
inline constexpr const TypeRule &kFusedMulAddRelu = kMulAddRelu, &kCastDeq = kCastDequant;

inline constexpr TypeRule kTransposeOfImages = {"Transpose between NCHW and NHWC",
                                                kFloats | kBytes | kShorts | kWords,
                                                k16And32 | kBytes | kSmallFloats | kI4 | kC32};

AIC_RESULTS_OF(AddReluCast, {kF16 | kI16, kI8}, {kF32, kF16}, {kI64, kF32 | kI32})
AIC_RESULTS_OF(SubReluCast, {kF16 | kI16, kI8}, {kF32, kF16}, {kI64, kF32 | kI32})
AIC_RESULTS_OF(MulCast, {kF16, kBytes}, {kI64, kF32 | kI32})
AIC_RESULTS_OF(ExpSub, {kFloats, kF32})
AIC_RESULTS_OF(MulsCast, {kF32, kF16})
AIC_RESULTS_OF(CastDequant, {kI32, kF16}, {kI16, kBytes})
AIC_RESULTS_OF(ReduceRepeat, {kI16, kI32}, {kU16, kU32}) /* of a sum */

/* Forms that only the newer chips have. */
inline constexpr TypeRule kCopyByCount = {"Copy with a count", 0, kCopy.newer};
inline constexpr TypeRule kDuplicateOfTensor = {"Duplicate of a tensor", 0, kDuplicate.newer};
inline constexpr TypeRule kShiftByTensor = {"shift by a tensor", 0, kIntegers};
inline constexpr TypeRule kFreeScalar = {"call whose scalar comes first or in a tensor", 0,
                                         kAnyType};

/* ---- Cast ---- */

using Modes = uint8_t;
constexpr Modes mode_bit(AscendC::RoundMode mode) {
    return Modes(1 << int(mode));
}
constexpr Modes kExact = mode_bit(AscendC::RoundMode::CAST_NONE);
constexpr Modes kRint = mode_bit(AscendC::RoundMode::CAST_RINT);
constexpr Modes kAway = mode_bit(AscendC::RoundMode::CAST_ROUND);
constexpr Modes kToOdd = mode_bit(AscendC::RoundMode::CAST_ODD);
constexpr Modes kHybrid = mode_bit(AscendC::RoundMode::CAST_HYBRID);
constexpr Modes kRounds = kRint | kAway | mode_bit(AscendC::RoundMode::CAST_FLOOR) |
                          mode_bit(AscendC::RoundMode::CAST_CEIL) |
                          mode_bit(AscendC::RoundMode::CAST_TRUNC);
constexpr Modes kAnyMode = 0xff;

struct CastRule {
    Types from, to;
    Modes older, newer;
};

/* The newer chips take CAST_NONE wherever the older do, although their table leaves some out. */
inline constexpr CastRule kCasts[] = {
    {kI4 | kBytes, kF16, kExact, kExact},
    {kI16 | kF16 | kBF16, kF32, kExact, kExact},
    {kI32, kI16 | kI64, kExact, kExact},
    {kI64, kI32, kExact, kExact},
    {kI32, kF16, kAnyMode, kAnyMode},
    {kI16, kF16, kRounds | kExact, kRounds | kExact},
    {kF16, kI4 | kBytes, kRounds | kExact, kRounds | kExact},
    {kI32, kF32, kRounds | kExact, kRounds | kExact},
    {kF32, kF16, kRounds | kExact | kToOdd, kRounds | kExact | kToOdd},
    {kF16, kI16 | kI32, kRounds, kRounds},
    {kBF16, kI32, kRounds, kRounds},
    {kF32, kI16 | kI32 | kI64 | kBF16 | kF32, kRounds, kRounds},
    {kI64, kF32, kRounds, kRounds},
    {kI4, kI16 | kBF16, 0, kExact},
    {kI8, kI16 | kI32, 0, kExact},
    {kU8, kU16 | kU32, 0, kExact},
    {kE2M1 | kE1M2, kBF16, 0, kExact},
    {kHIF8, kFloats, 0, kExact},
    {kE4M3 | kE5M2, kF32, 0, kExact},
    {kI16, kI4 | kU8 | kWords, 0, kExact},
    {kU16, kU8 | kU32, 0, kExact},
    {kI32, kU8 | kU16, 0, kExact},
    {kU32, kU8 | kShorts, 0, kExact},
    {kFloats, kHIF8, 0, kAway | kHybrid},
    {kF16, kBF16, 0, kRounds},
    {kBF16, kE2M1 | kE1M2 | kF16, 0, kRounds},
    {kF32, kE4M3 | kE5M2, 0, kRint},
};

constexpr Modes modes_of_cast(uint32_t from, uint32_t to) {
    for (const CastRule &cast : kCasts)
        if (cast.from >> from & cast.to >> to & 1)
            return kIsOlder ? cast.older : cast.newer;
    return 0;
}

AIC_API const char *name_of_mode(uint32_t mode) {
    constexpr const char *names[] = {"CAST_NONE",  "CAST_RINT",  "CAST_FLOOR", "CAST_CEIL",
                                     "CAST_ROUND", "CAST_TRUNC", "CAST_ODD",   "CAST_HYBRID"};
    return names[mode % 8];
}

AIC_RULE(CastTypes, ILLEGAL, kError, kError, (from, to), true, "there is no Cast from %s to %s",
         name_of_type(from), name_of_type(to));
AIC_RULE(CastMode, ILLEGAL, kError, kError, (from, to, modes, mode), !(modes >> mode & 1),
         "a Cast from %s to %s has no mode %s, and a device leaves dst as it was\nit takes %s",
         name_of_type(from), name_of_type(to), name_of_mode(mode),
         NameList(modes, name_of_mode).text);

template <aic_type from, aic_type to> AIC_API void check_cast(AscendC::RoundMode mode) {
    constexpr Modes modes = modes_of_cast(from, to);
    if constexpr (!AIC_HAS_VECTOR_UNIT || from == AIC_NONE || to == AIC_NONE)
        return;
    else if constexpr (modes == 0)
        check<CastTypes>(from, to);
    else
        check<CastMode>(from, to, modes, uint32_t(mode));
}

/* ---- Values ---- */

AIC_RULE(SameBlockWritten, ILLEGAL, kWarning, kWarning, (stride, lanes, bits),
         stride == 0 && lanes * bits > 8 * AIC_BLOCK_BYTES,
         "dstBlkStride is 0, so all the blocks of a repeat are written to one place");
AIC_RULE(TooManyLanes, ILLEGAL, kWarning, kWarning, (mask, lanes),
         mask > lanes && !(aic_get_spr(AIC_SPR_CTRL) & AIC_CTRL_COUNTER_MASK),
         "a mask of %u is more than the %u elements of a repeat\nthe rest are left out", mask,
         lanes);
AIC_RULE(SameAddress, ILLEGAL, kWarning, kWarning, (dst, src), dst == src,
         "this call's dst and src may not be the same memory");
AIC_RULE(
    CompareCount, ALIGNMENT, kWarning, kFine, (count, bytes), count *bytes % AIC_REPEAT_BYTES != 0,
    "a comparison of %u elements of %u bytes is not a multiple of 256 bytes\nthe rest is left out",
    count, bytes);
AIC_RULE(CopyRepeatStride, ILLEGAL, kError, kWarning, (dst, src, repeat),
         repeat > 1 && (dst | src) > 4095,
         "Copy's repeat strides are %u and %u, and may be at most 4095", dst, src);
AIC_RULE(ReduceStride, ILLEGAL, kError, kWarning, (dst, block, src, repeat),
         block > UINT16_MAX || (repeat > 1 && (dst | src) > UINT16_MAX),
         "a reduction's strides are %d, %d and %d, and must be from 0 to 65535", dst, block, src);
AIC_RULE(ReduceRepeats, ILLEGAL, kError, kWarning, (repeat),
         repeat > UINT8_MAX && !(aic_get_spr(AIC_SPR_CTRL) & AIC_CTRL_COUNTER_MASK),
         "this reduction takes at most 255 repeats, not %d", repeat);

AIC_RULE(SelectByValue, ILLEGAL, kError, kError, (mode), mode != AIC_SELECT_VALUE,
         "a Select with a scalar needs VSEL_TENSOR_SCALAR_MODE");
AIC_RULE(SelectInCounterMode, ILLEGAL, kError, kFine, (mode),
         mode != AIC_SELECT_SAME_BITS && aic_get_spr(AIC_SPR_CTRL) & AIC_CTRL_COUNTER_MASK,
         "Select in mode %u cannot take a mask in counter mode\nuse the form without one", mode);
AIC_RULE(
    CountInArray, ILLEGAL, kError, kFine, (count), count > 1,
    "in counter mode this call takes its count only in an array\na mask of %u becomes so many bits",
    count);
AIC_RULE(IndexInCounterMode, ILLEGAL, kError, kFine, (unused),
         aic_get_spr(AIC_SPR_CTRL) & AIC_CTRL_COUNTER_MASK,
         "CreateVecIndex cannot take a mask in counter mode");
AIC_RULE(MaskIsRead, ILLEGAL, kWarning, kWarning, (is_empty), is_empty,
         "this call reads its mask although isSetMask is false, and that mask is empty");
AIC_RULE(RoundingShift, ILLEGAL, kFine, kError, (rounds), rounds, "ShiftRight cannot round");

inline constexpr Limit kHalfBytes[] = {{"the count of a Cast of 4-bit elements", 0, kNoMost, 2}};
inline constexpr Limit kShortShift[] = {{"a shift of 16-bit elements", 0, 16, 1, kWarning, kFine}};
inline constexpr Limit kWordShift[] = {{"a shift of 32-bit elements", 0, 32, 1, kWarning, kFine}};
inline constexpr Limit kBrcbStride[] = {{"Brcb's dstBlkStride", 1, UINT16_MAX}};
inline constexpr Limit kPairs[] = {{"the count to interleave", 0, kNoMost, 2, kError, kError}};
inline constexpr Limit kMergedLists[] = {{"the length of MrgSort's first list", 0, 4095},
                                         {"the length of MrgSort's second list", 0, 4095},
                                         {"the length of MrgSort's third list", 0, 4095},
                                         {"the length of MrgSort's fourth list", 0, 4095}};
inline constexpr Limit kImages[] = {{"Transpose's cSize", 0, 4095},
                                    {"Transpose's hSize x wSize", 0, 4095}};
inline constexpr Limit kBilinear[] = {{"BilinearInterpolation's hRepeat", 1, 255},
                                      {"BilinearInterpolation's vROffset", 128, 65534, 16},
                                      {"BilinearInterpolation's vRepeat", 1, 255}};

/* ---- Scratch space ---- */

/* What the reference's formula gives for ReduceMax and ReduceMin, whose passes each leave a value
 * and an index for every repeat. */
constexpr uint32_t extreme_scratch(uint32_t count, uint32_t bytes, bool with_index) {
    uint32_t first = 2 * (count * bytes / AIC_REPEAT_BYTES) * bytes;
    uint32_t second = 2 * ((first + AIC_REPEAT_BYTES - 1) / AIC_REPEAT_BYTES) * bytes;
    auto blocks = [](uint32_t size) { return (size + AIC_BLOCK_BYTES - 1) & -AIC_BLOCK_BYTES; };
    return blocks(first) +
           (with_index ? blocks(second) + (second > 2 * bytes ? AIC_BLOCK_BYTES : 0) : 0);
}

AIC_RULE(ExtremeScratch, CAPACITY, kWarning, kFine, (given, count, bytes, with_index),
         given < extreme_scratch(count, bytes, with_index),
         "this reduction needs %u bytes of scratch space, and has %u; a device writes past its end",
         extreme_scratch(count, bytes, with_index), given);
AIC_RULE(TransposeScratch, CAPACITY, kError, kFine, (given, squares, bytes),
         given < squares * (bytes == 1 ? 1024 : 512),
         "Transpose needs %u bytes of scratch space, and has %u",
         squares *(bytes == 1 ? 1024 : 512), given);
AIC_RULE(TransposeInPlace, ILLEGAL, kError, kError, (dst, src), dst == src,
         "a Transpose between NCHW and NHWC cannot work in place");
AIC_RULE(TransposeArea, ALIGNMENT, kError, kWarning, (height, width, bytes),
         height *width *bytes % AIC_BLOCK_BYTES != 0,
         "Transpose's H x W of %u x %u is not a whole number of 32-byte blocks", height, width);

/* Some calls keep an operand in the first block of a reserved part of UB. */
AIC_CHECKER void use_reserved_ub(const char *const *call, const uint32_t *values) {
    uint32_t reserved = uint32_t(aic_get_spr(AIC_SPR_UB_LIBRARY)), usable = aic_usable_ub();
    if (!values[0] || reserved == 0 || reserved > usable)
        return;
    if (aic_ub_heap.end > usable - reserved)
        AIC_WARN(
            CAPACITY,
            "%s overwrites UB at offset %u, and the kernel has allocated up to %u\nthe last %u "
            "bytes of UB must stay free on %s",
            *call, usable - reserved, aic_ub_heap.end, reserved, chips(true, false));
    AIC_CONTROL(undefine, .address = usable - reserved, .bytes = AIC_BLOCK_BYTES);
}

template <const TypeRule &rule> AIC_API void note_reserved_ub(uint32_t is_used = true) {
    if constexpr (kIsOlder && AIC_HAS_VECTOR_UNIT)
        if (!__builtin_constant_p(is_used) || is_used)
            AIC_CHECK(use_reserved_ub, &rule.call, is_used);
}

} // namespace aicsim::rules

#endif
