/* Vector functions: instructions on V that run guest code as a sub-program of their core. The first
 * call with given arguments runs when it starts. A repeat of it is an effect like any other. */
#ifndef AIC_SIM_VECTOR_FUNCTION_H
#define AIC_SIM_VECTOR_FUNCTION_H

#include "sim/engine/machine.h"

static inline bool aic_is_vector_function(const aic_op *op) {
    return op->operation == AIC_OP_vector_function;
}

/* Keeps what the call needs of the scalar unit's state, in the slot. False after a fault. */
bool aic_vector_function_issue(aic_core *core, aic_slot *slot);

/* Gathers the function's footprint, whose work is its cycles, and sets slot->has_effect if its data
 * work is still to do. The effects before it must have been taken. False if it stopped the run. */
bool aic_vector_function_start(aic_core *core, aic_slot *slot, aic_footprint *footprint);

#endif
