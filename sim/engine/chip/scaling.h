/* Changes whole groups of a chip's figures by one factor. */
#ifndef AIC_CHIP_SCALING_H
#define AIC_CHIP_SCALING_H

#include "models/chips/chip.h"
#include "sim/public/aicsim_types.h"

/* `patterns` are paths as fnmatch takes them, with spaces between. The figures of one that starts
 * with '/' are divided. Each result is kept within its limits. */
void aic_scale_figures(aic_chip *chip, const char *patterns, double factor);

#define AIC_VECTOR_RATES                                                                       \
    "costs.vector_[!f]*.per_cycle costs.ub_to_ub.per_cycle ub.bytes_per_cycle register.ports " \
    "register.ub_ports register.dispatch_width register.window register.ub_window"
#define AIC_CUBE_RATES "costs.mmad_*.per_cycle"

/* A figure that an architect thinks in. It is not stored: setting it scales all that follows
 * from it. */
typedef struct {
    const char *path;
    double (*read)(const aic_chip *chip);
    const char *followers;
} aic_design_figure;

/* NULL if the path is no such figure. */
const aic_design_figure *aic_find_design_figure(const char *path);
bool aic_set_design_figure(aic_chip *chip, const aic_design_figure *figure, double value,
                           aicsim_error *error);

#endif
