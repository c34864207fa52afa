/* Data functions of the loads from UB. */
#include "models/register/effects.h"

static const uint8_t *load(aic_register_unit *unit, uint64_t address, unsigned bytes,
                           unsigned alignment, uint64_t variable) {
    aic_ub_access access = aic_vector_access(unit, AIC_VECTOR_LOADS, address, bytes, variable);
    return aic_ub_load(unit, &access, alignment);
}

static const uint8_t *load_aligned(aic_register_unit *unit, uint64_t address, unsigned bytes,
                                   uint64_t variable) {
    return load(unit, address, bytes, bytes < AIC_BLOCK_BYTES ? bytes : AIC_BLOCK_BYTES, variable);
}

static unsigned bytes_loaded(aic_load_mode mode, unsigned size) {
    static const uint16_t fixed[AIC_LOAD_MODE_COUNT] = {
        [AIC_LOAD_WHOLE] = AIC_VREG_BYTES,          [AIC_LOAD_UPSAMPLE] = AIC_VREG_BYTES / 2,
        [AIC_LOAD_DOWNSAMPLE] = 2 * AIC_VREG_BYTES, [AIC_LOAD_UNPACK] = AIC_VREG_BYTES / 2,
        [AIC_LOAD_UNPACK4] = AIC_VREG_BYTES / 4,    [AIC_LOAD_BLOCK] = AIC_BLOCK_BYTES};
    if (mode == AIC_LOAD_BROADCAST)
        return size;
    return mode == AIC_LOAD_TO_BLOCKS ? size * AIC_BLOCKS_PER_REGISTER : fixed[mode];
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
    unsigned size = aic_size_of(in->type);
    const uint8_t *src = load_aligned(unit, aic_xreg(unit, in, 1), bytes_loaded(in->flags, size),
                                      aic_xreg(unit, in, 2));
    if (src && in->flags == AIC_LOAD_WHOLE)
        aic_copy_register(aic_vreg(unit, in, 0), src);
    else if (src)
        distribute(aic_vreg(unit, in, 0), src, in->flags, size);
}

AIC_REGISTER_EFFECT(reg_load_two) {
    const uint8_t *src =
        load_aligned(unit, aic_xreg(unit, in, 2), 2 * AIC_VREG_BYTES, aic_xreg(unit, in, 3));
    if (src)
        aic_lanes_deinterleave(aic_vreg(unit, in, 0), aic_vreg(unit, in, 1), src,
                               aic_size_of(in->type), AIC_VREG_BYTES);
}

/* Block i comes from addresses[i] if its word of `wanted` is not 0. */
static void load_blocks(aic_register_unit *unit, const aic_npu_instruction *in,
                        const uint64_t *addresses, const aic_mask *wanted) {
    uint32_t reached[AIC_BLOCKS_PER_REGISTER];
    unsigned count = 0;
    for (size_t block = 0; block < AIC_BLOCKS_PER_REGISTER; block++) {
        const uint8_t *src = aic_zeros;
        if (wanted->blocks[block]) {
            src = load_aligned(unit, addresses[block], AIC_BLOCK_BYTES, aic_xreg(unit, in, 4));
            reached[count++] = AIC_OFFSET(addresses[block]);
        }
        if (!src)
            return;
        memcpy(aic_vreg(unit, in, 0) + block * AIC_BLOCK_BYTES, src, AIC_BLOCK_BYTES);
    }
    unit->conflict_cycles = aic_block_conflicts(unit->chip, reached, count);
}

AIC_REGISTER_EFFECT(reg_load_blocks) {
    uint64_t addresses[AIC_BLOCKS_PER_REGISTER];
    aic_mask wanted = aic_mask_lanes(aic_preg(unit, in, 3), aic_size_of(in->type));
    for (size_t block = 0; block < AIC_BLOCKS_PER_REGISTER; block++)
        addresses[block] = aic_xreg(unit, in, 1) + block * aic_xreg(unit, in, 2) * AIC_BLOCK_BYTES;
    load_blocks(unit, in, addresses, &wanted);
}

AIC_REGISTER_EFFECT(reg_gather_blocks) {
    uint64_t addresses[AIC_BLOCKS_PER_REGISTER];
    aic_mask mask = aic_preg(unit, in, 3);
    aic_mask wanted;
    for (size_t block = 0; block < AIC_BLOCKS_PER_REGISTER; block++) {
        uint64_t offset = aic_get_element(aic_vreg(unit, in, 2), block, 32);
        addresses[block] = aic_indexed_address(aic_xreg(unit, in, 1), offset, 1);
        wanted.blocks[block] = aic_mask_bit(&mask, block * sizeof(uint32_t));
    }
    load_blocks(unit, in, addresses, &wanted);
}

AIC_REGISTER_EFFECT(reg_gather) {
    AIC_TEMPORARY(values, 1) = {0};
    unsigned size = aic_size_of(in->type);
    aic_indexed_lanes lanes;
    aic_list_indexed(&lanes, unit, in);
    for (unsigned i = 0; i < lanes.count; i++) {
        const uint8_t *src = load(unit, lanes.addresses[i], size, size, aic_xreg(unit, in, 4));
        if (!src)
            return;
        aic_set_element(values + lanes.places[i], 0, 8 * size, aic_get_element(src, 0, 8 * size));
    }
    aic_copy_register(aic_vreg(unit, in, 0), values);
}

AIC_REGISTER_EFFECT(reg_load_mask) {
    unsigned bytes = bytes_loaded(in->flags, 1) / 8;
    const uint8_t *src = load_aligned(unit, aic_xreg(unit, in, 1), bytes, aic_xreg(unit, in, 2));
    if (!src)
        return;
    aic_mask mask = aic_mask_at(src);
    if (in->flags == AIC_LOAD_UPSAMPLE)
        mask = aic_mask_widen(mask, 2);
    for (size_t i = 0; in->flags == AIC_LOAD_DOWNSAMPLE && i < AIC_BLOCKS_PER_REGISTER; i++)
        mask.blocks[i] = aic_even_bits(aic_get_element(src, i, 64));
    aic_set_preg(unit, in, 0, mask);
}

/* The hardware keeps the bytes of a block in the register. We keep which block it is. */
static uint64_t primed_for(uint64_t address) {
    return ~(uint64_t)(AIC_OFFSET(address) / AIC_BLOCK_BYTES);
}

AIC_REGISTER_EFFECT(reg_load_prime) {
    unit->address = AIC_OFFSET(aic_xreg(unit, in, 1));
    aic_set_element(aic_vreg(unit, in, 0), 0, 64, primed_for(unit->address));
}

AIC_REGISTER_EFFECT(reg_load_unaligned) {
    uint64_t address = aic_xreg(unit, in, 2);
    const uint8_t *src =
        load(unit, address, AIC_VREG_BYTES, aic_size_of(in->type), aic_xreg(unit, in, 4));
    if (!src)
        return;
    if (address % AIC_BLOCK_BYTES &&
        aic_get_element(aic_vreg(unit, in, 1), 0, 64) != primed_for(address))
        aic_register_warn(unit, aic_hart_site(&unit->hart), AIC_KIND_UNINITIALISED,
                          "an unaligned load's register was not prepared for its address, so a "
                          "device would give other bytes for the first block",
                          "call LoadUnAlignPre with this address first");
    aic_set_element(aic_vreg(unit, in, 1), 0, 64, primed_for(address + aic_xreg(unit, in, 3)));
    aic_copy_register(aic_vreg(unit, in, 0), src);
}
