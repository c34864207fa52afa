/* HiFloat8, whose mantissa narrows as the exponent moves away from zero. */
#ifndef AIC_ISA_HIF8_H
#define AIC_ISA_HIF8_H

#include "isa/numbers/numbers.h"

enum {
    AIC_HIF8_SIGN = 0x80,
    AIC_HIF8_NAN = 0x80,
    AIC_HIF8_INFINITE = 0x6f,
    AIC_HIF8_LARGEST = 0x6e
};
enum {
    AIC_HIF8_LEAST_EXPONENT = -22,
    AIC_HIF8_LEAST_NORMAL_EXPONENT = -15,
    AIC_HIF8_MOST_EXPONENT = 15
};

double aic_hif8_decode(uint8_t bits);

/* Hybrid rounding takes its threshold from the low bits of the source, so it needs its type. */
uint8_t aic_hif8_encode(double value, aic_type source, aic_rounding rounding,
                        aic_saturation saturation);

#endif
