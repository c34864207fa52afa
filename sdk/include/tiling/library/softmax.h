/* Scratch sizes and tilings of the softmax calls. */
#ifndef AICSIM_TILING_LIBRARY_SOFTMAX_H
#define AICSIM_TILING_LIBRARY_SOFTMAX_H

#include "tiling/library/sizes.h"

namespace AscendC {

/* `copies` of a row are kept in f32. The parameters that follow it change nothing. */
#define AIC_SIZES(Name, copies, ...)                                                         \
    inline uint32_t Get##Name##MaxTmpSize(const TensorShape &shape, uint32_t, __VA_ARGS__) { \
        return aicsim::sizes::of_rows(shape, copies).most;                                   \
    }                                                                                        \
    inline uint32_t Get##Name##MinTmpSize(const TensorShape &shape, uint32_t, __VA_ARGS__) { \
        return aicsim::sizes::of_rows(shape, copies).least;                                  \
    }
AIC_SIZES(SoftMax, 1, bool)
AIC_SIZES(LogSoftMax, 1, bool)
AIC_SIZES(SoftMaxFlash, 1, bool, bool)
AIC_SIZES(SoftMaxFlashV2, 1, uint32_t, bool, bool = false, bool = false)
AIC_SIZES(SoftMaxGrad, 3, bool, bool)
#undef AIC_SIZES

inline void GetSoftMaxFlashV3MaxMinTmpSize(const TensorShape &shape, uint32_t, uint32_t,
                                           uint32_t &max, uint32_t &min, bool, bool = false) {
    aicsim::sizes::of_rows(shape, 2).give(max, min);
}

inline void SoftMaxTilingFunc(const TensorShape &shape, uint32_t typeSize, uint32_t scratchBytes,
                              SoftMaxTiling &tiling) {
    using namespace aicsim::sizes;
    tiling = aicsim::softmax_tiling(rows(shape), columns(shape), typeSize, scratchBytes);
}

inline void LogSoftMaxTilingFunc(const TensorShape &shape, uint32_t typeSize, uint32_t scratchBytes,
                                 SoftMaxTiling &tiling) {
    SoftMaxTilingFunc(shape, typeSize, scratchBytes, tiling);
}

inline void SoftMaxFlashTilingFunc(const TensorShape &shape, uint32_t typeSize,
                                   uint32_t scratchBytes, SoftMaxTiling &tiling, bool = false) {
    SoftMaxTilingFunc(shape, typeSize, scratchBytes, tiling);
}

inline void SoftMaxGradTilingFunc(const TensorShape &shape, uint32_t typeSize,
                                  uint32_t scratchBytes, SoftMaxTiling &tiling, bool = false) {
    SoftMaxTilingFunc(shape, typeSize, scratchBytes, tiling);
}

inline void SoftMaxFlashV2TilingFunc(const TensorShape &shape, uint32_t, uint32_t sumSize,
                                     uint32_t scratchBytes, SoftMaxTiling &tiling, bool,
                                     bool = false, bool = false) {
    SoftMaxTilingFunc(shape, sumSize, scratchBytes, tiling);
}

inline void SoftMaxFlashV3TilingFunc(const TensorShape &shape, uint32_t, uint32_t sumSize,
                                     uint32_t scratchBytes, SoftMaxTiling &tiling, bool,
                                     bool = false) {
    SoftMaxTilingFunc(shape, sumSize, scratchBytes, tiling);
}

inline bool IsBasicBlockInSoftMax(const SoftMaxTiling &tiling, uint32_t typeSize = 2) {
    return tiling.tailM == 0 && tiling.splitM % 8 == 0 && tiling.splitK % 64 == 0 &&
           tiling.splitK < 2048 && tiling.splitK * typeSize >= 256;
}

} // namespace AscendC

#endif
