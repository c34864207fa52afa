/* A job's arguments, from their descriptions to tensors in global memory. */
#ifndef AIC_JOB_ARGUMENTS_H
#define AIC_JOB_ARGUMENTS_H

#include "sim/job/run/run.h"

void aic_list_arguments(aic_job_run *run);
/* Opens their files, which settles the parameters that depend on those. */
bool aic_open_inputs(aic_job_run *run);

/* Before the tiling function: works out what it can, and allocates the inputs. */
bool aic_place_inputs(aic_job_run *run);
/* After it: everything must be known. */
bool aic_place_the_rest(aic_job_run *run);

/* Doing it before the launch finds their errors first. A timing-only run leaves them unread. */
bool aic_read_inputs(aic_job_run *run);
/* Fails if an input could not be read when it was needed. */
bool aic_inputs_were_read(aic_job_run *run);

/* The argument that "same_as" names, or else this one. */
aic_job_arg *aic_original(const aic_job_run *run, const aic_job_arg *arg);

static inline bool aic_is_tensor(const aic_job_arg *arg) {
    return arg->kind == AIC_ARG_TENSOR || arg->kind == AIC_ARG_WORKSPACE;
}

/* Of a tensor that has an address. */
const void *aic_tensor_data(const aic_job_run *run, const aic_job_arg *arg);
const char *aic_tensor_digest(aic_job_run *run, const aic_job_arg *arg);

/* Puts "argument NAME" before the run's error, and returns false. */
bool aic_blame(aic_job_run *run, const aic_job_arg *arg);

#endif
