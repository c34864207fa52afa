/* A job whose steps are other jobs, which share its tensors and its machine. */
#ifndef AIC_JOB_RUN_STEPS_H
#define AIC_JOB_RUN_STEPS_H

#include "sim/job/run/run.h"

/* In order, until one does not end well. */
aicsim_status aic_run_steps(aic_job_run *run);

/* Adds the findings that the job and the jobs of its steps leave out. */
void aic_gather_suppressed(const aic_job *job, const aic_job_spec *spec, aic_pool *pool,
                           aic_words *suppressed);

#endif
