/* Struct arguments, filled by field name. */
#ifndef AIC_JOB_STRUCTS_H
#define AIC_JOB_STRUCTS_H

#include "sim/job/run/run.h"

/* Lays out the argument's "fields" as the kernel has its "struct". */
bool aic_make_struct(aic_job_run *run, const aic_job_arg *arg, aicsim_argument *out);

#endif
