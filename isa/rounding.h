/* How a conversion rounds, and what it does out of range. Guests include this too. */
#ifndef AIC_ISA_ROUNDING_H
#define AIC_ISA_ROUNDING_H

/* The order is part of the kernel ABI, and is that of Ascend C's RoundMode. */
typedef enum {
    AIC_ROUND_NONE, /* as RINT, where anything is lost */
    AIC_ROUND_RINT, /* to nearest, ties to even */
    AIC_ROUND_FLOOR,
    AIC_ROUND_CEIL,
    AIC_ROUND_AWAY, /* to nearest, ties away from zero */
    AIC_ROUND_TRUNC,
    AIC_ROUND_ODD,    /* truncates, then sets the last bit if anything was lost */
    AIC_ROUND_HYBRID, /* into HiF8: AWAY near 1, and elsewhere by the source's lowest bits */
    AIC_ROUND_COUNT
} aic_rounding;

typedef enum {
    AIC_OVERFLOW,         /* floats keep infinity and NaN; integers keep their low bits */
    AIC_SATURATE,         /* clamps to the finite range, and NaN becomes 0 */
    AIC_SATURATE_KEEP_NAN /* the same, but a float's NaN stays */
} aic_saturation;

#endif
