#include "sim/explore/workload.h"

#include "sim/job/results.h"

#include <string.h>

static bool is_weighted(const cJSON *job_case) {
    return job_case &&
           (aic_member(job_case, "weight") || is_weighted(aic_member(job_case, "base")));
}

aic_workload aic_workload_of(aic_job *job, const cJSON *chosen, aic_pool *pool) {
    aic_workload workload = {
        job, aic_pool_array(pool, cJSON_GetArraySize(job->cases), sizeof(cJSON *)), 0};
    const cJSON *job_case;
    cJSON_ArrayForEach (job_case, job->cases)
        if (chosen ? job_case == chosen : is_weighted(job_case))
            workload.cases[workload.count++] = job_case;
    workload.count += workload.count == 0;
    return workload;
}

aic_request aic_trial_request(const aic_request *request, aic_pool *pool) {
    aic_request copy = *request;
    copy.settings = (aic_words){0};
    aic_words_add_all(pool, &copy.settings, request->settings);
    copy.machine.timing_only = copy.machine.no_checks = copy.skips_goldens = true;
    copy.machine.strict = false;
    copy.printed = copy.diagnostics = NULL;
    return copy;
}

void aic_request_set(aic_request *request, const char *key, const char *value, aic_pool *pool) {
    aic_words_format(pool, &request->settings, "%s=%s", key, value);
}

static const char *first_error(const cJSON *report) {
    const cJSON *finding;
    cJSON_ArrayForEach (finding, aic_member(report, "findings"))
        if (!strcmp(aic_member_text(finding, "severity"), "error"))
            return aic_member_text(finding, "message");
    return NULL;
}

const char *aic_failure_text(aic_job_run *run, aic_pool *pool) {
    cJSON *report = run->status == AICSIM_FAULT ? aic_run_report(run) : NULL;
    const char *text = run->mismatches.count ? run->mismatches.items[0] : first_error(report);
    text = text ? text : run->error.message;
    text = aic_pool_format(pool, "%.*s", (int)strcspn(text, "\n"), text);
    cJSON_Delete(report);
    return text;
}
