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
    unpacker->buffer = memory->buffers[buffer];
    unpacker->aliases = memory->aliases ? aic_aliases_in(memory->aliases, buffer) : NULL;
    unpacker->scales = unpacker->indices = NULL;
    if (op->operation == AIC_OP_mmad_mx)
        unpacker->scales =
            aic_local(memory, is_left ? AIC_MXA : AIC_MXB, factor.offset / AIC_SCALE_RATIO);
    if (op->operation == AIC_OP_mmad_sparse && !is_left)
        unpacker->indices = memory->buffers[AIC_IDX];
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
    aic_copy_block(to, from);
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
    const uint8_t *indices = unpacker->indices + (from - unpacker->buffer) / AIC_INDEX_RATIO;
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

/* The nth along K of the fractals that hold line `first`. */
AIC_INLINE aic_alias fractal_at(const aic_unpacker *unpacker, uint32_t first, size_t nth) {
    const aic_factor *factor = &unpacker->factor;
    return aic_find_fractal(unpacker->aliases, unpacker->buffer,
                            factor->offset + (size_t)first / AIC_FRACTAL_ROWS * factor->line_step +
                                nth * factor->k_step);
}

aic_coming_read aic_next_along_k(const aic_unpacker *unpacker) {
    const aic_factor *factor = &unpacker->factor;
    aic_alias first = fractal_at(unpacker, 0, 0);
    uint64_t bits = first.transposed_bits;
    uint64_t bytes = bits ? factor->lines * bits / 8 : factor->k_fractals * AIC_BLOCK_BYTES;
    uint32_t rows = bits ? factor->k_fractals * aic_fractal_columns(bits) : factor->lines;
    uintptr_t next = (uintptr_t)first.rows + (bits ? (uint64_t)rows * first.stride : bytes);
    return (aic_coming_read){next, next + bytes, bytes, first.stride,
                             first.stride == AIC_BLOCK_BYTES ? 0 : rows};
}

/* The same, or its transpose, as rows. They may be put into `room`. */
AIC_INLINE aic_alias rows_of(aic_alias fractal, bool transposes, uint8_t *room) {
    if (fractal.transposed_bits == (transposes ? 16 : 0))
        return fractal;
    if (fractal.transposed_bits) {
        aic_gather_fractal(room, &fractal);
        fractal = (aic_alias){room, NULL, AIC_BLOCK_BYTES, 0};
    }
    if (transposes) {
        fractal.transposed_bits = 16;
        aic_gather_fractal(room, &fractal);
    }
    return (aic_alias){room, NULL, AIC_BLOCK_BYTES, 0};
}

/* Neighbouring fractals in GM share the host's cache lines, whose set their other rows may soon
 * fill. So two go together, here and in a panel. */
AIC_INLINE void unpack_fractals(const line_group *lines, size_t nth, size_t fractals,
                                block_function *unpack, size_t words) {
    _Alignas(64) uint8_t room[2][AIC_FRACTAL_BYTES];
    const aic_unpacker *unpacker = lines->unpacker;
    aic_alias left = rows_of(fractal_at(unpacker, lines->first, nth), false, room[0]), right = left;
    if (fractals > 1)
        right = rows_of(fractal_at(unpacker, lines->first, nth + 1), false, room[1]);
    uint32_t *row = lines->rows + nth * words;
    size_t count = lines->count, pitch = lines->pitch;
#pragma GCC unroll 2
    for (size_t line = 0; line < count; line++, row += pitch) {
        unpack(unpacker, row, left.rows + line * left.stride);
        if (fractals > 1)
            unpack(unpacker, row + words, right.rows + line * right.stride);
    }
}

AIC_INLINE void each_block(const line_group *lines, block_function *unpack, size_t words) {
    size_t fractals = lines->unpacker->factor.k_fractals;
    for (size_t nth = 0; nth + 1 < fractals; nth += 2)
        unpack_fractals(lines, nth, 2, unpack, words);
    if (fractals % 2)
        unpack_fractals(lines, fractals - 1, 1, unpack, words);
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

/* The steps that a fractal holds. Those of words come in two halves. */
AIC_INLINE aic_alias steps_of(aic_alias fractal, bool has_words, uint8_t *room) {
    if (!has_words)
        return rows_of(fractal, true, room);
    if (fractal.transposed_bits == 32)
        return fractal;
    fractal = rows_of(fractal, false, room);
    aic_transpose_word_fractal((uint32_t *)room, fractal.rows, fractal.stride);
    return (aic_alias){room, room + AIC_BLOCK_BYTES, 2 * AIC_BLOCK_BYTES, 32};
}

AIC_INLINE void take_step(const aic_unpacker *unpacker, uint32_t *row, aic_alias steps, size_t step,
                          block_function *take, bool has_words) {
    take(unpacker, row, steps.rows + step * steps.stride);
    if (has_words)
        take(unpacker, row + AIC_FRACTAL_ROWS / 2, steps.right_half + step * steps.stride);
}

/* Where a word comes from 16 bits, it is cheaper to transpose first and widen afterwards. */
AIC_INLINE void transpose_first(const aic_unpacker *unpacker, const aic_panel *panel,
                                block_function *take, bool has_words) {
    _Alignas(64) uint8_t room[AIC_PANEL_GROUPS][AIC_FRACTAL_BYTES];
    uint32_t *row = panel->rows, last = panel->first + (panel->groups - 1) * AIC_FRACTAL_ROWS;
    size_t apart = panel->groups > 1 ? panel->pitch * AIC_FRACTAL_ROWS : 0;
    size_t steps = AIC_FRACTAL_ROWS >> has_words;
    for (uint32_t f = 0; f < unpacker->factor.k_fractals; f++) {
        aic_alias left = steps_of(fractal_at(unpacker, panel->first, f), has_words, room[0]);
        aic_alias right =
            apart ? steps_of(fractal_at(unpacker, last, f), has_words, room[1]) : left;
#pragma GCC unroll 4
        for (size_t step = 0; step < steps; step++) {
            take_step(unpacker, row, left, step, take, has_words);
            take_step(unpacker, row + apart, right, step, take, has_words);
            row += AIC_FRACTAL_ROWS;
        }
    }
}

static void transpose_last(const aic_unpacker *unpacker, const aic_panel *panel) {
    for (size_t group = 0; group < panel->groups; group++) {
        aic_unpack_lines(unpacker, panel->first + group * AIC_FRACTAL_ROWS, panel->spare,
                         panel->pitch);
        for (size_t step = 0; step < panel->steps; step += 16)
            aic_transpose_16x16_words(panel->rows +
                                          (group * panel->pitch + step) * AIC_FRACTAL_ROWS,
                                      panel->spare + step, panel->pitch);
    }
}

void aic_unpack_steps(const aic_unpacker *unpacker, const aic_panel *panel) {
    bool is_whole = panel->first + panel->groups * AIC_FRACTAL_ROWS <= unpacker->factor.lines;
    aic_type type = is_whole ? unpacker->factor.type : AIC_NONE;
    if (type == AIC_F16)
        transpose_first(unpacker, panel, widen_f16, false);
    else if (type == AIC_BF16)
        transpose_first(unpacker, panel, widen_bf16, false);
    else if (type == AIC_I8 && !unpacker->indices && unpacker->k % 2 == 0)
        transpose_first(unpacker, panel, widen_i8, false);
    else if (type == AIC_F32 && unpacker->dropped_bits)
        transpose_first(unpacker, panel, round_to_hf32, true);
    else if (type == AIC_F32)
        transpose_first(unpacker, panel, copy_f32, true);
    else
        transpose_last(unpacker, panel);
}
