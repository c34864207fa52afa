/* What the reference allows each high-level call: types, overlap and scratch space. */
#ifndef AICSIM_ASCENDC_LIBRARY_RULES_H
#define AICSIM_ASCENDC_LIBRARY_RULES_H

#include "ascendc/vector.h"
#include "kernel_tiling/needs.h"

namespace aicsim::rules {

/* What comes of a dst that is one of the sources. */
enum InPlace : uint8_t {
    kAllowed,
    kForbidden, /* by the reference, but it works */
    kSpoils,    /* the older chips overwrite the first source while they still need it */
    kSpoilsWide /* they do so only for f32 */
};

enum Trait : uint8_t {
    kReduces = 1,     /* dst is smaller than the source */
    kInRegisters = 2, /* the newer chips ask for scratch space, and leave it unused */
    kUsesReservedUb = 4,
    kSharesScratch = 8, /* the reference lets scratch space overlap the operands */
    kTakesRows = 16,    /* which must be whole blocks */
    kOnePass = 32       /* as kInRegisters, except in NZ or a first step on very short rows */
};

struct CallRule {
    TypeRule types;
    needs::Need (*need)(const needs::Query &);
    InPlace in_place;
    uint8_t traits;
};

/* `types` is a TypeRule's members in parentheses. */
#define AIC_CALL(Name, types, need, in_place, traits) \
    inline constexpr CallRule kCall##Name = {         \
        {#Name, AIC_RULE_FIELDS types}, needs::need, in_place, traits};
#define AIC_FLOATS_ONLY (kFloats, kFloats, 0, 0, 0)
#define AIC_MATH(Name, need, in_place) AIC_CALL(Name, AIC_FLOATS_ONLY, need, in_place, kInRegisters)
#define AIC_NEWER(Name, types) AIC_CALL(Name, (0, types), nothing, kForbidden, kReduces)

AIC_MATH(Floor, ofFloor, kForbidden)
AIC_MATH(Ceil, ofCeil, kForbidden)
AIC_MATH(Round, ofRound, kAllowed)
AIC_MATH(Trunc, ofTrunc, kAllowed)
AIC_MATH(Frac, ofFrac, kSpoilsWide)
AIC_MATH(Log, nothing, kForbidden)
AIC_MATH(Log2, log2, kForbidden)
AIC_MATH(Log10, nothing, kForbidden)
AIC_MATH(Exp, exp, kForbidden)
AIC_MATH(Axpy, axpy, kForbidden)
AIC_MATH(Sin, ofSin, kForbidden)
AIC_MATH(Cos, ofCos, kForbidden)
AIC_MATH(Tan, ofTan, kForbidden)
AIC_MATH(Asin, ofAsin, kSpoilsWide)
AIC_MATH(Acos, ofAcos, kSpoilsWide)
AIC_MATH(Atan, ofAtan, kForbidden)
AIC_MATH(Sinh, ofSinh, kForbidden)
AIC_MATH(Cosh, ofCosh, kForbidden)
AIC_MATH(Tanh, ofTanh, kForbidden)
AIC_MATH(Asinh, ofAsinh, kForbidden)
AIC_MATH(Acosh, ofAcosh, kForbidden)
AIC_MATH(Atanh, ofAtanh, kForbidden)
AIC_MATH(Erf, ofErf, kForbidden)
AIC_MATH(Erfc, ofErfc, kForbidden)
AIC_MATH(Fmod, ofFmod, kSpoilsWide)
AIC_MATH(ClampMax, clamp, kForbidden)
AIC_MATH(ClampMin, clamp, kForbidden)
AIC_MATH(Sigmoid, ofSigmoid, kForbidden)
AIC_MATH(Silu, nothing, kSpoils)
AIC_MATH(Swish, nothing, kSpoils)
AIC_MATH(Gelu, gelu, kAllowed)
AIC_MATH(FasterGelu, gelu, kAllowed)
AIC_MATH(FasterGeluV2, gelu, kAllowed)
AIC_MATH(GeGLU, ofGeGLU, kSpoilsWide)
AIC_MATH(SwiGLU, ofSwiGLU, kSpoilsWide)
AIC_CALL(ReGlu, (kFloats | kBF16, kFloats | kBF16), ofReGlu, kForbidden, kInRegisters)
AIC_CALL(Xor, (kShorts, kShorts), ofXor, kSpoils, kInRegisters)
AIC_CALL(Lgamma, AIC_FLOATS_ONLY, lgamma, kForbidden, kInRegisters | kUsesReservedUb)
AIC_CALL(Digamma, AIC_FLOATS_ONLY, digamma, kSpoilsWide, kInRegisters | kUsesReservedUb)
AIC_CALL(Sign, (kFloats, kFloats | kI64), ofSign, kSpoils, kInRegisters | kUsesReservedUb)
AIC_CALL(Power, (kFloats | kI32, k16And32 | kBytes), power, kForbidden,
         kInRegisters | kUsesReservedUb)

AIC_NEWER(Rint, kFloats)
AIC_NEWER(SinCos, kFloats)
AIC_NEWER(Hypot, kFloats | kBF16)
AIC_NEWER(Fma, kFloats)
AIC_NEWER(Clamp, kPlain)
AIC_NEWER(Where, kPlain)
AIC_NEWER(IsNan, kFloats)
AIC_NEWER(IsInf, kFloats)
AIC_NEWER(IsFinite, kFloats | kBF16)
AIC_NEWER(BitwiseAnd, kIntegers)
AIC_NEWER(BitwiseOr, kIntegers)
AIC_NEWER(BitwiseXor, kIntegers)
AIC_NEWER(BitwiseNot, kIntegers)
AIC_NEWER(LogicalAnd, kPlain)
AIC_NEWER(LogicalAnds, kPlain)
AIC_NEWER(LogicalOr, kPlain)
AIC_NEWER(LogicalOrs, kPlain)
AIC_NEWER(LogicalXor, kPlain)
AIC_NEWER(LogicalNot, kPlain)
AIC_CALL(Quantize, (0, kFloats | kBF16, 0, 0, kAnyType), nothing, kForbidden, kReduces)
AIC_CALL(Dequantize, (0, kI32 | kF32, 0, 0, kAnyType), nothing, kForbidden, kReduces)
AIC_CALL(AntiQuantize, (0, kI8 | (kSmallFloats & ~kE8M0), 0, 0, kAnyType), nothing, kForbidden,
         kReduces)
AIC_NEWER(PhiloxRandom, kWords | kF32)

AIC_CALL(SoftMax, AIC_FLOATS_ONLY, softmax, kAllowed, kTakesRows)
AIC_CALL(LogSoftMax, AIC_FLOATS_ONLY, softmax, kForbidden, kTakesRows)
AIC_CALL(SimpleSoftMax, AIC_FLOATS_ONLY, nothing, kAllowed, kTakesRows)
AIC_CALL(SoftmaxFlash, AIC_FLOATS_ONLY, flash, kAllowed, kTakesRows)
AIC_CALL(SoftmaxFlashV2, AIC_FLOATS_ONLY, flash_v2, kAllowed, kTakesRows | kOnePass)
AIC_CALL(SoftmaxFlashV3, (kF16, kF16, 0, 0, 0), flash_v3, kAllowed, 0)
AIC_CALL(SoftmaxGrad, AIC_FLOATS_ONLY, softmax_grad, kAllowed, kReduces | kTakesRows)
AIC_CALL(AdjustSoftMaxRes, AIC_FLOATS_ONLY, nothing, kAllowed, 0)

#define AIC_BF16_IF_NEWER (kFloats, kFloats | kBF16, 0, 0, 0)
AIC_CALL(LayerNorm, AIC_FLOATS_ONLY, layer_norm, kAllowed, kSharesScratch | kTakesRows)
inline constexpr CallRule kCallLayerNormRstd = {{"LayerNorm", kFloats, kFloats | kBF16, 0, 0, 0},
                                                needs::layer_norm_rstd,
                                                kForbidden,
                                                kSharesScratch | kUsesReservedUb | kTakesRows};
AIC_CALL(Normalize, AIC_BF16_IF_NEWER, normalize, kForbidden, kSharesScratch | kTakesRows)
AIC_CALL(RmsNorm, AIC_FLOATS_ONLY, rms_norm, kAllowed, kSharesScratch | kInRegisters | kTakesRows)
AIC_CALL(DeepNorm, AIC_FLOATS_ONLY, layer_norm, kAllowed,
         kSharesScratch | kInRegisters | kTakesRows)
AIC_CALL(GroupNorm, AIC_FLOATS_ONLY, layer_norm, kAllowed, kSharesScratch | kInRegisters)
AIC_CALL(BatchNorm, AIC_FLOATS_ONLY, batch_norm, kAllowed,
         kSharesScratch | kInRegisters | kTakesRows)
AIC_CALL(LayerNormGrad, AIC_FLOATS_ONLY, nothing, kAllowed, kSharesScratch)
AIC_CALL(LayerNormGradBeta, AIC_FLOATS_ONLY, nothing, kAllowed, kSharesScratch | kReduces)
AIC_CALL(WelfordUpdate, AIC_BF16_IF_NEWER, welford_update, kForbidden, 0)

AIC_CALL(Sum, AIC_FLOATS_ONLY, nothing, kForbidden, kReduces | kTakesRows)
AIC_CALL(Mean, AIC_FLOATS_ONLY, nothing, kForbidden, kReduces | kTakesRows)
AIC_CALL(CumSum, AIC_FLOATS_ONLY, running_sum, kAllowed, kSharesScratch | kInRegisters | kTakesRows)
AIC_CALL(ReduceXorSum, (kI16, kI16), xor_sum, kForbidden, kReduces | kInRegisters)
#define AIC_MATRIX(Name, types, need) \
    AIC_CALL(Name, types, need, kForbidden, kReduces | kInRegisters)
AIC_MATRIX(ReduceSum, (kF32, kF32 | kWords | kLongs), matrix_sum)
AIC_MATRIX(ReduceMean, (kF32, kF32), matrix_sum)
AIC_MATRIX(ReduceProd, (kF32, kF32), nothing)
AIC_MATRIX(ReduceMax, (kFloats, kPlain), matrix_extreme)
AIC_MATRIX(ReduceMin, (kFloats, kPlain), matrix_extreme)
AIC_MATRIX(ReduceAny, (kU8 | kF32, kU8 | kF32), nothing)
AIC_MATRIX(ReduceAll, (kU8 | kF32, kU8 | kF32), nothing)

/* The calls that only move elements work for any type of the same width. */
constexpr Types kPadded = kFloats | kShorts | kWords;
AIC_CALL(Broadcast, (kBytes | kFloats, kAnyType, 0, ~kLongs), nothing, kForbidden, kReduces)
AIC_CALL(Pad, (kPadded, kPadded, 0, kAnyType, kAnyType), nothing, kAllowed, kSharesScratch)
AIC_CALL(UnPad, (kPadded, kPadded, 0, kAnyType, kAnyType), nothing, kAllowed, kSharesScratch)
AIC_CALL(TransData, (kShorts | kF16 | kBF16, kShorts | kF16 | kBF16), nothing, kForbidden, 0)
AIC_CALL(Arange, (kNumbers, kNumbers | kI64), nothing, kAllowed, 0)
AIC_CALL(Sort, (kFloats, kPlain), nothing, kAllowed, 0)
AIC_CALL(Extract, AIC_FLOATS_ONLY, nothing, kAllowed, 0)
AIC_CALL(Transpose, (kPadded, k16And32 | kBytes, 0, kAnyType, kAnyType), nothing, kAllowed, 0)
AIC_CALL(AscendQuant, AIC_BF16_IF_NEWER, nothing, kAllowed, 0)
AIC_CALL(AscendDequant, (kFloats | kBF16, kFloats | kBF16), nothing, kAllowed, 0)
AIC_CALL(AscendAntiQuant, (kF16 | kBF16, kFloats | kBF16), nothing, kAllowed, 0)
AIC_CALL(TopK, (kFloats, kPlain), nothing, kForbidden, kReduces)
AIC_CALL(DropOut, AIC_BF16_IF_NEWER, nothing, kAllowed, kSharesScratch | kUsesReservedUb)
AIC_CALL(Select, AIC_FLOATS_ONLY, nothing, kAllowed, kSharesScratch | kUsesReservedUb)

AIC_TYPES_OF(Concat, kFloats, kFloats, 0, kAnyType, kAnyType)

#undef AIC_MATRIX
#undef AIC_BF16_IF_NEWER
#undef AIC_NEWER
#undef AIC_MATH
#undef AIC_FLOATS_ONLY
#undef AIC_CALL

AIC_RULE(RowsOfBlocks, ALIGNMENT, kError, kError, (rows, columns, bytes),
         rows > 1 && columns * bytes % AIC_BLOCK_BYTES != 0,
         "rows of %u elements are not a whole number of 32-byte blocks\npad each row, and give its "
         "true length as the original one",
         columns);
AIC_RULE(
    BasicSoftmax, ILLEGAL, kWarning, kWarning, (rows, columns),
    rows % 8 != 0 || columns % 64 != 0 || columns >= 2048,
    "isBasicBlock needs rows in eights and fewer than 2048 columns in sixty-fours, not %u x %u",
    rows, columns);

/* The older chips go by the template's arguments, and the newer by the shapes. */
AIC_RULE(BroadcastAxis, ILLEGAL, kError, kFine, (axis, length, from, to), length != 1 && from != to,
         "Broadcast is told to stretch axis %u, whose length is %u and not 1", axis, length);
AIC_RULE(
    BroadcastRow, ALIGNMENT, kError, kFine, (rows, columns, bytes),
    rows > 1 && columns > 1 && columns * bytes % AIC_BLOCK_BYTES != 0,
    "Broadcast cannot repeat a row of %u elements, which is not a whole number of 32-byte blocks",
    columns);
inline constexpr Limit kBroadcastAxes[] = {{"Broadcast's dim", 1, 2, 1, kError, kFine}};
inline constexpr Limit kDeepNormRow[] = {{"the length of DeepNorm's rows", 0, 2040}};
inline constexpr Limit kTopKRow[] = {{"TopK's inner", 0, 4096}};
inline constexpr Limit kFlashV3Rows[] = {{"SoftmaxFlashV3's srcM", 0, kNoMost, 8}};
inline constexpr Limit kWelford[] = {{"WelfordUpdate's rnLength", 1, 1},
                                     {"WelfordUpdate's abLength in bytes", 0, kNoMost, 32},
                                     {"WelfordUpdate's abComputeLength", 1, INT32_MAX}};

/* ---- Checking a call ---- */

constexpr uint32_t kNowhere = UINT32_MAX;

/* A call as begin_call gets it. */
struct Arguments {
    uint32_t type, bytes, options, rows, columns;
    uint32_t dst, sources[2], scratch, scratch_bytes;
};

/* What is undefined when the outermost call ends: scratch space, and a source that was reused. */
struct Span {
    uint32_t address, bytes;
};
__BLOCK_LOCAL__ inline Span spent[2];

/* Where isReuseSource saves scratch space, the source takes its place. Which of its bytes are
 * overwritten is not documented, but the first are. */
AIC_API Span reused_part(const CallRule &rule, const Arguments &call, uint32_t dst_bytes) {
    if (!kIsOlder || !(call.options & needs::kReusesSource) ||
        overlap(call.dst, dst_bytes, call.sources[0], AIC_BLOCK_BYTES))
        return {};
    needs::Query reusing = {call.rows, call.columns, call.bytes, call.options}, keeping = reusing;
    keeping.options ^= needs::kReusesSource;
    bool saves = rule.need(reusing).most < rule.need(keeping).most;
    return {call.sources[0], saves ? call.bytes : 0};
}

AIC_API void check_in_place(const CallRule &rule, const Arguments &call, uint32_t dst_bytes) {
    bool spoils = kIsOlder && call.dst == call.sources[0] &&
                  (rule.in_place == kSpoils || (rule.in_place == kSpoilsWide && call.bytes == 4));
    for (uint32_t source : call.sources)
        if (rule.in_place != kAllowed && source != kNowhere &&
            overlap(call.dst, dst_bytes, source, dst_bytes))
            return aic_raise(AIC_KIND_ILLEGAL, !spoils, "%s's dst may not overlap its source%s",
                             rule.types.call,
                             spoils ? "\non architecture 2201 (910B) it overwrites the source "
                                      "while it still needs it"
                                    : "");
}

AIC_API bool uses_scratch(const CallRule &rule, const Arguments &call) {
    if (kIsOlder || !(rule.traits & kOnePass))
        return kIsOlder || !(rule.traits & kInRegisters);
    return call.options & needs::kFractals ||
           (!(call.options & needs::kUpdates) && call.columns <= 16);
}

AIC_API void check_scratch(const CallRule &rule, const Arguments &call, uint32_t dst_bytes) {
    needs::Need need = rule.need({call.rows, call.columns, call.bytes, call.options, kIsNewer});
    uint32_t given = int32_t(call.scratch_bytes) < 0 ? 0 : call.scratch_bytes;
    uint32_t least = need.least < need.most ? need.least : need.most;
    bool is_used = uses_scratch(rule, call);
    /* The sizes are for whole repeats. An element-wise call works in smaller pieces if it must. */
    bool gets_by = !(rule.traits & (kTakesRows | kReduces)) && 2 * given >= least;
    if (given < least)
        aic_raise(AIC_KIND_CAPACITY, !is_used || gets_by,
                  "%s needs %u bytes of scratch space on %s, and has %u", rule.types.call, least,
                  chips(kIsOlder, kIsNewer), given);
    uint32_t used = need.most < given ? need.most : given;
    bool is_shared = overlap(call.scratch, used, call.dst, dst_bytes);
    for (uint32_t source : call.sources)
        is_shared |= source != kNowhere &&
                     overlap(call.scratch, used, source, call.rows * call.columns * call.bytes);
    if (is_shared && !(rule.traits & kSharesScratch))
        AIC_WARN(ILLEGAL, "%s's scratch space may not overlap its source or its dst",
                 rule.types.call);
    spent[0] = {call.scratch, is_shared || !is_used ? 0 : used};
}

AIC_CHECKER void begin_call(const CallRule *rule, const uint32_t *values) {
    Arguments call = with_values<Arguments>(values);
    const uint32_t counted_type[] = {call.type, true}, is_used = true;
    if (!(rule->types.documented(true) >> call.type & 1))
        refuse_type(&rule->types, counted_type);
    if (open_calls++ || call.rows * call.columns == 0)
        return;
    if (rule->traits & kTakesRows)
        enforce<RowsOfBlocks>(call.rows, call.columns, call.bytes);
    uint32_t dst_bytes = rule->traits & kReduces ? 1 : call.rows * call.columns * call.bytes;
    check_in_place(*rule, call, dst_bytes);
    spent[1] = reused_part(*rule, call, dst_bytes);
    if (call.scratch != kNowhere)
        check_scratch(*rule, call, dst_bytes);
    if (kIsOlder && rule->traits & kUsesReservedUb)
        use_reserved_ub(&rule->types.call, &is_used);
}

AIC_CHECKER void end_call(uint32_t *open, const uint32_t *) {
    if (--*open)
        return;
    for (Span &span : spent) {
        if (span.bytes)
            AIC_CONTROL(undefine, .address = span.address, .bytes = span.bytes);
        span.bytes = 0;
    }
}

template <typename Operand> constexpr uint32_t address_of(const Operand &operand) {
    if constexpr (kIsTensor<Operand>)
        return offset_of(operand);
    else
        return kNowhere;
}

/* Lasts as long as a high-level call whose elements are T. Operands that are not tensors count as
 * absent. */
template <const CallRule &rule, typename T> struct Call {
    static constexpr bool kIsChecked = kHasVector && (kIsOlder || kIsNewer);

    template <typename Dst, typename Scratch, typename A = int, typename B = int>
    AIC_API Call(uint32_t rows, uint32_t columns, uint32_t options, const Scratch &scratch,
                 const Dst &dst, const A &a = {}, const B &b = {}) {
        uint32_t scratch_bytes = 0;
        if constexpr (kIsTensor<Scratch>)
            scratch_bytes = scratch.GetLength();
        if constexpr (kIsChecked)
            AIC_CHECK(begin_call, &rule, kTypeIndex<PrimT<T>>, uint32_t(sizeof(T)), options, rows,
                      columns, address_of(dst), address_of(a), address_of(b), address_of(scratch),
                      scratch_bytes);
    }
    AIC_API ~Call() {
        if constexpr (kIsChecked)
            AIC_CHECK(end_call, &open_calls, 0);
    }
};

} // namespace aicsim::rules

/* The first statement of a high-level call: (Name, T, rows, columns, options, scratch, dst,
 * sources) */
#define AIC_LIBRARY_CALL(Name, T, ...) \
    const aicsim::rules::Call<aicsim::rules::kCall##Name, T> aic_call(__VA_ARGS__)

#endif
