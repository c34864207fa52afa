/* Finds the pairs of UB accesses within one vector function that lack a barrier. */
#ifndef AIC_SIM_CHECKER_FUNCTION_ORDER_H
#define AIC_SIM_CHECKER_FUNCTION_ORDER_H

#include "models/register/notes.h"

typedef struct aic_function_order aic_function_order;

typedef struct {
    const aic_function_note *earlier; /* NULL if there is no race */
    uint32_t distance;                /* in notes */
} aic_function_race;

/* NULL if the host is out of memory. */
aic_function_order *aic_function_order_create(uint64_t ub_bytes);
void aic_function_order_free(aic_function_order *order);

/* Takes a function's notes one by one; number 1 starts a new function. Gives an earlier access to
 * any of the same bytes that the hardware may let this one overtake. */
aic_function_race aic_order_note(aic_function_order *order, const aic_function_note *note,
                                 uint32_t number);

#endif
