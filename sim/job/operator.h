/* What the vendor's build and runtime would do for an Ascend C operator. */
#ifndef AIC_JOB_OPERATOR_H
#define AIC_JOB_OPERATOR_H

#include "sim/job/run.h"

/* The macros that tell it its types, tiling key and tiling struct. */
bool aic_add_operator_flags(aic_job_run *run, aic_words *arguments);
/* What comes before the user's part of its workspace. */
uint64_t aic_system_workspace_bytes(const aic_job_run *run);

#endif
