/* Softmax and normalisation in vector registers, a row at a time, with no scratch space. */
#ifndef AICSIM_ASCENDC_LIBRARY_REGISTER_ROWS_H
#define AICSIM_ASCENDC_LIBRARY_REGISTER_ROWS_H

#include "ascendc/library/register_value.h"
#include "ascendc/library/row_groups.h"

#ifdef AIC_HAS_REGISTERS

namespace aicsim {

using Wide = formula::InRegister<float>;

/* One row of matrices that have the same shape. A function of a Part gives the row's values there.
 */
class RegisterRow {
public:
    /* A register's worth of the row. */
    struct Part {
        uint32_t start, column;
        AscendC::Reg::MaskReg mask;

        template <typename T> AIC_API Wide operator[](const LocalTensor<T> &matrix) const {
            return Wide::load(matrix, start + column, mask);
        }
        template <typename T> AIC_API Wide of_column(const LocalTensor<T> &weights) const {
            return Wide::load(weights, column, mask);
        }
    };

    AIC_API RegisterRow(uint32_t row, uint32_t columns, uint32_t live)
        : row_(row), columns_(columns), live_(live), all_(AscendC::Reg::CreateMask<float>()) {}

    /* These leave their result in every lane. */
    template <typename Values> AIC_API Wide sum(Values values) const {
        return fold<AscendC::ReduceType::SUM>(0, values);
    }
    template <typename Values> AIC_API Wide max(Values values) const {
        return fold<AscendC::ReduceType::MAX>(-__builtin_inff(), values);
    }

    /* Writes the padding too, unless `isLive`. */
    template <bool isLive = false, typename T, typename Values>
    AIC_API void write(const LocalTensor<T> &dst, Values values) const {
        for_each(isLive ? live_ : columns_, [&](const Part &part) __attribute__((always_inline)) {
            values(part).store(dst, part.start + part.column);
        });
    }

    template <typename T, typename Values>
    AIC_API Wide write_and_sum(const LocalTensor<T> &dst, Values values) const {
        return sum([&](const Part &part) __attribute__((always_inline)) {
            Wide value = values(part);
            value.store(dst, part.start + part.column);
            return value;
        });
    }

    /* The row's number in a tensor that has one for each. */
    template <typename S> AIC_API Wide get(const LocalTensor<S> &numbers, Spacing spacing) const {
        return Wide::load<true>(numbers, row_ * (spacing == Spacing::kBlocks ? kBlockLanes<S> : 1),
                                all_);
    }
    template <typename S>
    AIC_API void set(const LocalTensor<S> &numbers, const Wide &value, Spacing spacing) const {
        using AscendC::Reg::MaskPattern;
        constexpr MaskPattern block = sizeof(S) == 4 ? MaskPattern::VL8 : MaskPattern::VL16;
        if (spacing == Spacing::kBlocks)
            value.under(AscendC::Reg::CreateMask<float, block>())
                .store(numbers, row_ * kBlockLanes<S>);
        else
            value.template store<true>(numbers, row_);
    }

private:
    template <typename Visit> AIC_API void for_each(uint32_t count, Visit visit) const {
        formula::for_each_register<float>(
            count,
            [&](uint32_t column, const AscendC::Reg::MaskReg &mask)
                __attribute__((always_inline)) { visit(Part{row_ * columns_, column, mask}); });
    }

    template <AscendC::ReduceType type, typename Values>
    AIC_API Wide fold(float identity, Values values) const {
        using namespace AscendC::Reg;
        Wide all = Wide::filled(identity, all_);
        for_each(live_, [&](const Part &part) __attribute__((always_inline)) {
            if constexpr (type == ReduceType::SUM)
                Add<float, MaskMergeMode::MERGING>(all.lanes, all.lanes, values(part).lanes,
                                                   part.mask);
            else
                Max<float, MaskMergeMode::MERGING>(all.lanes, all.lanes, values(part).lanes,
                                                   part.mask);
        });
        Reduce<type>(all.lanes, all.lanes, all_);
        Duplicate(all.lanes, all.lanes, all_);
        return all;
    }

    uint32_t row_, columns_, live_;
    AscendC::Reg::MaskReg all_;
};

/* Runs `work` on each row, in one vector function. */
template <typename Work> AIC_API void for_each_row(Extent whole, uint32_t live, Work work) {
    if constexpr (kHasVector) {
        __VEC_SCOPE__ {
            for (uint16_t row = 0; row < uint16_t(whole.rows); row++)
                work(RegisterRow(row, whole.columns, live));
        }
    }
}

} // namespace aicsim

/* The work on a row, and a function of its parts. */
#define AIC_ROW_WORK [=](const aicsim::RegisterRow &row) __attribute__((always_inline))
#define AIC_OF_PART(...)                       \
    [&](const aicsim::RegisterRow::Part &part) \
        __attribute__((always_inline)) { return __VA_ARGS__; }

#endif

#endif
