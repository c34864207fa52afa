#include "sim/commands/commands.h"
#include "sim/explore/verify.h"
#include "sim/job/run/results.h"
#include "sim/job/spec/document.h"
#include "sim/util/error.h"
#include "sim/util/paths.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    aic_options *options;
    aic_workload workload;
    cJSON *saved;  /* a job that extends this one */
    cJSON *report; /* for --json */
} tuner;

/* A path as the saved job must have it: relative if it lies beside or below that file. */
static const char *saved_path(const tuner *t, const char *path) {
    aic_pool *pool = &t->options->pool;
    const char *folder =
        aic_folder_of(pool, aic_absolute_path(pool, t->options->save ? t->options->save : ""));
    path = aic_absolute_path(pool, path);
    return strncmp(path, folder, strlen(folder))
               ? path
               : aic_pool_format(pool, "./%s", path + strlen(folder));
}

static cJSON *value_json(const char *text) {
    cJSON *number = cJSON_ParseWithOpts(text, NULL, true);
    bool is_number = cJSON_IsNumber(number);
    cJSON_Delete(number);
    return is_number ? cJSON_CreateRaw(text) : cJSON_CreateString(text);
}

static void add_values(cJSON *parameters, const aic_search *search, const aic_winner *winner) {
    for (size_t i = 0; i < search->axis_count; i++)
        if (winner->values[i])
            aic_set_member(parameters, search->axes[i].key, value_json(winner->values[i]));
}

/* What the command line said goes into the saved job too, since the tuning holds only with it. */
static void add_request(const tuner *t, cJSON *target) {
    const aic_request *request = &t->options->request;
    aic_pool *pool = &t->options->pool;
    const char *value, *chip = request->chip;
    if (chip)
        cJSON_AddStringToObject(target, "chip",
                                aic_is_bare_name(chip) ? chip : saved_path(t, chip));
    if (request->model)
        cJSON_AddStringToObject(target, "model", saved_path(t, request->model));
    for (size_t i = 0; i < request->inputs.count; i++) {
        const char *name = aic_split_pair(pool, request->inputs.items[i], "--in", &value, NULL);
        aic_set_member(aic_member_object(aic_member_object(target, "args"), name), "input",
                       cJSON_CreateString(aic_literal_path(pool, saved_path(t, value))));
    }
    for (size_t i = 0; i < request->settings.count; i++) {
        const char *key = aic_split_pair(pool, request->settings.items[i], "--set", &value, NULL);
        aic_set_member(aic_member_object(target, "parameters"), key, value_json(value));
    }
}

static cJSON *add_entry(cJSON *document, const char *list, const char *case_name) {
    if (!case_name)
        return document;
    cJSON *entries = aic_member(document, list), *entry = cJSON_CreateObject();
    cJSON_AddItemToArray(entries ? entries : cJSON_AddArrayToObject(document, list), entry);
    cJSON_AddStringToObject(entry, "name", case_name);
    return entry;
}

static void keep(tuner *t, const aic_search *search, const aic_winner *winner) {
    const char *case_name = aic_case_name(search->job_case);
    cJSON *target = add_entry(t->saved, "cases", case_name);
    if (case_name)
        cJSON_AddStringToObject(target, "extends_case", case_name);
    add_request(t, target);
    add_values(aic_member_object(target, "parameters"), search, winner);
    cJSON *entry = add_entry(t->report, "tuned_cases", t->workload.count > 1 ? case_name : NULL);
    cJSON_AddNumberToObject(entry, "cycles", (double)winner->cycles);
    if (search->untuned.cycles != UINT64_MAX)
        cJSON_AddNumberToObject(entry, "untuned_cycles", (double)search->untuned.cycles);
    cJSON_AddNumberToObject(entry, "simulations", (double)search->count);
    add_values(aic_member_object(entry, "tiling"), search, winner);
}

static void print_winner(const aic_search *search, const aic_winner *winner) {
    printf("%zu tilings simulated, %zu settings refused\n", search->count, search->refused);
    if (search->untuned.cycles == UINT64_MAX)
        printf("best: %" PRIu64 " cycles; the untuned job does not run\n", winner->cycles);
    else
        printf("best: %" PRIu64 " cycles, %.3fx as fast as the untuned %" PRIu64 "\n",
               winner->cycles, (double)search->untuned.cycles / (double)winner->cycles,
               search->untuned.cycles);
    printf("verified: a full run has no fault%s%s\n ", winner->compared_with ? " and matches " : "",
           winner->compared_with ? winner->compared_with : "");
    for (size_t i = 0; i < search->axis_count; i++)
        if (winner->values[i])
            printf(" --set %s=%s", search->axes[i].key, winner->values[i]);
    putchar('\n');
}

static bool targets_are_free(const tuner *t, const aic_case *job_case, aicsim_error *error) {
    aic_job_run *plan = aic_plan_job(t->workload.job, job_case, &t->options->request);
    bool ok = (plan->status == AICSIM_OK && aic_check_run_targets(plan)) ||
              aic_fail(error, "%s", plan->error.message);
    aic_job_run_free(plan);
    return ok;
}

static aicsim_status tune_case(tuner *t, const aic_case *job_case, aicsim_error *error) {
    const aic_options *options = t->options;
    aic_search search = {.job = t->workload.job,
                         .job_case = job_case,
                         .request = &options->request,
                         .varied = options->varied,
                         .budget = options->budget,
                         .seed = options->seed};
    aic_winner winner;
    if (job_case)
        printf("%s:\n", aic_case_name(job_case));
    aicsim_status status = targets_are_free(t, job_case, error) && aic_run_search(&search, error)
                               ? aic_verify_best(&search, &winner, stdout, error)
                               : AICSIM_BAD_INPUT;
    if (status == AICSIM_OK) {
        print_winner(&search, &winner);
        keep(t, &search, &winner);
    }
    aic_pool_free(&search.pool);
    return status;
}

aicsim_status aic_command_tune(aic_options *options, aicsim_error *error) {
    const aic_case *job_case;
    aic_job *job = aic_open_chosen_job(options, &job_case, error);
    if (!job)
        return AICSIM_BAD_INPUT;
    tuner t = {options, aic_workload_of(job, job_case, &options->pool), cJSON_CreateObject(),
               cJSON_CreateObject()};
    cJSON_AddNumberToObject(t.saved, "format", AIC_JOB_FORMAT);
    cJSON_AddStringToObject(t.saved, "extends",
                            job->file.is_shipped ? job->file.name : saved_path(&t, job->file.path));
    cJSON_AddNumberToObject(t.report, "format", 1);
    cJSON_AddStringToObject(t.report, "status", "ok");
    aicsim_status status = AICSIM_OK;
    for (size_t i = 0; i < t.workload.count && status == AICSIM_OK; i++)
        status = tune_case(&t, t.workload.cases[i], error);
    fflush(stdout);
    if (status != AICSIM_OK)
        aic_fail_at(error, "%s", options->operands.items[0]);
    else if ((options->save && !aic_json_write(options->save, t.saved, error)) ||
             (options->json && !aic_json_write(options->json, t.report, error)))
        status = AICSIM_BAD_INPUT;
    cJSON_Delete(t.saved);
    cJSON_Delete(t.report);
    aic_job_close(job);
    return status;
}
