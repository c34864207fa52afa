#include "sim/commands/commands.h"
#include "sim/commands/suite.h"
#include "sim/job/run/inquiry.h"
#include "sim/job/run/results.h"
#include "sim/util/error.h"
#include "sim/util/parallel.h"
#include "sim/util/paths.h"
#include "sim/util/progress.h"

#include <inttypes.h>
#include <string.h>

static const char *goldens_text(aic_job_run *run) {
    bool has_compared = false, has_recorded = false;
    for (const aic_job_arg *arg = run->args; arg < run->args + run->arg_count; arg++) {
        has_compared |= arg->golden.verdict != AIC_UNCHECKED;
        has_recorded |= arg->golden.verdict == AIC_RECORDED;
    }
    if (has_recorded)
        return ", recorded";
    return has_compared ? "" : ", no output was compared";
}

static const char *outcome_of(aic_job_run *run) {
    if (run->status == AICSIM_OK)
        return aic_pool_format(&run->pool, "%" PRIu64 " cycles%s", aicsim_cycles(run->machine),
                               goldens_text(run));
    const char *text =
        run->status == AICSIM_MISMATCH ? run->mismatches.items[0] : run->error.message;
    return aic_pool_format(&run->pool, "%.*s", (int)strcspn(text, "\n"), text);
}

static bool has_timelines(const aic_options *options) {
    return options->html || options->request.machine.trace;
}

static bool write_timelines(const aic_options *options, aic_job_run *run) {
    if (!has_timelines(options))
        return true;
    cJSON *report = aic_run_report(run);
    bool ok = aic_write_timelines(options, run->machine, report, &run->error);
    cJSON_Delete(report);
    return ok;
}

static void present(const aic_suite *suite, aic_job_run *run, FILE *details) {
    fputs(aic_pool_adopt(&run->pool, aicsim_report_findings(run->machine, 0)), details);
    for (size_t i = 0; i < run->mismatches.count; i++) {
        const char *text = run->mismatches.items[i];
        text += i ? 0 : strcspn(text, "\n") + (strchr(text, '\n') != NULL);
        fprintf(details, "%s%s", text, *text ? "\n" : "");
    }
    for (size_t i = 0; i < run->changes.count; i++)
        fprintf(details, "%s\n", run->changes.items[i]);
    aic_print_profile(suite->options, run->machine, details);
    if (!write_timelines(suite->options, run) || !aic_write_outputs(run) ||
        !aic_print_tensors(run, suite->options->printed_tensors, details))
        run->status = AICSIM_BAD_INPUT;
}

/* Each of several tests has a folder of its own, which stays inside the one that was asked for. */
static const char *out_folder_of(const aic_suite *suite, const aic_test *test, aic_pool *pool) {
    const char *folder = suite->options->request.out_folder;
    if (!folder || suite->found == 1)
        return folder;
    char *name = aic_pool_format(pool, "%s", test->name + strspn(test->name, "/"));
    for (char *dots; (dots = strstr(name, ".."));)
        dots[0] = dots[1] = '_';
    return aic_path_in(pool, folder, name);
}

/* It always has the cycles of each line, for `compare`. */
static cJSON *report_of(aic_job_run *run) {
    cJSON *report = aic_run_report(run);
    if (!aic_member(report, "lines") && run->status <= AICSIM_MISMATCH)
        aic_set_member(report, "lines",
                       aic_lines_json(aic_ask_for_lines(run), (double)aicsim_cycles(run->machine)));
    return report;
}

static void run_test(void *context, size_t index, unsigned threads) {
    aic_suite *suite = context;
    aic_test *test = &suite->tests[index];
    if (!test->job)
        return;
    double start = aic_seconds();
    size_t length;
    aic_pool pool = {0};
    aic_request request = suite->options->request;
    request.machine.threads = request.updates_goldens ? request.machine.threads : threads;
    request.out_folder = out_folder_of(suite, test, &pool);
    request.printed = request.diagnostics = aic_required(open_memstream(&test->details, &length));
    request.repeats_errors = true;
    aic_job_run *run = aic_run_job(test->job, test->job_case, &request);
    bool is_last = index + 1 == suite->count || test[1].job != test->job;
    if (is_last && request.updates_goldens &&
        !aic_records_save(&test->job->records, true, &run->error))
        run->status = run->status == AICSIM_FAULT ? run->status : AICSIM_BAD_INPUT;
    if (run->has_started)
        present(suite, run, request.printed);
    if (run->has_started && suite->options->json)
        test->report = report_of(run);
    test->status = run->status;
    test->outcome = aic_pool_text(&test->pool, outcome_of(run));
    aic_classify_test(test, run);
    aic_job_run_free(run);
    fclose(request.printed);
    aic_pool_free(&pool);
    test->seconds = aic_seconds() - start;
}

static void print_test(const aic_test *test) {
    printf("%-8s %s: %s\n", aic_status_name(test->status), test->name, test->outcome);
    for (const char *line = test->details; line && *line;) {
        int length = (int)strcspn(line, "\n");
        printf("    %.*s\n", length, line);
        line += length + (line[length] == '\n');
    }
    fflush(stdout);
}

/* Results are printed in the order of the tests, whichever ends first. */
static bool finish_test(void *context, size_t index) {
    aic_suite *suite = context;
    suite->tests[index].is_done = true;
    for (; suite->printed < suite->count && suite->tests[suite->printed].is_done; suite->printed++)
        if (aic_group_test(suite, &suite->tests[suite->printed]))
            print_test(&suite->tests[suite->printed]);
    return true;
}

static aicsim_status print_totals(const aic_suite *suite) {
    static const char *const labels[] = {"passed", "mismatched", "could not run", "faulty"};
    size_t counts[AICSIM_FAULT + 1] = {0};
    aicsim_status worst = AICSIM_OK;
    for (size_t i = 0; i < suite->count; i++)
        counts[suite->tests[i].status]++;
    printf("%zu of %zu passed", counts[AICSIM_OK], suite->count);
    for (aicsim_status status = AICSIM_MISMATCH; status <= AICSIM_FAULT; status++) {
        if (counts[status]) {
            printf(", %zu %s", counts[status], labels[status]);
            worst = status;
        }
    }
    putchar('\n');
    return worst;
}

/* With one test, the file is also that test's report, as `run` would write it. */
static bool write_reports(const aic_suite *suite, aicsim_status worst, aicsim_error *error) {
    const cJSON *only = suite->count == 1 ? suite->tests[0].report : NULL;
    cJSON *document = only ? cJSON_Duplicate(only, true) : cJSON_CreateObject();
    aic_set_member(document, "format", cJSON_CreateNumber(1));
    aic_set_member(document, "status", cJSON_CreateString(aic_status_name(worst)));
    cJSON *reports = cJSON_AddArrayToObject(document, "tests");
    for (const aic_test *test = suite->tests; test < suite->tests + suite->count; test++) {
        cJSON *report = test->report ? cJSON_Duplicate(test->report, true) : cJSON_CreateObject();
        aic_set_member(report, "status", cJSON_CreateString(aic_status_name(test->status)));
        cJSON_AddStringToObject(report, "test", test->name);
        cJSON_AddStringToObject(report, "outcome", test->outcome);
        cJSON_AddItemToArray(reports, report);
    }
    bool ok = aic_json_write(suite->options->json, document, error);
    cJSON_Delete(document);
    return ok;
}

static bool can_start(const aic_suite *suite, aicsim_error *error) {
    const aic_request *request = &suite->options->request;
    if (request->updates_goldens && request->machine.timing_only)
        return aic_fail(error, "--update needs the data that --timing-only leaves out");
    if (has_timelines(suite->options) && suite->count > 1)
        return aic_fail(error, "--html and --trace show one case, not %zu; choose it with --case",
                        suite->count);
    return aic_check_targets(request->targets, suite->files, error);
}

static aicsim_status run_suite(aic_suite *suite, aicsim_error *error) {
    const aic_options *options = suite->options;
    /* Cases may share a golden, so they are recorded one after another. */
    unsigned threads = options->request.updates_goldens ? 1 : options->request.machine.threads;
    aic_run_in_parallel(&(aic_work_list){suite->count, threads, suite, run_test, finish_test});
    aic_print_groups(suite, stdout);
    aicsim_status worst = print_totals(suite);
    fflush(stdout);
    if ((options->junit && !aic_write_junit(suite, options->junit, error)) ||
        (options->json && !write_reports(suite, worst, error)))
        return worst == AICSIM_FAULT ? worst : AICSIM_BAD_INPUT;
    return worst;
}

aicsim_status aic_command_check(aic_options *options, aicsim_error *error) {
    aic_suite suite = {.options = options};
    bool is_ready = aic_read_shard(options, &suite.shard, &suite.shard_count, error) &&
                    aic_gather_tests(&suite, error) && can_start(&suite, error);
    aicsim_status status = is_ready ? run_suite(&suite, error) : AICSIM_BAD_INPUT;
    aic_suite_free(&suite);
    return status;
}
