#include "sim/job/spec/chip.h"

#include "sim/job/spec/overlay.h"
#include "sim/job/spec/parameters.h"
#include "sim/job/spec/reading.h"
#include "sim/util/error.h"

static bool set_figure(aicsim_chip *chip, aic_named_formula setting, aic_scope *scope,
                       aicsim_error *error) {
    double figure, factor;
    aic_value value;
    if (!aicsim_chip_get(chip, setting.name, &figure, error))
        return false;
    if (aic_is_multiple(setting.formula.text, &factor))
        value = aic_real_value(figure * factor);
    else if (!aic_evaluate_formula(scope, setting.formula, &value, error) ||
             !(aic_is_number(value) || aic_unexpected_value(value, "a number", error)))
        return aic_fail_at(error, AIC_CHIP_PREFIX "%s", setting.name);
    return aicsim_chip_set(chip, setting.name, value.real, error);
}

aicsim_chip *aic_open_job_chip(const aic_job_spec *spec, const char *name, aic_pool *pool,
                               aicsim_error *error) {
    name = name ? name : spec->chip;
    aicsim_chip *chip = aicsim_chip_open(name ? name : AIC_DEFAULT_CHIP, error);
    bool ok = chip != NULL;
    for (size_t i = 0; ok && i < spec->chip_settings.count; i++) {
        aic_job_parameters names;
        aic_parameters_init(&names, spec, chip, pool);
        ok = set_figure(chip, spec->chip_settings.items[i], &names.scope, error);
    }
    if (ok && aicsim_chip_validate(chip, error))
        return chip;
    aicsim_chip_close(chip);
    return NULL;
}

aicsim_chip *aic_open_chip(const char *name, aic_words settings, aicsim_error *error) {
    aic_pool pool = {0};
    aic_job_spec spec;
    cJSON *document = cJSON_CreateObject();
    bool ok = aic_overlay_settings(document, settings, &pool, error) &&
              aic_read_spec(&spec, document, &pool, error);
    aicsim_chip *chip = ok ? aic_open_job_chip(&spec, name, &pool, error) : NULL;
    cJSON_Delete(document);
    aic_pool_free(&pool);
    return chip;
}
