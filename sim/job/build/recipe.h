/* From a job's spec to the words that its sources are compiled with. */
#ifndef AIC_JOB_BUILD_RECIPE_H
#define AIC_JOB_BUILD_RECIPE_H

#include "sim/job/build/cache.h"
#include "sim/job/spec/spec.h"

/* Sets the compilation's folder, which is that of `first_source`, and adds the target and the job's
 * headers, macros and flags to its arguments. */
bool aic_describe_build(aic_compilation *compilation, const aic_job_spec *spec,
                        const char *first_source, const aicsim_chip *chip, aicsim_cores cores,
                        aic_scope *scope, aicsim_error *error);
bool aic_add_defines(aic_words *arguments, aic_named_formulas defines, aic_scope *scope,
                     aicsim_error *error);
void aic_add_sources(aic_compilation *compilation, aic_words sources, aic_pool *pool);

#endif
