/* Values that formulas compute with on chips that have vector registers. Each operator is one
 * register instruction, so they need no scratch space. */
#ifndef AICSIM_ASCENDC_LIBRARY_REGISTER_VALUE_H
#define AICSIM_ASCENDC_LIBRARY_REGISTER_VALUE_H

#include "ascendc/library/scratch.h"
#include "ascendc/reg.h"

#ifdef AIC_HAS_REGISTERS

namespace aicsim::formula {

namespace Reg = AscendC::Reg;

template <typename T> AIC_API auto pointer(const LocalTensor<T> &tensor, uint32_t index) {
    return (__ubuf__ T *)(uintptr_t(offset_of(tensor)) + uintptr_t(index) * sizeof(T));
}

/* The lanes of E under a mask. Tensors of a narrower type are widened as they are loaded. */
template <typename E> struct InRegister {
    using V = InRegister;
    static constexpr uint32_t kLanes = kRepeatLanes<E>;

    Reg::RegTensor<E> lanes;
    Reg::MaskReg mask;

    AIC_API static V filled(float value, const Reg::MaskReg &mask) {
        V result = {{}, mask};
        Reg::Duplicate(result.lanes, E(value));
        return result;
    }

    /* With `isOne`, every lane gets the first element. */
    template <bool isOne = false, typename T>
    AIC_API static V load(const LocalTensor<T> &src, uint32_t index, const Reg::MaskReg &mask) {
        using Reg::LoadDist;
        constexpr LoadDist one = sizeof(T) == 4 ? LoadDist::DIST_BRC_B32 : LoadDist::DIST_BRC_B16;
        constexpr LoadDist all = sizeof(T) == sizeof(E)       ? LoadDist::DIST_NORM
                                 : sizeof(T) * 4 == sizeof(E) ? LoadDist::DIST_UNPACK4_B8
                                 : sizeof(T) == 1             ? LoadDist::DIST_UNPACK_B8
                                                              : LoadDist::DIST_UNPACK_B16;
        Reg::RegTensor<T> loaded;
        Reg::LoadAlign<T, isOne ? one : all>(loaded, pointer(src, index));
        V result = {{}, mask};
        if constexpr (std::is_same_v<T, E>)
            result.lanes = loaded;
        else if constexpr (std::is_unsigned_v<T> && std::is_unsigned_v<E>) /* unpacked with zeros */
            result.lanes = reinterpret_cast<Reg::RegTensor<E> &>(loaded);
        else if constexpr (sizeof(T) == sizeof(E))
            Reg::Cast<E, T, AscendC::layoutZMrgZRndR>(result.lanes, loaded, mask);
        else
            Reg::Cast<E, T, AscendC::layoutZMrgZ>(result.lanes, loaded, mask);
        return result;
    }

    /* With `isOne`, only the first lane, which may go to any element. */
    template <bool isOne = false, typename T>
    AIC_API void store(const LocalTensor<T> &dst, uint32_t index) const {
        using Reg::StoreDist;
        constexpr StoreDist one =
            sizeof(T) == 4 ? StoreDist::DIST_FIRST_ELEMENT_B32 : StoreDist::DIST_FIRST_ELEMENT_B16;
        constexpr StoreDist all =
            sizeof(T) < sizeof(E) ? StoreDist::DIST_PACK_B32 : StoreDist::DIST_NORM;
        Reg::RegTensor<T> stored;
        if constexpr (sizeof(T) == sizeof(E))
            stored = lanes;
        else
            Reg::Cast<T, E, AscendC::LayoutZMrgZRndRSatNS>(stored, lanes, mask);
        Reg::StoreAlign<T, isOne ? one : all>(pointer(dst, index), stored, mask);
    }

    AIC_API V under(const Reg::MaskReg &other) const { return {lanes, other}; }

#define AIC_OPERATION(name, Call, parameters, ...)                           \
    friend AIC_API V name parameters {                                       \
        V result = {{}, a.mask};                                             \
        Reg::Call(result.lanes, a.lanes __VA_OPT__(, ) __VA_ARGS__, a.mask); \
        return result;                                                       \
    }
#define AIC_OF_TWO(name, Call) AIC_OPERATION(name, Call, (const V &a, const V &b), b.lanes)
#define AIC_WITH_NUMBER(name, Call, number) \
    AIC_OPERATION(name, Call, (const V &a, float b), E(number))
    AIC_OF_TWO(operator+, Add)
    AIC_OF_TWO(operator-, Sub)
    AIC_OF_TWO(operator*, Mul)
    AIC_OF_TWO(operator/, Div)
    AIC_OF_TWO(larger, Max)
    AIC_OF_TWO(smaller, Min)
    AIC_WITH_NUMBER(operator+, Adds, b)
    AIC_WITH_NUMBER(operator-, Adds, -b)
    AIC_WITH_NUMBER(operator*, Muls, b)
    AIC_WITH_NUMBER(larger, Maxs, b)
    AIC_WITH_NUMBER(smaller, Mins, b)
    AIC_OPERATION(operator-, Muls, (const V &a), E(-1))
    AIC_OPERATION(magnitude, Abs, (const V &a))
    AIC_OPERATION(exponential, Exp, (const V &a))
    AIC_OPERATION(logarithm, Ln, (const V &a))
    AIC_OPERATION(root, Sqrt, (const V &a))
#undef AIC_WITH_NUMBER
#undef AIC_OF_TWO
#undef AIC_OPERATION

    friend AIC_API V exponential_of_difference(const V &a, const V &b) {
        V result = {{}, a.mask};
        Reg::ExpSub(result.lanes, a.lanes, b.lanes, a.mask);
        return result;
    }

    friend AIC_API V operator/(float a, const V &b) { return filled(a, b.mask) / b; }

    friend AIC_API V integral(const V &a, RoundMode mode) {
        return mode == RoundMode::CAST_FLOOR   ? a.template rounded<RoundMode::CAST_FLOOR>()
               : mode == RoundMode::CAST_CEIL  ? a.template rounded<RoundMode::CAST_CEIL>()
               : mode == RoundMode::CAST_TRUNC ? a.template rounded<RoundMode::CAST_TRUNC>()
                                               : a.template rounded<RoundMode::CAST_RINT>();
    }

    /* For an integer from -126 to 127. The cast to i32 gives the result's bits. */
    friend AIC_API V power_of_two(const V &exponent) {
        V result = (exponent + 127.0F) * 0x1p23F;
        Reg::Cast<int32_t, E, AscendC::LayoutZMrgZRndRSatNS>(
            reinterpret_cast<Reg::RegTensor<int32_t> &>(result.lanes), result.lanes, result.mask);
        return result;
    }

    /* a * b + sum, rounded once. */
    friend AIC_API V fused(const V &a, float b, V sum) {
        Reg::Axpy(sum.lanes, a.lanes, E(b), a.mask);
        return sum;
    }
    friend AIC_API V fused(const V &a, const V &b, V sum) {
        Reg::MulAddDst(sum.lanes, a.lanes, b.lanes, a.mask);
        return sum;
    }

    /* What a comparison gives, which only choose() takes. */
    struct Chosen {
        Reg::MaskReg bits;
    };
    friend AIC_API Chosen operator<(const V &a, float b) {
        return a.template compare<AscendC::CMPMODE::LT>(b);
    }
    friend AIC_API Chosen operator>(const V &a, float b) {
        return a.template compare<AscendC::CMPMODE::GT>(b);
    }
    friend AIC_API Chosen operator==(const V &a, float b) {
        return a.template compare<AscendC::CMPMODE::EQ>(b);
    }

    friend AIC_API V choose(const Chosen &where, const V &chosen, const V &otherwise) {
        V result = {{}, chosen.mask};
        Reg::Select(result.lanes, chosen.lanes, otherwise.lanes, where.bits);
        return result;
    }
    friend AIC_API V choose(const Chosen &where, const V &chosen, float otherwise) {
        return choose(where, chosen, filled(otherwise, chosen.mask));
    }
    friend AIC_API V choose(const Chosen &where, float chosen, const V &otherwise) {
        return choose(where, filled(chosen, otherwise.mask), otherwise);
    }

private:
    template <RoundMode mode> AIC_API V rounded() const {
        V result = {{}, mask};
        Reg::Truncate<E, mode>(result.lanes, lanes, mask);
        return result;
    }
    template <AscendC::CMPMODE relation> AIC_API Chosen compare(float value) const {
        Chosen where;
        Reg::Compares<E, relation>(where.bits, lanes, E(value), mask);
        return where;
    }
};

/* Of a tensor or a number. */
template <typename Value, typename Source>
AIC_API Value fetch(const Source &source, uint32_t index, const Reg::MaskReg &mask) {
    if constexpr (kIsTensor<Source>)
        return Value::load(source, index, mask);
    else
        return Value::filled(float(source), mask);
}

/* In a vector function, gives `visit` the first index and the mask of each register's worth. */
template <typename E, typename Visit>
__simd_callee__ inline void for_each_register(uint32_t count, Visit visit) {
    uint16_t registers = uint16_t(AscendC::DivCeil(count, kRepeatLanes<E>));
    for (uint16_t i = 0; i < registers; i++)
        visit(i * kRepeatLanes<E>, Reg::UpdateMask<E>(count));
}

/* A vector function that gives `visit` the row, the first column and the mask of each register's
 * worth of a matrix. */
template <typename E, typename Visit>
AIC_API void for_each_part(uint32_t rows, uint32_t columns, Visit visit) {
    if constexpr (kHasVector) {
        __VEC_SCOPE__ {
            for (uint16_t row = 0; row < uint16_t(rows); row++)
                for_each_register<E>(
                    columns, [&](uint32_t column, const Reg::MaskReg &mask)
                                 __attribute__((always_inline)) { visit(row, column, mask); });
        }
    }
}

} // namespace aicsim::formula

#define AIC_PART_WORK                                                                      \
    [=]([[maybe_unused]] uint32_t row, uint32_t column, const AscendC::Reg::MaskReg &mask) \
        __attribute__((always_inline))

#endif

#endif
