/* One host's data effects, by operation number. */
#include "models/host/effect.h"

#define FOR_CONTROL(...)
#define FOR_QUEUED(...) __VA_ARGS__
#define FOR_EAGER(...) __VA_ARGS__
#define FOR_REGISTER(...)

#define ROW(number, name, kind, ...) FOR_##kind(AIC_EFFECT(name);)
#include "isa/table.def"
#undef ROW

aic_effect *const AIC_HOSTED(aic_effects)[AIC_OPERATION_LIMIT] = {
#define ROW(number, name, kind, ...) FOR_##kind([number] = AIC_HOSTED(aic_effect_##name), )
#include "isa/table.def"
#undef ROW
};
