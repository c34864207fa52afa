#include "sim/job/shapes.h"

#include "sim/util/error.h"
#include "sim/util/paths.h"

#include <string.h>

typedef enum { FIXED, OPTIONAL, REST } dimension_kind;

typedef struct {
    dimension_kind kind;
    aic_value value;
    aic_job_parameter *parameter; /* whose plain value it is, if any */
} dimension;

static dimension_kind kind_of(const cJSON *item) {
    const char *text = cJSON_IsString(item) ? item->valuestring : "";
    if (aic_ends_with(text, "..."))
        return REST;
    return aic_ends_with(text, "?") ? OPTIONAL : FIXED;
}

static bool read_dimension(aic_job_parameters *parameters, const cJSON *item, dimension *out,
                           aicsim_error *error) {
    aic_scope *scope = &parameters->scope;
    *out = (dimension){.kind = kind_of(item)};
    if (out->kind == FIXED) {
        if (!aic_evaluate_json(scope, item, &out->value, error))
            return false;
    } else {
        int length = (int)strlen(item->valuestring) - (out->kind == REST ? 3 : 1);
        const char *text = aic_pool_format(scope->pool, "%.*s", length, item->valuestring);
        if (!aic_evaluate(scope, text, &out->value, error))
            return false;
    }
    if (out->value.parameter)
        out->parameter = aic_parameter_named(parameters, out->value.parameter, NULL);
    return true;
}

/* How many dimensions a file has beyond those that every tensor of this shape has. */
static int spare_dimensions(const cJSON *shape, const aic_tensor_file *file) {
    int spare = (int)file->header.shape.rank;
    const cJSON *item;
    cJSON_ArrayForEach (item, shape)
        spare -= kind_of(item) == FIXED;
    return spare;
}

static void imply(aic_job_parameters *parameters, aic_job_parameter *parameter, aic_value value) {
    if (parameter && aic_parameter_is_open(parameter))
        aic_parameter_settle(parameters, parameter, value, AIC_FROM_FILE);
}

static void imply_rest(aic_job_parameters *parameters, const dimension *rest, const uint64_t *sizes,
                       unsigned count) {
    aic_job_parameter *parameter = rest->parameter;
    aic_shape dimensions = {.rank = count};
    memcpy(dimensions.sizes, sizes, count * sizeof *sizes);
    aic_value product = aic_integer_value(aic_shape_elements(&dimensions));
    imply(parameters, parameter, product);
    if (parameter && !parameter->has_dimensions && aic_values_equal(parameter->value, product)) {
        parameter->has_dimensions = true;
        parameter->dimensions = dimensions;
    }
}

/* A file of another rank implies nothing, and is refused later. */
static bool infer_from_shape(aic_job_parameters *parameters, const cJSON *shape,
                             const aic_tensor_file *file, aicsim_error *error) {
    const uint64_t *sizes = file->header.shape.sizes;
    int spare = spare_dimensions(shape, file);
    for (const cJSON *item = shape->child; item && spare >= 0; item = item->next) {
        dimension here;
        if (!read_dimension(parameters, item, &here, error))
            return false;
        if (here.kind == REST) {
            imply_rest(parameters, &here, sizes, spare);
            sizes += spare;
            spare = 0;
        } else if (here.kind == FIXED || spare > 0) {
            imply(parameters, here.parameter, aic_integer_value(*sizes++));
            spare -= here.kind == OPTIONAL;
        }
    }
    return true;
}

/* The size of a raw file decides a parameter only if no other is open. */
static bool infer_from_size(aic_job_parameters *parameters, const cJSON *shape, uint64_t elements,
                            aicsim_error *error) {
    aic_job_parameter *open = NULL;
    const cJSON *item;
    cJSON_ArrayForEach (item, shape) {
        dimension here;
        if (!read_dimension(parameters, item, &here, error))
            return false;
        if (here.kind == OPTIONAL && here.value.kind == AIC_UNSET)
            continue;
        bool is_open = here.parameter && aic_parameter_is_open(here.parameter);
        if (is_open && !open)
            open = here.parameter;
        else if (is_open || here.value.integer <= 0 || elements % here.value.integer)
            return true;
        else
            elements /= here.value.integer;
    }
    imply(parameters, open, aic_integer_value(elements));
    return true;
}

bool aic_infer_parameters(aic_job_parameters *parameters, const cJSON *spec,
                          const aic_tensor_file *file, aicsim_error *error) {
    const cJSON *shape = aic_member(spec, "shape"), *item = aic_member(spec, "dtype");
    aic_value type = {0};
    if (item && !aic_evaluate_json(&parameters->scope, item, &type, error))
        return aic_fail_at(error, "dtype");
    if (file->is_npy && type.parameter) {
        bool already_fits = type.kind == AIC_DTYPE && aic_npy_holds(&file->header, type.integer);
        aic_dtype held = already_fits ? type.integer : aic_npy_dtype(&file->header);
        if (held)
            imply(parameters, aic_parameter_named(parameters, type.parameter, NULL),
                  aic_dtype_value(held));
    }
    if (!shape || (!file->is_npy && type.kind != AIC_DTYPE))
        return true;
    return (file->is_npy
                ? infer_from_shape(parameters, shape, file, error)
                : infer_from_size(parameters, shape,
                                  file->data_bytes * 8 / aic_dtypes[type.integer].bits, error)) ||
           aic_fail_at(error, "shape");
}

bool aic_evaluate_dtype(aic_job_parameters *parameters, const cJSON *spec,
                        const aic_tensor_file *file, aic_dtype *dtype, const char **lacking,
                        aicsim_error *error) {
    const cJSON *item = aic_member(spec, "dtype");
    aic_value value;
    if (!item) {
        *dtype = file && file->is_npy ? aic_npy_dtype(&file->header) : AIC_NONE;
        return *dtype || aic_fail(error, "it needs a \"dtype\"");
    }
    if (!aic_evaluate_json(&parameters->scope, item, &value, error))
        return aic_fail_at(error, "dtype");
    *dtype = value.kind == AIC_DTYPE ? value.integer : AIC_NONE;
    if (value.kind == AIC_UNSET)
        *lacking = value.lacking;
    return *dtype || value.kind == AIC_UNSET || aic_unexpected_value(value, "a type", error) ||
           aic_fail_at(error, "dtype");
}

static bool append_dimension(const dimension *here, aic_shape *shape, aicsim_error *error) {
    uint64_t size;
    if (here->kind != REST || !here->parameter || !here->parameter->has_dimensions)
        return aic_value_to_count(here->value, &size, error) &&
               aic_shape_append(shape, size, error);
    for (unsigned i = 0; i < here->parameter->dimensions.rank; i++)
        if (!aic_shape_append(shape, here->parameter->dimensions.sizes[i], error))
            return false;
    return true;
}

static bool evaluate_shape(aic_job_parameters *parameters, const cJSON *items, int spare,
                           aic_shape *shape, const char **lacking, aicsim_error *error) {
    const cJSON *item;
    cJSON_ArrayForEach (item, items) {
        dimension here;
        if (!read_dimension(parameters, item, &here, error))
            return false;
        if (here.kind == OPTIONAL && (here.value.kind == AIC_UNSET || spare-- <= 0))
            continue;
        if (here.value.kind == AIC_UNSET)
            *lacking = here.value.lacking;
        else if (!append_dimension(&here, shape, error))
            return false;
    }
    return true;
}

bool aic_evaluate_layout(aic_job_parameters *parameters, const cJSON *spec,
                         const aic_tensor_file *file, aic_layout *layout, const char **lacking,
                         aicsim_error *error) {
    const cJSON *shape = aic_member(spec, "shape");
    *layout = (aic_layout){0};
    if (!aic_evaluate_dtype(parameters, spec, file, &layout->dtype, lacking, error))
        return false;
    if (shape) {
        int spare = file && file->is_npy ? spare_dimensions(shape, file) : AIC_MAX_RANK;
        return evaluate_shape(parameters, shape, spare, &layout->shape, lacking, error) ||
               aic_fail_at(error, "shape");
    }
    if (!file)
        return aic_fail(error, "it needs a \"shape\"");
    layout->shape = file->header.shape;
    return file->is_npy || !layout->dtype ||
           aic_shape_append(&layout->shape, file->data_bytes * 8 / aic_dtypes[layout->dtype].bits,
                            error);
}
