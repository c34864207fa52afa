#include "sim/engine/vector_function.h"

#include "models/register/recordings.h"
#include "sim/engine/engine.h"
#include "sim/engine/unknown.h"

/* What the observers want to see of a function. */
typedef struct {
    bool steps, harts, notes, shares;
} interest;

static interest interest_of(const aicsim *machine) {
    interest all = {0};
    for (const aic_observer *observer = machine->watching; observer; observer = observer->next) {
        all.steps |= observer->register_step != NULL;
        all.harts |= observer->function_begun || observer->function_ended;
        all.notes |= observer->function_noted != NULL;
        all.shares |= observer->function_shared != NULL;
    }
    return all;
}

static bool is_equipped(aic_core *core) {
    aicsim *machine = core->machine;
    if (!machine->register_unit)
        machine->register_unit = aic_register_unit_create(&machine->chip, machine->host);
    if (!core->launch->recordings)
        core->launch->recordings = aic_recordings_create();
    return machine->register_unit && core->launch->recordings;
}

bool aic_vector_function_issue(aic_core *core, aic_slot *slot) {
    aic_vector_call *call = NULL;
    if (is_equipped(core)) {
        if (aic_find_repeat(core->launch->recordings, &slot->op, &core->hart, NULL))
            return true;
        call = aic_vector_call_capture(slot->arguments, &core->hart);
    }
    if (call)
        slot->arguments = call;
    else
        aic_out_of_memory(core->machine);
    return call != NULL;
}

static void tell_notes(void *owner, const aic_function_note *notes, uint32_t count,
                       uint32_t first_number) {
    aic_core *core = owner;
    AIC_NOTIFY(core->machine, function_noted, core, notes, count, first_number);
}

static void tell_step(void *owner, const aic_register_step *step) {
    aic_core *core = owner;
    AIC_NOTIFY(core->machine, register_step, core, step);
}

/* A timing-only run has to know whether data steers a function, even if it never repeats. */
static aic_register_job job_for(aic_core *core, const aic_slot *slot) {
    const aicsim *machine = core->machine;
    interest wanted = interest_of(machine);
    uint64_t limit = core->launch->cycle_limit;
    return (aic_register_job){.op = &slot->op,
                              .call = slot->arguments,
                              .scalar = &core->hart,
                              .sprs = core->sprs,
                              .memory = &core->memory,
                              .cycle_limit = limit - aic_earlier(machine->now, limit),
                              .finds_inputs =
                                  !wanted.steps && !wanted.harts &&
                                  aic_is_worth_recording(core->launch->recordings, slot->op.site,
                                                         !machine->options.timing_only),
                              .shares_cycles = wanted.shares,
                              .client = {core, wanted.notes ? tell_notes : NULL,
                                         aic_print_for_function, wanted.steps ? tell_step : NULL}};
}

static aic_function_end run(aic_core *core, const aic_register_job *job, aic_footprint *footprint) {
    aicsim *machine = core->machine;
    aic_drain_group(core);
    AIC_NOTIFY(machine, before_effect, core, job->op);
    const aic_function_run *running = aic_function_begin(machine->register_unit, job, footprint);
    AIC_NOTIFY(machine, function_begun, core, running);
    while (aic_function_resume(machine->register_unit) && aic_is_running(machine))
        continue;
    AIC_NOTIFY(machine, function_ended, core, running);
    aic_function_end end = aic_function_finish(machine->register_unit);
    AIC_NOTIFY(machine, after_effect, core, job->op);
    return end;
}

static void start_first_call(aic_core *core, const aic_slot *slot, aic_footprint *footprint) {
    aicsim *machine = core->machine;
    aic_register_job job = job_for(core, slot);
    aic_function_end end = run(core, &job, footprint);
    if (job.finds_inputs)
        aic_record_call(core->launch->recordings, &job, &end, footprint);
    bool meets_unknown = aic_meets_unknown(core, footprint);
    if (meets_unknown && end.inputs)
        aic_mark_unknown(core, footprint);
    else if (meets_unknown)
        machine->status = AICSIM_NEEDS_DATA;
    else if (footprint->is_rejected)
        aic_fault_rejected(core, &slot->op, end.site, footprint);
    AIC_NOTIFY(machine, function_shared, core, end.lines->shares, end.lines->count);
}

static void start_repeat(aic_core *core, aic_slot *slot, aic_footprint *footprint) {
    const aic_recording *recording = aic_repeat_in(&slot->op)->recording;
    aic_footprint_of(&slot->op, &core->memory, footprint);
    AIC_INVARIANT(!footprint->is_rejected);
    slot->has_effect = !aic_meets_unknown(core, footprint);
    if (!slot->has_effect)
        aic_mark_unknown(core, footprint);
    AIC_NOTIFY(core->machine, function_shared, core, recording->shares, recording->share_count);
}

/* A call that was ahead of this one in the queue may have been recorded since its issue. */
bool aic_vector_function_start(aic_core *core, aic_slot *slot, aic_footprint *footprint) {
    if (aic_repeat_in(&slot->op)->recording ||
        aic_find_repeat(core->launch->recordings, &slot->op, &core->hart, slot->arguments))
        start_repeat(core, slot, footprint);
    else
        start_first_call(core, slot, footprint);
    return aic_is_running(core->machine);
}
