/* The checker: an observer that finds the bugs which do not stop a run. */
#ifndef AIC_SIM_CHECKER_H
#define AIC_SIM_CHECKER_H

#include "sim/engine/finding.h"
#include "sim/public/aicsim_types.h"

/* False if the host is out of memory. */
bool aic_attach_checker(aicsim *machine);

#endif
