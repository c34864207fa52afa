#include "models/cube/quantise.h"

#include "models/host/simd.h"
#include "models/lanes/lanes.h"

#include <float.h>
#include <string.h>

/* The hardware keeps 10 bits of a factor's mantissa. */
static float factor_of(uint64_t word) {
    uint32_t bits = (uint32_t)word & 0xffffe000;
    float factor;
    memcpy(&factor, &bits, sizeof factor);
    return factor;
}

void aic_quantiser_init(aic_quantiser *quantiser, const aic_op *op, const aic_memory *memory) {
    const aic_fixpipe *fix = &op->operands.fixpipe;
    quantiser->mode = aic_quant_of(op);
    quantiser->relu = fix->relu;
    quantiser->slope = factor_of(aic_op_spr(op, AIC_SPR_LRELU_ALPHA));
    quantiser->ctrl = op->ctrl;
    quantiser->is_hybrid = fix->quant == AIC_QUANT_QF322HIF8_PRE_HYBRID ||
                           fix->quant == AIC_QUANT_VQF322HIF8_PRE_HYBRID;
    if (quantiser->mode.scaling == AIC_SCALE_NONE)
        return;
    bool may_shift = !aic_chip_has(memory->chip, AIC_FEATURE_extended_types);
    bool only_shifts = quantiser->mode.to == AIC_I16;
    uint64_t word = aic_op_spr(op, AIC_SPR_QUANT_PRE);
    for (size_t i = 0; i < aic_padded(fix->n, AIC_GROUP_COLUMNS); i++) {
        if (quantiser->mode.scaling == AIC_SCALE_COLUMN && i < fix->n)
            word = ((const uint64_t *)aic_local(memory, AIC_FB, aic_quant_words_offset(op)))[i];
        bool shifts = only_shifts || (may_shift && word >> 36 & 1);
        quantiser->scale[i] = only_shifts ? 1 : factor_of(word);
        quantiser->shift[i] = shifts ? (int32_t)(word >> 32 & 15) + 1 : 0;
        quantiser->offset[i] = (int32_t)((int64_t)(word << 18) >> 55);
        quantiser->is_signed[i] = -(int32_t)(word >> 46 & 1);
    }
}

AIC_INLINE aic_vi32 lanes_at(const int32_t *values) {
    return *(const aic_vi32 *)values;
}

AIC_INLINE aic_vf32 to_float(aic_vi32 x) {
    return __builtin_convertvector(x, aic_vf32);
}

AIC_INLINE aic_vf32 clamp(aic_vf32 x, aic_vf32 least, aic_vf32 most) {
    return aic_min_of_numbers(aic_max_of_numbers(x, least), most);
}

AIC_INLINE aic_vf32 to_int16_range(aic_vf32 x) {
    return clamp(x, aic_splat(INT16_MIN), aic_splat(INT16_MAX));
}

AIC_INLINE aic_vf32 load_sums(const aic_quantiser *quantiser, const uint8_t *sums, size_t column) {
    if (quantiser->mode.from == AIC_F32)
        return aic_load_f32(sums);
    if (quantiser->mode.from == AIC_F16)
        return aic_load_f16(sums);
    aic_vi32 shift = lanes_at(quantiser->shift + column);
    aic_vf32 x = to_float(*(const aic_vi32 *)sums >> shift);
    return aic_select(shift != 0, to_int16_range(x), x);
}

/* A ReLU takes the place of the scale for negative sums. */
AIC_INLINE aic_vf32 scale_and_rectify(const aic_quantiser *quantiser, aic_vf32 x, size_t column) {
    aic_vf32 scaled = x;
    if (quantiser->mode.scaling != AIC_SCALE_NONE)
        scaled *= aic_load_f32(quantiser->scale + column);
    if (quantiser->relu == AIC_RELU_OFF)
        return scaled;
    if (quantiser->relu == AIC_RELU_PLAIN)
        return aic_select(x < 0, aic_splat(0), scaled);
    return aic_select(x < 0, x * quantiser->slope, scaled);
}

/* The product is rounded and held in 9 bits before the offset is added. */
AIC_INLINE aic_vi32 to_small_integer(const aic_quantiser *quantiser, aic_vf32 x, size_t column) {
    aic_vf32 sum = clamp(aic_rint(aic_saturate(x, 256)), aic_splat(-256), aic_splat(255)) +
                   to_float(lanes_at(quantiser->offset + column));
    aic_vf32 least = aic_splat(-8);
    aic_vf32 most = aic_splat(7);
    if (quantiser->mode.to == AIC_I8) {
        aic_vi32 is_signed = lanes_at(quantiser->is_signed + column);
        least = aic_select(is_signed, aic_splat(INT8_MIN), aic_splat(0));
        most = least + UINT8_MAX;
    }
    return __builtin_convertvector(clamp(sum, least, most), aic_vi32);
}

static void store_nibbles(uint8_t *row, size_t column, aic_vi32 x) {
    for (size_t i = 0; i < AIC_SIMD_LANES; i++)
        aic_set_element(row, column + i, 4, (uint32_t)x[i] & 15);
}

static bool is_8_bit_float(aic_type type) {
    return aic_type_bits(type) == 8 && !aic_is_integer(type);
}

static void narrow_to_8_bits(const aic_quantiser *quantiser, uint8_t *row, size_t columns) {
    aic_type type = quantiser->mode.to;
    aic_rounding rounding = type == AIC_HIF8 ? AIC_ROUND_AWAY : AIC_ROUND_RINT;
    aic_lanes_cast(row, type, row, AIC_F32, aic_padded(columns, AIC_GROUP_COLUMNS),
                   quantiser->is_hybrid ? AIC_ROUND_HYBRID : rounding,
                   aic_ctrl_saturation(quantiser->ctrl, type));
}

AIC_INLINE void store_results(const aic_quantiser *quantiser, uint8_t *row, size_t column,
                              aic_vf32 x) {
    bool saturates = !(quantiser->ctrl & AIC_CTRL_KEEP_INF_NAN);
    switch (quantiser->mode.to) {
    case AIC_F32:
        aic_store_f32(row + 4 * column, saturates ? aic_saturate(x, FLT_MAX) : aic_canonical(x));
        break;
    case AIC_F16:
        aic_store_f16(row + 2 * column, saturates ? aic_saturate(x, AIC_F16_MAX) : x);
        break;
    case AIC_BF16:
        aic_store_bf16(row + 2 * column, saturates ? aic_saturate(x, AIC_BF16_MAX) : x);
        break;
    case AIC_I16:
        aic_store_low16(row + 2 * column, __builtin_convertvector(to_int16_range(x), aic_vi32));
        break;
    case AIC_I8:
        aic_store_low8(row + column, to_small_integer(quantiser, x, column));
        break;
    case AIC_I4:
        store_nibbles(row, column, to_small_integer(quantiser, x, column));
        break;
    default: /* the row is narrowed to 8-bit floats afterwards */
        aic_store_f32(row + 4 * column, x);
    }
}

static void copy_row(const aic_quantiser *quantiser, uint8_t *row, const uint8_t *sums,
                     size_t group_step, size_t columns) {
    int32_t sign_clears = quantiser->relu == AIC_RELU_OFF ? 0 : -1;
    for (size_t column = 0; column < columns; column += AIC_GROUP_COLUMNS, sums += group_step)
        for (size_t i = 0; i < AIC_GROUP_COLUMNS; i += AIC_SIMD_LANES) {
            aic_vi32 x = lanes_at((const int32_t *)sums + i);
            *(aic_vi32 *)(row + 4 * (column + i)) = x & ~(x >> 31 & sign_clears);
        }
}

void aic_quantise_row(const aic_quantiser *quantiser, uint8_t *row, const uint8_t *sums,
                      size_t group_step, size_t columns) {
    const aic_quant *mode = &quantiser->mode;
    bool keeps_floats =
        mode->to == AIC_F32 && mode->scaling == AIC_SCALE_NONE && quantiser->relu == AIC_RELU_OFF;
    if (keeps_floats || mode->to == AIC_I32) {
        copy_row(quantiser, row, sums, group_step, columns);
        return;
    }
    size_t sum_bytes = aic_type_bits(mode->from) / 8;
    for (size_t column = 0; column < columns; column += AIC_GROUP_COLUMNS, sums += group_step)
        for (size_t i = 0; i < AIC_GROUP_COLUMNS; i += AIC_SIMD_LANES) {
            aic_vf32 x = load_sums(quantiser, sums + i * sum_bytes, column + i);
            store_results(quantiser, row, column + i, scale_and_rectify(quantiser, x, column + i));
        }
    if (is_8_bit_float(mode->to))
        narrow_to_8_bits(quantiser, row, columns);
}
