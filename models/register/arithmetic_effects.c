/* Data functions of the lane-wise rows. */
#include "models/register/effects.h"

#include <math.h>

AIC_INLINE unsigned mode_of(const aic_registers *regs, const aic_npu_instruction *in) {
    return aic_lanes_mode(regs->op->ctrl, in->type) |
           (in->flags & AIC_REG_PRECISE ? 0 : AIC_LANES_FLUSH);
}

/* Operand 0 = op(a, b, c), under the mask that is operand `last`. */
AIC_INLINE void apply(aic_registers *regs, const aic_npu_instruction *in, aic_lane_op op,
                      const void *a, const void *b, const void *c, int last, unsigned mode) {
    unsigned size = aic_size_of(in->type);
    uint8_t *dst = aic_vreg(regs, in, 0);
    if (aic_enables_all(aic_vreg(regs, in, last), size)) {
        aic_lanes(op, in->type, dst, a, b, c, AIC_VREG_BYTES, mode);
        return;
    }
    aic_mask mask = aic_preg(regs, in, last);
    aic_lanes(op, in->type, dst, a, b, c, AIC_VREG_BYTES, mode);
    aic_blend_lanes(dst, mask, size, dst, aic_zeros);
}

static void unary(aic_registers *regs, const aic_npu_instruction *in, aic_lane_op op) {
    apply(regs, in, op, aic_vreg(regs, in, 1), NULL, NULL, 2, mode_of(regs, in));
}

static void binary(aic_registers *regs, const aic_npu_instruction *in, aic_lane_op op) {
    apply(regs, in, op, aic_vreg(regs, in, 1), aic_vreg(regs, in, 2), aic_vreg(regs, in, 0), 3,
          mode_of(regs, in));
}

/* The scalar that is operand 2, as AIC_LANES_SAME_B takes it. */
AIC_INLINE const uint8_t *splat(aic_registers *regs, const aic_npu_instruction *in, uint8_t *room) {
    aic_lanes_fill(room, aic_xreg(regs, in, 2), aic_size_of(in->type), AIC_LANES_STEP);
    return room;
}

static void with_scalar(aic_registers *regs, const aic_npu_instruction *in, aic_lane_op op) {
    AIC_TEMPORARY(scalar, 0);
    apply(regs, in, op, aic_vreg(regs, in, 1), splat(regs, in, scalar), aic_vreg(regs, in, 0), 3,
          mode_of(regs, in) | AIC_LANES_SAME_B);
}

#define LANEWISE(row, form, op)        \
    AIC_REGISTER_EFFECT(row) {         \
        form(regs, in, AIC_LANE_##op); \
    }

LANEWISE(reg_add, binary, ADD)
LANEWISE(reg_sub, binary, SUB)
LANEWISE(reg_mul, binary, MUL)
LANEWISE(reg_div, binary, DIV)
LANEWISE(reg_max, binary, MAX)
LANEWISE(reg_min, binary, MIN)
LANEWISE(reg_and, binary, AND)
LANEWISE(reg_or, binary, OR)
LANEWISE(reg_xor, binary, XOR)
LANEWISE(reg_shl, binary, SHL)
LANEWISE(reg_shr, binary, SHR)
LANEWISE(reg_prelu, binary, LEAKY_RELU)
LANEWISE(reg_abs_sub, binary, ABS_SUB)
LANEWISE(reg_mul_add_dst, binary, FMA)
LANEWISE(reg_adds, with_scalar, ADD)
LANEWISE(reg_muls, with_scalar, MUL)
LANEWISE(reg_maxs, with_scalar, MAX)
LANEWISE(reg_mins, with_scalar, MIN)
LANEWISE(reg_shls, with_scalar, SHL)
LANEWISE(reg_shrs, with_scalar, SHR)
LANEWISE(reg_leaky_relu, with_scalar, LEAKY_RELU)
LANEWISE(reg_axpy, with_scalar, FMA)
LANEWISE(reg_abs, unary, ABS)
LANEWISE(reg_neg, unary, NEG)
LANEWISE(reg_relu, unary, RELU)
LANEWISE(reg_not, unary, NOT)
LANEWISE(reg_exp, unary, EXP)
LANEWISE(reg_sqrt, unary, SQRT)

AIC_REGISTER_EFFECT(reg_mul_dst_add) {
    apply(regs, in, AIC_LANE_FMA, aic_vreg(regs, in, 0), aic_vreg(regs, in, 1),
          aic_vreg(regs, in, 2), 3, mode_of(regs, in));
}

/* Other bases scale the natural logarithm, in f32. */
AIC_REGISTER_EFFECT(reg_log) {
    if (!(in->flags & (AIC_REG_BASE_2 | AIC_REG_BASE_10))) {
        unary(regs, in, AIC_LANE_LN);
        return;
    }
    AIC_TEMPORARY(floats, 2);
    AIC_TEMPORARY(scale, 0);
    aic_mask mask = aic_preg(regs, in, 2);
    size_t lanes = AIC_VREG_BYTES / aic_size_of(in->type);
    uint8_t *dst = aic_vreg(regs, in, 0);
    uint8_t *logs = in->type == AIC_F32 ? dst : floats;
    const uint8_t *src = aic_vreg(regs, in, 1);
    if (in->type != AIC_F32) {
        aic_lanes_cast(floats, AIC_F32, src, in->type, lanes, AIC_ROUND_NONE, AIC_OVERFLOW);
        src = floats;
    }
    double factor = in->flags & AIC_REG_BASE_2 ? M_LOG2E : M_LOG10E;
    aic_lanes_fill(scale, aic_encode(AIC_F32, factor, AIC_ROUND_RINT, AIC_OVERFLOW), sizeof(float),
                   AIC_LANES_STEP);
    aic_lanes(AIC_LANE_LN, AIC_F32, logs, src, NULL, NULL, lanes * sizeof(float),
              mode_of(regs, in));
    aic_lanes(AIC_LANE_MUL, AIC_F32, logs, logs, scale, NULL, lanes * sizeof(float),
              AIC_LANES_SAME_B);
    if (in->type != AIC_F32)
        aic_lanes_cast(dst, in->type, floats, AIC_F32, lanes, AIC_ROUND_RINT,
                       aic_ctrl_saturation(regs->op->ctrl, in->type));
    aic_zero_disabled(dst, mask, aic_size_of(in->type));
}

AIC_REGISTER_EFFECT(reg_exp_sub) {
    if (in->type == AIC_F32) {
        binary(regs, in, AIC_LANE_EXP_SUB);
        return;
    }
    AIC_TEMPORARY(halves, 1);
    AIC_TEMPORARY(floats, 2);
    unsigned part = in->flags & AIC_REG_SECOND;
    aic_mask mask = aic_mask_shifted(aic_preg(regs, in, 3), part * sizeof(uint16_t));
    aic_take_part(halves, aic_vreg(regs, in, 1), sizeof(uint16_t), 2, part);
    aic_take_part(halves + AIC_VREG_BYTES / 2, aic_vreg(regs, in, 2), sizeof(uint16_t), 2, part);
    aic_lanes_cast(floats, AIC_F32, halves, AIC_F16, AIC_VREG_BYTES / sizeof(uint16_t),
                   AIC_ROUND_NONE, AIC_OVERFLOW);
    aic_lanes(AIC_LANE_EXP_SUB, AIC_F32, aic_vreg(regs, in, 0), floats, floats + AIC_VREG_BYTES,
              NULL, AIC_VREG_BYTES, AIC_LANES_FLUSH);
    aic_zero_disabled(aic_vreg(regs, in, 0), mask, sizeof(float));
}

AIC_REGISTER_EFFECT(reg_muls_cast) {
    AIC_TEMPORARY(scalar, 0);
    AIC_TEMPORARY(values, 1);
    aic_mask mask = aic_preg(regs, in, 3);
    aic_lanes(AIC_LANE_MUL, AIC_F32, values, aic_vreg(regs, in, 1), splat(regs, in, scalar), NULL,
              AIC_VREG_BYTES, AIC_LANES_SAME_B);
    aic_lanes_cast(values, AIC_F16, values, AIC_F32, AIC_VREG_BYTES / sizeof(float), AIC_ROUND_AWAY,
                   aic_ctrl_saturation(regs->op->ctrl, AIC_F16));
    aic_place_part(aic_vreg(regs, in, 0), values, sizeof(uint16_t), 2, in->flags & AIC_REG_SECOND);
    aic_zero_disabled(aic_vreg(regs, in, 0), mask, sizeof(float));
}

AIC_REGISTER_EFFECT(reg_select) {
    aic_blend_lanes(aic_vreg(regs, in, 0), aic_preg(regs, in, 3), aic_size_of(in->type),
                    aic_vreg(regs, in, 1), aic_vreg(regs, in, 2));
}

#define WORD_LANES (AIC_VREG_BYTES / sizeof(uint32_t))

AIC_REGISTER_EFFECT(reg_mul_long) {
    uint32_t low[WORD_LANES];
    uint32_t high[WORD_LANES];
    const uint32_t *a = (uint32_t *)aic_vreg(regs, in, 2);
    const uint32_t *b = (uint32_t *)aic_vreg(regs, in, 3);
    aic_mask mask = aic_preg(regs, in, 4);
    uint32_t sign = in->type == AIC_I32;
    for (size_t i = 0; i < WORD_LANES; i++) {
        low[i] = a[i] * b[i];
        high[i] =
            ((uint64_t)a[i] * b[i] >> 32) - sign * ((a[i] >> 31) * b[i] + (b[i] >> 31) * a[i]);
    }
    aic_blend_lanes(aic_vreg(regs, in, 0), mask, sizeof *low, low, aic_zeros);
    aic_blend_lanes(aic_vreg(regs, in, 1), mask, sizeof *high, high, aic_zeros);
}

static void add_with_carry(aic_registers *regs, const aic_npu_instruction *in, bool subtracts) {
    uint32_t sums[WORD_LANES];
    const uint32_t *a = (uint32_t *)aic_vreg(regs, in, 2);
    const uint32_t *b = (uint32_t *)aic_vreg(regs, in, 3);
    aic_mask given = aic_mask_dense(aic_preg(regs, in, 4), sizeof *sums);
    aic_mask mask = aic_preg(regs, in, 5);
    uint64_t carries_in = in->flags & AIC_CARRY_IN ? given.words[0] : subtracts ? UINT64_MAX : 0;
    aic_mask carries = {{0}};
    for (size_t i = 0; i < WORD_LANES; i++) {
        uint64_t sum = (uint64_t)a[i] + (subtracts ? ~b[i] : b[i]) + (carries_in >> i & 1);
        sums[i] = sum;
        carries.words[0] |= sum >> 32 << i;
    }
    aic_set_preg(regs, in, 0, aic_mask_and(aic_mask_spread(carries, sizeof *sums), mask));
    aic_blend_lanes(aic_vreg(regs, in, 1), mask, sizeof *sums, sums, aic_zeros);
}

AIC_REGISTER_EFFECT(reg_add_carry) {
    add_with_carry(regs, in, false);
}

AIC_REGISTER_EFFECT(reg_sub_carry) {
    add_with_carry(regs, in, true);
}

static void compare(aic_registers *regs, const aic_npu_instruction *in, const void *b,
                    unsigned mode) {
    unsigned size = aic_size_of(in->type);
    aic_mask holds = {{0}};
    aic_lanes_compare(&holds, in->flags, in->type, aic_vreg(regs, in, 1), b, AIC_VREG_BYTES / size,
                      mode);
    aic_set_preg(regs, in, 0, aic_mask_and(aic_mask_spread(holds, size), aic_preg(regs, in, 3)));
}

AIC_REGISTER_EFFECT(reg_compare) {
    compare(regs, in, aic_vreg(regs, in, 2), 0);
}

AIC_REGISTER_EFFECT(reg_compares) {
    AIC_TEMPORARY(scalar, 0);
    compare(regs, in, splat(regs, in, scalar), AIC_LANES_SAME_B);
}

AIC_REGISTER_EFFECT(reg_round) {
    unsigned size = aic_size_of(in->type);
    aic_mask mask = aic_preg(regs, in, 2);
    aic_lanes_cast(aic_vreg(regs, in, 0), in->type, aic_vreg(regs, in, 1), in->type,
                   AIC_VREG_BYTES / size, in->flags, aic_ctrl_saturation(regs->op->ctrl, in->type));
    aic_zero_disabled(aic_vreg(regs, in, 0), mask, size);
}

static aic_saturation cast_saturation(uint64_t ctrl, aic_type to, bool saturates) {
    const uint64_t overflows = AIC_CTRL_KEEP_INF_NAN | AIC_CTRL_CAST_WRAPS;
    if (!(ctrl & AIC_CTRL_GLOBAL_SATURATION))
        ctrl = saturates ? ctrl & ~overflows : ctrl | overflows;
    return aic_ctrl_saturation(ctrl, to);
}

/* The wider type sets the lanes. Two 4-bit elements go together as one of a byte. */
static void cast(aic_registers *regs, const aic_npu_instruction *in, bool saturates) {
    AIC_TEMPORARY(dense, 1);
    unsigned from_bits = aic_type_bits(in->type);
    unsigned to_bits = aic_type_bits(in->type2);
    unsigned wide_bits = from_bits > to_bits ? from_bits : to_bits;
    unsigned narrow_bits = from_bits + to_bits - wide_bits;
    unsigned narrow_size = (narrow_bits + 7) / 8;
    unsigned ratio = wide_bits / narrow_bits;
    unsigned part = in->flags >> AIC_CAST_PART_SHIFT;
    aic_mask mask = aic_preg(regs, in, 2);
    uint8_t *dst = aic_vreg(regs, in, 0);
    const uint8_t *src = aic_vreg(regs, in, 1);
    if (from_bits < to_bits) {
        aic_take_part(dense, src, narrow_size, ratio, part);
        mask = aic_mask_shifted(mask, part * narrow_size);
        src = dense;
    }
    aic_lanes_cast(from_bits > to_bits ? dense : dst, in->type2, src, in->type,
                   8 * AIC_VREG_BYTES / wide_bits, in->flags % (1 << AIC_CAST_PART_SHIFT),
                   cast_saturation(regs->op->ctrl, in->type2, saturates));
    if (from_bits > to_bits)
        aic_place_part(dst, dense, narrow_size, ratio, part);
    aic_zero_disabled(dst, mask, narrow_size * ratio);
}

AIC_REGISTER_EFFECT(reg_cast) {
    cast(regs, in, false);
}

AIC_REGISTER_EFFECT(reg_cast_saturating) {
    cast(regs, in, true);
}

/* Each operand goes to two spare registers of 32 whole lanes each, and the row runs twice. */
void AIC_HOSTED(aic_effect_on_pairs)(aic_registers *regs, const aic_npu_instruction *in) {
    const char *shape = aic_table[in->operation].format_name;
    aic_npu_instruction halves[2] = {*in, *in};
    for (int operand = 0, place = 0; shape[operand]; operand++, place++) {
        int spare = AIC_VECTOR_REGISTERS + 2 * operand;
        for (int half = 0; half < 2; half++) {
            halves[half].flags &= ~AIC_REG_PAIR;
            halves[half].registers[operand] =
                shape[operand] == 'x' ? in->registers[place] : spare + half;
            if (shape[operand] == 'p')
                aic_set_preg(
                    regs, &halves[half], operand,
                    aic_mask_spread(
                        aic_mask_at(aic_vreg(regs, in, place) + half * AIC_MASK_BYTES / 2), 2));
        }
        if (shape[operand] == 'v' || shape[operand] == 'A')
            aic_lanes_interleave(regs->v[spare], aic_vreg(regs, in, place),
                                 aic_vreg(regs, in, place + 1), sizeof(uint32_t), AIC_VREG_BYTES);
        place += strchr("VvA", shape[operand]) != NULL;
    }
    AIC_HOSTED(aic_register_effects).rows[in->operation](regs, &halves[0]);
    AIC_HOSTED(aic_register_effects).rows[in->operation](regs, &halves[1]);
    if (*shape == 'P') {
        aic_mask low = aic_mask_dense(aic_preg(regs, &halves[0], 0), 2);
        aic_mask high = aic_mask_dense(aic_preg(regs, &halves[1], 0), 2);
        aic_set_preg(regs, in, 0,
                     (aic_mask){{low.words[0], low.words[1], high.words[0], high.words[1]}});
    } else {
        aic_lanes_deinterleave(aic_vreg(regs, in, 0), aic_vreg(regs, in, 1),
                               aic_vreg(regs, &halves[0], 0), sizeof(uint32_t), AIC_VREG_BYTES);
    }
}
