#include "sim/commands/reports.h"

#include <stdlib.h>

bool aic_write_timelines(const aic_options *options, aicsim *machine, const cJSON *report,
                         aicsim_error *error) {
    if (options->request.machine.trace && !aicsim_finish_trace(machine, error))
        return false;
    if (!options->html)
        return true;
    char *text = cJSON_PrintUnformatted(report);
    bool ok = aicsim_write_html(machine, text, options->html, error);
    free(text);
    return ok;
}

bool aic_write_reports(const aic_options *options, aicsim *machine, const cJSON *report,
                       aicsim_error *error) {
    fflush(stdout);
    return (!options->json || aic_json_write(options->json, report, error)) &&
           aic_write_timelines(options, machine, report, error) &&
           aicsim_finish_debugging(machine, error);
}

void aic_print_profile(const aic_options *options, const aicsim *machine, FILE *out) {
    char *text = options->request.machine.profile ? aicsim_report_profile(machine) : NULL;
    fputs(text ? text : "", out);
    free(text);
}
