/* Filling, copying, gathering, scattering and compacting. */
#ifndef AICSIM_ASCENDC_VECTOR_GATHER_H
#define AICSIM_ASCENDC_VECTOR_GATHER_H

#include "ascendc/vector/lanes.h"

namespace AscendC {

enum class GatherMaskMode : uint8_t { VERSION_V1, VERSION_V2 };
constexpr GatherMaskMode defaultGatherMaskMode = GatherMaskMode::VERSION_V2;

struct GatherMaskParams {
    constexpr GatherMaskParams() {}
    constexpr GatherMaskParams(uint8_t src0Blk, uint16_t repeats, uint16_t src0Rep, uint8_t src1Rep)
        : src0BlockStride(src0Blk), repeatTimes(repeats), src0RepeatStride(src0Rep),
          src1RepeatStride(src1Rep) {}

    uint8_t src0BlockStride = 1;
    uint16_t repeatTimes = 0;
    uint16_t src0RepeatStride = 8;
    uint8_t src1RepeatStride = 8;
};

} // namespace AscendC

namespace aicsim {

template <typename T>
AIC_API void generate(VectorOp op, const LocalTensor<T> &dst, PrimT<T> value, Lanes lanes,
                      uint16_t block_stride = 1, uint8_t repeat_stride = 8) {
    op.value = AIC_BITS(value);
    issue(op, lanes, offset_of(dst), 0, UnaryRepeatParams(block_stride, 0, repeat_stride, 0));
}

template <typename T>
AIC_API void move_indexed(aic_operation row, const LocalTensor<T> &strided, uint32_t base,
                          const LocalTensor<uint32_t> &offsets, Lanes lanes,
                          uint16_t repeat_stride = 8) {
    lanes.check_mask(8 * sizeof(PrimT<T>));
    lanes.begin();
    aic_issue_vector_indexed(
        row, kBitsOf<T>, AIC_NONE, AIC_TENSOR_FLAGS,
        {offset_of(strided), base, offset_of(offsets), 1, repeat_stride, uint8_t(lanes.repeat)});
    lanes.end();
}

template <typename T>
AIC_API void check_pairs(const LocalTensor<T> &dst, const LocalTensor<T> &src, int32_t count) {
    rules::check_limits<rules::kPairs>(count);
    rules::check<rules::SameAddress>(offset_of(dst), offset_of(src));
}

/* Memory-based chips are left with `count` in the mask register, as their library leaves them. */
template <typename T>
AIC_API uint64_t compact(const LocalTensor<T> &dst, const LocalTensor<T> &src, uint32_t bits,
                         uint8_t pattern, bool counts, uint32_t count,
                         const AscendC::GatherMaskParams &params) {
    if (!kHasVector)
        return 0;
    aic_set_counter_mode(counts);
    aic_set_mask(0, count);
    aic_compact(kBitsOf<T>, AIC_TENSOR_FLAGS,
                {offset_of(dst), offset_of(src), bits, params.repeatTimes, params.src0RepeatStride,
                 params.src0BlockStride, params.src1RepeatStride, pattern});
    aic_set_counter_mode(false);
    if (kRegisterBased)
        AscendC::ResetMask();
    return aic_get_spr(AIC_SPR_RSVD_CNT);
}

} // namespace aicsim

namespace AscendC {

template <typename T>
AIC_API void Duplicate(const LocalTensor<T> &dst, PrimT<T> value, int32_t count) {
    AIC_COUNTED_FORM(Duplicate, T);
    uint32_t stored = IsHalfByteDataType<PrimT<T>>() ? count / 2 : count;
    aicsim::generate(aicsim::bitwise<T>(AIC_OP_vdup), dst, value, aicsim::Lanes::first(stored));
}

template <typename T, bool isSetMask = true>
AIC_API void Duplicate(const LocalTensor<T> &dst, PrimT<T> value, aicsim::LaneMask mask,
                       uint8_t repeat, uint16_t blockStride, uint8_t repeatStride) {
    AIC_MASKED_FORM(Duplicate, T);
    aicsim::generate(aicsim::bitwise<T>(AIC_OP_vdup), dst, value,
                     aicsim::Lanes::masked(mask, repeat, isSetMask), blockStride, repeatStride);
}

template <typename T>
AIC_API void Duplicate(const LocalTensor<T> &dst, const LocalTensor<T> &src, int32_t count) {
    AIC_COUNTED_FORM(DuplicateOfTensor, T);
    aicsim::issue(
        {AIC_OP_vdup, aicsim::kBitsOf<T>, AIC_NONE, 0, AIC_VALUE_IN_UB, aicsim::offset_of(src)},
        aicsim::Lanes::first(count), aicsim::offset_of(dst), 0, UnaryRepeatParams());
}

template <typename T>
AIC_API void CreateVecIndex(const LocalTensor<T> &dst, PrimT<T> first, uint32_t count) {
    AIC_COUNTED_FORM(CreateVecIndex, T);
    aicsim::generate(aicsim::arithmetic<T>(AIC_OP_vindex), dst, first, aicsim::Lanes::first(count));
}

template <typename T>
AIC_API void CreateVecIndex(const LocalTensor<T> &dst, PrimT<T> first, aicsim::LaneMask mask,
                            uint8_t repeat, uint16_t blockStride, uint8_t repeatStride) {
    AIC_MASKED_FORM(CreateVecIndex, T);
    aicsim::rules::check<aicsim::rules::IndexInCounterMode>();
    aicsim::generate(aicsim::arithmetic<T>(AIC_OP_vindex), dst, first,
                     aicsim::Lanes::masked(mask, repeat), blockStride, repeatStride);
}

template <typename T, bool isSetMask = true>
AIC_API void Copy(const LocalTensor<T> &dst, const LocalTensor<T> &src, aicsim::LaneMask mask,
                  uint8_t repeat, const CopyRepeatParams &strides) {
    AIC_MASKED_FORM(Copy, T);
    aicsim::rules::check<aicsim::rules::CopyRepeatStride>(strides.dstRepeatSize,
                                                          strides.srcRepeatSize, repeat);
    aicsim::Lanes lanes = aicsim::Lanes::masked(mask, repeat, isSetMask);
    lanes.check_mask(8 * sizeof(PrimT<T>));
    lanes.begin();
    aic_copy_repeats(aicsim::kBitsOf<T>, AIC_TENSOR_FLAGS,
                     {0, aicsim::offset_of(dst), aicsim::offset_of(src), strides.dstStride,
                      strides.srcStride, strides.dstRepeatSize, strides.srcRepeatSize, repeat});
    lanes.end();
}

/* Kernels older than this form have their own, and the empty pack makes ours lose the tie. */
template <typename T, bool isSetMask = true, typename... None,
          std::enable_if_t<sizeof...(None) == 0, int> = 0>
AIC_API void Copy(const LocalTensor<T> &dst, const LocalTensor<T> &src, uint32_t count, None...) {
    AIC_COUNTED_FORM(CopyByCount, T);
    uint32_t stored = IsHalfByteDataType<PrimT<T>>() ? count / 2 : count;
    aicsim::issue(aicsim::bitwise<T>(AIC_OP_vcopy), aicsim::Lanes::first(stored, isSetMask),
                  aicsim::offset_of(dst), aicsim::offset_of(src), UnaryRepeatParams());
}

template <typename T>
AIC_API void Brcb(const LocalTensor<T> &dst, const LocalTensor<T> &src, uint8_t repeat,
                  const BrcbRepeatParams &strides) {
    AIC_COUNTED_FORM(Brcb, T);
    aicsim::rules::check<aicsim::rules::SameAddress>(aicsim::offset_of(dst),
                                                     aicsim::offset_of(src));
    aicsim::rules::check_limits<aicsim::rules::kBrcbStride>(strides.dstBlkStride);
    if (aicsim::kHasVector && !aicsim::kRegisterBased)
        ResetMask();
    aic_issue_vector_broadcast(AIC_OP_vbrcb, aicsim::kBitsOf<T>, AIC_NONE, AIC_TENSOR_FLAGS,
                               {aicsim::offset_of(dst), aicsim::offset_of(src),
                                strides.dstBlkStride, strides.dstRepStride, repeat});
}

template <typename T>
AIC_API void Gather(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                    const LocalTensor<uint32_t> &offsets, uint32_t base, uint32_t count) {
    AIC_COUNTED_FORM(Gather, T);
    aicsim::rules::check<aicsim::rules::SameAddress>(aicsim::offset_of(dst),
                                                     aicsim::offset_of(src));
    aicsim::move_indexed(AIC_OP_vgather, dst, aicsim::offset_of(src) + base, offsets,
                         aicsim::Lanes::first(count));
}

template <typename T>
AIC_API void Gather(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                    const LocalTensor<uint32_t> &offsets, uint32_t base, aicsim::LaneMask mask,
                    uint8_t repeat, uint16_t dstRepStride) {
    AIC_MASKED_FORM(Gather, T);
    aicsim::rules::check<aicsim::rules::SameAddress>(aicsim::offset_of(dst),
                                                     aicsim::offset_of(src));
    aicsim::move_indexed(AIC_OP_vgather, dst, aicsim::offset_of(src) + base, offsets,
                         aicsim::Lanes::masked(mask, repeat), dstRepStride);
}

template <typename T>
AIC_API void Scatter(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                     const LocalTensor<uint32_t> &offsets, uint32_t base, uint32_t count) {
    AIC_COUNTED_FORM(Scatter, T);
    aicsim::move_indexed(AIC_OP_vscatter, src, aicsim::offset_of(dst) + base, offsets,
                         aicsim::Lanes::first(count));
}

template <typename T>
AIC_API void Scatter(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                     const LocalTensor<uint32_t> &offsets, uint32_t base, aicsim::LaneMask mask,
                     uint8_t repeat, uint8_t srcRepStride) {
    AIC_MASKED_FORM(Scatter, T);
    aicsim::move_indexed(AIC_OP_vscatter, src, aicsim::offset_of(dst) + base, offsets,
                         aicsim::Lanes::masked(mask, repeat), srcRepStride);
}

template <typename T>
AIC_API void Gatherb(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                     const LocalTensor<uint32_t> &offsets, uint8_t repeat,
                     const GatherRepeatParams &strides) {
    AIC_COUNTED_FORM(Gatherb, T);
    aicsim::rules::check<aicsim::rules::SameAddress>(aicsim::offset_of(dst),
                                                     aicsim::offset_of(src));
    aic_issue_vector_indexed(AIC_OP_vgatherb, AIC_NONE, AIC_NONE, AIC_TENSOR_FLAGS,
                             {aicsim::offset_of(dst), aicsim::offset_of(src),
                              aicsim::offset_of(offsets), strides.dstBlkStride,
                              strides.dstRepStride, repeat});
}

template <typename T, typename U, GatherMaskMode = defaultGatherMaskMode>
AIC_API void GatherMask(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                        const LocalTensor<U> &bits, bool reduceMode, uint32_t mask,
                        const GatherMaskParams &params, uint64_t &kept) {
    AIC_COUNTED_FORM(GatherMask, T);
    kept = aicsim::compact(dst, src, aicsim::offset_of(bits), 0, reduceMode, mask, params);
}

template <typename T, GatherMaskMode = defaultGatherMaskMode>
AIC_API void GatherMask(const LocalTensor<T> &dst, const LocalTensor<T> &src, uint8_t pattern,
                        bool reduceMode, uint32_t mask, const GatherMaskParams &params,
                        uint64_t &kept) {
    AIC_COUNTED_FORM(GatherMask, T);
    if (pattern == 0)
        AIC_FAIL(ILLEGAL, "GatherMask's fixed patterns are 1 to 7, not 0");
    kept = aicsim::compact(dst, src, 0, pattern, reduceMode, mask, params);
}

AIC_API int64_t GetGatherMaskRemainCount() {
    return aic_get_spr(AIC_SPR_RSVD_CNT);
}

template <typename T>
AIC_API void Interleave(const LocalTensor<T> &dst0, const LocalTensor<T> &dst1,
                        const LocalTensor<T> &src0, const LocalTensor<T> &src1, int32_t count) {
    AIC_COUNTED_FORM(Interleave, T);
    aicsim::check_pairs(dst0, src0, count);
    aic_issue_vector_pairs(AIC_OP_vinterleave, aicsim::kBitsOf<T>, AIC_NONE, AIC_TENSOR_FLAGS,
                           {aicsim::offset_of(dst0), aicsim::offset_of(dst1),
                            aicsim::offset_of(src0), aicsim::offset_of(src1), uint32_t(count)});
}

template <typename T>
AIC_API void DeInterleave(const LocalTensor<T> &dst0, const LocalTensor<T> &dst1,
                          const LocalTensor<T> &src0, const LocalTensor<T> &src1, int32_t count) {
    AIC_COUNTED_FORM(DeInterleave, T);
    aicsim::check_pairs(dst0, src0, count);
    aic_issue_vector_pairs(AIC_OP_vdeinterleave, aicsim::kBitsOf<T>, AIC_NONE, AIC_TENSOR_FLAGS,
                           {aicsim::offset_of(dst0), aicsim::offset_of(dst1),
                            aicsim::offset_of(src0), aicsim::offset_of(src1), uint32_t(count)});
}

template <typename T>
AIC_API void DeInterleave(const LocalTensor<T> &dst0, const LocalTensor<T> &dst1,
                          const LocalTensor<T> &src, int32_t count) {
    AIC_COUNTED_FORM(DeInterleave, T);
    aicsim::check_pairs(dst0, src, count);
    aic_issue_vector_pairs(AIC_OP_vdeinterleave, aicsim::kBitsOf<T>, AIC_NONE, AIC_TENSOR_FLAGS,
                           {aicsim::offset_of(dst0), aicsim::offset_of(dst1),
                            aicsim::offset_of(src), aicsim::offset_of(src[count / 2]),
                            uint32_t(count / 2)});
}

} // namespace AscendC

#endif
