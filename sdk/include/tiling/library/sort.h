/* Scratch sizes of the sorts, and the tiling of TopK. */
#ifndef AICSIM_TILING_LIBRARY_SORT_H
#define AICSIM_TILING_LIBRARY_SORT_H

#include "tiling/library/sizes.h"

namespace aicsim::sizes {

constexpr uint32_t kRecord = 8, kSortedRun = 32;

/* The bits that pick lane `lane` of each of k records, from the `part`th group of `width` bits. */
constexpr uint32_t pattern_part(int32_t k, uint32_t lanes, uint32_t lane, uint32_t part,
                                uint32_t width) {
    uint32_t bits = 0;
    for (uint32_t bit = lane; bit < width; bit += lanes)
        bits |= uint32_t((part * width + bit) / lanes < uint32_t(k)) << bit;
    return bits;
}

inline void tile_long_rows(TopkTiling &tiling, int32_t inner, int32_t outter, int32_t k,
                           int32_t typeSize, bool has_indices) {
    int32_t lanes = int32_t(kRecord) / typeSize;
    tiling.innerDataSize = inner * lanes;
    tiling.srcIndexOffset = has_indices ? 0 : 2 * inner * lanes;
    tiling.tmpLocalSize = 2 * inner * lanes + (has_indices ? 0 : 4 * inner / typeSize);
    tiling.sortRepeat = inner / kSortedRun;
    tiling.kAlignTwoBytes = int32_t(up(k, 16));
    tiling.maskOffset = outter * (typeSize == 4 ? tiling.kAlignFourBytes : tiling.kAlignTwoBytes);
    tiling.maskVreducev2FourBytes = 2 * k;
    tiling.maskVreducev2TwoBytes = 4 * k;
    if (is_newer())
        return;
    tiling.mrgSortRepeat = inner / 4;
    tiling.mrgSortSrc1offset = tiling.mrgSortTwoQueueSrc1Offset = lanes;
    tiling.mrgSortSrc2offset = 2 * lanes;
    tiling.mrgSortSrc3offset = 3 * lanes;
    tiling.mrgFourQueueTailPara1 = 2 * inner;
    tiling.mrgFourQueueTailPara2 = 4 / typeSize;
    tiling.copyUbToUbBlockCount = inner / 4;
}

inline void tile_short_rows(TopkTiling &tiling, int32_t outter, int32_t k, int32_t typeSize,
                            bool has_indices, bool is_largest) {
    int32_t all = tiling.allDataSize;
    tiling.innerDataSize = all * int32_t(kRecord) / typeSize;
    tiling.maskOffset = outter * k;
    if (is_newer()) {
        tiling.kAlignFourBytes = 0;
        tiling.tmpLocalSize = tiling.innerDataSize + (has_indices ? 0 : 4 * all / typeSize);
        return;
    }
    tiling.topkMrgSrc1MaskSizeOffset = tiling.innerDataSize + (is_largest ? 0 : all);
    int32_t patterns_end = tiling.topkMrgSrc1MaskSizeOffset + 64 / typeSize;
    tiling.topkNSmallSrcIndexOffset = has_indices ? 0 : patterns_end;
    tiling.tmpLocalSize = patterns_end + (has_indices ? 0 : 4 * all / typeSize);
    tiling.vreduceIdxMask0 = pattern_part(k, 2, 1, 0, 32);
    tiling.vreduceIdxMask1 = pattern_part(k, 2, 1, 1, 32);
    if (typeSize == 4) {
        tiling.vreduceValMask0 = pattern_part(k, 2, 0, 0, 32);
        tiling.vreduceValMask1 = pattern_part(k, 2, 0, 1, 32);
        return;
    }
    uint16_t *const halves[] = {&tiling.vreducehalfValMask0, &tiling.vreducehalfValMask1,
                                &tiling.vreducehalfValMask2, &tiling.vreducehalfValMask3,
                                &tiling.vreducehalfValMask4, &tiling.vreducehalfValMask5,
                                &tiling.vreducehalfValMask6, &tiling.vreducehalfValMask7};
    for (uint32_t part = 0; part < 8; part++)
        *halves[part] = uint16_t(pattern_part(k, 4, 0, part, 16));
}

} // namespace aicsim::sizes

namespace AscendC {

inline uint32_t GetConcatTmpSize(const aicsim::sizes::Platform &, uint32_t, uint32_t) {
    return 0;
}

inline uint32_t GetSortTmpSize(const aicsim::sizes::Platform &, uint32_t count, uint32_t) {
    using namespace aicsim::sizes;
    return up(count, is_newer() ? 1 : kSortedRun) * kRecord;
}

inline void GetSortMaxMinTmpSize(const TensorShape &shape, TensorDataType valueType,
                                 TensorDataType indexType, bool isReuseSource,
                                 const SortConfig &config, uint32_t &max, uint32_t &min) {
    using namespace aicsim::sizes;
    uint32_t count = up(shape.GetShapeSize(), kSortedRun), value = bytes_of_type(valueType);
    uint32_t values = isReuseSource || value == 1 ? 0 : value;
    bool has_indices = config.hasDstIndex && !(config.hasSrcIndex && isReuseSource);
    max = min =
        config.type == SortType::MERGE_SORT
            ? count * kRecord
            : 2 * kRepeat + count * (7 + values + (has_indices ? bytes_of_type(indexType) : 0));
}

/* Fills every field as for a device, although our TopK reads none. */
inline bool TopKTilingFunc(const aicsim::sizes::Platform &, int32_t inner, int32_t outter,
                           int32_t k, uint32_t typeSize, bool isInitIndex, TopKMode mode,
                           bool isLargest, TopkTiling &tiling) {
    using namespace aicsim::sizes;
    bool is_small = mode == TopKMode::TOPK_NSMALL;
    if (k < 1 || k > inner || outter < 1 || inner % kSortedRun != 0 || typeSize == 0 ||
        (is_small && inner != kSortedRun))
        return false;
    tiling = {};
    tiling.allDataSize = inner * outter;
    tiling.kAlignFourBytes = int32_t(up(k, 8));
    if (is_small)
        tile_short_rows(tiling, outter, k, int32_t(typeSize), isInitIndex, isLargest);
    else
        tile_long_rows(tiling, inner, outter, k, int32_t(typeSize), isInitIndex);
    return true;
}

inline bool GetTopKMaxMinTmpSize(const aicsim::sizes::Platform &platform, int32_t inner,
                                 int32_t outter, bool, bool isInitIndex, TopKMode mode,
                                 bool isLargest, uint32_t typeSize, uint32_t &max, uint32_t &min) {
    TopkTiling tiling;
    bool is_valid =
        TopKTilingFunc(platform, inner, outter, 1, typeSize, isInitIndex, mode, isLargest, tiling);
    max = min = tiling.tmpLocalSize * typeSize;
    return is_valid;
}

inline bool GetTopKMaxMinTmpSize(int32_t inner, int32_t outter, int32_t, bool, bool isInitIndex,
                                 TopKMode mode, bool, TensorDataType, const TopKConfig &,
                                 uint32_t &max, uint32_t &min) {
    return GetTopKMaxMinTmpSize(aicsim::sizes::Platform(), inner, outter, false, isInitIndex, mode,
                                false, sizeof(float), max, min);
}

} // namespace AscendC

#endif
