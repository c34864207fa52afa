/* The chip of a run, with the figures that were set. */
#ifndef AIC_JOB_SPEC_CHIP_H
#define AIC_JOB_SPEC_CHIP_H

#include "sim/job/spec/spec.h"

#define AIC_DEFAULT_CHIP "910b1"

/* `name` is NULL for the job's own. */
aicsim_chip *aic_open_job_chip(const aic_job_spec *spec, const char *name, aic_pool *pool,
                               aicsim_error *error);
/* With no job: applies those KEY=VALUE settings that are the chip's, refusing any other. */
aicsim_chip *aic_open_chip(const char *name, aic_words settings, aicsim_error *error);

#endif
