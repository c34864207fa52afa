/* How a case, an extending job or the command line changes a job. */
#ifndef AIC_JOB_OVERLAY_H
#define AIC_JOB_OVERLAY_H

#include "sim/job/document.h"

#define AIC_MAX_PARAMETERS 256
#define AIC_MAX_JOB_ARGUMENTS 4096
#define AIC_CHIP_PREFIX "chip."

/* In `job`, every parameter is an object, whose "value" is the one it was given, and
 * "chip_settings" lists [path, value] pairs in the order in which they apply. Unless `is_base`,
 * only an object declares a new parameter, so that a misspelt name is noticed. */
bool aic_overlay(cJSON *job, const cJSON *changes, bool is_base, aicsim_error *error);

/* `value` is an expression, "auto", or a multiple such as "2x". */
bool aic_overlay_setting(cJSON *job, const char *key, const cJSON *value, aicsim_error *error);

/* The argument, or member of a tensor list, of that name. */
cJSON *aic_find_argument(const cJSON *job, const char *name, aicsim_error *error);
/* The declaration of a parameter. */
cJSON *aic_find_declaration(const cJSON *job, const char *name, aicsim_error *error);

/* What follows "chip." in a key, or NULL if it does not start so. */
const char *aic_chip_path(const char *key);

/* Whether the text is such as "0.5x". */
bool aic_is_multiple(const char *text, double *factor);

#endif
