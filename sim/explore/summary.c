#include "sim/explore/report.h"

#include <string.h>

#define SHOWN_POINTS 16
#define SHOWN_FAILURES 3

const char *aic_point_text(const aic_results *table, size_t point, aic_pool *pool) {
    aic_words pairs = {0};
    for (size_t key = 0; key < table->key_count; key++)
        aic_words_format(pool, &pairs, "%s=%s", table->header.items[key],
                         table->rows[point].items[key]);
    return aic_words_join(pool, pairs, " ");
}

static void print_point(const aic_results *table, size_t point, aic_pool *pool, FILE *out) {
    fprintf(out, "%12.2f %8s  %-10s  %s\n", aic_result_number(table, point, AIC_COLUMN_TIME),
            aic_result(table, point, AIC_COLUMN_SPEEDUP),
            aic_result(table, point, AIC_COLUMN_BOTTLENECK), aic_point_text(table, point, pool));
}

/* Each work has an equal share of the lines, so that the smallest does not take them all. */
static void print_fastest(const aic_results *table, aic_pool *pool, FILE *out) {
    size_t count, *points = aic_results_by_time(table, pool, &count), shown = 0;
    aic_words works = {0};
    for (size_t i = 0; i < count && works.count < SHOWN_POINTS; i++)
        if (!aic_words_have(works, aic_result(table, points[i], AIC_COLUMN_WORK)))
            aic_words_add(pool, &works, aic_result(table, points[i], AIC_COLUMN_WORK));
    if (count)
        fprintf(out, "%12s %8s  %-10s  %s\n", "time_us", "speedup", "bottleneck", "design");
    for (size_t work = 0; work < works.count; work++)
        for (size_t i = 0, end = shown + SHOWN_POINTS / works.count; i < count && shown < end; i++)
            if (!strcmp(aic_result(table, points[i], AIC_COLUMN_WORK), works.items[work])) {
                print_point(table, points[i], pool, out);
                shown++;
            }
    if (count > shown)
        fprintf(out, "and %zu slower points\n", count - shown);
}

void aic_print_sweep_summary(const aic_results *table, FILE *out) {
    aic_pool pool = {0};
    size_t failures = 0, excluded = 0;
    print_fastest(table, &pool, out);
    for (size_t point = 0; point < table->point_count; point++) {
        if (aic_point_is_excluded(table, point))
            excluded++;
        else if (aic_point_failed(table, point) && failures++ < SHOWN_FAILURES)
            fprintf(out, "%s: %s: %s\n", aic_result(table, point, AIC_COLUMN_STATUS),
                    aic_point_text(table, point, &pool),
                    aic_result(table, point, AIC_COLUMN_REASON));
    }
    if (failures > SHOWN_FAILURES)
        fprintf(out, "and %zu more points that failed\n", failures - SHOWN_FAILURES);
    if (excluded)
        fprintf(out, "%zu points are outside a limit\n", excluded);
    aic_pool_free(&pool);
}
