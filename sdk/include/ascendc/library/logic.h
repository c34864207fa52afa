/* Clamps, tests and logic, element by element, for chips with vector registers. */
#ifndef AICSIM_ASCENDC_LIBRARY_LOGIC_H
#define AICSIM_ASCENDC_LIBRARY_LOGIC_H

#include "ascendc/library/math.h"

namespace aicsim {

using AscendC::CMPMODE;

template <typename T> constexpr bool holds(CMPMODE relation, T a, T b) {
    return (a < b && (relation == CMPMODE::LT || relation == CMPMODE::LE)) ||
           (a > b && (relation == CMPMODE::GT || relation == CMPMODE::GE)) ||
           (a == b ? relation == CMPMODE::EQ || relation == CMPMODE::LE || relation == CMPMODE::GE
                   : relation == CMPMODE::NE);
}

/* dst = chosen where `relation` holds from src to `bound`, and otherwise `otherwise`. Those two are
 * tensors or numbers. */
template <CMPMODE relation, typename T, typename S, typename Chosen, typename Otherwise>
__aicore__ void choose_by(const LocalTensor<T> &dst, const LocalTensor<S> &src, Scalar<S> bound,
                          const Chosen &chosen, const Otherwise &otherwise, uint32_t count) {
    Bytes bits = unreserved_ub();
    if (Scratch(bits).left() * 8 < count) {
        auto choose = [&](S x, T a, T b) { return holds(relation, x, bound) ? a : b; };
        return map_on_scalar_unit(dst, count, choose, src, chosen, otherwise);
    }
    vector_barrier();
    AscendC::Compares(bits, src, bound, relation, count);
    vector_barrier();
    if constexpr (kIsTensor<Chosen> && kIsTensor<Otherwise>) {
        AscendC::Select(dst, bits, chosen, otherwise, AscendC::SELMODE::VSEL_TENSOR_TENSOR_MODE,
                        count);
    } else if constexpr (kIsTensor<Chosen> || kIsTensor<Otherwise>) {
        AscendC::Select(dst, bits, chosen, otherwise, AscendC::SELMODE::VSEL_TENSOR_SCALAR_MODE,
                        count);
    } else {
        AscendC::Duplicate(dst, chosen, count);
        vector_barrier();
        AscendC::Select(dst, bits, dst, otherwise, AscendC::SELMODE::VSEL_TENSOR_SCALAR_MODE,
                        count);
    }
    vector_barrier();
}

/* Of two operands, returns the tensor, and sets `truth` from the one that is a single element. */
template <typename A, typename B>
AIC_API auto split_truth(const A &a, const B &b, bool first_is_single, bool &truth) {
    ScalarSection section;
    bool is_first = !kIsTensor<A> || (kIsTensor<B> && first_is_single);
    truth = is_first ? element_of(a, 0) != 0 : element_of(b, 0) != 0;
    if constexpr (kIsTensor<A> && kIsTensor<B>)
        return is_first ? b : a;
    else
        return either_tensor(a, b);
}

} // namespace aicsim

namespace AscendC {

#define AIC_CONFIG(Name, DEFAULT)   \
    struct Name##Config {           \
        bool isReuseSource = false; \
    };                              \
    constexpr Name##Config DEFAULT_##DEFAULT##_CONFIG = {}
AIC_CONFIG(Clamp, CLAMP);
AIC_CONFIG(Fma, FMA);
AIC_CONFIG(IsNan, IS_NAN);
AIC_CONFIG(IsInf, IS_INF);
AIC_CONFIG(BitwiseAnd, BITWISE_AND);
AIC_CONFIG(BitwiseOr, BITWISE_OR);
AIC_CONFIG(BitwiseXor, BITWISE_XOR);
AIC_CONFIG(BitwiseNot, BITWISE_NOT);
AIC_CONFIG(LogicalAnd, LOGICAL_AND);
AIC_CONFIG(LogicalOr, LOGICAL_OR);
AIC_CONFIG(LogicalXor, LOGICAL_XOR);
AIC_CONFIG(LogicalNot, LOGICAL_NOT);
#undef AIC_CONFIG

struct LogicalAndsConfig {
    bool isReuseSource = false;
    int8_t scalarTensorIndex = 1;
};
using LogicalOrsConfig = LogicalAndsConfig;
constexpr LogicalAndsConfig DEFAULT_LOGICAL_ANDS_CONFIG = {}, DEFAULT_LOGICAL_ORS_CONFIG = {};

/* Each bound is a tensor or a number. */
template <const ClampConfig & = DEFAULT_CLAMP_CONFIG, typename T, typename Low, typename High>
AIC_API void Clamp(const LocalTensor<T> &dst, const LocalTensor<T> &src, const Low &low,
                   const High &high, uint32_t count) {
    AIC_LIBRARY_CALL(Clamp, T, 1, count, 0, nullptr, dst, src);
    using namespace aicsim;
    each<kIsTensor<Low> ? AIC_OP_vmax : AIC_OP_vmaxs>(count, dst, src, low);
    each<kIsTensor<High> ? AIC_OP_vmin : AIC_OP_vmins>(count, dst, dst, high);
}

template <const FmaConfig & = DEFAULT_FMA_CONFIG, typename T>
AIC_API void Fma(const LocalTensor<T> &dst, const LocalTensor<T> &a, const LocalTensor<T> &b,
                 const LocalTensor<T> &c, AIC_SCRATCH_AND_COUNT) {
    AIC_LIBRARY_CALL(Fma, T, 1, 1, 0, nullptr, dst, a, b);
    using namespace aicsim::formula;
    evaluate<kDirect>(AIC_WORK(a), dst, [](const auto &...x) { return fused(x...); }, a, b, c);
}

#define AIC_BITWISE(Name, DEFAULT, function)                                                       \
    template <const Name##Config & = DEFAULT_##DEFAULT##_CONFIG, typename T>                       \
    AIC_API void Name(const LocalTensor<T> &dst, const LocalTensor<T> &a, const LocalTensor<T> &b, \
                      uint32_t count) {                                                            \
        AIC_LIBRARY_CALL(Name, T, 1, count, 0, nullptr, dst, a, b);                                \
        function(dst, a, b, count);                                                                \
    }
AIC_BITWISE(BitwiseAnd, BITWISE_AND, And)
AIC_BITWISE(BitwiseOr, BITWISE_OR, Or)
AIC_BITWISE(BitwiseXor, BITWISE_XOR, Xor)
#undef AIC_BITWISE

template <const BitwiseNotConfig & = DEFAULT_BITWISE_NOT_CONFIG, typename T>
AIC_API void BitwiseNot(const LocalTensor<T> &dst, const LocalTensor<T> &src, uint32_t count) {
    AIC_LIBRARY_CALL(BitwiseNot, T, 1, count, 0, nullptr, dst, src);
    Not(dst, src, count);
}

template <typename T, typename A, typename B, typename Condition>
AIC_API void Where(const LocalTensor<T> &dst, const A &chosen, const B &otherwise,
                   const LocalTensor<Condition> &condition, uint32_t count) {
    AIC_LIBRARY_CALL(Where, T, 1, count, 0, nullptr, dst, chosen, otherwise);
    aicsim::choose_by<CMPMODE::NE>(dst, condition, 0, chosen, otherwise, count);
}

template <const LogicalNotConfig & = DEFAULT_LOGICAL_NOT_CONFIG, typename T, typename U>
AIC_API void LogicalNot(const LocalTensor<T> &dst, const LocalTensor<U> &src, uint32_t count) {
    AIC_LIBRARY_CALL(LogicalNot, U, 1, 1, 0, nullptr, dst, src);
    Where(dst, false, true, src, count);
}

template <const LogicalAndConfig & = DEFAULT_LOGICAL_AND_CONFIG, typename T, typename U>
AIC_API void LogicalAnd(const LocalTensor<T> &dst, const LocalTensor<U> &a, const LocalTensor<U> &b,
                        uint32_t count) {
    AIC_LIBRARY_CALL(LogicalAnd, U, 1, count, 0, nullptr, dst, a, b);
    Where(dst, true, false, a, count);
    Where(dst, dst, false, b, count);
}

template <const LogicalOrConfig & = DEFAULT_LOGICAL_OR_CONFIG, typename T, typename U>
AIC_API void LogicalOr(const LocalTensor<T> &dst, const LocalTensor<U> &a, const LocalTensor<U> &b,
                       uint32_t count) {
    AIC_LIBRARY_CALL(LogicalOr, U, 1, count, 0, nullptr, dst, a, b);
    Where(dst, true, false, a, count);
    Where(dst, true, dst, b, count);
}

template <const LogicalAndsConfig &config = DEFAULT_LOGICAL_ANDS_CONFIG, typename T, typename A,
          typename B>
AIC_API void LogicalAnds(const LocalTensor<T> &dst, const A &a, const B &b, uint32_t count) {
    AIC_LIBRARY_CALL(LogicalAnds, T, 1, count, 0, nullptr, dst, a, b);
    bool truth = false;
    auto tensor = aicsim::split_truth(a, b, config.scalarTensorIndex == 0, truth);
    Where(dst, truth, false, tensor, count);
}

template <const LogicalOrsConfig &config = DEFAULT_LOGICAL_ORS_CONFIG, typename T, typename A,
          typename B>
AIC_API void LogicalOrs(const LocalTensor<T> &dst, const A &a, const B &b, uint32_t count) {
    AIC_LIBRARY_CALL(LogicalOrs, T, 1, count, 0, nullptr, dst, a, b);
    bool truth = false;
    auto tensor = aicsim::split_truth(a, b, config.scalarTensorIndex == 0, truth);
    Where(dst, true, truth, tensor, count);
}

template <const LogicalXorConfig & = DEFAULT_LOGICAL_XOR_CONFIG, typename T, typename U>
AIC_API void LogicalXor(const LocalTensor<T> &dst, const LocalTensor<U> &a, const LocalTensor<U> &b,
                        uint32_t count) {
    AIC_LIBRARY_CALL(LogicalXor, U, 1, count, 0, nullptr, dst, a, b);
    aicsim::map_on_scalar_unit(dst, count, [](U x, U y) { return (x != 0) != (y != 0); }, a, b);
}

template <const IsInfConfig & = DEFAULT_IS_INF_CONFIG, typename T, typename U>
AIC_API void IsInf(const LocalTensor<T> &dst, const LocalTensor<U> &src, AIC_SCRATCH_AND_COUNT) {
    AIC_LIBRARY_CALL(IsInf, U, 1, 1, 0, nullptr, dst, src);
    using namespace aicsim;
    uint32_t count = AIC_WORK(src).count;
    choose_by<CMPMODE::EQ>(dst, src, __builtin_inff(), T(1), T(0), count);
    choose_by<CMPMODE::EQ>(dst, src, -__builtin_inff(), T(1), dst, count);
}

template <const IsNanConfig & = DEFAULT_IS_NAN_CONFIG, typename T, typename U>
AIC_API void IsNan(const LocalTensor<T> &dst, const LocalTensor<U> &src, AIC_SCRATCH_AND_COUNT) {
    AIC_LIBRARY_CALL(IsNan, U, 1, 1, 0, nullptr, dst, src);
    aicsim::choose_by<CMPMODE::LE>(dst, src, __builtin_inff(), T(0), T(1), AIC_WORK(src).count);
}

template <typename U, typename T>
AIC_API void IsFinite(const LocalTensor<T> &dst, const LocalTensor<U> &src, uint32_t count) {
    AIC_LIBRARY_CALL(IsFinite, U, 1, 1, 0, nullptr, dst, src);
    aicsim::choose_by<CMPMODE::LT>(dst, src, __builtin_inff(), T(1), T(0), count);
    aicsim::choose_by<CMPMODE::EQ>(dst, src, -__builtin_inff(), T(0), dst, count);
}

} // namespace AscendC

#endif
