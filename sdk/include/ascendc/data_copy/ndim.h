/* DataCopy of up to five strided and padded dimensions from GM to UB. */
#ifndef AICSIM_ASCENDC_DATA_COPY_NDIM_H
#define AICSIM_ASCENDC_DATA_COPY_NDIM_H

#include "ascendc/data_copy/blocks.h"

namespace AscendC {

struct NdDmaConfig {
    static constexpr uint16_t unsetPad = 0xffff;

    bool isNearestValueMode = false;
    uint16_t loopLpSize = unsetPad; /* if set, these replace every dimension's own */
    uint16_t loopRpSize = unsetPad;
    bool ascOptimize = false;
};
inline constexpr NdDmaConfig kDefaultNdDmaConfig = {};

/* Innermost first, in elements. */
template <uint8_t dimensions> struct NdDmaLoopInfo {
    uint64_t loopSrcStride[dimensions] = {};
    uint32_t loopDstStride[dimensions] = {};
    uint32_t loopSize[dimensions] = {};
    uint8_t loopLpSize[dimensions] = {};
    uint8_t loopRpSize[dimensions] = {};
};

template <typename T, uint8_t dimensions> struct NdDmaParams {
    NdDmaLoopInfo<dimensions> loopInfo;
    T constantValue;
};

/* The older names. */
using MultiCopyConfig = NdDmaConfig;
template <uint8_t dimensions> using MultiCopyLoopInfo = NdDmaLoopInfo<dimensions>;
template <typename T, uint8_t dimensions> using MultiCopyParams = NdDmaParams<T, dimensions>;
inline constexpr const NdDmaConfig &kDefaultMultiCopyConfig = kDefaultNdDmaConfig;

/* The engine's cache is not modelled: it always reads GM as it is. */
AIC_API void NdDmaDci() {}

template <typename T, uint8_t dimensions, const NdDmaConfig &config = kDefaultNdDmaConfig>
AIC_API void DataCopy(const LocalTensor<T> &dst, const GlobalTensor<T> &src,
                      const NdDmaParams<T, dimensions> &params) {
    static_assert(dimensions >= 1 && dimensions <= 5, "a copy has one to five dimensions");
    if constexpr (aicsim::kHasVector) {
        const NdDmaLoopInfo<dimensions> &loops = params.loopInfo;
        uint32_t sizes[5] = {1, 1, 1, 1, 1};
        uint8_t left[5] = {}, right[5] = {};
        uint64_t outer_pads = 0;
        for (int i = 0; i < dimensions; i++) {
            sizes[i] = loops.loopSize[i];
            left[i] =
                config.loopLpSize == config.unsetPad ? loops.loopLpSize[i] : config.loopLpSize;
            right[i] =
                config.loopRpSize == config.unsetPad ? loops.loopRpSize[i] : config.loopRpSize;
            if (i > 0)
                outer_pads |= uint64_t(left[i] | right[i] << 8) << 16 * (i - 1);
            aic_set_spr(aic_spr(AIC_SPR_NDDMA_STRIDE0 + i),
                        aic_pack_strides(loops.loopSrcStride[i], loops.loopDstStride[i]));
        }
        aic_set_spr(AIC_SPR_NDDMA_PADS, outer_pads);
        aic_set_spr(AIC_SPR_NDDMA_PAD_VAL, AIC_BITS(params.constantValue));
        AIC_ISSUE(copy_ndim, AIC_BITS_OF(T), AIC_NONE, AIC_TENSOR_FLAGS,
                  AIC_GLOBAL(src.GetPhyAddr()), uint32_t(dst.GetPhyAddr()), sizes[0], sizes[1],
                  sizes[2], sizes[3], sizes[4], left[0], right[0], !config.isNearestValueMode,
                  src.GetL2Policy());
    }
}

} // namespace AscendC

#endif
