/* The register builtins that compute. */
#ifndef AICSIM_BUILTINS_REG_ARITHMETIC_H
#define AICSIM_BUILTINS_REG_ARITHMETIC_H

#include "builtins/reg/operands.h"

#define AIC_ON_TYPE(row, mode) AIC_ROW(row, __cce_simd::kType<A>, mode)
#define AIC_ON_BITS(row, mode) AIC_ROW(row, __cce_simd::kBits<A>, mode)
#define AIC_MERGE_MODE __cce_simd::Mode mode = __cce_simd::Mode::ZEROING_VALUE

/* The body of a builtin that ends in a mask, and perhaps a merge mode. */
#define AIC_MASKED(issue, code, ...)               \
    auto result = AIC_R(dst);                      \
    issue(code, result, __VA_ARGS__, AIC_V(mask)); \
    __cce_simd::commit<mode>(AIC_R(dst), result, mask)

#define AIC_FROM_ONE(name, code)                                                  \
    template <typename D, typename A, AIC_MERGE_MODE, AIC_IS_REGISTER(A)>         \
    AIC_API void name(D &&dst, const A &a, AIC_MASK, AIC_MODE(Mode, mode) = {}) { \
        AIC_MASKED(AIC_WRITE, code, AIC_IN(a));                                   \
    }
AIC_FROM_ONE(vabs, AIC_ON_TYPE(abs, 0))
AIC_FROM_ONE(vneg, AIC_ON_TYPE(neg, 0))
AIC_FROM_ONE(vrelu, AIC_ON_TYPE(relu, 0))
AIC_FROM_ONE(vexp, AIC_ON_TYPE(exp, 0))
AIC_FROM_ONE(vln, AIC_ON_TYPE(log, 0))
AIC_FROM_ONE(vsqrt, AIC_ON_TYPE(sqrt, 0))
AIC_FROM_ONE(vnot, AIC_ON_BITS(not, 0))
AIC_FROM_ONE(vcadd, AIC_ON_TYPE(sum, AIC_FOLD_REGISTER))
AIC_FROM_ONE(vcmax, AIC_ON_TYPE(reduce_max, AIC_FOLD_REGISTER))
AIC_FROM_ONE(vcmin, AIC_ON_TYPE(reduce_min, AIC_FOLD_REGISTER))
AIC_FROM_ONE(vcgadd, AIC_ON_TYPE(sum, AIC_FOLD_BLOCK))
AIC_FROM_ONE(vcgmax, AIC_ON_TYPE(reduce_max, AIC_FOLD_BLOCK))
AIC_FROM_ONE(vcgmin, AIC_ON_TYPE(reduce_min, AIC_FOLD_BLOCK))
AIC_FROM_ONE(vcpadd, AIC_ON_TYPE(sum, AIC_FOLD_PAIR))
#undef AIC_FROM_ONE

#define AIC_FROM_TWO(name, issue, code, second)                                               \
    template <typename D, typename A, typename B, AIC_MERGE_MODE, AIC_IS_REGISTER(A)>         \
    AIC_API void name(D &&dst, const A &a, const B &b, AIC_MASK, AIC_MODE(Mode, mode) = {}) { \
        AIC_MASKED(issue, code, AIC_IN(a), second);                                           \
    }
#define AIC_B_AS_SCALAR AIC_X(__cce_simd::scalar_for<A>(b))
AIC_FROM_TWO(vadd, AIC_WRITE, AIC_ON_TYPE(add, 0), AIC_IN(b))
AIC_FROM_TWO(vsub, AIC_WRITE, AIC_ON_TYPE(sub, 0), AIC_IN(b))
AIC_FROM_TWO(vmul, AIC_WRITE, AIC_ON_TYPE(mul, 0), AIC_IN(b))
AIC_FROM_TWO(vdiv, AIC_WRITE, AIC_ON_TYPE(div, 0), AIC_IN(b))
AIC_FROM_TWO(vmax, AIC_WRITE, AIC_ON_TYPE(max, 0), AIC_IN(b))
AIC_FROM_TWO(vmin, AIC_WRITE, AIC_ON_TYPE(min, 0), AIC_IN(b))
AIC_FROM_TWO(vshl, AIC_WRITE, AIC_ON_TYPE(shl, 0), AIC_IN(b))
AIC_FROM_TWO(vshr, AIC_WRITE, AIC_ON_TYPE(shr, 0), AIC_IN(b))
AIC_FROM_TWO(vprelu, AIC_WRITE, AIC_ON_TYPE(prelu, 0), AIC_IN(b))
AIC_FROM_TWO(vabsdif, AIC_WRITE, AIC_ON_TYPE(abs_sub, 0), AIC_IN(b))
AIC_FROM_TWO(vand, AIC_WRITE, AIC_ON_BITS(and, 0), AIC_IN(b))
AIC_FROM_TWO(vor, AIC_WRITE, AIC_ON_BITS(or, 0), AIC_IN(b))
AIC_FROM_TWO(vxor, AIC_WRITE, AIC_ON_BITS(xor, 0), AIC_IN(b))
AIC_FROM_TWO(vsel, AIC_WRITE, AIC_ON_BITS(select, 0), AIC_IN(b))
AIC_FROM_TWO(vmula, AIC_UPDATE, AIC_ON_TYPE(mul_add_dst, 0), AIC_IN(b))
AIC_FROM_TWO(vmadd, AIC_UPDATE, AIC_ON_TYPE(mul_dst_add, 0), AIC_IN(b))
AIC_FROM_TWO(vadds, AIC_WRITE, AIC_ON_TYPE(adds, 0), AIC_B_AS_SCALAR)
AIC_FROM_TWO(vmuls, AIC_WRITE, AIC_ON_TYPE(muls, 0), AIC_B_AS_SCALAR)
AIC_FROM_TWO(vmaxs, AIC_WRITE, AIC_ON_TYPE(maxs, 0), AIC_B_AS_SCALAR)
AIC_FROM_TWO(vmins, AIC_WRITE, AIC_ON_TYPE(mins, 0), AIC_B_AS_SCALAR)
AIC_FROM_TWO(vlrelu, AIC_WRITE, AIC_ON_TYPE(leaky_relu, 0), AIC_B_AS_SCALAR)
AIC_FROM_TWO(vaxpy, AIC_UPDATE, AIC_ON_TYPE(axpy, 0), AIC_B_AS_SCALAR)
AIC_FROM_TWO(vshls, AIC_WRITE, AIC_ON_TYPE(shls, 0), AIC_X(aic_shift_count(b)))
AIC_FROM_TWO(vshrs, AIC_WRITE, AIC_ON_TYPE(shrs, 0), AIC_X(aic_shift_count(b)))
#undef AIC_FROM_TWO

#define AIC_INTO_PART(name, row, second)                                                           \
    template <typename D, typename A, typename B, __cce_simd::Part part>                           \
    AIC_API void name(D &&dst, const A &a, const B &b, AIC_MASK, AIC_MODE(Part, part)) {           \
        AIC_WRITE(AIC_ON_TYPE(row, int(part) > 0 && __cce_simd::kType<A> != __cce_simd::kType<D>), \
                  AIC_R(dst), AIC_IN(a), second, AIC_V(mask));                                     \
    }
AIC_INTO_PART(vexpdif, exp_sub, AIC_IN(b))
AIC_INTO_PART(vmulscvt, muls_cast, AIC_B_AS_SCALAR)
#undef AIC_INTO_PART

#define AIC_COMPARISON(name, row, relation, second)                                 \
    template <typename A, typename B>                                               \
    AIC_API void name(vector_bool &dst, const A &a, const B &b, AIC_MASK) {         \
        AIC_WRITE(AIC_ON_TYPE(row, relation), dst, AIC_IN(a), second, AIC_V(mask)); \
    }
#define X(suffix, relation)                                     \
    AIC_COMPARISON(vcmp_##suffix, compare, relation, AIC_IN(b)) \
    AIC_COMPARISON(vcmps_##suffix, compares, relation, AIC_B_AS_SCALAR)
X(lt, AIC_LT)
X(gt, AIC_GT)
X(eq, AIC_EQ)
X(le, AIC_LE)
X(ge, AIC_GE)
X(ne, AIC_NE)
#undef X
#undef AIC_COMPARISON
#undef AIC_B_AS_SCALAR

/* The remainder of whole numbers, which has the sign of the divisor. */
template <typename D, typename A, typename B, AIC_MERGE_MODE>
AIC_API void vmod(D &&dst, const A &a, const B &b, AIC_MASK, AIC_MODE(Mode, mode) = {}) {
    aic_vector<AIC_ELEMENT_OF(A)> rest, other;
    vdiv(other, a, b, mask);
    vmul(other, other, b, mask);
    vsub(rest, a, other, mask);
    if constexpr (std::is_signed_v<AIC_ELEMENT_OF(A)>) {
        vector_bool differs;
        vxor(other, rest, b, mask);
        vcmps_lt(differs, other, 0, mask);
        vcmps_ne(differs, rest, 0, differs);
        vadd(rest, rest, b, differs, MODE_MERGING);
    }
    __cce_simd::commit<mode>(AIC_R(dst), rest, mask);
}

template <typename D, typename E, typename A, typename B>
AIC_API void vmull(D &&low, E &&high, const A &a, const B &b, AIC_MASK) {
    AIC_WRITE2(AIC_ON_TYPE(mul_long, 0), AIC_R(low), AIC_R(high), AIC_IN(a), AIC_IN(b),
               AIC_V(mask));
}

#define AIC_CARRYING(name, row)                                                               \
    template <typename D, typename A, typename B>                                             \
    AIC_API void name(vector_bool &carry, D &&dst, const A &a, const B &b, AIC_MASK) {        \
        AIC_WRITE2(AIC_ON_TYPE(row, 0), carry, AIC_R(dst), AIC_IN(a), AIC_IN(b), AIC_V(mask), \
                   AIC_V(mask));                                                              \
    }                                                                                         \
    template <typename D, typename A, typename B>                                             \
    AIC_API void name##s(vector_bool &carry, D &&dst, const A &a, const B &b,                 \
                         const vector_bool &carry_in, AIC_MASK) {                             \
        AIC_WRITE2(AIC_ON_TYPE(row, AIC_CARRY_IN), carry, AIC_R(dst), AIC_IN(a), AIC_IN(b),   \
                   AIC_V(carry_in), AIC_V(mask));                                             \
    }
AIC_CARRYING(vaddc, add_carry)
AIC_CARRYING(vsubc, sub_carry)
#undef AIC_CARRYING

#define AIC_HISTOGRAM(name, kind)                                                                  \
    template <typename D, typename A, __cce_simd::Bin bin>                                         \
    AIC_API void name(D &&dst, const A &a, AIC_MASK, AIC_MODE(Bin, bin)) {                         \
        AIC_UPDATE(AIC_ON_TYPE(histogram, (kind) | int(bin)), AIC_R(dst), AIC_IN(a), AIC_V(mask)); \
    }
AIC_HISTOGRAM(dhistv2, 0)
AIC_HISTOGRAM(chistv2, AIC_HISTOGRAM_CUMULATIVE)
#undef AIC_HISTOGRAM

template <typename A, typename S, __cce_simd::Order order = __cce_simd::Order::INC_ORDER_VALUE>
AIC_API void vci(A &&dst, S start, AIC_MODE(Order, order) = {}) {
    AIC_WRITE(AIC_ON_TYPE(arange, order), AIC_R(dst), AIC_X(__cce_simd::scalar_for<A>(start)));
}

namespace __cce_simd {

/* The value of the one tag of this kind, or `otherwise`. */
template <typename Kind, typename... Tags> constexpr int tag_among(int otherwise) {
    ((otherwise = std::is_same_v<Kind, typename Tags::value_type> ? int(Tags::value) : otherwise),
     ...);
    return otherwise;
}

constexpr aic_rounding rounding_of(int round) {
    constexpr aic_rounding by_letter[] = {AIC_ROUND_RINT,  AIC_ROUND_AWAY,  AIC_ROUND_FLOOR,
                                          AIC_ROUND_CEIL,  AIC_ROUND_TRUNC, AIC_ROUND_ODD,
                                          AIC_ROUND_HYBRID};
    return round < 0 ? AIC_ROUND_NONE : by_letter[round];
}

/* Between types of one width, the part means nothing. */
template <typename D, typename A, typename... Tags> constexpr unsigned cast_code() {
    int part = tag_among<Part, Tags...>(tag_among<Part_T, Tags...>(0));
    bool has_part = part > 0 && sizeof(Element<D>) != sizeof(Element<A>);
    bool saturates = tag_among<RoundingSaturation, Tags...>(0) > 0;
    return AIC_CODE(saturates ? AIC_OP_reg_cast_saturating : AIC_OP_reg_cast, kType<A>, kType<D>,
                    AIC_CAST_MODE(rounding_of(tag_among<ROUND, Tags...>(-1)), has_part ? part : 0));
}

} // namespace __cce_simd

template <typename D, typename A, typename... Tags>
AIC_API void vcvt(D &&dst, const A &a, AIC_MASK, Tags...) {
    constexpr auto mode = __cce_simd::Mode(__cce_simd::tag_among<__cce_simd::Mode, Tags...>(0));
    constexpr unsigned code = __cce_simd::cast_code<D, A, Tags...>();
    AIC_MASKED(AIC_WRITE, code, AIC_IN(a));
}
#define vcvt_f162s4 vcvt
#define vcvt_s162s4 vcvt
#define vcvt_s42f16 vcvt
#define vcvt_s42bf16 vcvt
#define vcvt_s42s16 vcvt

template <typename D, typename A, __cce_simd::ROUND round, AIC_MERGE_MODE>
AIC_API void vtrc(D &&dst, const A &a, AIC_MODE(ROUND, round), AIC_MASK,
                  AIC_MODE(Mode, mode) = {}) {
    constexpr unsigned code = AIC_ON_TYPE(round, __cce_simd::rounding_of(int(round)));
    AIC_MASKED(AIC_WRITE, code, AIC_IN(a));
}

template <typename A, typename S> AIC_API void vbr(A &&dst, S value) {
    AIC_WRITE(AIC_ON_BITS(fill, 0), AIC_R(dst), AIC_X(__cce_simd::scalar_for<A>(value)));
}

template <typename A, typename S, AIC_MERGE_MODE>
AIC_API void vdup(A &&dst, S value, AIC_MASK, AIC_MODE(Mode, mode) = {}) {
    AIC_MASKED(AIC_WRITE, AIC_ON_BITS(fill_masked, 0), AIC_X(__cce_simd::scalar_for<A>(value)));
}

template <typename D, typename A, __cce_simd::Pos end, AIC_MERGE_MODE>
AIC_API void vdup(D &&dst, const A &a, AIC_MASK, AIC_MODE(Pos, end), AIC_MODE(Mode, mode) = {}) {
    AIC_MASKED(AIC_WRITE, AIC_ON_BITS(broadcast, end), AIC_IN(a));
}

template <typename D, typename A> AIC_API void vmov(D &&dst, const A &a) {
    AIC_R(dst).bits = AIC_R(a).bits;
}

template <typename D, typename A, __cce_simd::Mode mode = __cce_simd::Mode::MERGING_VALUE>
AIC_API void vmov(D &&dst, const A &a, AIC_MASK, AIC_MODE(Mode, mode) = {}) {
    if constexpr (mode == __cce_simd::Mode::ZEROING_VALUE)
        vor(dst, a, a, mask);
    else
        vsel(dst, a, dst, mask);
}

template <typename D, typename A, typename I>
AIC_API void vselr(D &&dst, const A &a, const I &indices) {
    AIC_WRITE(AIC_ON_BITS(permute, 0), AIC_R(dst), AIC_IN(a), AIC_IN(indices));
}

#define AIC_SHUFFLE(name, row)                                                           \
    template <typename D, typename E, typename A, typename B>                            \
    AIC_API void name(D &&dst0, E &&dst1, const A &a, const B &b) {                      \
        AIC_WRITE2(AIC_ON_BITS(row, 0), AIC_R(dst0), AIC_R(dst1), AIC_IN(a), AIC_IN(b)); \
    }
AIC_SHUFFLE(vintlv, interleave)
AIC_SHUFFLE(vdintlv, deinterleave)
#undef AIC_SHUFFLE

#define AIC_RESIZE(name, code)                                                                    \
    template <typename D, typename A, __cce_simd::HiloPart part, AIC_MERGE_MODE>                  \
    AIC_API void name(D &&dst, const A &a, AIC_MODE(HiloPart, part), AIC_MODE(Mode, mode) = {}) { \
        static_assert(mode != __cce_simd::Mode::MERGING_VALUE, #name " cannot merge");            \
        AIC_WRITE(code, AIC_R(dst), AIC_IN(a));                                                   \
    }
AIC_RESIZE(vpack, AIC_ON_BITS(pack, part))
AIC_RESIZE(vunpack, AIC_ON_TYPE(unpack, part))
#undef AIC_RESIZE

template <typename D, typename A, __cce_simd::StoreMode counts>
AIC_API void vsqz(D &&dst, const A &a, AIC_MASK, AIC_MODE(StoreMode, counts)) {
    AIC_WRITE(AIC_ON_BITS(squeeze, counts), AIC_R(dst), AIC_IN(a), AIC_V(mask));
}

template <typename A> AIC_API void vusqz(A &&dst, AIC_MASK) {
    AIC_WRITE(AIC_ON_BITS(unsqueeze, 0), AIC_R(dst), AIC_V(mask));
}

#undef AIC_MASKED
#undef AIC_MERGE_MODE
#undef AIC_ON_BITS
#undef AIC_ON_TYPE

#endif
