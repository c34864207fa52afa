/* The stages that a job, and each of its steps, goes through. */
#ifndef AIC_JOB_RUN_STAGES_H
#define AIC_JOB_RUN_STAGES_H

#include "sim/job/run/run.h"

/* A run with its spec and its arguments listed, or with a status that says why not. */
aic_job_run *aic_new_run(aic_job *job, const aic_case *job_case, const aic_request *request);
/* Once it has a chip: the parameters, and what the inputs imply for them. */
bool aic_plan_stage(aic_job_run *run);
/* Once it has a machine: the tiling, the tensors and the kernel. */
aicsim_status aic_build_stage(aic_job_run *run);
/* The launch, or the steps. */
aicsim_status aic_launch_stage(aic_job_run *run);

#endif
