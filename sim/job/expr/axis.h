/* One thing that a sweep, the tuner or a matrix of cases varies, and the values it takes. */
#ifndef AIC_JOB_AXIS_H
#define AIC_JOB_AXIS_H

#include "sim/job/expr/expression.h"

typedef struct {
    const char *key;
    aic_words values; /* each as --set takes it */
} aic_axis;

/* `text` lists values and ranges, such as "8,16..64:16,128..1K:x2" or "0.5x..4x:x2". The ends of a
 * range are expressions of the scope. */
bool aic_axis_parse(aic_axis *axis, const char *text, aic_scope *scope, aic_pool *pool,
                    aicsim_error *error);
/* Adds the values of each item, which is a number or such a text. */
bool aic_axis_read(aic_axis *axis, aic_formulas items, aic_scope *scope, aic_pool *pool,
                   aicsim_error *error);

#endif
