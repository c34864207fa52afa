/* Data functions of the stores to UB. */
#include "models/register/effects.h"

static uint8_t *store(aic_register_unit *unit, uint64_t address, unsigned bytes, unsigned alignment,
                      const uint32_t *enabled, uint64_t variable) {
    aic_ub_access access = aic_vector_access(unit, AIC_VECTOR_STORES, address, bytes, variable);
    return aic_ub_store(unit, &access, alignment, enabled);
}

/* Stores the bytes of `src` that have a bit. Those past the last of them need not be in bounds. */
static void store_enabled(aic_register_unit *unit, uint64_t address, const uint8_t *src,
                          const aic_mask *enabled, uint64_t variable) {
    unsigned bytes = aic_mask_extent(enabled);
    uint8_t *dst =
        bytes ? store(unit, address, bytes, AIC_BLOCK_BYTES, enabled->blocks, variable) : NULL;
    if (dst)
        aic_lanes_select(dst, enabled, src, dst, 1, aic_padded(bytes, AIC_LANES_STEP), 0);
}

AIC_REGISTER_EFFECT(reg_store) {
    AIC_TEMPORARY(packed, 1);
    unsigned size = aic_size_of(in->type);
    const uint8_t *src = aic_vreg(unit, in, 0);
    uint64_t address = aic_xreg(unit, in, 1);
    uint64_t variable = aic_xreg(unit, in, 3);
    uint8_t *dst;
    if (in->flags == AIC_STORE_WHOLE && aic_enables_all(aic_vreg(unit, in, 2), size)) {
        if ((dst = store(unit, address, AIC_VREG_BYTES, AIC_BLOCK_BYTES, NULL, variable)))
            aic_copy_register(dst, src);
    } else if (in->flags == AIC_STORE_FIRST) {
        if ((dst = store(unit, address, size, size, NULL, variable)))
            memcpy(dst, src, size);
    } else {
        unsigned ratio = in->flags == AIC_STORE_WHOLE ? 1 : in->flags == AIC_STORE_PACK ? 2 : 4;
        aic_mask enabled = aic_mask_dense(aic_mask_bytes(aic_preg(unit, in, 2), size), ratio);
        if (ratio > 1)
            aic_take_part(packed, src, size / ratio, ratio, 0);
        store_enabled(unit, address, ratio > 1 ? packed : src, &enabled, variable);
    }
}

AIC_REGISTER_EFFECT(reg_store_two) {
    uint8_t *dst = store(unit, aic_xreg(unit, in, 2), 2 * AIC_VREG_BYTES, AIC_BLOCK_BYTES, NULL,
                         aic_xreg(unit, in, 3));
    if (dst)
        aic_lanes_interleave(dst, aic_vreg(unit, in, 0), aic_vreg(unit, in, 1),
                             aic_size_of(in->type), AIC_VREG_BYTES);
}

AIC_REGISTER_EFFECT(reg_store_blocks) {
    uint32_t reached[AIC_BLOCKS_PER_REGISTER];
    unsigned count = 0;
    aic_mask enabled = aic_mask_bytes(aic_preg(unit, in, 3), aic_size_of(in->type));
    for (size_t block = 0; block < AIC_BLOCKS_PER_REGISTER; block++) {
        if (!enabled.blocks[block])
            continue;
        reached[count] =
            AIC_OFFSET(aic_xreg(unit, in, 1) + block * aic_xreg(unit, in, 2) * AIC_BLOCK_BYTES);
        store_enabled(unit, reached[count++], aic_vreg(unit, in, 0) + block * AIC_BLOCK_BYTES,
                      &(aic_mask){{enabled.blocks[block]}}, aic_xreg(unit, in, 4));
    }
    unit->conflict_cycles = aic_block_conflicts(unit->chip, reached, count);
}

/* Of two lanes with one index, the higher wins. */
AIC_REGISTER_EFFECT(reg_scatter) {
    unsigned size = aic_size_of(in->type);
    aic_indexed_lanes lanes;
    aic_list_indexed(&lanes, unit, in);
    for (unsigned i = 0; i < lanes.count; i++) {
        uint8_t *dst = store(unit, lanes.addresses[i], size, size, NULL, aic_xreg(unit, in, 4));
        if (!dst)
            return;
        const uint8_t *value = aic_vreg(unit, in, 0) + lanes.places[i];
        aic_set_element(dst, 0, 8 * size, aic_get_element(value, 0, 8 * size));
    }
}

AIC_REGISTER_EFFECT(reg_store_mask) {
    unsigned ratio = in->flags == AIC_STORE_PACK ? 2 : 1;
    unsigned bytes = AIC_MASK_BYTES / ratio;
    aic_mask bits = aic_mask_dense(aic_preg(unit, in, 0), ratio);
    uint8_t *dst = store(unit, aic_xreg(unit, in, 1), bytes, bytes, NULL, aic_xreg(unit, in, 2));
    if (dst)
        memcpy(dst, &bits, bytes);
}

/* A register that nothing has set holds anything, so tickets do not look like data. */
#define FIRST_TICKET UINT64_C(0xa1c5f3b700000000)

/* The tail that the instruction's unaligned register holds, or NULL. */
static aic_held_tail *held_tail(aic_register_unit *unit, const aic_npu_instruction *in) {
    uint64_t ticket = aic_get_element(aic_vreg(unit, in, 0), 0, 64);
    aic_held_tail *tail = &unit->tails[ticket % AIC_HELD_TAILS];
    return ticket && tail->ticket == ticket ? tail : NULL;
}

static void hold_tail(aic_register_unit *unit, const aic_npu_instruction *in, aic_ub_access access,
                      const uint8_t *block) {
    aic_held_tail *tail = unit->tails;
    while (tail->ticket && tail < unit->tails + AIC_HELD_TAILS - 1)
        tail++;
    if (tail->ticket)
        aic_lose_tail(unit, tail);
    tail->ticket = FIRST_TICKET + ++unit->tickets * AIC_HELD_TAILS + (tail - unit->tails);
    tail->access = access;
    memcpy(tail->block, block, AIC_BLOCK_BYTES);
    aic_set_element(aic_vreg(unit, in, 0), 0, 64, tail->ticket);
}

/* Joins the bytes to those held back, stores up to the last block boundary, and holds the rest. */
static void append(aic_register_unit *unit, const aic_npu_instruction *in, uint64_t to,
                   const void *src, unsigned bytes, uint64_t variable) {
    uint8_t blocks[AIC_VREG_BYTES + 2 * AIC_BLOCK_BYTES];
    uint32_t start = AIC_OFFSET(to);
    uint32_t end = start + bytes;
    uint32_t base = start / AIC_BLOCK_BYTES * AIC_BLOCK_BYTES;
    uint32_t boundary = end / AIC_BLOCK_BYTES * AIC_BLOCK_BYTES;
    aic_held_tail *tail = held_tail(unit, in);
    if (tail && tail->access.address + tail->access.bytes == start) {
        memcpy(blocks, tail->block, AIC_BLOCK_BYTES);
        start = tail->access.address;
        tail->ticket = 0;
    } else if (tail) {
        aic_lose_tail(unit, tail);
    }
    memcpy(blocks + to % AIC_BLOCK_BYTES, src, AIC_VREG_BYTES);
    if (boundary > start) {
        uint8_t *dst = store(unit, start, boundary - start, 1, NULL, variable);
        if (!dst)
            return;
        memcpy(dst, blocks + (start - base), boundary - start);
        start = boundary;
    }
    if (end > start)
        hold_tail(unit, in,
                  aic_vector_access(unit, AIC_VECTOR_STORES, start, end - start, variable),
                  blocks + (boundary - base));
}

AIC_REGISTER_EFFECT(reg_store_unaligned) {
    uint64_t bytes = aic_xreg(unit, in, 3);
    if (bytes > AIC_VREG_BYTES)
        aic_reject(unit->footprint, AIC_KIND_ILLEGAL, "stores %llu bytes, but a register has %d",
                   (unsigned long long)bytes, AIC_VREG_BYTES);
    else
        append(unit, in, aic_xreg(unit, in, 2), aic_vreg(unit, in, 1), bytes,
               aic_xreg(unit, in, 4));
}

AIC_REGISTER_EFFECT(reg_store_squeezed) {
    if (unit->squeezed_bytes < 0) {
        aic_reject(unit->footprint, AIC_KIND_ILLEGAL,
                   "must follow a Squeeze in mode STORE_REG: the two take turns");
        return;
    }
    uint64_t offset = *aic_result(unit->job->memory, AIC_SPR_AR) - unit->squeezed_bytes;
    append(unit, in, aic_indexed_address(aic_xreg(unit, in, 2), offset, 1), aic_vreg(unit, in, 1),
           unit->squeezed_bytes, aic_xreg(unit, in, 3));
    unit->squeezed_bytes = -1;
}

AIC_REGISTER_EFFECT(reg_store_mask_unaligned) {
    AIC_TEMPORARY(bytes, 1) = {0};
    unsigned size = aic_size_of(in->type);
    aic_mask bits = aic_mask_dense(aic_preg(unit, in, 1), size);
    append(unit, in, aic_xreg(unit, in, 2), memcpy(bytes, &bits, AIC_MASK_BYTES),
           AIC_MASK_BYTES / size, aic_xreg(unit, in, 3));
}

AIC_REGISTER_EFFECT(reg_store_tail) {
    aic_held_tail *tail = held_tail(unit, in);
    if (!tail)
        return;
    aic_ub_access access = tail->access;
    uint8_t *dst = store(unit, access.address, access.bytes, 1, NULL, access.variable);
    if (dst)
        memcpy(dst, tail->block + access.address % AIC_BLOCK_BYTES, access.bytes);
    tail->ticket = 0;
}
