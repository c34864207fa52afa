/* The basic calls on complex numbers, which only the register instructions compute with. */
#ifndef AICSIM_ASCENDC_LIBRARY_COMPLEX_H
#define AICSIM_ASCENDC_LIBRARY_COMPLEX_H

#include "ascendc/library/register_value.h"

#ifdef AIC_HAS_REGISTERS

namespace aicsim {

/* Of a tensor or a number. */
template <typename T, typename Operand>
AIC_API AscendC::Reg::RegTensor<T> complex_lanes(const Operand &operand, uint32_t index) {
    AscendC::Reg::RegTensor<T> lanes;
    if constexpr (kIsTensor<Operand>)
        AscendC::Reg::LoadAlign(lanes, formula::pointer(operand, index));
    else
        AscendC::Reg::Duplicate(lanes, T(operand));
    return lanes;
}

template <const rules::TypeRule &rule, typename T, typename A, typename B>
AIC_API void on_complex(const LocalTensor<T> &dst, const A &a, const B &b, uint32_t count) {
    using namespace rules;
    formula::for_each_part<T>(
        1, count, AIC_PART_WORK {
            auto x = complex_lanes<T>(a, column), y = complex_lanes<T>(b, column);
            if (&rule == &kAdd || &rule == &kAdds)
                AscendC::Reg::Add(x, x, y, mask);
            else if (&rule == &kSub || &rule == &kSubs)
                AscendC::Reg::Sub(x, x, y, mask);
            else if (&rule == &kMul || &rule == &kMuls)
                AscendC::Reg::Mul(x, x, y, mask);
            else if (&rule == &kDiv || &rule == &kDivs)
                AscendC::Reg::Div(x, x, y, mask);
            else
                AIC_UNSUPPORTED("this call on complex elements");
            AscendC::Reg::StoreAlign(formula::pointer(dst, column), x, mask);
        });
}

} // namespace aicsim

namespace AscendC {

template <typename T, typename U, std::enable_if_t<std::is_same_v<U, Complex<T>>, int> = 0>
AIC_API void Abs(const LocalTensor<T> &dst, const LocalTensor<U> &src, const int32_t &count) {
    aicsim::formula::for_each_part<U>(
        1, count, AIC_PART_WORK {
            Reg::RegTensor<T> moduli;
            Reg::MaskReg halved;
            Reg::Abs(moduli, aicsim::complex_lanes<U>(src, column), mask);
            Reg::Pack(halved, mask);
            Reg::StoreAlign(aicsim::formula::pointer(dst, column), moduli, halved);
        });
}

} // namespace AscendC

#endif

#endif
