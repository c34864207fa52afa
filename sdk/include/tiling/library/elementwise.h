/* Scratch sizes of the calls that work element by element. */
#ifndef AICSIM_TILING_LIBRARY_ELEMENTWISE_H
#define AICSIM_TILING_LIBRARY_ELEMENTWISE_H

#include "tiling/library/sizes.h"

namespace aicsim::sizes {

/* The copies of its source that a call keeps, and the bytes besides. */
inline void give_factor(Need (*need)(const Query &), Query q, uint32_t &factor, uint32_t &extra) {
    constexpr uint32_t kMany = 1 << 16;
    /* A device's figures for two calls do not follow from their sizes. */
    need = need == needs::lgamma ? copying<13, 8, 8> : need == axpy ? copying<4, 1, 1> : need;
    q.rows = 1;
    q.columns = kMany;
    factor = up(need(q).most / kMany, q.bytes) / q.bytes;
    extra = need == radians && q.is_half() ? 0 : need(q).most % kMany;
}

/* Of the platforms and configurations that some functions take first, one changes the sizes. */
template <typename First> bool reduces_radians(const First &) {
    return false;
}
inline bool reduces_radians(const AscendC::SinConfig &config) {
    return config.algo == AscendC::SinAlgo::RADIAN_REDUCTION;
}
inline bool reduces_radians(const AscendC::CosConfig &config) {
    return config.algo == AscendC::CosAlgo::RADIAN_REDUCTION;
}

} // namespace aicsim::sizes

namespace AscendC {

#define AIC_SIZES(Name, need)                                                                      \
    inline bool Get##Name##MaxMinTmpSize(const TensorShape &shape, uint32_t typeSize,              \
                                         bool isReuseSource, uint32_t &max, uint32_t &min) {       \
        AIC_GIVE(need, shape, typeSize, isReuseSource);                                            \
    }                                                                                              \
    template <typename First>                                                                      \
    bool Get##Name##MaxMinTmpSize(const First &first, const TensorShape &shape, uint32_t typeSize, \
                                  bool isReuseSource, uint32_t &max, uint32_t &min) {              \
        using namespace aicsim::sizes;                                                             \
        auto *chosen = reduces_radians(first) ? radians : aicsim::needs::need;                     \
        return give(chosen(query(shape, typeSize, isReuseSource)), max, min);                      \
    }                                                                                              \
    template <typename First>                                                                      \
    void Get##Name##TmpBufferFactorSize(const First &first, uint32_t typeSize, uint32_t &factor,   \
                                        uint32_t &extra) {                                         \
        using namespace aicsim::sizes;                                                             \
        give_factor(reduces_radians(first) ? radians : aicsim::needs::need, query({}, typeSize),   \
                    factor, extra);                                                                \
    }                                                                                              \
    inline void Get##Name##TmpBufferFactorSize(uint32_t typeSize, uint32_t &factor,                \
                                               uint32_t &extra) {                                  \
        Get##Name##TmpBufferFactorSize(nullptr, typeSize, factor, extra);                          \
    }
AIC_SIZES(Floor, ofFloor)
AIC_SIZES(Ceil, ofCeil)
AIC_SIZES(Round, ofRound)
AIC_SIZES(Trunc, ofTrunc)
AIC_SIZES(Frac, ofFrac)
AIC_SIZES(Axpy, axpy)
AIC_SIZES(Xor, ofXor)
AIC_SIZES(Sign, ofSign)
AIC_SIZES(Tan, ofTan)
AIC_SIZES(Asin, ofAsin)
AIC_SIZES(Acos, ofAcos)
AIC_SIZES(Atan, ofAtan)
AIC_SIZES(Sinh, ofSinh)
AIC_SIZES(Cosh, ofCosh)
AIC_SIZES(Tanh, ofTanh)
AIC_SIZES(Asinh, ofAsinh)
AIC_SIZES(Acosh, ofAcosh)
AIC_SIZES(Atanh, ofAtanh)
AIC_SIZES(Erf, ofErf)
AIC_SIZES(Erfc, ofErfc)
AIC_SIZES(Fmod, ofFmod)
AIC_SIZES(Sigmoid, ofSigmoid)
AIC_SIZES(GeGLU, ofGeGLU)
AIC_SIZES(ReGlu, ofReGlu)
AIC_SIZES(SwiGLU, ofSwiGLU)
AIC_SIZES(Sin, ofSin)
AIC_SIZES(Cos, ofCos)
AIC_SIZES(Log2, log2)
AIC_SIZES(Exp, exp)
AIC_SIZES(Clamp, clamp)
AIC_SIZES(ReduceXorSum, xor_sum)
AIC_SIZES(SinCos, radians)
AIC_SIZES(Lgamma, lgamma)
AIC_SIZES(Digamma, digamma)
AIC_SIZES(Gelu, gelu)
AIC_SIZES(Rint, nothing)
AIC_SIZES(Log, nothing)
AIC_SIZES(Log10, nothing)
AIC_SIZES(Hypot, nothing)
AIC_SIZES(Fma, nothing)
AIC_SIZES(IsNan, nothing)
AIC_SIZES(IsInf, nothing)
AIC_SIZES(Where, nothing)
AIC_SIZES(BitwiseAnd, nothing)
AIC_SIZES(BitwiseOr, nothing)
AIC_SIZES(BitwiseXor, nothing)
AIC_SIZES(BitwiseNot, nothing)
AIC_SIZES(LogicalAnd, nothing)
AIC_SIZES(LogicalAnds, nothing)
AIC_SIZES(LogicalOr, nothing)
AIC_SIZES(LogicalOrs, nothing)
AIC_SIZES(LogicalXor, nothing)
AIC_SIZES(LogicalNot, nothing)
#undef AIC_SIZES

inline bool GetPowerMaxMinTmpSize(const TensorShape &base, const TensorShape &exponent,
                                  bool isInteger, uint32_t typeSize, bool, uint32_t &max,
                                  uint32_t &min) {
    int64_t bases = base.GetShapeSize(), exponents = exponent.GetShapeSize();
    AIC_GIVE(power, bases > exponents ? base : exponent, typeSize,
             isInteger * kIntegers | (bases == 1 || exponents == 1) * kWithScalar);
}

inline void GetPowerTmpBufferFactorSize(bool isBaseTensor, bool isExponentTensor, bool isInteger,
                                        uint32_t typeSize, uint32_t &factor, uint32_t &extra) {
    using namespace aicsim::sizes;
    uint32_t options = isInteger * kIntegers | !(isBaseTensor && isExponentTensor) * kWithScalar;
    give_factor(power, query({}, typeSize, options), factor, extra);
}

inline void GetSwiGLUMaxMinTmpSize(const TensorShape &shape, uint32_t typeSize, uint32_t &max,
                                   uint32_t &min, bool) {
    GetSwiGLUMaxMinTmpSize(shape, typeSize, false, max, min);
}

inline void GetGeluMaxMinTmpSize(const TensorShape &shape, uint32_t typeSize, uint32_t &max,
                                 uint32_t &min) {
    GetGeluMaxMinTmpSize(shape, typeSize, false, max, min);
}

inline uint32_t GetGeluMaxTmpSize(const TensorShape &shape, uint32_t typeSize) {
    uint32_t max, min;
    GetGeluMaxMinTmpSize(shape, typeSize, max, min);
    return max;
}

inline uint32_t GetGeluMinTmpSize(const TensorShape &shape, uint32_t typeSize) {
    return aicsim::needs::gelu(aicsim::sizes::query(shape, typeSize)).least;
}

inline void GetSiluTmpSize(const TensorShape &, uint32_t, bool, uint32_t &max, uint32_t &min) {
    max = min = 0;
}

inline void GetSwishTmpSize(const TensorShape &, uint32_t, bool, uint32_t &max, uint32_t &min) {
    max = min = 0;
}

inline void GetArangeMaxMinTmpSize(uint32_t &max, uint32_t &min) {
    max = min = 0;
}

inline void GetArithProgressionMaxMinTmpSize(uint32_t &max, uint32_t &min) {
    max = min = 0;
}

#define AIC_RESCALING_SIZES(Name, need)                                                          \
    inline bool Get##Name##MaxMinTmpSize(const TensorShape &shape, uint32_t typeSize,            \
                                         uint32_t &max, uint32_t &min) {                         \
        AIC_GIVE(need, shape, typeSize);                                                         \
    }                                                                                            \
    inline void Get##Name##TmpBufferFactorSize(uint32_t &factor, uint32_t &extra) {              \
        factor = 2;                                                                              \
        extra = 0;                                                                               \
    }                                                                                            \
    inline void Get##Name##TmpBufferFactorSize(const TensorShape &shape, uint32_t &factor,       \
                                               uint32_t &extra) {                                \
        factor = 1;                                                                              \
        extra = aicsim::needs::dequant({0, aicsim::sizes::columns(shape)}).most / sizeof(float); \
    }
AIC_RESCALING_SIZES(AscendQuant, quant)
AIC_RESCALING_SIZES(Quantize, quant)
AIC_RESCALING_SIZES(AscendDequant, dequant)
AIC_RESCALING_SIZES(Dequantize, dequant)
#undef AIC_RESCALING_SIZES

inline bool GetAscendAntiQuantMaxMinTmpSize(const TensorShape &shape, const TensorShape &scales,
                                            bool isTransposed, TensorDataType,
                                            TensorDataType output, uint32_t &max, uint32_t &min) {
    constexpr int kHalf = 1;
    if (int(output) == kHalf)
        return aicsim::sizes::give({}, max, min);
    AIC_GIVE(anti_quant, shape, 1,
             (scales.GetShapeSize() == 1) * kWithScalar | !isTransposed * kLastAxis);
}

inline void GetAntiQuantizeMaxMinTmpSize(const TensorShape &, const TensorShape &, bool,
                                         TensorDataType, TensorDataType, uint32_t &max,
                                         uint32_t &min) {
    max = min = 0;
}

/* The two functions that each give one result of another. */
#define AIC_ONE_BY_ONE(Name)                                                                  \
    template <typename... Arguments>                                                          \
    uint32_t Get##Name##MaxTmpSize(const TensorShape &shape, const Arguments &...arguments) { \
        uint32_t max, min;                                                                    \
        return Get##Name##MaxMinTmpSize(shape, arguments..., max, min), max;                  \
    }                                                                                         \
    template <typename... Arguments>                                                          \
    uint32_t Get##Name##MinTmpSize(const TensorShape &shape, const Arguments &...arguments) { \
        uint32_t max, min;                                                                    \
        return Get##Name##MaxMinTmpSize(shape, arguments..., max, min), min;                  \
    }
AIC_ONE_BY_ONE(AscendAntiQuant)

inline void GetAntiQuantizeTmpBufferFactorSize(const TensorShape &, const TensorShape &,
                                               TensorDataType, TensorDataType, uint32_t &factor,
                                               uint32_t &extra) {
    factor = extra = 0;
}

inline void GetAscendAntiQuantTmpBufferFactorSize(const TensorShape &shape,
                                                  const TensorShape &scales, bool isTransposed,
                                                  TensorDataType, TensorDataType output,
                                                  uint32_t &factor, uint32_t &extra) {
    using namespace aicsim::sizes;
    constexpr int kHalf = 1;
    auto count = uint32_t(scales.GetShapeSize());
    factor = int(output) != kHalf && count == 1;
    extra = int(output) == kHalf || count == 1 ? 0
            : isTransposed                     ? count * (kRepeat + 2 * kBlock)
                                               : 2 * kWide * count + rows(shape) * kRepeat;
}

inline bool GetDropOutMaxMinTmpSize(const TensorShape &shape, uint32_t typeSize, bool,
                                    uint32_t &max, uint32_t &min) {
    AIC_GIVE(drop_out, shape, typeSize);
}
AIC_ONE_BY_ONE(DropOut)

inline bool GetSelectMaxMinTmpSize(const TensorShape &, const TensorShape &, uint32_t,
                                   const TensorShape &mask, uint32_t maskTypeSize, bool,
                                   uint32_t &max, uint32_t &min) {
    AIC_GIVE(select, mask, maskTypeSize);
}
inline constexpr auto &GetSelectWithBytesMaskMaxMinTmpSize = GetSelectMaxMinTmpSize;
AIC_ONE_BY_ONE(Select)
AIC_ONE_BY_ONE(SelectWithBytesMask)
#undef AIC_ONE_BY_ONE

} // namespace AscendC

#endif
