/* Integer arithmetic on one host vector, for the casts that work on the bits of floats. */
#ifndef AIC_MODELS_LANES_WORDS_H
#define AIC_MODELS_LANES_WORDS_H

#include "isa/rounding.h"
#include "models/host/simd.h"

AIC_INLINE aic_vi32 aic_pick(aic_vi32 mask, aic_vi32 a, aic_vi32 b) {
    return (mask & a) | (~mask & b);
}

AIC_INLINE aic_vi32 aic_at_least(aic_vi32 x, int32_t least) {
    return aic_pick(x < least, aic_splat_i32(least), x);
}

AIC_INLINE aic_vi32 aic_at_most(aic_vi32 x, int32_t most) {
    return aic_pick(x > most, aic_splat_i32(most), x);
}

/* A magnitude over 2^shift, rounded. */
AIC_INLINE aic_vi32 aic_shift_rounding(aic_vu32 magnitude, aic_vi32 shift, aic_vi32 is_negative,
                                       aic_rounding rounding) {
    aic_vu32 lost = ((aic_vu32)aic_splat_i32(1) << shift) - 1;
    aic_vu32 bias = {0};
    if (rounding <= AIC_ROUND_RINT)
        bias = (lost + (magnitude >> shift & lost & 1)) >> 1;
    else if (rounding == AIC_ROUND_FLOOR)
        bias = lost & (aic_vu32)is_negative;
    else if (rounding == AIC_ROUND_CEIL)
        bias = lost & ~(aic_vu32)is_negative;
    else if (rounding == AIC_ROUND_ODD)
        bias = lost & ((magnitude >> shift & 1) - 1);
    else if (rounding != AIC_ROUND_TRUNC)
        bias = (lost + 1) >> 1;
    return (aic_vi32)((magnitude + bias) >> shift);
}

#endif
