/* Data effects of the 2-D loads, the table loads and the fills. */
#include "models/cube/load.h"
#include "models/cube/transpose.h"
#include "models/host/effect.h"
#include "models/host/simd.h"

typedef void square_move(const aic_load *load, uint8_t *dst, const uint8_t *src);

AIC_INLINE void copy_fractal(const aic_load *load, uint8_t *dst, const uint8_t *src) {
    (void)load;
    aic_copy_fractal(dst, src);
}

AIC_INLINE void transpose_fractal(const aic_load *load, uint8_t *dst, const uint8_t *src) {
    (void)load;
    aic_transpose_16x16_halves(dst, src);
}

static void transpose_square(const aic_load *load, uint8_t *dst, const uint8_t *src) {
    _Alignas(64) uint8_t joined[AIC_MAX_SQUARE_BYTES];
    if (load->src.step[0] != AIC_FRACTAL_BYTES) {
        for (int64_t f = 0; f < load->count[0]; f++)
            aic_copy_fractal(joined + f * AIC_FRACTAL_BYTES, src + f * load->src.step[0]);
        src = joined;
    }
    aic_transpose_square(dst, load->dst.step[0], src, load->transposed_bits);
}

AIC_INLINE void each_square(const aic_load *load, uint8_t *dst, const uint8_t *src,
                            square_move *move) {
    int64_t dst_step = load->dst.step[1], src_step = load->src.step[1], count = load->count[1];
    for (int64_t j = 0; j < load->count[2]; j++) {
        uint8_t *to = dst + j * load->dst.step[2];
        const uint8_t *from = src + j * load->src.step[2];
        for (int64_t i = 0; i < count; i++)
            move(load, to + i * dst_step, from + i * src_step);
    }
}

static void run_load(aic_memory *memory, aic_load load) {
    if (!load.count[1] || !load.count[2])
        return;
    uint64_t start = (uint64_t)load.src.start;
    const uint8_t *src =
        load.from == AIC_GM ? aic_global(memory, start) : aic_local(memory, load.from, start);
    uint8_t *dst = aic_local(memory, load.to, (uint64_t)load.dst.start);
    if (!load.transposed_bits)
        each_square(&load, dst, src, copy_fractal);
    else if (load.transposed_bits == 16)
        each_square(&load, dst, src, transpose_fractal);
    else
        each_square(&load, dst, src, transpose_square);
}

AIC_EFFECT(load_2d) {
    run_load(memory, aic_line_load(op));
}

AIC_EFFECT(load_2d_gm) {
    run_load(memory, aic_line_load(op));
}

AIC_EFFECT(load_block) {
    run_load(memory, aic_block_load(op));
}

AIC_EFFECT(load_block_gm) {
    run_load(memory, aic_block_load(op));
}

AIC_EFFECT(load_transposed) {
    run_load(memory, aic_square_load(op));
}

AIC_EFFECT(load_sparse) {
    const aic_sparse_line *line = &op->operands.sparse_line;
    size_t start = line->start;
    size_t count = line->repeat;
    if (!count)
        return;
    memcpy(aic_local(memory, AIC_L0B, line->dst),
           aic_local(memory, AIC_L1, line->src) + start * AIC_FRACTAL_BYTES,
           count * AIC_FRACTAL_BYTES);
    memcpy(aic_local(memory, AIC_IDX, AIC_OFFSET(line->dst) / AIC_INDEX_RATIO),
           aic_local(memory, AIC_L1, line->indices) + start * AIC_INDEX_FRACTAL_BYTES,
           count * AIC_INDEX_FRACTAL_BYTES);
}

static void widen(uint8_t *dst, const uint8_t *src, size_t bytes, aic_type type) {
    for (size_t at = 0; at < bytes; at += AIC_SIMD_BYTES / 2)
        aic_store_f32(dst + 2 * at, aic_canonical(type == AIC_F16 ? aic_load_f16(src + at)
                                                                  : aic_load_bf16(src + at)));
}

static void load_table(const aic_op *op, aic_memory *memory) {
    const aic_table_bursts *copy = &op->operands.table_bursts;
    size_t bytes = (size_t)copy->blocks * AIC_BLOCK_BYTES;
    for (size_t burst = 0; bytes && burst < copy->count; burst++) {
        const uint8_t *src =
            aic_local(memory, AIC_L1, copy->src) + burst * copy->src_stride * AIC_BLOCK_BYTES;
        uint8_t *dst =
            aic_local(memory, copy->buffer, copy->dst) + burst * copy->dst_stride * AIC_BLOCK_BYTES;
        if (op->type == AIC_NONE)
            memcpy(dst, src, bytes);
        else
            widen(dst, src, bytes, op->type);
    }
}

AIC_EFFECT(load_scales) {
    load_table(op, memory);
}

AIC_EFFECT(load_bias) {
    load_table(op, memory);
}

AIC_EFFECT(load_quant) {
    load_table(op, memory);
}

static void fill_with_pattern(const aic_cube_fill *fill, aic_memory *memory) {
    size_t unit = aic_fill_unit(fill) / sizeof fill->pattern;
    size_t words = fill->length * unit;
    for (size_t run = 0; words && run < fill->repeat; run++) {
        uint32_t *dst = (uint32_t *)aic_local(memory, fill->buffer, fill->dst) +
                        run * (words + fill->gap * unit);
        for (size_t i = 0; i < words; i++)
            dst[i] = fill->pattern;
    }
}

AIC_EFFECT(fill_l1) {
    fill_with_pattern(&op->operands.cube_fill, memory);
}

AIC_EFFECT(fill_l0) {
    fill_with_pattern(&op->operands.cube_fill, memory);
}
