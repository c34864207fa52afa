/* Data work follows behind simulated time. Results are those of applying every effect as its
 * instruction completes; to get there quickly, effects wait in a list per group of cores, and
 * host threads drain the lists in long runs while the engine goes on. No two lists that are drained
 * at one time hold effects that conflict. */
#ifndef AIC_SIM_EFFECTS_H
#define AIC_SIM_EFFECTS_H

#include "sim/engine/core.h"
#include "sim/util/workers.h"

typedef struct aic_effects aic_effects;

aic_effects *aic_effects_create(aicsim *machine, unsigned threads);
void aic_effects_destroy(aic_effects *effects);

/* Gives a list to each group that is running. No effect may be waiting. */
void aic_effects_prepare(aic_effects *effects);

void aic_defer_effect(aic_effects *effects, aic_core *core, const aic_slot *slot);
/* Applies an effect now. The core's group must be drained. */
void aic_run_effect(aic_effects *effects, aic_core *core, const aic_op *op);

void aic_drain_group(const aic_core *core);
void aic_drain_all(aic_effects *effects);
/* Drains whatever a scalar access to these bytes of GM has to come after. */
void aic_drain_for_gm(aic_effects *effects, const aic_range *range, bool is_write);

/* Lends the host threads to other work on data, and waits for it. */
void aic_share_out(aic_effects *effects, aic_task *task, void *context, uint32_t count);

#endif
