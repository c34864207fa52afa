/* The runtime's side of `aicsim exec`. Without it, these use the defaults and write nothing. */
#ifndef AIC_RUNTIME_EXEC_H
#define AIC_RUNTIME_EXEC_H

#include "sim/api/aicsim.h"

/* `fallback` names the chip to use if exec names none. */
aicsim_chip *aic_exec_chip(const char *fallback, aicsim_error *error);
aicsim *aic_exec_machine(const aicsim_chip *chip, aicsim_error *error);
/* Makes a forked child a process of its own, whose report starts from what the machine has now. */
bool aic_exec_adopt(const aicsim *machine, aicsim_error *error);

/* Leaves the verdict so far where exec finds it, however the process ends. `machine` may be NULL.
 */
bool aic_exec_tell(const aicsim *machine, aicsim_status status, bool has_ended,
                   aicsim_error *error);
/* Prints the summary and the profile, and writes the trace, the page and the log. */
bool aic_exec_present(aicsim *machine, aicsim_error *error);

#endif
