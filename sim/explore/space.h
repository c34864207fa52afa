/* The points of a sweep: every combination of its axes' values, or a seeded sample of them. */
#ifndef AIC_EXPLORE_SPACE_H
#define AIC_EXPLORE_SPACE_H

#include "sim/explore/workload.h"
#include "sim/job/expr/axis.h"

typedef struct {
    aic_axis *axes;
    size_t axis_count;
    uint64_t *sample; /* the combination of each point, or NULL if all are points */
    size_t point_count;
} aic_sweep_space;

/* Each of `varied` is KEY=VALUES, where KEY is "chip" or one that --set takes for the job. */
bool aic_space_parse(aic_sweep_space *space, aic_words varied, const aic_workload *workload,
                     const aic_request *request, aic_pool *pool, aicsim_error *error);
/* `samples` is 0 for all. */
bool aic_space_choose(aic_sweep_space *space, size_t samples, uint64_t seed, aic_pool *pool,
                      aicsim_error *error);

/* Changes the request into that of a point, and returns the point's values. */
aic_words aic_space_apply(const aic_sweep_space *space, size_t point, aic_request *request,
                          aic_pool *pool);

#endif
