/* Filling registers, reductions, and the calls that carry values between lanes. */
#ifndef AICSIM_ASCENDC_REG_REARRANGE_H
#define AICSIM_ASCENDC_REG_REARRANGE_H

#include "ascendc/reg/arithmetic.h"

namespace AscendC::Reg {

enum class IndexOrder { INCREASE_ORDER, DECREASE_ORDER };
enum class GatherMaskMode { NO_STORE_REG, STORE_REG };
enum class PairReduce { SUM };
enum class HistogramsBinType { BIN0, BIN1 };
enum class HistogramsType { FREQUENCY, ACCUMULATE = AIC_HISTOGRAM_CUMULATIVE };

template <typename T = DefaultType, typename S, typename R, typename = typename R::ActualT>
AIC_API void Duplicate(R &dst, S value) {
    AIC_REGISTER_TYPES(Duplicate, R);
    using namespace aicsim::reg;
    uint64_t bits = scalar_bits<Element<R>>(value);
    AIC_WRITE(AIC_ROW(fill, kLaneBits<R>, 0), low(dst), AIC_X(bits));
    if constexpr (kIsPair<R>)
        AIC_WRITE(AIC_ROW(fill, kLaneBits<R>, 0), high(dst), AIC_X(bits >> 8 * kLaneBytes<R>));
}

template <typename T = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING, typename S,
          typename R, typename = typename R::ActualT,
          std::enable_if_t<sizeof(S) <= sizeof(uint64_t), int> = 0>
AIC_API void Duplicate(R &dst, S value, const MaskReg &mask) {
    using namespace aicsim::reg;
    constexpr unsigned code = AIC_ROW(fill_masked, kLaneBits<R>, 0);
    uint64_t bits = scalar_bits<Element<R>>(value);
    R result;
    AIC_WRITE(code, low(result), AIC_X(bits), AIC_V(mask));
    if constexpr (kIsPair<R>)
        AIC_WRITE(code, high(result), AIC_X(bits >> 8 * kLaneBytes<R>), AIC_V(mask));
    commit<mode>(dst, result, mask);
}

template <typename T = DefaultType, HighLowPart end = HighLowPart::LOWEST,
          MaskMergeMode mode = MaskMergeMode::ZEROING, typename R>
AIC_API void Duplicate(R &dst, const R &src, const MaskReg &mask) {
    using namespace aicsim::reg;
    constexpr unsigned code = AIC_ROW(broadcast, kLaneBits<R>, end);
    R result;
    AIC_WRITE(code, low(result), AIC_V(low(src)), AIC_V(mask));
    if constexpr (kIsPair<R>)
        AIC_WRITE(code, high(result), AIC_V(high(src)), AIC_V(mask));
    commit<mode>(dst, result, mask);
}

template <typename T = DefaultType, IndexOrder order = IndexOrder::INCREASE_ORDER, typename S,
          typename R, typename = typename R::ActualT>
AIC_API void Arange(R &dst, S least) {
    AIC_REGISTER_TYPES(Arange, R);
    using namespace aicsim::reg;
    if constexpr (kIsPair<R>) {
        constexpr int lanes = AIC_VREG_BYTES / sizeof(Element<R>);
        constexpr bool rises = order == IndexOrder::INCREASE_ORDER;
        Halves<R> halves;
        Arange<T, order>(halves.lower, Element<R>(least) + (rises ? 0 : lanes));
        Arange<T, order>(halves.upper, Element<R>(least) + (rises ? lanes : 0));
        pair_up(dst, halves);
    } else {
        AIC_WRITE(AIC_ROW(arange, kType<R>, order), low(dst),
                  AIC_X(scalar_bits<Element<R>>(least)));
    }
}

#define AIC_REGROUP(name, row)                                                              \
    template <typename T = DefaultType, typename R, typename = typename R::ActualT>         \
    AIC_API void name(R &dst0, R &dst1, const R &src0, const R &src1) {                     \
        using namespace aicsim::reg;                                                        \
        constexpr unsigned code = AIC_ROW(row, kLaneBits<R>, 0);                            \
        AIC_WRITE2(code, low(dst0), low(dst1), AIC_V(low(src0)), AIC_V(low(src1)));         \
        if constexpr (kIsPair<R>)                                                           \
            AIC_WRITE2(code, high(dst0), high(dst1), AIC_V(high(src0)), AIC_V(high(src1))); \
    }
AIC_REGROUP(Interleave, interleave)
AIC_REGROUP(DeInterleave, deinterleave)
#undef AIC_REGROUP

template <typename T = DefaultType, GatherMaskMode store = GatherMaskMode::NO_STORE_REG, typename R,
          typename = typename R::ActualT>
AIC_API void Squeeze(R &dst, const R &src, const MaskReg &mask) {
    AIC_REGISTER_TYPES(Squeeze, R);
    using namespace aicsim::reg;
    static_assert(!kIsPair<R>, "Squeeze does not take register pairs");
    AIC_WRITE(AIC_ROW(squeeze, kBits<R>, store), low(dst), AIC_V(low(src)), AIC_V(mask));
}

template <typename T = DefaultType, typename R>
AIC_API void Unsqueeze(R &dst, const MaskReg &mask) {
    using namespace aicsim::reg;
    static_assert(!kIsPair<R>, "Unsqueeze does not take register pairs");
    AIC_WRITE(AIC_ROW(unsqueeze, kBits<R>, 0), low(dst), AIC_V(mask));
}

template <typename T = DefaultType, typename U = DefaultType, typename R, typename Indices,
          typename = typename R::ActualT>
AIC_API void Gather(R &dst, const R &src, const Indices &indices) {
    using namespace aicsim::reg;
    static_assert(!kIsPair<R> && kBits<R> == kBits<Indices>,
                  "Gather needs single registers, and indices as wide as the elements");
    AIC_WRITE(AIC_ROW(permute, kBits<R>, 0), low(dst), AIC_V(low(src)), AIC_V(low(indices)));
}

template <typename T = DefaultType, typename U = DefaultType, HistogramsBinType bins,
          HistogramsType type, typename R, typename D>
AIC_API void Histograms(D &dst, const R &src, const MaskReg &mask) {
    using namespace aicsim::reg;
    AIC_UPDATE(AIC_ROW(histogram, kType<R>, unsigned(bins) | unsigned(type)), low(dst),
               AIC_V(low(src)), AIC_V(mask));
}

} // namespace AscendC::Reg

namespace aicsim::reg {

template <ReduceType type, aic_fold fold, MaskMergeMode mode = MaskMergeMode::ZEROING, typename D,
          typename R>
AIC_API void reduce(D &dst, const R &src, const MaskReg &mask) {
    static_assert(mode != MaskMergeMode::MERGING, "a reduction does not merge");
    constexpr aic_operation operation = type == ReduceType::SUM   ? AIC_OP_reg_sum
                                        : type == ReduceType::MAX ? AIC_OP_reg_reduce_max
                                                                  : AIC_OP_reg_reduce_min;
    AIC_WRITE(AIC_CODE(operation, kType<R>, AIC_NONE, fold), low(dst), AIC_V(low(src)),
              AIC_V(mask));
}

/* Reduces each half, and combines the two results. */
template <ReduceType type, MaskMergeMode mode, typename R>
AIC_API void reduce_pair(R &dst, const R &src, const MaskReg &mask) {
    using T = Element<R>;
    Halves<R> halves = unpair(src);
    MaskReg all = CreateMask<T>();
    reduce<type, AIC_FOLD_REGISTER, mode>(halves.lower, halves.lower, half_of<false>(mask));
    reduce<type, AIC_FOLD_REGISTER, mode>(halves.upper, halves.upper, half_of<true>(mask));
    if constexpr (type == ReduceType::SUM) {
        Add(halves.lower, halves.lower, halves.upper, all);
    } else {
        constexpr auto beats =
            type == ReduceType::MAX ? AscendC::CMPMODE::GT : AscendC::CMPMODE::LT;
        Single<R> lower, upper, later;
        MaskReg upper_wins;
        Duplicate(lower, halves.lower, all);
        Duplicate(upper, halves.upper, all);
        Compare<T, beats>(upper_wins, upper, lower, all);
        Adds(later, halves.upper, AIC_VREG_BYTES / sizeof(T), CreateMask<T, MaskPattern::VL2>());
        Select(later, halves.upper, later, CreateMask<T, MaskPattern::VL1>());
        Select(halves.lower, later, halves.lower, upper_wins);
    }
    Duplicate(halves.upper, 0);
    pair_up(dst, halves);
}

} // namespace aicsim::reg

namespace AscendC::Reg {

template <ReduceType type = ReduceType::SUM, typename T = DefaultType, typename U = DefaultType,
          MaskMergeMode mode = MaskMergeMode::ZEROING, typename D, typename R,
          typename = typename R::ActualT>
AIC_API void Reduce(D &dst, const R &src, const MaskReg &mask) {
    if constexpr (type == ReduceType::SUM)
        AIC_REGISTER_RESULT(Reduce, D, R);
    if constexpr (aicsim::reg::kIsPair<R>)
        aicsim::reg::reduce_pair<type, mode>(dst, src, mask);
    else
        aicsim::reg::reduce<type, AIC_FOLD_REGISTER, mode>(dst, src, mask);
}

template <ReduceType type = ReduceType::SUM, typename T = DefaultType,
          MaskMergeMode mode = MaskMergeMode::ZEROING, typename D, typename R>
AIC_API void ReduceDataBlock(D &dst, const R &src, const MaskReg &mask) {
    AIC_REGISTER_TYPES(ReduceDataBlock, R);
    if constexpr (type == ReduceType::SUM && !std::is_same_v<D, R>)
        AIC_REGISTER_RESULT(Reduce, D, R);
    static_assert(!aicsim::reg::kIsPair<R>, "ReduceDataBlock does not take register pairs");
    aicsim::reg::reduce<type, AIC_FOLD_BLOCK, mode>(dst, src, mask);
}

template <PairReduce type = PairReduce::SUM, typename T = DefaultType,
          MaskMergeMode mode = MaskMergeMode::ZEROING, typename R>
AIC_API void PairReduceElem(R &dst, const R &src, const MaskReg &mask) {
    AIC_REGISTER_TYPES(PairReduceElem, R);
    static_assert(!aicsim::reg::kIsPair<R>, "PairReduceElem does not take register pairs");
    aicsim::reg::reduce<ReduceType::SUM, AIC_FOLD_PAIR, mode>(dst, src, mask);
}

} // namespace AscendC::Reg

#endif
