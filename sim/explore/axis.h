/* One thing that a sweep or the tuner varies, and the values it takes. */
#ifndef AIC_EXPLORE_AXIS_H
#define AIC_EXPLORE_AXIS_H

#include "sim/job/expression.h"

typedef struct {
    const char *key;
    aic_words values; /* each as --set takes it */
} aic_axis;

/* `text` lists values and ranges, such as "8,16..64:16,128..1K:x2" or "0.5x..4x:x2". The ends of a
 * range are expressions of the scope. */
bool aic_axis_parse(aic_axis *axis, const char *text, aic_scope *scope, aic_pool *pool,
                    aicsim_error *error);

#endif
