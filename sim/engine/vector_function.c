#include "sim/engine/vector_function.h"

#include "sim/engine/engine.h"

bool aic_vector_function_issue(aic_core *core, aic_slot *slot) {
    aicsim *machine = core->machine;
    if (!machine->register_unit)
        machine->register_unit = aic_register_unit_create(&machine->chip, machine->host);
    aic_vector_call *call =
        machine->register_unit ? aic_vector_call_capture(slot->arguments, &core->hart) : NULL;
    if (call)
        slot->arguments = call;
    else
        aic_out_of_memory(machine);
    return call != NULL;
}

static void report(void *owner, const aic_register_finding *found) {
    aic_core *core = owner;
    if (core->machine->options.no_checks)
        return;
    aic_place places[] = {{core, found->site, found->note},
                          {core, found->earlier_site, found->earlier_note}};
    aic_findings_add(core->machine->findings,
                     &(aic_finding){.severity = found->is_error ? AIC_ERROR : AIC_WARNING,
                                    .kind = found->kind,
                                    .message = found->message,
                                    .fix = found->fix,
                                    .places = places,
                                    .place_count = found->earlier_note ? 2 : 1});
}

static bool print(void *owner, const aic_op *op) {
    aic_core *core = owner;
    uint64_t no_result;
    aic_run_scalar_row(core, op, &no_result);
    return aic_is_running(core->machine);
}

static void notify(void *owner, const aic_register_step *step) {
    aic_core *core = owner;
    AIC_NOTIFY(core->machine, register_step, core, step);
}

static void turn(void *owner, const aic_function_run *run, bool has_ended) {
    aic_core *core = owner;
    if (has_ended) {
        AIC_NOTIFY(core->machine, function_ended, core, run);
    } else {
        AIC_NOTIFY(core->machine, function_begun, core, run);
    }
}

static bool is_watched(const aicsim *machine) {
    for (const aic_observer *observer = machine->watching; observer; observer = observer->next)
        if (observer->register_step)
            return true;
    return false;
}

bool aic_vector_function_run(aic_core *core, const aic_slot *slot, aic_footprint *footprint,
                             aic_site *site) {
    aicsim *machine = core->machine;
    uint64_t limit = core->launch->cycle_limit;
    aic_register_job job = {
        .op = &slot->op,
        .call = slot->arguments,
        .scalar = &core->hart,
        .sprs = core->sprs,
        .memory = &core->memory,
        .cycle_limit = limit - aic_earlier(machine->now, limit),
        .client = {core, report, print, is_watched(machine) ? notify : NULL, turn}};
    return aic_register_unit_run(machine->register_unit, &job, footprint, site);
}
