/* Measures one point of a sweep. */
#ifndef AIC_EXPLORE_DESIGN_H
#define AIC_EXPLORE_DESIGN_H

#include "sim/explore/workload.h"

typedef struct {
    bool is_wanted;
    unsigned budget;
    uint64_t seed;
    bool is_verified; /* by a full run, as under `tune` */
} aic_tuning;

/* Totals over the weighted cases. The bottleneck and the costs are those of the longest. */
typedef struct {
    aicsim_status status;
    double cycles, time_us;
    double longest_us;
    const char *bottleneck;
    double on_chip_bytes, multipliers, hbm_gb_per_s;
    aic_words tilings, case_times;
    const char *reason;
    aic_words files; /* that it read */
} aic_design;

aic_design aic_measure_design(const aic_workload *workload, const aic_request *request,
                              aic_tuning tuning, aic_pool *pool);

/* Adds the design's cells to a row. `baseline_us` is 0 if there is none. */
void aic_design_cells(const aic_design *design, const aic_workload *workload, double baseline_us,
                      aic_words *cells, aic_pool *pool);

#endif
