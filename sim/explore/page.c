/* The page of a sweep. It carries the designs, their fronts and the effect of each key as JSON,
 * and page/sweep.js draws them. */
#include "sim/report/html/page.h"
#include "sim/explore/report.h"
#include "sim/job/spec/parameters.h"
#include "sim/report/html/markup.h"
#include "sim/util/json.h"
#include "sim/util/map.h"

#include <math.h>
#include <string.h>

#define MAX_LISTED 5000

static const char style[] =
#include "sweep_style.def"
    ;

static const char script[] =
#include "sweep_script.def"
    ;

static const aic_column costs[] = {AIC_COLUMN_AREA, AIC_COLUMN_ENERGY, AIC_COLUMN_ON_CHIP_BYTES,
                                   AIC_COLUMN_MULTIPLIERS, AIC_COLUMN_BANDWIDTH};

#define COST_COUNT (sizeof costs / sizeof *costs)

typedef struct {
    const aic_results *table;
    aic_pool pool;
    size_t *points; /* that ran, fastest first */
    size_t count;
    const char **works; /* by point */
    uint8_t *fronts;    /* by point, a bit for each cost */
} analysis;

/* A file with no column for the work is taken to change it with every key but the chip's. */
static const char *work_of(analysis *a, size_t point) {
    const aic_results *table = a->table;
    aic_words pairs = {0};
    if (table->places[AIC_COLUMN_WORK])
        return aic_result(table, point, AIC_COLUMN_WORK);
    for (size_t key = 0; key < table->key_count; key++)
        if (!aic_chip_path(table->header.items[key]) &&
            strcmp(table->header.items[key], "chip") != 0)
            aic_words_format(&a->pool, &pairs, "%s=%s", table->header.items[key],
                             table->rows[point].items[key]);
    return aic_words_join(&a->pool, pairs, " ");
}

static double time_of(const analysis *a, size_t point) {
    return aic_result_number(a->table, point, AIC_COLUMN_TIME);
}

/* The cheapest so far among the designs of one work, and the time of the first that cost so. */
typedef struct {
    double cost, time_us;
} corner;

static corner *corner_of(analysis *a, aic_map *corners, size_t point) {
    corner *found = aic_map_get(corners, a->works[point]);
    if (!found) {
        found = aic_pool_array(&a->pool, 1, sizeof *found);
        found->cost = INFINITY;
        aic_map_put(&a->pool, corners, a->works[point], found);
    }
    return found;
}

/* Designs that are equally fast are judged together, since a later one may be the cheaper. */
static void find_front(analysis *a, size_t cost) {
    aic_map corners = {0};
    for (size_t first = 0, end; first < a->count; first = end) {
        double time_us = time_of(a, a->points[first]);
        for (end = first; end < a->count && time_of(a, a->points[end]) == time_us; end++) {
            corner *best = corner_of(a, &corners, a->points[end]);
            double value = aic_result_number(a->table, a->points[end], costs[cost]);
            if (value < best->cost)
                *best = (corner){value, time_us};
        }
        for (const size_t *point = a->points + first; point < a->points + end; point++) {
            const corner *best = corner_of(a, &corners, *point);
            if (best->time_us == time_us && *aic_result(a->table, *point, costs[cost]) &&
                best->cost == aic_result_number(a->table, *point, costs[cost]))
                a->fronts[*point] |= 1 << cost;
        }
    }
}

static cJSON *words_json(aic_words words) {
    return cJSON_CreateStringArray(words.items, (int)words.count);
}

static void add_designs(analysis *a, cJSON *data) {
    cJSON *designs = cJSON_AddArrayToObject(data, "designs");
    for (size_t i = 0; i < a->count; i++) {
        size_t point = a->points[i];
        if (i >= MAX_LISTED && !a->fronts[point])
            continue;
        cJSON *design = aic_append_object(designs),
              *fronts = cJSON_AddArrayToObject(design, "fronts");
        cJSON_AddItemToObject(design, "cells", words_json(a->table->rows[point]));
        cJSON_AddStringToObject(design, "work", a->works[point]);
        for (size_t cost = 0; cost < COST_COUNT; cost++)
            if (a->fronts[point] >> cost & 1)
                cJSON_AddItemToArray(fronts, cJSON_CreateString(aic_column_headings[costs[cost]]));
    }
}

typedef struct {
    double log_time, times, log_speedup, speedups;
} sums;

/* The geometric means of the time and the speed-up at each value of one key. */
static cJSON *effect_of(analysis *a, size_t key) {
    aic_map by_value = {0};
    aic_words values = {0};
    for (size_t point = 0; point < a->table->point_count; point++) {
        if (!aic_point_ran(a->table, point))
            continue;
        const char *value = a->table->rows[point].items[key];
        sums *sum = aic_map_get(&by_value, value);
        if (!sum) {
            aic_map_put(&a->pool, &by_value, value, sum = aic_pool_array(&a->pool, 1, sizeof *sum));
            aic_words_add(&a->pool, &values, value);
        }
        double speedup = aic_result_number(a->table, point, AIC_COLUMN_SPEEDUP);
        *sum = (sums){sum->log_time + log(time_of(a, point)), sum->times + 1,
                      sum->log_speedup + (speedup > 0 ? log(speedup) : 0),
                      sum->speedups + (speedup > 0)};
    }
    cJSON *means = cJSON_CreateArray();
    for (size_t i = 0; i < values.count; i++) {
        const sums *sum = aic_map_get(&by_value, values.items[i]);
        cJSON *mean = aic_append_object(means);
        cJSON_AddStringToObject(mean, "value", values.items[i]);
        cJSON_AddNumberToObject(mean, "time", exp(sum->log_time / sum->times));
        if (sum->speedups == sum->times && a->table->places[AIC_COLUMN_WORK])
            cJSON_AddNumberToObject(mean, "speedup", exp(sum->log_speedup / sum->speedups));
    }
    return means;
}

static void add_failures(analysis *a, cJSON *data) {
    cJSON *failures = cJSON_AddArrayToObject(data, "failures");
    size_t excluded = 0, failed = 0;
    for (size_t point = 0; point < a->table->point_count; point++) {
        if (aic_point_is_excluded(a->table, point))
            excluded++;
        else if (aic_point_failed(a->table, point) && failed++ < MAX_LISTED)
            cJSON_AddItemToArray(failures, words_json(a->table->rows[point]));
    }
    aic_add_count(data, "excluded", excluded);
    aic_add_count(data, "failed", failed);
}

static const char *page_data(analysis *a) {
    cJSON *data = cJSON_CreateObject(), *effects = cJSON_AddArrayToObject(data, "effects");
    cJSON_AddItemToObject(data, "header", words_json(a->table->header));
    aic_add_count(data, "ran", a->count);
    aic_add_count(data, "missing", aic_results_missing(a->table));
    add_designs(a, data);
    add_failures(a, data);
    for (size_t key = 0; key < a->table->key_count; key++)
        cJSON_AddItemToArray(effects, effect_of(a, key));
    const char *text = aic_pool_adopt(&a->pool, cJSON_PrintUnformatted(data));
    cJSON_Delete(data);
    return text;
}

bool aic_write_sweep_page(const aic_results *table, const char *title, const char *path,
                          aicsim_error *error) {
    aic_output page;
    if (!aic_page_begin(&page, path, title, error))
        return false;
    analysis a = {.table = table};
    a.points = aic_results_by_time(table, &a.pool, &a.count);
    a.works = aic_pool_array(&a.pool, table->point_count, sizeof *a.works);
    a.fronts = aic_pool_array(&a.pool, table->point_count, sizeof *a.fronts);
    for (size_t i = 0; i < a.count; i++)
        a.works[a.points[i]] = work_of(&a, a.points[i]);
    for (size_t cost = 0; cost < COST_COUNT; cost++)
        find_front(&a, cost);
    fprintf(page.stream,
            "\n<style>\n%s</style>\n<noscript>This page needs JavaScript.</noscript>\n"
            "<main></main>\n<div id=\"data\" hidden>",
            style);
    aic_write_escaped(page.stream, page_data(&a));
    fprintf(page.stream, "</div>\n<script>\n%s</script>\n", script);
    aic_pool_free(&a.pool);
    return aic_page_end(&page, error);
}
