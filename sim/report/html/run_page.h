#ifndef AIC_REPORT_RUN_PAGE_H
#define AIC_REPORT_RUN_PAGE_H

#include "sim/public/aicsim_types.h"

#include <cjson/cJSON.h>

/* The machine must keep a timeline. */
bool aic_write_run_page(const aicsim *machine, const cJSON *report, const char *path,
                        aicsim_error *error);

#endif
