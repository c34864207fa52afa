/* The bytes that the kernel receives for each argument. */
#ifndef AIC_JOB_CALL_H
#define AIC_JOB_CALL_H

#include "sim/job/run/run.h"

/* Fills the arguments and the workspace of the run's launch. */
bool aic_pack_arguments(aic_job_run *run);

#endif
