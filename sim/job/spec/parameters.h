/* The values of a job's parameters during one run. */
#ifndef AIC_JOB_PARAMETERS_H
#define AIC_JOB_PARAMETERS_H

#include "sim/job/spec/spec.h"

#define AIC_CHIP_PREFIX "chip."

typedef enum { AIC_FROM_JOB, AIC_FROM_FILE, AIC_FROM_TILING } aic_value_origin;

typedef struct {
    const char *name;
    const aic_parameter_spec *spec;
    aic_value_origin origin;
    aic_value value;
    bool is_known; /* `value` is up to date */
    bool is_being_evaluated;
    bool has_dimensions; /* a file gave it as "NAME...", so it stands for these */
    aic_shape dimensions;
} aic_job_parameter;

/* Its names are the parameters, the chip's numbers, types and a few constants. */
typedef struct {
    aic_scope scope;
    const aicsim_chip *chip;
    aic_job_parameter *items;
    size_t count;
} aic_job_parameters;

void aic_parameters_init(aic_job_parameters *parameters, const aic_job_spec *spec,
                         const aicsim_chip *chip, aic_pool *pool);
aic_job_parameter *aic_parameter_named(aic_job_parameters *parameters, const char *name,
                                       aicsim_error *error);

/* Whether a file may still decide it. */
bool aic_parameter_is_open(const aic_job_parameter *parameter);
void aic_parameter_settle(aic_job_parameters *parameters, aic_job_parameter *parameter,
                          aic_value value, aic_value_origin origin);

/* Brings every value up to date, and checks it against its declaration. */
bool aic_parameters_check(aic_job_parameters *parameters, aicsim_error *error);

/* What follows "chip." in a key, or NULL if it does not start so. */
const char *aic_chip_path(const char *key);

#endif
