/* A sweep's results, and their CSV file. */
#ifndef AIC_EXPLORE_TABLE_H
#define AIC_EXPLORE_TABLE_H

#include "sim/api/aicsim.h"
#include "sim/util/pool.h"

#include <stdio.h>

#define AIC_MAX_POINTS 1000000

/* X(id, heading). The varied keys come before these, and each weighted case's time after them.
 * Every row ends with the point's number and the sweep's identity. */
#define AIC_RESULT_COLUMNS(X)         \
    X(STATUS, "status")               \
    X(CYCLES, "cycles")               \
    X(TIME, "time_us")                \
    X(SPEEDUP, "speedup")             \
    X(BOTTLENECK, "bottleneck")       \
    X(ON_CHIP_BYTES, "on_chip_bytes") \
    X(MULTIPLIERS, "multipliers")     \
    X(BANDWIDTH, "hbm_gb_per_s")      \
    X(TILING, "tiling")               \
    X(REASON, "reason")

typedef enum {
#define X(id, heading) AIC_COLUMN_##id,
    AIC_RESULT_COLUMNS(X)
#undef X
        AIC_RESULT_COLUMN_COUNT
} aic_column;

typedef struct {
    aic_pool pool;
    aic_words header;
    size_t key_count;
    /* A digest of all that decides the results, a hyphen, and the number of points. */
    const char *identity;
    aic_words *rows; /* by point; empty until it has a result */
    size_t point_count;
} aic_results;

void aic_results_init(aic_results *table, aic_words keys, aic_words case_names, const char *digest,
                      size_t point_count);
/* Copies the cells, which lack the last two, and returns the whole row. */
aic_words aic_results_add(aic_results *table, size_t point, aic_words cells);
size_t aic_results_missing(const aic_results *table);

static inline const char *aic_result(const aic_results *table, size_t point, aic_column column) {
    return table->rows[point].items[table->key_count + column];
}

bool aic_point_ran(const aic_results *table, size_t point);
bool aic_point_failed(const aic_results *table, size_t point);
double aic_result_number(const aic_results *table, size_t point, aic_column column);
/* The points that ran, fastest first. */
size_t *aic_results_by_time(const aic_results *table, aic_pool *pool, size_t *count);

/* Adds a file's rows, apart from a last one that is cut short. A table that is all zero takes its
 * shape from the file; any other refuses the file of another sweep. */
bool aic_results_read(aic_results *table, const char *path, aicsim_error *error);
void aic_results_print(const aic_results *table, FILE *out);
bool aic_results_write(const aic_results *table, const char *path, aicsim_error *error);

#endif
