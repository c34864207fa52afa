/* The parts of `aicsim compare` that look at source lines and at whole suites. */
#ifndef AIC_COMMANDS_COMPARE_H
#define AIC_COMMANDS_COMPARE_H

#include "sim/job/golden/lines.h"

/* False if either report says nothing of its lines. */
bool aic_add_report_gains(aic_line_costs *gains, const cJSON *before, const cJSON *after,
                          aic_pool *pool);
void aic_print_line_gains(aic_line_costs gains, aic_pool *pool);

/* Two files of `check --json`. */
void aic_compare_checks(const cJSON *before, const cJSON *after);

#endif
