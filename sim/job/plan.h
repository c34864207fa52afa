/* The start of a run: its version of the job, and its chip. */
#ifndef AIC_JOB_PLAN_H
#define AIC_JOB_PLAN_H

#include "sim/job/run.h"

/* Applies the case and the command line, opens the chip and declares the parameters. */
bool aic_plan(aic_job_run *run);

/* Splits KEY=VALUE. Returns the key, or NULL. `option` is for the message. */
const char *aic_split_pair(aic_pool *pool, const char *pair, const char *option, const char **value,
                           aicsim_error *error);

#endif
