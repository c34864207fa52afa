#include "sim/job/tensor/value.h"

#include "isa/numbers/numbers.h"
#include "sim/util/error.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

aic_value aic_integer_value(aic_whole integer) {
    return (aic_value){.kind = AIC_INTEGER, .integer = integer, .real = (double)integer};
}

aic_value aic_real_value(double real) {
    return (aic_value){.kind = AIC_REAL, .real = real};
}

aic_value aic_dtype_value(aic_dtype dtype) {
    return (aic_value){.kind = AIC_DTYPE, .integer = dtype, .text = aic_dtypes[dtype].name};
}

aic_value aic_text_value(const char *text) {
    return (aic_value){.kind = AIC_TEXT, .text = text};
}

aic_value aic_number_value(double real) {
    bool is_whole = real >= -0x1p63 && real < 0x1p64 && real == trunc(real);
    return is_whole ? aic_integer_value((aic_whole)real) : aic_real_value(real);
}

bool aic_values_equal(aic_value a, aic_value b) {
    if (a.kind == AIC_INTEGER && b.kind == AIC_INTEGER)
        return a.integer == b.integer;
    if (aic_is_number(a) && aic_is_number(b))
        return a.real == b.real;
    return a.text && b.text && !strcasecmp(a.text, b.text);
}

static const char *real_text(aic_pool *pool, double real, aic_dtype dtype) {
    char text[32];
    for (int digits = 1; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, real);
        double parsed = strtod(text, NULL);
        bool hides_units = strstr(text, "e+") && fabs(real) < 1e15;
        if (!hides_units && aic_real_to_element(parsed, dtype) == aic_real_to_element(real, dtype))
            break;
    }
    return aic_pool_format(pool, "%s", isnan(real) ? "nan" : text);
}

const char *aic_value_text(aic_pool *pool, aic_value value) {
    switch (value.kind) {
    case AIC_UNSET:
        return "auto";
    case AIC_INTEGER:
        return value.integer < 0 ? aic_pool_format(pool, "%" PRId64, (int64_t)value.integer)
                                 : aic_pool_format(pool, "%" PRIu64, (uint64_t)value.integer);
    case AIC_REAL:
        return real_text(pool, value.real, AIC_F64);
    default:
        return value.text;
    }
}

cJSON *aic_value_json(aic_pool *pool, aic_value value) {
    if (value.kind == AIC_UNSET)
        return cJSON_CreateNull();
    const char *text = aic_value_text(pool, value);
    return aic_is_number(value) && isfinite(value.real) ? cJSON_CreateRaw(text)
                                                        : cJSON_CreateString(text);
}

bool aic_unexpected_value(aic_value value, const char *what, aicsim_error *error) {
    if (value.kind == AIC_UNSET)
        return aic_fail(error, "the parameter %s has no value; give it one with --set %s=VALUE",
                        value.lacking, value.lacking);
    aic_pool pool = {0};
    aic_fail(error, "expected %s, not %s", what, aic_value_text(&pool, value));
    aic_pool_free(&pool);
    return false;
}

static aic_value as_whole_if_possible(aic_value value) {
    return value.kind == AIC_REAL ? aic_number_value(value.real) : value;
}

bool aic_value_to_count(aic_value value, uint64_t *count, aicsim_error *error) {
    value = as_whole_if_possible(value);
    if (value.kind != AIC_INTEGER || value.integer < 0)
        return aic_unexpected_value(value, "a whole number from 0 up", error);
    *count = (uint64_t)value.integer;
    return true;
}

aic_whole aic_dtype_least(aic_dtype dtype) {
    return aic_dtypes[dtype].is_signed ? -aic_dtype_most(dtype) - 1 : 0;
}

aic_whole aic_dtype_most(aic_dtype dtype) {
    const aic_dtype_info *info = &aic_dtypes[dtype];
    return dtype == AIC_BOOL ? 1 : ((aic_whole)1 << (info->bits - info->is_signed)) - 1;
}

uint64_t aic_real_to_element(double real, aic_dtype dtype) {
    if (dtype != AIC_F64)
        return aic_encode(dtype, real, AIC_ROUND_RINT, AIC_OVERFLOW);
    uint64_t bits;
    memcpy(&bits, &real, sizeof bits);
    return bits;
}

bool aic_value_to_element(aic_value value, aic_dtype dtype, uint64_t *bits, aicsim_error *error) {
    bool fits;
    if (aic_dtypes[dtype].is_float) {
        *bits = aic_real_to_element(value.real, dtype);
        fits = aic_is_number(value) &&
               isfinite(value.real) == isfinite(aic_element_value(dtype, *bits).real);
    } else {
        value = as_whole_if_possible(value);
        *bits = (uint64_t)value.integer & (UINT64_MAX >> (64 - aic_dtypes[dtype].bits));
        fits = value.kind == AIC_INTEGER && value.integer >= aic_dtype_least(dtype) &&
               value.integer <= aic_dtype_most(dtype);
    }
    if (fits)
        return true;
    char what[64];
    snprintf(what, sizeof what, "a number that %s can hold", aic_dtypes[dtype].name);
    return aic_unexpected_value(value, what, error);
}

aic_value aic_element_value(aic_dtype dtype, uint64_t bits) {
    const aic_dtype_info *info = &aic_dtypes[dtype];
    if (dtype == AIC_F64) {
        double real;
        memcpy(&real, &bits, sizeof real);
        return aic_real_value(real);
    }
    if (info->is_float)
        return aic_real_value(aic_decode(dtype, bits));
    bool is_negative = info->is_signed && bits >> (info->bits - 1);
    return aic_integer_value(is_negative ? bits - ((aic_whole)1 << info->bits) : bits);
}

const char *aic_element_text(aic_pool *pool, aic_dtype dtype, uint64_t bits) {
    aic_value value = aic_element_value(dtype, bits);
    return value.kind == AIC_REAL ? real_text(pool, value.real, dtype)
                                  : aic_value_text(pool, value);
}
