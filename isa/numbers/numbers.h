/* Conversions between the element types, one value at a time. A value's bits are the low bits of
 * a uint64_t; the others are ignored on the way in and zero on the way out. NaN results are the
 * positive quiet NaN with no payload. */
#ifndef AIC_ISA_NUMBERS_H
#define AIC_ISA_NUMBERS_H

#include "isa/rounding.h"
#include "isa/table.h"

#define AIC_SIGNED_TYPES (AIC_T(I4) | AIC_T(I8) | AIC_T(I16) | AIC_T(I32) | AIC_T(I64))
#define AIC_INTEGER_TYPES (AIC_SIGNED_TYPES | AIC_BITS_8_16_32 | AIC_T(U64))

#define AIC_F16_MAX 65504.0F
#define AIC_BF16_MAX 0x1.fep127F

/* A sign, a biased exponent and a mantissa, with subnormals. Codes leave out the sign. */
typedef struct {
    int mantissa_bits;
    int bias;
    uint32_t largest;
    uint32_t overflow; /* infinity, or what stands in for it */
    uint32_t nan;
} aic_float_format;

/* All zero for the types that are not of this kind: integers, HiF8 and E8M0. */
extern const aic_float_format aic_float_formats[AIC_TYPE_COUNT];

static inline bool aic_is_integer(aic_type type) {
    return AIC_INTEGER_TYPES >> type & 1;
}

static inline bool aic_is_signed_integer(aic_type type) {
    return AIC_SIGNED_TYPES >> type & 1;
}

static inline bool aic_is_half_width_float(aic_type type) {
    return type == AIC_F16 || type == AIC_BF16;
}

/* Exact, except for 64-bit integers beyond 2^53. */
double aic_decode(aic_type type, uint64_t bits);

/* Rounds once. f32 never saturates and the 4-bit floats always do. */
uint64_t aic_encode(aic_type type, double value, aic_rounding rounding, aic_saturation saturation);

/* Rounds once. An integer that widens always saturates. */
uint64_t aic_convert(aic_type to, aic_type from, uint64_t bits, aic_rounding rounding,
                     aic_saturation saturation);

double aic_round_to_integer(double value, aic_rounding rounding);

/* What CTRL asks of a conversion into `type`. */
static inline aic_saturation aic_ctrl_saturation(uint64_t ctrl, aic_type type) {
    if (ctrl & (aic_is_integer(type) ? AIC_CTRL_CAST_WRAPS : AIC_CTRL_KEEP_INF_NAN))
        return AIC_OVERFLOW;
    bool is_fp8 = type == AIC_E4M3 || type == AIC_E5M2;
    return is_fp8 && ctrl & AIC_CTRL_FP8_KEEP_NAN ? AIC_SATURATE_KEEP_NAN : AIC_SATURATE;
}

/* Element `index` of an array of `bits`-bit elements. The first of two 4-bit ones is the low. */
static inline uint64_t aic_get_element(const void *array, size_t index, unsigned bits) {
    switch (bits) {
    case 4:
        return ((const uint8_t *)array)[index / 2] >> index % 2 * 4 & 15;
    case 8:
        return ((const uint8_t *)array)[index];
    case 16:
        return ((const uint16_t *)array)[index];
    case 32:
        return ((const uint32_t *)array)[index];
    default:
        return ((const uint64_t *)array)[index];
    }
}

static inline void aic_set_element(void *array, size_t index, unsigned bits, uint64_t value) {
    if (bits == 4) {
        uint8_t *pair = (uint8_t *)array + index / 2;
        *pair = index % 2 ? (*pair & 0x0f) | value << 4 : (*pair & 0xf0) | (value & 15);
    } else if (bits == 8) {
        ((uint8_t *)array)[index] = value;
    } else if (bits == 16) {
        ((uint16_t *)array)[index] = value;
    } else if (bits == 32) {
        ((uint32_t *)array)[index] = value;
    } else {
        ((uint64_t *)array)[index] = value;
    }
}

#endif
