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
        return spread(fold<AscendC::ReduceType::SUM>(values));
    }
    template <typename Values> AIC_API Wide max(Values values) const {
        return spread(fold<AscendC::ReduceType::MAX>(values));
    }

    /* With a mask on every register, as a device's simpler calls have. That is slower. The result
     * is in the first lane. */
    template <AscendC::ReduceType type, typename Values>
    AIC_API Wide fold_simply(Values values) const {
        using namespace AscendC::Reg;
        uint32_t left = live_;
        Wide all = start<type>(values, 0, left);
        for (uint16_t i = 0; i < registers_but_one(); i++) {
            Part part = {row_ * columns_, (i + 1) * Wide::kLanes, UpdateMask<float>(left)};
            Move(all.lanes, join<type>(all, values(part)).lanes, part.mask);
        }
        Reduce<type>(all.lanes, all.lanes, all_);
        return all;
    }
    template <typename Values> AIC_API Wide sum_simply(Values values) const {
        return spread(fold_simply<AscendC::ReduceType::SUM>(values));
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

    constexpr uint16_t registers_but_one() const {
        return uint16_t((live_ - (live_ > 0)) / Wide::kLanes);
    }

    template <AscendC::ReduceType type> AIC_API static Wide join(const Wide &a, const Wide &b) {
        return type == AscendC::ReduceType::SUM ? a + b : larger(a, b);
    }

    /* Up to `left` values from `column` on, with lanes that change nothing after them. */
    template <AscendC::ReduceType type, typename Values>
    AIC_API Wide start(Values values, uint32_t column, uint32_t &left) const {
        Part part = {row_ * columns_, column, AscendC::Reg::UpdateMask<float>(left)};
        Wide all = Wide::filled(type == AscendC::ReduceType::SUM ? 0 : -__builtin_inff(), all_);
        AscendC::Reg::Move(all.lanes, values(part).lanes, part.mask);
        return all;
    }

    /* The last register comes first, so that the others need no mask. */
    template <AscendC::ReduceType type, typename Values> AIC_API Wide fold(Values values) const {
        uint32_t last = registers_but_one() * Wide::kLanes, left = live_ - last;
        Wide all = start<type>(values, last, left);
        for (uint16_t i = 0; i < registers_but_one(); i++)
            all = join<type>(all, values(Part{row_ * columns_, i * Wide::kLanes, all_}));
        AscendC::Reg::Reduce<type>(all.lanes, all.lanes, all_);
        return all;
    }

    AIC_API Wide spread(Wide first) const {
        AscendC::Reg::Duplicate(first.lanes, first.lanes, all_);
        return first;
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
