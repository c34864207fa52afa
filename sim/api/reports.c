#include "sim/api/aicsim.h"
#include "sim/engine/machine.h"
#include "sim/observe/profile/profile.h"
#include "sim/report/html/run_page.h"
#include "sim/report/report.h"
#include "sim/util/error.h"
#include "sim/util/json.h"

uint64_t aicsim_cycles(const aicsim *machine) {
    return machine->totals.cycles;
}

double aicsim_time_us(const aicsim *machine) {
    return aic_microseconds(machine, machine->totals.cycles);
}

double aicsim_energy_uj(const aicsim *machine) {
    return aic_total_energy_uj(machine);
}

size_t aicsim_finding_count(const aicsim *machine) {
    return aic_findings_count(machine->findings);
}

uint64_t aicsim_error_count(const aicsim *machine) {
    return aic_findings_errors(machine->findings);
}

bool aicsim_is_faulty(const aicsim *machine) {
    return aic_findings_errors(machine->findings) > 0;
}

void aicsim_add_host_race(aicsim *machine, bool is_error, const char *message, const char *fix) {
    aic_finding race = {.severity = is_error ? AIC_ERROR : AIC_WARNING,
                        .kind = AIC_KIND_RACE,
                        .message = message,
                        .fix = fix};
    if (!machine->options.no_checks)
        aic_findings_add(machine->findings, &race);
}

char *aicsim_report_findings(const aicsim *machine, size_t first) {
    return aic_findings_text(machine->findings, first);
}

char *aicsim_report_json(const aicsim *machine) {
    cJSON *report = aic_report(machine);
    char *text = cJSON_Print(report);
    cJSON_Delete(report);
    return text;
}

char *aicsim_report_summary(const aicsim *machine) {
    cJSON *report = aic_report(machine);
    char *text = aic_summary(report);
    cJSON_Delete(report);
    return text;
}

char *aicsim_report_profile(const aicsim *machine) {
    return aic_profile_text(machine);
}

bool aicsim_write_html(const aicsim *machine, const char *report_json, const char *path,
                       aicsim_error *error) {
    if (!machine->options.timeline)
        return aic_fail(error, "an HTML report needs a machine with the option `timeline`");
    cJSON *report = report_json
                        ? aic_json_parse(report_json, strlen(report_json), "the report", error)
                        : aic_report(machine);
    bool ok = report && aic_write_run_page(machine, report, path, error);
    cJSON_Delete(report);
    return ok;
}

bool aicsim_finish_trace(aicsim *machine, aicsim_error *error) {
    return aic_finish_trace(machine, error);
}
