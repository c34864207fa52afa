#include "sim/job/run/call.h"

#include "sim/job/run/arguments.h"
#include "sim/job/run/frontend.h"
#include "sim/job/run/structs.h"
#include "sim/util/error.h"

#include <stdlib.h>
#include <string.h>

static bool pass_address(aic_job_arg *arg, aicsim_argument *out) {
    *out = (aicsim_argument){.data = &arg->address, .bytes = sizeof arg->address};
    return true;
}

/* An operator gets its own part, which follows the library's. */
static bool pass_workspace(aic_job_run *run, const aic_job_arg *arg, aicsim_argument *out) {
    uint64_t *address = aic_pool_array(&run->pool, 1, sizeof *address);
    *address = arg->address ? arg->address + aic_reserved_workspace(run) : 0;
    *out = (aicsim_argument){.data = address, .bytes = sizeof *address};
    return true;
}

/* Moves the bytes in `out` to global memory, and passes their address instead. */
static bool pass_in_memory(aic_job_run *run, aic_job_arg *arg, aicsim_argument *out) {
    /* Kernels copy such data in whole blocks, so the runtime pads it. */
    const size_t padding = 512;
    size_t bytes = (out->bytes + padding - 1) / padding * padding;
    arg->address = aicsim_alloc(run->machine, arg->name, bytes, 0, &run->error);
    void *data =
        arg->address ? aicsim_bytes_to_write(run->machine, arg->address, bytes, &run->error) : NULL;
    return data && memcpy(data, out->data, out->bytes) && pass_address(arg, out);
}

/* AIC_NONE unless the kernel's parameter is a number. */
static aic_dtype number_type_of(const cJSON *parameter) {
    const char *name = aic_member_text(parameter, "dtype");
    return name ? aic_find_dtype(name) : AIC_NONE;
}

static bool refuse_type(aic_job_run *run, const cJSON *parameter, const char *given) {
    return aic_fail(&run->error, "the kernel's parameter '%s' is %s, but the job gives %s",
                    aic_member_text(parameter, "name"), aic_member_text(parameter, "dtype"), given);
}

/* An integer takes the parameter's width. A float's bits would mean something else. */
static bool pass_scalar(aic_job_run *run, const aic_job_arg *arg, const cJSON *parameter,
                        aicsim_argument *out) {
    aic_dtype dtype = arg->layout.dtype, wanted = number_type_of(parameter);
    if (arg->value.kind == AIC_UNSET && !arg->value.lacking)
        return aic_fail(&run->error, "a scalar needs a \"value\", and a tensor a \"shape\"");
    if (wanted && wanted != dtype && (aic_dtypes[wanted].is_float || aic_dtypes[dtype].is_float))
        return refuse_type(run, parameter, aic_dtypes[dtype].name);
    if (wanted && aic_dtypes[wanted].bits != aic_dtypes[dtype].bits)
        dtype = wanted;
    const aic_dtype_info *info = &aic_dtypes[dtype];
    uint64_t *bits = aic_pool_array(&run->pool, 1, sizeof *bits);
    *out = (aicsim_argument){bits, (info->bits + 7) / 8, info->is_signed && !info->is_float};
    return aic_value_to_element(arg->value, dtype, bits, &run->error);
}

/* A kernel may read a tensor as another type on purpose, but f64 is NumPy's default by accident. */
static bool pass_tensor(aic_job_run *run, aic_job_arg *arg, const cJSON *parameter,
                        aicsim_argument *out) {
    aic_dtype wanted = number_type_of(parameter);
    aic_dtype element = number_type_of(aic_member(parameter, "points_to"));
    if (wanted != AIC_NONE && wanted != AIC_U64 && wanted != AIC_I64)
        return refuse_type(run, parameter, "a tensor");
    if (arg->layout.dtype == AIC_F64 && element != AIC_F64 && aic_dtypes[element].is_float)
        return aic_fail(&run->error, "it holds f64, but the kernel's parameter '%s' points to %s",
                        aic_member_text(parameter, "name"), aic_dtypes[element].name);
    return pass_address(arg, out);
}

/* The offset of the addresses; then each tensor's rank, index and sizes; then the addresses. All
 * must have one rank, so the lesser get leading sizes of 1. */
static void describe_list(aic_job_run *run, const aic_job_arg *list, aicsim_argument *out) {
    const aic_job_arg *tensors = list + 1;
    unsigned rank = 1;
    for (size_t i = 0; i < list->spec->list_length; i++)
        rank = tensors[i].layout.shape.rank > rank ? tensors[i].layout.shape.rank : rank;
    uint64_t *words =
        aic_pool_array(&run->pool, 1 + list->spec->list_length * (2 + rank), sizeof *words);
    uint64_t *next = words + 1;
    for (uint64_t i = 0; i < list->spec->list_length; i++) {
        const aic_shape *shape = &tensors[i].layout.shape;
        *next++ = rank | i << 32;
        for (unsigned missing = rank - shape->rank; missing > 0; missing--)
            *next++ = 1;
        next = mempcpy(next, shape->sizes, shape->rank * sizeof *next);
    }
    words[0] = (next - words) * sizeof *words;
    for (uint64_t i = 0; i < list->spec->list_length; i++)
        *next++ = tensors[i].address;
    *out = (aicsim_argument){.data = words, .bytes = (next - words) * sizeof *words};
}

static bool pass(aic_job_run *run, aic_job_arg *arg, const cJSON *parameter, aicsim_argument *out) {
    bool is_by_value = arg->spec->is_by_value;
    switch (arg->kind) {
    case AIC_ARG_SCALAR:
        return pass_scalar(run, arg, parameter, out);
    case AIC_ARG_TILING:
        *out = (aicsim_argument){.data = run->tiling_data, .bytes = run->tiling_bytes};
        if (!run->tiling_data)
            return aic_fail(&run->error, "it needs a \"struct\", or the job a \"tiling\" function");
        return is_by_value || pass_in_memory(run, arg, out);
    case AIC_ARG_STRUCT:
        return aic_make_struct(run, arg, out) && (is_by_value || pass_in_memory(run, arg, out));
    case AIC_ARG_LIST:
        describe_list(run, arg, out);
        return pass_in_memory(run, arg, out);
    case AIC_ARG_WORKSPACE:
        return pass_workspace(run, arg, out);
    case AIC_ARG_ALIAS:
        return pass(run, aic_original(run, arg), parameter, out);
    default:
        if (!is_by_value)
            return pass_tensor(run, arg, parameter, out);
        out->bytes = aic_layout_bytes(&arg->layout);
        out->data = aicsim_bytes_to_read(run->machine, arg->address, out->bytes, &run->error);
        return out->data != NULL;
    }
}

/* An operator has it at the start of its workspace. Other kernels seldom use it, so a chip that is
 * too small for it is no error. */
static void provide_system_workspace(aic_job_run *run) {
    uint64_t *address = &run->launch.workspace;
    for (const aic_job_arg *arg = run->args; arg < run->args + run->arg_count && !*address; arg++)
        if (arg->kind == AIC_ARG_WORKSPACE && aic_reserved_workspace(run))
            *address = arg->address;
    if (*address)
        aicsim_bytes_to_write(run->machine, *address, aic_reserved_workspace(run), NULL);
    else
        *address = aicsim_alloc(run->machine, "the library's workspace", AIC_SYSTEM_WORKSPACE_BYTES,
                                AICSIM_WORKSPACE | AICSIM_INITIALISED, NULL);
}

/* Last pointers may be left out, since using one is a fault. But for an operator, one that is left
 * out shifts the workspace and the tiling data, which is hard to tell from the run. */
static bool has_every_argument(aic_job_run *run, const cJSON *parameters) {
    int count = cJSON_GetArraySize(parameters);
    for (int i = (int)run->launch.argument_count; i < count; i++) {
        const char *dtype = aic_member_text(cJSON_GetArrayItem(parameters, i), "dtype");
        if (run->spec.op.is_on || !dtype || strcmp(dtype, "pointer") != 0)
            return aic_fail(&run->error,
                            "the kernel takes %d arguments, but the job gives %zu; an optional "
                            "one that is left out needs \"when\": false",
                            count, run->launch.argument_count);
    }
    return true;
}

static bool pass_all(aic_job_run *run, const cJSON *parameters) {
    aicsim_argument *packed = aic_pool_array(&run->pool, run->arg_count, sizeof *packed);
    run->launch.arguments = packed;
    for (aic_job_arg *arg = run->args; arg < run->args + run->arg_count; arg++) {
        if (arg->spec->is_in_list || !arg->spec->is_passed)
            continue;
        size_t index = run->launch.argument_count++;
        if (!pass(run, arg, cJSON_GetArrayItem(parameters, (int)index), &packed[index]))
            return aic_blame(run, arg);
    }
    return has_every_argument(run, parameters);
}

bool aic_pack_arguments(aic_job_run *run) {
    char *text = aicsim_kernel_parameters(run->launch.kernel, run->launch.entry);
    cJSON *parameters = cJSON_Parse(text);
    free(text);
    bool ok = pass_all(run, parameters);
    cJSON_Delete(parameters);
    if (ok)
        provide_system_workspace(run);
    return ok;
}
