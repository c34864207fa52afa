/* The unit flag: Mmad fills L0C fractals that are empty, and Fixpipe drains those that are full.
 * One may start a fractal behind the other, but cannot finish before it. */
#include "sim/engine/engine.h"

typedef void unit_visitor(aic_unit_state *unit, void *context);

static inline void visit_units(const aic_step *step, unit_visitor *visit, void *context) {
    for (uint32_t i = 0; i < step->footprint->count; i++) {
        const aic_access *access = &step->footprint->accesses[i];
        if (access->space != AIC_L0C)
            continue;
        AIC_FOR_EACH_RUN (at, &access->range) {
            uint64_t last = (at + access->range.bytes - 1) / AIC_UNIT_BYTES;
            for (uint64_t unit = at / AIC_UNIT_BYTES; unit <= last; unit++)
                visit(&step->core->units[unit], context);
        }
    }
}

static void tally(aic_unit_state *unit, void *context) {
    ((uint32_t *)context)[unit->is_full]++;
}

bool aic_units_ready(const aic_step *step) {
    uint32_t by_fullness[2] = {0};
    visit_units(step, tally, by_fullness);
    return by_fullness[step->pipe == AIC_PIPE_M] == 0;
}

typedef struct {
    aic_step *step;
    aic_token_id token; /* the last one acquired, or the one being released */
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
    visit_units(step, acquire_unit, &state);
    if (step->start > step->ready)
        step->stall = AIC_STALL_UNIT_FLAG;
    return state.cycle;
}

static void flip_unit(aic_unit_state *unit, void *context) {
    const walk *state = context;
    aic_token_pool *tokens = &state->step->core->machine->tokens;
    tokens->tokens[state->token].holders++;
    aic_token_drop(tokens, unit->token);
    *unit = (aic_unit_state){state->token, state->step->pipe == AIC_PIPE_M, state->cycle};
}

void aic_units_flip(aic_step *step) {
    walk state = {step, aic_release(step, AIC_NO_TOKEN, step->end, AIC_STALL_UNIT_FLAG),
                  step->start + (step->end - step->release)};
    if (state.token == AIC_NO_TOKEN)
        return;
    visit_units(step, flip_unit, &state);
    aic_token_drop(&step->core->machine->tokens, state.token);
    aic_wake(step->core, step->pipe == AIC_PIPE_M ? AIC_PIPE_FIX : AIC_PIPE_M);
}

void aic_units_clear(aic_core *core) {
    for (uint64_t unit = 0; unit < core->unit_count; unit++) {
        aic_token_drop(&core->machine->tokens, core->units[unit].token);
        core->units[unit] = (aic_unit_state){0};
    }
}
