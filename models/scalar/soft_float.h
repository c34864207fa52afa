/* IEEE 754 arithmetic in integers, as RISC-V defines it: every rounding mode, the exception flags,
 * canonical NaNs, and tininess detected after rounding. Values are bit patterns. */
#ifndef AIC_MODELS_SOFT_FLOAT_H
#define AIC_MODELS_SOFT_FLOAT_H

#include "isa/riscv/decode.h"
#include "isa/types.h"

#include <stdbool.h>

typedef struct {
    uint8_t bits;
    uint8_t fraction_bits;
} aic_soft_format;

/* The bits of fflags. */
enum {
    AIC_SOFT_INEXACT = 1,
    AIC_SOFT_UNDERFLOW = 2,
    AIC_SOFT_OVERFLOW = 4,
    AIC_SOFT_DIVIDE_BY_ZERO = 8,
    AIC_SOFT_INVALID = 16
};

typedef struct {
    aic_soft_format format; /* of the operands and the result, unless a function names another */
    aic_rv_rounding rounding;
    uint32_t *flags; /* exceptions are added to it */
} aic_soft_mode;

static inline uint64_t aic_soft_sign(aic_soft_format format) {
    return UINT64_C(1) << (format.bits - 1);
}

static inline uint64_t aic_soft_magnitude(aic_soft_format format, uint64_t value) {
    return value & (aic_soft_sign(format) - 1);
}

static inline uint64_t aic_soft_least_normal(aic_soft_format format) {
    return UINT64_C(1) << format.fraction_bits;
}

static inline uint64_t aic_soft_infinity(aic_soft_format format) {
    return aic_soft_sign(format) - aic_soft_least_normal(format);
}

static inline uint64_t aic_soft_canonical_nan(aic_soft_format format) {
    return aic_soft_infinity(format) | aic_soft_least_normal(format) >> 1;
}

static inline bool aic_soft_is_nan(aic_soft_format format, uint64_t value) {
    return aic_soft_magnitude(format, value) > aic_soft_infinity(format);
}

static inline bool aic_soft_is_signalling(aic_soft_format format, uint64_t value) {
    return aic_soft_is_nan(format, value) &&
           aic_soft_magnitude(format, value) < aic_soft_canonical_nan(format);
}

uint64_t aic_soft_add(aic_soft_mode mode, uint64_t a, uint64_t b);
uint64_t aic_soft_multiply(aic_soft_mode mode, uint64_t a, uint64_t b);
uint64_t aic_soft_multiply_add(aic_soft_mode mode, uint64_t a, uint64_t b, uint64_t c);
uint64_t aic_soft_divide(aic_soft_mode mode, uint64_t a, uint64_t b);
uint64_t aic_soft_square_root(aic_soft_mode mode, uint64_t a);
uint64_t aic_soft_convert(aic_soft_mode mode, aic_soft_format from, uint64_t a);

/* `type` is a 32- or 64-bit integer. Results out of its range saturate. */
uint64_t aic_soft_to_integer(aic_soft_mode mode, aic_type type, uint64_t a);
uint64_t aic_soft_from_integer(aic_soft_mode mode, aic_type type, uint64_t integer);

#endif
