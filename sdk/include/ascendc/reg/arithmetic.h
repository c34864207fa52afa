/* Arithmetic, logic and comparison, lane by lane. */
#ifndef AICSIM_ASCENDC_REG_ARITHMETIC_H
#define AICSIM_ASCENDC_REG_ARITHMETIC_H

#include "ascendc/reg/lanewise.h"
#include "ascendc/reg/rules.h"

namespace AscendC {

using LogAlgo = LnAlgo;
using Log2Algo = LnAlgo;
using Log10Algo = LnAlgo;

namespace Reg {

using AscendC::DivAlgo, AscendC::ExpAlgo, AscendC::SqrtAlgo;
using AscendC::LnAlgo, AscendC::LogAlgo, AscendC::Log2Algo, AscendC::Log10Algo;

template <typename Algo> struct SpecificMode {
    MaskMergeMode mrgMode = MaskMergeMode::ZEROING;
    Algo algo = Algo::INTRINSIC;
};

template <typename Algo> struct SpecificPrecisionMode {
    MaskMergeMode mrgMode = MaskMergeMode::ZEROING;
    bool precisionMode = false;
    Algo algo = Algo::INTRINSIC;
};

using ExpSpecificMode = SpecificMode<ExpAlgo>;
using LnSpecificMode = SpecificMode<LnAlgo>;
using LogSpecificMode = LnSpecificMode;
using Log2SpecificMode = LnSpecificMode;
using Log10SpecificMode = LnSpecificMode;
using DivSpecificMode = SpecificPrecisionMode<DivAlgo>;
using SqrtSpecificMode = SpecificPrecisionMode<SqrtAlgo>;

} // namespace Reg
} // namespace AscendC

namespace aicsim::reg {

/* A call's `mode` is a MaskMergeMode, or points to a specific mode. */
constexpr MaskMergeMode merge_mode(MaskMergeMode mode) {
    return mode;
}

template <typename Mode> constexpr MaskMergeMode merge_mode(const Mode *mode) {
    return mode->mrgMode;
}

constexpr unsigned precision(MaskMergeMode) {
    return 0;
}

template <typename Algo> constexpr unsigned precision(const SpecificMode<Algo> *mode) {
    return mode->algo == Algo::PRECISION_1ULP_FTZ_FALSE ? AIC_REG_PRECISE : 0;
}

template <typename Algo> constexpr unsigned precision(const SpecificPrecisionMode<Algo> *mode) {
    bool keeps_subnormals = mode->algo == Algo::PRECISION_0ULP_FTZ_FALSE ||
                            mode->algo == Algo::PRECISION_1ULP_FTZ_FALSE;
    if constexpr (std::is_same_v<Algo, SqrtAlgo>)
        keeps_subnormals |= mode->precisionMode || mode->algo == Algo::FAST_INVERSE;
    return keeps_subnormals ? AIC_REG_PRECISE : 0;
}

} // namespace aicsim::reg

namespace AscendC::Reg {

/* `type` is kType for a row that computes with numbers, and kBits for one that works on bits. */
#define AIC_UNARY(name, row, type, flags)                                                       \
    template <typename T = DefaultType, auto mode = MaskMergeMode::ZEROING, typename R,         \
              typename = typename R::ActualT>                                                   \
    AIC_API void name(R &dst, const R &src, const MaskReg &mask) {                              \
        AIC_REGISTER_TYPES(name, R);                                                            \
        using namespace aicsim::reg;                                                            \
        constexpr unsigned code = kCode < AIC_OP_reg_##row, type<R>, (flags) | precision(mode), \
                           R > ;                                                                \
        commit<merge_mode(mode)>(dst, unary<code>(src, mask), mask);                            \
    }

#define AIC_BINARY(name, row, type)                                                            \
    template <typename T = DefaultType, auto mode = MaskMergeMode::ZEROING, typename R,        \
              typename = typename R::ActualT>                                                  \
    AIC_API void name(R &dst, const R &src0, const R &src1, const MaskReg &mask) {             \
        AIC_REGISTER_TYPES(name, R);                                                           \
        using namespace aicsim::reg;                                                           \
        commit<merge_mode(mode)>(                                                              \
            dst, compute<AIC_OP_reg_##row, type<R>, precision(mode)>(src0, src1, mask), mask); \
    }

#define AIC_WITH_SCALAR(name, row, bits)                                                         \
    template <typename T = DefaultType, typename S, MaskMergeMode mode = MaskMergeMode::ZEROING, \
              typename R, typename = typename R::ActualT>                                        \
    AIC_API void name(R &dst, const R &src, S value, const MaskReg &mask) {                      \
        AIC_REGISTER_TYPES(name, R);                                                             \
        using namespace aicsim::reg;                                                             \
        commit<mode>(dst, compute<AIC_OP_reg_##row, kType<R>, 0>(src, bits(value), mask), mask); \
    }

#define AIC_SHIFT(name, row)                                                                \
    template <typename T = DefaultType, typename U = DefaultType,                           \
              MaskMergeMode mode = MaskMergeMode::ZEROING, typename R, typename Counts,     \
              typename = typename R::ActualT>                                               \
    AIC_API void name(R &dst, const R &src, const Counts &counts, const MaskReg &mask) {    \
        AIC_REGISTER_TYPES(name, R);                                                        \
        using namespace aicsim::reg;                                                        \
        commit<mode>(dst, compute<AIC_OP_reg_##row, kType<R>, 0>(src, counts, mask), mask); \
    }

#define AIC_ACCUMULATING(name, row)                                                              \
    template <typename T = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING, typename R, \
              typename = typename R::ActualT>                                                    \
    AIC_API void name(R &dst, const R &src0, const R &src1, const MaskReg &mask) {               \
        AIC_REGISTER_TYPES(name, R);                                                             \
        using namespace aicsim::reg;                                                             \
        commit<mode>(dst,                                                                        \
                     accumulate<kCode<AIC_OP_reg_##row, kType<R>, 0, R>>(dst, src0, src1, mask), \
                     mask);                                                                      \
    }

/* `chained` also takes the carries of the less significant words. */
#define AIC_WITH_CARRY(name, chained, row)                                                         \
    template <typename T = DefaultType, typename R>                                                \
    AIC_API void name(MaskReg &carry, R &dst, const R &src0, const R &src1, const MaskReg &mask) { \
        using namespace aicsim::reg;                                                               \
        AIC_WRITE2(AIC_ROW(row, kType<R>, 0), carry, low(dst), AIC_V(low(src0)), AIC_V(low(src1)), \
                   AIC_V(mask), AIC_V(mask));                                                      \
    }                                                                                              \
    template <typename T = DefaultType, typename R>                                                \
    AIC_API void chained(MaskReg &carry, R &dst, const R &src0, const R &src1,                     \
                         const MaskReg &carry_in, const MaskReg &mask) {                           \
        using namespace aicsim::reg;                                                               \
        AIC_WRITE2(AIC_ROW(row, kType<R>, AIC_CARRY_IN), carry, low(dst), AIC_V(low(src0)),        \
                   AIC_V(low(src1)), AIC_V(carry_in), AIC_V(mask));                                \
    }

AIC_UNARY(Abs, abs, kType, 0)
AIC_UNARY(Neg, neg, kType, 0)
AIC_UNARY(Relu, relu, kType, 0)
AIC_UNARY(Not, not, kBits, 0)
AIC_UNARY(Exp, exp, kType, 0)
AIC_UNARY(Sqrt, sqrt, kType, 0)
AIC_UNARY(Ln, log, kType, 0)
AIC_UNARY(Log, log, kType, 0)
AIC_UNARY(Log2, log, kType, AIC_REG_BASE_2)
AIC_UNARY(Log10, log, kType, AIC_REG_BASE_10)

AIC_BINARY(Add, add, kType)
AIC_BINARY(Sub, sub, kType)
AIC_BINARY(Mul, mul, kType)
AIC_BINARY(Div, div, kType)
AIC_BINARY(Max, max, kType)
AIC_BINARY(Min, min, kType)
AIC_BINARY(Prelu, prelu, kType)
AIC_BINARY(AbsSub, abs_sub, kType)
AIC_BINARY(And, and, kBits)
AIC_BINARY(Or, or, kBits)
AIC_BINARY(Xor, xor, kBits)

AIC_WITH_SCALAR(Adds, adds, scalar_bits<Element<R>>)
AIC_WITH_SCALAR(Muls, muls, scalar_bits<Element<R>>)
AIC_WITH_SCALAR(Maxs, maxs, scalar_bits<Element<R>>)
AIC_WITH_SCALAR(Mins, mins, scalar_bits<Element<R>>)
AIC_WITH_SCALAR(LeakyRelu, leaky_relu, scalar_bits<Element<R>>)
AIC_WITH_SCALAR(ShiftLefts, shls, aic_shift_count)
AIC_WITH_SCALAR(ShiftRights, shrs, aic_shift_count)
AIC_SHIFT(ShiftLeft, shl)
AIC_SHIFT(ShiftRight, shr)
AIC_ACCUMULATING(MulAddDst, mul_add_dst)
AIC_ACCUMULATING(MulDstAdd, mul_dst_add)
AIC_WITH_CARRY(Add, AddC, add_carry)
AIC_WITH_CARRY(Sub, SubC, sub_carry)

#undef AIC_UNARY
#undef AIC_BINARY
#undef AIC_WITH_SCALAR
#undef AIC_SHIFT
#undef AIC_ACCUMULATING
#undef AIC_WITH_CARRY

/* The modulus of complex numbers. */
template <typename T = DefaultType, typename U = DefaultType,
          MaskMergeMode mode = MaskMergeMode::ZEROING, typename D, typename R,
          typename = typename R::ActualT::EleType>
AIC_API void Abs(D &dst, const R &src, const MaskReg &mask) {
    aicsim::reg::ComplexLanes<R> lanes(mask);
    Sqrt<T, mode>(dst, lanes.norm(lanes.parts(src)), lanes.mask);
}

template <typename T = DefaultType, typename S, MaskMergeMode mode = MaskMergeMode::ZEROING,
          typename R, typename = typename R::ActualT>
AIC_API void Axpy(R &dst, const R &src, S value, const MaskReg &mask) {
    using namespace aicsim::reg;
    constexpr unsigned code = kCode<AIC_OP_reg_axpy, kType<R>, 0, R>;
    commit<mode>(dst, accumulate<code>(dst, src, scalar_bits<Element<R>>(value), mask), mask);
}

template <typename T = DefaultType, typename R>
AIC_API void Mull(R &low_words, R &high_words, const R &src0, const R &src1, const MaskReg &mask) {
    using namespace aicsim::reg;
    AIC_WRITE2(AIC_ROW(mul_long, kType<R>, 0), low(low_words), low(high_words), AIC_V(low(src0)),
               AIC_V(low(src1)), AIC_V(mask));
}

template <typename T = DefaultType, typename U = DefaultType, RegLayout layout = RegLayout::ZERO,
          MaskMergeMode mode = MaskMergeMode::ZEROING, typename D, typename R>
AIC_API void ExpSub(D &dst, const R &src0, const R &src1, const MaskReg &mask) {
    AIC_REGISTER_RESULT(ExpSub, D, R);
    using namespace aicsim::reg;
    D result;
    AIC_WRITE(AIC_ROW(exp_sub, kType<R>, layout == RegLayout::ONE), low(result), AIC_V(low(src0)),
              AIC_V(low(src1)), AIC_V(mask));
    commit<mode>(dst, result, mask);
}

template <typename T = DefaultType, typename U = DefaultType, typename S,
          RegLayout layout = RegLayout::ZERO, typename D, typename R>
AIC_API void MulsCast(D &dst, const R &src, S value, const MaskReg &mask) {
    AIC_REGISTER_RESULT(MulsCast, D, R);
    using namespace aicsim::reg;
    AIC_WRITE(AIC_ROW(muls_cast, kType<R>, layout == RegLayout::ONE), low(dst), AIC_V(low(src)),
              AIC_X(scalar_bits<Element<R>>(value)), AIC_V(mask));
}

template <typename T = DefaultType, CMPMODE relation = CMPMODE::EQ, typename R>
AIC_API void Compare(MaskReg &dst, const R &src0, const R &src1, const MaskReg &mask) {
    using namespace aicsim::reg;
    compare<kCode<AIC_OP_reg_compare, kType<R>, unsigned(relation), R>>(dst, src0, src1, mask);
}

template <typename T = DefaultType, CMPMODE relation = CMPMODE::EQ, typename R, typename S>
AIC_API void Compares(MaskReg &dst, const R &src, S value, const MaskReg &mask) {
    using namespace aicsim::reg;
    compare<kCode<AIC_OP_reg_compares, kType<R>, unsigned(relation), R>>(
        dst, src, scalar_bits<Element<R>>(value), mask);
}

template <typename T = DefaultType, typename R, typename = typename R::ActualT>
AIC_API void Select(R &dst, const R &src0, const R &src1, const MaskReg &mask) {
    aicsim::reg::blend(dst, src0, src1, mask);
}

template <typename T = DefaultType, MaskMergeMode mode = MaskMergeMode::MERGING, typename R,
          typename = typename R::ActualT>
AIC_API void Move(R &dst, const R &src, const MaskReg &mask) {
    AIC_REGISTER_TYPES(Move, R);
    static_assert(mode == MaskMergeMode::MERGING, "Move only merges");
    aicsim::reg::blend(dst, src, dst, mask);
}

template <typename T = DefaultType, typename R, typename = typename R::ActualT>
AIC_API void Move(R &dst, const R &src) {
    aicsim::reg::assign(dst, src);
}

} // namespace AscendC::Reg

#endif
