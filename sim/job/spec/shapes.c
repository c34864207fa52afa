#include "sim/job/spec/shapes.h"

#include "sim/util/error.h"

#include <string.h>

typedef struct {
    aic_dimension_kind kind;
    aic_value value;
    aic_job_parameter *parameter; /* whose plain value it is, if any */
} dimension;

static bool read_dimension(aic_job_parameters *parameters, const aic_dimension *item,
                           dimension *out, aicsim_error *error) {
    *out = (dimension){.kind = item->kind};
    if (!aic_evaluate_formula(&parameters->scope, item->size, &out->value, error))
        return false;
    if (out->value.parameter)
        out->parameter = aic_parameter_named(parameters, out->value.parameter, NULL);
    return true;
}

/* How many dimensions a file has beyond those that every tensor of this shape has. */
static int spare_dimensions(const aic_layout_spec *spec, const aic_tensor_file *file) {
    int spare = (int)file->header.shape.rank;
    for (size_t i = 0; i < spec->rank; i++)
        spare -= spec->dimensions[i].kind == AIC_FIXED_SIZE;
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
static bool infer_from_shape(aic_job_parameters *parameters, const aic_layout_spec *spec,
                             const aic_tensor_file *file, aicsim_error *error) {
    const uint64_t *sizes = file->header.shape.sizes;
    int spare = spare_dimensions(spec, file);
    for (size_t i = 0; i < spec->rank && spare >= 0; i++) {
        dimension here;
        if (!read_dimension(parameters, &spec->dimensions[i], &here, error))
            return false;
        if (here.kind == AIC_OTHER_SIZES) {
            imply_rest(parameters, &here, sizes, spare);
            sizes += spare;
            spare = 0;
        } else if (here.kind == AIC_FIXED_SIZE || spare > 0) {
            imply(parameters, here.parameter, aic_integer_value(*sizes++));
            spare -= here.kind == AIC_OPTIONAL_SIZE;
        }
    }
    return true;
}

/* The size of a raw file decides a parameter only if no other is open. */
static bool infer_from_size(aic_job_parameters *parameters, const aic_layout_spec *spec,
                            uint64_t elements, aicsim_error *error) {
    aic_job_parameter *open = NULL;
    for (size_t i = 0; i < spec->rank; i++) {
        dimension here;
        if (!read_dimension(parameters, &spec->dimensions[i], &here, error))
            return false;
        if (here.kind == AIC_OPTIONAL_SIZE && here.value.kind == AIC_UNSET)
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

bool aic_infer_parameters(aic_job_parameters *parameters, const aic_layout_spec *spec,
                          const aic_tensor_file *file, aicsim_error *error) {
    aic_value type = {0};
    if (spec->dtype.is_given &&
        !aic_evaluate_formula(&parameters->scope, spec->dtype, &type, error))
        return aic_fail_at(error, "dtype");
    if (file->has_header && type.parameter) {
        bool already_fits = type.kind == AIC_DTYPE && aic_npy_holds(&file->header, type.integer);
        aic_dtype held = already_fits ? type.integer : aic_npy_dtype(&file->header);
        if (held)
            imply(parameters, aic_parameter_named(parameters, type.parameter, NULL),
                  aic_dtype_value(held));
    }
    if (!spec->has_shape || (!file->has_header && type.kind != AIC_DTYPE))
        return true;
    return (file->has_header
                ? infer_from_shape(parameters, spec, file, error)
                : infer_from_size(parameters, spec,
                                  file->data_bytes * 8 / aic_dtypes[type.integer].bits, error)) ||
           aic_fail_at(error, "shape");
}

bool aic_evaluate_dtype(aic_job_parameters *parameters, const aic_layout_spec *spec,
                        const aic_tensor_file *file, aic_dtype *dtype, const char **lacking,
                        aicsim_error *error) {
    aic_value value;
    if (!spec->dtype.is_given) {
        *dtype = file && file->has_header ? aic_npy_dtype(&file->header) : AIC_NONE;
        return *dtype || aic_fail(error, "it needs a \"dtype\"");
    }
    if (!aic_evaluate_formula(&parameters->scope, spec->dtype, &value, error))
        return aic_fail_at(error, "dtype");
    *dtype = value.kind == AIC_DTYPE ? value.integer : AIC_NONE;
    if (value.kind == AIC_UNSET)
        *lacking = value.lacking;
    return *dtype || value.kind == AIC_UNSET || aic_unexpected_value(value, "a type", error) ||
           aic_fail_at(error, "dtype");
}

static bool append_dimension(const dimension *here, aic_shape *shape, aicsim_error *error) {
    uint64_t size;
    if (here->kind != AIC_OTHER_SIZES || !here->parameter || !here->parameter->has_dimensions)
        return aic_value_to_count(here->value, &size, error) &&
               aic_shape_append(shape, size, error);
    for (unsigned i = 0; i < here->parameter->dimensions.rank; i++)
        if (!aic_shape_append(shape, here->parameter->dimensions.sizes[i], error))
            return false;
    return true;
}

static bool evaluate_shape(aic_job_parameters *parameters, const aic_layout_spec *spec, int spare,
                           aic_shape *shape, const char **lacking, aicsim_error *error) {
    for (size_t i = 0; i < spec->rank; i++) {
        dimension here;
        if (!read_dimension(parameters, &spec->dimensions[i], &here, error))
            return false;
        if (here.kind == AIC_OPTIONAL_SIZE && (here.value.kind == AIC_UNSET || spare-- <= 0))
            continue;
        if (here.value.kind == AIC_UNSET)
            *lacking = here.value.lacking;
        else if (!append_dimension(&here, shape, error))
            return false;
    }
    return true;
}

bool aic_evaluate_layout(aic_job_parameters *parameters, const aic_layout_spec *spec,
                         const aic_tensor_file *file, aic_layout *layout, const char **lacking,
                         aicsim_error *error) {
    *layout = (aic_layout){0};
    if (!aic_evaluate_dtype(parameters, spec, file, &layout->dtype, lacking, error))
        return false;
    if (spec->has_shape) {
        int spare = file && file->has_header ? spare_dimensions(spec, file) : AIC_MAX_RANK;
        return evaluate_shape(parameters, spec, spare, &layout->shape, lacking, error) ||
               aic_fail_at(error, "shape");
    }
    if (!file)
        return aic_fail(error, "it needs a \"shape\"");
    layout->shape = file->header.shape;
    return file->has_header || !layout->dtype ||
           aic_shape_append(&layout->shape, file->data_bytes * 8 / aic_dtypes[layout->dtype].bits,
                            error);
}
