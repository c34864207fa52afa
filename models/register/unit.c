/* The life of a vector function: its arguments, its stack, its run and its end. */
#include "models/pages.h"
#include "models/register/state.h"

#include <stdlib.h>
#include <string.h>

#define STACK_BYTES (AIC_ARGUMENTS_BASE - AIC_PRIVATE_BASE)
/* The limits are looked at this often. No real function comes near the second. */
#define QUANTUM_INSTRUCTIONS 100000
#define MAX_INSTRUCTIONS 100000000

struct aic_vector_call {
    uint64_t x[32];
    uint64_t f[32];
    uint32_t fcsr;
    aic_site site;
    size_t capacity;
    size_t stack_bytes;
    uint8_t stack[];
};

static size_t live_stack_bytes(const aic_hart *hart) {
    uint64_t bytes = AIC_ARGUMENTS_BASE - hart->x[AIC_RV_SP];
    return bytes <= STACK_BYTES ? bytes : 0;
}

static uint8_t *top_of_stack(const aic_hart *hart, size_t bytes) {
    return hart->memory + STACK_BYTES - bytes;
}

aic_vector_call *aic_vector_call_capture(aic_vector_call *old, const aic_hart *scalar) {
    size_t bytes = live_stack_bytes(scalar);
    aic_vector_call *call = old;
    if (!call || call->capacity < bytes) {
        call = realloc(old, sizeof *call + bytes);
        if (!call)
            return NULL;
        call->capacity = bytes;
    }
    memcpy(call->x, scalar->x, sizeof call->x);
    memcpy(call->f, scalar->f, sizeof call->f);
    call->fcsr = scalar->fcsr;
    call->site = aic_hart_site(scalar);
    call->stack_bytes = bytes;
    memcpy(call->stack, top_of_stack(scalar, bytes), bytes);
    return call;
}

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
    unit->saved_stack = malloc(STACK_BYTES);
    if (unit->saved_stack && aic_accesses_init(&unit->accesses, chip->buffer_bytes[AIC_UB]))
        return unit;
    aic_register_unit_free(unit);
    return NULL;
}

void aic_register_unit_free(aic_register_unit *unit) {
    if (!unit)
        return;
    aic_accesses_destroy(&unit->accesses);
    free(unit->saved_stack);
    aic_pages_unmap(unit, sizeof *unit);
}

static void enter(aic_register_unit *unit, const aic_register_job *job) {
    const aic_vector_call *call = job->call;
    aic_hart *hart = &unit->hart;
    aic_hart_enter(hart, call->site.pc, call->site.context, 0);
    memcpy(hart->x, call->x, sizeof call->x);
    memcpy(hart->f, call->f, sizeof call->f);
    hart->fcsr = call->fcsr;
    hart->ticks = hart->instructions = 0;
    hart->ticks_per_instruction = 1;
    hart->memory = job->scalar->memory;
    hart->memory_bytes = job->scalar->memory_bytes;
    hart->program = job->scalar->program;
    hart->calls = job->scalar->calls;
    hart->v = unit->v;
    hart->port = &aic_register_port;
    hart->owner = unit;
    memcpy(top_of_stack(hart, call->stack_bytes), call->stack, call->stack_bytes);
}

void aic_register_begin(aic_register_unit *unit, const aic_register_job *job,
                        aic_footprint *footprint) {
    aic_footprint_begin(footprint, job->op, job->memory);
    unit->job = job;
    unit->footprint = footprint;
    unit->ub = job->memory->buffers[AIC_UB];
    unit->ub_bytes = unit->ub ? unit->chip->buffer_bytes[AIC_UB] : 0;
    unit->ctrl = job->op->ctrl;
    unit->has_entered = unit->has_returned = false;
    unit->squeezed_bytes = -1;
    unit->address = 0;
    memset(unit->races_seen, 0, sizeof unit->races_seen);
    memset(unit->origins, 0, sizeof unit->origins);
    if (unit->has_spilled)
        memset(unit->spilled, 0, sizeof unit->spilled);
    unit->has_spilled = false;
    aic_timing_begin(&unit->timing, unit->chip);
}

void aic_register_end(aic_register_unit *unit) {
    for (aic_held_tail *tail = unit->tails; tail < unit->tails + AIC_HELD_TAILS; tail++)
        if (tail->ticket)
            aic_lose_tail(unit, tail);
    aic_accesses_finish(&unit->accesses, unit->footprint);
    unit->footprint->work = unit->chip->register_start_cycles + unit->timing.finished;
}

static void interpret(aic_register_unit *unit) {
    aic_hart *hart = &unit->hart;
    aic_hart_stop stop;
    do {
        hart->tick_limit = hart->ticks + QUANTUM_INSTRUCTIONS;
        stop = aic_hart_run(hart);
    } while (stop == AIC_HART_LIMIT && hart->ticks < MAX_INSTRUCTIONS &&
             unit->timing.finished <= unit->job->cycle_limit);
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
}

/* The function's stack has the addresses of the scalar unit's, which is put aside meanwhile. */
bool aic_register_unit_run(aic_register_unit *unit, const aic_register_job *job,
                           aic_footprint *footprint, aic_site *site) {
    size_t scalar_bytes = live_stack_bytes(job->scalar);
    uint8_t *scalar_stack = top_of_stack(job->scalar, scalar_bytes);
    memcpy(unit->saved_stack, scalar_stack, scalar_bytes);
    aic_register_begin(unit, job, footprint);
    enter(unit, job);
    aic_function_run run = {job->op, &unit->hart, unit->saved_stack, footprint};
    if (job->client.turn)
        job->client.turn(job->client.owner, &run, false);
    interpret(unit);
    if (job->client.turn)
        job->client.turn(job->client.owner, &run, true);
    aic_register_end(unit);
    memcpy(scalar_stack, unit->saved_stack, scalar_bytes);
    *site = aic_hart_site(&unit->hart);
    return unit->has_returned && !footprint->is_rejected;
}

/* The engine calls aic_register_unit_run in place of a footprint function and an effect. */
AIC_FOOTPRINT(vector_function) {
    (void)op;
    aic_reject(footprint, AIC_KIND_ILLEGAL, "needs the code that follows it");
}
