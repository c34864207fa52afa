/* Reductions: of pairs, blocks and repeats, which are one instruction, and of whole tensors. */
#ifndef AICSIM_ASCENDC_VECTOR_REDUCE_H
#define AICSIM_ASCENDC_VECTOR_REDUCE_H

#include "ascendc/vector/gather.h"

namespace aicsim {

struct Reduction {
    aic_operation row;
    aic_reduce_order order = AIC_ONLY_VALUE;
    aic_reduce_scope scope = AIC_EACH_REPEAT;
};

constexpr aic_operation reduction_row(AscendC::ReduceType type, aic_operation sum,
                                      aic_operation max, aic_operation min) {
    return type == AscendC::ReduceType::SUM ? sum : type == AscendC::ReduceType::MAX ? max : min;
}

template <typename D, typename S>
AIC_API void reduce(Reduction how, const LocalTensor<D> &dst, const LocalTensor<S> &src,
                    Lanes lanes, uint16_t dst_repeat_stride = 1, uint16_t src_block_stride = 1,
                    uint16_t src_repeat_stride = 8) {
    VectorOp op = arithmetic<D, S>(how.row);
    lanes.check_mask(aic_element_bits(op.type));
    lanes.begin();
    aic_issue_vector_reduce(op.row, op.type, op.type2, AIC_TENSOR_FLAGS,
                            {offset_of(dst), offset_of(src), dst_repeat_stride, src_block_stride,
                             src_repeat_stride, uint16_t(lanes.repeat), uint8_t(how.order),
                             uint8_t(how.scope)});
    lanes.end();
}

/* Folds the `count` results of a first pass, which are in `partial`. */
template <typename T>
AIC_API void reduce_partial_results(aic_operation row, const LocalTensor<T> &dst,
                                    const LocalTensor<T> &partial, uint32_t count) {
    for (; count > kRepeatLanes<T>; count = AscendC::DivCeil(count, kRepeatLanes<T>)) {
        vector_barrier();
        reduce({row}, partial, partial, Lanes::first(count));
    }
    vector_barrier();
    reduce({row}, dst, partial, Lanes::first(count));
}

/* By a tree within each repeat, and another over the repeats. */
template <typename T>
AIC_API void reduce_in_passes(aic_operation row, const LocalTensor<T> &dst,
                              const LocalTensor<T> &src, const LocalTensor<T> &work,
                              uint32_t count) {
    if (count <= kRepeatLanes<T>)
        return reduce({row}, dst, src, Lanes::first(count));
    reduce({row}, work, src, Lanes::first(count));
    reduce_partial_results(row, dst, work, AscendC::DivCeil(count, kRepeatLanes<T>));
}

template <typename T>
AIC_API void reduce_in_passes(aic_operation row, const LocalTensor<T> &dst,
                              const LocalTensor<T> &src, const LocalTensor<T> &work, LaneMask mask,
                              uint32_t repeat, uint32_t stride) {
    constexpr uint32_t most = AscendC::MAX_REPEAT_TIMES;
    if (is_counting()) {
        uint32_t count = uint32_t(mask.low);
        rules::check<rules::CountInArray>(mask.is_bits ? 0 : count);
        reduce({row}, work, src, Lanes::first(count), 1, 1, stride);
        reduce_partial_results(row, dst, work, AscendC::DivCeil(count, kRepeatLanes<T>));
        return aic_set_counter_mode(true);
    }
    for (uint32_t done = 0; done < repeat; done += most) {
        if (done)
            vector_barrier();
        reduce({row}, work[done], src[done * stride * (kRepeatLanes<T> / 8)],
               Lanes::masked(mask, repeat - done < most ? repeat - done : most), 1, 1, stride);
    }
    reduce_partial_results(row, dst, work, repeat);
}

/* The sum goes through ACC_VAL, and the scalar unit stores it. */
template <typename T>
AIC_API void sum_in_order(const LocalTensor<T> &dst, const LocalTensor<T> &src, Lanes lanes) {
    reduce({AIC_OP_vcadd, AIC_ONLY_VALUE, AIC_INTO_ACC}, dst, src, lanes);
    order_pipes(HardEvent::V_S);
    if constexpr (kHasVector)
        *(__ubuf__ Bits<PrimT<T>> *)uintptr_t(offset_of(dst)) =
            Bits<PrimT<T>>(aic_get_spr(AIC_SPR_ACC_VAL));
    order_pipes(HardEvent::S_V);
    order_pipes(HardEvent::S_MTE3);
}

/* Of no elements, chips with vector registers still store what the reduction starts from. */
template <typename T> AIC_API void reduce_nothing(aic_operation row, const LocalTensor<T> &dst) {
    if constexpr (kRegisterBased) {
        using E = PrimT<T>;
        constexpr Bits<E> sign = Bits<E>(1) << (8 * sizeof(E) - 1);
        constexpr Bits<E> most = std::is_unsigned_v<E>   ? Bits<E>(-1)
                                 : std::is_integral_v<E> ? sign - 1
                                 : sizeof(E) == 2        ? 0x7bff
                                                         : Bits<E>(0x7f7fffff);
        constexpr Bits<E> least = std::is_integral_v<E> ? Bits<E>(~most) : most | sign;
        uint64_t start = row == AIC_OP_vcadd ? 0 : row == AIC_OP_vcmin ? most : least;
        const uint64_t lane[] = {uint64_t(1) << offset_of(dst) % AIC_BLOCK_BYTES / sizeof(E), 0};
        issue({AIC_OP_vdup, kBitsOf<T>, AIC_NONE, 0, 0, start}, Lanes::masked(lane, 1),
              offset_of(dst) & -AIC_BLOCK_BYTES, 0, UnaryRepeatParams());
    }
}

/* In one instruction, with no work space. */
template <typename T>
AIC_API void find_extreme(aic_operation row, const LocalTensor<T> &dst, const LocalTensor<T> &src,
                          Lanes lanes, uint16_t stride, bool with_index) {
    reduce({row, with_index ? AIC_VALUE_INDEX : AIC_ONLY_VALUE, AIC_ALL_REPEATS}, dst, src, lanes,
           1, 1, stride);
}

/* The vendor's forms that end with the scalar unit waiting for V. Kernels rely on that. */
template <bool waits> AIC_API void await_reduction() {
    if (waits && kHasVector)
        order_pipes(HardEvent::V_S);
}

} // namespace aicsim

namespace AscendC {

#define AIC_REDUCE_STRIDE_PARAMETERS \
    int32_t dstRepStride, int32_t srcBlkStride, int32_t srcRepStride
#define AIC_CHECK_REDUCE_STRIDES                                                                \
    aicsim::rules::check<aicsim::rules::ReduceStride>(dstRepStride, srcBlkStride, srcRepStride, \
                                                      repeat);                                  \
    aicsim::rules::check<aicsim::rules::ReduceRepeats>(repeat)

template <ReduceType type, typename T, typename U, bool isSetMask = true>
AIC_API void ReduceRepeat(const LocalTensor<T> &dst, const LocalTensor<U> &src,
                          aicsim::LaneMask mask, int32_t repeat, AIC_REDUCE_STRIDE_PARAMETERS,
                          ReduceOrder order = ReduceOrder::ORDER_VALUE_INDEX) {
    AIC_MASKED_FORM(ReduceRepeat, U);
    if constexpr (type == ReduceType::SUM)
        AIC_RESULT(ReduceRepeat, T, U);
    AIC_CHECK_REDUCE_STRIDES;
    aicsim::reduce({aicsim::reduction_row(type, AIC_OP_vcadd, AIC_OP_vcmax, AIC_OP_vcmin),
                    aic_reduce_order(order)},
                   dst, src, aicsim::Lanes::masked(mask, repeat, isSetMask), dstRepStride,
                   srcBlkStride, srcRepStride);
}

template <ReduceType type, typename T, typename U, bool isSetMask = true>
AIC_API void ReduceDataBlock(const LocalTensor<T> &dst, const LocalTensor<U> &src,
                             aicsim::LaneMask mask, int32_t repeat, AIC_REDUCE_STRIDE_PARAMETERS) {
    AIC_MASKED_FORM(ReduceDataBlock, U);
    AIC_CHECK_REDUCE_STRIDES;
    aicsim::reduce({aicsim::reduction_row(type, AIC_OP_vcgadd, AIC_OP_vcgmax, AIC_OP_vcgmin)}, dst,
                   src, aicsim::Lanes::masked(mask, repeat, isSetMask), dstRepStride, srcBlkStride,
                   srcRepStride);
}

template <ReduceType type, typename T, typename U, bool isSetMask = true>
AIC_API void ReducePairElem(const LocalTensor<T> &dst, const LocalTensor<U> &src,
                            aicsim::LaneMask mask, int32_t repeat, AIC_REDUCE_STRIDE_PARAMETERS) {
    AIC_MASKED_FORM(ReducePairElem, U);
    AIC_CHECK_REDUCE_STRIDES;
    static_assert(type == ReduceType::SUM, "ReducePairElem only sums");
    aicsim::reduce({AIC_OP_vcpadd}, dst, src, aicsim::Lanes::masked(mask, repeat, isSetMask),
                   dstRepStride, srcBlkStride, srcRepStride);
}

/* The older spellings. Those for blocks and pairs take the repeats before the mask. */
#define AIC_WHOLE_REDUCE(Name, type)                                                               \
    template <typename T, bool isSetMask = true, typename U>                                       \
    AIC_API void Name(const LocalTensor<U> &dst, const LocalTensor<T> &src, aicsim::LaneMask mask, \
                      int32_t repeat, AIC_REDUCE_STRIDE_PARAMETERS,                                \
                      ReduceOrder order = ReduceOrder::ORDER_VALUE_INDEX) {                        \
        ReduceRepeat<ReduceType::type, U, T, isSetMask>(dst, src, mask, repeat, dstRepStride,      \
                                                        srcBlkStride, srcRepStride, order);        \
    }
AIC_WHOLE_REDUCE(WholeReduceSum, SUM)
AIC_WHOLE_REDUCE(WholeReduceMax, MAX)
AIC_WHOLE_REDUCE(WholeReduceMin, MIN)
#undef AIC_WHOLE_REDUCE

#define AIC_GROUP_REDUCE(Name, Newer, type)                                                 \
    template <typename T, bool isSetMask = true>                                            \
    AIC_API void Name(const LocalTensor<T> &dst, const LocalTensor<T> &src, int32_t repeat, \
                      aicsim::LaneMask mask, AIC_REDUCE_STRIDE_PARAMETERS) {                \
        Newer<ReduceType::type, T, T, isSetMask>(dst, src, mask, repeat, dstRepStride,      \
                                                 srcBlkStride, srcRepStride);               \
    }
AIC_GROUP_REDUCE(BlockReduceSum, ReduceDataBlock, SUM)
AIC_GROUP_REDUCE(BlockReduceMax, ReduceDataBlock, MAX)
AIC_GROUP_REDUCE(BlockReduceMin, ReduceDataBlock, MIN)
AIC_GROUP_REDUCE(PairReduceSum, ReducePairElem, SUM)
#undef AIC_GROUP_REDUCE
#undef AIC_CHECK_REDUCE_STRIDES
#undef AIC_REDUCE_STRIDE_PARAMETERS

template <typename T, bool isSetMask = true, typename U>
AIC_API void RepeatReduceSum(const LocalTensor<U> &dst, const LocalTensor<T> &src, int32_t repeat,
                             int32_t mask, int32_t, int32_t srcBlkStride, int32_t dstRepStride,
                             int32_t srcRepStride) {
    WholeReduceSum<T, isSetMask>(dst, src, mask, repeat, dstRepStride, srcBlkStride, srcRepStride);
}

template <typename T, bool isSetMask = true>
AIC_API void ReduceSum(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                       const LocalTensor<T> &work, int32_t count) {
    AIC_COUNTED_FORM(ReduceSum, T);
    constexpr uint32_t lanes = aicsim::kRepeatLanes<T>;
    if (!aicsim::kHasVector || (isSetMask && count == 0))
        return aicsim::reduce_nothing(AIC_OP_vcadd, dst);
    if constexpr (!aicsim::kRegisterBased && isSetMask) {
        aicsim::sum_in_order(dst, src, aicsim::Lanes::first(count));
        ResetMask();
    } else if constexpr (!aicsim::kRegisterBased) {
        uint64_t high = aic_get_spr(AIC_SPR_MASK1), low = aic_get_spr(AIC_SPR_MASK0);
        aicsim::sum_in_order(dst, src, aicsim::Lanes::first(count, false));
        aic_set_mask(high, low);
    } else if (sizeof(PrimT<T>) == 8 || (uint32_t(count) > lanes && uint32_t(count) <= 4 * lanes)) {
        aicsim::reduce({AIC_OP_vcadd, AIC_ONLY_VALUE, AIC_ALL_REPEATS}, dst, src,
                       aicsim::Lanes::first(count));
    } else {
        aicsim::reduce_in_passes(AIC_OP_vcadd, dst, src, work, count);
    }
    aicsim::await_reduction<aicsim::kRegisterBased>();
}

template <typename T>
AIC_API void ReduceSum(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                       const LocalTensor<T> &work, aicsim::LaneMask mask, int32_t repeat,
                       int32_t srcRepStride) {
    AIC_MASKED_FORM(ReduceSum, T);
    aicsim::reduce_in_passes(AIC_OP_vcadd, dst, src, work, mask, repeat, srcRepStride);
    aicsim::await_reduction<!aicsim::kRegisterBased>();
}

#define AIC_EXTREME_FAMILY(Name, row)                                                              \
    template <typename T>                                                                          \
    AIC_API void Name(const LocalTensor<T> &dst, const LocalTensor<T> &src,                        \
                      const LocalTensor<T> &work, int32_t count, bool calIndex = false) {          \
        AIC_COUNTED_FORM(Name, T);                                                                 \
        aicsim::rules::check<aicsim::rules::ExtremeScratch>(work.GetLength(), count,               \
                                                            sizeof(PrimT<T>), calIndex);           \
        if (aicsim::kRegisterBased && count == 0)                                                  \
            aicsim::reduce_nothing(row, dst);                                                      \
        else if (calIndex || aicsim::kRegisterBased)                                               \
            aicsim::find_extreme(row, dst, src, aicsim::Lanes::first(count), 8, calIndex);         \
        else                                                                                       \
            aicsim::reduce_in_passes(row, dst, src, work, count);                                  \
        aicsim::await_reduction<!aicsim::kRegisterBased>();                                        \
    }                                                                                              \
    template <typename T>                                                                          \
    AIC_API void Name(const LocalTensor<T> &dst, const LocalTensor<T> &src,                        \
                      const LocalTensor<T> &work, aicsim::LaneMask mask, int32_t repeat,           \
                      int32_t srcRepStride, bool calIndex = false) {                               \
        AIC_MASKED_FORM(Name, T);                                                                  \
        aicsim::rules::check<aicsim::rules::ExtremeScratch>(                                       \
            work.GetLength(), repeat * aicsim::kRepeatLanes<T>, sizeof(PrimT<T>), calIndex);       \
        if (calIndex || aicsim::kRegisterBased)                                                    \
            aicsim::find_extreme(row, dst, src, aicsim::Lanes::masked(mask, repeat), srcRepStride, \
                                 calIndex);                                                        \
        else                                                                                       \
            aicsim::reduce_in_passes(row, dst, src, work, mask, repeat, srcRepStride);             \
        aicsim::await_reduction<!aicsim::kRegisterBased>();                                        \
    }
AIC_EXTREME_FAMILY(ReduceMax, AIC_OP_vcmax)
AIC_EXTREME_FAMILY(ReduceMin, AIC_OP_vcmin)
#undef AIC_EXTREME_FAMILY

template <typename T> AIC_API T GetReduceRepeatSumSpr() {
    return aicsim::bit_cast<T>(aicsim::Bits<T>(aic_get_spr(AIC_SPR_ACC_VAL)));
}

template <typename T> AIC_API T GetAccVal() {
    return GetReduceRepeatSumSpr<T>();
}

AIC_API int64_t GetAccVal() {
    return aic_get_spr(AIC_SPR_ACC_VAL);
}

/* The index comes as the bits of an integer. */
template <typename T> AIC_API void GetReduceRepeatMaxMinSpr(T &value, T &index) {
    uint64_t both = aic_get_spr(AIC_SPR_MAX_MIN_CNT);
    value = aicsim::bit_cast<T>(aicsim::Bits<T>(both));
    index = aicsim::bit_cast<T>(aicsim::Bits<T>(both >> 32));
}

template <typename T> AIC_API void GetReduceRepeatMaxMinSpr(T &value) {
    T index;
    GetReduceRepeatMaxMinSpr(value, index);
}

template <typename T, typename... Index>
AIC_API void GetReduceMaxMinCount(T &value, Index &...index) {
    GetReduceRepeatMaxMinSpr(value, index...);
}

} // namespace AscendC

#endif
