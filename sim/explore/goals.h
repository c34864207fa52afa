/* What is wanted of a design: expressions whose names are the columns of numbers. */
#ifndef AIC_EXPLORE_GOALS_H
#define AIC_EXPLORE_GOALS_H

#include "sim/explore/design.h"

typedef struct {
    aic_words limits;      /* such as "area_mm2 < 700" */
    const char *objective; /* to make least; NULL for time_us */
} aic_goals;

/* Fails if an expression is wrong. */
bool aic_check_goals(const aic_goals *goals, aicsim_error *error);
/* Excludes the design if it is outside a limit. One that needs a figure that is NaN holds. */
void aic_apply_limits(const aic_goals *goals, aic_design *design, aic_pool *pool);
/* Infinite for a point that has not run. */
double aic_objective_of(const aic_goals *goals, const aic_results *table, size_t point);
/* The point whose objective is least, or point_count if none has run. */
size_t aic_best_point(const aic_goals *goals, const aic_results *table);

#endif
