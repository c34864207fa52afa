/* Runs the points of a sweep in parallel, saving each as it ends. */
#ifndef AIC_EXPLORE_SWEEP_H
#define AIC_EXPLORE_SWEEP_H

#include "sim/explore/goals.h"

typedef struct {
    aic_workload workload;
    const aic_request *request;
    aic_words varied;
    size_t samples;  /* 0 for every combination */
    size_t searched; /* if not 0, so many are chosen in a search for the best */
    aic_goals goals;
    uint64_t seed;
    aic_tuning tuning;
    size_t shard, shard_count; /* it runs the points that leave this remainder */
    const char *csv;           /* may be NULL. Points that the file has already are not run */
    FILE *progress;            /* may be NULL */
} aic_sweep;

/* `table` starts as zero. Free its pool whatever happens. */
bool aic_run_sweep(const aic_sweep *sweep, aic_results *table, aicsim_error *error);

#endif
