/* Data functions of the loads from UB. */
#include "models/register/effects.h"

static const uint8_t *source(const aic_registers *regs, const aic_npu_instruction *in, int place) {
    return regs->ub + aic_address_in(regs, in, place);
}

static void distribute(uint8_t *dst, const uint8_t *src, aic_load_mode mode, unsigned size) {
    AIC_TEMPORARY(other, 1);
    switch (mode) {
    case AIC_LOAD_UPSAMPLE:
        aic_lanes_interleave(dst, src, src, size, AIC_VREG_BYTES / 2);
        break;
    case AIC_LOAD_DOWNSAMPLE:
        aic_lanes_deinterleave(dst, other, src, size, AIC_VREG_BYTES);
        break;
    case AIC_LOAD_BROADCAST:
        aic_lanes_fill(dst, aic_get_element(src, 0, 8 * size), size, AIC_VREG_BYTES);
        break;
    case AIC_LOAD_UNPACK:
    case AIC_LOAD_UNPACK4:
        aic_place_part(dst, src, size, mode == AIC_LOAD_UNPACK ? 2 : 4, 0);
        break;
    default:
        for (size_t block = 0; block < AIC_BLOCKS_PER_REGISTER; block++) {
            if (mode == AIC_LOAD_TO_BLOCKS)
                aic_lanes_fill(other, aic_get_element(src, block, 8 * size), size, AIC_LANES_STEP);
            memcpy(dst + block * AIC_BLOCK_BYTES, mode == AIC_LOAD_BLOCK ? src : other,
                   AIC_BLOCK_BYTES);
        }
    }
}

AIC_REGISTER_EFFECT(reg_load) {
    if (in->flags == AIC_LOAD_WHOLE)
        aic_copy_register(aic_vreg(regs, in, 0), source(regs, in, 1));
    else
        distribute(aic_vreg(regs, in, 0), source(regs, in, 1), in->flags, aic_size_of(in->type));
}

AIC_REGISTER_EFFECT(reg_load_two) {
    aic_lanes_deinterleave(aic_vreg(regs, in, 0), aic_vreg(regs, in, 1), source(regs, in, 2),
                           aic_size_of(in->type), AIC_VREG_BYTES);
}

AIC_INLINE void collect(aic_registers *regs, const aic_npu_instruction *in,
                        const aic_scattered *parts, unsigned bytes) {
    uint8_t *dst = aic_vreg(regs, in, 0);
    aic_copy_register(dst, aic_zeros);
    for (unsigned i = 0; i < parts->count; i++)
        memcpy(dst + parts->places[i], regs->ub + parts->addresses[i], bytes);
}

AIC_REGISTER_EFFECT(reg_load_blocks) {
    aic_scattered blocks;
    aic_list_blocks(&blocks, regs, in);
    collect(regs, in, &blocks, AIC_BLOCK_BYTES);
}

AIC_REGISTER_EFFECT(reg_gather_blocks) {
    AIC_HOSTED(aic_effect_reg_load_blocks)(regs, in);
}

AIC_REGISTER_EFFECT(reg_gather) {
    aic_scattered lanes;
    aic_list_lanes(&lanes, regs, in);
    AIC_WITH_CONSTANT_SIZE(aic_size_of(in->type), collect(regs, in, &lanes, SIZE));
}

AIC_REGISTER_EFFECT(reg_load_mask) {
    const uint8_t *src = source(regs, in, 1);
    aic_mask mask = aic_mask_at(src);
    if (in->flags == AIC_LOAD_UPSAMPLE)
        mask = aic_mask_widen(mask, 2);
    for (size_t i = 0; in->flags == AIC_LOAD_DOWNSAMPLE && i < AIC_BLOCKS_PER_REGISTER; i++)
        mask.blocks[i] = aic_even_bits(aic_get_element(src, i, 64));
    aic_set_preg(regs, in, 0, mask);
}

AIC_REGISTER_EFFECT(reg_load_prime) {
    aic_set_element(aic_vreg(regs, in, 0), 0, 64, aic_primed_for(aic_xreg(regs, in, 1)));
}

AIC_REGISTER_EFFECT(reg_load_unaligned) {
    aic_set_element(aic_vreg(regs, in, 1), 0, 64,
                    aic_primed_for(aic_xreg(regs, in, 2) + aic_xreg(regs, in, 3)));
    aic_copy_register(aic_vreg(regs, in, 0), source(regs, in, 2));
}
