/* Failures of `check` that have one cause, which is shown once. */
#include "sim/commands/suite.h"
#include "sim/job/run/results.h"

#include <string.h>

#define NAMED_TESTS 5

static const char *kind_and_lines(const cJSON *finding, aic_job_run *run) {
    aic_words parts = {0};
    const cJSON *place;
    aic_words_format(&run->pool, &parts, "%s", aic_member_text(finding, "kind"));
    cJSON_ArrayForEach (place, aic_member(finding, "locations"))
        if (aic_member_text(place, "file"))
            aic_words_format(&run->pool, &parts, "%s:%.0f", aic_member_text(place, "file"),
                             aic_member_number(place, "line"));
    if (parts.count == 1)
        aic_words_add(&run->pool, &parts, run->job->file.path);
    return aic_words_join(&run->pool, parts, " ");
}

/* Every error counts, so that none is hidden behind another case's. */
static const char *fault_cause(aic_job_run *run) {
    cJSON *report = cJSON_Parse(aic_pool_adopt(&run->pool, aicsim_report_json(run->machine)));
    const cJSON *finding;
    aic_words errors = {0};
    cJSON_ArrayForEach (finding, aic_member(report, "findings"))
        if (!strcmp(aic_member_text(finding, "severity"), "error"))
            aic_words_add(&run->pool, &errors, kind_and_lines(finding, run));
    cJSON_Delete(report);
    aic_words_sort(errors);
    return aic_words_join(&run->pool, errors, "\n");
}

static const char *cause_of(aic_job_run *run) {
    if (run->status == AICSIM_FAULT)
        return fault_cause(run);
    if (run->status == AICSIM_MISMATCH)
        return run->cause;
    return run->status == AICSIM_OK ? NULL : run->error.message;
}

void aic_classify_test(aic_test *test, aic_job_run *run) {
    test->cause = aic_pool_text(&test->pool, cause_of(run));
    if (run->chip)
        aic_words_format(&test->pool, &test->values, "chip=%s", aicsim_chip_name(run->chip));
    for (size_t i = 0; i < run->parameters.count; i++) {
        const aic_job_parameter *parameter = &run->parameters.items[i];
        if (parameter->is_known && parameter->value.kind != AIC_UNSET)
            aic_words_format(&test->pool, &test->values, "%s=%s", parameter->name,
                             aic_value_text(&run->pool, parameter->value));
    }
}

bool aic_group_test(aic_suite *suite, aic_test *test) {
    aic_test *first = test->cause ? aic_map_get(&suite->causes, test->cause) : NULL;
    if (first) {
        first->last_alike = first->last_alike->next_alike = test;
    } else if (test->cause) {
        aic_map_put(&suite->options->pool, &suite->causes, test->cause, test);
        test->last_alike = test;
    }
    return !first;
}

static bool all_have(const aic_test *first, const char *value) {
    for (const aic_test *test = first; test; test = test->next_alike)
        if (!aic_words_have(test->values, value))
            return false;
    return true;
}

/* Of the cases of the group's first job that passed, how many have all these values. */
static size_t passes_with(const aic_suite *suite, const aic_test *first, aic_words values) {
    size_t count = 0;
    for (const aic_test *test = suite->tests; test < suite->tests + suite->count; test++) {
        bool has_all = test->job == first->job && test->status == AICSIM_OK;
        for (size_t i = 0; has_all && i < values.count; i++)
            has_all = aic_words_have(test->values, values.items[i]);
        count += has_all;
    }
    return count;
}

/* A value counts only if it sets the group apart from more passing cases than those before it. */
static void print_shared_values(const aic_suite *suite, const aic_test *first, aic_pool *pool,
                                FILE *out) {
    aic_words shared = {0};
    size_t passes = passes_with(suite, first, shared);
    for (size_t i = 0; i < first->values.count && passes; i++) {
        if (!all_have(first, first->values.items[i]))
            continue;
        aic_words_add(pool, &shared, first->values.items[i]);
        size_t fewer = passes_with(suite, first, shared);
        shared.count -= fewer == passes;
        passes = fewer;
    }
    if (!shared.count)
        return;
    fprintf(out, "    they all have %s, ", aic_words_join(pool, shared, " "));
    if (passes)
        fprintf(out, "as %zu that passed also ha%s\n", passes, passes == 1 ? "s" : "ve");
    else
        fputs("which no case that passed has\n", out);
}

static void print_group(const aic_suite *suite, const aic_test *first, FILE *out) {
    aic_pool pool = {0};
    size_t others = 0;
    for (const aic_test *test = first->next_alike; test; test = test->next_alike)
        others++;
    fprintf(out, "%-8s %zu more like %s:\n", aic_status_name(first->status), others, first->name);
    const aic_test *test = first->next_alike;
    for (size_t i = 0; test && i < NAMED_TESTS; i++, test = test->next_alike)
        fprintf(out, "    %s\n", test->name);
    if (test)
        fprintf(out, "    and %zu others, which --junit and --json list\n", others - NAMED_TESTS);
    print_shared_values(suite, first, &pool, out);
    aic_pool_free(&pool);
}

void aic_print_groups(const aic_suite *suite, FILE *out) {
    for (const aic_test *test = suite->tests; test < suite->tests + suite->count; test++)
        if (test->last_alike && test->next_alike)
            print_group(suite, test, out);
}
