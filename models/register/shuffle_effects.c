/* Data functions of the rows that fill registers, or carry values between lanes. */
#include "models/register/effects.h"

AIC_REGISTER_EFFECT(reg_fill) {
    aic_lanes_fill(aic_vreg(regs, in, 0), aic_xreg(regs, in, 1), aic_size_of(in->type),
                   AIC_VREG_BYTES);
}

static void fill_enabled(aic_registers *regs, const aic_npu_instruction *in, uint64_t value) {
    aic_mask mask = aic_preg(regs, in, 2);
    aic_lanes_fill(aic_vreg(regs, in, 0), value, aic_size_of(in->type), AIC_VREG_BYTES);
    aic_zero_disabled(aic_vreg(regs, in, 0), mask, aic_size_of(in->type));
}

AIC_REGISTER_EFFECT(reg_fill_masked) {
    fill_enabled(regs, in, aic_xreg(regs, in, 1));
}

AIC_REGISTER_EFFECT(reg_broadcast) {
    size_t lane = in->flags & AIC_REG_SECOND ? AIC_VREG_BYTES / aic_size_of(in->type) - 1 : 0;
    fill_enabled(regs, in, aic_get_element(aic_vreg(regs, in, 1), lane, aic_type_bits(in->type)));
}

static inline void count_lanes(uint8_t *dst, uint64_t start, bool descends, unsigned size) {
    size_t lanes = AIC_VREG_BYTES / size;
    for (size_t i = 0; i < lanes; i++)
        aic_set_element(dst, i, 8 * size, start + (descends ? lanes - 1 - i : i));
}

AIC_REGISTER_EFFECT(reg_arange) {
    AIC_TEMPORARY(start, 0);
    unsigned size = aic_size_of(in->type);
    uint8_t *dst = aic_vreg(regs, in, 0);
    uint64_t first = aic_is_integer(in->type) ? aic_xreg(regs, in, 1) : 0;
    AIC_WITH_CONSTANT_SIZE(size, count_lanes(dst, first, in->flags & AIC_REG_SECOND, SIZE));
    if (aic_is_integer(in->type))
        return;
    aic_lanes_cast(dst, in->type, dst, in->type == AIC_F32 ? AIC_I32 : AIC_I16,
                   AIC_VREG_BYTES / size, AIC_ROUND_NONE, AIC_OVERFLOW);
    aic_lanes_fill(start, aic_xreg(regs, in, 1), size, AIC_LANES_STEP);
    aic_lanes(AIC_LANE_ADD, in->type, dst, dst, start, NULL, AIC_VREG_BYTES,
              aic_lanes_mode(regs->op->ctrl, in->type) | AIC_LANES_SAME_B);
}

static unsigned lanes_folded(const aic_npu_instruction *in) {
    unsigned bytes = in->flags == AIC_FOLD_BLOCK ? AIC_BLOCK_BYTES : AIC_VREG_BYTES;
    return in->flags == AIC_FOLD_PAIR ? 2 : bytes / aic_size_of(in->type);
}

/* The source, with a value that `op` ignores in the disabled lanes. */
static void take_enabled(aic_registers *regs, const aic_npu_instruction *in, aic_lane_op op,
                         uint8_t *values) {
    unsigned size = aic_size_of(in->type);
    if (aic_enables_all(aic_vreg(regs, in, 2), size)) {
        memcpy(values, aic_vreg(regs, in, 1), AIC_VREG_BYTES);
        return;
    }
    aic_lanes_fill(values, aic_lanes_identity(op, in->type), size, AIC_VREG_BYTES);
    aic_blend_lanes(values, aic_preg(regs, in, 2), size, aic_vreg(regs, in, 1), values);
}

static void fold(aic_registers *regs, const aic_npu_instruction *in, aic_lane_op op, aic_type type,
                 const uint8_t *values) {
    size_t bytes = (size_t)AIC_VREG_BYTES * aic_type_bits(type) / aic_type_bits(in->type);
    memset(aic_vreg(regs, in, 0), 0, AIC_VREG_BYTES);
    aic_lanes_reduce(op, type, aic_vreg(regs, in, 0), values, bytes, lanes_folded(in),
                     aic_lanes_mode(regs->op->ctrl, type));
}

AIC_REGISTER_EFFECT(reg_sum) {
    AIC_TEMPORARY(values, 1);
    AIC_TEMPORARY(widened, 2);
    take_enabled(regs, in, AIC_LANE_ADD, values);
    if (in->type != AIC_I16 && in->type != AIC_U16) {
        fold(regs, in, AIC_LANE_ADD, in->type, values);
        return;
    }
    aic_type wide = in->type == AIC_I16 ? AIC_I32 : AIC_U32;
    aic_lanes_cast(widened, wide, values, in->type, AIC_VREG_BYTES / sizeof(uint16_t),
                   AIC_ROUND_NONE, AIC_OVERFLOW);
    fold(regs, in, AIC_LANE_ADD, wide, widened);
}

/* The first enabled lane that is NaN or else equals `value`, or 0. */
static unsigned find_lane(const uint8_t *values, aic_type type, aic_mask mask, uint64_t value) {
    AIC_TEMPORARY(wanted, 0);
    unsigned size = aic_size_of(type);
    aic_mask found = {{0}};
    if (!aic_is_integer(type))
        aic_lanes_compare(&found, AIC_NE, type, values, values, AIC_VREG_BYTES / size, 0);
    if (!aic_mask_population(found)) {
        aic_lanes_fill(wanted, value, size, AIC_LANES_STEP);
        aic_lanes_compare(&found, AIC_EQ, type, values, wanted, AIC_VREG_BYTES / size,
                          AIC_LANES_SAME_B);
    }
    if (!aic_enables_all(&mask, size))
        found = aic_mask_and(found, aic_mask_dense(mask, size));
    for (unsigned i = 0; i < AIC_MASK_WORDS; i++)
        if (found.words[i])
            return 64 * i + __builtin_ctzll(found.words[i]);
    return 0;
}

static void find_extreme(aic_registers *regs, const aic_npu_instruction *in, aic_lane_op op) {
    AIC_TEMPORARY(values, 1);
    unsigned bits = aic_type_bits(in->type);
    aic_mask mask = aic_preg(regs, in, 2);
    uint8_t *dst = aic_vreg(regs, in, 0);
    take_enabled(regs, in, op, values);
    fold(regs, in, op, in->type, values);
    if (in->flags == AIC_FOLD_REGISTER)
        aic_set_element(dst, 1, bits,
                        find_lane(values, in->type, mask, aic_get_element(dst, 0, bits)));
}

AIC_REGISTER_EFFECT(reg_reduce_max) {
    find_extreme(regs, in, AIC_LANE_MAX);
}

AIC_REGISTER_EFFECT(reg_reduce_min) {
    find_extreme(regs, in, AIC_LANE_MIN);
}

AIC_REGISTER_EFFECT(reg_squeeze) {
    AIC_TEMPORARY(kept, 2);
    unsigned size = aic_size_of(in->type);
    aic_mask enabled = aic_mask_dense(aic_preg(regs, in, 2), size);
    size_t bytes = size * aic_lanes_compact(kept, &enabled, aic_vreg(regs, in, 1), size,
                                            AIC_VREG_BYTES / size);
    memcpy(kept + bytes, aic_zeros, AIC_VREG_BYTES);
    memcpy(aic_vreg(regs, in, 0), kept, AIC_VREG_BYTES);
    if (!(in->flags & AIC_SQUEEZE_COUNTS))
        return;
    regs->squeezed_bytes = (int32_t)bytes;
    *aic_result(regs->memory, AIC_SPR_AR) += bytes;
}

static inline void count_enabled(uint8_t *dst, const aic_mask *mask, unsigned size) {
    for (unsigned lane = 0, count = 0; lane < AIC_VREG_BYTES / size; lane++) {
        aic_set_element(dst, lane, 8 * size, count);
        count += aic_mask_bit(mask, lane * size);
    }
}

AIC_REGISTER_EFFECT(reg_unsqueeze) {
    aic_mask mask = aic_preg(regs, in, 1);
    AIC_WITH_CONSTANT_SIZE(aic_size_of(in->type),
                           count_enabled(aic_vreg(regs, in, 0), &mask, SIZE));
}

static inline void permute(uint8_t *restrict dst, const uint8_t *src, const uint8_t *indices,
                           unsigned size) {
    size_t lanes = AIC_VREG_BYTES / size;
    for (size_t i = 0; i < lanes; i++)
        aic_set_element(
            dst, i, 8 * size,
            aic_get_element(src, aic_get_element(indices, i, 8 * size) % lanes, 8 * size));
}

AIC_REGISTER_EFFECT(reg_permute) {
    AIC_TEMPORARY(picked, 1);
    AIC_WITH_CONSTANT_SIZE(aic_size_of(in->type),
                           permute(picked, aic_vreg(regs, in, 1), aic_vreg(regs, in, 2), SIZE));
    memcpy(aic_vreg(regs, in, 0), picked, AIC_VREG_BYTES);
}

AIC_REGISTER_EFFECT(reg_interleave) {
    AIC_TEMPORARY(both, 2);
    aic_lanes_interleave(both, aic_vreg(regs, in, 2), aic_vreg(regs, in, 3), aic_size_of(in->type),
                         AIC_VREG_BYTES);
    memcpy(aic_vreg(regs, in, 0), both, AIC_VREG_BYTES);
    memcpy(aic_vreg(regs, in, 1), both + AIC_VREG_BYTES, AIC_VREG_BYTES);
}

AIC_REGISTER_EFFECT(reg_deinterleave) {
    AIC_TEMPORARY(both, 2);
    memcpy(both, aic_vreg(regs, in, 2), AIC_VREG_BYTES);
    memcpy(both + AIC_VREG_BYTES, aic_vreg(regs, in, 3), AIC_VREG_BYTES);
    aic_lanes_deinterleave(aic_vreg(regs, in, 0), aic_vreg(regs, in, 1), both,
                           aic_size_of(in->type), AIC_VREG_BYTES);
}

static size_t half_named(const aic_npu_instruction *in) {
    return in->flags & AIC_REG_SECOND ? AIC_VREG_BYTES / 2 : 0;
}

AIC_REGISTER_EFFECT(reg_pack) {
    AIC_TEMPORARY(packed, 1) = {0};
    aic_take_part(packed + half_named(in), aic_vreg(regs, in, 1), aic_size_of(in->type) / 2, 2, 0);
    memcpy(aic_vreg(regs, in, 0), packed, AIC_VREG_BYTES);
}

AIC_REGISTER_EFFECT(reg_unpack) {
    static const aic_type wider[] = {[AIC_I8] = AIC_I16,  [AIC_U8] = AIC_U16,  [AIC_I16] = AIC_I32,
                                     [AIC_U16] = AIC_U32, [AIC_I32] = AIC_I64, [AIC_U32] = AIC_U64};
    AIC_TEMPORARY(half, 1);
    memcpy(half, aic_vreg(regs, in, 1) + half_named(in), AIC_VREG_BYTES / 2);
    aic_lanes_cast(aic_vreg(regs, in, 0), wider[in->type], half, in->type,
                   AIC_VREG_BYTES / 2 / aic_size_of(in->type), AIC_ROUND_NONE, AIC_OVERFLOW);
}

AIC_REGISTER_EFFECT(reg_histogram) {
    enum { VALUES = UINT8_MAX + 1, BINS = AIC_VREG_BYTES / sizeof(uint16_t) };
    uint16_t counts[VALUES] = {0};
    const uint8_t *values = aic_vreg(regs, in, 1);
    aic_mask mask = aic_preg(regs, in, 2);
    for (unsigned lane = 0; lane < AIC_VREG_BYTES; lane++)
        counts[values[lane]] += aic_mask_bit(&mask, lane);
    for (unsigned value = 1; in->flags & AIC_HISTOGRAM_CUMULATIVE && value < VALUES; value++)
        counts[value] += counts[value - 1];
    uint8_t *bins = aic_vreg(regs, in, 0);
    aic_lanes(AIC_LANE_ADD, AIC_U16, bins, bins, counts + (in->flags & AIC_REG_SECOND ? BINS : 0),
              NULL, AIC_VREG_BYTES, 0);
}
