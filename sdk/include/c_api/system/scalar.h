/* Bit operations and conversions on the scalar unit. */
#ifndef AICSIM_C_API_SYSTEM_SCALAR_H
#define AICSIM_C_API_SYSTEM_SCALAR_H

#include "builtins/scalar.h"

#define AIC_SAME_AS(Result, name, Operand, builtin) \
    AIC_API Result name(Operand value) {            \
        return builtin(value);                      \
    }
AIC_SAME_AS(int64_t, asc_popc, uint64_t, bcnt1)
AIC_SAME_AS(int64_t, asc_zero_bits_cnt, uint64_t, bcnt0)
AIC_SAME_AS(int64_t, asc_clz, uint64_t, clz)
AIC_SAME_AS(int64_t, asc_ffs, uint64_t, sff1)
AIC_SAME_AS(int64_t, asc_ffz, uint64_t, sff0)
AIC_SAME_AS(int64_t, asc_sflbits, int64_t, sflbits)
AIC_SAME_AS(int32_t, asc_float2int32_rn, float, conv_f322s32r)
AIC_SAME_AS(int32_t, asc_float2int32_rna, float, conv_f322s32a)
AIC_SAME_AS(int32_t, asc_float2int32_rd, float, conv_f322s32f)
AIC_SAME_AS(int32_t, asc_float2int32_ru, float, conv_f322s32c)
#undef AIC_SAME_AS

AIC_API uint64_t asc_set_nthbit(uint64_t bits, int64_t index) {
    return sbitset1(bits, index);
}

AIC_API uint64_t asc_clear_nthbit(uint64_t bits, int64_t index) {
    return sbitset0(bits, index);
}

#endif
