/* TopK: the first k values of each row, with their indices. */
#ifndef AICSIM_ASCENDC_LIBRARY_TOPK_H
#define AICSIM_ASCENDC_LIBRARY_TOPK_H

#include "ascendc/library/sort.h"
#include "kernel_tiling/vector.h"

namespace AscendC {

struct TopKInfo {
    int32_t outter = 1; /* rows */
    int32_t inner;      /* elements from one row to the next */
    int32_t n;          /* those before the padding */
};

constexpr TopKConfig defaultTopKConfig = {};

} // namespace AscendC

namespace aicsim {

/* Rows of 32, whose results have no gaps. `first` describes the first row. */
template <typename T>
__aicore__ void rank_short_rows(const Ranking<T, int32_t> &first, uint32_t rows, Scratch scratch) {
    uint32_t k = first.kept, group = 0;
    if constexpr (kIsHalfOrFloat<T>) {
        uint32_t bytes = kRecordBytes + (first.labels ? 0 : 4) + (first.descends ? 0 : sizeof(T));
        group = lesser(scratch.left() / (bytes * kSortedRun), UINT8_MAX);
        group = group >= rows ? rows : group - group % kBlockLanes<T>;
        LocalTensor<T> records = scratch.take<T>(group * kSortedRun * kRecordLanes<T>);
        LocalTensor<T> negated = scratch.take<T>(first.descends ? 0 : group * kSortedRun);
        LocalTensor<int32_t> positions = scratch.take<int32_t>(0);
        if (!first.labels && group > 0) {
            vector_barrier();
            AscendC::CreateVecIndex(positions, 0, kSortedRun);
            convert<int32_t, int32_t>({group - 1, kSortedRun}, {positions[kSortedRun], kSortedRun},
                                      {positions, 0});
        }
        for (uint32_t row = 0; group > 0 && row < rows; row += group) {
            Extent results = {lesser(group, rows - row), k};
            LocalTensor<T> scores = first.src[row * kSortedRun], dst = first.dst[row * k];
            LocalTensor<int32_t> labels =
                first.labels ? (*first.labels)[row * kSortedRun] : positions;
            if (!first.descends)
                negate({results.rows, kSortedRun}, negated, scores, kSortedRun);
            vector_barrier();
            AscendC::Sort32(records, first.descends ? scores : negated, as<uint32_t>(labels),
                            results.rows);
            extract_scores(results, dst, records, kSortedRun);
            extract_indices(results, first.indices[row * k], records, kSortedRun);
            if (!first.descends)
                negate(results, dst, dst, k);
        }
    }
    for (uint32_t row = 0; group == 0 && row < rows; row++) {
        LocalTensor<int32_t> labels =
            first.labels ? (*first.labels)[row * kSortedRun] : first.indices;
        Ranking<T, int32_t>{first.dst[row * k],
                            first.indices[row * k],
                            first.src[row * kSortedRun],
                            first.labels ? &labels : nullptr,
                            kSortedRun,
                            k,
                            first.descends}
            .on_scalar_unit();
    }
}

} // namespace aicsim

namespace AscendC {

template <typename T, bool isInitIndex = false, bool isHasfinish = false, bool isReuseSrc = false,
          TopKMode mode = TopKMode::TOPK_NORMAL, const TopKConfig &config = defaultTopKConfig>
__aicore__ void TopK(const LocalTensor<T> &values, const LocalTensor<int32_t> &indices,
                     const LocalTensor<T> &src, const LocalTensor<int32_t> &srcIndices,
                     const LocalTensor<bool> &finished, const LocalTensor<uint8_t> &scratch,
                     int32_t k, const TopkTiling &, const TopKInfo &info, bool isLargest = true) {
    AIC_IGNORED("TopKAlgo::RADIX_SELECT", config.algo != TopKAlgo::MERGE_SORT);
    aicsim::rules::check_limits<aicsim::rules::kTopKRow>(info.inner);
    AIC_LIBRARY_CALL(TopK, T, 1, 1, 0, nullptr, values, src);
    using namespace aicsim;
    constexpr bool is_small = mode == TopKMode::TOPK_NSMALL;
    if (!kHasVector)
        return;
    if (is_small && isHasfinish)
        AIC_UNSUPPORTED("TopK with finish flags in its small mode");
    if (k < 1 || k > info.n || info.n > info.inner || info.inner % kSortedRun != 0 ||
        (is_small && info.inner != kSortedRun))
        AIC_FAIL(ILLEGAL, "TopK needs 1 <= k <= n <= inner, with inner %s 32, not %d, %d and %d",
                 is_small ? "equal to" : "a multiple of", k, info.n, info.inner);
    bool descends =
        config.order == TopKOrder::UNSET ? isLargest : config.order == TopKOrder::LARGEST;
    Ranking<T, int32_t> ranking = {
        values,      indices, src, isInitIndex ? &srcIndices : nullptr, uint32_t(info.inner),
        uint32_t(k), descends};
    if constexpr (is_small) {
        rank_short_rows(ranking, info.outter, scratch);
        return vector_barrier();
    }
    for (int32_t row = 0; row < info.outter; row++) {
        ranking.dst = values[row * whole_blocks<T>(k)];
        ranking.indices = indices[row * whole_blocks<int32_t>(k)];
        ranking.src = src[row * info.inner];
        ranking.run(scratch);
        if constexpr (isHasfinish) {
            ScalarSection section;
            if (finished.GetValue(row))
                Duplicate(ranking.indices, info.n, k);
        }
    }
    vector_barrier();
}

template <typename T, bool isInitIndex = false, bool isHasfinish = false, bool isReuseSrc = false,
          TopKMode mode = TopKMode::TOPK_NORMAL, const TopKConfig &config = defaultTopKConfig>
AIC_API void TopK(const LocalTensor<T> &values, const LocalTensor<int32_t> &indices,
                  const LocalTensor<T> &src, const LocalTensor<int32_t> &srcIndices,
                  const LocalTensor<bool> &finished, int32_t k, const TopkTiling &tiling,
                  const TopKInfo &info, bool isLargest = true) {
    TopK<T, isInitIndex, isHasfinish, isReuseSrc, mode, config>(
        values, indices, src, srcIndices, finished, aicsim::spare_ub(), k, tiling, info, isLargest);
}

} // namespace AscendC

#endif
