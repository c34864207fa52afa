/* How a case, an extending job or the command line changes a job's JSON tree. */
#ifndef AIC_JOB_SPEC_OVERLAY_H
#define AIC_JOB_SPEC_OVERLAY_H

#include "sim/job/spec/document.h"

/* In `job`, every parameter is an object, whose "value" is the one it was given, and
 * "chip_settings" has values by their paths, which may repeat. Unless `is_base`, only an object
 * declares a new parameter, so that a misspelt name is noticed. */
bool aic_overlay(cJSON *job, const cJSON *changes, bool is_base, aicsim_error *error);

/* Each is KEY=VALUE, where the value is an expression, "auto", or a multiple such as "2x". */
bool aic_overlay_settings(cJSON *job, aic_words settings, aic_pool *pool, aicsim_error *error);

/* Replaces an argument's input with a file, or if `path` is NULL with one that is `supplied`. */
bool aic_overlay_input(cJSON *job, const char *name, const char *path, size_t supplied,
                       aicsim_error *error);

#endif
