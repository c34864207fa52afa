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

AIC_REGISTER_EFFECT(reg_return) {
    (void)in;
    regs->has_returned = true;
}

AIC_REGISTER_EFFECT(reg_barrier) {
    (void)regs, (void)in;
}

AIC_REGISTER_EFFECT(reg_loop) {
    (void)regs, (void)in;
}

AIC_REGISTER_EFFECT(reg_clear_ar) {
    (void)in;
    *aic_result(regs->memory, AIC_SPR_AR) = 0;
    regs->squeezed_bytes = -1;
}
