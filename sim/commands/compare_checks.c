#include "sim/commands/compare.h"
#include "sim/util/map.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SHOWN_LINES 5
#define SHOWN_CASES 10
#define SHOWN_NOTES 20

/* Reports of `exec` have only the profile. */
static aic_line_costs lines_of(const cJSON *report, bool has_text, aic_pool *pool) {
    return has_text ? aic_lines_from_json(aic_member(report, "lines"), pool)
                    : aic_profiled_lines(report, false, pool);
}

static bool both_have(const cJSON *before, const cJSON *after, const char *key) {
    return aic_member(before, key) && aic_member(after, key);
}

bool aic_add_report_gains(aic_line_costs *gains, const cJSON *before, const cJSON *after,
                          aic_pool *pool) {
    bool has_text = both_have(before, after, "lines");
    if (!has_text && !both_have(before, after, "profile"))
        return false;
    aic_add_line_gains(gains, lines_of(before, has_text, pool), lines_of(after, has_text, pool),
                       pool);
    return true;
}

void aic_print_line_gains(aic_line_costs gains, aic_pool *pool) {
    for (int sign = 1; sign >= -1; sign -= 2) {
        const char *text = aic_line_gains_text(gains, sign, SHOWN_LINES, pool);
        if (*text)
            printf("the lines that %s most%s\n", sign > 0 ? "slowed down" : "sped up", text);
    }
}

typedef struct {
    const char *name;
    double before, after;
} timing;

typedef struct {
    aic_pool pool;
    timing *changed;
    size_t changed_count, same_count;
    double log_ratios;
    aic_words notes;
    aic_line_costs gains;
} comparison;

static const char *text_of(const cJSON *test, const char *key) {
    const char *text = aic_member_text(test, key);
    return text ? text : "?";
}

static bool has_ended(const cJSON *test) {
    const char *status = text_of(test, "status");
    return (!strcmp(status, "ok") || !strcmp(status, "mismatch")) &&
           aic_member_number(test, "cycles") > 0;
}

static void note_outputs(comparison *c, const char *name, const cJSON *before, const cJSON *after) {
    const cJSON *output;
    cJSON_ArrayForEach (output, aic_member(after, "outputs")) {
        const cJSON *old = aic_member(aic_member(before, "outputs"), output->string);
        if (both_have(old, output, "digest") &&
            strcmp(text_of(old, "digest"), text_of(output, "digest")) != 0)
            aic_words_format(&c->pool, &c->notes, "%s: output %s differs", name, output->string);
    }
}

static void compare_test(comparison *c, const char *name, const cJSON *before, const cJSON *after) {
    if (strcmp(text_of(before, "status"), text_of(after, "status")) != 0)
        aic_words_format(&c->pool, &c->notes, "%s: was %s, is now %s", name,
                         text_of(before, "status"), text_of(after, "status"));
    if (!has_ended(before) || !has_ended(after))
        return;
    note_outputs(c, name, before, after);
    timing cycles = {name, aic_member_number(before, "cycles"), aic_member_number(after, "cycles")};
    c->same_count += cycles.before == cycles.after;
    if (cycles.before == cycles.after)
        return;
    c->log_ratios += log(cycles.after / cycles.before);
    c->changed = aic_pool_grow(&c->pool, c->changed, c->changed_count, sizeof cycles);
    c->changed[c->changed_count++] = cycles;
    aic_add_report_gains(&c->gains, before, after, &c->pool);
}

static aic_map tests_by_name(const cJSON *report, aic_pool *pool) {
    aic_map tests = {0};
    const cJSON *test;
    cJSON_ArrayForEach (test, aic_member(report, "tests"))
        aic_map_put(pool, &tests, text_of(test, "test"), test);
    return tests;
}

static int by_change(const void *a, const void *b) {
    const timing *first = a, *second = b;
    double lead =
        fabs(log(second->after / second->before)) - fabs(log(first->after / first->before));
    return lead != 0 ? (lead > 0) - (lead < 0) : strcmp(first->name, second->name);
}

static void print_timings(comparison *c) {
    size_t slower = 0;
    for (size_t i = 0; i < c->changed_count; i++)
        slower += c->changed[i].after > c->changed[i].before;
    printf("%zu cases slower, %zu faster, %zu the same", slower, c->changed_count - slower,
           c->same_count);
    if (!c->changed_count)
        return (void)putchar('\n');
    printf("; the geometric mean of their cycles is %+.1f%%\n  %12s %12s %9s\n",
           100 * expm1(c->log_ratios / (double)(c->changed_count + c->same_count)), "before",
           "after", "change");
    qsort(c->changed, c->changed_count, sizeof *c->changed, by_change);
    for (const timing *t = c->changed;
         t < c->changed + c->changed_count && t < c->changed + SHOWN_CASES; t++)
        printf("  %12.0f %12.0f %+8.1f%%  %s\n", t->before, t->after,
               100 * (t->after - t->before) / t->before, t->name);
    if (c->changed_count > SHOWN_CASES)
        printf("  and %zu that changed less\n", c->changed_count - SHOWN_CASES);
}

void aic_compare_checks(const cJSON *before, const cJSON *after) {
    comparison c = {0};
    aic_map old = tests_by_name(before, &c.pool), now = tests_by_name(after, &c.pool);
    const cJSON *test;
    cJSON_ArrayForEach (test, aic_member(after, "tests")) {
        const char *name = text_of(test, "test");
        if (aic_map_get(&old, name))
            compare_test(&c, name, aic_map_get(&old, name), test);
        else
            aic_words_format(&c.pool, &c.notes, "%s: is new, and %s", name,
                             text_of(test, "status"));
    }
    cJSON_ArrayForEach (test, aic_member(before, "tests"))
        if (!aic_map_get(&now, text_of(test, "test")))
            aic_words_format(&c.pool, &c.notes, "%s: is gone", text_of(test, "test"));
    print_timings(&c);
    aic_print_line_gains(c.gains, &c.pool);
    for (size_t i = 0; i < c.notes.count && i < SHOWN_NOTES; i++)
        puts(c.notes.items[i]);
    if (c.notes.count > SHOWN_NOTES)
        printf("and %zu more such changes\n", c.notes.count - SHOWN_NOTES);
    aic_pool_free(&c.pool);
}
