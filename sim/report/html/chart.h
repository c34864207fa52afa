/* Charts for the pages of page.h. They need no script. */
#ifndef AIC_HTML_CHART_H
#define AIC_HTML_CHART_H

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    double x, y; /* from 0 up */
    size_t series;
    bool is_ringed;
    const char *tip;
} aic_dot;

/* The dots are in order of rising y. A line steps down through the lowest at each x. */
void aic_write_scatter(FILE *out, const aic_dot *dots, size_t count, const char *x_label,
                       const char *y_label);
void aic_write_legend(FILE *out, const char *const *series, size_t count);
/* A row for a table of class "bars". `share` is from 0 to 1. */
void aic_write_bar(FILE *out, const char *label, double share, const char *value);

#endif
