/* Bit operations and conversions on the scalar unit. */
#ifndef AICSIM_BUILTINS_SCALAR_H
#define AICSIM_BUILTINS_SCALAR_H

#include "builtins/findings.h"

AIC_API int64_t bcnt1(uint64_t value) {
    return __builtin_popcountll(value);
}

AIC_API int64_t bcnt0(uint64_t value) {
    return bcnt1(~value);
}

AIC_API int64_t clz(uint64_t value) {
    return value ? __builtin_clzll(value) : 64;
}

AIC_API int64_t sff1(uint64_t value) {
    return value ? __builtin_ctzll(value) : -1;
}

AIC_API int64_t sff0(uint64_t value) {
    return sff1(~value);
}

/* How many bits below the sign repeat it, or -1 if all do. */
AIC_API int64_t sflbits(int64_t value) {
    return value == 0 || value == -1 ? -1 : __builtin_clrsbll(value);
}

AIC_API uint64_t sbitset1(uint64_t bits, int64_t index) {
    return bits | UINT64_C(1) << (index & 63);
}

AIC_API uint64_t sbitset0(uint64_t bits, int64_t index) {
    return bits & ~(UINT64_C(1) << (index & 63));
}

/* These saturate, as RISC-V does, but turn NaN into 0. */
#define AIC_FLOAT_TO_INT(suffix, rounding)                                 \
    AIC_API int32_t conv_f322s32##suffix(float value) {                    \
        int32_t result = 0;                                                \
        AIC_ASM("fcvt.w.s %0, %1, " rounding : "=r"(result) : "f"(value)); \
        return __builtin_isnan(value) ? 0 : result;                        \
    }
AIC_FLOAT_TO_INT(r, "rne")
AIC_FLOAT_TO_INT(a, "rmm")
AIC_FLOAT_TO_INT(f, "rdn")
AIC_FLOAT_TO_INT(c, "rup")
#undef AIC_FLOAT_TO_INT

/* Rounds towards zero, then sets the last bit if anything was lost. */
AIC_API half conv_f322f16o(float value) {
    half result = 0;
    AIC_ASM("fcvt.h.s %0, %1, rtz" : "=f"(result) : "f"(value));
    uint16_t bits = (uint16_t)(AIC_BITS(result) | ((float)result != value));
    __builtin_memcpy(&result, &bits, sizeof result);
    return result;
}

AIC_API void trap(void) {
    AIC_FAIL(ASSERT, "the kernel called trap");
}

/* Kernels make on-chip pointers with this. */
AIC_API uint64_t get_imm(uint64_t value) {
    return value;
}

#ifndef likely
#define likely(condition) __builtin_expect(!!(condition), 1)
#define unlikely(condition) __builtin_expect(!!(condition), 0)
#endif

/* The empty pack makes these lose any tie with a kernel's own, or with the standard library's. */
#ifdef __cplusplus
template <typename A, typename B, typename... None, typename = char[sizeof...(None) == 0]>
AIC_API auto min(A a, B b, None...) -> decltype(a < b ? A() : B()) {
    return b < a ? b : a;
}

template <typename A, typename B, typename... None, typename = char[sizeof...(None) == 0]>
AIC_API auto max(A a, B b, None...) -> decltype(a < b ? A() : B()) {
    return a < b ? b : a;
}
#endif

#endif
