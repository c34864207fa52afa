#include "sim/job/expr/arithmetic.h"

#include "sim/util/error.h"

#include <string.h>

static bool is(const char *name, const char *wanted) {
    return strcmp(name, wanted) == 0;
}

static bool is_less(aic_value a, aic_value b) {
    return a.kind == AIC_INTEGER && b.kind == AIC_INTEGER ? a.integer < b.integer : a.real < b.real;
}

/* Returns false if `name` is not one of the operations that only compare. */
static bool compare(const char *name, aic_value *a, aic_value b) {
    if (is(name, "<") || is(name, "<="))
        *a = aic_integer_value(is_less(*a, b) || (name[1] && aic_values_equal(*a, b)));
    else if (is(name, ">") || is(name, ">="))
        *a = aic_integer_value(is_less(b, *a) || (name[1] && aic_values_equal(*a, b)));
    else if (is(name, "&&"))
        *a = aic_integer_value(a->real != 0 && b.real != 0);
    else if (is(name, "||"))
        *a = aic_integer_value(a->real != 0 || b.real != 0);
    else if (is(name, "min"))
        *a = is_less(b, *a) ? b : *a;
    else if (is(name, "max"))
        *a = is_less(*a, b) ? b : *a;
    else
        return false;
    return true;
}

static bool apply_to_reals(const char *name, aic_value *a, double b, aicsim_error *error) {
    if (is(name, "+"))
        *a = aic_real_value(a->real + b);
    else if (is(name, "-"))
        *a = aic_real_value(a->real - b);
    else if (is(name, "*"))
        *a = aic_real_value(a->real * b);
    else if (is(name, "/"))
        *a = aic_real_value(a->real / b);
    else
        return aic_fail(error, "%s takes whole numbers", name);
    return true;
}

static bool divide(const char *name, aic_whole *a, aic_whole b, aicsim_error *error) {
    if (b == 0)
        return aic_fail(error, "division by zero");
    aic_whole ceiling = *a / b + (*a % b != 0 && (*a < 0) == (b < 0));
    if (is(name, "/"))
        *a /= b;
    else if (is(name, "%"))
        *a %= b;
    else
        *a = is(name, "ceil_div") ? ceiling : ceiling * b;
    return true;
}

static bool apply_to_integers(const char *name, aic_value *a, aic_whole b, aicsim_error *error) {
    aic_whole result = a->integer;
    bool overflows = false;
    if ((is(name, "<<") || is(name, ">>")) && (b < 0 || b > 63))
        return aic_fail(error, "a shift must be by 0 to 63 bits");
    if (is(name, "+"))
        result += b;
    else if (is(name, "-"))
        result -= b;
    else if (is(name, "*"))
        overflows = __builtin_mul_overflow(result, b, &result);
    else if (is(name, "<<"))
        result *= (aic_whole)1 << b;
    else if (is(name, ">>"))
        result >>= b;
    else if (is(name, "&"))
        result &= b;
    else if (is(name, "|"))
        result |= b;
    else if (!divide(name, &result, b, error))
        return false;
    *a = aic_integer_value(result);
    return (!overflows && result >= INT64_MIN && result <= UINT64_MAX) ||
           aic_fail(error, "the result does not fit in 64 bits");
}

bool aic_apply_binary(const char *name, aic_value *a, aic_value b, aicsim_error *error) {
    a->parameter = b.parameter = NULL;
    if (a->kind == AIC_UNSET || b.kind == AIC_UNSET) {
        *a = a->kind == AIC_UNSET ? *a : b;
        return true;
    }
    if (is(name, "==") || is(name, "!=")) {
        *a = aic_integer_value(aic_values_equal(*a, b) == is(name, "=="));
        return true;
    }
    if (!aic_is_number(*a) || !aic_is_number(b))
        return aic_unexpected_value(aic_is_number(b) ? *a : b, "a number", error);
    if (compare(name, a, b))
        return true;
    return a->kind == AIC_REAL || b.kind == AIC_REAL ? apply_to_reals(name, a, b.real, error)
                                                     : apply_to_integers(name, a, b.integer, error);
}

bool aic_apply_unary(const char *name, aic_value *a, aicsim_error *error) {
    if (is(name, "-"))
        return aic_apply_binary("*", a, aic_integer_value(-1), error);
    if (is(name, "!"))
        return aic_apply_binary("==", a, aic_integer_value(0), error);
    a->parameter = NULL;
    if (is(name, "has"))
        *a = aic_integer_value(a->kind != AIC_UNSET);
    else if (a->kind != AIC_DTYPE)
        return a->kind == AIC_UNSET || aic_unexpected_value(*a, "a type", error);
    else if (is(name, "sizeof"))
        *a = aic_number_value(aic_dtypes[a->integer].bits / 8.0);
    else
        *a = aic_text_value(aic_dtypes[a->integer].c_name);
    return true;
}
