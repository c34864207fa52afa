/* Arithmetic and logic, lane by lane. Each call has a form that takes a count, and one that takes
 * a mask, repeats and strides. Kernels take their addresses, so counts are references, as in the
 * reference. */
#ifndef AICSIM_ASCENDC_VECTOR_ARITHMETIC_H
#define AICSIM_ASCENDC_VECTOR_ARITHMETIC_H

#include "ascendc/vector/lanes.h"

namespace aicsim {

template <typename Algo> constexpr uint8_t subnormal_option(Algo algo) {
    bool keeps = algo == Algo::PRECISION_1ULP_FTZ_FALSE;
    if constexpr (std::is_same_v<Algo, AscendC::DivAlgo> ||
                  std::is_same_v<Algo, AscendC::SqrtAlgo> ||
                  std::is_same_v<Algo, AscendC::RsqrtAlgo>)
        keeps |= algo == Algo::PRECISION_0ULP_FTZ_FALSE;
    return keeps ? AIC_KEEP_SUBNORMALS : 0;
}

/* Memory-based chips have 16-bit And and Or only, and count in those whatever the tensor's type. */
template <typename T> constexpr VectorOp logical(aic_operation row) {
    return {row, kRegisterBased ? kBitsOf<T> : AIC_U16};
}

template <const rules::TypeRule &rule, typename D, typename S>
AIC_API VectorOp converting(aic_operation row, const LocalTensor<D> &, const LocalTensor<S> &) {
    rules::check_result<rule, D, S>();
    return arithmetic<D, S>(row);
}

template <typename T> AIC_API VectorOp reciprocal(uint8_t options) {
    if (!rules::is_among<T>(rules::kLongs))
        return arithmetic<T>(AIC_OP_vrec, 0, options);
    return {AIC_OP_vdivs, kTypeOf<T>, AIC_NONE, 0, AIC_VALUE_FIRST, 1};
}

/* The call that `rule` is for, on complex numbers. See library/complex.h. */
template <const rules::TypeRule &rule, typename T, typename A, typename B>
AIC_API void on_complex(const LocalTensor<T> &dst, const A &a, const B &b, uint32_t count);

AIC_API void check_shift(const VectorOp &op) {
    if (op.row != AIC_OP_vshl && op.row != AIC_OP_vshr)
        return;
    if (aic_element_bits(op.type) == 16)
        rules::check_limits<rules::kShortShift>(op.value);
    else
        rules::check_limits<rules::kWordShift>(op.value);
}

/* What an operator gives. Assigning it to a tensor issues it, over the whole of that tensor. */
template <aic_operation row, typename T> struct TensorExpression {
    uint32_t src0, src1;

    template <typename D> AIC_API void AssignTo(const LocalTensor<D> &dst) const {
        VectorOp op =
            row == AIC_OP_vand || row == AIC_OP_vor ? bitwise<T>(row) : arithmetic<D, T>(row);
        issue(op, Lanes::first(dst.GetSize()), offset_of(dst), src0, src1, {});
    }
};

} // namespace aicsim

namespace AscendC {

/* In these families, `Types` and `Source` are the template's type parameters and the sources'
 * element type, `op` is the VectorOp, and what follows it is one more template parameter. */
#define AIC_SAME_TYPES typename T
#define AIC_TWO_TYPES typename T, typename U

#define AIC_UNARY_FAMILY(Name, op, ...)                                                            \
    template <typename T __VA_OPT__(, ) __VA_ARGS__>                                               \
    AIC_API void Name(const LocalTensor<T> &dst, const LocalTensor<T> &src,                        \
                      const int32_t &count) {                                                      \
        AIC_COUNTED_FORM(Name, T);                                                                 \
        aicsim::issue(aicsim::op, aicsim::Lanes::first(count), aicsim::offset_of(dst),             \
                      aicsim::offset_of(src), UnaryRepeatParams());                                \
    }                                                                                              \
    template <typename T, bool isSetMask = true __VA_OPT__(, ) __VA_ARGS__>                        \
    AIC_API void Name(const LocalTensor<T> &dst, const LocalTensor<T> &src, aicsim::LaneMask mask, \
                      uint8_t repeat, const UnaryRepeatParams &strides) {                          \
        AIC_MASKED_FORM(Name, T);                                                                  \
        aicsim::issue(aicsim::op, aicsim::Lanes::masked(mask, repeat, isSetMask),                  \
                      aicsim::offset_of(dst), aicsim::offset_of(src), strides);                    \
    }

#define AIC_BINARY_FAMILY(Name, Types, Source, op, ...)                                         \
    template <Types __VA_OPT__(, ) __VA_ARGS__>                                                 \
    AIC_API void Name(const LocalTensor<T> &dst, const LocalTensor<Source> &src0,               \
                      const LocalTensor<Source> &src1, const int32_t &count) {                  \
        AIC_COUNTED_FORM(Name, Source);                                                         \
        if constexpr (aicsim::kIsComplex<Source>)                                               \
            return aicsim::on_complex<aicsim::rules::k##Name>(dst, src0, src1, count);          \
        aicsim::issue(aicsim::op, aicsim::Lanes::first(count), aicsim::offset_of(dst),          \
                      aicsim::offset_of(src0), aicsim::offset_of(src1),                         \
                      aicsim::dense_binary<T, Source>());                                       \
    }                                                                                           \
    template <Types, bool isSetMask = true __VA_OPT__(, ) __VA_ARGS__>                          \
    AIC_API void Name(const LocalTensor<T> &dst, const LocalTensor<Source> &src0,               \
                      const LocalTensor<Source> &src1, aicsim::LaneMask mask, uint8_t repeat,   \
                      const BinaryRepeatParams &strides) {                                      \
        AIC_MASKED_FORM(Name, Source);                                                          \
        aicsim::issue(aicsim::op, aicsim::Lanes::masked(mask, repeat, isSetMask),               \
                      aicsim::offset_of(dst), aicsim::offset_of(src0), aicsim::offset_of(src1), \
                      strides);                                                                 \
    }                                                                                           \
    /* Kernels take the address of this exact signature. */                                     \
    template <Types, bool isSetMask = true __VA_OPT__(, ) __VA_ARGS__>                          \
    AIC_API void Name(const LocalTensor<T> &dst, const LocalTensor<Source> &src0,               \
                      const LocalTensor<Source> &src1, uint64_t mask, uint8_t repeat,           \
                      const BinaryRepeatParams &strides) {                                      \
        AIC_MASKED_FORM(Name, Source);                                                          \
        aicsim::issue(aicsim::op, aicsim::Lanes::masked(mask, repeat, isSetMask),               \
                      aicsim::offset_of(dst), aicsim::offset_of(src0), aicsim::offset_of(src1), \
                      strides);                                                                 \
    }

/* The forms for a TensorTrait name the scalar's type too, as in Adds<T, half, false>. */
#define AIC_TWO_TYPE_FORMS(Name)                                                                   \
    template <typename T, typename U, bool isSetMask = true>                                       \
    AIC_API void Name(const LocalTensor<T> &dst, const LocalTensor<T> &src, std::decay_t<U> value, \
                      int32_t count) {                                                             \
        Name<T, isSetMask>(dst, src, value, count);                                                \
    }                                                                                              \
    template <typename T, typename U, bool isSetMask = true>                                       \
    AIC_API void Name(const LocalTensor<T> &dst, const LocalTensor<T> &src, std::decay_t<U> value, \
                      aicsim::LaneMask mask, uint8_t repeat, const UnaryRepeatParams &strides) {   \
        Name<T, isSetMask>(dst, src, value, mask, repeat, strides);                                \
    }

/* Either of src0 and src1 is the scalar. The first template parameter only restates the type. */
#define AIC_SCALAR_FAMILY(Name, op)                                                              \
    template <typename = BinaryDefaultType, bool isSetMask = true,                               \
              const BinaryConfig &config = DEFAULT_BINARY_CONFIG, typename T, typename A,        \
              typename B>                                                                        \
    AIC_API void Name(const LocalTensor<T> &dst, const A &src0, const B &src1,                   \
                      const int32_t &count) {                                                    \
        AIC_COUNTED_FORM(Name, T);                                                               \
        if constexpr (aicsim::kIsComplex<T> && aicsim::kIsTensor<A> != aicsim::kIsTensor<B>)     \
            return aicsim::on_complex<aicsim::rules::k##Name>(dst, src0, src1, count);           \
        aicsim::VectorOp made = aicsim::op;                                                      \
        uint32_t src = aicsim::ScalarOperands<A, B, config>::split(made, src0, src1);            \
        aicsim::check_shift(made);                                                               \
        aicsim::issue(made, aicsim::Lanes::first(count, isSetMask), aicsim::offset_of(dst), src, \
                      UnaryRepeatParams());                                                      \
    }                                                                                            \
    template <typename = BinaryDefaultType, bool isSetMask = true,                               \
              const BinaryConfig &config = DEFAULT_BINARY_CONFIG, typename T, typename A,        \
              typename B>                                                                        \
    AIC_API void Name(const LocalTensor<T> &dst, const A &src0, const B &src1,                   \
                      aicsim::LaneMask mask, uint8_t repeat, const UnaryRepeatParams &strides) { \
        AIC_MASKED_FORM(Name, T);                                                                \
        aicsim::VectorOp made = aicsim::op;                                                      \
        uint32_t src = aicsim::ScalarOperands<A, B, config>::split(made, src0, src1);            \
        aicsim::check_shift(made);                                                               \
        aicsim::issue(made, aicsim::Lanes::masked(mask, repeat, isSetMask),                      \
                      aicsim::offset_of(dst), src, strides);                                     \
    }                                                                                            \
    AIC_TWO_TYPE_FORMS(Name)

#define AIC_CONFIGURED_FAMILY(Name, row, default_config)                                          \
    AIC_UNARY_FAMILY(Name, arithmetic<T>(AIC_OP_##row, 0, aicsim::subnormal_option(config.algo)), \
                     const Name##Config &config = default_config)

AIC_UNARY_FAMILY(Abs, arithmetic<T>(AIC_OP_vabs))
AIC_UNARY_FAMILY(Relu, arithmetic<T>(AIC_OP_vrelu))
AIC_UNARY_FAMILY(Neg, arithmetic<T>(AIC_OP_vneg))
AIC_UNARY_FAMILY(Not, bitwise<T>(AIC_OP_vnot))
AIC_CONFIGURED_FAMILY(Exp, vexp, DEFAULT_EXP_CONFIG)
AIC_CONFIGURED_FAMILY(Ln, vln, DEFAULT_LN_CONFIG)
AIC_CONFIGURED_FAMILY(Sqrt, vsqrt, DEFAULT_SQRT_CONFIG)
AIC_CONFIGURED_FAMILY(Rsqrt, vrsqrt, DEFAULT_RSQRT_CONFIG)
AIC_UNARY_FAMILY(Reciprocal, reciprocal<T>(aicsim::subnormal_option(config.algo)),
                 const ReciprocalConfig &config = DEFAULT_RECIPROCAL_CONFIG)

#define AIC_SAME_TYPE_FAMILY(Name, row) \
    AIC_BINARY_FAMILY(Name, AIC_SAME_TYPES, T, arithmetic<T>(AIC_OP_##row))
AIC_SAME_TYPE_FAMILY(Add, vadd)
AIC_SAME_TYPE_FAMILY(Sub, vsub)
AIC_SAME_TYPE_FAMILY(Mul, vmul)
AIC_SAME_TYPE_FAMILY(Max, vmax)
AIC_SAME_TYPE_FAMILY(Min, vmin)
AIC_SAME_TYPE_FAMILY(AddRelu, vaddrelu)
AIC_SAME_TYPE_FAMILY(SubRelu, vsubrelu)
AIC_SAME_TYPE_FAMILY(AbsSub, vabssub)
AIC_SAME_TYPE_FAMILY(FusedAbsSub, vabssub)
AIC_SAME_TYPE_FAMILY(Prelu, vprelu)
AIC_SAME_TYPE_FAMILY(FusedMulAdd, vmadd)
AIC_SAME_TYPE_FAMILY(MulAddRelu, vmaddrelu)
AIC_SAME_TYPE_FAMILY(FusedMulAddRelu, vmaddrelu)
AIC_BINARY_FAMILY(And, AIC_SAME_TYPES, T, logical<T>(AIC_OP_vand))
AIC_BINARY_FAMILY(Or, AIC_SAME_TYPES, T, logical<T>(AIC_OP_vor))
AIC_BINARY_FAMILY(Div, AIC_SAME_TYPES, T,
                  arithmetic<T>(AIC_OP_vdiv, 0, aicsim::subnormal_option(config.algo)),
                  const DivConfig &config = DEFAULT_DIV_CONFIG)

#define AIC_CONVERTING_FAMILY(Name, row)      \
    AIC_BINARY_FAMILY(Name, AIC_TWO_TYPES, U, \
                      converting<aicsim::rules::k##Name>(AIC_OP_##row, dst, src0))
AIC_CONVERTING_FAMILY(MulAddDst, vmla)
AIC_CONVERTING_FAMILY(AddReluCast, vaddrelu)
AIC_CONVERTING_FAMILY(SubReluCast, vsubrelu)
AIC_CONVERTING_FAMILY(MulCast, vmul)
AIC_CONVERTING_FAMILY(ExpSub, vexpsub)
AIC_CONVERTING_FAMILY(FusedExpSub, vexpsub)
AIC_CONVERTING_FAMILY(AddDeqRelu, vadddeqrelu)

template <bool isSetMask>
AIC_API void AddDeqRelu(const LocalTensor<half> &dst, const LocalTensor<int32_t> &src0,
                        const LocalTensor<int32_t> &src1, aicsim::LaneMask mask, uint8_t repeat,
                        const BinaryRepeatParams &strides) {
    AddDeqRelu<half, int32_t, isSetMask>(dst, src0, src1, mask, repeat, strides);
}

AIC_SCALAR_FAMILY(Adds, arithmetic<T>(AIC_OP_vadds))
AIC_SCALAR_FAMILY(Subs, arithmetic<T>(AIC_OP_vsubs))
AIC_SCALAR_FAMILY(Muls, arithmetic<T>(AIC_OP_vmuls))
AIC_SCALAR_FAMILY(Divs, arithmetic<T>(AIC_OP_vdivs))
AIC_SCALAR_FAMILY(Maxs, arithmetic<T>(AIC_OP_vmaxs))
AIC_SCALAR_FAMILY(Mins, arithmetic<T>(AIC_OP_vmins))
AIC_SCALAR_FAMILY(LeakyRelu, arithmetic<T>(AIC_OP_vlrelu))
AIC_SCALAR_FAMILY(Ands, bitwise<T>(AIC_OP_vands))
AIC_SCALAR_FAMILY(Ors, bitwise<T>(AIC_OP_vors))
AIC_SCALAR_FAMILY(ShiftLeft, arithmetic<T>(AIC_OP_vshl))
AIC_SCALAR_FAMILY(ShiftRight, arithmetic<T>(AIC_OP_vshr))

template <typename T, bool isSetMask = true>
AIC_API void ShiftRight(const LocalTensor<T> &dst, const LocalTensor<T> &src, PrimT<T> distance,
                        aicsim::LaneMask mask, uint8_t repeat, const UnaryRepeatParams &strides,
                        bool rounds) {
    if (!rounds || !std::is_signed_v<PrimT<T>>)
        return ShiftRight<T, isSetMask>(dst, src, distance, mask, repeat, strides);
    aicsim::rules::check<aicsim::rules::RoundingShift>(rounds);
    aicsim::VectorOp op = aicsim::arithmetic<T>(AIC_OP_vshr_round);
    op.value = AIC_BITS(distance);
    aicsim::issue(op, aicsim::Lanes::masked(mask, repeat, isSetMask), aicsim::offset_of(dst),
                  aicsim::offset_of(src), strides);
}

#define AIC_SHIFT_BY_TENSOR(Name, row)                                                  \
    template <typename T, typename U>                                                   \
    AIC_API void Name(const LocalTensor<T> &dst, const LocalTensor<T> &src,             \
                      const LocalTensor<U> &distances, int32_t count) {                 \
        AIC_COUNTED_FORM(ShiftByTensor, T);                                             \
        aicsim::issue(aicsim::arithmetic<T>(AIC_OP_##row), aicsim::Lanes::first(count), \
                      aicsim::offset_of(dst), aicsim::offset_of(src),                   \
                      aicsim::offset_of(distances), {});                                \
    }
AIC_SHIFT_BY_TENSOR(ShiftLeft, vshlv)
AIC_SHIFT_BY_TENSOR(ShiftRight, vshrv)

template <typename T, typename U, bool isSetMask = true>
AIC_API void Axpy(const LocalTensor<T> &dst, const LocalTensor<U> &src, PrimT<U> factor,
                  aicsim::LaneMask mask, uint8_t repeat, const UnaryRepeatParams &strides) {
    AIC_MASKED_FORM(Axpy, U);
    aicsim::VectorOp op = aicsim::arithmetic<T, U>(AIC_OP_vaxpy);
    op.value = AIC_BITS(factor);
    aicsim::issue(op, aicsim::Lanes::masked(mask, repeat, isSetMask), aicsim::offset_of(dst),
                  aicsim::offset_of(src), strides);
}

template <typename T, typename U>
AIC_API void Axpy(const LocalTensor<T> &dst, const LocalTensor<U> &src, const PrimT<U> &factor,
                  const int32_t &count) {
    AIC_COUNTED_FORM(Axpy, U);
    aicsim::VectorOp op = aicsim::arithmetic<T, U>(AIC_OP_vaxpy);
    op.value = AIC_BITS(factor);
    aicsim::issue(op, aicsim::Lanes::first(count), aicsim::offset_of(dst), aicsim::offset_of(src),
                  aicsim::dense_unary<T, U>());
}

template <typename T>
AIC_API void Mull(const LocalTensor<T> &low, const LocalTensor<T> &high, const LocalTensor<T> &src0,
                  const LocalTensor<T> &src1, uint32_t count) {
    AIC_COUNTED_FORM(Mull, T);
    bool overwrites_source =
        high.GetPhyAddr() == src0.GetPhyAddr() || high.GetPhyAddr() == src1.GetPhyAddr();
    if (overwrites_source)
        Mul(low, src0, src1, count);
    aicsim::issue(aicsim::arithmetic<T>(AIC_OP_vmulhi), aicsim::Lanes::first(count),
                  aicsim::offset_of(high), aicsim::offset_of(src0), aicsim::offset_of(src1), {});
    if (!overwrites_source)
        Mul(low, src0, src1, count);
}

#define AIC_OPERATOR(symbol, row)                                        \
    template <typename T>                                                \
    constexpr aicsim::TensorExpression<AIC_OP_##row, T> operator symbol( \
        const LocalTensor<T> &src0, const LocalTensor<T> &src1) {        \
        return {aicsim::offset_of(src0), aicsim::offset_of(src1)};       \
    }
AIC_OPERATOR(+, vadd)
AIC_OPERATOR(-, vsub)
AIC_OPERATOR(*, vmul)
AIC_OPERATOR(/, vdiv)
AIC_OPERATOR(&, vand)
AIC_OPERATOR(|, vor)

#undef AIC_OPERATOR
#undef AIC_SHIFT_BY_TENSOR
#undef AIC_CONVERTING_FAMILY
#undef AIC_SAME_TYPE_FAMILY
#undef AIC_CONFIGURED_FAMILY
#undef AIC_SCALAR_FAMILY
#undef AIC_BINARY_FAMILY
#undef AIC_UNARY_FAMILY
#undef AIC_TWO_TYPES
#undef AIC_SAME_TYPES

} // namespace AscendC

#endif
