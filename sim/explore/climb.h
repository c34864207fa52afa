/* Chooses the points of a search for the best design, from the results of those before them. It
 * takes the same course on any number of threads. */
#ifndef AIC_EXPLORE_CLIMB_H
#define AIC_EXPLORE_CLIMB_H

#include "sim/explore/goals.h"
#include "sim/explore/space.h"
#include "sim/util/map.h"

typedef struct {
    aic_sweep_space *space; /* whose sample it fills */
    const aic_results *table;
    const aic_goals *goals;
    uint64_t seed;
    /* False if the design is outside a limit that can be told without a run. */
    bool (*is_allowed)(void *context, uint64_t combination);
    void *context;

    aic_pool pool;
    aic_map seen;
    uint64_t draws;
} aic_climber;

/* The points before `first` have their results. Returns the end of those that it has chosen. */
size_t aic_choose_round(aic_climber *climber, size_t first);

#endif
