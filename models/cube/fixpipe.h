/* What a Fixpipe converts, and where its elements go. */
#ifndef AIC_MODELS_CUBE_FIXPIPE_H
#define AIC_MODELS_CUBE_FIXPIPE_H

#include "models/cube/mmad.h"

typedef struct {
    const char *name; /* NULL for a number that has no mode */
    aic_type from, to;
    aic_quant_scaling scaling;
    aic_feature feature;
} aic_quant;

static inline aic_quant aic_quant_of(const aic_op *op) {
    static const aic_quant modes[AIC_QUANT_LIMIT] = {
#define X(name, number, from, to, scaling, feature) \
    [number] = {#name, AIC_##from, AIC_##to, AIC_SCALE_##scaling, AIC_FEATURE_##feature},
        AIC_QUANT_MODES(X)
#undef X
    };
    aic_quant mode = modes[op->operands.fixpipe.quant];
    if (mode.from == AIC_NONE)
        mode.from = mode.to = op->type;
    return mode;
}

/* The offset in the fixpipe buffer of the first column's quantisation word. */
static inline uint32_t aic_quant_words_offset(const aic_op *op) {
    return (uint8_t)(aic_op_spr(op, AIC_SPR_FPC) >> AIC_FPC_QUANT_SHIFT) * AIC_FPC_UNIT;
}

/* A batch of m x n matrices for each target. Steps are in bytes. */
typedef struct {
    uint32_t m, n, matrices, targets;
    unsigned bits; /* of an element written */
    uint64_t src_row_step, src_group_step, src_matrix_step, src_target_step;
    uint64_t dst_step; /* between rows of ND, columns of DN, or groups of columns of NZ */
    uint64_t dst_matrix_step;
    uint32_t group; /* the columns in a fractal of NZ */
} aic_fix_transfer;

static inline void aic_read_batch(aic_fix_transfer *transfer, const aic_op *op,
                                  const aic_chip *chip) {
    uint64_t batch = aic_op_spr(op, AIC_SPR_ND_PARA);
    uint32_t stride_rows = aic_chip_has(chip, AIC_FEATURE_extended_dma) ? 1 : AIC_FRACTAL_ROWS;
    transfer->matrices = (uint16_t)batch;
    transfer->src_matrix_step =
        (uint64_t)(uint16_t)(batch >> 16) * stride_rows * aic_l0c_row_bytes(op->type);
    transfer->dst_matrix_step = (batch >> 32) * transfer->bits / 8;
}

static inline aic_fix_transfer aic_transfer_of(const aic_op *op, const aic_chip *chip) {
    const aic_fixpipe *fix = &op->operands.fixpipe;
    uint64_t row_bytes = aic_l0c_row_bytes(op->type);
    unsigned bits = aic_type_bits(aic_quant_of(op).to);
    bool fills_blocks = bits < 16 || fix->layout == AIC_OUT_NZ_SPLIT;
    aic_fix_transfer transfer = {.m = fix->m,
                                 .n = fix->n,
                                 .matrices = 1,
                                 .targets = fix->targets == AIC_ONE_TARGET ? 1 : 2,
                                 .bits = bits,
                                 .src_row_step = row_bytes,
                                 .src_group_step = fix->src_stride * row_bytes,
                                 .dst_step = (uint64_t)fix->dst_stride * bits / 8,
                                 .group =
                                     fills_blocks ? aic_fractal_columns(bits) : AIC_FRACTAL_ROWS};
    if (fix->layout == AIC_OUT_ND || fix->layout == AIC_OUT_DN)
        aic_read_batch(&transfer, op, chip);
    else if (!aic_chip_has(chip, AIC_FEATURE_extended_dma))
        transfer.dst_step = (uint64_t)fix->dst_stride * AIC_BLOCK_BYTES;
    if (fix->layout == AIC_OUT_DN)
        transfer.src_row_step *= aic_op_spr(op, AIC_SPR_CHANNEL_PARA) >> 48;
    if (fix->targets == AIC_HALVE_ROWS) {
        transfer.m /= 2;
        transfer.src_target_step = transfer.m * row_bytes;
    } else if (fix->targets == AIC_HALVE_COLUMNS) {
        transfer.n /= 2;
        transfer.src_target_step = transfer.n / AIC_FRACTAL_ROWS * transfer.src_group_step;
    }
    return transfer;
}

static inline aic_peer aic_target_peer(const aic_fixpipe *fix, uint32_t target) {
    if (fix->space != AIC_UB)
        return AIC_OWN;
    return AIC_VECTOR_PEER0 + (fix->targets == AIC_ONE_TARGET ? fix->sub_block : target);
}

#endif
