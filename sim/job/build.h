/* From a job's sources, or its ELF file, to its kernels. */
#ifndef AIC_JOB_BUILD_H
#define AIC_JOB_BUILD_H

#include "sim/job/run.h"

bool aic_build_tiling_kernel(aic_job_run *run);
/* It is the tiling function's if that was built in just the same way. */
bool aic_build_kernel(aic_job_run *run);

/* Whether the name is that of a C or Ascend C file. */
bool aic_is_source(const char *path);

#endif
