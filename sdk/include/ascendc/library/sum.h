/* Sum: adds up each row, as a tree within each repeat and then over the repeats. */
#ifndef AICSIM_ASCENDC_LIBRARY_SUM_H
#define AICSIM_ASCENDC_LIBRARY_SUM_H

#include "ascendc/core.h"
#include "ascendc/vector.h"

namespace AscendC {

struct SumParams {
    uint32_t outter = 1; /* rows */
    uint32_t inner;      /* elements from one row to the next */
    uint32_t n;          /* elements that count in each */
};

template <typename T, int32_t reduceDim = -1, bool isReuseSource = false, bool isBasicBlock = false>
__aicore__ void Sum(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                    const LocalTensor<uint8_t> &scratch, const SumParams &params) {
    for (uint32_t row = 0; row < params.outter; row++) {
        if (row > 0)
            aicsim::vector_barrier();
        aicsim::reduce_in_passes(AIC_OP_vcadd, dst[row], src[row * params.inner],
                                 scratch.template ReinterpretCast<T>(), params.n);
    }
}

template <typename T, int32_t reduceDim = -1, bool isReuseSource = false, bool isBasicBlock = false>
__aicore__ void Sum(const LocalTensor<T> &dst, const LocalTensor<T> &src, const SumParams &params) {
    LocalTensor<uint8_t> scratch;
    PopStackBuffer<uint8_t, TPosition::LCM>(scratch);
    Sum(dst, src, scratch, params);
}

} // namespace AscendC

#endif
