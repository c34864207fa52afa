/* Scratch sizes of the calls that work element by element. */
#ifndef AICSIM_TILING_LIBRARY_ELEMENTWISE_H
#define AICSIM_TILING_LIBRARY_ELEMENTWISE_H

#include "tiling/library/sizes.h"

namespace AscendC {

/* `values` is how many f32 the call keeps for an element. A platform or a configuration, which
 * some of these take first, changes nothing. */
#define AIC_SIZES(Name, values)                                                                   \
    inline bool Get##Name##MaxMinTmpSize(const TensorShape &shape, uint32_t, bool, uint32_t &max, \
                                         uint32_t &min) {                                         \
        return aicsim::sizes::of_elements(shape, values).give(max, min);                          \
    }                                                                                             \
    template <typename Unused>                                                                    \
    bool Get##Name##MaxMinTmpSize(const Unused &, const TensorShape &shape, uint32_t, bool,       \
                                  uint32_t &max, uint32_t &min) {                                 \
        return aicsim::sizes::of_elements(shape, values).give(max, min);                          \
    }                                                                                             \
    inline void Get##Name##TmpBufferFactorSize(uint32_t typeSize, uint32_t &factor,               \
                                               uint32_t &extra) {                                 \
        factor = ((values) * 4 + typeSize - 1) / typeSize;                                        \
        extra = 0;                                                                                \
    }                                                                                             \
    template <typename Unused>                                                                    \
    void Get##Name##TmpBufferFactorSize(const Unused &, uint32_t typeSize, uint32_t &factor,      \
                                        uint32_t &extra) {                                        \
        Get##Name##TmpBufferFactorSize(typeSize, factor, extra);                                  \
    }
AIC_SIZES(Floor, 1)
AIC_SIZES(Ceil, 1)
AIC_SIZES(Round, 1)
AIC_SIZES(Trunc, 1)
AIC_SIZES(Rint, 1)
AIC_SIZES(Frac, 2)
AIC_SIZES(Log, 0)
AIC_SIZES(Log2, 2)
AIC_SIZES(Log10, 0)
AIC_SIZES(Exp, 0)
AIC_SIZES(Axpy, 0)
AIC_SIZES(Clamp, 0)
AIC_SIZES(Xor, 0)
AIC_SIZES(ReduceXorSum, 0)
AIC_SIZES(Sign, 3)
AIC_SIZES(Sin, 6)
AIC_SIZES(Cos, 7)
AIC_SIZES(SinCos, 7)
AIC_SIZES(Tan, 7)
AIC_SIZES(Asin, 7)
AIC_SIZES(Acos, 7)
AIC_SIZES(Atan, 6)
AIC_SIZES(Sinh, 5)
AIC_SIZES(Cosh, 3)
AIC_SIZES(Tanh, 6)
AIC_SIZES(Asinh, 7)
AIC_SIZES(Acosh, 6)
AIC_SIZES(Atanh, 7)
AIC_SIZES(Erf, 5)
AIC_SIZES(Erfc, 5)
AIC_SIZES(Lgamma, 9)
AIC_SIZES(Digamma, 11)
AIC_SIZES(Hypot, 6)
AIC_SIZES(Fmod, 8)
AIC_SIZES(Fma, 1)
AIC_SIZES(Sigmoid, 2)
AIC_SIZES(Gelu, 3)
AIC_SIZES(GeGLU, 3)
AIC_SIZES(ReGlu, 3)
AIC_SIZES(SwiGLU, 3)
AIC_SIZES(IsNan, 0)
AIC_SIZES(IsInf, 0)
AIC_SIZES(Where, 0)
AIC_SIZES(BitwiseAnd, 0)
AIC_SIZES(BitwiseOr, 0)
AIC_SIZES(BitwiseXor, 0)
AIC_SIZES(BitwiseNot, 0)
AIC_SIZES(LogicalAnd, 0)
AIC_SIZES(LogicalAnds, 0)
AIC_SIZES(LogicalOr, 0)
AIC_SIZES(LogicalOrs, 0)
AIC_SIZES(LogicalXor, 0)
AIC_SIZES(LogicalNot, 0)
#undef AIC_SIZES

inline void GetPowerMaxMinTmpSize(const TensorShape &base, const TensorShape &exponent,
                                  bool isInteger, uint32_t, bool, uint32_t &max, uint32_t &min) {
    const TensorShape &shape = base.GetShapeSize() > exponent.GetShapeSize() ? base : exponent;
    aicsim::sizes::of_elements(shape, isInteger ? 0 : 10).give(max, min);
}

inline void GetPowerTmpBufferFactorSize(bool, bool, bool isInteger, uint32_t typeSize,
                                        uint32_t &factor, uint32_t &extra) {
    factor = isInteger ? 0 : 10 * 4 / typeSize;
    extra = 0;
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

inline uint32_t GetGeluMinTmpSize(const TensorShape &, uint32_t typeSize) {
    return GetGeluMaxTmpSize(TensorShape(), typeSize);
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

/* Each direction of quantisation keeps two values. */
#define AIC_RESCALING_SIZES(Name)                                                           \
    inline void Get##Name##MaxMinTmpSize(const TensorShape &shape, uint32_t, uint32_t &max, \
                                         uint32_t &min) {                                   \
        aicsim::sizes::of_elements(shape, 2).give(max, min);                                \
    }                                                                                       \
    inline void Get##Name##TmpBufferFactorSize(uint32_t &factor, uint32_t &extra) {         \
        factor = 4;                                                                         \
        extra = 0;                                                                          \
    }                                                                                       \
    inline void Get##Name##TmpBufferFactorSize(const TensorShape &, uint32_t &factor,       \
                                               uint32_t &extra) {                           \
        factor = 2;                                                                         \
        extra = 0;                                                                          \
    }
AIC_RESCALING_SIZES(AscendQuant)
AIC_RESCALING_SIZES(Quantize)
AIC_RESCALING_SIZES(AscendDequant)
AIC_RESCALING_SIZES(Dequantize)
#undef AIC_RESCALING_SIZES

inline uint32_t GetAscendAntiQuantMaxTmpSize(const TensorShape &shape, const TensorShape &, bool,
                                             TensorDataType, TensorDataType) {
    return aicsim::sizes::of_elements(shape, 2).most;
}

inline uint32_t GetAscendAntiQuantMinTmpSize(const TensorShape &shape, const TensorShape &, bool,
                                             TensorDataType, TensorDataType) {
    return aicsim::sizes::of_elements(shape, 2).least;
}

inline void GetAscendAntiQuantMaxMinTmpSize(const TensorShape &shape, const TensorShape &, bool,
                                            TensorDataType, TensorDataType, uint32_t &max,
                                            uint32_t &min) {
    aicsim::sizes::of_elements(shape, 2).give(max, min);
}
inline constexpr auto &GetAntiQuantizeMaxMinTmpSize = GetAscendAntiQuantMaxMinTmpSize;

inline void GetAntiQuantizeTmpBufferFactorSize(const TensorShape &, const TensorShape &,
                                               TensorDataType, TensorDataType, uint32_t &factor,
                                               uint32_t &extra) {
    factor = 8;
    extra = 0;
}

inline void GetAscendAntiQuantTmpBufferFactorSize(const TensorShape &shape,
                                                  const TensorShape &scales, bool,
                                                  TensorDataType input, TensorDataType output,
                                                  uint32_t &factor, uint32_t &extra) {
    GetAntiQuantizeTmpBufferFactorSize(shape, scales, input, output, factor, extra);
}

/* A mask's element becomes a float and a bit, 256 at a time. */
inline uint32_t GetDropOutMaxTmpSize(const TensorShape &shape, uint32_t, bool) {
    return aicsim::sizes::round_up(shape.GetShapeSize(), 256) / 256 * (256 * 2 + 32);
}

inline uint32_t GetDropOutMinTmpSize(const TensorShape &, uint32_t, bool) {
    return 256 * 2 + 32;
}

inline void GetDropOutMaxMinTmpSize(const TensorShape &shape, uint32_t typeSize, bool,
                                    uint32_t &max, uint32_t &min) {
    max = GetDropOutMaxTmpSize(shape, typeSize, false);
    min = GetDropOutMinTmpSize(shape, typeSize, false);
}

inline uint32_t GetSelectMaxTmpSize(const TensorShape &, const TensorShape &, uint32_t,
                                    const TensorShape &mask, uint32_t maskTypeSize, bool) {
    return GetDropOutMaxTmpSize(mask, 0, false) * (maskTypeSize == 4 ? 2 : 1);
}

inline uint32_t GetSelectMinTmpSize(const TensorShape &, const TensorShape &, uint32_t,
                                    const TensorShape &mask, uint32_t maskTypeSize, bool) {
    return GetDropOutMinTmpSize(mask, 0, false) * (maskTypeSize == 4 ? 2 : 1);
}

inline void GetSelectMaxMinTmpSize(const TensorShape &src0, const TensorShape &src1,
                                   uint32_t typeSize, const TensorShape &mask,
                                   uint32_t maskTypeSize, bool, uint32_t &max, uint32_t &min) {
    max = GetSelectMaxTmpSize(src0, src1, typeSize, mask, maskTypeSize, false);
    min = GetSelectMinTmpSize(src0, src1, typeSize, mask, maskTypeSize, false);
}
inline constexpr auto &GetSelectWithBytesMaskMaxTmpSize = GetSelectMaxTmpSize;
inline constexpr auto &GetSelectWithBytesMaskMinTmpSize = GetSelectMinTmpSize;
inline constexpr auto &GetSelectWithBytesMaskMaxMinTmpSize = GetSelectMaxMinTmpSize;

} // namespace AscendC

#endif
