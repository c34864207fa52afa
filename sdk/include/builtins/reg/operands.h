/* The register types under the compiler's names, and how builtins take their operands. */
#ifndef AICSIM_BUILTINS_REG_OPERANDS_H
#define AICSIM_BUILTINS_REG_OPERANDS_H

#include "builtins/reg/modes.h"

/* The bytes of a register, and its elements of each width. */
#define CCE_VL AIC_VREG_BYTES
constexpr uint32_t ELE_CNT_B8 = CCE_VL, ELE_CNT_B16 = CCE_VL / 2, ELE_CNT_B32 = CCE_VL / 4;

/* clang-format off */
#define AIC_REGISTER_TYPES(X)                                                                 \
    X(f32, float) X(f16, half) X(bf16, bfloat16_t) X(s8, int8_t) X(u8, uint8_t)               \
    X(s16, int16_t) X(u16, uint16_t) X(s32, int32_t) X(u32, uint32_t) X(s64, int64_t)         \
    X(u64, uint64_t) X(s4x2, int4x2_t) X(f8e4m3, float8_e4m3_t) X(f8e5m2, float8_e5m2_t)      \
    X(f8e8m0, float8_e8m0_t) X(hif8, hifloat8_t) X(f4e2m1x2, float4_e2m1x2_t)                 \
    X(f4e1m2x2, float4_e1m2x2_t)
/* clang-format on */

#define X(suffix, T) using vector_##suffix = aic_vector<T>;
AIC_REGISTER_TYPES(X)
#undef X

namespace __cce_simd {

/* An operand is a register, or a library's object that converts to a reference to one. */
#define X(suffix, T) __aicore__ T element_of(aic_vector<T> &);
AIC_REGISTER_TYPES(X)
#undef X
#undef AIC_REGISTER_TYPES

template <typename R> __aicore__ std::remove_cv_t<std::remove_reference_t<R>> &variable_of();
template <typename R> using Element = decltype(element_of(variable_of<R>()));
template <typename R> constexpr aic_type kType = AIC_TYPE_OF(Element<R>);
template <typename R> constexpr aic_type kBits = AIC_BITS_OF(Element<R>);

template <typename R> AIC_API aic_vector<Element<R>> &the(const R &operand) {
    return const_cast<R &>(operand);
}

/* A scalar operand as the bits of one of R's elements. A narrow float can be given as bits. */
template <typename R, typename S> AIC_API uint64_t scalar_for(S value) {
    using T = Element<R>;
    if constexpr (std::is_class_v<T>)
        return uint8_t(AIC_BITS(value));
    else if constexpr (sizeof(T) == 2 && !std::is_integral_v<T> && !std::is_same_v<T, S>)
        return AIC_BITS(static_cast<T>(static_cast<float>(value)));
    else
        return AIC_BITS(static_cast<T>(value));
}

/* Instructions clear the disabled lanes. Keeping them takes one more. */
template <Mode mode, typename T>
AIC_API void commit(aic_vector<T> &dst, const aic_vector<T> &result, const vector_bool &mask) {
    if constexpr (mode == Mode::MERGING_VALUE)
        AIC_WRITE(AIC_ROW(select, AIC_BITS_OF(T), 0), dst, AIC_V(result), AIC_V(dst), AIC_V(mask));
    else
        dst.bits = result.bits;
}

template <typename E> AIC_API void advance(E *&pointer, int64_t bytes) {
    pointer = (E *)(uintptr_t(pointer) + bytes);
}

} // namespace __cce_simd

/* How the builtins declare and use their operands. */
#define AIC_MODE(Kind, name) std::integral_constant<__cce_simd::Kind, name>
#define AIC_ELEMENT_OF(R) __cce_simd::Element<R>
#define AIC_IS_REGISTER(R) typename = AIC_ELEMENT_OF(R)
#define AIC_R(operand) __cce_simd::the(operand)
#define AIC_IN(operand) AIC_V(AIC_R(operand))
#define AIC_MASK const vector_bool &mask

#endif
