/* Scratch sizes and tilings of the softmax calls. */
#ifndef AICSIM_TILING_LIBRARY_SOFTMAX_H
#define AICSIM_TILING_LIBRARY_SOFTMAX_H

#include "tiling/library/sizes.h"

namespace AscendC {

#define AIC_SIZES(Name, need, options, ...)                                            \
    inline uint32_t Get##Name##MaxTmpSize(const TensorShape &shape, uint32_t typeSize, \
                                          __VA_ARGS__) {                               \
        using namespace aicsim::sizes;                                                 \
        return need(query(shape, typeSize, options)).most;                             \
    }                                                                                  \
    inline uint32_t Get##Name##MinTmpSize(const TensorShape &shape, uint32_t typeSize, \
                                          __VA_ARGS__) {                               \
        using namespace aicsim::sizes;                                                 \
        return need(query(shape, typeSize, options)).least;                            \
    }
AIC_SIZES(SoftMax, softmax, 0, bool)
AIC_SIZES(LogSoftMax, softmax, 0, bool)
AIC_SIZES(SoftMaxFlash, flash, isUpdate ? kUpdates : 0, bool isUpdate, bool)
AIC_SIZES(SoftMaxFlashV2, flash_v2, flash_options(sumSize, isUpdate, isBasicBlock),
          uint32_t sumSize, bool isUpdate, bool isBasicBlock = false, bool = false)
AIC_SIZES(SoftMaxGrad, softmax_grad, isFront ? kOnlyFront : 0, bool isFront, bool)
#undef AIC_SIZES

inline bool GetSoftMaxFlashV3MaxMinTmpSize(const TensorShape &shape, uint32_t typeSize, uint32_t,
                                           uint32_t &max, uint32_t &min, bool isUpdate,
                                           bool = false) {
    AIC_GIVE(flash_v3, shape, typeSize, isUpdate * kUpdates);
}

/* The body of a function that fills `tiling`. */
#define AIC_TILE(need, sumSize, options) \
    using namespace aicsim::sizes;       \
    tiling = aicsim::softmax_tiling(need, query(shape, typeSize, options), sumSize, scratchBytes)

inline void SoftMaxTilingFunc(const TensorShape &shape, uint32_t typeSize, uint32_t scratchBytes,
                              SoftMaxTiling &tiling) {
    AIC_TILE(softmax, typeSize, 0);
}
inline constexpr auto &LogSoftMaxTilingFunc = SoftMaxTilingFunc;

inline void SoftMaxFlashTilingFunc(const TensorShape &shape, uint32_t typeSize,
                                   uint32_t scratchBytes, SoftMaxTiling &tiling,
                                   bool isUpdate = false) {
    AIC_TILE(flash, typeSize, isUpdate ? kUpdates : 0);
}

inline void SoftMaxGradTilingFunc(const TensorShape &shape, uint32_t typeSize,
                                  uint32_t scratchBytes, SoftMaxTiling &tiling,
                                  bool isFront = false) {
    AIC_TILE(softmax_grad, typeSize, isFront ? kOnlyFront : 0);
}

inline void SoftMaxFlashV2TilingFunc(const TensorShape &shape, uint32_t typeSize, uint32_t sumSize,
                                     uint32_t scratchBytes, SoftMaxTiling &tiling, bool isUpdate,
                                     bool isBasicBlock = false, bool = false) {
    AIC_TILE(flash_v2, sumSize, flash_options(sumSize, isUpdate, isBasicBlock));
}

inline void SoftMaxFlashV3TilingFunc(const TensorShape &shape, uint32_t typeSize, uint32_t sumSize,
                                     uint32_t scratchBytes, SoftMaxTiling &tiling, bool,
                                     bool = false) {
    AIC_TILE(flash_v3, sumSize, 0);
}
#undef AIC_TILE

inline bool IsBasicBlockInSoftMax(const SoftMaxTiling &tiling, uint32_t typeSize = 2) {
    return tiling.tailM == 0 && tiling.splitK % 64 == 0 && tiling.splitK < 2048 &&
           tiling.splitK * typeSize >= 256;
}

} // namespace AscendC

#endif
