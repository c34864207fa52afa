#include "sim/job/spec/parameters.h"

#include "sim/job/expr/arithmetic.h"
#include "sim/util/error.h"
#include "sim/util/names.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

const char *aic_chip_path(const char *key) {
    size_t length = strlen(AIC_CHIP_PREFIX);
    return strncasecmp(key, AIC_CHIP_PREFIX, length) ? NULL : key + length;
}

aic_job_parameter *aic_parameter_named(aic_job_parameters *parameters, const char *name,
                                       aicsim_error *error) {
    const char *names[AIC_MAX_PARAMETERS];
    for (size_t i = 0; i < parameters->count; i++)
        names[i] = parameters->items[i].name;
    int index = aic_find_name(name, names, parameters->count, "parameter", error);
    return index < 0 ? NULL : &parameters->items[index];
}

/* The entry of "values" that the text spells, if that is a word and not a number or a type. */
static const char *listed_word(const aic_job_parameter *parameter, const char *text) {
    aic_formulas values = parameter->spec->values;
    if (!text || !isalpha((unsigned char)*text) || aic_find_dtype(text))
        return NULL;
    for (size_t i = 0; i < values.count; i++)
        if (values.items[i].text && !strcasecmp(values.items[i].text, text))
            return values.items[i].text;
    return NULL;
}

static bool evaluate_item(aic_job_parameters *parameters, const aic_job_parameter *parameter,
                          aic_formula item, aic_value *value, aicsim_error *error) {
    const char *word = parameter->spec->is_text ? aic_formula_text(parameters->scope.pool, item)
                                                : listed_word(parameter, item.text);
    if (word)
        *value = aic_text_value(word);
    return word || aic_evaluate_formula(&parameters->scope, item, value, error);
}

static bool fail_unlisted(aic_job_parameters *parameters, aic_formulas values, const char *given,
                          aicsim_error *error) {
    aic_pool *pool = parameters->scope.pool;
    aic_words names = {0};
    for (size_t i = 0; i < values.count; i++)
        aic_words_add(pool, &names, aic_formula_text(pool, values.items[i]));
    return aic_fail(error, "expected one of %s, not %s", aic_words_join(pool, names, ", "), given);
}

/* A given number becomes the same kind of number as the default, so that dividing it does too. */
static bool conform(aic_job_parameters *parameters, aic_job_parameter *parameter,
                    aicsim_error *error) {
    aic_formula item = parameter->spec->usual;
    aic_value usual = {0}, *value = &parameter->value;
    if (item.is_given && !evaluate_item(parameters, parameter, item, &usual, NULL))
        usual.kind = AIC_UNSET;
    if (value->kind == AIC_UNSET || (value->kind == AIC_DTYPE && parameter->spec->takes_type))
        return true;
    if (usual.kind == AIC_DTYPE && value->kind != AIC_DTYPE)
        return aic_unexpected_value(*value, "a type such as f16", error);
    if (!aic_is_number(*value))
        return !aic_is_number(usual) || aic_unexpected_value(*value, "a number", error);
    if (usual.kind == AIC_REAL)
        *value = aic_real_value(value->real);
    else if (value->kind == AIC_REAL)
        *value = aic_number_value(value->real);
    return true;
}

static bool compute(aic_job_parameters *parameters, aic_job_parameter *parameter,
                    aicsim_error *error) {
    const aic_parameter_spec *spec = parameter->spec;
    aic_formula item = spec->given.is_given ? spec->given : spec->usual;
    parameter->value = (aic_value){.lacking = parameter->name};
    if (item.is_given && !evaluate_item(parameters, parameter, item, &parameter->value, error))
        return item.text && spec->values.is_given &&
               fail_unlisted(parameters, spec->values, item.text, error);
    return !spec->given.is_given || conform(parameters, parameter, error);
}

static bool value_of(aic_job_parameters *parameters, aic_job_parameter *parameter, aic_value *value,
                     aicsim_error *error) {
    if (parameter->is_being_evaluated)
        return aic_fail(error, "%s depends on itself", parameter->name);
    if (!parameter->is_known) {
        parameter->is_being_evaluated = true;
        parameter->is_known = compute(parameters, parameter, error) ||
                              aic_fail_at(error, "parameter %s", parameter->name);
        parameter->is_being_evaluated = false;
    }
    *value = parameter->value;
    value->parameter = parameter->name;
    return parameter->is_known;
}

static bool is_constant(const char *name, aic_value *value) {
    if (!strcasecmp(name, "true") || !strcasecmp(name, "false"))
        *value = aic_integer_value(!strcasecmp(name, "true"));
    else if (!strcasecmp(name, "inf") || !strcasecmp(name, "nan"))
        *value = aic_real_value(strcasecmp(name, "inf") ? NAN : INFINITY);
    else if (aic_find_dtype(name))
        *value = aic_dtype_value(aic_find_dtype(name));
    else
        return false;
    return true;
}

static bool fail_unknown(aic_job_parameters *parameters, const char *name, aicsim_error *error) {
    const char *names[AIC_MAX_PARAMETERS + AIC_DTYPE_COUNT];
    size_t count = 0;
    for (; count < parameters->count; count++)
        names[count] = parameters->items[count].name;
    for (aic_dtype dtype = AIC_NONE + 1; dtype < AIC_DTYPE_COUNT; dtype++)
        names[count++] = aic_dtypes[dtype].name;
    aic_find_name(name, names, count, "parameter or type", error);
    return false;
}

static bool look_up(aic_scope *scope, const char *name, aic_value *value, aicsim_error *error) {
    aic_job_parameters *parameters = (aic_job_parameters *)scope;
    aic_job_parameter *parameter = aic_parameter_named(parameters, name, NULL);
    if (parameter)
        return value_of(parameters, parameter, value, error);
    if (!aic_chip_path(name))
        return is_constant(name, value) || fail_unknown(parameters, name, error);
    double number = 0;
    bool ok = aicsim_chip_get(parameters->chip, aic_chip_path(name), &number, error);
    *value = aic_number_value(number);
    return ok;
}

void aic_parameters_init(aic_job_parameters *parameters, const aic_job_spec *spec,
                         const aicsim_chip *chip, aic_pool *pool) {
    *parameters = (aic_job_parameters){
        .scope = {look_up, .pool = pool},
        .chip = chip,
        .items = aic_pool_array(pool, spec->parameter_count, sizeof(aic_job_parameter))};
    for (size_t i = 0; i < spec->parameter_count; i++)
        parameters->items[parameters->count++] =
            (aic_job_parameter){.name = spec->parameters[i].name, .spec = &spec->parameters[i]};
}

bool aic_parameter_is_open(const aic_job_parameter *parameter) {
    return parameter->origin == AIC_FROM_JOB && !parameter->spec->given.is_given;
}

void aic_parameter_settle(aic_job_parameters *parameters, aic_job_parameter *parameter,
                          aic_value value, aic_value_origin origin) {
    parameter->value = value;
    parameter->origin = origin;
    /* Values that inputs and the tiling function have already seen must stay as they are. */
    for (aic_job_parameter *each = parameters->items; each < parameters->items + parameters->count;
         each++)
        if (each->origin == AIC_FROM_JOB &&
            (origin == AIC_FROM_FILE || each->value.kind == AIC_UNSET))
            each->is_known = false;
    parameter->is_known = true;
}

static bool is_within(aic_job_parameters *parameters, const aic_job_parameter *parameter,
                      bool is_least, aicsim_error *error) {
    aic_formula item = is_least ? parameter->spec->least : parameter->spec->most;
    aic_value limit, holds = parameter->value;
    if (!item.is_given)
        return true;
    if (!aic_evaluate_formula(&parameters->scope, item, &limit, error) ||
        !aic_apply_binary(is_least ? ">=" : "<=", &holds, limit, error))
        return false;
    aic_pool *pool = parameters->scope.pool;
    return holds.kind == AIC_UNSET || holds.integer ||
           aic_fail(error, "expected at %s %s, not %s", is_least ? "least" : "most",
                    aic_value_text(pool, limit), aic_value_text(pool, parameter->value));
}

static bool is_listed(aic_job_parameters *parameters, const aic_job_parameter *parameter,
                      aicsim_error *error) {
    aic_formulas values = parameter->spec->values;
    for (size_t i = 0; i < values.count; i++) {
        aic_value listed;
        if (!evaluate_item(parameters, parameter, values.items[i], &listed, error))
            return false;
        if (aic_values_equal(listed, parameter->value))
            return true;
    }
    return !values.is_given ||
           fail_unlisted(parameters, values,
                         aic_value_text(parameters->scope.pool, parameter->value), error);
}

bool aic_parameters_check(aic_job_parameters *parameters, aicsim_error *error) {
    static const char *const origins[] = {[AIC_FROM_JOB] = "",
                                          [AIC_FROM_FILE] = ", from an input file",
                                          [AIC_FROM_TILING] = ", from the tiling function"};
    for (size_t i = 0; i < parameters->count; i++) {
        aic_job_parameter *parameter = &parameters->items[i];
        aic_value value;
        if (!value_of(parameters, parameter, &value, error))
            return false;
        if (value.kind != AIC_UNSET && !(is_within(parameters, parameter, true, error) &&
                                         is_within(parameters, parameter, false, error) &&
                                         is_listed(parameters, parameter, error)))
            return aic_fail_at(error, "parameter %s%s", parameter->name,
                               origins[parameter->origin]);
    }
    return true;
}
