/* The state in which a launch finds its cores and L2: cold, warm or hot. */
#ifndef AIC_ENGINE_START_H
#define AIC_ENGINE_START_H

#include "sim/engine/machine.h"

#define AIC_START_COUNT (AICSIM_START_WARM_EACH + 1)
extern const char *const aic_start_names[AIC_START_COUNT];

/* Puts L2 into that state, before the launch takes anything. */
void aic_prepare_l2(aicsim *machine, const aic_launch *launch);

/* Does the same for the cores that it has taken. Returns the cycles before its first block. */
uint64_t aic_prepare_cores(aicsim *machine, const aic_launch *launch);

/* What a core loses to a piece of code that it lacks. */
uint64_t aic_fetch_cycles(const aicsim *machine);

/* The pages that a core has translated, or NULL if translation costs it nothing. */
static inline aic_seen *aic_pages_of(aic_core *core) {
    return core->machine->options.start == AICSIM_START_COLD ? &core->pages_seen : NULL;
}

/* Notes that a core has reached `pc`, and returns whether it must fetch that piece of code. */
static inline bool aic_misses_code(aic_core *core, uint32_t pc) {
    return aic_meets(&core->code_seen, core->image->code_words,
                     pc / (uint32_t)core->machine->chip.icache_fetch_bytes);
}

#endif
