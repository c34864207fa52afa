/* A job that is ready to run. Runs may share one between threads, unless they record goldens. */
#ifndef AIC_JOB_RUN_JOB_H
#define AIC_JOB_RUN_JOB_H

#include "sim/job/build/cache.h"
#include "sim/job/golden/records.h"
#include "sim/job/spec/job_file.h"

typedef struct aicsim_job {
    aic_job_file file;
    aic_map own_files; /* the paths of its files that exist, by their identity */
    aic_records records;
    aic_failed_builds failed_builds;
    struct aicsim_job **steps; /* one for each of the file's step_jobs */
    const struct aic_frontend *operator_frontend;
} aic_job;

#endif
