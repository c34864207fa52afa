/* Mathematical functions and activations, element by element. */
#ifndef AICSIM_ASCENDC_LIBRARY_MATH_H
#define AICSIM_ASCENDC_LIBRARY_MATH_H

#include "ascendc/library/configs.h"
#include "ascendc/library/elementwise.h"
#include "ascendc/library/formulas.h"
#include "ascendc/library/rows.h"

namespace aicsim {

/* Wraps as the type does. A negative exponent gives 0, unless the base is 1 or -1. */
template <typename T> constexpr T integer_power(T base, T exponent) {
    if (exponent < 0 && base != 1 && base != T(-1))
        return 0;
    uint64_t result = 1, factor = base;
    for (auto bits = Bits<T>(exponent); bits != 0; bits >>= 1, factor *= factor)
        result *= bits & 1 ? factor : 1;
    return T(result);
}

template <typename T, typename Operand> constexpr auto tensor_or(const Operand &operand) {
    if constexpr (kIsTensor<Operand>)
        return operand;
    else
        return T(operand);
}

template <RoundMode mode, typename T>
AIC_API void round_to_integers(const Work &work, const LocalTensor<T> &dst,
                               const LocalTensor<T> &src) {
    if constexpr (std::is_same_v<T, float> || kRegisterBased)
        AscendC::Cast(dst, src, mode, work.count);
    else
        formula::evaluate<formula::kStaged>(work, dst, AIC_FORMULA(rounded<mode>), src);
}

/* As a + b - 2 (a & b), which needs no other space unless the result overwrites a source. */
template <typename T>
AIC_API void exclusive_or(const LocalTensor<T> &dst, const LocalTensor<T> &a,
                          const LocalTensor<T> &b, uint32_t count) {
    using Word = std::make_signed_t<Bits<T>>;
#ifdef AIC_HAS_REGISTERS
    if constexpr (kHasVector && (sizeof(T) == 2 || sizeof(T) == 4)) {
        using Value = formula::InRegister<T>;
        __VEC_SCOPE__ {
            formula::for_each_register<T>(
                count,
                [=](uint32_t at, const AscendC::Reg::MaskReg &mask) __attribute__((always_inline)) {
                    Value x = Value::load(a, at, mask);
                    AscendC::Reg::Xor(x.lanes, x.lanes, Value::load(b, at, mask).lanes, mask);
                    x.store(dst, at);
                });
        }
        return;
    }
#endif
    if (formula::overlaps(dst, a, count) || formula::overlaps(dst, b, count) ||
        aic_get_spr(AIC_SPR_CTRL) & AIC_CTRL_SATURATE_INTEGERS)
        return map_on_scalar_unit(dst, count, [](T x, T y) { return x ^ y; }, a, b);
    LocalTensor<Word> result = as<Word>(dst);
    AscendC::And(result, as<Word>(a), as<Word>(b), count);
    vector_barrier();
    AscendC::Muls(result, result, Word(-2), count);
    vector_barrier();
    AscendC::Add(result, result, as<Word>(a), count);
    vector_barrier();
    AscendC::Add(result, result, as<Word>(b), count);
}

} // namespace aicsim

namespace AscendC {

enum class TanhAlgo { INTRINSIC, SUBSECTION_COMPENSATION };
struct TanhConfig {
    TanhAlgo algo = TanhAlgo::INTRINSIC;
};

enum class ErfAlgo { PADE_APPROXIMATION, SUBSECTION_POLYNOMIAL_APPROXIMATION };
struct ErfConfig {
    ErfAlgo algo = ErfAlgo::PADE_APPROXIMATION;
};

enum class AtanAlgo { TAYLOR_EXPANSION, POLYNOMIAL_APPROXIMATION };
struct AtanConfig {
    AtanAlgo algo = AtanAlgo::TAYLOR_EXPANSION;
};

enum class PowerAlgo { INTRINSIC, DOUBLE_FLOAT_TECH };
struct PowerConfig {
    PowerAlgo algo = PowerAlgo::INTRINSIC;
};

constexpr uint32_t FMOD_ITERATION_NUM_MAX = 11;
enum class FmodAlgo { NORMAL, ITERATION_COMPENSATION };
struct FmodConfig {
    FmodAlgo algo = FmodAlgo::NORMAL;
    uint32_t iterationNum = FMOD_ITERATION_NUM_MAX;
};

struct RintConfig {
    bool isReuseSource;
};
struct SinCosConfig {
    bool isReuseSource;
};

constexpr SinConfig defaultSinConfig = {};
constexpr CosConfig defaultCosConfig = {};
constexpr TanhConfig DEFAULT_TANH_CONFIG = {};
constexpr ErfConfig defaultErfConfig = {};
constexpr AtanConfig defaultAtanConfig = {};
constexpr PowerConfig defaultPowerConfig = {};
constexpr FmodConfig DEFAULT_FMOD_CONFIG = {};
constexpr RintConfig DEFAULT_RINT_CONFIG = {};
constexpr SinCosConfig DEFAULT_SINCOS_CONFIG = {};

/* `function` is in formulas.h, and what follows it is the rest of the template's parameters. */
#define AIC_ONE_SOURCE(Name, method, function, ...)                                           \
    template <typename T, bool option = false __VA_OPT__(, ) __VA_ARGS__>                     \
    AIC_API void Name(const LocalTensor<T> &dst, const LocalTensor<T> &src,                   \
                      AIC_SCRATCH_AND_COUNT) {                                                \
        using namespace aicsim::formula;                                                      \
        AIC_ELEMENTWISE_CALL(Name, option, src);                                              \
        evaluate<method>(work, dst, AIC_FORMULA(function), src);                              \
    }                                                                                         \
    /* Kernels take the address of this exact signature. */                                   \
    template <typename T, bool option = false __VA_OPT__(, ) __VA_ARGS__>                     \
    AIC_API void Name(const LocalTensor<T> &dst, const LocalTensor<T> &src, uint32_t count) { \
        using namespace aicsim::formula;                                                      \
        const aicsim::Work work(count, {}, count);                                            \
        AIC_LIBRARY_CALL(Name, T, 1, count, option, work.scratch, dst, src);                  \
        evaluate<method>(work, dst, AIC_FORMULA(function), src);                              \
    }

#define AIC_TWO_SOURCES(Name, method, function, ...)                             \
    template <typename T, bool isReuseSource = false __VA_OPT__(, ) __VA_ARGS__> \
    AIC_API void Name(const LocalTensor<T> &dst, const LocalTensor<T> &src0,     \
                      const LocalTensor<T> &src1, AIC_SCRATCH_AND_COUNT) {       \
        using namespace aicsim::formula;                                         \
        AIC_ELEMENTWISE_CALL(Name, isReuseSource, src0, src1);                   \
        evaluate<method>(work, dst, AIC_FORMULA(function), src0, src1);          \
    }

#define AIC_ROUNDING(Name, mode)                                            \
    template <typename T, bool isReuseSource = false>                       \
    AIC_API void Name(const LocalTensor<T> &dst, const LocalTensor<T> &src, \
                      AIC_SCRATCH_AND_COUNT) {                              \
        AIC_ELEMENTWISE_CALL(Name, isReuseSource, src);                     \
        aicsim::round_to_integers<RoundMode::mode>(work, dst, src);         \
    }

/* For these three, the option asks for high precision. */
#define AIC_GELU(Name, function) \
    AIC_ONE_SOURCE(Name, option ? kStaged : kDirect, function, bool highPerformance = false)

AIC_ROUNDING(Floor, CAST_FLOOR)
AIC_ROUNDING(Ceil, CAST_CEIL)
AIC_ROUNDING(Round, CAST_RINT)
AIC_ROUNDING(Trunc, CAST_TRUNC)

AIC_ONE_SOURCE(Frac, kDirectIfWide<T>, fraction)
AIC_ONE_SOURCE(Log2, kDirectIfWide<T>, log2)
AIC_ONE_SOURCE(Tan, kDirectIfWide<T>, tan)
AIC_ONE_SOURCE(Asin, kStaged, asin)
AIC_ONE_SOURCE(Acos, kStaged, acos)
AIC_ONE_SOURCE(Atan, kStaged, atan, const AtanConfig & = defaultAtanConfig)
AIC_ONE_SOURCE(Sinh, kDirectIfWide<T>, sinh)
AIC_ONE_SOURCE(Cosh, kDirectIfWide<T>, cosh)
AIC_ONE_SOURCE(Tanh, sizeof(T) == 4 && config.algo == TanhAlgo::INTRINSIC ? kDirect : kStaged,
               tanh<config.algo != TanhAlgo::INTRINSIC>,
               const TanhConfig &config = DEFAULT_TANH_CONFIG)
AIC_ONE_SOURCE(Asinh, kStaged, asinh)
AIC_ONE_SOURCE(Acosh, kDirectIfWide<T>, acosh)
AIC_ONE_SOURCE(Atanh, kDirectIfWide<T>, atanh)
AIC_ONE_SOURCE(Sin, config.algo == SinAlgo::RADIAN_REDUCTION ? kStaged : kDirectIfWide<T>,
               sine<config.algo == SinAlgo::RADIAN_REDUCTION>,
               const SinConfig &config = defaultSinConfig)
AIC_ONE_SOURCE(Cos, config.algo == CosAlgo::RADIAN_REDUCTION ? kStaged : kDirectIfWide<T>,
               cosine<config.algo == CosAlgo::RADIAN_REDUCTION>,
               const CosConfig &config = defaultCosConfig)
AIC_ONE_SOURCE(Erf, kDirectIfWide<T>, erf, const ErfConfig & = defaultErfConfig)
AIC_ONE_SOURCE(Erfc, kStaged, erfc)
AIC_ONE_SOURCE(Lgamma, kStaged, lgamma)
AIC_ONE_SOURCE(Digamma, kStaged, digamma)
AIC_ONE_SOURCE(Sigmoid, kDirect, sigmoid)
AIC_GELU(Gelu, bounded_gelu)
AIC_GELU(FasterGelu, faster_gelu)
AIC_GELU(FasterGeluV2, faster_gelu_v2)

AIC_TWO_SOURCES(Hypot, kStaged, hypot)
AIC_TWO_SOURCES(Fmod, config.algo == FmodAlgo::NORMAL ? kDirectIfWide<T> : kStaged,
                fmod<(config.algo == FmodAlgo::NORMAL ? 0 : config.iterationNum)>,
                const FmodConfig &config = DEFAULT_FMOD_CONFIG)
AIC_TWO_SOURCES(GeGLU, kDirectIfWide<T>, geglu)
AIC_TWO_SOURCES(ReGlu, kDirectIfWide<T>, reglu)

#undef AIC_GELU
#undef AIC_ROUNDING
#undef AIC_TWO_SOURCES
#undef AIC_ONE_SOURCE

template <const RintConfig & = DEFAULT_RINT_CONFIG, typename T>
AIC_API void Rint(const LocalTensor<T> &dst, const LocalTensor<T> &src, AIC_SCRATCH_AND_COUNT) {
    AIC_ELEMENTWISE_CALL(Rint, 0, src);
    aicsim::round_to_integers<RoundMode::CAST_RINT>(work, dst, src);
}

template <const SinCosConfig & = DEFAULT_SINCOS_CONFIG, typename T>
AIC_API void SinCos(const LocalTensor<T> &sines, const LocalTensor<T> &cosines,
                    const LocalTensor<T> &src, AIC_SCRATCH_AND_COUNT) {
    using namespace aicsim::formula;
    AIC_LIBRARY_CALL(SinCos, T, 1, 1, 0, nullptr, sines, src);
    evaluate<kStaged>(AIC_WORK(src), sines, AIC_FORMULA(sine<true>), src);
    evaluate<kStaged>(AIC_WORK(src), cosines, AIC_FORMULA(cosine<true>), src);
}

template <typename T, bool isReuseSource = false>
AIC_API void Log(const LocalTensor<T> &dst, const LocalTensor<T> &src, AIC_SCRATCH_AND_COUNT) {
    uint32_t count = first.has_count    ? first.count
                     : second.has_count ? second.count
                                        : src.GetSize();
    AIC_LIBRARY_CALL(Log, T, 1, count, 0, nullptr, dst, src);
    Ln(dst, src, count);
}

template <typename T, bool isReuseSource = false>
AIC_API void Log10(const LocalTensor<T> &dst, const LocalTensor<T> &src, AIC_SCRATCH_AND_COUNT) {
    AIC_ELEMENTWISE_CALL(Log10, 0, src);
    Ln(dst, src, work.count);
    aicsim::vector_barrier();
    Muls(dst, dst, T(0.434294482F), work.count);
}

template <typename T, uint8_t taylorExpandLevel, bool isReuseSource = false>
AIC_API void Exp(const LocalTensor<T> &dst, const LocalTensor<T> &src, AIC_SCRATCH_AND_COUNT) {
    if constexpr (taylorExpandLevel == 0) { /* which a device does without scratch space too */
        Exp(dst, src, int32_t(AIC_WORK(src).count));
    } else {
        AIC_IGNORED("taylorExpandLevel", true);
        AIC_ELEMENTWISE_CALL(Exp, isReuseSource, src);
        Exp(dst, src, int32_t(work.count));
    }
}

template <typename T, bool isReuseSource = false>
AIC_API void Sign(const LocalTensor<T> &dst, const LocalTensor<T> &src, AIC_SCRATCH_AND_COUNT) {
    using namespace aicsim::formula;
    AIC_ELEMENTWISE_CALL(Sign, isReuseSource, src);
    if constexpr (std::is_integral_v<T>) {
        Mins(dst, src, T(1), work.count);
        aicsim::vector_barrier();
        Maxs(dst, dst, T(-1), work.count);
    } else {
        evaluate<kStaged>(work, dst, AIC_FORMULA(sign), src);
    }
}

/* Either the base or the exponent may be a number. */
template <typename T, bool isReuseSource = false, const PowerConfig &config = defaultPowerConfig,
          typename Base, typename Exponent>
AIC_API void Power(const LocalTensor<T> &dst, const Base &base, const Exponent &exponent,
                   AIC_SCRATCH_AND_COUNT) {
    using namespace aicsim;
    Work work = AIC_WORK(either_tensor(base, exponent));
    constexpr uint32_t options = std::is_integral_v<T> * needs::kIntegers |
                                 !(kIsTensor<Base> && kIsTensor<Exponent>)*needs::kWithScalar;
    AIC_LIBRARY_CALL(Power, T, 1, work.count, options, work.scratch, dst, base, exponent);
    if constexpr (std::is_integral_v<T>)
        map_on_scalar_unit(
            dst, work.count, [](T x, T y) { return integer_power(x, y); }, base, exponent);
    else
        formula::evaluate<formula::kStaged>(
            work, dst, AIC_FORMULA(power < config.algo == PowerAlgo::DOUBLE_FLOAT_TECH >),
            tensor_or<T>(base), tensor_or<T>(exponent));
}

template <typename T, bool isReuseSource = false>
AIC_API void Swish(const LocalTensor<T> &dst, const LocalTensor<T> &src, uint32_t count,
                   aicsim::Scalar<T> beta) {
    using namespace aicsim::formula;
    AIC_LIBRARY_CALL(Swish, T, 1, count, 0, nullptr, dst, src);
    evaluate<kDirect>(
        {aicsim::unreserved_ub(), count}, dst, [=](const auto &x) { return swish(x, beta); }, src);
}

template <typename T, bool isReuseSource = false>
AIC_API void Silu(const LocalTensor<T> &dst, const LocalTensor<T> &src, uint32_t count) {
    AIC_LIBRARY_CALL(Silu, T, 1, count, 0, nullptr, dst, src);
    Swish(dst, src, count, 1);
}

template <typename T, bool isReuseSource = false>
AIC_API void SwiGLU(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                    const LocalTensor<T> &gates, float beta, AIC_SCRATCH_AND_COUNT) {
    using namespace aicsim::formula;
    AIC_ELEMENTWISE_CALL(SwiGLU, isReuseSource, src, gates);
    evaluate<kDirectIfWide<T>>(
        work, dst, [=](const auto &x, const auto &gate) { return swish(gate, beta) * x; }, src,
        gates);
}

template <typename T, typename U, bool isReuseSource = false>
AIC_API void Axpy(const LocalTensor<T> &dst, const LocalTensor<U> &src, aicsim::Scalar<U> factor,
                  const LocalTensor<uint8_t> &scratch, uint32_t count) {
    AIC_LIBRARY_CALL(Axpy, T, 1, count, isReuseSource, scratch, dst, src);
    Axpy(dst, src, factor, count);
}

#define AIC_CLAMP(Name, Basic)                                                      \
    template <typename T, bool isReuseSource = false>                               \
    AIC_API void Name(const LocalTensor<T> &dst, const LocalTensor<T> &src,         \
                      aicsim::Scalar<T> bound, uint32_t count) {                    \
        AIC_LIBRARY_CALL(Name, T, 1, count, 0, nullptr, dst, src);                  \
        Basic(dst, src, bound, count);                                              \
    }                                                                               \
    template <typename T, bool isReuseSource = false>                               \
    AIC_API void Name(const LocalTensor<T> &dst, const LocalTensor<T> &src,         \
                      const LocalTensor<uint8_t> &scratch, aicsim::Scalar<T> bound, \
                      uint32_t count) {                                             \
        AIC_LIBRARY_CALL(Name, T, 1, count, 0, scratch, dst, src);                  \
        Basic(dst, src, bound, count);                                              \
    }
AIC_CLAMP(ClampMax, Mins)
AIC_CLAMP(ClampMin, Maxs)
#undef AIC_CLAMP

template <typename T, bool isReuseSource = false>
AIC_API void Xor(const LocalTensor<T> &dst, const LocalTensor<T> &a, const LocalTensor<T> &b,
                 AIC_SCRATCH_AND_COUNT) {
    AIC_ELEMENTWISE_CALL(Xor, isReuseSource, a, b);
    aicsim::exclusive_or(dst, a, b, work.count);
}

} // namespace AscendC

#endif
