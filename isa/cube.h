/* The values that the cube's operands and special registers take. */
#ifndef AIC_ISA_CUBE_H
#define AIC_ISA_CUBE_H

#include <stdint.h>

/* A fractal has this many rows. One of L0C has as many columns. */
#define AIC_FRACTAL_ROWS 16

/* What Mmad adds its products to. */
typedef enum { AIC_FROM_L0C, AIC_FROM_BIAS, AIC_FROM_ZERO } aic_mmad_start;

/* How Fixpipe lays out what it writes. NZ_SPLIT has 8 columns in each fractal. */
typedef enum { AIC_OUT_NZ, AIC_OUT_ND, AIC_OUT_DN, AIC_OUT_NZ_SPLIT } aic_fixpipe_layout;

/* Which vector cores Fixpipe writes to. */
typedef enum { AIC_ONE_TARGET, AIC_HALVE_ROWS, AIC_HALVE_COLUMNS } aic_fixpipe_targets;

typedef enum { AIC_RELU_OFF, AIC_RELU_PLAIN, AIC_RELU_LEAKY } aic_fixpipe_relu;

/* Fixpipe's conversions: X(name, number, source type, result type, scaling, feature). The scaling
 * is NONE, by one word for the TILE, or by one for each COLUMN. That word says whether an 8-bit
 * result is signed. The two that only shift are 12 and 13 on older hardware. */
#define AIC_QUANT_MODES(X)                                         \
    X(NoQuant, 0, NONE, NONE, NONE, base)                          \
    X(F322F16, 1, F32, F16, NONE, base)                            \
    X(VQF322HIF8_PRE, 2, F32, HIF8, COLUMN, extended_types)        \
    X(QF322HIF8_PRE, 3, F32, HIF8, TILE, extended_types)           \
    X(VQF322HIF8_PRE_HYBRID, 4, F32, HIF8, COLUMN, extended_types) \
    X(QF322HIF8_PRE_HYBRID, 5, F32, HIF8, TILE, extended_types)    \
    X(VREQ8, 8, I32, I8, COLUMN, base)                             \
    X(REQ8, 9, I32, I8, TILE, base)                                \
    X(VDEQF16, 10, I32, F16, COLUMN, base)                         \
    X(DEQF16, 11, I32, F16, TILE, base)                            \
    X(VQF322FP8_PRE, 12, F32, E4M3, COLUMN, extended_types)        \
    X(QF322FP8_PRE, 13, F32, E4M3, TILE, extended_types)           \
    X(VQF322F32_PRE, 14, F32, F32, COLUMN, extended_types)         \
    X(QF322F32_PRE, 15, F32, F32, TILE, extended_types)            \
    X(F322BF16, 16, F32, BF16, NONE, base)                         \
    X(VREQ4, 21, I32, I4, COLUMN, base)                            \
    X(REQ4, 22, I32, I4, TILE, base)                               \
    X(VQF322B8_PRE, 23, F32, I8, COLUMN, base)                     \
    X(QF322B8_PRE, 24, F32, I8, TILE, base)                        \
    X(VQF322S4_PRE, 25, F32, I4, COLUMN, base)                     \
    X(QF322S4_PRE, 26, F32, I4, TILE, base)                        \
    X(VQF322F16_PRE, 31, F32, F16, COLUMN, extended_types)         \
    X(QF322F16_PRE, 32, F32, F16, TILE, extended_types)            \
    X(VQF322BF16_PRE, 33, F32, BF16, COLUMN, extended_types)       \
    X(QF322BF16_PRE, 34, F32, BF16, TILE, extended_types)          \
    X(VQS322BF16_PRE, 35, I32, BF16, COLUMN, extended_types)       \
    X(QS322BF16_PRE, 36, I32, BF16, TILE, extended_types)          \
    X(VSHIFTS322S16, 37, I32, I16, COLUMN, base)                   \
    X(SHIFTS322S16, 38, I32, I16, TILE, base)

typedef enum {
#define X(name, number, ...) AIC_QUANT_##name = (number),
    AIC_QUANT_MODES(X)
#undef X
        AIC_QUANT_LIMIT
} aic_quant_mode;

typedef enum { AIC_SCALE_NONE, AIC_SCALE_TILE, AIC_SCALE_COLUMN } aic_quant_scaling;

/* FPC holds two places in the fixpipe buffer, eight bits each, in units of AIC_FPC_UNIT bytes. */
#define AIC_FPC_UNIT 128
#define AIC_FPC_QUANT_SHIFT 8
#define AIC_FPC_CLEAR_UNIT_FLAGS (UINT64_C(1) << 63)

/* The MX scales of the fractals at offset x of L0A or L0B are at x / 16 of their own buffer, and
 * the sparse indices of those in L0B at x / 4 of theirs. */
#define AIC_SCALE_RATIO 16
#define AIC_INDEX_RATIO 4

#endif
