/* A sweep's results for people: a few lines for a terminal, or a page. */
#ifndef AIC_EXPLORE_REPORT_H
#define AIC_EXPLORE_REPORT_H

#include "sim/explore/table.h"

void aic_print_sweep_summary(const aic_results *table, FILE *out);
bool aic_write_sweep_page(const aic_results *table, const char *title, const char *path,
                          aicsim_error *error);

/* Such as "chip.l2.size=2x M=16". */
const char *aic_point_text(const aic_results *table, size_t point, aic_pool *pool);

#endif
