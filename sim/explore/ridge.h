/* Least squares that prefer small answers. */
#ifndef AIC_EXPLORE_RIDGE_H
#define AIC_EXPLORE_RIDGE_H

#include <stddef.h>

typedef struct {
    size_t rows, columns;
    const double *slopes;  /* column by column */
    const double *weights; /* of the rows */
    double reluctance;
} aic_ridge;

/* Changes `moves` so as to minimise the weighted squares of the errors, plus `reluctance` times the
 * squares of the moves. `errors` are those at the given moves, and follow them by the slopes. */
static inline void aic_solve_ridge(const aic_ridge *problem, double *moves, double *errors) {
    const int sweeps = 2000;
    for (size_t turn = 0; turn < sweeps * problem->columns; turn++) {
        size_t column = turn % problem->columns;
        const double *slopes = &problem->slopes[column * problem->rows];
        double gradient = problem->reluctance * moves[column], curvature = problem->reluctance;
        for (size_t row = 0; row < problem->rows; row++) {
            gradient += problem->weights[row] * slopes[row] * errors[row];
            curvature += problem->weights[row] * slopes[row] * slopes[row];
        }
        moves[column] -= gradient / curvature;
        for (size_t row = 0; row < problem->rows; row++)
            errors[row] -= slopes[row] * gradient / curvature;
    }
}

#endif
