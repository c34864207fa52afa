#include "sim/explore/goals.h"

#include "sim/util/error.h"
#include "sim/util/names.h"

#include <math.h>
#include <string.h>

typedef struct {
    aic_scope scope;
    const double *figures;
} figure_scope;

static bool look_up(aic_scope *scope, const char *name, aic_value *value, aicsim_error *error) {
    const char *names[AIC_RESULT_COLUMN_COUNT];
    for (aic_column column = 0; column < AIC_RESULT_COLUMN_COUNT; column++)
        names[column] = aic_is_number_column(column) ? aic_column_headings[column] : NULL;
    int column = aic_find_name(name, names, AIC_RESULT_COLUMN_COUNT, "column", error);
    if (column < 0)
        return false;
    double figure = ((figure_scope *)scope)->figures[column];
    *value = isnan(figure) ? (aic_value){.lacking = names[column]} : aic_real_value(figure);
    return true;
}

/* `result` is NaN if it needs a figure that is. */
static bool evaluate(const char *expression, const double *figures, double *result,
                     aicsim_error *error) {
    aic_pool pool = {0};
    aic_value value;
    figure_scope names = {{look_up, .pool = &pool}, figures};
    bool ok = aic_evaluate(&names.scope, expression, &value, error);
    *result = ok && aic_is_number(value) ? value.real : NAN;
    aic_pool_free(&pool);
    return ok;
}

static const char *objective(const aic_goals *goals) {
    return goals->objective ? goals->objective : aic_column_headings[AIC_COLUMN_TIME];
}

bool aic_check_goals(const aic_goals *goals, aicsim_error *error) {
    double unknown[AIC_RESULT_COLUMN_COUNT], result;
    for (size_t i = 0; i < AIC_RESULT_COLUMN_COUNT; i++)
        unknown[i] = NAN;
    for (size_t i = 0; i < goals->limits.count; i++) {
        const char *limit = goals->limits.items[i];
        if (!evaluate(limit, unknown, &result, error))
            return aic_fail_at(error, "--limit %s", limit);
        if (!strpbrk(limit, "<>="))
            return aic_fail(error, "--limit takes a comparison such as 'area_mm2<700', not '%s'",
                            limit);
    }
    return evaluate(objective(goals), unknown, &result, error) || aic_fail_at(error, "--minimize");
}

void aic_apply_limits(const aic_goals *goals, aic_design *design, aic_pool *pool) {
    for (size_t i = 0;
         i < goals->limits.count && design->status == AICSIM_OK && !design->is_excluded; i++) {
        double holds;
        evaluate(goals->limits.items[i], design->figures, &holds, NULL);
        if ((design->is_excluded = holds == 0))
            design->reason = aic_pool_format(pool, "outside the limit %s", goals->limits.items[i]);
    }
}

/* From the cells as they are written, so that a search that resumes takes the same course. */
double aic_objective_of(const aic_goals *goals, const aic_results *table, size_t point) {
    double figures[AIC_RESULT_COLUMN_COUNT], result;
    if (!aic_point_ran(table, point))
        return INFINITY;
    for (aic_column column = 0; column < AIC_RESULT_COLUMN_COUNT; column++)
        figures[column] =
            *aic_result(table, point, column) ? aic_result_number(table, point, column) : NAN;
    evaluate(objective(goals), figures, &result, NULL);
    return isnan(result) ? INFINITY : result;
}

size_t aic_best_point(const aic_goals *goals, const aic_results *table) {
    size_t best = table->point_count;
    double least = INFINITY;
    for (size_t point = 0; point < table->point_count; point++) {
        double value = aic_objective_of(goals, table, point);
        best = value < least ? point : best;
        least = fmin(least, value);
    }
    return best;
}
