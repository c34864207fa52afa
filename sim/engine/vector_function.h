/* Vector functions: eager instructions on V that run guest code on a hart of their own. */
#ifndef AIC_SIM_VECTOR_FUNCTION_H
#define AIC_SIM_VECTOR_FUNCTION_H

#include "sim/engine/machine.h"

static inline bool aic_is_vector_function(const aic_op *op) {
    return aic_table[op->operation].cost == AIC_COST_vector_function;
}

/* Copies the call's arguments into slot->arguments, which the core frees. False after a fault. */
bool aic_vector_function_issue(aic_core *core, aic_slot *slot);

/* Runs the function on the core's memory, which is up to date, and gathers its footprint, whose
 * work is its cycles. False after a rejection, with `site` at the instruction that caused it. */
bool aic_vector_function_run(aic_core *core, const aic_slot *slot, aic_footprint *footprint,
                             aic_site *site);

#endif
