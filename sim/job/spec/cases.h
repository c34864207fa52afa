/* A job's "cases", multiplied out by its "matrix" and theirs. */
#ifndef AIC_JOB_SPEC_CASES_H
#define AIC_JOB_SPEC_CASES_H

#include "sim/job/spec/document.h"
#include "sim/job/spec/job_file.h"

/* Takes those two keys out of `changes`. They replace the cases of the job that it extends. */
bool aic_replace_cases(aic_job_file *job, cJSON *changes, aicsim_error *error);

#endif
