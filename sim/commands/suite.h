/* The tests of one `aicsim check`: every case of every job that it was given or found. */
#ifndef AIC_COMMANDS_SUITE_H
#define AIC_COMMANDS_SUITE_H

#include "sim/commands/options.h"

typedef struct aic_test {
    aic_job *job; /* NULL if it could not be read */
    const aic_case *job_case;
    const char *job_name;  /* its path without the file's ending */
    const char *case_name; /* NULL for a job without cases */
    const char *name;      /* the two together */

    bool is_done;
    aicsim_status status;
    aic_pool pool;
    const char *outcome; /* one line */
    char *details;       /* what was printed, found or compared; may be NULL */
    double seconds;
    const char *cause; /* of a failure: the same for those that are likely to be one fault */
    aic_words values;  /* its chip and parameters, each NAME=VALUE */
    struct aic_test *next_alike,
        *last_alike; /* in the first test of a cause, the last is not NULL */
    cJSON *report;   /* only if --json wants it */
} aic_test;

typedef struct {
    aic_options *options;
    aic_test *tests;
    size_t count;
    size_t printed;
    aic_map causes; /* the first test of each */
    size_t shard, shard_count;
    size_t found; /* in all shards */
    bool *pattern_is_used;
    bool has_unread_job;
    aic_words files; /* that any of the jobs name */
} aic_suite;

/* A job that cannot be read becomes a test that has failed already. */
bool aic_gather_tests(aic_suite *suite, aicsim_error *error);
void aic_suite_free(aic_suite *suite);

/* Sets the test's cause and values from its run. */
void aic_classify_test(aic_test *test, aic_job_run *run);
/* Tests come here in order. Returns false if an earlier one has failed in the same way. */
bool aic_group_test(aic_suite *suite, aic_test *test);
/* Names the tests that failed as an earlier one did, and the values that they share. */
void aic_print_groups(const aic_suite *suite, FILE *out);

bool aic_write_junit(const aic_suite *suite, const char *path, aicsim_error *error);

#endif
