#include "sim/job/spec/cases.h"

#include "sim/job/expr/axis.h"
#include "sim/job/spec/reading.h"
#include "sim/util/error.h"
#include "sim/util/map.h"
#include "sim/util/names.h"

#include <string.h>

#define MAX_CASES 20000

const aic_case *aic_find_case(aic_cases cases, const char *name, aicsim_error *error) {
    aic_pool pool = {0};
    const char **names = aic_pool_array(&pool, cases.count, sizeof *names);
    for (size_t i = 0; i < cases.count; i++)
        names[i] = cases.items[i].name;
    int index = aic_find_name(name, names, cases.count, "case", error);
    aic_pool_free(&pool);
    return index < 0 ? NULL : &cases.items[index];
}

static bool add_case(aic_job_file *job, aic_cases *cases, aic_case added, aicsim_error *error) {
    added.is_weighted =
        aic_member(added.changes, "weight") || (added.base && added.base->is_weighted);
    cases->items = aic_pool_grow(&job->pool, cases->items, cases->count, sizeof added);
    cases->items[cases->count++] = added;
    return cases->count <= MAX_CASES ||
           aic_fail(error, "a job may have at most %d cases", MAX_CASES);
}

static bool refuse_name(aic_scope *scope, const char *name, aic_value *value, aicsim_error *error) {
    (void)scope, (void)value;
    return aic_fail(error, "the ends of a range must be numbers, not %s", name);
}

static aic_case variation(aic_job_file *job, const aic_case *base, const char *key,
                          const char *value, const char *separator) {
    cJSON *changes = aic_append_object(job->originals);
    if (strcmp(key, "chip") != 0)
        cJSON_AddStringToObject(aic_member_object(changes, "parameters"), key, value);
    else
        cJSON_AddStringToObject(changes, key, value);
    const char *name = aic_pool_format(&job->pool, "%s%s%s=%s", base->name ? base->name : "",
                                       base->name ? separator : "", key, value);
    return (aic_case){.name = name, .base = base, .changes = changes};
}

/* Replaces each case with one for every combination of values. The last key changes fastest. */
static bool multiply(aic_job_file *job, aic_cases *cases, const cJSON *matrix,
                     aicsim_error *error) {
    aic_scope scope = {refuse_name, .pool = &job->pool};
    const cJSON *item;
    cJSON_ArrayForEach (item, matrix) {
        aic_axis axis = {.key = item->string};
        aic_cases bases = *cases;
        *cases = (aic_cases){0};
        if (!aic_axis_read(&axis, aic_read_formulas(&job->pool, matrix, axis.key), &scope,
                           &job->pool, error))
            return aic_fail_at(error, "matrix");
        if (!axis.values.count)
            return aic_fail(error, "matrix: %s has no values", axis.key);
        for (const aic_case *base = bases.items; base < bases.items + bases.count; base++)
            for (size_t i = 0; i < axis.values.count; i++)
                if (!add_case(job, cases,
                              variation(job, base, axis.key, axis.values.items[i],
                                        item == matrix->child ? "/" : ","),
                              error))
                    return false;
    }
    return true;
}

static bool add_listed(aic_job_file *job, aic_cases *cases, const cJSON *item, aic_cases inherited,
                       aicsim_error *error) {
    const char *base = aic_member_text(item, "extends_case");
    aic_case listed = {.name = aic_member_text(item, "name"), .changes = item};
    aic_cases own = {0};
    if (!listed.name)
        return aic_fail(error, "a case needs a \"name\"");
    if (base && !(listed.base = aic_find_case(inherited, base, error)))
        return aic_fail_at(error, "extends_case");
    bool ok = add_case(job, &own, listed, error) &&
              multiply(job, &own, aic_member(item, "matrix"), error);
    for (size_t i = 0; ok && i < own.count; i++)
        ok = add_case(job, cases, own.items[i], error);
    return ok;
}

static bool names_differ(aic_job_file *job, aicsim_error *error) {
    aic_map seen = {0};
    for (const aic_case *each = job->cases.items; each < job->cases.items + job->cases.count;
         each++) {
        if (aic_map_get(&seen, each->name))
            return aic_fail(error, "two cases are named '%s'", each->name);
        aic_map_put(&job->pool, &seen, each->name, each);
    }
    return true;
}

static const cJSON *take(aic_job_file *job, cJSON *changes, const char *key) {
    cJSON *item = cJSON_DetachItemFromObjectCaseSensitive(changes, key);
    cJSON_AddItemToArray(job->originals, item);
    return item;
}

bool aic_replace_cases(aic_job_file *job, cJSON *changes, aicsim_error *error) {
    const cJSON *listed = take(job, changes, "cases"), *matrix = take(job, changes, "matrix"),
                *item;
    aic_cases inherited = job->cases;
    size_t index = 0;
    job->cases = (aic_cases){0};
    cJSON_ArrayForEach (item, listed) {
        if (!add_listed(job, &job->cases, item, inherited, error))
            return aic_fail_at(error, "cases[%zu]", index);
        index++;
    }
    if (!job->cases.count && cJSON_GetArraySize(matrix))
        add_case(job, &job->cases, (aic_case){0}, error);
    return multiply(job, &job->cases, matrix, error) && names_differ(job, error);
}
