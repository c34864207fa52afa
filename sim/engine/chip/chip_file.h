/* A chip as its file describes it. */
#ifndef AIC_SIM_CHIP_FILE_H
#define AIC_SIM_CHIP_FILE_H

#include "models/chips/chip.h"
#include "sim/public/aicsim_chip.h"

#include <cjson/cJSON.h>

#define AIC_CHIP_FORMAT 1

struct aicsim_chip {
    aic_chip figures;
    char description[256];
    /* Paths, or the starts of paths, of figures that are not published. Each is an array of
     * strings, which a file adds to what it extends. */
    cJSON *assumed;
    cJSON *fitted;
};

/* Whether a list such as "assumed" has this path, or the start of it. */
bool aic_is_listed(const cJSON *paths, const char *path);

#endif
