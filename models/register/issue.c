/* What a vector function's hart meets: register instructions, and memory that is not private. */
#include "models/register/masks.h"
#include "models/register/state.h"

#include <limits.h>

static aic_port_result reject(aic_register_unit *unit, const char *name, const char *reason) {
    aic_reject(unit->footprint, AIC_KIND_ILLEGAL, "%s %s", name, reason);
    return AIC_PORT_RETRY;
}

/* The checks of an access do not know whose it is. */
static aic_port_result name_rejection(aic_register_unit *unit, const char *name) {
    char reason[sizeof unit->footprint->reason];
    memcpy(reason, unit->footprint->reason, sizeof reason);
    unit->footprint->is_rejected = false;
    aic_reject(unit->footprint, unit->footprint->rejection, "%s %s", name, reason);
    return AIC_PORT_RETRY;
}

/* How far the mask that governs an instruction can reach, in bytes. */
AIC_INLINE uint32_t reach_of(const aic_register_unit *unit, const aic_plan *plan) {
    if (plan->mask_place < 0)
        return AIC_VREG_BYTES;
    const aic_provenance *mask = &unit->origins[plan->instruction.registers[plan->mask_place]];
    return (AIC_VREG_BYTES - mask->unreached + plan->lane_bytes - 1) & -plan->lane_bytes;
}

/* How far into its source at `place` an instruction looks. */
static uint32_t bytes_needed(const aic_register_unit *unit, const aic_plan *plan, int place) {
    const aic_npu_instruction *in = &plan->instruction;
    bool takes_first = (in->operation == AIC_OP_reg_store && in->flags == AIC_STORE_FIRST) ||
                       (in->operation == AIC_OP_reg_broadcast && !in->flags);
    if (takes_first)
        return aic_size_of(in->type);
    if (in->operation == AIC_OP_reg_store_unaligned &&
        aic_xreg(&unit->regs, in, 3) < AIC_VREG_BYTES)
        return aic_xreg(&unit->regs, in, 3);
    return in->operation == AIC_OP_reg_select && place == 2 ? AIC_VREG_BYTES : reach_of(unit, plan);
}

/* Notes as read what the instruction is about to use of the sources that come straight from UB. */
static void use_loaded_sources(aic_register_unit *unit, const aic_plan *plan) {
    for (int place = 0; plan->shape[place]; place++) {
        aic_provenance *origin = &unit->origins[plan->instruction.registers[place]];
        if ((plan->shape[place] != 'v' && plan->shape[place] != 'A') || !origin->blocks)
            continue;
        uint32_t needed = bytes_needed(unit, plan, place);
        aic_note_use(&unit->notes, origin->newest_load, origin->address,
                     aic_groups(needed * origin->blocks, AIC_BLOCKS_PER_REGISTER));
        if (needed == AIC_VREG_BYTES)
            origin->blocks = 0;
    }
}

AIC_INLINE void gather_sources(aic_register_unit *unit, const aic_plan *plan) {
    aic_provenance latest = {.is_counted = plan->demand.kind == AIC_ISSUE_MASK};
    bool has_loaded_source = false;
    for (unsigned i = 0; i < plan->source_count; i++) {
        const aic_provenance *source = &unit->origins[plan->sources[i]];
        has_loaded_source |= source->blocks != 0;
        latest.is_counted &= source->is_counted;
        latest.ready = source->ready > latest.ready ? source->ready : latest.ready;
        latest.newest_load =
            source->newest_load > latest.newest_load ? source->newest_load : latest.newest_load;
    }
    if (has_loaded_source)
        use_loaded_sources(unit, plan);
    unit->sources.ready = latest.ready;
    unit->sources.newest_load = latest.newest_load;
    unit->sources.is_counted = latest.is_counted;
    unit->conflict_cycles = unit->unused_blocks = 0;
}

/* Member by member, since a copy of a struct that has just been filled stalls the host. A mask
 * that comes from data reaches as far as the one that governed it, whatever this run's data was. */
AIC_INLINE void set_origin(aic_register_unit *unit, uint8_t number, uint64_t ready,
                           uint32_t reach) {
    aic_provenance *origin = &unit->origins[number];
    if (unit->sources.is_counted) {
        aic_mask mask = aic_mask_at(unit->regs.v[number]);
        reach = aic_mask_extent(&mask);
    }
    origin->ready = ready;
    origin->newest_load = unit->sources.newest_load;
    origin->address = unit->address;
    origin->blocks = unit->unused_blocks;
    origin->unreached = AIC_VREG_BYTES - reach;
    origin->is_counted = unit->sources.is_counted;
}

/* Returns the cycle at which it issues. */
AIC_INLINE uint64_t time_plan(aic_register_unit *unit, const aic_plan *plan) {
    aic_demand demand = plan->demand;
    uint32_t reach = reach_of(unit, plan);
    uint64_t issue;
    if (aic_is_access(plan)) {
        demand.has_conflicts = unit->conflict_cycles > demand.cycles;
        demand.cycles = demand.has_conflicts ? unit->conflict_cycles : demand.cycles;
        issue = aic_time_access(&unit->timing, &demand, unit->sources.ready, unit->address);
        set_origin(unit, plan->unaligned, issue + 1, AIC_VREG_BYTES);
    } else {
        issue = aic_time_arithmetic(&unit->timing, &plan->demand, unit->sources.ready);
        if (demand.kind != AIC_ISSUE_MASK)
            unit->footprint->useful += reach >> __builtin_ctz(plan->lane_bytes);
    }
    uint64_t ready = issue + demand.cycles + demand.latency;
    reach = plan->bounds_result ? reach : AIC_VREG_BYTES;
    set_origin(unit, plan->destinations[0], ready, reach);
    if (plan->destinations[1] < AIC_VECTOR_REGISTERS)
        set_origin(unit, plan->destinations[1], ready, reach);
    return issue;
}

AIC_INLINE uint64_t run(aic_register_unit *unit, const aic_plan *plan) {
    gather_sources(unit, plan);
    if (plan->footprint)
        plan->footprint(unit, &plan->instruction);
    if (unit->footprint->is_rejected)
        return 0;
    plan->effect(&unit->regs, &plan->instruction);
    return time_plan(unit, plan);
}

static uint64_t run_out_of_line(aic_register_unit *unit, const aic_plan *plan) {
    return run(unit, plan);
}

static bool is_constant_in_launch(unsigned spr) {
    return spr / AIC_BANK_SLOTS >= AIC_BANK_IDENTITY && spr != AIC_SPR_SYS_CNT &&
           spr != AIC_SPR_CYCLE;
}

/* The few rows of the scalar unit that a vector function may use. */
static aic_port_result issue_scalar_row(aic_register_unit *unit, const aic_npu_instruction *in) {
    const aic_register_job *job = &unit->job;
    const char *name = aic_table[in->operation].name;
    aic_op op = {.operation = in->operation, .site = aic_hart_site(&unit->regs.hart)};
    for (int place = 0; place < AIC_OPERAND_WORDS; place++)
        op.operands.words[place] = aic_xreg(&unit->regs, in, place);
    unit->is_steered_by_data |= in->operation != AIC_OP_vector_function;
    switch (in->operation) {
    case AIC_OP_vector_function:
        if (unit->has_entered)
            break;
        unit->has_entered = true;
        aic_set_xreg(&unit->regs, in, 0, 1);
        unit->inputs.x[in->registers[0]] = 0;
        return AIC_PORT_DONE;
    case AIC_OP_get_spr:
        if (op.operands.spr_access.spr >= AIC_SPR_LIMIT ||
            !is_constant_in_launch(op.operands.spr_access.spr))
            return reject(unit, name, "cannot read this register inside a vector function");
        aic_set_xreg(&unit->regs, in, 0, job->sprs[op.operands.spr_access.spr]);
        return AIC_PORT_DONE;
    case AIC_OP_barrier: /* as the dump calls use it */
        aic_order_streams(unit, UINT_MAX, UINT_MAX);
        return AIC_PORT_DONE;
    case AIC_OP_print:
    case AIC_OP_raise:
        if (!aic_check_fields(&op, unit->footprint))
            return name_rejection(unit, name);
        return !job->client.print || job->client.print(job->client.owner, &op) ? AIC_PORT_DONE
                                                                               : AIC_PORT_RETRY;
    }
    return reject(unit, name, "cannot be used inside a vector function");
}

static aic_port_result issue(aic_hart *hart, const aic_npu_instruction *in) {
    aic_register_unit *unit = hart->owner;
    aic_plan *plan = &unit->plans[hart->pc / 8 % AIC_PLANS];
    size_t bytes = offsetof(aic_npu_instruction, registers) + sizeof in->registers;
    if (__builtin_expect(memcmp(&plan->instruction, in, bytes) != 0, false)) {
        if (aic_table[in->operation].kind != AIC_ROW_REGISTER)
            return issue_scalar_row(unit, in);
        if (!aic_make_plan(unit, in, plan))
            return AIC_PORT_RETRY;
    }
    if (unit->job.finds_inputs)
        aic_follow_register_row(&unit->inputs, in, plan->shape, plan->steering,
                                plan->demand.kind == AIC_ISSUE_LOAD);
    if (__builtin_expect(unit->job.client.step != NULL, false))
        aic_run_observed(unit, plan, run_out_of_line);
    else
        run(unit, plan);
    if (unit->footprint->is_rejected)
        return name_rejection(unit, aic_table[in->operation].name);
    if (unit->job.shares_cycles)
        aic_share_cycles(&unit->lines, aic_hart_site(hart), unit->timing.finished);
    return unit->regs.has_returned ? AIC_PORT_RETRY : AIC_PORT_DONE;
}

static aic_port_result load_or_store(aic_hart *hart, aic_scalar_access *access) {
    aic_register_unit *unit = hart->owner;
    const char *name = access->is_store ? "a scalar store" : "a scalar load";
    if (access->address >= AIC_WINDOW(AIC_UB + 1))
        return reject(unit, name, "inside a vector function cannot reach memory other than UB");
    if (!aic_note_scalar_access(unit, access))
        return name_rejection(unit, name);
    aic_move_scalar(&unit->regs, access);
    aic_time_scalar_access(&unit->timing, access->is_store);
    return AIC_PORT_DONE;
}

static aic_provenance *origin_at(aic_register_unit *unit, const uint8_t *bytes) {
    size_t number = ((uintptr_t)bytes - (uintptr_t)unit->regs.v) / AIC_VREG_BYTES;
    if (number < AIC_VECTOR_REGISTERS)
        return &unit->origins[number];
    unit->has_spilled = true;
    return &unit->spilled[(size_t)(bytes - unit->regs.hart.memory) / AIC_VREG_BYTES %
                          AIC_SPILL_SLOTS];
}

/* The vendor's compiler would move and spill other registers than ours, so both are free. */
static void follow_copy(aic_hart *hart, const uint8_t *to, const uint8_t *from) {
    *origin_at(hart->owner, to) = *origin_at(hart->owner, from);
}

const aic_hart_port aic_register_port = {load_or_store, issue, follow_copy, NULL};
