#include "models/cube/unpack.h"

#include "models/cube/transpose.h"
#include "models/lanes/lanes.h"

#include <string.h>

static void list_hif8_values(float *values) {
    uint8_t codes[UINT8_MAX + 1];
    for (unsigned code = 0; code <= UINT8_MAX; code++)
        codes[code] = code;
    aic_lanes_cast(values, AIC_F32, codes, AIC_HIF8, sizeof codes, AIC_ROUND_NONE, AIC_OVERFLOW);
}

void aic_unpacker_init(aic_unpacker *unpacker, const aic_op *op, const aic_memory *memory,
                       aic_space buffer) {
    bool is_left = buffer == AIC_L0A;
    aic_factor factor = is_left ? aic_left_factor(op, memory->chip) : aic_right_factor(op);
    unpacker->factor = factor;
    unpacker->k = op->operands.mmad.k;
    unpacker->fractals = aic_local(memory, buffer, factor.offset);
    unpacker->scales = unpacker->indices = NULL;
    if (op->operation == AIC_OP_mmad_mx)
        unpacker->scales =
            aic_local(memory, is_left ? AIC_MXA : AIC_MXB, factor.offset / AIC_SCALE_RATIO);
    if (op->operation == AIC_OP_mmad_sparse && !is_left)
        unpacker->indices = aic_local(memory, AIC_IDX, factor.offset / AIC_INDEX_RATIO);
    unpacker->dropped_bits =
        aic_rounds_to_hf32(op) ? AIC_F32_MANTISSA_BITS - memory->chip->hf32_mantissa : 0;
    unpacker->ties_away = op->ctrl & AIC_CTRL_HF32_TIES_AWAY;
    if (factor.type == AIC_HIF8)
        list_hif8_values(unpacker->values);
}

/* Each of these unpacks the 32 bytes that a fractal has of one line. */
typedef void block_function(const aic_unpacker *unpacker, uint32_t *restrict to,
                            const uint8_t *restrict from);

AIC_INLINE void copy_f32(const aic_unpacker *unpacker, uint32_t *restrict to,
                         const uint8_t *restrict from) {
    (void)unpacker;
    memcpy(to, from, AIC_BLOCK_BYTES);
}

AIC_INLINE void round_to_hf32(const aic_unpacker *unpacker, uint32_t *restrict to,
                              const uint8_t *restrict from) {
    uint32_t unit = UINT32_C(1) << unpacker->dropped_bits;
    bool ties_away = unpacker->ties_away;
    for (size_t i = 0; i < AIC_BLOCK_BYTES / sizeof *to; i++) {
        uint32_t bits = ((const uint32_t *)from)[i];
        uint32_t tie_goes_up = ties_away | ((bits & unit) != 0);
        bool is_nan = (bits & INT32_MAX) > AIC_F32_INFINITE;
        to[i] = is_nan ? bits : (bits + unit / 2 - 1 + tie_goes_up) & -unit;
    }
}

AIC_INLINE void widen_f16(const aic_unpacker *unpacker, uint32_t *restrict to,
                          const uint8_t *restrict from) {
    (void)unpacker;
    for (size_t i = 0; i < AIC_BLOCK_BYTES / 2; i += AIC_SIMD_LANES)
        aic_store_f32(to + i, aic_load_f16(from + 2 * i));
}

AIC_INLINE void widen_bf16(const aic_unpacker *unpacker, uint32_t *restrict to,
                           const uint8_t *restrict from) {
    (void)unpacker;
    for (size_t i = 0; i < AIC_BLOCK_BYTES / 2; i += AIC_SIMD_LANES)
        aic_store_f32(to + i, aic_load_bf16(from + 2 * i));
}

AIC_INLINE void widen_i8(const aic_unpacker *unpacker, uint32_t *restrict to,
                         const uint8_t *restrict from) {
    (void)unpacker;
    for (size_t i = 0; i < AIC_BLOCK_BYTES; i++)
        ((int16_t *)to)[i] = (int16_t)(int8_t)from[i];
}

AIC_INLINE void widen_i4(const aic_unpacker *unpacker, uint32_t *restrict to,
                         const uint8_t *restrict from) {
    (void)unpacker;
    for (size_t i = 0; i < AIC_BLOCK_BYTES; i++) {
        ((int16_t *)to)[2 * i] = (int16_t)((int8_t)(from[i] << 4) >> 4);
        ((int16_t *)to)[2 * i + 1] = (int16_t)((int8_t)from[i] >> 4);
    }
}

/* Each pair of elements goes back among four. The second's index counts from place 1. */
AIC_INLINE void spread_sparse(const aic_unpacker *unpacker, uint32_t *restrict to,
                              const uint8_t *restrict from) {
    const uint8_t *indices = unpacker->indices + (from - unpacker->fractals) / AIC_INDEX_RATIO;
    int16_t *dense = (int16_t *)to;
    memset(dense, 0, sizeof *dense * 2 * AIC_BLOCK_BYTES);
    for (size_t i = 0; i < AIC_BLOCK_BYTES; i++) {
        size_t place = (indices[i / 4] >> i % 4 * 2 & 3) + i % 2;
        dense[i / 2 * 4 + place % 4] += (int8_t)from[i];
    }
}

AIC_INLINE void look_up_bytes(const aic_unpacker *unpacker, uint32_t *restrict to,
                              const uint8_t *restrict from) {
    for (size_t i = 0; i < AIC_BLOCK_BYTES; i++)
        ((float *)to)[i] = unpacker->values[from[i]];
}

/* With its fields moved to the places of an f16's, a small float is wrong only by a power of two.
 */
AIC_INLINE void widen_halves(uint32_t *to, const uint16_t *halves, size_t count, float factor) {
    AIC_UNROLLED for (size_t i = 0; i < count; i += AIC_SIMD_LANES) {
        aic_store_f32(to + i, aic_load_f16(halves + i) * factor);
    }
}

AIC_INLINE void widen_f8(const aic_unpacker *unpacker, uint32_t *restrict to,
                         const uint8_t *restrict from) {
    bool is_e4m3 = unpacker->factor.type == AIC_E4M3;
    uint16_t halves[AIC_BLOCK_BYTES];
    AIC_UNROLLED for (size_t i = 0; i < AIC_BLOCK_BYTES; i += AIC_SIMD_LANES) {
        aic_vi32 code = aic_load_u8(from + i), is_nan = (code & INT8_MAX) == INT8_MAX;
        aic_store_low16(halves + i,
                        ((code & INT8_MAX) << (8 - is_e4m3) | code >> 7 << 15) | is_nan);
    }
    widen_halves(to, halves, AIC_BLOCK_BYTES, is_e4m3 ? 0x1p8F : 1);
}

AIC_INLINE void widen_f4(const aic_unpacker *unpacker, uint32_t *restrict to,
                         const uint8_t *restrict from) {
    int shift = unpacker->factor.type == AIC_E2M1 ? 9 : 8;
    uint16_t halves[2 * AIC_BLOCK_BYTES];
    AIC_UNROLLED for (size_t i = 0; i < AIC_BLOCK_BYTES; i += AIC_SIMD_LANES) {
        aic_vu32 pair = (aic_vu32)aic_load_u8(from + i);
        pair |= pair << 12;
        *(aic_vu32 *)(halves + 2 * i) = (pair & 0x70007) << shift | (pair & 0x80008) << 12;
    }
    widen_halves(to, halves, sizeof halves / sizeof *halves, 0x1p14F);
}

typedef struct {
    const aic_unpacker *unpacker;
    uint32_t first, count;
    uint32_t *rows;
    size_t pitch;
} line_group;

AIC_INLINE void each_block(const line_group *lines, block_function *unpack, size_t words) {
    const aic_unpacker *unpacker = lines->unpacker;
    const aic_factor *factor = &unpacker->factor;
    const uint8_t *fractal =
        unpacker->fractals + (size_t)lines->first / AIC_FRACTAL_ROWS * factor->line_step;
    uint32_t *rows = lines->rows;
    size_t count = lines->count;
    size_t pitch = lines->pitch;
    for (uint32_t f = 0; f < factor->k_fractals; f++, fractal += factor->k_step, rows += words)
#pragma GCC unroll 4
        for (size_t line = 0; line < count; line++)
            unpack(unpacker, rows + line * pitch, fractal + line * AIC_BLOCK_BYTES);
}

static void unpack_elements(const line_group *lines) {
    switch (lines->unpacker->factor.type) {
    case AIC_F32:
        if (lines->unpacker->dropped_bits)
            each_block(lines, round_to_hf32, 8);
        else
            each_block(lines, copy_f32, 8);
        break;
    case AIC_F16:
        each_block(lines, widen_f16, 16);
        break;
    case AIC_BF16:
        each_block(lines, widen_bf16, 16);
        break;
    case AIC_I8:
        if (lines->unpacker->indices)
            each_block(lines, spread_sparse, 32);
        else
            each_block(lines, widen_i8, 16);
        break;
    case AIC_I4:
        each_block(lines, widen_i4, 32);
        break;
    case AIC_E2M1:
    case AIC_E1M2:
        each_block(lines, widen_f4, 64);
        break;
    case AIC_E4M3:
    case AIC_E5M2:
        each_block(lines, widen_f8, 32);
        break;
    default:
        each_block(lines, look_up_bytes, 32);
    }
}

/* An E8M0 code is an f32's exponent, but for the two ends. */
static aic_vf32 scale_of(uint8_t code) {
    int32_t top_of_mantissa = code == 0 || code == UINT8_MAX;
    return (aic_vf32)aic_splat_i32((code << 1 | top_of_mantissa) << (AIC_F32_MANTISSA_BITS - 1));
}

static void apply_scales(const line_group *lines) {
    const aic_unpacker *unpacker = lines->unpacker;
    size_t groups = unpacker->k / AIC_MX_GROUP;
    size_t pair_step = unpacker->factor.is_vector ? 2 : AIC_BLOCK_BYTES;
    const uint8_t *scales = unpacker->scales + lines->first * groups;
    for (size_t line = 0; line < lines->count; line++)
        for (size_t group = 0; group < groups; group++) {
            aic_vf32 scale = scale_of(scales[group / 2 * pair_step + line * 2 + group % 2]);
            uint32_t *words = lines->rows + line * lines->pitch + group * AIC_MX_GROUP;
            for (size_t i = 0; i < AIC_MX_GROUP; i += AIC_SIMD_LANES)
                aic_store_f32(words + i, aic_load_f32(words + i) * scale);
        }
}

void aic_unpack_lines(const aic_unpacker *unpacker, uint32_t first, uint32_t *rows, size_t pitch) {
    uint32_t left = unpacker->factor.lines - first;
    line_group lines = {unpacker, first, left < AIC_FRACTAL_ROWS ? left : AIC_FRACTAL_ROWS, rows,
                        pitch};
    unpack_elements(&lines);
    if (unpacker->scales)
        apply_scales(&lines);
    if (aic_is_integer(unpacker->factor.type) && unpacker->k % 2)
        for (size_t line = 0; line < lines.count; line++)
            ((int16_t *)(rows + line * pitch))[unpacker->k] = 0;
    if (lines.count < AIC_FRACTAL_ROWS)
        memset(rows + lines.count * pitch, 0,
               (AIC_FRACTAL_ROWS - lines.count) * pitch * sizeof *rows);
}

/* Where a word comes from 16 bits, it is cheaper to transpose first and widen afterwards. */
AIC_INLINE void transpose_then_widen(const aic_unpacker *unpacker, uint32_t first, uint32_t *rows,
                                     block_function *widen) {
    const aic_factor *factor = &unpacker->factor;
    const uint8_t *fractal =
        unpacker->fractals + (size_t)first / AIC_FRACTAL_ROWS * factor->line_step;
    for (uint32_t f = 0; f < factor->k_fractals; f++, fractal += factor->k_step) {
        _Alignas(64) uint8_t transposed[AIC_FRACTAL_ROWS][AIC_BLOCK_BYTES];
        aic_transpose_16x16_halves(transposed, fractal);
        AIC_UNROLLED for (size_t step = 0; step < AIC_FRACTAL_ROWS; step++) {
            widen(unpacker, rows, transposed[step]);
            rows += AIC_FRACTAL_ROWS;
        }
    }
}

void aic_unpack_steps(const aic_unpacker *unpacker, uint32_t first, uint32_t *rows, size_t steps,
                      uint32_t *spare, size_t pitch) {
    aic_type type = unpacker->factor.type;
    bool is_whole = first + AIC_FRACTAL_ROWS <= unpacker->factor.lines;
    if (is_whole && type == AIC_F16) {
        transpose_then_widen(unpacker, first, rows, widen_f16);
    } else if (is_whole && type == AIC_BF16) {
        transpose_then_widen(unpacker, first, rows, widen_bf16);
    } else if (is_whole && type == AIC_I8 && !unpacker->indices && unpacker->k % 2 == 0) {
        transpose_then_widen(unpacker, first, rows, widen_i8);
    } else {
        aic_unpack_lines(unpacker, first, spare, pitch);
        for (size_t step = 0; step < steps; step += 16)
            aic_transpose_16x16_words(rows + step * AIC_FRACTAL_ROWS, spare + step, pitch);
    }
}
