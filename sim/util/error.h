#ifndef AIC_SIM_ERROR_H
#define AIC_SIM_ERROR_H

#include "sim/public/aicsim_types.h"

/* Fills `error` unless it is NULL, and returns false, so that `return aic_fail(...)` reads well. */
__attribute__((format(printf, 2, 3))) bool aic_fail(aicsim_error *error, const char *format, ...);

/* Puts a place, such as "job.json: args[2]", and a colon before the message. Returns false. */
__attribute__((format(printf, 2, 3))) bool aic_fail_at(aicsim_error *error, const char *format,
                                                       ...);

#endif
