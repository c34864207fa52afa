/* Issues a lane-wise row on registers, on pairs of them, or on complex numbers. */
#ifndef AICSIM_ASCENDC_REG_LANEWISE_H
#define AICSIM_ASCENDC_REG_LANEWISE_H

#include "ascendc/reg/masks.h"

namespace aicsim::reg {

template <aic_operation operation, aic_type type, unsigned mode, typename R>
constexpr unsigned kCode =
    AIC_CODE(operation, type, AIC_NONE, mode | (kIsPair<R> ? AIC_REG_PAIR : 0));

template <unsigned code, typename R> AIC_API R unary(const R &a, const MaskReg &mask) {
    R dst;
    if constexpr (kIsPair<R>)
        AIC_WRITE2(code, low(dst), high(dst), AIC_V(low(a)), AIC_V(high(a)), AIC_V(mask));
    else
        AIC_WRITE(code, low(dst), AIC_V(low(a)), AIC_V(mask));
    return dst;
}

/* `b` is a register, or the bits of a scalar. */
template <unsigned code, typename R, typename B>
AIC_API R binary(const R &a, const B &b, const MaskReg &mask) {
    R dst;
    if constexpr (kIsPair<R> && std::is_integral_v<B>)
        AIC_WRITE2(code, low(dst), high(dst), AIC_V(low(a)), AIC_V(high(a)), AIC_X(b), AIC_V(mask));
    else if constexpr (kIsPair<R>)
        AIC_WRITE2(code, low(dst), high(dst), AIC_V(low(a)), AIC_V(high(a)), AIC_V(low(b)),
                   AIC_V(high(b)), AIC_V(mask));
    else if constexpr (std::is_integral_v<B>)
        AIC_WRITE(code, low(dst), AIC_V(low(a)), AIC_X(b), AIC_V(mask));
    else
        AIC_WRITE(code, low(dst), AIC_V(low(a)), AIC_V(low(b)), AIC_V(mask));
    return dst;
}

template <unsigned code, typename R, typename B>
AIC_API R accumulate(R dst, const R &a, const B &b, const MaskReg &mask) {
    if constexpr (kIsPair<R> && std::is_integral_v<B>)
        AIC_UPDATE2(code, low(dst), high(dst), AIC_V(low(a)), AIC_V(high(a)), AIC_X(b),
                    AIC_V(mask));
    else if constexpr (kIsPair<R>)
        AIC_UPDATE2(code, low(dst), high(dst), AIC_V(low(a)), AIC_V(high(a)), AIC_V(low(b)),
                    AIC_V(high(b)), AIC_V(mask));
    else if constexpr (std::is_integral_v<B>)
        AIC_UPDATE(code, low(dst), AIC_V(low(a)), AIC_X(b), AIC_V(mask));
    else
        AIC_UPDATE(code, low(dst), AIC_V(low(a)), AIC_V(low(b)), AIC_V(mask));
    return dst;
}

template <unsigned code, typename R, typename B>
AIC_API void compare(MaskReg &dst, const R &a, const B &b, const MaskReg &mask) {
    if constexpr (kIsPair<R> && std::is_integral_v<B>)
        AIC_WRITE(code, dst, AIC_V(low(a)), AIC_V(high(a)), AIC_X(b), AIC_V(mask));
    else if constexpr (kIsPair<R>)
        AIC_WRITE(code, dst, AIC_V(low(a)), AIC_V(high(a)), AIC_V(low(b)), AIC_V(high(b)),
                  AIC_V(mask));
    else if constexpr (std::is_integral_v<B>)
        AIC_WRITE(code, dst, AIC_V(low(a)), AIC_X(b), AIC_V(mask));
    else
        AIC_WRITE(code, dst, AIC_V(low(a)), AIC_V(low(b)), AIC_V(mask));
}

template <typename R>
constexpr bool kIsComplex =
    std::is_same_v<Element<R>, complex32> || std::is_same_v<Element<R>, complex64>;

/* Complex lanes as a register of real parts and one of imaginary parts, under one mask. */
template <typename R> struct ComplexLanes {
    using Real = typename Element<R>::EleType;
    using Part = RegTensor<Real>;
    struct Value {
        Part real, imag;
    };
    MaskReg mask;

    AIC_API explicit ComplexLanes(const MaskReg &lanes) : mask(lanes) {
        if constexpr (!kIsPair<R>)
            Pack(mask, lanes);
    }

    AIC_API Value parts(const R &x) const {
        Value value;
        if constexpr (kIsPair<R>) {
            low(value.real).bits = low(x).bits;
            low(value.imag).bits = high(x).bits;
        } else {
            AIC_WRITE2(AIC_ROW(deinterleave, kBits<Part>, 0), low(value.real), low(value.imag),
                       AIC_V(low(x)), AIC_V(low(x)));
        }
        return value;
    }

    AIC_API Value parts(uint64_t bits) const {
        Value value;
        AIC_WRITE(AIC_ROW(fill, kBits<Part>, 0), low(value.real), AIC_X(bits));
        AIC_WRITE(AIC_ROW(fill, kBits<Part>, 0), low(value.imag), AIC_X(bits >> 8 * sizeof(Real)));
        return value;
    }

    AIC_API R joined(const Part &real, const Part &imag) const {
        R x;
        Part unused;
        if constexpr (kIsPair<R>) {
            low(x).bits = low(real).bits;
            high(x).bits = low(imag).bits;
        } else {
            AIC_WRITE2(AIC_ROW(interleave, kBits<Part>, 0), low(x), low(unused), AIC_V(low(real)),
                       AIC_V(low(imag)));
        }
        return x;
    }

    template <aic_operation operation> AIC_API Part apply(const Part &a, const Part &b) const {
        return binary<kCode<operation, kType<Part>, 0, Part>>(a, b, mask);
    }

    /* a * b, plus or minus c * d. */
    template <aic_operation combine>
    AIC_API Part products(const Part &a, const Part &b, const Part &c, const Part &d) const {
        return apply<combine>(apply<AIC_OP_reg_mul>(a, b), apply<AIC_OP_reg_mul>(c, d));
    }

    AIC_API Part norm(const Value &x) const {
        return products<AIC_OP_reg_add>(x.real, x.real, x.imag, x.imag);
    }

    template <aic_operation operation> AIC_API R compute(const Value &a, const Value &b) const {
        constexpr aic_operation add = AIC_OP_reg_add, sub = AIC_OP_reg_sub;
        if constexpr (operation == AIC_OP_reg_mul || operation == AIC_OP_reg_muls) {
            return joined(products<sub>(a.real, b.real, a.imag, b.imag),
                          products<add>(a.real, b.imag, a.imag, b.real));
        } else if constexpr (operation == AIC_OP_reg_div) {
            Part divisor = norm(b);
            return joined(apply<operation>(products<add>(a.real, b.real, a.imag, b.imag), divisor),
                          apply<operation>(products<sub>(a.imag, b.real, a.real, b.imag), divisor));
        } else {
            static_assert(operation == add || operation == AIC_OP_reg_adds || operation == sub,
                          "this call does not take complex numbers");
            constexpr aic_operation each = operation == sub ? sub : add;
            return joined(apply<each>(a.real, b.real), apply<each>(a.imag, b.imag));
        }
    }
};

template <aic_operation operation, aic_type type, unsigned mode, typename R, typename B>
AIC_API R compute(const R &a, const B &b, const MaskReg &mask) {
    if constexpr (kIsComplex<R>) {
        ComplexLanes<R> lanes(mask);
        return lanes.template compute<operation>(lanes.parts(a), lanes.parts(b));
    } else {
        return binary<kCode<operation, type, mode, R>>(a, b, mask);
    }
}

} // namespace aicsim::reg

#endif
