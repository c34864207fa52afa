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

/* What a job has where it takes a number: an expression, or else the number itself, which is NaN
 * if the job has something that is neither. */
typedef struct {
    bool is_given;
    const char *text;
    double number;
} aic_formula;

typedef struct {
    bool is_given;
    aic_formula *items;
    size_t count;
} aic_formulas;

bool aic_evaluate_formula(aic_scope *scope, aic_formula formula, aic_value *value,
                          aicsim_error *error);
/* These leave the result alone if the formula is not given. `key` is for the message. */
bool aic_evaluate_count(aic_scope *scope, aic_formula formula, const char *key, uint64_t *count,
                        aicsim_error *error);
bool aic_evaluate_real(aic_scope *scope, aic_formula formula, const char *key, double *real,
                       aicsim_error *error);
bool aic_evaluate_condition(aic_scope *scope, aic_formula formula, const char *key, bool *holds,
                            aicsim_error *error);
/* As the job has it. */
const char *aic_formula_text(aic_pool *pool, aic_formula formula);

/* Splits KEY=VALUE. Returns the key, or NULL. `option` is for the message. */
const char *aic_split_pair(aic_pool *pool, const char *pair, const char *option, const char **value,
                           aicsim_error *error);
/* Whether the text is such as "0.5x". */
bool aic_is_multiple(const char *text, double *factor);

/* Replaces each ${EXPRESSION}. The result is AIC_TEXT, or AIC_UNSET if one of them is. */
bool aic_expand(aic_scope *scope, const char *text, aic_value *result, aicsim_error *error);
/* The same where the text is needed: NULL on failure. */
const char *aic_expand_text(aic_scope *scope, const char *text, aicsim_error *error);
/* Of each in a list. */
bool aic_expand_words(aic_scope *scope, aic_words texts, aic_words *expanded, aicsim_error *error);

#endif
