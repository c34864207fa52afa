/* The checker: an observer that finds the bugs which do not stop a run. */
#ifndef AIC_SIM_CHECKER_H
#define AIC_SIM_CHECKER_H

#include "sim/engine/finding.h"
#include "sim/public/aicsim_types.h"

/* False if the host is out of memory. */
bool aic_attach_checker(aicsim *machine);
/* The part of it that looks inside vector functions. */
bool aic_check_vector_functions(aicsim *machine);
bool aic_check_threads(aicsim *machine);

/* For that check: a store by the vector function that a core is starting. */
void aic_follow_function_store(const aic_core *own, aic_site site, uint32_t start, uint32_t end);
/* Whether a tensor that the function can use holds the byte at `start`, and ends by `later`. */
bool aic_tensor_ends_between(const aic_core *own, uint32_t start, uint32_t later);

#endif
