/* From a job's JSON tree, whose keys have been checked, to its spec. All is copied to the pool. */
#ifndef AIC_JOB_SPEC_READING_H
#define AIC_JOB_SPEC_READING_H

#include "sim/job/spec/document.h"

bool aic_read_spec(aic_job_spec *spec, const cJSON *document, aic_pool *pool, aicsim_error *error);

/* Its parts. The steps add the tensors that only they name to the arguments. */
bool aic_read_arg_specs(aic_job_spec *spec, const cJSON *document, aic_pool *pool,
                        aicsim_error *error);
bool aic_read_step_specs(aic_job_spec *spec, const cJSON *document, aic_pool *pool,
                         aicsim_error *error);
bool aic_read_input_spec(aic_input_spec *input, const cJSON *argument, aic_pool *pool,
                         aicsim_error *error);
aic_operator_spec aic_read_operator_spec(aic_pool *pool, const cJSON *document);
aic_layout_spec aic_read_layout_spec(aic_pool *pool, const cJSON *object);

aic_formula aic_formula_of(aic_pool *pool, const cJSON *item);

/* Members of an object. Where a list is wanted, one item counts as a list. */
const char *aic_read_text(aic_pool *pool, const cJSON *object, const char *key);
aic_words aic_read_words(aic_pool *pool, const cJSON *object, const char *key);
aic_formula aic_read_formula(aic_pool *pool, const cJSON *object, const char *key);
aic_formulas aic_read_formulas(aic_pool *pool, const cJSON *object, const char *key);
aic_named_formulas aic_read_named_formulas(aic_pool *pool, const cJSON *object, const char *key);

#endif
