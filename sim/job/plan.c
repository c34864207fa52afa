#include "sim/job/plan.h"

#include "sim/job/overlay.h"
#include "sim/util/error.h"

#include <string.h>

const char *aic_split_pair(aic_pool *pool, const char *pair, const char *option, const char **value,
                           aicsim_error *error) {
    const char *equals = strchr(pair, '=');
    if (!equals || equals == pair || !equals[1]) {
        aic_fail(error, "%s takes NAME=VALUE, not '%s'", option, pair);
        return NULL;
    }
    *value = equals + 1;
    return aic_pool_format(pool, "%.*s", (int)(equals - pair), pair);
}

static bool apply_settings(cJSON *document, aic_words settings, aic_pool *pool,
                           aicsim_error *error) {
    for (size_t i = 0; i < settings.count; i++) {
        const char *text, *key = aic_split_pair(pool, settings.items[i], "--set", &text, error);
        cJSON *value = key ? cJSON_CreateString(text) : NULL;
        bool ok = key && aic_overlay_setting(document, key, value, error);
        cJSON_Delete(value);
        if (!ok)
            return false;
    }
    return true;
}

static bool apply_inputs(aic_job_run *run) {
    for (size_t i = 0; i < run->request->inputs.count; i++) {
        const char *path, *name = aic_split_pair(&run->pool, run->request->inputs.items[i], "--in",
                                                 &path, &run->error);
        cJSON *argument = name ? aic_find_argument(run->document, name, &run->error) : NULL;
        if (!argument)
            return false;
        aic_set_member(argument, "input", cJSON_CreateString(aic_literal_path(&run->pool, path)));
        aic_set_member(argument, "is_required", cJSON_CreateTrue());
    }
    return true;
}

static bool set_figure(aicsim_chip *chip, const char *path, const cJSON *item, aic_scope *scope,
                       aicsim_error *error) {
    double figure, factor;
    aic_value value;
    if (!aicsim_chip_get(chip, path, &figure, error))
        return false;
    if (aic_is_multiple(cJSON_GetStringValue(item), &factor))
        value = aic_real_value(figure * factor);
    else if (!aic_evaluate_json(scope, item, &value, error) ||
             !(aic_is_number(value) || aic_unexpected_value(value, "a number", error)))
        return aic_fail_at(error, AIC_CHIP_PREFIX "%s", path);
    return aicsim_chip_set(chip, path, value.real, error);
}

static aicsim_chip *open_chip(const char *name, const cJSON *document, aic_pool *pool,
                              aicsim_error *error) {
    aicsim_chip *chip = aicsim_chip_open(name ? name : AIC_DEFAULT_CHIP, error);
    const cJSON *pair;
    bool ok = chip != NULL;
    cJSON_ArrayForEach (pair, aic_member(document, "chip_settings")) {
        aic_job_parameters names;
        aic_parameters_init(&names, document, chip, pool);
        ok = ok &&
             set_figure(chip, pair->child->valuestring, pair->child->next, &names.scope, error);
    }
    if (ok && aicsim_chip_validate(chip, error))
        return chip;
    aicsim_chip_close(chip);
    return NULL;
}

aicsim_chip *aic_open_chip(const char *name, aic_words settings, aicsim_error *error) {
    aic_pool pool = {0};
    cJSON *document = cJSON_CreateObject();
    aicsim_chip *chip = apply_settings(document, settings, &pool, error)
                            ? open_chip(name, document, &pool, error)
                            : NULL;
    cJSON_Delete(document);
    aic_pool_free(&pool);
    return chip;
}

static bool apply_case(aic_job_run *run, const cJSON *job_case) {
    return !job_case || (apply_case(run, aic_member(job_case, "base")) &&
                         aic_overlay(run->document, job_case, false, &run->error));
}

bool aic_plan(aic_job_run *run) {
    const aic_request *request = run->request;
    run->document = cJSON_Duplicate(run->job->document, true);
    if (!apply_case(run, run->job_case) ||
        !apply_settings(run->document, request->settings, &run->pool, &run->error) ||
        !apply_inputs(run))
        return false;
    const char *chip = request->chip ? request->chip : aic_member_text(run->document, "chip");
    if (!(run->chip = open_chip(chip, run->document, &run->pool, &run->error)))
        return false;
    if (chip)
        aic_words_add(&run->pool, &run->files, chip);
    aic_parameters_init(&run->parameters, run->document, run->chip, &run->pool);
    return true;
}
