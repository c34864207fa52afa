/* The C-like expressions that a job may write in place of a number. */
#ifndef AIC_JOB_EXPRESSION_H
#define AIC_JOB_EXPRESSION_H

#include "sim/job/tensor/value.h"

/* Where names get their values. */
typedef struct aic_scope {
    bool (*look_up)(struct aic_scope *scope, const char *name, aic_value *value,
                    aicsim_error *error);
    aic_pool *pool;
    unsigned depth; /* the nesting of all the expressions that are being evaluated */
} aic_scope;

/* The result is AIC_UNSET if it depends on a parameter that has no value. */
bool aic_evaluate(aic_scope *scope, const char *expression, aic_value *value, aicsim_error *error);
/* A JSON number, truth value or expression. */
bool aic_evaluate_json(aic_scope *scope, const cJSON *item, aic_value *value, aicsim_error *error);

/* These evaluate a member of an object, and leave the result alone if there is none. */
bool aic_evaluate_count(aic_scope *scope, const cJSON *object, const char *key, uint64_t *count,
                        aicsim_error *error);
bool aic_evaluate_real(aic_scope *scope, const cJSON *object, const char *key, double *real,
                       aicsim_error *error);

/* Replaces each ${EXPRESSION}. The result is AIC_TEXT, or AIC_UNSET if one of them is. */
bool aic_expand(aic_scope *scope, const char *text, aic_value *result, aicsim_error *error);
/* The same where the text is needed: NULL on failure. */
const char *aic_expand_text(aic_scope *scope, const char *text, aicsim_error *error);

#endif
