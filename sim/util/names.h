/* Looking up the names that users type. */
#ifndef AIC_SIM_NAMES_H
#define AIC_SIM_NAMES_H

#include "sim/public/aicsim_types.h"

/* The index of `name` in either letter case; an exact match wins. Otherwise -1, and an error such
 * as "unknown key 'shap'; did you mean 'shape'?", where `what` is "key". NULL names are skipped. */
int aic_find_name(const char *name, const char *const *names, size_t count, const char *what,
                  aicsim_error *error);

#endif
