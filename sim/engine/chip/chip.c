/* The public view of a chip: its figures by path, whether they fit together, and its JSON. */
#include "models/cost/estimates.h"
#include "sim/engine/chip/chip_file.h"
#include "sim/engine/chip/parameters.h"
#include "sim/engine/chip/scaling.h"
#include "sim/util/error.h"
#include "sim/util/names.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

aicsim_chip *aicsim_chip_copy(const aicsim_chip *chip) {
    aicsim_chip *copy = malloc(sizeof *copy);
    if (copy) {
        *copy = *chip;
        copy->assumed = cJSON_Duplicate(chip->assumed, true);
        copy->fitted = cJSON_Duplicate(chip->fitted, true);
    }
    return copy;
}

void aicsim_chip_close(aicsim_chip *chip) {
    if (!chip)
        return;
    cJSON_Delete(chip->assumed);
    cJSON_Delete(chip->fitted);
    free(chip);
}

const char *aicsim_chip_name(const aicsim_chip *chip) {
    return chip->figures.name;
}

const char *aicsim_chip_description(const aicsim_chip *chip) {
    return chip->description;
}

bool aicsim_chip_get(const aicsim_chip *chip, const char *path, double *value,
                     aicsim_error *error) {
    const aic_design_figure *design = aic_find_design_figure(path);
    const aic_parameter *parameter = design ? NULL : aic_find_parameter(path, error);
    if (!design && !parameter)
        return false;
    *value = design ? design->read(&chip->figures) : aic_parameter_get(parameter, &chip->figures);
    return true;
}

bool aicsim_chip_set(aicsim_chip *chip, const char *path, double value, aicsim_error *error) {
    const aic_design_figure *design = aic_find_design_figure(path);
    if (design)
        return aic_set_design_figure(&chip->figures, design, value, error);
    const aic_parameter *parameter = aic_find_parameter(path, error);
    return parameter && aic_parameter_set(parameter, &chip->figures, value, error);
}

double aicsim_chip_area_mm2(const aicsim_chip *chip) {
    return aic_area_mm2(&chip->figures).total;
}

bool aicsim_chip_has(const aicsim_chip *chip, const char *path, const char *name) {
    const aic_name_list *list = aic_find_name_list(path);
    int index = list ? aic_find_name(name, list->names, list->count, list->what, NULL) : -1;
    return index >= 0 && (aic_name_list_get(list, &chip->figures) >> index & 1);
}

static bool is_power_of_two(uint64_t value) {
    return (value & (value - 1)) == 0;
}

static bool buffers_are_possible(const aic_chip *chip, aicsim_error *error) {
    static const uint64_t least[AIC_BUFFER_COUNT] = {[AIC_UB] = AIC_REPEAT_BYTES,
                                                     [AIC_L1] = AIC_FRACTAL_BYTES,
                                                     [AIC_L0A] = AIC_FRACTAL_BYTES,
                                                     [AIC_L0B] = AIC_FRACTAL_BYTES,
                                                     [AIC_L0C] = 2 * AIC_FRACTAL_BYTES};
    for (aic_space buffer = 0; buffer < AIC_BUFFER_COUNT; buffer++) {
        uint64_t bytes = chip->buffer_bytes[buffer];
        if (bytes < least[buffer] || bytes % AIC_BLOCK_BYTES)
            return aic_fail(error,
                            "buffers.%s is %" PRIu64 " bytes, but must be a multiple of %d and at "
                            "least %" PRIu64,
                            aic_space_keys[buffer], bytes, AIC_BLOCK_BYTES, least[buffer]);
    }
    uint64_t kept = chip->reserved_ub + chip->reserved_ub_messages;
    if (kept >= chip->buffer_bytes[AIC_UB] || kept % AIC_BLOCK_BYTES)
        return aic_fail(error,
                        "reserved.ub and reserved.ub_messages take %" PRIu64 " bytes, which must "
                        "be a multiple of %d and less than buffers.ub",
                        kept, AIC_BLOCK_BYTES);
    return true;
}

static bool is_possible(const aic_chip *chip, aicsim_error *error) {
    if (chip->coupled && chip->cube_cores != chip->vector_cores)
        return aic_fail(error,
                        "coupled cores pair one cube with one vector unit, but cube_cores is "
                        "%" PRIu64 " and vector_cores is %" PRIu64,
                        chip->cube_cores, chip->vector_cores);
    if (!is_power_of_two(chip->l2_line))
        return aic_fail(error, "l2.line must be a power of two, not %" PRIu64, chip->l2_line);
    if (!is_power_of_two(chip->ub_groups))
        return aic_fail(error, "ub.groups must be a power of two, not %" PRIu64, chip->ub_groups);
    if (!is_power_of_two(chip->dcache_bytes))
        return aic_fail(error, "scalar.dcache.size must be a power of two, not %" PRIu64,
                        chip->dcache_bytes);
    return buffers_are_possible(chip, error);
}

bool aicsim_chip_validate(const aicsim_chip *chip, aicsim_error *error) {
    return is_possible(&chip->figures, error) || aic_fail_at(error, "chip %s", chip->figures.name);
}

/* Adds `value` at a dotted path, making the objects on the way. */
static void add_at(cJSON *object, const char *path, cJSON *value) {
    for (const char *dot; (dot = strchr(path, '.')); path = dot + 1) {
        char key[64];
        snprintf(key, sizeof key, "%.*s", (int)(dot - path), path);
        cJSON *child = cJSON_GetObjectItem(object, key);
        object = child ? child : cJSON_AddObjectToObject(object, key);
    }
    cJSON_AddItemToObject(object, path, value);
}

static cJSON *names_in(const aic_name_list *list, const aic_chip *chip) {
    cJSON *names = cJSON_CreateArray();
    for (size_t index = 1; index < list->count; index++)
        if (aic_name_list_get(list, chip) >> index & 1)
            cJSON_AddItemToArray(names, cJSON_CreateString(list->names[index]));
    return names;
}

char *aicsim_chip_json(const aicsim_chip *chip) {
    cJSON *document = cJSON_CreateObject();
    cJSON_AddNumberToObject(document, "format", AIC_CHIP_FORMAT);
    cJSON_AddStringToObject(document, "name", chip->figures.name);
    cJSON_AddStringToObject(document, "description", chip->description);
    for (size_t i = 0; i < aic_parameter_count; i++)
        add_at(document, aic_parameters[i].path,
               cJSON_CreateNumber(aic_parameter_get(&aic_parameters[i], &chip->figures)));
    for (size_t i = 0; i < AIC_NAME_LIST_COUNT; i++)
        add_at(document, aic_name_lists[i].path, names_in(&aic_name_lists[i], &chip->figures));
    cJSON_AddItemToObject(document, "assumed", cJSON_Duplicate(chip->assumed, true));
    cJSON_AddItemToObject(document, "fitted", cJSON_Duplicate(chip->fitted, true));
    char *text = cJSON_Print(document);
    cJSON_Delete(document);
    return text;
}
