/* Runs a job's tiling function, and takes over what it decides. */
#ifndef AIC_JOB_TILING_H
#define AIC_JOB_TILING_H

#include "sim/job/run/run.h"

/* Does nothing if the job has none. A refusal is AICSIM_BAD_INPUT. */
aicsim_status aic_run_tiling(aic_job_run *run);

/* A bool in guest memory may hold any byte. */
static inline bool aic_flag_at(const bool *flag) {
    return *(const uint8_t *)flag != 0;
}

#endif
