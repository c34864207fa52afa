/* Comparison into bits, and selection by them. */
#ifndef AICSIM_ASCENDC_VECTOR_COMPARE_H
#define AICSIM_ASCENDC_VECTOR_COMPARE_H

#include "ascendc/vector/lanes.h"

namespace aicsim {

template <const AscendC::BinaryConfig &config, typename A, typename B>
AIC_API void compare_with_scalar(uint32_t dst, const A &src0, const B &src1,
                                 AscendC::CMPMODE relation, Lanes lanes,
                                 const UnaryRepeatParams &strides) {
    using Operands = ScalarOperands<A, B, config>;
    VectorOp op = arithmetic<typename Operands::Element>(AIC_OP_vcmpvs, uint8_t(relation));
    uint32_t src = Operands::split(op, src0, src1);
    issue(op, lanes, dst, src, strides);
}

AIC_API void issue_select(VectorOp op, Lanes lanes, uint32_t dst, uint32_t bits, uint32_t src0,
                          uint32_t src1, const BinaryRepeatParams &strides) {
    lanes.check_mask(op.widest_bits());
    lanes.begin();
    aic_issue_vector_select(op.row, op.type, AIC_NONE, AIC_TENSOR_FLAGS,
                            {op.value, dst, src0, src1, bits, uint8_t(lanes.repeat), op.mode,
                             op.options, strides.dstBlkStride, strides.src0BlkStride,
                             strides.src1BlkStride, strides.dstRepStride, strides.src0RepStride,
                             strides.src1RepStride});
    lanes.end();
}

template <const AscendC::BinaryConfig &config, typename T, typename A, typename B>
AIC_API void select(const LocalTensor<T> &dst, uint32_t bits, const A &src0, const B &src1,
                    AscendC::SELMODE mode, Lanes lanes, const BinaryRepeatParams &strides) {
    VectorOp op = {AIC_OP_vsel, kBitsOf<T>, AIC_NONE, uint8_t(mode)};
    static_assert(AIC_SELECT_SAME_BITS == 0);
    rules::note_reserved_ub<rules::kSelect>(uint32_t(mode));
    if constexpr (kIsTensor<A> && kIsTensor<B>) {
        if (mode != AscendC::SELMODE::VSEL_TENSOR_SCALAR_MODE)
            return issue_select(op, lanes, offset_of(dst), bits, offset_of(src0), offset_of(src1),
                                strides);
    }
    rules::check<rules::SelectByValue>(uint32_t(mode));
    op.mode = AIC_SELECT_VALUE;
    uint32_t src = ScalarOperands<A, B, config>::split(op, src0, src1);
    issue_select(op, lanes, offset_of(dst), bits, src, 0, strides);
}

/* What a comparison operator gives. Assigning it to a tensor issues it, over all of its sources. */
template <typename T> struct TensorComparison {
    LocalTensor<T> src0, src1;
    AscendC::CMPMODE relation;

    template <typename D> AIC_API void AssignTo(const LocalTensor<D> &dst) const {
        issue(arithmetic<T>(AIC_OP_vcmpv, uint8_t(relation)), Lanes::compared(src0.GetSize()),
              offset_of(dst), offset_of(src0), offset_of(src1), {});
    }
};

} // namespace aicsim

namespace AscendC {

template <typename T, typename U>
AIC_API void Compare(const LocalTensor<U> &dst, const LocalTensor<T> &src0,
                     const LocalTensor<T> &src1, CMPMODE relation, uint32_t count) {
    AIC_COUNTED_FORM(Compare, T);
    aicsim::rules::check<aicsim::rules::CompareCount>(count, sizeof(PrimT<T>));
    aicsim::issue(aicsim::arithmetic<T>(AIC_OP_vcmpv, uint8_t(relation)),
                  aicsim::Lanes::compared(count), aicsim::offset_of(dst), aicsim::offset_of(src0),
                  aicsim::offset_of(src1), {});
}

template <typename T, typename U, bool isSetMask = true>
AIC_API void Compare(const LocalTensor<U> &dst, const LocalTensor<T> &src0,
                     const LocalTensor<T> &src1, CMPMODE relation, aicsim::LaneMask mask,
                     uint8_t repeat, const BinaryRepeatParams &strides) {
    AIC_MASKED_FORM(Compare, T);
    aicsim::rules::check<aicsim::rules::MaskIsRead>(aicsim::kRegisterBased && !isSetMask &&
                                                    !(mask.low | mask.high));
    aicsim::issue(aicsim::arithmetic<T>(AIC_OP_vcmpv, uint8_t(relation)),
                  aicsim::Lanes::compared(mask, repeat), aicsim::offset_of(dst),
                  aicsim::offset_of(src0), aicsim::offset_of(src1), strides);
}

template <typename T, bool isSetMask = true>
AIC_API void Compare(const LocalTensor<T> &src0, const LocalTensor<T> &src1, CMPMODE relation,
                     aicsim::LaneMask mask, const BinaryRepeatParams &strides) {
    AIC_MASKED_FORM(Compare, T);
    aicsim::issue(aicsim::arithmetic<T>(AIC_OP_vcmp, uint8_t(relation)),
                  aicsim::Lanes::masked(mask, 1, isSetMask), 0, aicsim::offset_of(src0),
                  aicsim::offset_of(src1), strides);
}

/* In these, either source may be the scalar, and the first two template parameters only restate
 * the types. */
#define AIC_SCALAR_COMPARE_FAMILY(Name)                                                          \
    template <typename = BinaryDefaultType, typename = BinaryDefaultType, bool isSetMask = true, \
              const BinaryConfig &config = DEFAULT_BINARY_CONFIG, typename U, typename A,        \
              typename B>                                                                        \
    AIC_API void Name(const LocalTensor<U> &dst, const A &src0, const B &src1, CMPMODE relation, \
                      uint32_t count) {                                                          \
        using T = typename aicsim::ScalarOperands<A, B, config>::Element;                        \
        AIC_COUNTED_FORM(Compares, T);                                                           \
        aicsim::rules::check<aicsim::rules::CompareCount>(count, sizeof(PrimT<T>));              \
        aicsim::compare_with_scalar<config>(aicsim::offset_of(dst), src0, src1, relation,        \
                                            aicsim::Lanes::compared(count), {});                 \
    }                                                                                            \
    template <typename = BinaryDefaultType, typename = BinaryDefaultType, bool isSetMask = true, \
              const BinaryConfig &config = DEFAULT_BINARY_CONFIG, typename U, typename A,        \
              typename B>                                                                        \
    AIC_API void Name(const LocalTensor<U> &dst, const A &src0, const B &src1, CMPMODE relation, \
                      aicsim::LaneMask mask, uint8_t repeat, const UnaryRepeatParams &strides) { \
        using T = typename aicsim::ScalarOperands<A, B, config>::Element;                        \
        AIC_MASKED_FORM(Compares, T);                                                            \
        aicsim::compare_with_scalar<config>(aicsim::offset_of(dst), src0, src1, relation,        \
                                            aicsim::Lanes::compared(mask, repeat, isSetMask),    \
                                            strides);                                            \
    }
AIC_SCALAR_COMPARE_FAMILY(Compares)
AIC_SCALAR_COMPARE_FAMILY(CompareScalar)
#undef AIC_SCALAR_COMPARE_FAMILY

#define AIC_OPERATOR(symbol, relation)                                                  \
    template <typename T>                                                               \
    constexpr aicsim::TensorComparison<T> operator symbol(const LocalTensor<T> &src0,   \
                                                          const LocalTensor<T> &src1) { \
        return {src0, src1, CMPMODE::relation};                                         \
    }
AIC_OPERATOR(<, LT)
AIC_OPERATOR(>, GT)
AIC_OPERATOR(==, EQ)
AIC_OPERATOR(<=, LE)
AIC_OPERATOR(>=, GE)
AIC_OPERATOR(!=, NE)
#undef AIC_OPERATOR

template <typename T> AIC_API void SetCmpMask(const LocalTensor<T> &src) {
    aic_issue_compare_mask(AIC_OP_load_cmpmask, AIC_NONE, AIC_NONE, AIC_TENSOR_FLAGS,
                           {aicsim::offset_of(src)});
}

template <typename T> AIC_API void GetCmpMask(const LocalTensor<T> &dst) {
    aic_issue_compare_mask(AIC_OP_store_cmpmask, AIC_NONE, AIC_NONE, AIC_TENSOR_FLAGS,
                           {aicsim::offset_of(dst)});
}

template <typename = BinaryDefaultType, typename = BinaryDefaultType,
          const BinaryConfig &config = DEFAULT_BINARY_CONFIG, typename T, typename U, typename A,
          typename B>
AIC_API void Select(const LocalTensor<T> &dst, const LocalTensor<U> &bits, const A &src0,
                    const B &src1, SELMODE mode, uint32_t count) {
    AIC_COUNTED_FORM(Select, T);
    aicsim::select<config>(dst, aicsim::offset_of(bits), src0, src1, mode,
                           aicsim::Lanes::first(count), {});
}

template <typename = BinaryDefaultType, typename = BinaryDefaultType, bool isSetMask = true,
          const BinaryConfig &config = DEFAULT_BINARY_CONFIG, typename T, typename U, typename A,
          typename B>
AIC_API void Select(const LocalTensor<T> &dst, const LocalTensor<U> &bits, const A &src0,
                    const B &src1, SELMODE mode, aicsim::LaneMask mask, uint8_t repeat,
                    const BinaryRepeatParams &strides) {
    AIC_MASKED_FORM(Select, T);
    aicsim::rules::check<aicsim::rules::MaskIsRead>(!isSetMask && !(mask.low | mask.high));
    aicsim::rules::check<aicsim::rules::SelectInCounterMode>(uint32_t(mode));
    aicsim::select<config>(dst, aicsim::offset_of(bits), src0, src1, mode,
                           aicsim::Lanes::masked(mask, repeat), strides);
}

/* These two take what SetCmpMask loaded: the scalar, or the bits or their address. */
template <typename T, typename U>
AIC_API void Select(const LocalTensor<T> &dst, const LocalTensor<U> &bits,
                    const LocalTensor<T> &src0, uint8_t repeat, const BinaryRepeatParams &strides) {
    AIC_MASKED_FORM(Select, T);
    aicsim::issue_select({AIC_OP_vsel_cmpmask, aicsim::kBitsOf<T>, AIC_NONE, AIC_SELECT_VALUE},
                         aicsim::Lanes::masked(0, repeat, false), aicsim::offset_of(dst),
                         aicsim::offset_of(bits), aicsim::offset_of(src0), 0, strides);
}

template <typename T, SELMODE mode>
AIC_API void Select(const LocalTensor<T> &dst, const LocalTensor<T> &src0,
                    const LocalTensor<T> &src1, uint8_t repeat, const BinaryRepeatParams &strides) {
    AIC_MASKED_FORM(Select, T);
    aicsim::issue_select({AIC_OP_vsel_cmpmask, aicsim::kBitsOf<T>, AIC_NONE, uint8_t(mode)},
                         aicsim::Lanes::masked(0, repeat, false), aicsim::offset_of(dst),
                         aicsim::offset_of(src1), aicsim::offset_of(src0), aicsim::offset_of(src1),
                         strides);
}

} // namespace AscendC

#endif
