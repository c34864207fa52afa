/* What a user can give a job, and what it gives back. */
#ifndef AIC_JOB_SPEC_USAGE_H
#define AIC_JOB_SPEC_USAGE_H

#include "sim/job/spec/job_file.h"

#include <stdio.h>

void aic_describe_job_file(const aic_job_file *job, FILE *out);

#endif
