/* The routines that the compiler calls to round to bfloat16, on the guest and on the host. */
#ifndef AICSIM_GUEST_BFLOAT16_H
#define AICSIM_GUEST_BFLOAT16_H

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(misc-definitions-in-headers): they are weak. */
__attribute__((weak)) __bf16 __truncsfbf2(float value) {
    unsigned bits;
    __builtin_memcpy(&bits, &value, sizeof bits);
    unsigned short rounded =
        __builtin_isnan(value) ? bits >> 16 | 0x40 : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
    __bf16 result;
    __builtin_memcpy(&result, &rounded, sizeof result);
    return result;
}

/* Rounding to the odd float first makes the two roundings act as one. */
__attribute__((weak)) __bf16 __truncdfbf2(double value) {
    float narrow = (float)value;
    unsigned bits;
    __builtin_memcpy(&bits, &narrow, sizeof bits);
    if (narrow != value && !__builtin_isnan(value))
        bits = (bits - (__builtin_fabs(narrow) > __builtin_fabs(value))) | 1;
    __builtin_memcpy(&narrow, &bits, sizeof narrow);
    return __truncsfbf2(narrow);
}
/* NOLINTEND(misc-definitions-in-headers) */

#ifdef __cplusplus
}
#endif

#endif
