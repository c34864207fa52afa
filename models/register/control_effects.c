/* One host's data functions by operation number, and those of the rows that move no data. */
#include "models/register/effects.h"

#define FOR_CONTROL(...)
#define FOR_QUEUED(...)
#define FOR_EAGER(...)
#define FOR_REGISTER(...) __VA_ARGS__

#define ROW(number, name, kind, ...) FOR_##kind(AIC_REGISTER_EFFECT(name);)
#include "isa/table.def"
#undef ROW

const aic_register_effects AIC_HOSTED(aic_register_effects) = {
    .on_pairs = AIC_HOSTED(aic_effect_on_pairs),
#define ROW(number, name, kind, ...) FOR_##kind(.rows[number] = AIC_HOSTED(aic_effect_##name), )
#include "isa/table.def"
#undef ROW
};

/* Its footprint function always rejects it. */
AIC_EFFECT(vector_function) {
    (void)op, (void)memory;
}

AIC_REGISTER_EFFECT(reg_return) {
    (void)in;
    unit->has_returned = true;
}

AIC_REGISTER_EFFECT(reg_barrier) {
    aic_note_barrier(&unit->accesses, aic_xreg(unit, in, 0), aic_xreg(unit, in, 1));
    aic_time_barrier(&unit->timing, aic_xreg(unit, in, 0), aic_xreg(unit, in, 1));
}

AIC_REGISTER_EFFECT(reg_loop) {
    (void)in;
    aic_time_loop(&unit->timing);
}

AIC_REGISTER_EFFECT(reg_clear_ar) {
    (void)in;
    *aic_result(unit->job->memory, AIC_SPR_AR) = 0;
    unit->footprint->sets_results = true;
    unit->squeezed_bytes = -1;
}
