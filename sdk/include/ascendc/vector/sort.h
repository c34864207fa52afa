/* Sorting and merging. */
#ifndef AICSIM_ASCENDC_VECTOR_SORT_H
#define AICSIM_ASCENDC_VECTOR_SORT_H

#include "ascendc/vector/lanes.h"

namespace AscendC {

constexpr uint8_t MRG_SORT_ELEMENT_LEN = AIC_MERGE_LISTS;

struct MrgSort4Info {
    constexpr MrgSort4Info() {}
    constexpr MrgSort4Info(const uint16_t lengths[], bool stopsAtEmpty, uint16_t valid,
                           uint16_t repeats)
        : elementLengths{lengths[0], lengths[1], lengths[2], lengths[3]},
          ifExhaustedSuspension(stopsAtEmpty), validBit(valid), repeatTimes(repeats) {}

    uint16_t elementLengths[MRG_SORT_ELEMENT_LEN] = {};
    bool ifExhaustedSuspension = false;
    uint16_t validBit = 0;
    uint8_t repeatTimes = 1;
};

template <typename T> struct MrgSortSrcList {
    constexpr MrgSortSrcList() {}
    constexpr MrgSortSrcList(const LocalTensor<T> &first, const LocalTensor<T> &second,
                             const LocalTensor<T> &third, const LocalTensor<T> &fourth)
        : src1(first), src2(second), src3(third), src4(fourth) {}

    LocalTensor<T> src1, src2, src3, src4;
};

template <typename T>
AIC_API void Sort32(const LocalTensor<T> &dst, const LocalTensor<T> &scores,
                    const LocalTensor<uint32_t> &indices, int32_t repeat) {
    AIC_COUNTED_FORM(Sort32, T);
    aic_issue_vector_sort(AIC_OP_vsort32, aicsim::kTypeOf<T>, AIC_NONE, AIC_TENSOR_FLAGS,
                          {aicsim::offset_of(dst), aicsim::offset_of(scores),
                           aicsim::offset_of(indices), uint32_t(repeat)});
}

template <typename T>
AIC_API void MrgSort(const LocalTensor<T> &dst, const MrgSortSrcList<T> &lists,
                     const MrgSort4Info &params) {
    AIC_COUNTED_FORM(MrgSort, T);
    auto length = [&](int list) {
        return uint16_t(params.validBit >> list & 1 ? params.elementLengths[list] : 0);
    };
    aicsim::rules::check_limits<aicsim::rules::kMergedLists>(length(0), length(1), length(2),
                                                             length(3));
    aicsim::rules::check<aicsim::rules::SameAddress>(aicsim::offset_of(dst),
                                                     aicsim::offset_of(lists.src1));
    aic_merge_lists(aicsim::kTypeOf<T>, AIC_TENSOR_FLAGS, params.ifExhaustedSuspension,
                    {aicsim::offset_of(lists.src1), aicsim::offset_of(lists.src2),
                     aicsim::offset_of(lists.src3), aicsim::offset_of(lists.src4), length(0),
                     length(1), length(2), length(3), aicsim::offset_of(dst), params.repeatTimes,
                     params.validBit});
}

AIC_API void GetMrgSortResult(uint16_t &first, uint16_t &second, uint16_t &third,
                              uint16_t &fourth) {
    uint64_t used = aic_get_spr(AIC_SPR_VMS4_SR);
    first = uint16_t(used);
    second = uint16_t(used >> 16);
    third = uint16_t(used >> 32);
    fourth = uint16_t(used >> 48);
}

} // namespace AscendC

#endif
