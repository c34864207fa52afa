/* Scratch sizes and tilings of reductions, broadcasts, padding and transposes. */
#ifndef AICSIM_TILING_LIBRARY_SHAPES_H
#define AICSIM_TILING_LIBRARY_SHAPES_H

#include "tiling/library/sizes.h"

namespace AscendC {

#define AIC_SIZES(Name, need)                                                             \
    inline bool Get##Name##MaxMinTmpSize(const TensorShape &shape, TensorDataType type,   \
                                         ReducePattern pattern, bool, bool isReuseSource, \
                                         uint32_t &max, uint32_t &min) {                  \
        AIC_GIVE(need, shape, bytes_of_type(type),                                        \
                 isReuseSource | (pattern == ReducePattern::AR) * kLastAxis);             \
    }
AIC_SIZES(ReduceSum, matrix_sum)
AIC_SIZES(ReduceMean, matrix_sum)
AIC_SIZES(ReduceProd, matrix_extreme)
AIC_SIZES(ReduceMax, matrix_extreme)
AIC_SIZES(ReduceMin, matrix_extreme)
AIC_SIZES(ReduceAny, matrix_extreme)
AIC_SIZES(ReduceAll, matrix_extreme)
#undef AIC_SIZES

inline bool GetSumMaxMinTmpSize(uint32_t n, uint32_t typeSize, bool, uint32_t &max, uint32_t &min) {
    AIC_GIVE(sum, TensorShape({n}), typeSize);
}

inline bool GetMeanMaxMinTmpSize(uint32_t n, uint32_t typeSize, uint32_t sumSize, bool,
                                 uint32_t &max, uint32_t &min) {
    AIC_GIVE(mean, TensorShape({n}), typeSize, (sumSize > typeSize) * kWideSums);
}

inline void GetMeanTmpBufferFactorSize(uint32_t, uint32_t &factor, uint32_t &extra) {
    factor = 1;
    extra = 0;
}

inline bool GetCumSumMaxMinTmpSize(const TensorShape &shape, uint32_t typeSize, bool isLastAxis,
                                   bool, uint32_t &max, uint32_t &min) {
    AIC_GIVE(running_sum, shape, typeSize, isLastAxis * kLastAxis);
}

inline bool GetBroadCastMaxMinTmpSize(const aicsim::sizes::Platform &, const TensorShape &src,
                                      const TensorShape &dst, uint32_t typeSize, bool,
                                      uint32_t &max, uint32_t &min) {
    if (src.GetShapeSize() == 1 || src.GetShapeSize() == dst.GetShapeSize())
        return aicsim::sizes::give({}, max, min);
    AIC_GIVE(broadcast, dst, typeSize, (columns(src) == 1) * kLastAxis);
}

inline bool GetPadMaxMinTmpSize(const TensorShape &shape, uint32_t typeSize, uint32_t &max,
                                uint32_t &min) {
    AIC_GIVE(pad, shape, typeSize);
}

inline void PadTilingFunc(const TensorShape &shape, const TensorShape &original, uint32_t, uint32_t,
                          PadTiling &tiling) {
    using namespace aicsim::sizes;
    tiling = {rows(shape), columns(shape), columns(original)};
}

inline void GetUnPadMaxMinTmpSize(const aicsim::sizes::Platform &, const TensorShape &, uint32_t,
                                  uint32_t &max, uint32_t &min) {
    max = min = 0;
}

inline void UnPadTilingFunc(const TensorShape &shape, uint32_t, uint32_t, UnPadTiling &tiling) {
    tiling = {aicsim::sizes::rows(shape), aicsim::sizes::columns(shape)};
}

/* Only the six types that start from NZ need any. */
inline void GetTransposeMaxMinTmpSize(const TensorShape &shape, uint32_t typeSize, uint32_t type,
                                      uint32_t &max, uint32_t &min) {
    uint32_t row = 16 * typeSize;
    min = type <= 2 ? 16 * row : type <= 6 ? 32 * row : 0;
    max = type <= 2 ? aicsim::sizes::up(uint32_t(shape.GetDim(2)), 16) * row : min;
}
inline constexpr auto &GetConfusionTransposeMaxMinTmpSize = GetTransposeMaxMinTmpSize;

inline void GetTransposeTilingInfo(const TensorShape &shape, uint32_t, uint32_t typeSize,
                                   uint32_t type, ConfusionTransposeTiling &tiling) {
    constexpr uint32_t kLastTwoAxes = 13; /* which also takes one matrix */
    auto axis = [&](size_t which) { return uint32_t(shape.GetDim(which)); };
    if (type == kLastTwoAxes && shape.GetDimNum() == 2)
        tiling = {aicsim::sizes::kBlock / typeSize, 1, axis(0), axis(1)};
    else
        tiling = {aicsim::sizes::kBlock / typeSize, axis(0), axis(1), axis(2), axis(3)};
}
inline constexpr auto &GetConfusionTransposeTilingInfo = GetTransposeTilingInfo;

inline void GetConfusionTransposeOnlyTilingInfo(const TensorShape &shape, uint32_t scratchBytes,
                                                uint32_t typeSize,
                                                ConfusionTransposeTiling &tiling) {
    GetTransposeTilingInfo(shape, scratchBytes, typeSize, 7, tiling);
}

inline bool GetTransDataMaxMinTmpSize(const aicsim::sizes::Platform &, const TensorShape &src,
                                      const TensorShape &dst, TensorDataType,
                                      const TransDataConfig &config, uint32_t &max, uint32_t &min) {
    using aicsim::sizes::up;
    bool packs = config.srcFormat == DataFormat::NCDHW;
    auto axis = [&](size_t which) { return uint32_t((packs ? src : dst).GetDim(which)); };
    uint32_t plane = axis(2) * up(axis(3) * axis(4), 16), image = up(axis(1), 16) * plane;
    if ((packs ? config.dstFormat : config.srcFormat) == DataFormat::NDC1HWC0)
        max = image + (packs ? plane : 16 * 16);
    else
        max = up(axis(0), 16) * image + (packs ? axis(1) * plane : up(axis(0), 16) * image);
    min = max *= sizeof(uint16_t);
    return true;
}

} // namespace AscendC

#endif
