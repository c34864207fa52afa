#include "sim/explore/workload.h"

#include "sim/job/run/results.h"

#include <string.h>

aic_workload aic_workload_of(aic_job *job, const aic_case *chosen, aic_pool *pool) {
    aic_cases all = job->file.cases;
    aic_workload workload = {job, aic_pool_array(pool, all.count, sizeof(aic_case *)), 0};
    for (const aic_case *each = all.items; each < all.items + all.count; each++)
        if (chosen ? each == chosen : each->is_weighted)
            workload.cases[workload.count++] = each;
    workload.count += workload.count == 0;
    return workload;
}

aic_request aic_trial_request(const aic_request *request, aic_pool *pool) {
    aic_request copy = *request;
    copy.settings = (aic_words){0};
    aic_words_add_all(pool, &copy.settings, request->settings);
    copy.machine.timing_only = copy.machine.no_checks = copy.skips_goldens = true;
    copy.machine.strict = false;
    copy.machine.print = NULL;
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
