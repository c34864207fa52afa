/* Data functions of the rows that make and combine masks. */
#include "models/register/effects.h"

static aic_mask first_lanes(uint64_t count, unsigned size) {
    aic_mask mask = {{0}};
    uint64_t bits = count * size;
    for (uint64_t i = 0; i < AIC_MASK_WORDS && 64 * i < bits; i++)
        mask.words[i] = aic_lane_bits(size) >> (bits - 64 * i < 64 ? 64 * (i + 1) - bits : 0);
    return mask;
}

static aic_mask every_nth_lane(unsigned n, unsigned size) {
    aic_mask mask = {{0}};
    for (unsigned bit = 0; bit < AIC_VREG_BYTES; bit += n * size)
        mask.words[bit / 64] |= UINT64_C(1) << bit % 64;
    return mask;
}

static aic_mask pattern_of(aic_mask_pattern pattern, unsigned size) {
    static const uint16_t lowest[] = {AIC_VREG_BYTES, 1, 2, 3, 4, 8, 16, 32, 64, 128};
    switch (pattern) {
    case AIC_PATTERN_M3:
        return every_nth_lane(3, size);
    case AIC_PATTERN_M4:
        return every_nth_lane(4, size);
    case AIC_PATTERN_HALF:
        return first_lanes(AIC_VREG_BYTES / size / 2, size);
    case AIC_PATTERN_QUARTER:
        return first_lanes(AIC_VREG_BYTES / size / 4, size);
    case AIC_PATTERN_NONE:
        return first_lanes(0, size);
    default:
        return first_lanes(lowest[pattern], size);
    }
}

AIC_REGISTER_EFFECT(reg_mask_pattern) {
    aic_set_preg(regs, in, 0, pattern_of(in->flags, aic_size_of(in->type)));
}

AIC_REGISTER_EFFECT(reg_mask_count) {
    unsigned size = aic_size_of(in->type);
    uint32_t lanes = AIC_VREG_BYTES >> __builtin_ctz(size);
    uint32_t count = aic_xreg(regs, in, 1);
    aic_set_preg(regs, in, 0, first_lanes(count, size));
    aic_set_xreg(regs, in, 1, count > lanes ? count - lanes : 0);
}

AIC_REGISTER_EFFECT(reg_mask_from_spr) {
    const aic_op *op = regs->op;
    aic_mask bits = {{aic_op_spr(op, AIC_SPR_MASK0), aic_op_spr(op, AIC_SPR_MASK1)}};
    aic_set_preg(regs, in, 0, aic_mask_widen(bits, aic_size_of(in->type)));
}

AIC_REGISTER_EFFECT(reg_mask_from_vector) {
    unsigned size = aic_size_of(in->type);
    unsigned bytes = AIC_MASK_BYTES / size;
    uint64_t group = aic_xreg(regs, in, 2);
    aic_mask bits = aic_mask_at(aic_vreg(regs, in, 1) + group * bytes);
    aic_set_preg(regs, in, 0, aic_mask_widen(bits, size));
}

typedef uint64_t mask_bits __attribute__((vector_size(AIC_MASK_BYTES), may_alias));
#define BITS(place) (*(mask_bits *)aic_vreg(regs, in, place))

AIC_INLINE void set_bits(aic_registers *regs, const aic_npu_instruction *in, mask_bits bits) {
    aic_set_preg(regs, in, 0, aic_mask_at(&bits));
}

AIC_REGISTER_EFFECT(reg_mask_and) {
    set_bits(regs, in, BITS(1) & BITS(2) & BITS(3));
}

AIC_REGISTER_EFFECT(reg_mask_or) {
    set_bits(regs, in, (BITS(1) | BITS(2)) & BITS(3));
}

AIC_REGISTER_EFFECT(reg_mask_xor) {
    set_bits(regs, in, (BITS(1) ^ BITS(2)) & BITS(3));
}

AIC_REGISTER_EFFECT(reg_mask_not) {
    set_bits(regs, in, ~BITS(1) & BITS(2));
}

AIC_REGISTER_EFFECT(reg_mask_select) {
    set_bits(regs, in, (BITS(1) & BITS(3)) | (BITS(2) & ~BITS(3)));
}

AIC_REGISTER_EFFECT(reg_mask_pack) {
    aic_mask low = aic_mask_dense(aic_preg(regs, in, 1), 2);
    aic_mask high = {{0, 0, low.words[0], low.words[1]}};
    aic_set_preg(regs, in, 0, in->flags & AIC_REG_SECOND ? high : low);
}

AIC_REGISTER_EFFECT(reg_mask_unpack) {
    size_t half = in->flags & AIC_REG_SECOND ? AIC_MASK_BYTES / 2 : 0;
    aic_set_preg(regs, in, 0, aic_mask_spread(aic_mask_at(aic_vreg(regs, in, 1) + half), 2));
}

/* Lane i of two masks side by side is lane i / 2 of the first or second of the other two. */
static void regroup(aic_registers *regs, const aic_npu_instruction *in, bool interleaves) {
    unsigned size = aic_size_of(in->type);
    aic_mask from[2] = {aic_preg(regs, in, 2), aic_preg(regs, in, 3)};
    aic_mask to[2] = {{{0}}};
    for (unsigned lane = 0; lane < 2 * AIC_VREG_BYTES / size; lane++) {
        unsigned mixed = lane * size;
        unsigned parted = lane % 2 * AIC_VREG_BYTES + lane / 2 * size;
        unsigned source = interleaves ? parted : mixed;
        unsigned target = interleaves ? mixed : parted;
        uint64_t word = from[source / AIC_VREG_BYTES].words[source / 64 % AIC_MASK_WORDS];
        to[target / AIC_VREG_BYTES].words[target / 64 % AIC_MASK_WORDS] |=
            (word >> source % 64 & ((1U << size) - 1)) << target % 64;
    }
    aic_set_preg(regs, in, 0, to[0]);
    aic_set_preg(regs, in, 1, to[1]);
}

AIC_REGISTER_EFFECT(reg_mask_interleave) {
    regroup(regs, in, true);
}

AIC_REGISTER_EFFECT(reg_mask_deinterleave) {
    regroup(regs, in, false);
}
