#include "sim/job/run/inquiry.h"

static aic_request quiet_request(const aic_job_run *run) {
    aic_request again = *run->request;
    aicsim_options *machine = &again.machine;
    machine->timing_only = machine->no_checks = true;
    machine->strict = machine->profile = machine->timeline = false;
    machine->trace = machine->log = machine->gdb = NULL;
    machine->dumps = NULL;
    machine->print = NULL;
    machine->progress = NULL;
    again.skips_goldens = true;
    again.updates_goldens = false;
    again.targets = (aic_words){0};
    again.printed = again.diagnostics = NULL;
    return again;
}

static aic_line_costs lines_of(const aicsim *machine, aic_pool *pool) {
    cJSON *report = cJSON_Parse(aic_pool_adopt(pool, aicsim_report_json(machine)));
    aic_line_costs lines = aic_profiled_lines(report, true, pool);
    cJSON_Delete(report);
    return lines;
}

aic_line_costs aic_ask_for_lines(aic_job_run *run) {
    if (run->request->machine.profile)
        return lines_of(run->machine, &run->pool);
    aic_request request = quiet_request(run);
    request.machine.profile = request.machine.skips_advice = true;
    aic_job_run *again = aic_run_job(run->job, run->job_case, &request);
    aic_line_costs lines = {0};
    if (again->status == AICSIM_OK)
        lines = lines_of(again->machine, &run->pool);
    aic_job_run_free(again);
    return lines;
}

bool aic_ask_for_writer(aic_job_run *run, uint64_t address, aic_writer *writer) {
    aic_request request = quiet_request(run);
    request.watched_address = address;
    aic_job_run *again = aic_run_job(run->job, run->job_case, &request);
    bool is_known = again->status == AICSIM_OK && again->writer;
    if (is_known)
        *writer = *again->writer;
    aic_job_run_free(again);
    return is_known;
}
