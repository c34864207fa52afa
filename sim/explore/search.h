/* The search for a job's fastest settings. It takes the same course on any number of threads. */
#ifndef AIC_EXPLORE_SEARCH_H
#define AIC_EXPLORE_SEARCH_H

#include "sim/explore/workload.h"
#include "sim/job/expr/axis.h"

#define AIC_DEFAULT_BUDGET 300

/* Each list has a value for each axis, or NULL where the job or its tiling function decides. */
typedef struct {
    const char **asked;
    const char **used;
    const char *tiling; /* tells it from every other */
    uint64_t cycles;    /* UINT64_MAX if it failed, or was stopped for being slow */
} aic_candidate;

typedef struct {
    aic_job *job;
    const aic_case *job_case;
    const aic_request *request; /* its machine's threads are those of the whole search */
    aic_words varied;           /* KEY=VALUES, in place of or besides the job's "tune" lists */
    unsigned budget;            /* simulations */
    uint64_t seed;

    aic_pool pool;
    aic_axis *axes;
    size_t axis_count;
    aic_candidate untuned;
    aic_candidate *ranked; /* all that were simulated, fastest first */
    size_t count;
    size_t refused;
} aic_search;

/* Fails if there is nothing to tune, or if no setting runs. Free the pool either way. */
bool aic_run_search(aic_search *search, aicsim_error *error);

/* Whether a search of some case would have a parameter to vary. */
bool aic_can_tune(const aic_workload *workload, const aic_request *request);

/* Adds a candidate's `asked` or `used` values to a request. */
void aic_apply_values(const aic_search *search, const char *const *values, aic_request *request,
                      aic_pool *pool);

#endif
