/* What parameters and expressions hold, and how it becomes an element of a tensor. */
#ifndef AIC_TENSOR_VALUE_H
#define AIC_TENSOR_VALUE_H

#include "sim/job/tensor/layout.h"

#include <cjson/cJSON.h>

/* Wide enough for both i64 and u64. */
__extension__ typedef __int128 aic_whole;

typedef struct {
    aic_value_kind kind;
    aic_whole integer; /* an aic_dtype for AIC_DTYPE */
    double real;       /* integers are here too */
    const char *text;
    const char *parameter; /* the one that this is the plain value of, if any */
    const char *lacking;   /* for AIC_UNSET, the parameter that has no value */
} aic_value;

aic_value aic_integer_value(aic_whole integer);
aic_value aic_real_value(double real);
aic_value aic_dtype_value(aic_dtype dtype);
aic_value aic_text_value(const char *text);
/* An integer if `real` is a whole number that fits. */
aic_value aic_number_value(double real);

static inline bool aic_is_number(aic_value value) {
    return value.kind == AIC_INTEGER || value.kind == AIC_REAL;
}

bool aic_values_equal(aic_value a, aic_value b);
const char *aic_value_text(aic_pool *pool, aic_value value);
cJSON *aic_value_json(aic_pool *pool, aic_value value);

/* Fails with "expected WHAT, not VALUE", or with the parameter that the value lacks. */
bool aic_unexpected_value(aic_value value, const char *what, aicsim_error *error);
bool aic_value_to_count(aic_value value, uint64_t *count, aicsim_error *error);

/* The ends of an integer type's range. */
aic_whole aic_dtype_least(aic_dtype dtype);
aic_whole aic_dtype_most(aic_dtype dtype);

/* Floats round to nearest. A value outside the type's range is an error. */
bool aic_value_to_element(aic_value value, aic_dtype dtype, uint64_t *bits, aicsim_error *error);
uint64_t aic_real_to_element(double real, aic_dtype dtype);
aic_value aic_element_value(aic_dtype dtype, uint64_t bits);
/* With the fewest digits that tell it from its neighbours. */
const char *aic_element_text(aic_pool *pool, aic_dtype dtype, uint64_t bits);

#endif
