/* What a vector function's hart meets: register instructions, and memory that is not private. */
#include "models/register/state.h"

#include <limits.h>
#include <string.h>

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

/* Member by member, since a copy of a struct that has just been filled stalls the host. */
static inline void set_origin(aic_register_unit *unit, uint8_t number, uint64_t ready) {
    aic_provenance *origin = &unit->origins[number];
    origin->ready = ready;
    origin->newest_load = unit->sources.newest_load;
    origin->address = unit->address;
    origin->blocks = unit->unused_blocks;
}

AIC_INLINE uint64_t run(aic_register_unit *unit, const aic_plan *plan) {
    aic_provenance latest = {0};
    bool has_loaded_source = false;
    for (unsigned i = 0; i < plan->source_count; i++) {
        const aic_provenance *source = &unit->origins[plan->sources[i]];
        has_loaded_source |= source->blocks != 0;
        latest.ready = source->ready > latest.ready ? source->ready : latest.ready;
        latest.newest_load =
            source->newest_load > latest.newest_load ? source->newest_load : latest.newest_load;
    }
    if (has_loaded_source)
        aic_use_loaded_sources(unit, plan);
    unit->sources.ready = latest.ready;
    unit->sources.newest_load = latest.newest_load;
    unit->conflict_cycles = unit->unused_blocks = 0;
    plan->effect(unit, &plan->instruction);

    aic_demand demand = plan->demand;
    uint64_t issue;
    if (demand.kind == AIC_ISSUE_LOAD || demand.kind == AIC_ISSUE_STORE) {
        demand.has_conflicts = unit->conflict_cycles > demand.cycles;
        demand.cycles = demand.has_conflicts ? unit->conflict_cycles : demand.cycles;
        issue = aic_time_access(&unit->timing, &demand, latest.ready, unit->address);
        set_origin(unit, plan->unaligned, issue + 1);
    } else {
        issue = aic_time_arithmetic(&unit->timing, &plan->demand, latest.ready);
    }
    uint64_t ready = issue + demand.cycles + demand.latency;
    set_origin(unit, plan->destinations[0], ready);
    set_origin(unit, plan->destinations[1], ready);
    return issue;
}

static uint64_t run_out_of_line(aic_register_unit *unit, const aic_plan *plan) {
    return run(unit, plan);
}

static void set_result(aic_hart *hart, const aic_npu_instruction *in, uint64_t value) {
    hart->x[in->registers[0] ? in->registers[0] : AIC_DISCARD] = value;
}

static bool is_constant_in_launch(unsigned spr) {
    return spr / AIC_BANK_SLOTS >= AIC_BANK_IDENTITY && spr != AIC_SPR_SYS_CNT &&
           spr != AIC_SPR_CYCLE;
}

/* The few rows of the scalar unit that a vector function may use. */
static aic_port_result issue_scalar_row(aic_register_unit *unit, const aic_npu_instruction *in) {
    const aic_register_job *job = unit->job;
    const char *name = aic_table[in->operation].name;
    aic_op op = {.operation = in->operation, .site = aic_hart_site(&unit->hart)};
    for (int place = 0; place < AIC_OPERAND_WORDS; place++)
        op.operands.words[place] = aic_xreg(unit, in, place);
    switch (in->operation) {
    case AIC_OP_vector_function:
        if (unit->has_entered)
            break;
        unit->has_entered = true;
        set_result(&unit->hart, in, 1);
        return AIC_PORT_DONE;
    case AIC_OP_get_spr:
        if (op.operands.spr_access.spr >= AIC_SPR_LIMIT ||
            !is_constant_in_launch(op.operands.spr_access.spr))
            return reject(unit, name, "cannot read this register inside a vector function");
        set_result(&unit->hart, in, job->sprs[op.operands.spr_access.spr]);
        return AIC_PORT_DONE;
    case AIC_OP_barrier: /* as the dump calls use it */
        aic_note_barrier(&unit->accesses, UINT_MAX, UINT_MAX);
        aic_time_barrier(&unit->timing, UINT_MAX, UINT_MAX);
        return AIC_PORT_DONE;
    case AIC_OP_print:
    case AIC_OP_raise:
        if (!aic_check_fields(&op, unit->footprint))
            return name_rejection(unit, name);
        return job->client.print(job->client.owner, &op) ? AIC_PORT_DONE : AIC_PORT_RETRY;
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
    if (__builtin_expect(unit->job->client.step != NULL, false))
        aic_run_observed(unit, plan, run_out_of_line);
    else
        run(unit, plan);
    if (unit->footprint->is_rejected)
        return name_rejection(unit, aic_table[in->operation].name);
    return unit->has_returned ? AIC_PORT_RETRY : AIC_PORT_DONE;
}

static aic_port_result load_or_store(aic_hart *hart, aic_scalar_access *access) {
    aic_register_unit *unit = hart->owner;
    const char *name = access->is_store ? "a scalar store" : "a scalar load";
    if (access->address >= AIC_WINDOW(AIC_UB + 1))
        return reject(unit, name, "inside a vector function cannot reach memory other than UB");
    aic_ub_access bytes = {.site = aic_hart_site(hart),
                           .address = access->address,
                           .bytes = access->bytes,
                           .stream = access->is_store ? AIC_SCALAR_STORES : AIC_SCALAR_LOADS};
    unit->sources.newest_load = 0;
    const uint8_t *from =
        access->is_store ? (uint8_t *)&access->value : aic_ub_load(unit, &bytes, 1);
    uint8_t *to =
        access->is_store ? aic_ub_store(unit, &bytes, 1, NULL) : (uint8_t *)&access->value;
    if (!from || !to)
        return name_rejection(unit, name);
    memcpy(to, from, access->bytes);
    aic_time_scalar_access(&unit->timing, access->is_store);
    return AIC_PORT_DONE;
}

static aic_provenance *origin_at(aic_register_unit *unit, const uint8_t *bytes) {
    size_t number = ((uintptr_t)bytes - (uintptr_t)unit->v) / AIC_VREG_BYTES;
    if (number < AIC_VECTOR_REGISTERS)
        return &unit->origins[number];
    unit->has_spilled = true;
    return &unit->spilled[(size_t)(bytes - unit->hart.memory) / AIC_VREG_BYTES % AIC_SPILL_SLOTS];
}

/* The vendor's compiler would move and spill other registers than ours, so both are free. */
static void follow_copy(aic_hart *hart, const uint8_t *to, const uint8_t *from) {
    *origin_at(hart->owner, to) = *origin_at(hart->owner, from);
}

const aic_hart_port aic_register_port = {load_or_store, issue, follow_copy};
