/* Orders Mmad and Fixpipe by the unit flag of models/sync/unit_flag.h. */
#include "models/sync/unit_flag.h"

#include "sim/engine/engine.h"

static bool fills(const aic_step *step) {
    return step->pipe == AIC_PIPE_M;
}

bool aic_units_ready(const aic_step *step) {
    return aic_units_are(step->core->units, step->footprint, !fills(step));
}

typedef struct {
    aic_step *step;
    aic_token_id token; /* the last one acquired */
    uint64_t cycle;
} walk;

static void acquire_unit(aic_unit_state *unit, void *context) {
    walk *state = context;
    if (unit->token == state->token)
        return;
    state->token = unit->token;
    state->step->start = aic_later(state->step->start, unit->first_ready);
    state->cycle =
        aic_later(state->cycle, aic_acquire(state->step, unit->token, AIC_STALL_UNIT_FLAG));
}

uint64_t aic_units_acquire(aic_step *step) {
    walk state = {step, AIC_NO_TOKEN, 0};
    aic_visit_units(step->core->units, step->footprint, acquire_unit, &state);
    if (step->start > step->ready)
        step->stall = AIC_STALL_UNIT_FLAG;
    return state.cycle;
}

void aic_units_flip(aic_step *step) {
    aic_core *core = step->core;
    aic_unit_state flipped = {aic_release(step, AIC_NO_TOKEN, step->end, AIC_STALL_UNIT_FLAG),
                              fills(step), step->start + (step->end - step->release)};
    if (flipped.token == AIC_NO_TOKEN)
        return;
    aic_units_become(core->units, step->footprint, flipped, &core->machine->tokens);
    aic_token_drop(&core->machine->tokens, flipped.token);
    aic_wake(core, fills(step) ? AIC_PIPE_FIX : AIC_PIPE_M);
}

void aic_units_clear(aic_core *core) {
    aic_units_empty(core->units, core->unit_count, &core->machine->tokens);
}
