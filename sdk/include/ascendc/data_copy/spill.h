/* TPipe's copies to and from the place in GM where it spills UB. Each is ordered against the vector
 * work on both sides of it. */
#ifndef AICSIM_ASCENDC_DATA_COPY_SPILL_H
#define AICSIM_ASCENDC_DATA_COPY_SPILL_H

#include "ascendc/data_copy/blocks.h"

namespace AscendC {

template <typename T, typename Extent>
AIC_API void TPipe::WriteSpmBuffer(const LocalTensor<T> &src, const Extent &extent,
                                   int32_t offset) {
    GlobalTensor<T> dst;
    dst.SetGlobalBuffer((__gm__ PrimT<T> *)(spill_ + offset));
    aicsim::order_pipes(HardEvent::V_MTE3);
    DataCopy(dst, src, extent);
    aicsim::order_pipes(HardEvent::MTE3_V);
    aicsim::order_pipes(HardEvent::MTE3_MTE2);
}

template <typename T, typename Extent>
AIC_API void TPipe::ReadSpmBuffer(const LocalTensor<T> &dst, const Extent &extent, int32_t offset) {
    GlobalTensor<T> src;
    src.SetGlobalBuffer((__gm__ PrimT<T> *)(spill_ + offset));
    aicsim::order_pipes(HardEvent::V_MTE2);
    DataCopy(dst, src, extent);
    aicsim::order_pipes(HardEvent::MTE2_V);
    aicsim::order_pipes(HardEvent::MTE2_MTE3);
}

} // namespace AscendC

#endif
