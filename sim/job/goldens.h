/* Checks a run against its goldens, digests and cycle budget, or records them. */
#ifndef AIC_JOB_GOLDENS_H
#define AIC_JOB_GOLDENS_H

#include "sim/job/run.h"

/* Before the launch, so that a missing or misshapen golden costs no time. */
bool aic_open_goldens(aic_job_run *run);
/* After a launch without a fault. What differs is added to the run's mismatches. */
bool aic_check_goldens(aic_job_run *run);

bool aic_read_tolerance(aic_job_run *run, const aic_job_arg *arg, aic_tolerance *tolerance);

#endif
