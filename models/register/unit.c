/* The life of a vector function: its stack, its run and its end. */
#include "models/pages.h"
#include "models/register/state.h"

#include <stdlib.h>

/* The limits are looked at this often. No real function comes near the second. */
#define QUANTUM_INSTRUCTIONS 100000
#define MAX_INSTRUCTIONS 100000000

extern const aic_register_effects aic_register_effects_baseline, aic_register_effects_avx2,
    aic_register_effects_avx512;

aic_register_unit *aic_register_unit_create(const aic_chip *chip, const aic_host *host) {
    static const aic_register_effects *const effects[AIC_HOST_COUNT] = {
        [AIC_HOST_BASELINE] = &aic_register_effects_baseline,
#ifdef __x86_64__
        [AIC_HOST_AVX2] = &aic_register_effects_avx2,
        [AIC_HOST_AVX512] = &aic_register_effects_avx512,
#endif
    };
    aic_register_unit *unit = aic_pages_map(sizeof *unit);
    if (!unit)
        return NULL;
    unit->chip = chip;
    unit->effects = effects[host->id];
    unit->saved_stack = malloc(AIC_STACK_BYTES);
    if (unit->saved_stack && aic_notes_init(&unit->notes, chip->buffer_bytes[AIC_UB]))
        return unit;
    aic_register_unit_free(unit);
    return NULL;
}

void aic_register_unit_free(aic_register_unit *unit) {
    if (!unit)
        return;
    aic_notes_destroy(&unit->notes);
    free(unit->saved_stack);
    aic_pages_unmap(unit, sizeof *unit);
}

void aic_register_begin(aic_register_unit *unit, const aic_register_job *job,
                        aic_footprint *footprint) {
    aic_footprint_begin(footprint, job->op, job->memory);
    aic_registers_reset(&unit->regs, job->op, job->memory);
    unit->job = *job;
    unit->footprint = footprint;
    unit->ub_bytes = unit->regs.ub ? unit->chip->buffer_bytes[AIC_UB] : 0;
    unit->has_entered = unit->is_steered_by_data = false;
    unit->address = 0;
    unit->notes.receive = job->client.noted;
    unit->notes.owner = job->client.owner;
    unit->lines.count = unit->lines.shared = 0;
    memset(unit->origins, 0, sizeof unit->origins);
    if (unit->has_spilled)
        memset(unit->spilled, 0, sizeof unit->spilled);
    unit->has_spilled = false;
    aic_timing_begin(&unit->timing, unit->chip);
    if (job->finds_inputs)
        aic_inputs_begin(&unit->inputs);
}

void aic_register_end(aic_register_unit *unit) {
    for (int i = 0; i < AIC_HELD_TAILS && !unit->footprint->is_rejected; i++)
        if (unit->regs.tails[i].ticket)
            aic_note_lost_tail(unit, &unit->regs.tails[i]);
    aic_notes_finish(&unit->notes, unit->footprint);
    unit->footprint->work = unit->chip->register_start_cycles + unit->timing.finished;
}

static aic_port_result follow(aic_hart *hart, const aic_rv_instruction *instruction) {
    aic_register_unit *unit = hart->owner;
    aic_follow_scalar(&unit->inputs, hart, instruction);
    return AIC_PORT_DONE;
}

static void enter(aic_register_unit *unit, const aic_register_job *job) {
    const aic_vector_call *call = job->call;
    aic_hart *hart = &unit->regs.hart;
    aic_hart_enter(hart, job->op->site.pc, job->op->site.context, 0);
    memcpy(hart->x, call->x, sizeof call->x);
    memcpy(hart->f, call->f, sizeof call->f);
    hart->fcsr = call->fcsr;
    hart->ticks = hart->instructions = 0;
    hart->ticks_per_instruction = 1;
    hart->memory = job->scalar->memory;
    hart->memory_bytes = job->scalar->memory_bytes;
    hart->program = job->scalar->program;
    hart->calls = job->scalar->calls;
    hart->port = &aic_register_port;
    hart->watch = job->finds_inputs ? follow : NULL;
    hart->owner = unit;
    memcpy(aic_top_of_stack(hart, call->stack_bytes), call->stack, call->stack_bytes);
}

/* The function's stack has the addresses of the scalar unit's, which is put aside meanwhile. */
const aic_function_run *aic_function_begin(aic_register_unit *unit, const aic_register_job *job,
                                           aic_footprint *footprint) {
    size_t bytes = aic_live_stack_bytes(job->scalar);
    memcpy(unit->saved_stack, aic_top_of_stack(job->scalar, bytes), bytes);
    aic_register_begin(unit, job, footprint);
    enter(unit, job);
    unit->run = (aic_function_run){job->op, &unit->regs.hart, unit->saved_stack, footprint};
    return &unit->run;
}

bool aic_function_resume(aic_register_unit *unit) {
    aic_hart *hart = &unit->regs.hart;
    hart->tick_limit = hart->ticks + QUANTUM_INSTRUCTIONS;
    aic_hart_stop stop = aic_hart_run(hart);
    if (stop == AIC_HART_LIMIT && hart->ticks < MAX_INSTRUCTIONS &&
        unit->timing.finished <= unit->job.cycle_limit)
        return true;
    if (stop == AIC_HART_LIMIT)
        aic_reject(unit->footprint, AIC_KIND_TIMEOUT,
                   "a vector function has not ended after %llu instructions and %llu cycles",
                   (unsigned long long)hart->ticks, (unsigned long long)unit->timing.finished);
    else if (stop == AIC_HART_TRAPPED)
        aic_reject(unit->footprint, AIC_KIND_ASSERT, "a vector function trapped");
    else if (stop == AIC_HART_ILLEGAL)
        aic_reject(unit->footprint, AIC_KIND_ILLEGAL, "illegal instruction in a vector function");
    else if (stop != AIC_HART_RETRY)
        aic_reject(unit->footprint, AIC_KIND_ILLEGAL, "a vector function jumps out of its code");
    return false;
}

aic_function_end aic_function_finish(aic_register_unit *unit) {
    size_t bytes = aic_live_stack_bytes(unit->job.scalar);
    aic_register_end(unit);
    memcpy(aic_top_of_stack(unit->job.scalar, bytes), unit->saved_stack, bytes);
    bool has_returned = unit->regs.has_returned && !unit->footprint->is_rejected;
    bool has_inputs = has_returned && unit->job.finds_inputs && !unit->is_steered_by_data &&
                      !(unit->inputs.steering & AIC_ON_UB);
    return (aic_function_end){has_returned, aic_hart_site(&unit->regs.hart),
                              has_inputs ? &unit->inputs : NULL, &unit->lines};
}
