/* Where in UB the loads and stores go. Their footprints and their data functions share this. */
#ifndef AIC_MODELS_REGISTER_PLACES_H
#define AIC_MODELS_REGISTER_PLACES_H

#include "isa/numbers/numbers.h"
#include "models/register/masks.h"

static inline uint32_t aic_address_in(const aic_registers *regs, const aic_npu_instruction *in,
                                      int place) {
    return AIC_OFFSET(aic_xreg(regs, in, place));
}

static inline unsigned aic_bytes_loaded(aic_load_mode mode, unsigned size) {
    static const uint16_t fixed[AIC_LOAD_MODE_COUNT] = {
        [AIC_LOAD_WHOLE] = AIC_VREG_BYTES,          [AIC_LOAD_UPSAMPLE] = AIC_VREG_BYTES / 2,
        [AIC_LOAD_DOWNSAMPLE] = 2 * AIC_VREG_BYTES, [AIC_LOAD_UNPACK] = AIC_VREG_BYTES / 2,
        [AIC_LOAD_UNPACK4] = AIC_VREG_BYTES / 4,    [AIC_LOAD_BLOCK] = AIC_BLOCK_BYTES};
    if (mode == AIC_LOAD_BROADCAST)
        return size;
    return mode == AIC_LOAD_TO_BLOCKS ? size * AIC_BLOCKS_PER_REGISTER : fixed[mode];
}

/* How many bytes of a register make one in UB. */
static inline unsigned aic_store_ratio(aic_store_mode mode) {
    return mode == AIC_STORE_WHOLE ? 1 : mode == AIC_STORE_PACK ? 2 : 4;
}

static inline bool aic_stores_all(aic_registers *regs, const aic_npu_instruction *in) {
    return in->flags == AIC_STORE_WHOLE &&
           aic_enables_all(aic_vreg(regs, in, 2), aic_size_of(in->type));
}

/* A bit for each byte of UB that a masked store writes. */
static inline aic_mask aic_bytes_stored(aic_registers *regs, const aic_npu_instruction *in) {
    return aic_mask_dense(aic_mask_bytes(aic_preg(regs, in, 2), aic_size_of(in->type)),
                          aic_store_ratio(in->flags));
}

/* Offsets wrap at 32 bits, and one that then leaves UB's window must not land back inside it. */
static inline uint32_t aic_indexed_address(uint64_t base, uint64_t index, unsigned size) {
    uint32_t address = AIC_OFFSET(base) + index * size;
    return address < AIC_WINDOW_BYTES ? address : AIC_WINDOW_BYTES - AIC_BLOCK_BYTES;
}

/* The parts of a register that go to or come from scattered places: where each is in its
 * register, and in UB. */
typedef struct {
    unsigned count;
    uint8_t places[AIC_VREG_BYTES / sizeof(uint16_t)];
    uint32_t addresses[AIC_VREG_BYTES / sizeof(uint16_t)];
} aic_scattered;

static inline void aic_add_part(aic_scattered *parts, unsigned place, uint32_t address) {
    parts->places[parts->count] = place;
    parts->addresses[parts->count++] = address;
}

/* The enabled lanes of a gather or scatter. */
static inline void aic_list_lanes(aic_scattered *parts, aic_registers *regs,
                                  const aic_npu_instruction *in) {
    unsigned size = aic_size_of(in->type), lane_size = aic_size_of(in->type2);
    aic_mask mask = aic_preg(regs, in, 3);
    parts->count = 0;
    for (unsigned at = 0; at < AIC_VREG_BYTES; at += lane_size) {
        uint64_t index = aic_get_element(aic_vreg(regs, in, 2) + at, 0, 8 * lane_size);
        if (aic_mask_bit(&mask, at))
            aic_add_part(parts, at, aic_indexed_address(aic_xreg(regs, in, 1), index, size));
    }
}

/* The blocks of a strided load or store that have an enabled lane, or those that a gather picks. */
static inline void aic_list_blocks(aic_scattered *parts, aic_registers *regs,
                                   const aic_npu_instruction *in) {
    bool is_gather = in->operation == AIC_OP_reg_gather_blocks;
    aic_mask mask = aic_mask_lanes(aic_preg(regs, in, 3), is_gather ? 1 : aic_size_of(in->type));
    uint64_t base = aic_xreg(regs, in, 1);
    parts->count = 0;
    for (size_t block = 0; block < AIC_BLOCKS_PER_REGISTER; block++) {
        if (is_gather ? !aic_mask_bit(&mask, block * sizeof(uint32_t)) : !mask.blocks[block])
            continue;
        aic_add_part(
            parts, block * AIC_BLOCK_BYTES,
            is_gather
                ? aic_indexed_address(base, aic_get_element(aic_vreg(regs, in, 2), block, 32), 1)
                : AIC_OFFSET(base + block * aic_xreg(regs, in, 2) * AIC_BLOCK_BYTES));
    }
}

/* The hardware keeps the bytes of a block in an unaligned register. We keep which block it is. */
static inline uint64_t aic_primed_for(uint64_t address) {
    return ~(uint64_t)(AIC_OFFSET(address) / AIC_BLOCK_BYTES);
}

/* The tail that the instruction's unaligned register holds, or NULL. */
static inline aic_held_tail *aic_tail_of(aic_registers *regs, const aic_npu_instruction *in) {
    uint64_t ticket = aic_get_element(aic_vreg(regs, in, 0), 0, 64);
    aic_held_tail *tail = &regs->tails[ticket % AIC_HELD_TAILS];
    return ticket && tail->ticket == ticket ? tail : NULL;
}

/* An unaligned store joins its bytes to those held back, stores up to the last block boundary, and
 * holds the rest. */
typedef struct {
    uint32_t to;                 /* where its own bytes go */
    uint32_t start, stored, end; /* it stores [start, stored) and holds [stored, end) */
    uint32_t variable;
    aic_held_tail *tail; /* the entry for those, which is lost if it is in use and not joined */
    bool joins;
} aic_append;

static inline aic_append aic_append_of(aic_registers *regs, const aic_npu_instruction *in) {
    aic_append append = {.to = aic_address_in(regs, in, 2),
                         .variable = aic_xreg(regs, in, 3),
                         .tail = aic_tail_of(regs, in)};
    if (in->operation == AIC_OP_reg_store_squeezed) {
        uint64_t offset = *aic_result(regs->memory, AIC_SPR_AR) - regs->squeezed_bytes;
        append.to = aic_indexed_address(append.to, offset, 1);
        append.end = append.to + regs->squeezed_bytes;
    } else if (in->operation == AIC_OP_reg_store_mask_unaligned) {
        append.end = append.to + AIC_MASK_BYTES / aic_size_of(in->type);
    } else {
        append.end = append.to + aic_xreg(regs, in, 3);
        append.variable = aic_xreg(regs, in, 4);
    }
    append.joins = append.tail && append.tail->address + append.tail->bytes == append.to;
    append.start = append.joins ? append.tail->address : append.to;
    uint32_t boundary = append.end / AIC_BLOCK_BYTES * AIC_BLOCK_BYTES;
    append.stored = boundary > append.start ? boundary : append.start;
    for (int i = 0; !append.tail; i++)
        if (!regs->tails[i].ticket || i == AIC_HELD_TAILS - 1)
            append.tail = &regs->tails[i];
    return append;
}

#endif
