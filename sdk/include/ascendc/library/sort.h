/* Sorting: into records of a score and an index, and into plain tensors. */
#ifndef AICSIM_ASCENDC_LIBRARY_SORT_H
#define AICSIM_ASCENDC_LIBRARY_SORT_H

#include "ascendc/library/configs.h"
#include "ascendc/library/radix.h"
#include "ascendc/library/rows.h"

namespace aicsim {

constexpr uint32_t kSortedRun = 32; /* what Sort32 sorts */
constexpr uint32_t kMostSorted = kSortedRun * UINT8_MAX;
constexpr uint32_t kRecordBytes = 8;
template <typename T> constexpr uint32_t kRecordLanes = kRecordBytes / sizeof(T);

/* Merges each four runs into one. The last merge of all takes only `kept` records of each run. */
template <typename T>
__aicore__ void merge_runs(const LocalTensor<T> &dst, const LocalTensor<T> &src, uint32_t count,
                           uint32_t run, uint32_t kept) {
    auto merge = [&](uint32_t first, uint32_t repeats) {
        LocalTensor<T> from = src[first * kRecordLanes<T>], to = dst[first * kRecordLanes<T>];
        uint32_t step = run * kRecordLanes<T>, lists = 0;
        uint16_t lengths[4] = {};
        for (; lists < 4 && first + lists * run < count; lists++)
            lengths[lists] =
                lesser(count - first - lists * run, count <= 4 * run ? lesser(run, kept) : run);
        if (lists == 1)
            issue(bitwise<T>(AIC_OP_vcopy), Lanes::first(lengths[0] * kRecordLanes<T>),
                  offset_of(to), offset_of(from), UnaryRepeatParams());
        else
            AscendC::MrgSort(to, {from, from[step], from[2 * step], from[3 * step]},
                             {lengths, false, uint16_t((1 << lists) - 1), uint16_t(repeats)});
    };
    uint32_t whole = count / (4 * run);
    vector_barrier();
    if (whole > 0)
        merge(0, whole);
    if (whole * 4 * run < count)
        merge(whole * 4 * run, 1);
}

/* Sorts at least the first `kept` of `count` records. Returns which of the two tensors has them. */
template <typename T>
__aicore__ LocalTensor<T>
sort_records(LocalTensor<T> records, LocalTensor<T> other, const LocalTensor<T> &scores,
             const LocalTensor<uint32_t> &indices, uint32_t count, uint32_t kept) {
    vector_barrier();
    AscendC::Sort32(records, scores, indices, count / kSortedRun);
    for (uint32_t run = kSortedRun; run < count; run *= 4) {
        LocalTensor<T> merged = other;
        merge_runs(merged, records, count, run, kept);
        other = records;
        records = merged;
    }
    return records;
}

/* From the start of each row of records, which are `pitch` records apart. */
template <typename T>
AIC_API void extract_scores(Extent extent, const LocalTensor<T> &dst, const LocalTensor<T> &records,
                            uint32_t pitch = 0) {
    pack<T>({extent.rows, extent.columns * kRecordLanes<T>}, dst,
            {records, pitch * kRecordLanes<T>}, sizeof(T) == 4 ? 1 : 3);
}

template <typename T, typename Index>
AIC_API void extract_indices(Extent extent, const LocalTensor<Index> &dst,
                             const LocalTensor<T> &records, uint32_t pitch = 0) {
    pack<Index>({extent.rows, extent.columns * 2}, dst, {as<Index>(records), pitch * 2}, 2);
}

/* By adding to the sign bit, which unlike a multiplication keeps infinities in every mode. */
template <typename T>
AIC_API void negate(Extent extent, const LocalTensor<T> &dst, const LocalTensor<T> &src,
                    uint32_t pitch) {
    using Word = std::make_signed_t<Bits<T>>;
    transform<AIC_OP_vadds, Word, Word>(extent, {as<Word>(dst), pitch}, {as<Word>(src), pitch},
                                        std::numeric_limits<Word>::min());
}

/* 1 for a NaN above all numbers, -1 for one below them, and 0 for a number. */
template <typename T> AIC_API int side_of_nan(T value) {
    return !is_nan(value) ? 0 : AIC_BITS(value) >> (8 * sizeof value - 1) ? -1 : 1;
}

/* Keeps the `kept` positions that come first, in a heap with the last of them on top, and then puts
 * them in order. The earlier of two equal values comes first. */
template <typename T, typename Index>
__aicore__ void rank_on_scalar_unit(const LocalTensor<Index> &heap, const LocalTensor<T> &values,
                                    uint32_t count, uint32_t kept, bool descends) {
    auto precedes = [&](uint32_t i, uint32_t j) {
        T a = values.GetValue(i), b = values.GetValue(j);
        if (side_of_nan(a) != side_of_nan(b))
            return descends == (side_of_nan(a) > side_of_nan(b));
        return a == b || is_nan(a) ? i < j : descends == (a > b);
    };
    auto sink = [&](uint32_t position, uint32_t at, uint32_t size) {
        for (uint32_t child; (child = 2 * at + 1) < size; at = child) {
            child += child + 1 < size && precedes(heap.GetValue(child), heap.GetValue(child + 1));
            if (!precedes(position, heap.GetValue(child)))
                break;
            heap.SetValue(at, heap.GetValue(child));
        }
        heap.SetValue(at, position);
    };
    for (uint32_t i = kept; i-- > 0;)
        sink(i, i, kept);
    for (uint32_t i = kept; i < count; i++)
        if (precedes(i, heap.GetValue(0)))
            sink(i, 0, kept);
    for (uint32_t size = kept; size-- > 1;) {
        uint32_t displaced = heap.GetValue(size);
        heap.SetValue(size, heap.GetValue(0));
        sink(displaced, 0, size);
    }
}

/* One row to take the first values of. Without `labels`, an index is a position. */
template <typename T, typename Index> struct Ranking {
    LocalTensor<T> dst;
    LocalTensor<Index> indices;
    LocalTensor<T> src;
    const LocalTensor<Index> *labels;
    uint32_t count, kept;
    bool descends;

    __aicore__ void on_scalar_unit() const {
        ScalarSection section;
        rank_on_scalar_unit(indices, src, count, kept, descends);
        for (uint32_t i = 0; i < kept; i++) {
            uint32_t position = indices.GetValue(i);
            dst.SetValue(i, src.GetValue(position));
            if (labels)
                indices.SetValue(i, labels->GetValue(position));
        }
    }

    /* Two lists of records. */
    constexpr uint32_t scratch_bytes() const {
        return 2 * round_up(count, kSortedRun) * kRecordBytes;
    }

    /* Sort32 is fed from the second list, which is free until the first merge. */
    __aicore__ void on_vector_unit(Scratch scratch) const {
        uint32_t padded = round_up(count, kSortedRun);
        LocalTensor<T> records = scratch.take<T>(padded * kRecordLanes<T>), scores = src;
        LocalTensor<T> other = scratch.take<T>(padded * kRecordLanes<T>);
        if (padded > count || !descends)
            scores = other;
        if (padded > count) /* with a negative NaN, which comes last */
            each<AIC_OP_vdup>(padded, as<Bits<T>>(scores), as<Bits<T>>(scores), -1);
        if (descends)
            convert(count, scores, src);
        else
            negate({1, count}, scores, src, 0);
        LocalTensor<int32_t> order = as<int32_t>(other)[padded];
        if (labels && padded == count) {
            order = as<int32_t>(*labels);
        } else {
            vector_barrier();
            AscendC::CreateVecIndex(order, 0, padded);
            if (labels)
                convert(count, order, as<int32_t>(*labels));
        }
        records = sort_records(records, other, scores, as<uint32_t>(order), padded, kept);
        extract_scores({1, kept}, dst, records);
        extract_indices({1, kept}, indices, records);
        if (!descends)
            negate({1, kept}, dst, dst, 0);
    }

    /* False if it lacks room or alignment. The indices serve as a list if they are long enough. */
    __aicore__ bool in_registers([[maybe_unused]] Scratch scratch) const {
#ifdef AIC_HAS_REGISTERS
        uint32_t list_bytes = whole_blocks<uint32_t>(count) * sizeof(uint32_t);
        if (scratch.left() < (kept == count ? 1 : 2) * list_bytes || count > radix::kMostEntries ||
            (offset_of(dst) | offset_of(indices) | offset_of(src)) % AIC_BLOCK_BYTES)
            return false;
        radix::Entries entries = scratch.take<uint32_t>(count);
        radix::Entries spare =
            kept == count ? as<uint32_t>(indices) : scratch.take<uint32_t>(count);
        radix::sort(entries, spare, src, count, descends);
        radix::list_positions(spare, entries, kept, sizeof(T));
        AscendC::Gather(as<Bits<T>>(dst), as<Bits<T>>(src), spare, 0, kept);
        radix::list_positions(labels ? entries : as<uint32_t>(indices), entries, kept,
                              labels ? sizeof(Index) : 1);
        if (labels)
            AscendC::Gather(indices, *labels, entries, 0, kept);
#endif
        return kRegisterBased;
    }

    __aicore__ void run(Scratch scratch) const {
        if (!kHasVector || kept == 0)
            return;
        if constexpr (kIsHalfOrFloat<T> && sizeof(Index) == 4) {
            if (count <= kMostSorted && scratch.left() >= scratch_bytes()) {
                on_vector_unit(scratch);
                return vector_barrier();
            }
        }
        if (!in_registers(scratch))
            on_scalar_unit();
    }
};

/* A device's radix sort needs less room than a merge sort, so ours may take the free UB instead. */
AIC_API Bytes roomier_than(const Bytes &scratch) {
    Bytes spare = unreserved_ub();
    return spare.GetSize() > scratch.GetSize() ? spare : scratch;
}

} // namespace aicsim

namespace AscendC {

constexpr SortConfig DEFAULT_SORT_CONFIG = {};

/* These two count elements of T, which is how kernels use them. */
template <typename T> constexpr uint32_t GetSortLen(uint32_t records) {
    return records * aicsim::kRecordLanes<T>;
}

template <typename T> constexpr uint32_t GetSortOffset(uint32_t record) {
    return GetSortLen<T>(record);
}

/* Only older chips need their scores prepared. */
template <typename T>
AIC_API void Concat(LocalTensor<T> &concat, const LocalTensor<T> &src, const LocalTensor<T> &,
                    int32_t) {
    AIC_COUNTED_FORM(Concat, T);
    concat = src;
}

/* A repeat is 32 records. */
template <typename T>
AIC_API void Extract(const LocalTensor<T> &values, const LocalTensor<uint32_t> &indices,
                     const LocalTensor<T> &records, int32_t repeat) {
    AIC_LIBRARY_CALL(Extract, T, 1, 1, 0, nullptr, nullptr);
    using namespace aicsim;
#ifdef AIC_HAS_REGISTERS
    formula::for_each_part<uint32_t>(
        1, repeat * kSortedRun, AIC_PART_WORK {
            constexpr auto packing =
                sizeof(T) == 4 ? Reg::StoreDist::DIST_NORM_B32 : Reg::StoreDist::DIST_PACK_B32;
            Reg::RegTensor<uint32_t> scores, labels;
            Reg::LoadAlign<uint32_t, Reg::LoadDist::DIST_DINTLV_B32>(
                scores, labels, formula::pointer(as<uint32_t>(records), 2 * column));
            Reg::StoreAlign<uint32_t, packing>(
                (__ubuf__ uint32_t *)formula::pointer(values, column), scores, mask);
            Reg::StoreAlign(formula::pointer(indices, column), labels, mask);
        });
#else
    extract_scores({1, repeat * kSortedRun}, values, records);
    extract_indices({1, repeat * kSortedRun}, indices, records);
#endif
}

template <typename T, bool isFullSort>
AIC_API void Sort(const LocalTensor<T> &dst, const LocalTensor<T> &scores,
                  const LocalTensor<uint32_t> &indices, const LocalTensor<T> &scratch,
                  int32_t repeat) {
    AIC_LIBRARY_CALL(Sort, T, 1, 1, 0, nullptr, nullptr);
    uint32_t count = repeat * aicsim::kSortedRun;
    if constexpr (isFullSort)
        aicsim::convert(GetSortLen<T>(count), dst,
                        aicsim::sort_records(dst, scratch, scores, indices, count, count));
    else
        Sort32(dst, scores, indices, repeat);
    aicsim::vector_barrier();
}

template <typename T, bool isExhaustedSuspension = false>
AIC_API void MrgSort(const LocalTensor<T> &dst, const MrgSortSrcList<T> &lists,
                     const uint16_t lengths[4], uint32_t used[4], uint16_t validBit,
                     int32_t repeat) {
    MrgSort(dst, lists, {lengths, isExhaustedSuspension, validBit, uint16_t(repeat)});
    if constexpr (isExhaustedSuspension && aicsim::kHasVector) {
        uint16_t counts[4];
        GetMrgSortResult(counts[0], counts[1], counts[2], counts[3]);
        for (int i = 0; i < 4; i++)
            used[i] = counts[i];
    }
}

template <typename T, typename U, bool isReuseSource = false,
          const SortConfig &config = DEFAULT_SORT_CONFIG>
AIC_API void Sort(const LocalTensor<T> &dst, const LocalTensor<U> &dstIndex,
                  const LocalTensor<T> &src, const LocalTensor<U> &srcIndex,
                  const aicsim::ScratchOrCount &first, const aicsim::ScratchOrCount &second = {}) {
    AIC_LIBRARY_CALL(Sort, T, 1, 1, 0, nullptr, nullptr);
    aicsim::Work work(first, second, 0);
    aicsim::Ranking<T, U>{dst, dstIndex, src, &srcIndex, work.count, work.count, config.isDescend}
        .run(aicsim::roomier_than(work.scratch));
}

template <typename T, bool isReuseSource = false, const SortConfig &config = DEFAULT_SORT_CONFIG>
AIC_API void Sort(const LocalTensor<T> &dst, const LocalTensor<uint32_t> &dstIndex,
                  const LocalTensor<T> &src, const aicsim::ScratchOrCount &first,
                  const aicsim::ScratchOrCount &second = {}) {
    AIC_LIBRARY_CALL(Sort, T, 1, 1, 0, nullptr, nullptr);
    aicsim::Work work(first, second, 0);
    aicsim::Ranking<T, uint32_t>{dst,        dstIndex,        src, nullptr, work.count,
                                 work.count, config.isDescend}
        .run(aicsim::roomier_than(work.scratch));
}

template <typename T, bool isReuseSource = false, const SortConfig &config = DEFAULT_SORT_CONFIG>
AIC_API void Sort(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                  const LocalTensor<uint8_t> &space, uint32_t count) {
    AIC_LIBRARY_CALL(Sort, T, 1, 1, 0, nullptr, nullptr);
    aicsim::Scratch scratch(aicsim::roomier_than(space));
    scratch.require("Sort", count * sizeof(uint32_t));
    LocalTensor<uint32_t> positions = scratch.take<uint32_t>(count);
    aicsim::Ranking<T, uint32_t>{dst, positions, src, nullptr, count, count, config.isDescend}.run(
        scratch);
}

template <typename T, bool isReuseSource = false, const SortConfig &config = DEFAULT_SORT_CONFIG>
AIC_API void Sort(const LocalTensor<T> &dst, const LocalTensor<T> &src, uint32_t count) {
    AIC_LIBRARY_CALL(Sort, T, 1, 1, 0, nullptr, nullptr);
    Sort<T, isReuseSource, config>(dst, src, aicsim::spare_ub(), count);
}

} // namespace AscendC

#endif
