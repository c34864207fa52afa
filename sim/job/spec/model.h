/* A model's config.json, as Hugging Face has them. */
#ifndef AIC_JOB_SPEC_MODEL_H
#define AIC_JOB_SPEC_MODEL_H

#include "sim/job/spec/document.h"

/* Gives each parameter that has "model" keys the file's value as its default. `path` is NULL for
 * the job's own "model", if it has one. */
bool aic_overlay_model(cJSON *job, const char *path, aic_pool *pool, aicsim_error *error);

#endif
