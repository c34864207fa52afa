/* What each register row touches in UB, and what it refuses. The rows not named here do neither. */
#include "models/register/places.h"
#include "models/register/state.h"

#define FOOTPRINT(row) static void row(aic_register_unit *unit, const aic_npu_instruction *in)

static bool is_legal(aic_register_unit *unit, uint32_t address, unsigned bytes, unsigned alignment,
                     aic_access_mode mode) {
    if (address + bytes <= unit->ub_bytes && !(address & (alignment - 1)))
        return true;
    return aic_check_access(unit->footprint,
                            &(aic_access){mode == AIC_READ ? "its source" : "its destination",
                                          aic_run(address, bytes), alignment, .space = AIC_UB,
                                          .mode = mode});
}

AIC_INLINE aic_function_note *note(aic_register_unit *unit, unsigned kind, uint32_t address,
                                   unsigned bytes, uint32_t variable) {
    aic_function_note *added = aic_next_note(&unit->notes);
    added->site = aic_hart_site(&unit->regs.hart);
    added->address = address;
    added->bytes = bytes;
    added->kind = kind;
    added->is_masked = false;
    added->variable = variable;
    added->ready = unit->sources.ready;
    added->newest_load = unit->sources.newest_load;
    return added;
}

/* Code loads whole registers where it needs only their first lanes. The rest may well be in another
 * tensor that is being filled, and that is no race. So a long load counts as far as it is used. */
AIC_INLINE void load(aic_register_unit *unit, uint32_t address, unsigned bytes, unsigned alignment,
                     uint32_t variable) {
    if (!is_legal(unit, address, bytes, alignment, AIC_READ))
        return;
    bool is_long = bytes > 2 * AIC_BLOCK_BYTES;
    note(unit, AIC_VECTOR_LOADS, address, is_long ? 0 : bytes, variable);
    unit->unused_blocks = is_long ? bytes / AIC_BLOCK_BYTES : 0;
    unit->address = address;
    unit->sources.newest_load = unit->notes.count;
}

static void load_aligned(aic_register_unit *unit, const aic_npu_instruction *in, int place,
                         unsigned bytes) {
    load(unit, aic_address_in(&unit->regs, in, place), bytes,
         bytes < AIC_BLOCK_BYTES ? bytes : AIC_BLOCK_BYTES, aic_xreg(&unit->regs, in, place + 1));
}

/* NULL after a rejection. */
AIC_INLINE aic_function_note *store(aic_register_unit *unit, uint32_t address, unsigned bytes,
                                    unsigned alignment, uint32_t variable) {
    if (!is_legal(unit, address, bytes, alignment, AIC_WRITE))
        return NULL;
    unit->address = address;
    return note(unit, AIC_VECTOR_STORES, address, bytes, variable);
}

static void store_enabled(aic_register_unit *unit, uint32_t address, const aic_mask *enabled,
                          uint32_t variable) {
    unsigned bytes = aic_mask_extent(enabled);
    aic_function_note *added =
        bytes ? store(unit, address, bytes, AIC_BLOCK_BYTES, variable) : NULL;
    if (!added)
        return;
    added->is_masked = true;
    memcpy(added->enabled, enabled->blocks, sizeof added->enabled);
}

FOOTPRINT(reg_load) {
    load_aligned(unit, in, 1, aic_bytes_loaded(in->flags, aic_size_of(in->type)));
}

FOOTPRINT(reg_load_two) {
    load_aligned(unit, in, 2, 2 * AIC_VREG_BYTES);
}

FOOTPRINT(reg_load_mask) {
    load_aligned(unit, in, 1, aic_bytes_loaded(in->flags, 1) / 8);
}

FOOTPRINT(reg_load_blocks) {
    aic_scattered blocks;
    aic_list_blocks(&blocks, &unit->regs, in);
    for (unsigned i = 0; i < blocks.count; i++)
        load(unit, blocks.addresses[i], AIC_BLOCK_BYTES, AIC_BLOCK_BYTES,
             aic_xreg(&unit->regs, in, 4));
    unit->conflict_cycles = aic_block_conflicts(unit->chip, blocks.addresses, blocks.count);
}

FOOTPRINT(reg_gather) {
    unsigned size = aic_size_of(in->type);
    aic_scattered lanes;
    aic_list_lanes(&lanes, &unit->regs, in);
    for (unsigned i = 0; i < lanes.count; i++)
        load(unit, lanes.addresses[i], size, size, aic_xreg(&unit->regs, in, 4));
    unit->conflict_cycles = aic_element_conflicts(unit->chip, lanes.addresses, lanes.count);
}

FOOTPRINT(reg_load_prime) {
    unit->address = aic_address_in(&unit->regs, in, 1);
}

FOOTPRINT(reg_load_unaligned) {
    uint32_t address = aic_address_in(&unit->regs, in, 2);
    if (address % AIC_BLOCK_BYTES &&
        aic_get_element(aic_vreg(&unit->regs, in, 1), 0, 64) != aic_primed_for(address))
        note(unit, AIC_NOTE_UNPRIMED_LOAD, address, 0, 0);
    load(unit, address, AIC_VREG_BYTES, aic_size_of(in->type), aic_xreg(&unit->regs, in, 4));
}

FOOTPRINT(reg_store) {
    uint32_t address = aic_address_in(&unit->regs, in, 1), variable = aic_xreg(&unit->regs, in, 3);
    if (aic_stores_all(&unit->regs, in)) {
        store(unit, address, AIC_VREG_BYTES, AIC_BLOCK_BYTES, variable);
    } else if (in->flags == AIC_STORE_FIRST) {
        store(unit, address, aic_size_of(in->type), aic_size_of(in->type), variable);
    } else {
        aic_mask enabled = aic_bytes_stored(&unit->regs, in);
        store_enabled(unit, address, &enabled, variable);
    }
}

FOOTPRINT(reg_store_two) {
    store(unit, aic_address_in(&unit->regs, in, 2), 2 * AIC_VREG_BYTES, AIC_BLOCK_BYTES,
          aic_xreg(&unit->regs, in, 3));
}

FOOTPRINT(reg_store_blocks) {
    aic_mask enabled = aic_mask_bytes(aic_preg(&unit->regs, in, 3), aic_size_of(in->type));
    aic_scattered blocks;
    aic_list_blocks(&blocks, &unit->regs, in);
    for (unsigned i = 0; i < blocks.count; i++)
        store_enabled(unit, blocks.addresses[i],
                      &(aic_mask){{enabled.blocks[blocks.places[i] / AIC_BLOCK_BYTES]}},
                      aic_xreg(&unit->regs, in, 4));
    unit->conflict_cycles = aic_block_conflicts(unit->chip, blocks.addresses, blocks.count);
}

FOOTPRINT(reg_scatter) {
    unsigned size = aic_size_of(in->type);
    aic_scattered lanes;
    aic_list_lanes(&lanes, &unit->regs, in);
    for (unsigned i = 0; i < lanes.count; i++)
        store(unit, lanes.addresses[i], size, size, aic_xreg(&unit->regs, in, 4));
    unit->conflict_cycles = aic_element_conflicts(unit->chip, lanes.addresses, lanes.count);
}

FOOTPRINT(reg_store_mask) {
    unsigned bytes = AIC_MASK_BYTES / aic_store_ratio(in->flags);
    store(unit, aic_address_in(&unit->regs, in, 1), bytes, bytes, aic_xreg(&unit->regs, in, 2));
}

void aic_note_lost_tail(aic_register_unit *unit, const aic_held_tail *tail) {
    note(unit, AIC_NOTE_LOST_TAIL, tail->address, tail->bytes, 0)->site = tail->site;
}

FOOTPRINT(append) {
    aic_append plan = aic_append_of(&unit->regs, in);
    if (plan.tail->ticket && !plan.joins)
        aic_note_lost_tail(unit, plan.tail);
    if (plan.stored > plan.start)
        store(unit, plan.start, plan.stored - plan.start, 1, plan.variable);
    if (plan.end > plan.stored)
        is_legal(unit, plan.stored, plan.end - plan.stored, 1, AIC_WRITE);
}

FOOTPRINT(reg_store_unaligned) {
    uint64_t bytes = aic_xreg(&unit->regs, in, 3);
    if (bytes > AIC_VREG_BYTES)
        aic_reject(unit->footprint, AIC_KIND_ILLEGAL, "stores %llu bytes, but a register has %d",
                   (unsigned long long)bytes, AIC_VREG_BYTES);
    else
        append(unit, in);
}

FOOTPRINT(reg_store_squeezed) {
    unit->is_steered_by_data = true;
    if (unit->regs.squeezed_bytes < 0)
        aic_reject(unit->footprint, AIC_KIND_ILLEGAL,
                   "must follow a Squeeze in mode STORE_REG: the two take turns");
    else
        append(unit, in);
}

FOOTPRINT(reg_store_tail) {
    const aic_held_tail *tail = aic_tail_of(&unit->regs, in);
    if (tail)
        store(unit, tail->address, tail->bytes, 1, tail->variable);
}

FOOTPRINT(reg_mask_from_vector) {
    uint64_t group = aic_xreg(&unit->regs, in, 2);
    unsigned groups = AIC_VREG_BYTES / AIC_MASK_BYTES * aic_size_of(in->type);
    if (group >= groups)
        aic_reject(unit->footprint, AIC_KIND_ILLEGAL,
                   "has offset %lld, and the most it may be is %u", (long long)group, groups - 1);
}

FOOTPRINT(reg_squeeze) {
    unit->footprint->sets_results |= in->flags & AIC_SQUEEZE_COUNTS;
}

FOOTPRINT(reg_clear_ar) {
    (void)in;
    unit->footprint->sets_results = true;
}

void aic_order_streams(aic_register_unit *unit, unsigned earlier, unsigned later) {
    aic_function_note *added = note(unit, AIC_NOTE_BARRIER, 0, 0, 0);
    added->barrier.earlier = earlier;
    added->barrier.later = later;
    aic_time_barrier(&unit->timing, earlier, later);
}

FOOTPRINT(reg_barrier) {
    aic_order_streams(unit, aic_xreg(&unit->regs, in, 0), aic_xreg(&unit->regs, in, 1));
}

FOOTPRINT(reg_loop) {
    (void)in;
    aic_time_loop(&unit->timing);
}

bool aic_note_scalar_access(aic_register_unit *unit, const aic_scalar_access *access) {
    unit->sources.ready = unit->sources.newest_load = 0;
    if (!is_legal(unit, access->address, access->bytes, 1, access->is_store ? AIC_WRITE : AIC_READ))
        return false;
    note(unit, access->is_store ? AIC_SCALAR_STORES : AIC_SCALAR_LOADS, access->address,
         access->bytes, 0);
    return true;
}

#define OWN(row) [AIC_OP_##row] = (row)

aic_register_footprint *const aic_register_footprints[AIC_OPERATION_LIMIT] = {
    OWN(reg_barrier),
    OWN(reg_clear_ar),
    OWN(reg_loop),
    OWN(reg_mask_from_vector),
    OWN(reg_load),
    OWN(reg_load_two),
    OWN(reg_load_blocks),
    OWN(reg_load_mask),
    OWN(reg_load_prime),
    OWN(reg_load_unaligned),
    OWN(reg_gather),
    [AIC_OP_reg_gather_blocks] = reg_load_blocks,
    OWN(reg_store),
    OWN(reg_store_two),
    OWN(reg_store_blocks),
    OWN(reg_store_mask),
    OWN(reg_store_unaligned),
    OWN(reg_store_squeezed),
    [AIC_OP_reg_store_mask_unaligned] = append,
    OWN(reg_store_tail),
    OWN(reg_scatter),
    OWN(reg_squeeze),
};
