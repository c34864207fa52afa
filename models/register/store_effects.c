/* Data functions of the stores to UB. */
#include "models/register/effects.h"

static uint8_t *target(const aic_registers *regs, const aic_npu_instruction *in, int place) {
    return regs->ub + aic_address_in(regs, in, place);
}

/* Stores the bytes of `src` that have a bit. Those past the last of them need not be in bounds. */
static void store_enabled(uint8_t *dst, const uint8_t *src, const aic_mask *enabled) {
    unsigned bytes = aic_mask_extent(enabled);
    if (bytes)
        aic_lanes_select(dst, enabled, src, dst, 1, aic_padded(bytes, AIC_LANES_STEP), 0);
}

AIC_REGISTER_EFFECT(reg_store) {
    AIC_TEMPORARY(packed, 1);
    unsigned size = aic_size_of(in->type), ratio = aic_store_ratio(in->flags);
    const uint8_t *src = aic_vreg(regs, in, 0);
    if (aic_stores_all(regs, in)) {
        aic_copy_register(target(regs, in, 1), src);
    } else if (in->flags == AIC_STORE_FIRST) {
        memcpy(target(regs, in, 1), src, size);
    } else {
        aic_mask enabled = aic_bytes_stored(regs, in);
        if (ratio > 1)
            aic_take_part(packed, src, size / ratio, ratio, 0);
        store_enabled(target(regs, in, 1), ratio > 1 ? packed : src, &enabled);
    }
}

AIC_REGISTER_EFFECT(reg_store_two) {
    aic_lanes_interleave(target(regs, in, 2), aic_vreg(regs, in, 0), aic_vreg(regs, in, 1),
                         aic_size_of(in->type), AIC_VREG_BYTES);
}

AIC_REGISTER_EFFECT(reg_store_blocks) {
    aic_mask enabled = aic_mask_bytes(aic_preg(regs, in, 3), aic_size_of(in->type));
    aic_scattered blocks;
    aic_list_blocks(&blocks, regs, in);
    for (unsigned i = 0; i < blocks.count; i++)
        store_enabled(regs->ub + blocks.addresses[i], aic_vreg(regs, in, 0) + blocks.places[i],
                      &(aic_mask){{enabled.blocks[blocks.places[i] / AIC_BLOCK_BYTES]}});
}

AIC_INLINE void scatter(uint8_t *ub, const uint8_t *src, const aic_scattered *lanes,
                        unsigned size) {
    for (unsigned i = 0; i < lanes->count; i++)
        memcpy(ub + lanes->addresses[i], src + lanes->places[i], size);
}

/* Of two lanes with one index, the higher wins. */
AIC_REGISTER_EFFECT(reg_scatter) {
    aic_scattered lanes;
    aic_list_lanes(&lanes, regs, in);
    AIC_WITH_CONSTANT_SIZE(aic_size_of(in->type),
                           scatter(regs->ub, aic_vreg(regs, in, 0), &lanes, SIZE));
}

AIC_REGISTER_EFFECT(reg_store_mask) {
    unsigned ratio = aic_store_ratio(in->flags);
    aic_mask bits = aic_mask_dense(aic_preg(regs, in, 0), ratio);
    memcpy(target(regs, in, 1), &bits, AIC_MASK_BYTES / ratio);
}

/* A register that nothing has set holds anything, so tickets do not look like data. */
#define FIRST_TICKET UINT64_C(0xa1c5f3b700000000)

static void append(aic_registers *regs, const aic_npu_instruction *in, const void *src) {
    uint8_t blocks[AIC_VREG_BYTES + 2 * AIC_BLOCK_BYTES];
    aic_append plan = aic_append_of(regs, in);
    aic_held_tail *tail = plan.tail;
    uint32_t base = plan.to / AIC_BLOCK_BYTES * AIC_BLOCK_BYTES;
    memcpy(blocks, tail->block, AIC_BLOCK_BYTES);
    memcpy(blocks + (plan.to - base), src, AIC_VREG_BYTES);
    if (plan.stored > plan.start)
        memcpy(regs->ub + plan.start, blocks + (plan.start - base), plan.stored - plan.start);
    tail->ticket = 0;
    if (plan.end == plan.stored)
        return;
    tail->ticket = FIRST_TICKET + ++regs->tickets * AIC_HELD_TAILS + (tail - regs->tails);
    tail->site = aic_hart_site(&regs->hart);
    tail->variable = plan.variable;
    tail->address = plan.stored;
    tail->bytes = plan.end - plan.stored;
    memcpy(tail->block, blocks + (plan.stored - plan.stored % AIC_BLOCK_BYTES - base),
           AIC_BLOCK_BYTES);
    aic_set_element(aic_vreg(regs, in, 0), 0, 64, tail->ticket);
}

AIC_REGISTER_EFFECT(reg_store_unaligned) {
    append(regs, in, aic_vreg(regs, in, 1));
}

AIC_REGISTER_EFFECT(reg_store_squeezed) {
    append(regs, in, aic_vreg(regs, in, 1));
    regs->squeezed_bytes = -1;
}

AIC_REGISTER_EFFECT(reg_store_mask_unaligned) {
    AIC_TEMPORARY(bytes, 1) = {0};
    aic_mask bits = aic_mask_dense(aic_preg(regs, in, 1), aic_size_of(in->type));
    append(regs, in, memcpy(bytes, &bits, AIC_MASK_BYTES));
}

AIC_REGISTER_EFFECT(reg_store_tail) {
    aic_held_tail *tail = aic_tail_of(regs, in);
    if (!tail)
        return;
    memcpy(regs->ub + tail->address, tail->block + tail->address % AIC_BLOCK_BYTES, tail->bytes);
    tail->ticket = 0;
}
