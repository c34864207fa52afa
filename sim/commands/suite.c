#include "sim/commands/suite.h"

#include "sim/job/golden/records.h"
#include "sim/util/paths.h"

#include <err.h>
#include <errno.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>

static aic_test *add_test(aic_suite *suite, aic_job *job, const aic_case *job_case,
                          const char *path) {
    aic_pool *pool = &suite->options->pool;
    const char *job_name = aic_job_stem(pool, path + (strncmp(path, "./", 2) ? 0 : 2));
    const char *case_name = aic_case_name(job_case);
    if (!(suite->tests = reallocarray(suite->tests, suite->count + 1, sizeof(aic_test))))
        errx(AICSIM_BAD_INPUT, "out of memory");
    suite->tests[suite->count] = (aic_test){
        .job = job,
        .job_case = job_case,
        .job_name = job_name,
        .case_name = case_name,
        .name = case_name ? aic_pool_format(pool, "%s/%s", job_name, case_name) : job_name};
    return &suite->tests[suite->count++];
}

static void add_failure(aic_suite *suite, const char *path, const char *message) {
    aic_test *test = add_test(suite, NULL, NULL, path);
    test->status = AICSIM_BAD_INPUT;
    test->outcome = strdup(message);
}

static void add_job(aic_suite *suite, const char *path) {
    aic_pool *pool = &suite->options->pool;
    const char *wanted = suite->options->case_name;
    aicsim_error error;
    aic_job *job = aic_job_open(path, &error);
    if (!job)
        return add_failure(suite, path, error.message);
    aic_words_add_all(pool, &suite->files, job->file.files);
    size_t before = suite->count;
    aic_cases cases = job->file.cases;
    const aic_case *chosen = wanted ? aic_find_case(cases, wanted, NULL) : NULL;
    for (const aic_case *each = cases.items; each < cases.items + cases.count; each++)
        if (!wanted || each == chosen)
            add_test(suite, job, each, path);
    if (!cases.count && !wanted)
        add_test(suite, job, NULL, path);
    if (suite->count == before)
        aic_job_close(job);
}

static bool looks_like_job(const char *path) {
    return aic_ends_with(path, ".json") && !aic_ends_with(path, AIC_RECORDS_EXTENSION) &&
           aic_looks_like_job(path);
}

static int by_name(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static void add_folder(aic_suite *suite, const char *folder) {
    FTS *tree = fts_open((char *[]){(char *)folder, NULL}, FTS_LOGICAL, by_name);
    if (!tree)
        return add_failure(suite, folder, strerror(errno));
    for (FTSENT *entry; (entry = fts_read(tree));) {
        if (entry->fts_level > 0 && *entry->fts_name == '.')
            fts_set(tree, entry, FTS_SKIP);
        else if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR)
            add_failure(suite, entry->fts_path, strerror(entry->fts_errno));
        else if (entry->fts_info == FTS_F && looks_like_job(entry->fts_path))
            add_job(suite, entry->fts_path);
    }
    fts_close(tree);
}

void aic_gather_tests(aic_suite *suite) {
    aic_words operands = suite->options->operands;
    for (size_t i = 0; i < operands.count; i++) {
        if (aic_is_folder(operands.items[i]))
            add_folder(suite, operands.items[i]);
        else
            add_job(suite, operands.items[i]);
    }
}

void aic_suite_free(aic_suite *suite) {
    for (size_t i = 0; i < suite->count; i++) {
        aic_test *test = &suite->tests[i];
        if (i + 1 == suite->count || test[1].job != test->job)
            aic_job_close(test->job);
        free(test->outcome);
        free(test->details);
        cJSON_Delete(test->report);
    }
    free(suite->tests);
}
