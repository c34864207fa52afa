/* Opens a job with its records and the jobs of its steps, whatever its kind. */
#ifndef AIC_JOB_OPEN_H
#define AIC_JOB_OPEN_H

#include "sim/job/run/job.h"

/* `name` is a job file, a folder that holds job.json, an operator's, or a shipped program. */
aic_job *aic_job_open(const char *name, aicsim_error *error);
void aic_job_close(aic_job *job);

#endif
