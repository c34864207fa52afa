#include "sim/job/input.h"

#include "isa/numbers/numbers.h"
#include "sim/job/document.h"
#include "sim/util/error.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <xxhash.h>

static bool open_rule(aic_input *input, const cJSON *rule, aicsim_error *error) {
    bool is_random = aic_member_is_on(rule, "random");
    input->kind = is_random ? AIC_INPUT_RANDOM : AIC_INPUT_SEQUENCE;
    if (is_random + !!aic_member(rule, "fill") + !!aic_member(rule, "sequence") != 1)
        return aic_fail(error, "input: expected one of \"random\", \"fill\" and \"sequence\"");
    return is_random || cJSON_GetArraySize(rule) == 1 ||
           aic_fail(error, "input: \"seed\" and \"density\" go with \"random\"");
}

bool aic_input_open(aic_input *input, const cJSON *item, aic_scope *scope, aicsim_error *error) {
    if (cJSON_IsObject(item))
        return open_rule(input, item, error);
    if (cJSON_IsString(item)) {
        const char *path = aic_expand_text(scope, item->valuestring, error);
        input->kind = AIC_INPUT_FILE;
        return path && aic_tensor_file_open(&input->file, path, error);
    }
    input->kind = AIC_INPUT_VALUES;
    input->file.is_npy = true;
    for (; cJSON_IsArray(item); item = item->child)
        if (!aic_shape_append(&input->file.header.shape, cJSON_GetArraySize(item), error))
            return false;
    return true;
}

typedef struct {
    aic_scope *scope;
    const aic_layout *layout;
    const aic_shape *nesting;
    void *data;
    uint64_t count;
} value_reader;

static bool read_values(value_reader *in, const cJSON *item, unsigned depth, aicsim_error *error) {
    if (depth == in->nesting->rank) {
        aic_value value;
        uint64_t bits;
        if (!aic_evaluate_json(in->scope, item, &value, error) ||
            !aic_value_to_element(value, in->layout->dtype, &bits, error))
            return aic_fail_at(error, "element %" PRIu64, in->count);
        aic_set_element(in->data, in->count++, aic_dtypes[in->layout->dtype].bits, bits);
        return true;
    }
    if (!cJSON_IsArray(item) || (uint64_t)cJSON_GetArraySize(item) != in->nesting->sizes[depth])
        return aic_fail(error, "its rows differ in length");
    for (const cJSON *child = item->child; child; child = child->next)
        if (!read_values(in, child, depth + 1, error))
            return false;
    return true;
}

static size_t count_values(const cJSON *item) {
    size_t count = !cJSON_IsArray(item);
    for (const cJSON *child = item->child; child; child = child->next)
        count += count_values(child);
    return count;
}

static bool prepare_values(aic_input *input, const cJSON *item, const aic_layout *layout,
                           aic_scope *scope, aicsim_error *error) {
    const aic_shape *nesting = &input->file.header.shape;
    bool is_flat = nesting->rank == 1 && nesting->sizes[0] == aic_shape_elements(&layout->shape);
    if (!is_flat && !aic_shapes_equal(nesting, &layout->shape))
        return aic_fail(error, "expected values of shape %s, not %s",
                        aic_shape_text(scope->pool, &layout->shape),
                        aic_shape_text(scope->pool, nesting));
    input->values = aic_pool_array(scope->pool, count_values(item), sizeof(uint64_t));
    return read_values(&(value_reader){scope, layout, nesting, input->values, 0}, item, 0, error);
}

static bool read_element(aic_scope *scope, const cJSON *item, aic_dtype dtype, aic_value *value,
                         aicsim_error *error) {
    uint64_t bits;
    if (!aic_evaluate_json(scope, item, value, error) ||
        !aic_value_to_element(*value, dtype, &bits, error))
        return false;
    if (!aic_dtypes[dtype].is_float)
        *value = aic_element_value(dtype, bits);
    return true;
}

static bool read_range(aic_random_rule *rule, const cJSON *range, aic_dtype dtype, aic_scope *scope,
                       aicsim_error *error) {
    if (cJSON_GetArraySize(range) != 2)
        return aic_fail(error, "expected true or [least, most]");
    if (!read_element(scope, range->child, dtype, &rule->least, error) ||
        !read_element(scope, range->child->next, dtype, &rule->most, error))
        return false;
    bool is_ordered = aic_dtypes[dtype].is_float ? rule->least.real <= rule->most.real
                                                 : rule->least.integer <= rule->most.integer;
    return (is_ordered && isfinite(rule->most.real - rule->least.real)) ||
           aic_fail(error, "expected two finite numbers, the lesser first");
}

static bool prepare_random(aic_random_rule *rule, const cJSON *item, const char *name,
                           aic_dtype dtype, aic_scope *scope, aicsim_error *error) {
    const cJSON *range = aic_member(item, "random");
    *rule = (aic_random_rule){.density = 1};
    if (aic_dtypes[dtype].is_float) {
        rule->least = aic_real_value(aic_dtypes[dtype].is_signed ? -1 : 0);
        rule->most = aic_real_value(1);
    } else {
        bool is_thinned_bool = dtype == AIC_BOOL && aic_member(item, "density");
        rule->least = aic_integer_value(is_thinned_bool ? 1 : aic_dtype_least(dtype));
        rule->most = aic_integer_value(aic_dtype_most(dtype));
    }
    if (cJSON_IsArray(range) && !read_range(rule, range, dtype, scope, error))
        return aic_fail_at(error, "random");
    if (!aic_evaluate_count(scope, item, "seed", &rule->seed, error) ||
        !aic_evaluate_real(scope, item, "density", &rule->density, error))
        return false;
    rule->seed = XXH3_64bits_withSeed(name, strlen(name), rule->seed);
    return rule->density <= 1 || aic_fail(error, "density: expected a share from 0 to 1");
}

static bool prepare_sequence(aic_input *input, const cJSON *item, aic_dtype dtype, aic_scope *scope,
                             aicsim_error *error) {
    const cJSON *pair = aic_member(item, "sequence");
    input->step = aic_integer_value(0);
    if (!pair)
        return read_element(scope, aic_member(item, "fill"), dtype, &input->start, error);
    if (cJSON_GetArraySize(pair) != 2)
        return aic_fail(error, "sequence: expected [start, step]");
    return read_element(scope, pair->child, dtype, &input->start, error) &&
           read_element(scope, pair->child->next, aic_dtypes[dtype].is_float ? AIC_F64 : AIC_I64,
                        &input->step, error);
}

bool aic_input_prepare(aic_input *input, const cJSON *item, const char *name,
                       const aic_layout *layout, aic_scope *scope, aicsim_error *error) {
    bool ok = true;
    if (input->kind == AIC_INPUT_FILE)
        return aic_tensor_file_check(&input->file, layout, error);
    if (input->kind == AIC_INPUT_VALUES)
        ok = prepare_values(input, item, layout, scope, error);
    else if (input->kind == AIC_INPUT_RANDOM)
        ok = prepare_random(&input->random, item, name, layout->dtype, scope, error);
    else if (input->kind == AIC_INPUT_SEQUENCE)
        ok = prepare_sequence(input, item, layout->dtype, scope, error);
    return ok || aic_fail_at(error, "input");
}

bool aic_input_fill(const aic_input *input, const aic_layout *layout, void *data,
                    aicsim_error *error) {
    if (input->kind == AIC_INPUT_FILE)
        return aic_tensor_file_read(&input->file, layout, data, error);
    if (input->kind == AIC_INPUT_VALUES)
        memcpy(data, input->values, aic_layout_bytes(layout));
    else if (input->kind == AIC_INPUT_RANDOM)
        aic_generate_random(&input->random, layout, data, input->threads);
    else if (input->kind == AIC_INPUT_SEQUENCE)
        aic_generate_sequence(input->start, input->step, layout, data);
    return true;
}
