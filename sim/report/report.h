/* The report of a machine. The JSON form is the source of all the others. */
#ifndef AIC_SIM_REPORT_H
#define AIC_SIM_REPORT_H

#include "sim/api/aicsim.h"

#include <cjson/cJSON.h>

#define AIC_REPORT_FORMAT 1

cJSON *aic_report(const aicsim *machine);

#endif
