/* The points of a sweep: every combination of its axes' values, or a seeded sample of them. */
#ifndef AIC_EXPLORE_SPACE_H
#define AIC_EXPLORE_SPACE_H

#include "sim/explore/workload.h"
#include "sim/job/expr/axis.h"

typedef struct {
    aic_axis *axes;
    size_t axis_count;
    bool *is_work; /* for each axis: it changes what is computed, and not only how */
    size_t work_count;
    uint64_t combinations;
    uint64_t *sample; /* the combination of each point, or NULL if all are points */
    size_t point_count;
} aic_sweep_space;

/* Each of `varied` is KEY=VALUES, where KEY is "chip" or one that --set takes for the job. */
bool aic_space_parse(aic_sweep_space *space, aic_words varied, const aic_workload *workload,
                     const aic_request *request, aic_pool *pool, aicsim_error *error);
/* `samples` is 0 for all. */
bool aic_space_choose(aic_sweep_space *space, size_t samples, uint64_t seed, aic_pool *pool,
                      aicsim_error *error);

static inline uint64_t aic_combination_of(const aic_sweep_space *space, size_t point) {
    return space->sample ? space->sample[point] : point;
}

/* The value that a combination has on each axis. */
aic_words aic_space_values(const aic_sweep_space *space, uint64_t combination, aic_pool *pool);
/* Changes the request to have those values, or only those that are of the work. */
void aic_space_apply(const aic_sweep_space *space, aic_words values, bool only_work,
                     aic_request *request, aic_pool *pool);
/* Such as "M=16 dtype=f16": the same for all points that do the same work. */
const char *aic_space_work(const aic_sweep_space *space, aic_words values, aic_pool *pool);

#endif
