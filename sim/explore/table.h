/* A sweep's results, and their CSV file. */
#ifndef AIC_EXPLORE_TABLE_H
#define AIC_EXPLORE_TABLE_H

#include "sim/api/aicsim.h"
#include "sim/util/pool.h"

#include <stdio.h>

#define AIC_MAX_POINTS 1000000

/* X(id, heading). The varied keys come before these, and each weighted case's time after them. */
#define AIC_FIRST_COLUMNS(X)          \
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

/* Then come these, which an older file may lack, the point's number and the sweep's identity. */
#define AIC_LATER_COLUMNS(X) \
    X(ENERGY, "energy_uj")   \
    X(AREA, "area_mm2")      \
    X(WORK, "work")          \
    X(BASE_CHIP, "base_chip")

typedef enum {
#define X(id, heading) AIC_COLUMN_##id,
    AIC_FIRST_COLUMNS(X) AIC_LATER_COLUMNS(X)
#undef X
        AIC_RESULT_COLUMN_COUNT,
    AIC_FIRST_COLUMN_COUNT = AIC_COLUMN_REASON + 1
} aic_column;

extern const char *const aic_column_headings[AIC_RESULT_COLUMN_COUNT];

/* The status of a point that is outside a limit. */
#define AIC_EXCLUDED "excluded"

bool aic_is_number_column(aic_column column);
bool aic_is_count_column(aic_column column);

typedef struct {
    aic_pool pool;
    aic_words header;
    size_t key_count;
    size_t places[AIC_RESULT_COLUMN_COUNT]; /* in a row; 0 for a column that it lacks */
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
    return table->places[column] ? table->rows[point].items[table->places[column]] : "";
}

bool aic_point_ran(const aic_results *table, size_t point);
bool aic_point_is_excluded(const aic_results *table, size_t point);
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
