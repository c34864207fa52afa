#include "sim/commands/commands.h"
#include "sim/job/run/results.h"
#include "sim/util/error.h"
#include "sim/util/progress.h"

aic_job *aic_open_chosen_job(const aic_options *options, const aic_case **job_case,
                             aicsim_error *error) {
    aic_job *job = aic_job_open(options->operands.items[0], error);
    *job_case = NULL;
    if (!job || !options->case_name ||
        (*job_case = aic_find_case(job->file.cases, options->case_name, error)))
        return job;
    aic_fail_at(error, "%s", job->file.path);
    aic_job_close(job);
    return NULL;
}

static bool write_reports(aic_job_run *run, const aic_options *options) {
    cJSON *report = aic_run_report(run);
    bool ok = aic_write_reports(options, run->machine, report, &run->error);
    cJSON_Delete(report);
    return ok;
}

static bool present(aic_job_run *run, const aic_options *options) {
    fflush(stdout);
    fputs(aic_pool_adopt(&run->pool, aicsim_report_findings(run->machine, 0)), stderr);
    aic_print_run_summary(run, stdout);
    aic_print_profile(options, run->machine, stdout);
    return (options->request.targets.count == 0 || write_reports(run, options)) &&
           aic_write_outputs(run) && aic_print_tensors(run, options->printed_tensors, stdout);
}

aicsim_status aic_command_run(aic_options *options, aicsim_error *error) {
    const aic_case *job_case;
    aic_job *job = aic_open_chosen_job(options, &job_case, error);
    if (!job)
        return AICSIM_BAD_INPUT;
    aic_progress_line progress;
    aic_show_progress(&progress, &options->request.machine);
    aic_job_run *run = aic_build_job(job, job_case, &options->request);
    if (run->status == AICSIM_OK && !aic_print_tensors(run, options->printed_tensors, NULL))
        run->status = AICSIM_BAD_INPUT;
    run = aic_launch_job(run);
    aicsim_status status = run->status;
    if (run->has_started && !present(run, options))
        status = AICSIM_BAD_INPUT;
    if (status == AICSIM_BAD_INPUT || status == AICSIM_FAULT)
        aic_fail(error, "%s: %s", options->operands.items[0], run->error.message);
    aic_job_run_free(run);
    aic_job_close(job);
    return status;
}
