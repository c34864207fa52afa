#include "sim/job/expr/axis.h"

#include "sim/job/expr/arithmetic.h"
#include "sim/util/error.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_VALUES 100000

typedef struct {
    aic_value first, last, step;
    bool is_geometric;
    bool is_of_multiples;
} range;

static bool read_number(aic_scope *scope, const char *text, aic_value *value, bool *is_multiple,
                        aicsim_error *error) {
    double factor;
    if ((*is_multiple = aic_is_multiple(text, &factor))) {
        *value = aic_number_value(factor);
        return true;
    }
    return aic_evaluate(scope, text, value, error) &&
           (aic_is_number(*value) || aic_unexpected_value(*value, "a number", error));
}

static bool read_range(aic_scope *scope, char *first, char *last, range *out, aicsim_error *error) {
    char *step = last;
    bool last_is_multiple, step_is_multiple = false;
    strsep(&step, ":");
    out->is_geometric = step && (*step == 'x' || *step == '*');
    out->step = aic_integer_value(1);
    if (!read_number(scope, first, &out->first, &out->is_of_multiples, error) ||
        !read_number(scope, last, &out->last, &last_is_multiple, error) ||
        (step &&
         !read_number(scope, step + out->is_geometric, &out->step, &step_is_multiple, error)))
        return false;
    if (last_is_multiple != out->is_of_multiples || (step_is_multiple && !last_is_multiple))
        return aic_fail(error, "write a range as 16..64:16, 16..64:x2 or 1x..4x:0.5x");
    bool rises = out->is_geometric ? out->step.real > 1 && out->first.real > 0 : out->step.real > 0;
    return (rises && out->first.real <= out->last.real) ||
           aic_fail(error, "a range must rise from its first value to its last");
}

static bool add_value(aic_axis *axis, const char *value, aic_pool *pool, aicsim_error *error) {
    aic_words_add(pool, &axis->values, value);
    return axis->values.count <= MAX_VALUES ||
           aic_fail(error, "a key may take at most %d values", MAX_VALUES);
}

/* Steps such as 0.1 are not exact in binary, so sums are rounded to what the user meant. */
static aic_value tidied(aic_value value) {
    char text[32];
    snprintf(text, sizeof text, "%.12g", value.real);
    return value.kind == AIC_REAL ? aic_number_value(strtod(text, NULL)) : value;
}

static bool add_range(aic_axis *axis, const range *r, aic_pool *pool, aicsim_error *error) {
    for (aic_value value = r->first; value.real <= r->last.real; value = tidied(value)) {
        const char *text = aic_value_text(pool, value);
        if (!add_value(axis, r->is_of_multiples ? aic_pool_format(pool, "%sx", text) : text, pool,
                       error))
            return false;
        if (!aic_apply_binary(r->is_geometric ? "*" : "+", &value, r->step, NULL))
            break;
    }
    return true;
}

static bool add_item(aic_axis *axis, char *item, aic_scope *scope, aic_pool *pool,
                     aicsim_error *error) {
    char *dots = strstr(item, "../") ? NULL : strstr(item, ".."); /* not a chip file's path */
    range r;
    if (!*item)
        return aic_fail(error, "a value is missing");
    if (!dots)
        return add_value(axis, item, pool, error);
    *dots = '\0';
    return read_range(scope, item, dots + 2, &r, error) && add_range(axis, &r, pool, error);
}

/* Commas inside brackets belong to an expression. */
static size_t item_length(const char *text) {
    size_t length = 0;
    for (int depth = 0; text[length] && (text[length] != ',' || depth > 0); length++)
        depth += (text[length] == '(') - (text[length] == ')');
    return length;
}

bool aic_axis_parse(aic_axis *axis, const char *text, aic_scope *scope, aic_pool *pool,
                    aicsim_error *error) {
    for (bool has_more = true; has_more;) {
        text += strspn(text, " ");
        size_t length = item_length(text);
        if (!add_item(axis, aic_pool_format(pool, "%.*s", (int)length, text), scope, pool, error))
            return aic_fail_at(error, "%s", axis->key);
        has_more = text[length] == ',';
        text += length + 1;
    }
    return true;
}

bool aic_axis_read(aic_axis *axis, aic_formulas items, aic_scope *scope, aic_pool *pool,
                   aicsim_error *error) {
    for (size_t i = 0; i < items.count; i++)
        if (!aic_axis_parse(axis, aic_formula_text(pool, items.items[i]), scope, pool, error))
            return false;
    return true;
}
