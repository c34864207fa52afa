/* Bit operations and conversions on the scalar unit. */
#ifndef AICSIM_C_API_SYSTEM_SCALAR_H
#define AICSIM_C_API_SYSTEM_SCALAR_H

#include "aicsim/intrinsics.h"

AIC_API int64_t asc_popc(uint64_t value) {
    return __builtin_popcountll(value);
}

AIC_API int64_t asc_zero_bits_cnt(uint64_t value) {
    return asc_popc(~value);
}

AIC_API int64_t asc_clz(uint64_t value) {
    return value ? __builtin_clzll(value) : 64;
}

AIC_API int64_t asc_ffs(uint64_t value) {
    return value ? __builtin_ctzll(value) : -1;
}

AIC_API int64_t asc_ffz(uint64_t value) {
    return asc_ffs(~value);
}

/* How many bits below the sign repeat it, or -1 if all do. */
AIC_API int64_t asc_sflbits(int64_t value) {
    return value == 0 || value == -1 ? -1 : __builtin_clrsbll(value);
}

AIC_API uint64_t asc_set_nthbit(uint64_t bits, int64_t index) {
    return bits | UINT64_C(1) << (index & 63);
}

AIC_API uint64_t asc_clear_nthbit(uint64_t bits, int64_t index) {
    return bits & ~(UINT64_C(1) << (index & 63));
}

/* These saturate, as RISC-V does, but turn NaN into 0. */
#define AIC_FLOAT_TO_INT(suffix, rounding)                                 \
    AIC_API int32_t asc_float2int32_##suffix(float value) {                \
        int32_t result = 0;                                                \
        AIC_ASM("fcvt.w.s %0, %1, " rounding : "=r"(result) : "f"(value)); \
        return __builtin_isnan(value) ? 0 : result;                        \
    }
AIC_FLOAT_TO_INT(rn, "rne")
AIC_FLOAT_TO_INT(rna, "rmm")
AIC_FLOAT_TO_INT(rd, "rdn")
AIC_FLOAT_TO_INT(ru, "rup")
#undef AIC_FLOAT_TO_INT

#endif
