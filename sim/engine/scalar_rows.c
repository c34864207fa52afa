/* The control rows that the scalar unit carries out itself. */
#include "sim/engine/engine.h"

#include <stdlib.h>

static aic_spr_bank bank_of(unsigned spr) {
    return (aic_spr_bank)(spr / AIC_BANK_SLOTS);
}

/* The registers that V writes, once V has written them. NULL until then. */
static uint64_t *settled_result(aic_core *core, const aic_op *op) {
    if (!aic_join_pipes(core, op, 1U << AIC_PIPE_V, AIC_STALL_RESULT))
        return NULL;
    aic_drain_group(core);
    return aic_result(&core->memory, op->operands.spr_access.spr);
}

static aic_port_result set_spr(aic_core *core, const aic_op *op) {
    const aic_spr_access *access = &op->operands.spr_access;
    if (bank_of(access->spr) > AIC_BANK_RESULT) {
        aic_fault(core, op->site, AIC_KIND_ILLEGAL, "special register %s cannot be written",
                  aic_spr_names[access->spr]);
        return AIC_PORT_RETRY;
    }
    if (bank_of(access->spr) == AIC_BANK_RESULT) {
        uint64_t *target = settled_result(core, op);
        if (target)
            *target = access->value;
        return target ? AIC_PORT_DONE : AIC_PORT_RETRY;
    }
    aic_set_mode(core, access->spr, access->value);
    if (access->spr == AIC_SPR_FPC && access->value & AIC_FPC_CLEAR_UNIT_FLAGS)
        aic_units_clear(core);
    return AIC_PORT_DONE;
}

uint64_t aic_spr_value(const aic_core *core, const aic_memory *memory, unsigned spr) {
    const aic_chip *chip = &core->machine->chip;
    if (spr == AIC_SPR_CYCLE)
        return aic_scalar_cycle(core);
    if (spr == AIC_SPR_SYS_CNT)
        return (uint64_t)((double)aic_scalar_cycle(core) * chip->counter_mhz / chip->clock_mhz);
    return bank_of(spr) == AIC_BANK_RESULT ? memory->results[spr % AIC_BANK_SLOTS]
                                           : core->sprs[spr];
}

static aic_port_result get_spr(aic_core *core, const aic_op *op, uint64_t *result) {
    unsigned spr = op->operands.spr_access.spr;
    if (bank_of(spr) == AIC_BANK_RESULT) {
        if (!settled_result(core, op))
            return AIC_PORT_RETRY;
        if (core->results_unknown)
            core->machine->status = AICSIM_NEEDS_DATA;
    }
    *result = aic_spr_value(core, &core->memory, spr);
    return AIC_PORT_DONE;
}

static aic_port_result access_spr(aic_core *core, const aic_op *op, uint64_t *result) {
    unsigned spr = op->operands.spr_access.spr;
    if (aic_spr_names[spr])
        return op->operation == AIC_OP_set_spr ? set_spr(core, op) : get_spr(core, op, result);
    aic_fault(core, op->site, AIC_KIND_ILLEGAL, "there is no special register %u", spr);
    return AIC_PORT_RETRY;
}

static void print(aic_core *core, const aic_op *op) {
    const aicsim_options *options = &core->machine->options;
    char *text = aic_guest_text(core, op);
    if (text && options->print)
        options->print(options->print_context, text);
    free(text);
}

static void raise_finding(aic_core *core, const aic_op *op) {
    const aic_message *message = &op->operands.message;
    char *text = aic_guest_text(core, op);
    if (!text)
        return;
    aic_finding finding = {.severity = AIC_WARNING,
                           .kind = message->kind,
                           .message = text,
                           .places = &(aic_place){core, op->site, NULL},
                           .place_count = 1};
    if (!message->is_warning)
        aic_stop(core->machine, finding);
    else if (!core->machine->options.no_checks)
        aic_findings_add(core->machine->findings, &finding);
    free(text);
}

bool aic_print_for_function(void *owner, const aic_op *op) {
    aic_core *core = owner;
    (op->operation == AIC_OP_print ? print : raise_finding)(core, op);
    return aic_is_running(core->machine);
}

aic_port_result aic_run_scalar_row(aic_core *core, const aic_op *op, uint64_t *result) {
    switch (op->operation) {
    case AIC_OP_set_spr:
    case AIC_OP_get_spr:
        return access_spr(core, op, result);
    case AIC_OP_dcci:
        return aic_run_dcci(core, op);
    case AIC_OP_preload:
        return aic_run_preload(core, op);
    case AIC_OP_atomic:
    case AIC_OP_store_atomic:
        return aic_run_atomic(core, op, result);
    case AIC_OP_library_setup:
        aic_stall_scalar(core, aic_scalar_cycle(core) + op->operands.pause.cycles,
                         AIC_STALL_LIBRARY);
        return AIC_PORT_DONE;
    case AIC_OP_print:
        print(core, op);
        return AIC_PORT_DONE;
    case AIC_OP_raise:
        raise_finding(core, op);
        return AIC_PORT_DONE;
    default: /* scalar accesses complete in order, and declarations are for the checker alone */
        if (aic_table[op->operation].feature == AIC_FEATURE_simt)
            aic_fault(core, op->site, AIC_KIND_ILLEGAL,
                      "%s can only be used inside a SIMT function", aic_table[op->operation].name);
        return AIC_PORT_DONE;
    }
}
