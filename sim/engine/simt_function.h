/* SIMT functions: instructions on V whose threads run as a sub-program of their core. The function
 * stays at the head of the queue while they do, and counts as started once they have ended. */
#ifndef AIC_SIM_SIMT_FUNCTION_H
#define AIC_SIM_SIMT_FUNCTION_H

#include "sim/engine/machine.h"

static inline bool aic_is_simt_function(const aic_op *op) {
    return op->operation == AIC_OP_simt_function;
}

/* Keeps the scalar unit's stack in the slot. False after a fault. */
bool aic_simt_function_issue(aic_core *core, aic_slot *slot);

/* Begins the function, or lets it go on for a while. The effects before it must have been taken.
 * Once it has ended, this returns true, with its start in the step and its cycles as the work of
 * `footprint`. */
bool aic_simt_function_run(aic_step *step, aic_slot *slot, aic_footprint *footprint);

/* Adds a line that names the thread, if one of the core's is at fault. */
void aic_explain_thread(const aic_core *core, FILE *out);

#endif
