#include "sim/report/html/page.h"
#include "sim/explore/report.h"
#include "sim/report/html/chart.h"
#include "sim/report/html/markup.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MAX_LISTED 5000
#define MAX_BARS 32

static const struct {
    aic_column column;
    const char *label;
    double unit;
} costs[] = {{AIC_COLUMN_ON_CHIP_BYTES, "on-chip memory (MiB)", 1 << 20},
             {AIC_COLUMN_MULTIPLIERS, "16-bit multipliers (thousands)", 1e3},
             {AIC_COLUMN_BANDWIDTH, "HBM bandwidth (GB/s)", 1}};

#define COST_COUNT (sizeof costs / sizeof *costs)

/* A point that ran. */
typedef struct {
    size_t point;
    double time_us;
    double costs[COST_COUNT];
    bool is_on_front;
} design;

typedef struct {
    const aic_results *table;
    aic_pool pool;
    design *designs; /* fastest first */
    size_t count;
    aic_words bottlenecks;
    FILE *out;
} report;

static bool dominates(const design *a, const design *b) {
    bool is_better = a->time_us < b->time_us;
    for (size_t i = 0; i < COST_COUNT; i++) {
        if (a->costs[i] > b->costs[i])
            return false;
        is_better |= a->costs[i] < b->costs[i];
    }
    return is_better && a->time_us <= b->time_us;
}

static void find_front(report *r) {
    design **front = aic_pool_array(&r->pool, r->count, sizeof(design *));
    size_t size = 0;
    for (design *d = r->designs; d < r->designs + r->count; d++) {
        d->is_on_front = true;
        for (size_t i = 0; i < size && d->is_on_front; i++) {
            d->is_on_front = !dominates(front[i], d);
            front[i]->is_on_front &= !dominates(d, front[i]);
        }
        if (d->is_on_front)
            front[size++] = d;
    }
}

static size_t index_in(aic_pool *pool, aic_words *words, const char *word) {
    for (size_t i = 0; i < words->count; i++)
        if (!strcmp(words->items[i], word))
            return i;
    aic_words_add(pool, words, word);
    return words->count - 1;
}

static size_t series_of(report *r, const design *d) {
    return index_in(&r->pool, &r->bottlenecks,
                    aic_result(r->table, d->point, AIC_COLUMN_BOTTLENECK));
}

static void gather_designs(report *r) {
    size_t *points = aic_results_by_time(r->table, &r->pool, &r->count);
    r->designs = aic_pool_array(&r->pool, r->count, sizeof *r->designs);
    for (size_t i = 0; i < r->count; i++) {
        design *d = &r->designs[i];
        *d = (design){.point = points[i],
                      .time_us = aic_result_number(r->table, points[i], AIC_COLUMN_TIME)};
        for (size_t cost = 0; cost < COST_COUNT; cost++)
            d->costs[cost] =
                aic_result_number(r->table, points[i], costs[cost].column) / costs[cost].unit;
        series_of(r, d);
    }
    find_front(r);
}

static void write_charts(report *r) {
    fputs("<h2>Time against cost</h2>\n<p>Colours show each design's bottleneck. A ring marks the "
          "Pareto front: no other design is as good in time and in all three costs. A line joins "
          "the best designs for that one cost.</p>\n",
          r->out);
    aic_write_legend(r->out, r->bottlenecks.items, r->bottlenecks.count);
    aic_dot *dots = aic_pool_array(&r->pool, r->count, sizeof *dots);
    size_t count = 0;
    fputs("<div class=\"row\">\n", r->out);
    for (size_t cost = 0; cost < COST_COUNT; cost++, count = 0) {
        for (const design *d = r->designs; d < r->designs + r->count; d++)
            if (d - r->designs < MAX_LISTED || d->is_on_front)
                dots[count++] = (aic_dot){
                    d->costs[cost], d->time_us, series_of(r, d), d->is_on_front,
                    aic_pool_format(&r->pool, "%s\n%.2f us",
                                    aic_point_text(r->table, d->point, &r->pool), d->time_us)};
        aic_write_scatter(r->out, dots, count, costs[cost].label, "time (us)");
    }
    fputs("</div>\n", r->out);
}

/* The geometric mean of the time at each value of one key. */
typedef struct {
    size_t key;
    aic_words values;
    double *means, fastest, slowest;
} sensitivity;

static sensitivity sensitivity_to(report *r, size_t key) {
    sensitivity s = {.key = key, .fastest = INFINITY};
    double *counts = aic_pool_array(&r->pool, r->count, sizeof *counts);
    s.means = aic_pool_array(&r->pool, r->count, sizeof *s.means);
    for (size_t point = 0; point < r->table->point_count; point++) {
        const aic_words *row = &r->table->rows[point];
        if (!aic_point_ran(r->table, point))
            continue;
        size_t value = index_in(&r->pool, &s.values, row->items[key]);
        s.means[value] += log(aic_result_number(r->table, point, AIC_COLUMN_TIME));
        counts[value]++;
    }
    for (size_t i = 0; i < s.values.count; i++) {
        s.means[i] = exp(s.means[i] / counts[i]);
        s.fastest = fmin(s.fastest, s.means[i]);
        s.slowest = fmax(s.slowest, s.means[i]);
    }
    return s;
}

static int by_influence(const void *a, const void *b) {
    const sensitivity *first = a, *second = b;
    double lead = first->slowest / first->fastest - second->slowest / second->fastest;
    return lead != 0 ? (lead < 0) - (lead > 0) : (int)first->key - (int)second->key;
}

static void write_sensitivity(report *r, const sensitivity *s) {
    fputs("<section><h3>", r->out);
    aic_write_escaped(r->out, r->table->header.items[s->key]);
    fprintf(r->out, " <small>%.2f&times;</small></h3>\n<table class=\"bars\">\n",
            s->slowest / s->fastest);
    for (size_t i = 0; i < s->values.count; i += 1 + (s->values.count - 1) / MAX_BARS)
        aic_write_bar(r->out, s->values.items[i], s->means[i] / s->slowest,
                      aic_pool_format(&r->pool, "%.2f us", s->means[i]));
    fputs("</table></section>\n", r->out);
}

static void write_sensitivities(report *r) {
    size_t keys = r->table->key_count;
    sensitivity *all = aic_pool_array(&r->pool, keys, sizeof *all);
    for (size_t key = 0; key < keys; key++)
        all[key] = sensitivity_to(r, key);
    qsort(all, keys, sizeof *all, by_influence);
    fputs("<h2>Sensitivity</h2>\n<p>The geometric mean of the time over all designs with each "
          "value, and how far apart the slowest and the fastest value are.</p>\n<div "
          "class=\"row\">\n",
          r->out);
    for (size_t key = 0; key < keys; key++)
        write_sensitivity(r, &all[key]);
    fputs("</div>\n", r->out);
}

static void write_row(report *r, const char *tag, const char *mark, aic_words cells) {
    size_t tiling = r->table->key_count + AIC_COLUMN_TILING;
    fputs("<tr>", r->out);
    aic_write_element(r->out, tag, mark);
    for (size_t i = 0; i + 2 < cells.count; i++)
        if (i != r->table->key_count + AIC_COLUMN_STATUS && i != tiling &&
            i != r->table->key_count + AIC_COLUMN_REASON)
            aic_write_element(r->out, tag, cells.items[i]);
    aic_write_element(r->out, tag, cells.items[tiling]);
    fputs("</tr>\n", r->out);
}

static void write_designs(report *r) {
    fputs("<h2>Designs, fastest first</h2>\n<div class=\"scroll\"><table>\n", r->out);
    write_row(r, "th", "front", r->table->header);
    for (const design *d = r->designs; d < r->designs + r->count; d++)
        if (d - r->designs < MAX_LISTED || d->is_on_front)
            write_row(r, "td", d->is_on_front ? "Pareto" : "", r->table->rows[d->point]);
    fputs("</table></div>\n", r->out);
    if (r->count > MAX_LISTED)
        fprintf(r->out, "<p>Past the fastest %d, only designs on the front are shown.</p>\n",
                MAX_LISTED);
}

static void write_failures(report *r) {
    fputs("<h2>Designs that did not run</h2>\n<div class=\"scroll\"><table>\n", r->out);
    for (size_t point = 0, listed = 0; point < r->table->point_count && listed < MAX_LISTED;
         point++) {
        if (!aic_point_failed(r->table, point))
            continue;
        fputs("<tr>", r->out);
        aic_write_element(r->out, "td", aic_point_text(r->table, point, &r->pool));
        aic_write_element(r->out, "td", aic_result(r->table, point, AIC_COLUMN_REASON));
        fputs("</tr>\n", r->out);
        listed++;
    }
    fputs("</table></div>\n", r->out);
}

bool aic_write_sweep_page(const aic_results *table, const char *title, const char *path,
                          aicsim_error *error) {
    aic_output page;
    if (!aic_page_begin(&page, path, title, error))
        return false;
    report r = {.table = table, .out = page.stream};
    gather_designs(&r);
    size_t missing = aic_results_missing(table), failed = table->point_count - missing - r.count;
    fprintf(r.out, "<p>Of %zu designs, %zu ran, %zu failed and %zu are still to be run.</p>\n",
            table->point_count, r.count, failed, missing);
    if (r.count) {
        write_charts(&r);
        write_sensitivities(&r);
        write_designs(&r);
    }
    if (failed)
        write_failures(&r);
    aic_pool_free(&r.pool);
    return aic_page_end(&page, error);
}
