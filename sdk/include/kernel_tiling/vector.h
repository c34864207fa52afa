/* The tiling structs of softmax, TopK, padding and transposes. Programs store these bytes, so the
 * fields are fixed, although the calls read only those that give the shape. */
#ifndef AICSIM_KERNEL_TILING_VECTOR_H
#define AICSIM_KERNEL_TILING_VECTOR_H

#include "kernel_tiling/needs.h"
#include "register/tilingdata_base.h"

namespace AscendC::tiling {

BEGIN_TILING_DATA_DEF(SoftMaxTiling)
TILING_DATA_FIELD_DEF(uint32_t, srcM)
TILING_DATA_FIELD_DEF(uint32_t, srcK)
TILING_DATA_FIELD_DEF(uint32_t, srcSize)
TILING_DATA_FIELD_DEF(uint32_t, outMaxM)
TILING_DATA_FIELD_DEF(uint32_t, outMaxK)
TILING_DATA_FIELD_DEF(uint32_t, outMaxSize)
TILING_DATA_FIELD_DEF(uint32_t, splitM)
TILING_DATA_FIELD_DEF(uint32_t, splitK)
TILING_DATA_FIELD_DEF(uint32_t, splitSize)
TILING_DATA_FIELD_DEF(uint32_t, reduceM)
TILING_DATA_FIELD_DEF(uint32_t, reduceK)
TILING_DATA_FIELD_DEF(uint32_t, reduceSize)
TILING_DATA_FIELD_DEF(uint32_t, rangeM)
TILING_DATA_FIELD_DEF(uint32_t, tailM)
TILING_DATA_FIELD_DEF(uint32_t, tailSplitSize)
TILING_DATA_FIELD_DEF(uint32_t, tailReduceSize)
END_TILING_DATA_DEF

BEGIN_TILING_DATA_DEF(TopkTiling)
TILING_DATA_FIELD_DEF(int32_t, tmpLocalSize)
TILING_DATA_FIELD_DEF(int32_t, allDataSize)
TILING_DATA_FIELD_DEF(int32_t, innerDataSize)
TILING_DATA_FIELD_DEF(uint32_t, sortRepeat)
TILING_DATA_FIELD_DEF(int32_t, mrgSortRepeat)
TILING_DATA_FIELD_DEF(int32_t, kAlignFourBytes)
TILING_DATA_FIELD_DEF(int32_t, kAlignTwoBytes)
TILING_DATA_FIELD_DEF(int32_t, maskOffset)
TILING_DATA_FIELD_DEF(int32_t, maskVreducev2FourBytes)
TILING_DATA_FIELD_DEF(int32_t, maskVreducev2TwoBytes)
TILING_DATA_FIELD_DEF(int32_t, mrgSortSrc1offset)
TILING_DATA_FIELD_DEF(int32_t, mrgSortSrc2offset)
TILING_DATA_FIELD_DEF(int32_t, mrgSortSrc3offset)
TILING_DATA_FIELD_DEF(int32_t, mrgSortTwoQueueSrc1Offset)
TILING_DATA_FIELD_DEF(int32_t, mrgFourQueueTailPara1)
TILING_DATA_FIELD_DEF(int32_t, mrgFourQueueTailPara2)
TILING_DATA_FIELD_DEF(int32_t, srcIndexOffset)
TILING_DATA_FIELD_DEF(uint32_t, copyUbToUbBlockCount)
TILING_DATA_FIELD_DEF(int32_t, topkMrgSrc1MaskSizeOffset)
TILING_DATA_FIELD_DEF(int32_t, topkNSmallSrcIndexOffset)
TILING_DATA_FIELD_DEF(uint32_t, vreduceValMask0)
TILING_DATA_FIELD_DEF(uint32_t, vreduceValMask1)
TILING_DATA_FIELD_DEF(uint32_t, vreduceIdxMask0)
TILING_DATA_FIELD_DEF(uint32_t, vreduceIdxMask1)
TILING_DATA_FIELD_DEF(uint16_t, vreducehalfValMask0)
TILING_DATA_FIELD_DEF(uint16_t, vreducehalfValMask1)
TILING_DATA_FIELD_DEF(uint16_t, vreducehalfValMask2)
TILING_DATA_FIELD_DEF(uint16_t, vreducehalfValMask3)
TILING_DATA_FIELD_DEF(uint16_t, vreducehalfValMask4)
TILING_DATA_FIELD_DEF(uint16_t, vreducehalfValMask5)
TILING_DATA_FIELD_DEF(uint16_t, vreducehalfValMask6)
TILING_DATA_FIELD_DEF(uint16_t, vreducehalfValMask7)
END_TILING_DATA_DEF

BEGIN_TILING_DATA_DEF(PadTiling)
TILING_DATA_FIELD_DEF(uint32_t, srcHeight)
TILING_DATA_FIELD_DEF(uint32_t, srcWidth)
TILING_DATA_FIELD_DEF(uint32_t, srcOriWidth)
END_TILING_DATA_DEF

BEGIN_TILING_DATA_DEF(UnPadTiling)
TILING_DATA_FIELD_DEF(uint32_t, srcHeight)
TILING_DATA_FIELD_DEF(uint32_t, srcWidth)
END_TILING_DATA_DEF

/* param0 is the elements in a block, and param1 to param4 are the lengths of the axes. */
BEGIN_TILING_DATA_DEF(ConfusionTransposeTiling)
TILING_DATA_FIELD_DEF(uint32_t, param0)
TILING_DATA_FIELD_DEF(uint32_t, param1)
TILING_DATA_FIELD_DEF(uint32_t, param2)
TILING_DATA_FIELD_DEF(uint32_t, param3)
TILING_DATA_FIELD_DEF(uint32_t, param4)
TILING_DATA_FIELD_DEF(uint32_t, param5)
TILING_DATA_FIELD_DEF(uint32_t, param6)
TILING_DATA_FIELD_DEF(uint32_t, param7)
TILING_DATA_FIELD_DEF(uint32_t, param8)
TILING_DATA_FIELD_DEF(uint32_t, param9)
TILING_DATA_FIELD_DEF(uint32_t, param10)
TILING_DATA_FIELD_DEF(uint32_t, param11)
TILING_DATA_FIELD_DEF(uint32_t, param12)
TILING_DATA_FIELD_DEF(uint32_t, param13)
TILING_DATA_FIELD_DEF(uint32_t, param14)
TILING_DATA_FIELD_DEF(uint32_t, param15)
TILING_DATA_FIELD_DEF(uint32_t, param16)
TILING_DATA_FIELD_DEF(uint32_t, param17)
END_TILING_DATA_DEF

using LogSoftMaxTiling = SoftMaxTiling;

} // namespace AscendC::tiling

using AscendC::tiling::ConfusionTransposeTiling;
using AscendC::tiling::LogSoftMaxTiling;
using AscendC::tiling::PadTiling;
using AscendC::tiling::SoftMaxTiling;
using AscendC::tiling::TopkTiling;
using AscendC::tiling::UnPadTiling;

namespace optiling {
using ::ConfusionTransposeTiling;
using ::LogSoftMaxTiling;
using ::PadTiling;
using ::SoftMaxTiling;
using ::TopkTiling;
using ::UnPadTiling;
} // namespace optiling

namespace aicsim {

/* Kernels and the host can both ask for this. Every chip groups rows as the older ones need. */
constexpr SoftMaxTiling softmax_tiling(needs::Need (*need)(const needs::Query &), needs::Query q,
                                       uint32_t sum_bytes, uint32_t scratch_bytes) {
    uint32_t rows = q.rows, columns = q.columns, block = 32 / sum_bytes;
    uint32_t group = scratch_bytes / need({1, columns, q.bytes, q.options, false}).most;
    group = group >= rows ? rows : group > 8 ? group / 8 * 8 : group;
    group += group == 0;
    uint32_t tail = rows % group;
    return {rows,         columns, rows * columns,  rows,        block, rows * block,
            group,        columns, group * columns, group,       block, group * block,
            rows / group, tail,    tail * columns,  tail * block};
}

} // namespace aicsim

#endif
