/* Scratch sizes and tilings of reductions, broadcasts, padding and transposes. */
#ifndef AICSIM_TILING_LIBRARY_SHAPES_H
#define AICSIM_TILING_LIBRARY_SHAPES_H

#include "tiling/library/sizes.h"

namespace AscendC {

/* Room to fold the rows into a repeat each, or to halve the columns. Less only costs time. */
inline void GetReduceSumMaxMinTmpSize(const TensorShape &shape, TensorDataType,
                                      ReducePattern pattern, bool, bool, uint32_t &max,
                                      uint32_t &min) {
    using namespace aicsim::sizes;
    uint32_t halves = (rows(shape) + 1) / 2 * round_up(columns(shape) * sizeof(float), kBlock);
    uint32_t folded = columns(shape) * sizeof(float) > kRepeat ? rows(shape) * kRepeat : 0;
    Range(kBlock, pattern == ReducePattern::AR ? folded : halves).give(max, min);
}
inline constexpr auto &GetReduceMaxMaxMinTmpSize = GetReduceSumMaxMinTmpSize;
inline constexpr auto &GetReduceMinMaxMinTmpSize = GetReduceSumMaxMinTmpSize;
inline constexpr auto &GetReduceMeanMaxMinTmpSize = GetReduceSumMaxMinTmpSize;
inline constexpr auto &GetReduceProdMaxMinTmpSize = GetReduceSumMaxMinTmpSize;
inline constexpr auto &GetReduceAnyMaxMinTmpSize = GetReduceSumMaxMinTmpSize;
inline constexpr auto &GetReduceAllMaxMinTmpSize = GetReduceSumMaxMinTmpSize;

/* One partial sum for each repeat. */
inline void GetSumMaxMinTmpSize(uint32_t n, uint32_t typeSize, bool, uint32_t &max, uint32_t &min) {
    using namespace aicsim::sizes;
    max = min = round_up(round_up(n * typeSize, kRepeat) / kRepeat * typeSize, kBlock);
}

inline void GetMeanMaxMinTmpSize(uint32_t n, uint32_t typeSize, uint32_t sumSize, bool,
                                 uint32_t &max, uint32_t &min) {
    using namespace aicsim::sizes;
    GetSumMaxMinTmpSize(n, typeSize, false, max, min);
    if (sumSize > typeSize)
        max = min = round_up(n * sumSize, kBlock) + kBlock;
}

inline void GetMeanTmpBufferFactorSize(uint32_t typeSize, uint32_t &factor, uint32_t &extra) {
    factor = sizeof(float) / typeSize;
    extra = 2 * aicsim::sizes::kBlock;
}

inline void GetCumSumMaxMinTmpSize(const TensorShape &shape, uint32_t typeSize, bool isLastAxis,
                                   bool, uint32_t &max, uint32_t &min) {
    using namespace aicsim::sizes;
    max = min = isLastAxis ? round_up(shape.GetShapeSize() * typeSize, kBlock) : kBlock;
}

/* Rows that are not whole blocks are made with padding first, a block's worth of rows at a time. */
inline void GetBroadCastMaxMinTmpSize(const aicsim::sizes::Platform &, const TensorShape &,
                                      const TensorShape &dst, uint32_t typeSize, bool,
                                      uint32_t &max, uint32_t &min) {
    using namespace aicsim::sizes;
    uint32_t pitch = round_up(columns(dst) * typeSize, kBlock), group = kBlock / typeSize;
    if (pitch == columns(dst) * typeSize)
        max = min = kBlock;
    else
        Range(pitch * (rows(dst) < group ? rows(dst) : group), uint64_t(pitch) * rows(dst))
            .give(max, min);
}

inline void GetPadMaxMinTmpSize(const TensorShape &shape, uint32_t, uint32_t &max, uint32_t &min) {
    max = min = aicsim::sizes::round_up(aicsim::sizes::columns(shape), 16) * sizeof(uint32_t);
}

inline void PadTilingFunc(const TensorShape &shape, const TensorShape &original, uint32_t, uint32_t,
                          PadTiling &tiling) {
    using namespace aicsim::sizes;
    tiling = {rows(shape), columns(shape), columns(original)};
}

inline void GetUnPadMaxMinTmpSize(const aicsim::sizes::Platform &, const TensorShape &, uint32_t,
                                  uint32_t &max, uint32_t &min) {
    max = min = aicsim::sizes::kBlock;
}

inline void UnPadTilingFunc(const TensorShape &shape, uint32_t, uint32_t, UnPadTiling &tiling) {
    tiling = {aicsim::sizes::rows(shape), aicsim::sizes::columns(shape)};
}

inline void GetTransposeMaxMinTmpSize(const TensorShape &, uint32_t, uint32_t, uint32_t &max,
                                      uint32_t &min) {
    max = min = aicsim::sizes::kBlock;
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

template <typename Config>
bool GetTransDataMaxMinTmpSize(const aicsim::sizes::Platform &, const TensorShape &,
                               const TensorShape &, TensorDataType, const Config &, uint32_t &max,
                               uint32_t &min) {
    max = min = 17 * aicsim::sizes::kBlock;
    return true;
}

} // namespace AscendC

#endif
