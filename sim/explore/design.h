/* Measures one point of a sweep. */
#ifndef AIC_EXPLORE_DESIGN_H
#define AIC_EXPLORE_DESIGN_H

#include "sim/explore/table.h"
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
    bool is_excluded;
    double figures[AIC_RESULT_COLUMN_COUNT]; /* of the columns of numbers; NaN if not known */
    double longest_us;
    const char *bottleneck, *chip_name;
    aic_words tilings, case_times;
    const char *reason;
    aic_words files; /* that it read */
} aic_design;

aic_design aic_measure_design(const aic_workload *workload, const aic_request *request,
                              aic_tuning tuning, aic_pool *pool);
/* Only the figures that follow from its chip, which need no run. */
aic_design aic_price_design(const aic_workload *workload, const aic_request *request);

/* Adds the design's cells to a row. */
void aic_design_cells(const aic_design *design, const aic_workload *workload, const char *work,
                      const char *base_chip, aic_words *cells, aic_pool *pool);

#endif
