/* The numbers and lists of a chip, by their paths in a chip file. */
#ifndef AIC_SIM_CHIP_PARAMETERS_H
#define AIC_SIM_CHIP_PARAMETERS_H

#include "models/chips/chip.h"
#include "sim/public/aicsim_chip.h"

typedef struct {
    const char *path;
    size_t offset; /* in aic_chip */
    bool is_whole;
    double least, most;
    const char *unit;
    const char *description;
} aic_parameter;

extern const aic_parameter aic_parameters[];
extern const size_t aic_parameter_count;

const aic_parameter *aic_find_parameter(const char *path, aicsim_error *error);
double aic_parameter_get(const aic_parameter *parameter, const aic_chip *chip);
bool aic_parameter_set(const aic_parameter *parameter, aic_chip *chip, double value,
                       aicsim_error *error);

/* A list of names, kept as a set of bits. */
typedef struct {
    const char *path;
    size_t offset;
    const char *what;
    const char *const *names;
    size_t count;
} aic_name_list;

#define AIC_NAME_LIST_COUNT 3
extern const aic_name_list aic_name_lists[AIC_NAME_LIST_COUNT];

/* NULL if there is no list at that path. */
const aic_name_list *aic_find_name_list(const char *path);
uint64_t aic_name_list_get(const aic_name_list *list, const aic_chip *chip);
void aic_name_list_set(const aic_name_list *list, aic_chip *chip, uint64_t bits);

#endif
