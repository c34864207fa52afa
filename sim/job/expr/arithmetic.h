/* The operators and functions of expressions. */
#ifndef AIC_JOB_ARITHMETIC_H
#define AIC_JOB_ARITHMETIC_H

#include "sim/job/tensor/value.h"

/* `name` is such as "+" or "min". The result replaces `a`, and is unset if an operand is. */
bool aic_apply_binary(const char *name, aic_value *a, aic_value b, aicsim_error *error);
/* "-", "!", "has", "sizeof" or "ctype". */
bool aic_apply_unary(const char *name, aic_value *a, aicsim_error *error);

#endif
