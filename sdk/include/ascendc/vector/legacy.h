/* Calls that were single instructions on chips older than those modelled. */
#ifndef AICSIM_ASCENDC_VECTOR_LEGACY_H
#define AICSIM_ASCENDC_VECTOR_LEGACY_H

#include "ascendc/vector/arithmetic.h"
#include "ascendc/vector/gather.h"
#include "ascendc/vector/sort.h"

namespace AscendC {

/* Each of `rows` results is the weighted sum of `terms` repeats, gathered block by block. There is
 * a weight for each block, or else for each repeat. */
template <typename T>
AIC_API void BilinearInterpolation(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                                   const LocalTensor<uint32_t> &offsets,
                                   const LocalTensor<T> &weights, aicsim::LaneMask mask,
                                   uint8_t terms, bool weighsBlocks, uint16_t dstBlkStride,
                                   uint16_t rowPitch, uint8_t rows,
                                   const LocalTensor<uint8_t> &work) {
    AIC_MASKED_FORM(BilinearInterpolation, T);
    aicsim::rules::check_limits<aicsim::rules::kBilinear>(terms, rowPitch, rows);
    constexpr uint32_t lanes = aicsim::kRepeatLanes<T>, block = lanes / DEFAULT_BLK_NUM;
    constexpr uint32_t chunk = 128; /* repeats at a time, which keeps the weights aligned */
    uint32_t all_terms = terms * rows;
    uint32_t weight_repeats = weighsBlocks ? all_terms : DivCeil(all_terms, DEFAULT_BLK_NUM);
    if (work.GetSize() < (terms + weight_repeats) * ONE_REPEAT_BYTE_SIZE)
        AIC_FAIL(CAPACITY, "BilinearInterpolation needs %u bytes of work space",
                 (terms + weight_repeats) * ONE_REPEAT_BYTE_SIZE);
    LocalTensor<T> products = work.ReinterpretCast<T>(), spread = products[terms * lanes];
    for (uint32_t done = 0; done < weight_repeats; done += chunk)
        Brcb(spread[done * lanes], weights[done * DEFAULT_BLK_NUM],
             weight_repeats - done < chunk ? weight_repeats - done : chunk, {});
    uint8_t weight_stride = weighsBlocks ? DEFAULT_BLK_NUM : 1;
    for (uint32_t row = 0; row < rows; row++) {
        Gatherb(products.template ReinterpretCast<uint16_t>(),
                src.template ReinterpretCast<uint16_t>(), offsets[row * terms * DEFAULT_BLK_NUM],
                terms, {});
        aicsim::vector_barrier();
        Mul(products, products, spread[row * terms * weight_stride * block], mask, terms,
            {1, 1, weighsBlocks, 8, 8, weight_stride});
        aicsim::vector_barrier();
        Add(products, products[lanes], products, mask, terms - 1, {1, 1, 1, 0, 8, 0});
        aicsim::vector_barrier();
        Copy(dst[row * rowPitch], products, mask, 1, {dstBlkStride, 1, 0, 0});
        aicsim::vector_barrier();
    }
}

template <typename T, bool isSetMask = true>
AIC_API void VectorPadding(const LocalTensor<T> &, const LocalTensor<T> &, uint8_t, bool,
                           aicsim::LaneMask, uint8_t = 0, const UnaryRepeatParams & = {}) {
    AIC_UNSUPPORTED("VectorPadding");
}

template <typename T>
AIC_API void MrgSort4(const LocalTensor<T> &, const MrgSortSrcList<T> &, const MrgSort4Info &) {
    AIC_UNSUPPORTED("MrgSort4");
}

template <typename T>
AIC_API void RpSort16(const LocalTensor<T> &, const LocalTensor<T> &, int32_t) {
    AIC_UNSUPPORTED("RpSort16");
}

template <typename T>
AIC_API void ProposalConcat(const LocalTensor<T> &, const LocalTensor<T> &, int32_t, int32_t) {
    AIC_UNSUPPORTED("ProposalConcat");
}

template <typename T>
AIC_API void ProposalExtract(const LocalTensor<T> &, const LocalTensor<T> &, int32_t, int32_t) {
    AIC_UNSUPPORTED("ProposalExtract");
}

} // namespace AscendC

#endif
