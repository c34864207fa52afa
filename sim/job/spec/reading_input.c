#include "sim/job/spec/reading.h"
#include "sim/util/error.h"

static bool read_rule(aic_input_spec *input, const cJSON *rule, aic_pool *pool,
                      aicsim_error *error) {
    const cJSON *random = aic_member(rule, "random"), *fill = aic_member(rule, "fill");
    if (!!random + !!fill + !!aic_member(rule, "sequence") != 1)
        return aic_fail(error, "expected one of \"random\", \"fill\" and \"sequence\"");
    if (!random && cJSON_GetArraySize(rule) != 1)
        return aic_fail(error, "\"seed\" and \"density\" go with \"random\"");
    input->kind = random ? AIC_INPUT_RANDOM : AIC_INPUT_SEQUENCE;
    input->seed = aic_read_formula(pool, rule, "seed");
    input->density = aic_read_formula(pool, rule, "density");
    if (cJSON_IsTrue(random))
        return true;
    input->values = aic_read_formulas(pool, rule, random ? "random" : rule->child->string);
    if (fill)
        return input->values.count == 1 || aic_fail(error, "fill: expected a value");
    return input->values.count == 2 ||
           aic_fail(error, random ? "random: expected true or [least, most]"
                                  : "sequence: expected [start, step]");
}

static bool read_values(aic_input_spec *input, const cJSON *item, unsigned depth, aic_pool *pool) {
    aic_formulas *values = &input->values;
    if (depth == input->nesting.rank) {
        values->items = aic_pool_grow(pool, values->items, values->count, sizeof *values->items);
        values->items[values->count++] = aic_formula_of(pool, item);
        return true;
    }
    if (!cJSON_IsArray(item) || (uint64_t)cJSON_GetArraySize(item) != input->nesting.sizes[depth])
        return false;
    for (const cJSON *child = item->child; child; child = child->next)
        if (!read_values(input, child, depth + 1, pool))
            return false;
    return true;
}

static bool read_nested(aic_input_spec *input, const cJSON *list, aic_pool *pool,
                        aicsim_error *error) {
    input->kind = AIC_INPUT_VALUES;
    for (const cJSON *item = list; cJSON_IsArray(item); item = item->child)
        if (!aic_shape_append(&input->nesting, cJSON_GetArraySize(item), error))
            return false;
    return read_values(input, list, 0, pool) || aic_fail(error, "its rows differ in length");
}

bool aic_read_input_spec(aic_input_spec *input, const cJSON *argument, aic_pool *pool,
                         aicsim_error *error) {
    const cJSON *item = aic_member(argument, "input"), *supplied = aic_member(argument, "supplied");
    *input = (aic_input_spec){.is_from_caller = aic_member_is_on(argument, "is_from_caller"),
                              .path = aic_read_text(pool, argument, "input")};
    if (cJSON_IsObject(item))
        return read_rule(input, item, pool, error) || aic_fail_at(error, "input");
    if (cJSON_IsArray(item))
        return read_nested(input, item, pool, error) || aic_fail_at(error, "input");
    if (supplied) {
        input->kind = AIC_INPUT_SUPPLIED;
        input->supplied = supplied->valueint;
    } else if (item) {
        input->kind = input->path ? AIC_INPUT_FILE : AIC_INPUT_WANTED;
    }
    return true;
}
