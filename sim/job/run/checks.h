/* Holds a run to its goldens, digests and cycle budget, or records them. */
#ifndef AIC_JOB_RUN_CHECKS_H
#define AIC_JOB_RUN_CHECKS_H

#include "sim/job/run/run.h"

bool aic_open_goldens(aic_job_run *run);
/* After a launch without a fault. What differs is added to the run's mismatches. */
bool aic_check_goldens(aic_job_run *run);

#endif
