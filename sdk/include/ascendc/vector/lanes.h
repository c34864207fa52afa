/* The mask, and how a call's tensors and lanes become an instruction. */
#ifndef AICSIM_ASCENDC_VECTOR_LANES_H
#define AICSIM_ASCENDC_VECTOR_LANES_H

#include "ascendc/core.h"
#include "ascendc/vector/params.h"
#include "ascendc/vector/rules.h"
#include "builtins/vector_issue.h"

namespace aicsim {

using AscendC::BinaryRepeatParams;
using AscendC::PrimT;
using AscendC::UnaryRepeatParams;

/* Chips with vector registers emulate these calls, and some then go about them differently. */
constexpr bool kRegisterBased = AIC_ARCH != 2201;

template <typename T> constexpr aic_type kTypeOf = AIC_TYPE_OF(PrimT<T>);
template <typename T> constexpr aic_type kBitsOf = AIC_BITS_OF(PrimT<T>);
template <typename T>
constexpr bool kIsComplex = rules::kIsNewer && rules::is_among<T>(rules::kComplex);
template <typename T> constexpr uint32_t kRepeatLanes = AIC_REPEAT_BYTES / sizeof(PrimT<T>);

template <typename T> constexpr uint32_t offset_of(const LocalTensor<T> &tensor) {
    return uint32_t(tensor.GetPhyAddr());
}

AIC_API void vector_barrier() {
    AscendC::PipeBarrier<PIPE_V>();
}

AIC_API bool is_counting() {
    return aic_get_spr(AIC_SPR_CTRL) & AIC_CTRL_COUNTER_MASK;
}

/* A call's `mask`: the number of leading lanes, or two words with a bit for each. */
struct LaneMask {
    constexpr LaneMask(uint64_t count) : low(count) {}
    template <typename Word>
    constexpr LaneMask(Word *words) : is_bits(true), low(words[0]), high(words[1]) {}

    bool is_bits = false;
    uint64_t low, high = 0;
};

/* The lanes of one instruction: begin() sets the mask registers for it, and end() follows it. Chips
 * with vector registers do not use those, so there a call leaves them as they were. */
class Lanes {
public:
    /* The first `count` elements, or what the caller's own mask says. */
    static constexpr Lanes first(uint32_t count, bool sets_mask = true) {
        return sets_mask || kRegisterBased ? Lanes(kCounted, count, 1) : Lanes(kPreset, count, 1);
    }
    static constexpr Lanes masked(LaneMask mask, uint32_t repeat, bool sets_mask = true) {
        return Lanes(sets_mask ? kMasked : kPreset, mask, repeat);
    }

    /* For comparisons. Memory-based chips drop a part of a repeat, and never touch the mask. */
    static constexpr Lanes compared(uint32_t count) {
        Lanes lanes(kCounted, count, kRegisterBased);
        lanes.keeps_mask_ = true;
        return lanes;
    }
    static constexpr Lanes compared(LaneMask mask, uint32_t repeat, bool sets_mask = true) {
        return masked(mask, repeat, sets_mask && kRegisterBased);
    }

    AIC_API void begin() {
        if (!kHasVector || kind_ == kPreset)
            return;
        if (keeps_mask_)
            low_ = aic_get_spr(AIC_SPR_MASK0);
        if (keeps_mask_ && kind_ == kMasked)
            high_ = aic_get_spr(AIC_SPR_MASK1);
        if (kind_ == kCounted)
            ctrl_ = aic_begin_count(mask_.low);
        else if (mask_.is_bits || (kRegisterBased && is_counting()))
            aic_set_mask(mask_.high, mask_.low);
        else
            aic_set_leading_lanes(mask_.low);
    }
    AIC_API void end() const {
        if (!kHasVector || kind_ == kPreset)
            return;
        if (kind_ == kMasked && keeps_mask_) {
            aic_set_mask(high_, low_);
        } else if (keeps_mask_) {
            aic_set_spr(AIC_SPR_CTRL, ctrl_);
            aic_set_spr(AIC_SPR_MASK0, low_);
        } else if (kind_ == kCounted) {
            aic_end_count(ctrl_);
        }
    }

    /* For an instruction whose widest element has so many bits. */
    AIC_API void check_mask(uint32_t bits) const {
        if (kind_ == kMasked && !mask_.is_bits)
            rules::check<rules::TooManyLanes>(uint32_t(mask_.low), 8 * AIC_REPEAT_BYTES / bits);
    }

    /* A stride of 0 is harmless where the results are bits, or all the same. */
    template <typename Op> AIC_API void check_stride(const Op &op, uint32_t dst_stride) const {
        bool writes_bits =
            op.row == AIC_OP_vcmp || op.row == AIC_OP_vcmpv || op.row == AIC_OP_vcmpvs;
        if (kHasVector && kind_ == kMasked && !writes_bits && op.row != AIC_OP_vdup)
            rules::check<rules::SameBlockWritten>(
                dst_stride, mask_.is_bits ? 0 : uint32_t(mask_.low), aic_element_bits(op.type));
    }

    uint32_t repeat;

private:
    enum Kind { kCounted, kMasked, kPreset };
    constexpr Lanes(Kind kind, LaneMask mask, uint32_t repeat)
        : repeat(repeat), kind_(kind), mask_(mask) {}

    Kind kind_;
    LaneMask mask_;
    bool keeps_mask_ = kRegisterBased;
    uint64_t ctrl_ = 0, low_ = 0, high_ = 0; /* as they were */
};

/* An instruction with its types, and the fields that its call fixes. */
struct VectorOp {
    aic_operation row;
    aic_type type;
    aic_type type2 = AIC_NONE;
    uint8_t mode = 0;
    uint8_t options = 0;
    uint64_t value = 0;

    AIC_API uint32_t widest_bits() const {
        return AscendC::Std::max(aic_element_bits(type), type2 ? aic_element_bits(type2) : 8);
    }
};

/* For a destination of D and sources of S. */
template <typename D, typename S = D>
AIC_API VectorOp arithmetic(aic_operation row, uint8_t mode = 0, uint8_t options = 0) {
    if (kHasVector && (kTypeOf<D> == AIC_NONE || kTypeOf<S> == AIC_NONE))
        AIC_UNSUPPORTED("vector arithmetic on double or user-defined elements, or in this form on "
                        "complex ones");
    return {row, kTypeOf<S>, kTypeOf<D> == kTypeOf<S> ? AIC_NONE : kTypeOf<D>, mode, options};
}

template <typename T> constexpr VectorOp bitwise(aic_operation row) {
    return {row, kBitsOf<T>};
}

template <typename D, typename S> AIC_API UnaryRepeatParams dense_unary() {
    return {1, 1, aic_dense_stride(kTypeOf<D>, kTypeOf<S>),
            aic_dense_stride(kTypeOf<S>, kTypeOf<D>)};
}

template <typename D, typename S> AIC_API BinaryRepeatParams dense_binary() {
    UnaryRepeatParams dense = dense_unary<D, S>();
    return {1, 1, 1, dense.dstRepStride, dense.srcRepStride, dense.srcRepStride};
}

AIC_API void issue(VectorOp op, Lanes lanes, uint32_t dst, uint32_t src,
                   const AscendC::CopyRepeatParams &strides) {
    lanes.begin();
    aic_issue_vector_unary(op.row, op.type, op.type2, AIC_TENSOR_FLAGS,
                           {op.value, dst, src, strides.dstStride, strides.srcStride,
                            strides.dstRepeatSize, strides.srcRepeatSize, uint8_t(lanes.repeat),
                            op.mode, op.options});
    lanes.end();
}

AIC_API void issue(VectorOp op, Lanes lanes, uint32_t dst, uint32_t src,
                   const UnaryRepeatParams &strides) {
    lanes.check_stride(op, strides.dstBlkStride);
    lanes.check_mask(op.widest_bits());
    issue(op, lanes, dst, src,
          AscendC::CopyRepeatParams(strides.dstBlkStride, strides.srcBlkStride,
                                    strides.dstRepStride, strides.srcRepStride));
}

AIC_API void issue(VectorOp op, Lanes lanes, uint32_t dst, uint32_t src0, uint32_t src1,
                   const BinaryRepeatParams &strides) {
    lanes.check_stride(op, strides.dstBlkStride);
    lanes.check_mask(op.widest_bits());
    lanes.begin();
    aic_issue_vector_binary(op.row, op.type, op.type2, AIC_TENSOR_FLAGS,
                            {dst, src0, src1, uint8_t(lanes.repeat), op.mode, op.options,
                             strides.dstBlkStride, strides.src0BlkStride, strides.src1BlkStride,
                             strides.dstRepStride, strides.src0RepStride, strides.src1RepStride});
    lanes.end();
}

template <typename T> constexpr bool kIsTensor = false;
template <typename T> constexpr bool kIsTensor<LocalTensor<T>> = true;

/* Of two operands, one is a tensor and the other a scalar, or a tensor that stands for one. */
template <typename A, typename B, const AscendC::BinaryConfig &config> struct ScalarOperands {
    static constexpr bool kValueFirst =
        !kIsTensor<A> || (kIsTensor<B> && config.scalarTensorIndex == 0);
    using Element = typename std::conditional_t<kValueFirst, B, A>::PrimType;

    /* Gives `op` the scalar, and returns the tensor's address. */
    AIC_API static uint32_t split(VectorOp &op, const A &a, const B &b) {
        if constexpr (kIsTensor<B>)
            AIC_COUNTED_FORM(FreeScalar, Element);
        if constexpr (kValueFirst) {
            op.options |= AIC_VALUE_FIRST;
            take_value(op, a);
            return offset_of(b);
        } else {
            take_value(op, b);
            return offset_of(a);
        }
    }

private:
    template <typename Value> AIC_API static void take_value(VectorOp &op, const Value &value) {
        if constexpr (kIsTensor<Value>) {
            op.options |= AIC_VALUE_IN_UB;
            op.value = offset_of(value);
        } else {
            op.value = AIC_BITS(static_cast<Element>(value));
        }
    }
};

} // namespace aicsim

namespace AscendC {

AIC_API void SetMaskCount() {
    aic_set_counter_mode(true);
}

AIC_API void SetMaskNorm() {
    aic_set_counter_mode(false);
}

AIC_API void ResetMask() {
    aic_set_mask(FULL_MASK, FULL_MASK);
}

template <typename T, MaskMode mode = MaskMode::NORMAL>
AIC_API void SetVectorMask(uint64_t high, uint64_t low) {
    aic_set_mask(high, low);
}

template <typename T, MaskMode mode = MaskMode::NORMAL> AIC_API void SetVectorMask(int32_t count) {
    if (mode == MaskMode::COUNTER)
        aic_set_mask(0, count);
    else
        aic_set_leading_lanes(count);
}

} // namespace AscendC

#endif
