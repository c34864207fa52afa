#include "sim/explore/space.h"

#include "sim/explore/table.h"
#include "sim/explore/workload.h"
#include "sim/job/spec/shapes.h"
#include "sim/util/error.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define TRIED_VALUES 8

static bool is_whole_chip(const char *key) {
    return !strcasecmp(key, "chip");
}

static bool key_exists(const char *key, const aic_job_parameters *names,
                       const aic_workload *workload, aicsim_error *error) {
    double figure;
    if (aic_chip_path(key))
        return aicsim_chip_get(names->chip, aic_chip_path(key), &figure, error);
    aic_changes changes = {.job_case = workload->cases[0]};
    aic_job_spec spec;
    aic_words_format(names->scope.pool, &changes.settings, "%s=auto", key);
    return is_whole_chip(key) ||
           aic_specify(&spec, &workload->job->file, &changes, names->scope.pool, error);
}

static bool add_axis(aic_sweep_space *space, const char *pair, aic_job_parameters *names,
                     const aic_workload *workload, aicsim_error *error) {
    aic_pool *pool = names->scope.pool;
    aic_axis *axis = &space->axes[space->axis_count++];
    const char *text;
    if (!(axis->key = aic_split_pair(pool, pair, "--vary", &text, error)) ||
        !key_exists(axis->key, names, workload, error))
        return false;
    for (const aic_axis *earlier = space->axes; earlier < axis; earlier++)
        if (!strcmp(earlier->key, axis->key))
            return aic_fail(error, "%s is varied twice", axis->key);
    return aic_axis_parse(axis, text, &names->scope, pool, error);
}

/* Of the tensors, as far as they are known before the tiling function has run. NULL on failure. */
static const char *layouts_with(const aic_axis *axis, size_t index, const aic_workload *workload,
                                const aic_request *given, aic_pool *pool) {
    aic_request request = aic_trial_request(given, pool);
    aic_words layouts = {0};
    aic_request_set(&request, axis->key, axis->values.items[index], pool);
    for (size_t i = 0; i < workload->count; i++) {
        aic_job_run *run = aic_plan_job(workload->job, workload->cases[i], &request);
        for (size_t j = 0; run->status == AICSIM_OK && j < run->arg_count; j++) {
            aic_layout layout;
            const char *lacking;
            if (run->args[j].kind == AIC_ARG_TENSOR && run->args[j].is_present &&
                aic_evaluate_layout(&run->parameters, &run->args[j].spec->layout, NULL, &layout,
                                    &lacking, NULL))
                aic_words_add(pool, &layouts, aic_layout_text(pool, &layout));
        }
        aic_job_run_free(run);
    }
    return layouts.count ? aic_words_join(pool, layouts, " ") : NULL;
}

static bool changes_tensors(const aic_axis *axis, const aic_workload *workload,
                            const aic_request *request, aic_pool *pool) {
    const char *first = NULL;
    for (size_t i = 0; i < axis->values.count; i += 1 + axis->values.count / TRIED_VALUES) {
        const char *layouts = layouts_with(axis, i, workload, request, pool);
        if (first && layouts && strcmp(first, layouts) != 0)
            return true;
        first = first ? first : layouts;
    }
    return false;
}

/* A job with "tune" lists has said which parameters leave the work alone, as do those that its
 * tiling function chooses. For any other job, only its tensors can tell. */
static bool changes_work(const aic_axis *axis, aic_job_parameters *names,
                         const aic_workload *workload, const aic_request *request) {
    const aic_job_parameter *parameter = aic_parameter_named(names, axis->key, NULL);
    bool has_tune_lists = false;
    if (!parameter)
        return false;
    for (size_t i = 0; i < names->count; i++)
        has_tune_lists |= names->items[i].spec->tune.is_given;
    const aic_parameter_spec *spec = parameter->spec;
    return (has_tune_lists && !spec->tune.is_given && spec->usual.is_given) ||
           changes_tensors(axis, workload, request, names->scope.pool);
}

bool aic_space_parse(aic_sweep_space *space, aic_words varied, const aic_workload *workload,
                     const aic_request *request, aic_pool *pool, aicsim_error *error) {
    if (!varied.count)
        return aic_fail(error, "a sweep needs at least one --vary KEY=A,B,C");
    aic_job_spec spec;
    if (!aic_specify(&spec, &workload->job->file,
                     &(aic_changes){.job_case = workload->cases[0],
                                    .inputs = request->inputs,
                                    .supplied = request->supplied_names,
                                    .model = request->model},
                     pool, error))
        return false;
    aicsim_chip *chip =
        aic_open_chip(request->chip ? request->chip : spec.chip, (aic_words){0}, error);
    aic_job_parameters names;
    aic_parameters_init(&names, &spec, chip, pool);
    *space = (aic_sweep_space){.axes = aic_pool_array(pool, varied.count, sizeof(aic_axis))};
    bool ok = chip != NULL;
    for (size_t i = 0; ok && i < varied.count; i++)
        ok = add_axis(space, varied.items[i], &names, workload, error);
    space->is_work = aic_pool_array(pool, varied.count, sizeof *space->is_work);
    for (size_t i = 0; ok && i < varied.count; i++)
        space->work_count += space->is_work[i] =
            changes_work(&space->axes[i], &names, workload, request);
    aicsim_chip_close(chip);
    return ok;
}

static int by_number(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

/* Draws from a range that is shorter by the sample's size, then spreads the sorted draws apart, so
 * that no two are the same. It slightly favours even spacing. */
static void draw_sample(aic_sweep_space *space, uint64_t combinations, uint64_t seed) {
    size_t count = space->point_count;
    for (size_t i = 0; i < count; i++)
        space->sample[i] = aic_random_at(seed, i) % (combinations - count + 1);
    qsort(space->sample, count, sizeof *space->sample, by_number);
    for (size_t i = 0; i < count; i++)
        space->sample[i] += i;
}

bool aic_space_choose(aic_sweep_space *space, size_t samples, uint64_t seed, aic_pool *pool,
                      aicsim_error *error) {
    uint64_t combinations = 1;
    for (size_t i = 0; i < space->axis_count; i++)
        if (__builtin_mul_overflow(combinations, space->axes[i].values.count, &combinations))
            return aic_fail(error, "the values make more than 2^64 combinations");
    space->combinations = combinations;
    space->point_count = samples && samples < combinations ? samples : combinations;
    if (space->point_count > AIC_MAX_POINTS)
        return aic_fail(error, "a sweep may have at most %d points, not %zu; try --samples",
                        AIC_MAX_POINTS, space->point_count);
    if (space->point_count < combinations) {
        space->sample = aic_pool_array(pool, space->point_count, sizeof *space->sample);
        draw_sample(space, combinations, seed);
    }
    return true;
}

/* The last axis changes fastest. */
aic_words aic_space_values(const aic_sweep_space *space, uint64_t combination, aic_pool *pool) {
    aic_words values = {0};
    for (size_t i = 0; i < space->axis_count; i++)
        aic_words_add(pool, &values, NULL);
    for (size_t i = space->axis_count; i-- > 0; combination /= space->axes[i].values.count)
        values.items[i] = space->axes[i].values.items[combination % space->axes[i].values.count];
    return values;
}

void aic_space_apply(const aic_sweep_space *space, aic_words values, bool only_work,
                     aic_request *request, aic_pool *pool) {
    for (size_t i = 0; i < space->axis_count; i++) {
        if (only_work && !space->is_work[i])
            continue;
        if (is_whole_chip(space->axes[i].key))
            request->chip = values.items[i];
        else
            aic_request_set(request, space->axes[i].key, values.items[i], pool);
    }
}

const char *aic_space_work(const aic_sweep_space *space, aic_words values, aic_pool *pool) {
    aic_words pairs = {0};
    for (size_t i = 0; i < space->axis_count; i++)
        if (space->is_work[i])
            aic_words_format(pool, &pairs, "%s=%s", space->axes[i].key, values.items[i]);
    return aic_words_join(pool, pairs, " ");
}
