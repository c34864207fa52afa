#include "sim/engine/chip/scaling.h"

#include "sim/engine/chip/parameters.h"
#include "sim/util/error.h"

#include <fnmatch.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

static const aic_design_figure design_figures[] = {
    {"design.vector_width", aic_vector_width, AIC_VECTOR_RATES},
    {"design.cube_size", aic_cube_size, AIC_CUBE_RATES},
};

static void scale_matching(aic_chip *chip, const char *pattern, double factor) {
    for (const aic_parameter *one = aic_parameters; one < aic_parameters + aic_parameter_count;
         one++) {
        if (fnmatch(pattern, one->path, 0) != 0)
            continue;
        double value = fmin(fmax(aic_parameter_get(one, chip) * factor, one->least), one->most);
        aic_parameter_set(one, chip, one->is_whole ? round(value) : value, NULL);
    }
}

void aic_scale_figures(aic_chip *chip, const char *patterns, double factor) {
    char pattern[64];
    for (int length; sscanf(patterns, "%63s%n", pattern, &length) == 1; patterns += length)
        scale_matching(chip, pattern + (*pattern == '/'), *pattern == '/' ? 1 / factor : factor);
}

const aic_design_figure *aic_find_design_figure(const char *path) {
    for (size_t i = 0; i < sizeof design_figures / sizeof *design_figures; i++)
        if (strcasecmp(path, design_figures[i].path) == 0)
            return &design_figures[i];
    return NULL;
}

/* A register engine widens by whole ports. */
static bool has_whole_ports(const aic_chip *chip, const aic_design_figure *figure, double factor,
                            aicsim_error *error) {
    aic_chip scaled = *chip;
    if (!aic_chip_has(chip, AIC_FEATURE_register_vector) || !strstr(figure->followers, "ports") ||
        aic_parameter_set(aic_find_parameter("register.ports", NULL), &scaled,
                          (double)chip->register_ports * factor, error))
        return true;
    return aic_fail_at(error, "%s sets the register engine's ports", figure->path);
}

bool aic_set_design_figure(aic_chip *chip, const aic_design_figure *figure, double value,
                           aicsim_error *error) {
    double most = aic_find_parameter("costs.mmad_16bit.per_cycle", NULL)->most;
    if (!(value >= 1 && value <= most))
        return aic_fail(error, "%s must be a number from 1 to %.15g, not %.15g", figure->path, most,
                        value);
    double factor = value / figure->read(chip);
    if (!has_whole_ports(chip, figure, factor, error))
        return false;
    aic_scale_figures(chip, figure->followers, factor);
    return true;
}
