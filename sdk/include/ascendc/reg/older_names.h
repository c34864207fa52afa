/* The names that earlier releases of Ascend C gave to the same calls. */
#ifndef AICSIM_ASCENDC_REG_OLDER_NAMES_H
#define AICSIM_ASCENDC_REG_OLDER_NAMES_H

#include "ascendc/reg/rearrange.h"
#include "ascendc/reg/store.h"

/* A function template cannot be aliased. Each name gets a forwarder for every count of leading
 * types among its template arguments, which takes part only where the call itself would. */
#define AIC_ITEMS(...) __VA_ARGS__
#define AIC_FORWARDER(older, types, call, ...)                       \
    template <AIC_ITEMS types auto... modes, typename... Arguments>  \
    AIC_API auto older(Arguments &&...arguments)                     \
        -> decltype(Reg::call<__VA_ARGS__ modes...>(arguments...)) { \
        Reg::call<__VA_ARGS__ modes...>(arguments...);               \
    }
#define AIC_ALSO(older, call, ...)              \
    AIC_FORWARDER(older, (), call, __VA_ARGS__) \
    AIC_FORWARDER(older, (typename T, ), call, __VA_ARGS__ T, )
#define AIC_ALSO_WITH_TYPES(older, call, ...)                                  \
    AIC_ALSO(older, call, __VA_ARGS__)                                         \
    AIC_FORWARDER(older, (typename T, typename U, ), call, __VA_ARGS__ T, U, ) \
    AIC_FORWARDER(older, (typename T, typename U, typename V, ), call, __VA_ARGS__ T, U, V, )

namespace AscendC::Reg {

AIC_ALSO(DataCopy, LoadAlign, )
AIC_ALSO(DataCopy, StoreAlign, )
AIC_ALSO(DataCopyUnAlignPre, LoadUnAlignPre, )
AIC_ALSO(DataCopyUnAlign, LoadUnAlign, )
AIC_ALSO(DataCopyUnAlign, StoreUnAlign, )
AIC_ALSO(DataCopyUnAlignPost, StoreUnAlignPost, )
AIC_ALSO_WITH_TYPES(DataCopyGather, Gather, )
AIC_ALSO(DataCopyGatherB, GatherB, )
AIC_ALSO_WITH_TYPES(DataCopyScatter, Scatter, )
AIC_ALSO(Copy, Move, )
AIC_ALSO(CompareScalar, Compares, )
AIC_ALSO(GatherMask, Squeeze, )
AIC_FORWARDER(GatherMask, (typename T, auto store, typename U, ), Squeeze, T, store, U, )
AIC_ALSO_WITH_TYPES(PrefixSum, Unsqueeze, )
AIC_ALSO(AddCarryOut, Add, )
AIC_ALSO(AddCarryOuts, AddC, )
AIC_ALSO(SubCarryOut, Sub, )
AIC_ALSO(SubCarryOuts, SubC, )
AIC_ALSO(FusedAbsSub, AbsSub, )
AIC_ALSO(Mula, MulAddDst, )
AIC_ALSO(FusedMulDstAdd, MulDstAdd, )
AIC_ALSO_WITH_TYPES(FusedExpSub, ExpSub, )
AIC_ALSO_WITH_TYPES(FusedMulsCast, MulsCast, )
AIC_ALSO(MaskNot, Not, )
AIC_ALSO(MaskAnd, And, )
AIC_ALSO(MaskOr, Or, )
AIC_ALSO(MaskXor, Xor, )
AIC_ALSO(MaskMov, Move, )
AIC_ALSO(MaskSel, Select, )
AIC_ALSO(MaskPack, Pack, )
AIC_ALSO(MaskUnPack, UnPack, )
AIC_ALSO(MaskInterleave, Interleave, )
AIC_ALSO(MaskDeInterleave, DeInterleave, )
AIC_ALSO_WITH_TYPES(ReduceSum, Reduce, ReduceType::SUM, )
AIC_ALSO(ReduceSumWithDataBlock, ReduceDataBlock, ReduceType::SUM, )
AIC_ALSO(ReduceMaxWithDataBlock, ReduceDataBlock, ReduceType::MAX, )
AIC_ALSO(ReduceMinWithDataBlock, ReduceDataBlock, ReduceType::MIN, )
AIC_ALSO(PairReduceSum, PairReduceElem, PairReduce::SUM, )

template <typename T = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING, typename R,
          typename = typename R::ActualT>
AIC_API void ReduceMax(R &dst, const R &src, const MaskReg &mask) {
    Reduce<ReduceType::MAX, T, T, mode>(dst, src, mask);
}

template <typename T = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING, typename R,
          typename = typename R::ActualT>
AIC_API void ReduceMin(R &dst, const R &src, const MaskReg &mask) {
    Reduce<ReduceType::MIN, T, T, mode>(dst, src, mask);
}

} // namespace AscendC::Reg

#undef AIC_ITEMS
#undef AIC_FORWARDER
#undef AIC_ALSO
#undef AIC_ALSO_WITH_TYPES

#endif
