/* A second machine that runs a launch ahead of the real one, to learn something about it. It copies
 * the real machine's memory only as it needs it, and changes none. */
#ifndef AIC_ENGINE_STAND_IN_H
#define AIC_ENGINE_STAND_IN_H

#include "sim/engine/machine.h"

/* Takes a cost away, on a stand-in that measures what that would gain. Either may be NULL. */
struct aic_relief {
    /* Whether a synchronisation row does nothing. Without one, asks of the scalar unit's own waits
     * for the tensors that it touches. */
    bool (*skips)(aic_relief *self, const aic_core *core, const aic_op *op);
    /* May change the footprint that is about to be timed. Returns whether bank conflicts are free.
     */
    bool (*eases)(aic_relief *self, const aic_step *step, aic_footprint *footprint);
};

static inline bool aic_is_skipped(const aic_core *core, const aic_op *op) {
    aic_relief *relief = core->machine->relief;
    return relief && relief->skips && relief->skips(relief, core, op);
}

/* The same for launches with the same blocks and arguments. */
uint64_t aic_launch_likeness(const aic_launch *launch);

/* Its L2 is the caller's to fill. NULL if the host is out of memory. */
aicsim *aic_stand_in_create(const aicsim *machine, const aicsim_chip *chip, bool timing_only);
aicsim_status aic_stand_in_run(aicsim *stand_in, const aic_launch *launch);

#endif
