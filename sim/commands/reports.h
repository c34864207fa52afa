/* The report files that options ask for. `aicsim run` and programs under `aicsim exec` both write
 * them through here. */
#ifndef AIC_COMMANDS_REPORTS_H
#define AIC_COMMANDS_REPORTS_H

#include "sim/commands/options.h"

/* `report` is the machine's JSON report, with whatever the caller has added. */
bool aic_write_reports(const aic_options *options, aicsim *machine, const cJSON *report,
                       aicsim_error *error);
/* Only the trace and the page. */
bool aic_write_timelines(const aic_options *options, aicsim *machine, const cJSON *report,
                         aicsim_error *error);

/* Prints the profile, if --profile asks for it. */
void aic_print_profile(const aic_options *options, const aicsim *machine, FILE *out);

#endif
