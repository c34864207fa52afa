/* Reductions, in vector registers, of a matrix whose rows do not start on blocks. */
#ifndef AICSIM_ASCENDC_LIBRARY_REDUCE_UNALIGNED_H
#define AICSIM_ASCENDC_LIBRARY_REDUCE_UNALIGNED_H

#include "ascendc/library/register_value.h"
#include "ascendc/library/rows.h"

#ifdef AIC_HAS_REGISTERS

namespace aicsim {

/* Joins the elements from `from` on, which need not start a block, to the lanes under the mask. */
template <aic_operation operation, typename T>
AIC_API void join_unaligned(AscendC::Reg::RegTensor<T> &all, __ubuf__ T *from,
                            const AscendC::Reg::MaskReg &mask) {
    namespace Reg = AscendC::Reg;
    Reg::RegTensor<T> next;
    Reg::Load(next, from);
    if constexpr (operation == AIC_OP_vadd)
        Reg::Add(next, all, next, mask);
    else if constexpr (operation == AIC_OP_vmax)
        Reg::Max(next, all, next, mask);
    else
        Reg::Min(next, all, next, mask);
    Reg::Move(all, next, mask);
}

template <aic_operation operation, typename T>
AIC_API void reduce_unaligned_columns(Extent extent, const LocalTensor<T> &dst,
                                      const LocalTensor<T> &src) {
    formula::for_each_part<T>(
        1, extent.columns, AIC_PART_WORK {
            AscendC::Reg::RegTensor<T> all;
            AscendC::Reg::LoadAlign(all, formula::pointer(src, column));
            for (uint16_t i = 0; i < uint16_t(extent.rows - 1); i++)
                join_unaligned<operation>(
                    all, formula::pointer(src, (i + 1) * extent.columns + column), mask);
            AscendC::Reg::StoreAlign(formula::pointer(dst, column), all, mask);
        });
}

/* A row's first element serves as the start of its maximum or minimum. */
template <aic_operation operation, typename T>
AIC_API void reduce_unaligned_rows(Extent extent, const LocalTensor<T> &dst,
                                   const LocalTensor<T> &src) {
    using AscendC::ReduceType;
    using Value = formula::InRegister<T>;
    constexpr ReduceType type = operation == AIC_OP_vadd   ? ReduceType::SUM
                                : operation == AIC_OP_vmax ? ReduceType::MAX
                                                           : ReduceType::MIN;
    __VEC_SCOPE__ {
        AscendC::Reg::MaskReg every = AscendC::Reg::CreateMask<T>();
        for (uint16_t row = 0; row < uint16_t(extent.rows); row++) {
            uint32_t start = row * extent.columns;
            Value all = type == ReduceType::SUM ? Value::filled(0, every)
                                                : Value::template load<true>(src, start, every);
            formula::for_each_register<T>(
                extent.columns, [&](uint32_t column, const AscendC::Reg::MaskReg &mask)
                                    __attribute__((always_inline)) {
                                        join_unaligned<operation>(
                                            all.lanes, formula::pointer(src, start + column), mask);
                                    });
            AscendC::Reg::Reduce<type>(all.lanes, all.lanes, every);
            all.template store<true>(dst, row);
        }
    }
}

} // namespace aicsim

#endif

#endif
