/* Every 2-D load is a walk over source fractals paired with one over destination fractals. */
#ifndef AIC_MODELS_CUBE_LOAD_H
#define AIC_MODELS_CUBE_LOAD_H

#include "models/cube/fractal.h"

typedef struct {
    aic_space from, to;
    aic_walk src, dst;
    uint32_t count[AIC_WALK_LEVELS];
    unsigned transposed_bits; /* the width of an element if squares are transposed, or 0 */
} aic_load;

static inline aic_space aic_load_source(const aic_op *op) {
    return aic_table[op->operation].pipe == AIC_PIPE_MTE2 ? AIC_GM : AIC_L1;
}

static inline uint64_t aic_address_in(aic_space space, uint64_t address) {
    return space == AIC_GM ? address : AIC_OFFSET(address);
}

static inline aic_load aic_line_load(const aic_op *op) {
    const aic_fractal_line *line = &op->operands.fractal_line;
    aic_space from = aic_load_source(op);
    int64_t stride = line->descending ? -line->src_stride : line->src_stride;
    return (aic_load){from,
                      line->buffer,
                      aic_walk_from(aic_address_in(from, line->src), line->start, 0, stride, 0),
                      aic_walk_from(AIC_OFFSET(line->dst), 0, 0, 1 + line->dst_gap, 0),
                      {1, line->repeat, 1},
                      line->transpose ? 16 : 0};
}

static inline aic_load aic_block_load(const aic_op *op) {
    const aic_fractal_block *block = &op->operands.fractal_block;
    aic_load load = {aic_load_source(op), block->buffer,
                     .count = {1, block->m_step, block->k_step}};
    int64_t src_stride = block->src_stride;
    int64_t dst_stride = block->dst_stride;
    int64_t start = block->k_start * (src_stride < 0 ? -src_stride : src_stride) + block->m_start;
    uint64_t src = aic_address_in(load.from, block->src);
    if (!block->transpose) {
        load.src = aic_walk_from(src, start, 0, 1, src_stride);
        load.dst = aic_walk_from(AIC_OFFSET(block->dst), 0, 0, 1, dst_stride);
        return load;
    }
    uint32_t height = aic_square_height(block->bits);
    uint32_t width = aic_square_width(block->bits);
    load.transposed_bits = block->bits;
    load.count[0] = height * width;
    load.count[1] /= height;
    load.count[2] /= width;
    load.src = aic_walk_from(src, start, width > 1 ? src_stride : 1, height, width * src_stride);
    load.dst = aic_walk_from(AIC_OFFSET(block->dst), 0, width > 1 ? dst_stride : 1,
                             width * dst_stride, height);
    return load;
}

static inline aic_load aic_square_load(const aic_op *op) {
    const aic_square_line *line = &op->operands.square_line;
    int64_t stride = line->descending ? -(int64_t)line->src_stride : line->src_stride;
    return (aic_load){
        AIC_L1,
        line->buffer,
        aic_walk_from(AIC_OFFSET(line->src), line->start, 1 + line->src_inner_gap, stride, 0),
        aic_walk_from(AIC_OFFSET(line->dst), 0, 1 + line->dst_inner_gap, 1 + line->dst_gap, 0),
        {aic_square_fractals(line->bits), line->repeat, 1},
        line->bits};
}

#define AIC_INDEX_FRACTAL_BYTES (AIC_FRACTAL_BYTES / AIC_INDEX_RATIO)

static inline uint64_t aic_fill_unit(const aic_cube_fill *fill) {
    return fill->buffer == AIC_L1 ? AIC_BLOCK_BYTES : AIC_FRACTAL_BYTES;
}

#endif
