#include "sim/job/run/input.h"

#include "isa/numbers/numbers.h"
#include "sim/util/error.h"

#include <math.h>
#include <string.h>
#include <xxhash.h>

static bool is_read(const aic_input *input) {
    return input->kind == AIC_INPUT_FILE || input->kind == AIC_INPUT_SUPPLIED;
}

bool aic_input_open(aic_input *input, const aic_arg_spec *arg, const aic_tensor_file *supplied,
                    aic_scope *scope, aicsim_error *error) {
    const aic_input_spec *spec = &arg->input;
    input->kind = spec->kind;
    if (spec->kind == AIC_INPUT_WANTED)
        return aic_fail(error, "it has no contents; give them with --in %s=FILE", arg->name);
    if (spec->kind == AIC_INPUT_FILE) {
        const char *path = aic_expand_text(scope, spec->path, error);
        return path && aic_tensor_file_open(&input->file, path, arg->name, scope->pool, error);
    }
    if (spec->kind == AIC_INPUT_SUPPLIED)
        input->file = supplied[spec->supplied];
    /* A flat list may fill any shape. */
    if (spec->kind == AIC_INPUT_VALUES && (spec->nesting.rank > 1 || arg->layout.rank <= 1))
        input->file = (aic_tensor_file){.has_header = true, .header.shape = spec->nesting};
    return true;
}

static bool prepare_values(aic_input *input, const aic_input_spec *spec, const aic_layout *layout,
                           aic_scope *scope, aicsim_error *error) {
    const aic_shape *nesting = &spec->nesting;
    bool is_flat = nesting->rank == 1 && nesting->sizes[0] == aic_shape_elements(&layout->shape);
    if (!is_flat && !aic_shapes_equal(nesting, &layout->shape))
        return aic_fail(error, "expected values of shape %s, not %s",
                        aic_shape_text(scope->pool, &layout->shape),
                        aic_shape_text(scope->pool, nesting));
    input->values = aic_pool_array(scope->pool, spec->values.count, sizeof(uint64_t));
    for (size_t i = 0; i < spec->values.count; i++) {
        aic_value value;
        uint64_t bits;
        if (!aic_evaluate_formula(scope, spec->values.items[i], &value, error) ||
            !aic_value_to_element(value, layout->dtype, &bits, error))
            return aic_fail_at(error, "element %zu", i);
        aic_set_element(input->values, i, aic_dtypes[layout->dtype].bits, bits);
    }
    return true;
}

static bool read_element(aic_scope *scope, aic_formula item, aic_dtype dtype, aic_value *value,
                         aicsim_error *error) {
    uint64_t bits;
    if (!aic_evaluate_formula(scope, item, value, error) ||
        !aic_value_to_element(*value, dtype, &bits, error))
        return false;
    if (!aic_dtypes[dtype].is_float)
        *value = aic_element_value(dtype, bits);
    return true;
}

static bool read_range(aic_random_rule *rule, aic_formulas range, aic_dtype dtype, aic_scope *scope,
                       aicsim_error *error) {
    if (!read_element(scope, range.items[0], dtype, &rule->least, error) ||
        !read_element(scope, range.items[1], dtype, &rule->most, error))
        return false;
    bool is_ordered = aic_dtypes[dtype].is_float ? rule->least.real <= rule->most.real
                                                 : rule->least.integer <= rule->most.integer;
    return (is_ordered && isfinite(rule->most.real - rule->least.real)) ||
           aic_fail(error, "expected two finite numbers, the lesser first");
}

static bool prepare_random(aic_random_rule *rule, const aic_input_spec *spec, const char *name,
                           aic_dtype dtype, aic_scope *scope, aicsim_error *error) {
    *rule = (aic_random_rule){.density = 1};
    if (aic_dtypes[dtype].is_float) {
        rule->least = aic_real_value(aic_dtypes[dtype].is_signed ? -1 : 0);
        rule->most = aic_real_value(1);
    } else {
        bool is_thinned_bool = dtype == AIC_BOOL && spec->density.is_given;
        rule->least = aic_integer_value(is_thinned_bool ? 1 : aic_dtype_least(dtype));
        rule->most = aic_integer_value(aic_dtype_most(dtype));
    }
    if (spec->values.count && !read_range(rule, spec->values, dtype, scope, error))
        return aic_fail_at(error, "random");
    if (!aic_evaluate_count(scope, spec->seed, "seed", &rule->seed, error) ||
        !aic_evaluate_real(scope, spec->density, "density", &rule->density, error))
        return false;
    rule->seed = XXH3_64bits_withSeed(name, strlen(name), rule->seed);
    return rule->density <= 1 || aic_fail(error, "density: expected a share from 0 to 1");
}

static bool prepare_sequence(aic_input *input, aic_formulas values, aic_dtype dtype,
                             aic_scope *scope, aicsim_error *error) {
    input->step = aic_integer_value(0);
    return read_element(scope, values.items[0], dtype, &input->start, error) &&
           (values.count == 1 ||
            read_element(scope, values.items[1], aic_dtypes[dtype].is_float ? AIC_F64 : AIC_I64,
                         &input->step, error));
}

bool aic_input_prepare(aic_input *input, const aic_arg_spec *arg, const aic_layout *layout,
                       aic_scope *scope, aicsim_error *error) {
    bool ok = true;
    if (is_read(input))
        return aic_tensor_file_check(&input->file, layout, error);
    if (input->kind == AIC_INPUT_VALUES)
        ok = prepare_values(input, &arg->input, layout, scope, error);
    else if (input->kind == AIC_INPUT_RANDOM)
        ok = prepare_random(&input->random, &arg->input, arg->name, layout->dtype, scope, error);
    else if (input->kind == AIC_INPUT_SEQUENCE)
        ok = prepare_sequence(input, arg->input.values, layout->dtype, scope, error);
    return ok || aic_fail_at(error, "input");
}

bool aic_input_fill(const aic_input *input, const aic_layout *layout, void *data,
                    aicsim_error *error) {
    if (is_read(input))
        return aic_tensor_file_read(&input->file, layout, data, error);
    if (input->kind == AIC_INPUT_VALUES)
        memcpy(data, input->values, aic_layout_bytes(layout));
    else if (input->kind == AIC_INPUT_RANDOM)
        aic_generate_random(&input->random, layout, data, input->threads);
    else if (input->kind == AIC_INPUT_SEQUENCE)
        aic_generate_sequence(input->start, input->step, layout, data);
    return true;
}
