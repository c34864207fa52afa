/* What a sweep or the tuner measures: a job as it stands, one case, or its weighted cases. */
#ifndef AIC_EXPLORE_WORKLOAD_H
#define AIC_EXPLORE_WORKLOAD_H

#include "sim/job/run/run.h"

typedef struct {
    aic_job *job;
    const aic_case **cases; /* NULL stands for the job as it stands */
    size_t count;
} aic_workload;

/* `chosen` is the case that the user named, or NULL. */
aic_workload aic_workload_of(aic_job *job, const aic_case *chosen, aic_pool *pool);

/* A copy whose settings may be added to. It runs timing-only and silently. */
aic_request aic_trial_request(const aic_request *request, aic_pool *pool);
void aic_request_set(aic_request *request, const char *key, const char *value, aic_pool *pool);

/* Why a run that did not end well did not, in one line. */
const char *aic_failure_text(aic_job_run *run, aic_pool *pool);

#endif
