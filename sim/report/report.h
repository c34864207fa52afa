/* The report of a machine. The JSON form is the source of all the others. */
#ifndef AIC_SIM_REPORT_H
#define AIC_SIM_REPORT_H

#include "sim/findings/findings.h"

#include <cjson/cJSON.h>

#define AIC_REPORT_FORMAT 1

cJSON *aic_report(const aicsim *machine);
cJSON *aic_launches_json(const aicsim *machine);
cJSON *aic_caveats_json(const aicsim *machine);
cJSON *aic_findings_json(const aic_findings *findings);
const char *aic_bottleneck(const aicsim *machine);
void aic_add_estimates(cJSON *report, const aicsim *machine);
double aic_total_energy_uj(const aicsim *machine);

/* The caller frees these. */
char *aic_summary(const cJSON *report);
char *aic_findings_text(const aic_findings *findings, size_t first);

double aic_microseconds(const aicsim *machine, uint64_t cycles);

#endif
