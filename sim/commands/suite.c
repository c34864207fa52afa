#include "sim/commands/suite.h"

#include "sim/job/golden/records.h"
#include "sim/job/operator/folder.h"
#include "sim/util/error.h"
#include "sim/util/paths.h"

#include <errno.h>
#include <fnmatch.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>

/* A test of another shard is only counted, and gives NULL. */
static aic_test *add_test(aic_suite *suite, aic_job *job, const aic_case *job_case,
                          const char *path) {
    if (suite->found++ % suite->shard_count != suite->shard)
        return NULL;
    aic_pool *pool = &suite->options->pool;
    const char *job_name = aic_job_stem(pool, path + (strncmp(path, "./", 2) ? 0 : 2));
    const char *case_name = aic_case_name(job_case);
    suite->tests = aic_pool_grow(pool, suite->tests, suite->count, sizeof *suite->tests);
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
    suite->has_unread_job = true;
    if (!test)
        return;
    test->status = AICSIM_BAD_INPUT;
    test->outcome = aic_pool_text(&test->pool, message);
}

/* A case's own name always chooses it, whatever signs it has. */
static bool is_chosen(aic_suite *suite, const char *name) {
    aic_words patterns = suite->options->case_patterns;
    bool matches = !patterns.count;
    for (size_t i = 0; name && i < patterns.count; i++)
        if (!strcmp(patterns.items[i], name) || !fnmatch(patterns.items[i], name, FNM_CASEFOLD))
            matches = suite->pattern_is_used[i] = true;
    return matches;
}

static void add_job(aic_suite *suite, const char *path) {
    aic_pool *pool = &suite->options->pool;
    aicsim_error error;
    aic_job *job = aic_job_open(path, &error);
    if (!job)
        return add_failure(suite, path, error.message);
    aic_words_add_all(pool, &suite->files, job->file.files);
    size_t before = suite->count;
    aic_cases cases = job->file.cases;
    for (const aic_case *each = cases.items; each < cases.items + cases.count; each++)
        if (is_chosen(suite, each->name))
            add_test(suite, job, each, path);
    if (!cases.count && is_chosen(suite, NULL))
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

static bool found_what_was_asked(const aic_suite *suite, aicsim_error *error) {
    aic_words patterns = suite->options->case_patterns;
    for (size_t i = 0; i < patterns.count; i++)
        if (!suite->pattern_is_used[i] && !suite->has_unread_job)
            return aic_fail(error, "found no case that matches '%s'", patterns.items[i]);
    return suite->found || aic_fail(error, "found no case to check");
}

bool aic_gather_tests(aic_suite *suite, aicsim_error *error) {
    aic_words operands = suite->options->operands;
    suite->pattern_is_used =
        aic_pool_array(&suite->options->pool, suite->options->case_patterns.count, sizeof(bool));
    for (size_t i = 0; i < operands.count; i++) {
        size_t before = suite->count;
        bool is_folder = aic_is_folder(operands.items[i]);
        if (is_folder)
            add_folder(suite, operands.items[i]);
        /* An operator's folder is itself the job, unless it holds jobs. */
        if (!is_folder || (suite->count == before && aic_operator_folders.takes(operands.items[i])))
            add_job(suite, operands.items[i]);
    }
    return found_what_was_asked(suite, error);
}

void aic_suite_free(aic_suite *suite) {
    for (size_t i = 0; i < suite->count; i++) {
        aic_test *test = &suite->tests[i];
        if (i + 1 == suite->count || test[1].job != test->job)
            aic_job_close(test->job);
        aic_pool_free(&test->pool);
        free(test->details);
        cJSON_Delete(test->report);
    }
}
