/* Casts and quantisation. */
#ifndef AICSIM_ASCENDC_VECTOR_CONVERT_H
#define AICSIM_ASCENDC_VECTOR_CONVERT_H

#include "ascendc/vector/lanes.h"

namespace aicsim {

template <typename D, typename S> AIC_API VectorOp conversion(AscendC::RoundMode mode) {
    return arithmetic<D, S>(AIC_OP_vconv, uint8_t(mode));
}

template <typename D, typename S> AIC_API VectorOp dequantisation(bool by_table, bool high_half) {
    if (kTypeOf<S> == AIC_I32)
        return arithmetic<D, S>(AIC_OP_vconv);
    return arithmetic<D, S>(AIC_OP_vdeq8,
                            (by_table ? AIC_DEQ_TABLE : 0) | (high_half ? AIC_DEQ_HIGH_HALF : 0));
}

} // namespace aicsim

namespace AscendC {

template <typename T, typename U>
AIC_API void Cast(const LocalTensor<T> &dst, const LocalTensor<U> &src, RoundMode mode,
                  uint32_t count) {
    if constexpr (aicsim::kIsComplex<T> && aicsim::kIsComplex<U>)
        return Cast(dst.template ReinterpretCast<typename T::EleType>(),
                    src.template ReinterpretCast<typename U::EleType>(), mode, 2 * count);
    aicsim::rules::check_cast<aicsim::kTypeOf<U>, aicsim::kTypeOf<T>>(mode);
    if constexpr (aicsim::kTypeOf<T> == AIC_I4 || aicsim::kTypeOf<U> == AIC_I4)
        aicsim::rules::check_limits<aicsim::rules::kHalfBytes>(count);
    aicsim::issue(aicsim::conversion<T, U>(mode), aicsim::Lanes::first(count),
                  aicsim::offset_of(dst), aicsim::offset_of(src), aicsim::dense_unary<T, U>());
}

template <typename T, typename U, bool isSetMask = true>
AIC_API void Cast(const LocalTensor<T> &dst, const LocalTensor<U> &src, RoundMode mode,
                  aicsim::LaneMask mask, uint8_t repeat, const UnaryRepeatParams &strides) {
    aicsim::rules::check_cast<aicsim::kTypeOf<U>, aicsim::kTypeOf<T>>(mode);
    aicsim::issue(aicsim::conversion<T, U>(mode), aicsim::Lanes::masked(mask, repeat, isSetMask),
                  aicsim::offset_of(dst), aicsim::offset_of(src), strides);
}

template <typename T, RoundMode mode>
AIC_API void Truncate(const LocalTensor<T> &dst, const LocalTensor<T> &src, uint32_t count) {
    AIC_COUNTED_FORM(Truncate, T);
    aicsim::issue(aicsim::conversion<T, T>(mode), aicsim::Lanes::first(count),
                  aicsim::offset_of(dst), aicsim::offset_of(src), UnaryRepeatParams());
}

template <typename = BinaryDefaultType, typename = BinaryDefaultType,
          const BinaryConfig &config = DEFAULT_BINARY_CONFIG, typename T, typename A, typename B>
AIC_API void MulsCast(const LocalTensor<T> &dst, const A &src0, const B &src1, uint32_t count) {
    using Operands = aicsim::ScalarOperands<A, B, config>;
    using U = typename Operands::Element;
    AIC_COUNTED_FORM(MulsCast, U);
    AIC_RESULT(MulsCast, T, U);
    aicsim::VectorOp op = aicsim::arithmetic<T, U>(AIC_OP_vmuls, AIC_ROUND_AWAY);
    uint32_t src = Operands::split(op, src0, src1);
    aicsim::issue(op, aicsim::Lanes::first(count), aicsim::offset_of(dst), src,
                  aicsim::dense_unary<T, U>());
}

template <typename = BinaryDefaultType, typename = BinaryDefaultType,
          const BinaryConfig &config = DEFAULT_BINARY_CONFIG, typename T, typename A, typename B>
AIC_API void FusedMulsCast(const LocalTensor<T> &dst, const A &src0, const B &src1,
                           uint32_t count) {
    MulsCast<T, void, config>(dst, src0, src1, count);
}

constexpr uint8_t VDEQ_TENSOR_SIZE = AIC_DEQ_TABLE_WORDS;

struct VdeqInfo {
    constexpr VdeqInfo() {}
    constexpr VdeqInfo(const float scales[], const int16_t offsets[], const bool signModes[]) {
        for (int i = 0; i < VDEQ_TENSOR_SIZE; i++) {
            vdeqScale[i] = scales[i];
            vdeqOffset[i] = offsets[i];
            vdeqSignMode[i] = signModes[i];
        }
    }

    float vdeqScale[VDEQ_TENSOR_SIZE] = {};
    int16_t vdeqOffset[VDEQ_TENSOR_SIZE] = {};
    bool vdeqSignMode[VDEQ_TENSOR_SIZE] = {};
};

AIC_API void SetDeqScale(half scale) {
    aic_set_spr(AIC_SPR_DEQSCALE, AIC_BITS(scale));
}

AIC_API void SetDeqScale(float scale, int16_t offset, bool signMode) {
    aic_set_spr(AIC_SPR_DEQSCALE, aic_deq_word(scale, offset, signMode));
}

template <typename T> AIC_API void SetDeqScale(const LocalTensor<T> &table, const VdeqInfo &info) {
    aic_set_deq_table(reinterpret_cast<uint64_t *>(table.GetPhyAddr()), info.vdeqScale,
                      info.vdeqOffset, info.vdeqSignMode);
}

/* 8-bit results fill half of each block, so they take as many blocks as their source. */
#define AIC_DEQUANT_FAMILY(Name)                                                                   \
    template <typename T, typename U, bool isVecDeq = true, bool halfBlock = true>                 \
    AIC_API void Name(const LocalTensor<T> &dst, const LocalTensor<U> &src, uint32_t count) {      \
        AIC_COUNTED_FORM(Name, U);                                                                 \
        AIC_RESULT(Name, T, U);                                                                    \
        aicsim::issue(aicsim::dequantisation<T, U>(isVecDeq, halfBlock),                           \
                      aicsim::Lanes::first(count), aicsim::offset_of(dst), aicsim::offset_of(src), \
                      sizeof(PrimT<T>) == 1 ? UnaryRepeatParams() : aicsim::dense_unary<T, U>());  \
    }                                                                                              \
    template <typename T, typename U, bool isSetMask = true, bool isVecDeq = true,                 \
              bool halfBlock = true>                                                               \
    AIC_API void Name(const LocalTensor<T> &dst, const LocalTensor<U> &src, aicsim::LaneMask mask, \
                      uint8_t repeat, const UnaryRepeatParams &strides) {                          \
        AIC_MASKED_FORM(Name, U);                                                                  \
        AIC_RESULT(Name, T, U);                                                                    \
        aicsim::issue(aicsim::dequantisation<T, U>(isVecDeq, halfBlock),                           \
                      aicsim::Lanes::masked(mask, repeat, isSetMask), aicsim::offset_of(dst),      \
                      aicsim::offset_of(src), strides);                                            \
    }
AIC_DEQUANT_FAMILY(CastDequant)
AIC_DEQUANT_FAMILY(CastDeq)
#undef AIC_DEQUANT_FAMILY

} // namespace AscendC

#endif
