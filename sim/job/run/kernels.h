/* From a run's sources, or its ELF file, to its kernels. */
#ifndef AIC_JOB_RUN_KERNELS_H
#define AIC_JOB_RUN_KERNELS_H

#include "sim/job/run/run.h"

bool aic_build_tiling_kernel(aic_job_run *run);
/* It is the tiling function's if that was built in just the same way. */
bool aic_build_kernel(aic_job_run *run);

#endif
