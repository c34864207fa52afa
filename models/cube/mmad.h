/* Where the matrices of an Mmad lie, and what they hold. */
#ifndef AIC_MODELS_CUBE_MMAD_H
#define AIC_MODELS_CUBE_MMAD_H

#include "models/cube/fractal.h"

/* Elements along K that share an MX scale. A fractal of scales has two for each of 16 lines. */
#define AIC_MX_GROUP 32
#define AIC_MX_FRACTAL_K (2 * AIC_MX_GROUP)

/* A factor is lines that run along K: the rows of A, or the columns of B. A fractal holds 32 bytes
 * of each of 16 lines. */
typedef struct {
    aic_type type;
    uint32_t offset;
    uint32_t lines;
    uint32_t k_fractals;
    uint32_t line_step; /* bytes from a fractal to the one with the next 16 lines */
    uint32_t k_step;    /* bytes from a fractal to the next along K */
    bool is_vector;     /* one contiguous line, with no fractals */
} aic_factor;

static inline aic_type aic_factor_type(const aic_op *op, aic_type type) {
    bool reinterprets = op->operation == AIC_OP_mmad && op->ctrl & AIC_CTRL_HIF8 &&
                        op->type == AIC_E4M3 && op->type2 == AIC_E4M3;
    return reinterprets ? AIC_HIF8 : type;
}

static inline aic_factor aic_nz_factor(aic_type type, uint32_t address, uint32_t lines,
                                       uint32_t k) {
    return (aic_factor){.type = type,
                        .offset = AIC_OFFSET(address),
                        .lines = lines,
                        .k_fractals = aic_groups(k, aic_fractal_columns(aic_type_bits(type))),
                        .line_step = AIC_FRACTAL_BYTES,
                        .k_step = aic_groups(lines, AIC_FRACTAL_ROWS) * AIC_FRACTAL_BYTES};
}

static inline aic_factor aic_left_factor(const aic_op *op, const aic_chip *chip) {
    const aic_mmad *mmad = &op->operands.mmad;
    aic_factor a = aic_nz_factor(aic_factor_type(op, op->type), mmad->a, mmad->m, mmad->k);
    if (mmad->m == 1 && !mmad->no_gemv && op->operation != AIC_OP_mmad_sparse) {
        a.is_vector = true;
        a.k_step = AIC_BLOCK_BYTES;
    } else if (!aic_chip_has(chip, AIC_FEATURE_nz_l0a)) {
        bool pads_k = mmad->align_k && a.type == AIC_F32;
        a.line_step = aic_padded(a.k_fractals, pads_k ? 2 : 1) * AIC_FRACTAL_BYTES;
        a.k_step = AIC_FRACTAL_BYTES;
    }
    return a;
}

static inline aic_factor aic_right_factor(const aic_op *op) {
    const aic_mmad *mmad = &op->operands.mmad;
    uint32_t k = op->operation == AIC_OP_mmad_sparse ? aic_groups(mmad->k, 2) : mmad->k;
    return aic_nz_factor(aic_factor_type(op, op->type2), mmad->b, mmad->n, k);
}

static inline bool aic_rounds_to_hf32(const aic_op *op) {
    return op->type == AIC_F32 && op->ctrl & AIC_CTRL_HF32;
}

/* Bytes in a row of a fractal of L0C. */
static inline uint32_t aic_l0c_row_bytes(aic_type type) {
    return AIC_FRACTAL_ROWS * aic_type_bits(type) / 8;
}

#endif
