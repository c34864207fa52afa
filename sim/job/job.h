/* A job file, merged with the jobs that it extends. Runs may share one between threads, unless they
 * record goldens. */
#ifndef AIC_JOB_JOB_H
#define AIC_JOB_JOB_H

#include "sim/job/cache.h"
#include "sim/job/document.h"

typedef struct {
    aic_pool pool;
    const char *path;
    const char *name;
    bool is_shipped;   /* it was asked for by a program's name */
    cJSON *document;   /* as aic_overlay leaves it, without the cases */
    cJSON *cases;      /* NULL if it has none */
    aic_words sources; /* its file, and those that it extends */
    aic_words files;   /* every path that it or its cases name */
    aic_failed_builds failed_builds;
    cJSON *records;           /* see records.h */
    aic_words recorded_files; /* the goldens that this process has written */
} aic_job;

/* `name` is a job file, a folder that holds job.json, or a shipped program. */
aic_job *aic_job_open(const char *name, aicsim_error *error);
void aic_job_close(aic_job *job);

const cJSON *aic_job_case(const aic_job *job, const char *name, aicsim_error *error);
/* The path of a job file without ".json" or "/job.json". */
const char *aic_job_stem(aic_pool *pool, const char *path);
aic_words aic_shipped_programs(aic_pool *pool);

#endif
