/* The log, the dumps and the gdb server. Each is an observer, attached only if it is asked for. */
#ifndef AIC_SIM_DEBUG_H
#define AIC_SIM_DEBUG_H

#include "sim/engine/machine.h"

bool aic_attach_log(aicsim *machine, aicsim_error *error);
bool aic_attach_dumps(aicsim *machine, aicsim_error *error);
bool aic_attach_gdb(aicsim *machine, aicsim_error *error);

bool aic_finish_log(struct aic_instruction_log *log, aicsim_error *error);
void aic_finish_gdb(struct aic_gdb *gdb);

#endif
