#include "sim/engine/chip/parameters.h"

#include "sim/util/error.h"
#include "sim/util/names.h"

#include <math.h>
#include <string.h>
#include <strings.h>

const aic_parameter aic_parameters[] = {
#define COUNT(member, path, ...) {path, offsetof(aic_chip, member), true, __VA_ARGS__},
#define REAL(member, path, ...) {path, offsetof(aic_chip, member), false, __VA_ARGS__},
#include "models/chips/parameters.def"
#define BUFFER(id, key, name) \
    COUNT(buffer_bytes[AIC_##id], "buffers." key, 0, AIC_WINDOW_BYTES, "bytes", name " of one core")
    AIC_BUFFERS(BUFFER)
#define COST(name, unit, description)                                                 \
    REAL(costs[AIC_COST_##name].per_cycle, "costs." #name ".per_cycle", 1e-3, 1e9,    \
         unit " per cycle", "rate of " description)                                   \
    REAL(costs[AIC_COST_##name].latency, "costs." #name ".latency", 0, 1e6, "cycles", \
         "latency of " description)
#include "isa/costs.def"
};
const size_t aic_parameter_count = sizeof aic_parameters / sizeof *aic_parameters;

const aic_name_list aic_name_lists[AIC_NAME_LIST_COUNT] = {
    {"features", offsetof(aic_chip, features), "feature", aic_feature_names, AIC_FEATURE_COUNT},
    {"types.vector", offsetof(aic_chip, vector_types), "type", aic_type_names, AIC_TYPE_COUNT},
    {"types.cube", offsetof(aic_chip, cube_types), "type", aic_type_names, AIC_TYPE_COUNT},
};

const aic_parameter *aic_find_parameter(const char *path, aicsim_error *error) {
    const char *paths[sizeof aic_parameters / sizeof *aic_parameters];
    for (size_t i = 0; i < aic_parameter_count; i++)
        paths[i] = aic_parameters[i].path;
    int index = aic_find_name(path, paths, aic_parameter_count, "chip parameter", error);
    return index < 0 ? NULL : &aic_parameters[index];
}

double aic_parameter_get(const aic_parameter *parameter, const aic_chip *chip) {
    const void *member = (const char *)chip + parameter->offset;
    return parameter->is_whole ? (double)*(const uint64_t *)member : *(const double *)member;
}

bool aic_parameter_set(const aic_parameter *parameter, aic_chip *chip, double value,
                       aicsim_error *error) {
    bool in_range = value >= parameter->least && value <= parameter->most;
    if (!in_range || (parameter->is_whole && value != floor(value)))
        return aic_fail(error, "%s must be a %snumber from %.15g to %.15g, not %.15g",
                        parameter->path, parameter->is_whole ? "whole " : "", parameter->least,
                        parameter->most, value);
    void *member = (char *)chip + parameter->offset;
    if (parameter->is_whole)
        *(uint64_t *)member = (uint64_t)value;
    else
        *(double *)member = value;
    return true;
}

const aic_name_list *aic_find_name_list(const char *path) {
    for (size_t i = 0; i < AIC_NAME_LIST_COUNT; i++)
        if (strcasecmp(path, aic_name_lists[i].path) == 0)
            return &aic_name_lists[i];
    return NULL;
}

uint64_t aic_name_list_get(const aic_name_list *list, const aic_chip *chip) {
    uint64_t bits;
    memcpy(&bits, (const char *)chip + list->offset, sizeof bits);
    return bits;
}

void aic_name_list_set(const aic_name_list *list, aic_chip *chip, uint64_t bits) {
    memcpy((char *)chip + list->offset, &bits, sizeof bits);
}
