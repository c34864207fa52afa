/* Part of aicsim.h: chips and their figures. */
#ifndef AICSIM_CHIP_H
#define AICSIM_CHIP_H

#include "aicsim_types.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct aicsim_chip aicsim_chip;

/* The name of the nth built-in chip, or NULL past the last. */
const char *aicsim_chip_builtin(size_t index);
/* A built-in name, in either letter case, or the path of a chip file. */
aicsim_chip *aicsim_chip_open(const char *name_or_path, aicsim_error *error);
aicsim_chip *aicsim_chip_copy(const aicsim_chip *chip);
void aicsim_chip_close(aicsim_chip *chip);

/* Numbers by their path in the chip file, such as "buffers.ub". */
bool aicsim_chip_get(const aicsim_chip *chip, const char *path, double *value, aicsim_error *error);
bool aicsim_chip_set(aicsim_chip *chip, const char *path, double value, aicsim_error *error);
/* Whether the figures make a possible chip together. aicsim_create asks this too. */
bool aicsim_chip_validate(const aicsim_chip *chip, aicsim_error *error);

/* An estimate, for comparing designs. */
double aicsim_chip_area_mm2(const aicsim_chip *chip);

const char *aicsim_chip_name(const aicsim_chip *chip);
const char *aicsim_chip_description(const aicsim_chip *chip);
/* Whether the list at `path` ("features", "types.cube" or "types.vector") holds `name`. */
bool aicsim_chip_has(const aicsim_chip *chip, const char *path, const char *name);
/* The whole chip as a chip file. The caller frees it. */
char *aicsim_chip_json(const aicsim_chip *chip);

#ifdef __cplusplus
}
#endif

#endif
