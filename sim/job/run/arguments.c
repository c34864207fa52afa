#include "sim/job/run/arguments.h"

#include "sim/job/run/frontend.h"
#include "sim/job/spec/shapes.h"
#include "sim/util/digest.h"
#include "sim/util/error.h"

bool aic_blame(aic_job_run *run, const aic_job_arg *arg) {
    return aic_fail_at(&run->error, "argument %s", arg->name);
}

aic_job_arg *aic_original(const aic_job_run *run, const aic_job_arg *arg) {
    return &run->args[arg->spec->original];
}

void aic_list_arguments(aic_job_run *run) {
    run->arg_count = run->spec.arg_count;
    run->args = aic_pool_array(&run->pool, run->arg_count, sizeof *run->args);
    for (size_t i = 0; i < run->arg_count; i++) {
        const aic_arg_spec *spec = &run->spec.args[i];
        run->args[i] = (aic_job_arg){.name = spec->name,
                                     .spec = spec,
                                     .kind = spec->kind,
                                     .is_present = true,
                                     .is_output = spec->is_output};
    }
}

static bool decide_presence(aic_job_run *run, aic_job_arg *arg) {
    aic_formula when = arg->spec->when;
    if (!aic_evaluate_condition(&run->parameters.scope, when, "when", &arg->is_present,
                                &run->error))
        return false;
    return arg->is_present || !arg->spec->input.is_from_caller ||
           aic_fail(&run->error, "--in gives it, but the job uses it only when %s",
                    when.text ? when.text : "told to");
}

static bool has_contents(const aic_job_arg *arg) {
    return arg->spec->input.kind != AIC_INPUT_NONE;
}

/* NULL unless a file, inline values or a shared tensor say what it is like. */
static const aic_tensor_file *file_of(const aic_job_arg *arg) {
    return arg->input.file.has_header || arg->input.file.path ? &arg->input.file : NULL;
}

static bool shared_is_ready(aic_job_run *run, const aic_job_arg *arg) {
    const aic_job_arg *shared = arg->shared;
    if (!shared->is_present)
        return aic_fail(&run->error, "the job's \"when\" leaves out %s", shared->name);
    return shared->address || !has_contents(arg) ||
           aic_fail(&run->error, "%s has no input, and no earlier step writes it", shared->name);
}

static bool open_input(aic_job_run *run, aic_job_arg *arg) {
    if (!arg->is_present)
        return true;
    if (arg->shared ? !shared_is_ready(run, arg)
                    : !aic_input_open(&arg->input, arg->spec, run->request->supplied,
                                      &run->parameters.scope, &run->error))
        return false;
    if (arg->input.file.path)
        aic_words_add(&run->pool, &run->files, arg->input.file.path);
    return !file_of(arg) ||
           aic_infer_parameters(&run->parameters, &arg->spec->layout, file_of(arg), &run->error);
}

bool aic_open_inputs(aic_job_run *run) {
    for (aic_job_arg *arg = run->args; arg < run->args + run->arg_count; arg++)
        if (!decide_presence(run, arg) || !open_input(run, arg))
            return aic_blame(run, arg);
    return aic_parameters_check(&run->parameters, &run->error);
}

static bool size_workspace(aic_job_run *run, aic_job_arg *arg, const char **lacking) {
    aic_value value = aic_integer_value(0);
    uint64_t bytes;
    arg->layout = (aic_layout){.dtype = AIC_U8};
    if (arg->spec->value.is_given &&
        !aic_evaluate_formula(&run->parameters.scope, arg->spec->value, &value, &run->error))
        return false;
    *lacking = value.lacking;
    return *lacking || (aic_value_to_count(value, &bytes, &run->error) &&
                        aic_shape_append(&arg->layout.shape, bytes, &run->error));
}

static bool evaluate(aic_job_run *run, aic_job_arg *arg, const char **lacking) {
    aic_job_parameters *parameters = &run->parameters;
    const aic_arg_spec *spec = arg->spec;
    if (arg->kind == AIC_ARG_WORKSPACE)
        return size_workspace(run, arg, lacking);
    if (arg->kind == AIC_ARG_TENSOR)
        return aic_evaluate_layout(parameters, &spec->layout, file_of(arg), &arg->layout, lacking,
                                   &run->error);
    return aic_evaluate_dtype(parameters, &spec->layout, NULL, &arg->layout.dtype, lacking,
                              &run->error) &&
           (arg->is_chosen || !spec->value.is_given ||
            aic_evaluate_formula(&parameters->scope, spec->value, &arg->value, &run->error));
}

static void fill(void *context, void *data, size_t bytes) {
    aic_job_arg *arg = context;
    (void)bytes;
    aic_input_fill(&arg->input, &arg->layout, data, arg->fill_error);
}

static const char *full_name(aic_job_run *run, const char *name) {
    return run->parent
               ? full_name(run->parent, aic_pool_format(&run->pool, "%s.%s", run->step->name, name))
               : name;
}

static bool allocate(aic_job_run *run, aic_job_arg *arg, unsigned flags);

/* The first step to write a shared tensor allocates it, since an output is checked for bytes that
 * were never written when the next launch ends. One that is written in parts starts undefined. */
static bool place_in_shared(aic_job_run *run, aic_job_arg *arg, unsigned flags) {
    aic_job_arg *shared = arg->shared;
    if (!file_of(arg))
        shared->layout = arg->layout;
    else if (!aic_tensor_file_check(file_of(arg), &arg->layout, &run->error))
        return false;
    bool is_whole = aic_layout_bytes(&arg->layout) == aic_layout_bytes(&shared->layout);
    if (!shared->address && !allocate(run->parent, shared, is_whole ? flags : 0))
        return aic_fail(&run->error, "%s", run->parent->error.message);
    arg->address = shared->address + arg->shared_offset;
    return true;
}

static bool allocate(aic_job_run *run, aic_job_arg *arg, unsigned flags) {
    uint64_t reserved = arg->kind == AIC_ARG_WORKSPACE ? aic_reserved_workspace(run) : 0;
    if (arg->shared)
        return place_in_shared(run, arg, flags);
    if (!aic_input_prepare(&arg->input, arg->spec, &arg->layout, &run->parameters.scope,
                           &run->error))
        return false;
    arg->address = aicsim_alloc(
        run->machine, full_name(run, arg->name), reserved + aic_layout_bytes(&arg->layout),
        flags | (arg->spec->is_l2_resident ? AICSIM_L2_RESIDENT : 0), &run->error);
    if (!arg->address || !has_contents(arg))
        return arg->address != 0;
    arg->input.threads = run->request->machine.threads;
    arg->fill_error = aic_pool_array(&run->pool, 1, sizeof *arg->fill_error);
    return aicsim_fill_later(run->machine, arg->address, fill, arg, &run->error);
}

/* An operator's tensors come from a device's allocator. */
static unsigned flags_of(const aic_job_run *run, const aic_job_arg *arg) {
    return (run->spec.op.folder ? AICSIM_PAGED : 0) | (arg->is_output ? AICSIM_OUTPUT : 0) |
           (arg->kind == AIC_ARG_WORKSPACE ? AICSIM_WORKSPACE : 0);
}

static bool is_evaluated(const aic_job_arg *arg) {
    return arg->is_present && (aic_is_tensor(arg) || arg->kind == AIC_ARG_SCALAR);
}

/* From the tiling function, or from the step that writes it. */
static bool awaits_layout(const aic_job_run *run, const aic_job_arg *arg) {
    const aic_layout_spec *layout = &arg->spec->layout;
    bool is_described = run->spec.step_count ? layout->dtype.is_given || layout->has_shape
                                             : layout->dtype.is_given && layout->has_shape;
    return arg->kind == AIC_ARG_TENSOR && !has_contents(arg) && !file_of(arg) && !is_described;
}

static bool lacks_nothing(aic_job_run *run, const char *lacking) {
    return !lacking || aic_unexpected_value((aic_value){.lacking = lacking}, "", &run->error);
}

bool aic_place_inputs(aic_job_run *run) {
    for (aic_job_arg *arg = run->args; arg < run->args + run->arg_count; arg++) {
        const char *lacking = NULL;
        if (!is_evaluated(arg) || awaits_layout(run, arg))
            continue;
        if (!evaluate(run, arg, &lacking) ||
            (run->spec.step_count && !lacks_nothing(run, lacking)) ||
            (!lacking && has_contents(arg) && !allocate(run, arg, flags_of(run, arg))))
            return aic_blame(run, arg);
    }
    return true;
}

static bool place(aic_job_run *run, aic_job_arg *arg) {
    const char *lacking = NULL;
    if (!(arg->is_chosen && aic_is_tensor(arg)) && !evaluate(run, arg, &lacking))
        return false;
    return lacks_nothing(run, lacking) &&
           (!aic_is_tensor(arg) || allocate(run, arg, flags_of(run, arg)));
}

bool aic_place_the_rest(aic_job_run *run) {
    for (aic_job_arg *arg = run->args; arg < run->args + run->arg_count; arg++)
        if (is_evaluated(arg) && !arg->address && !place(run, arg))
            return aic_blame(run, arg);
    return true;
}

bool aic_read_inputs(aic_job_run *run) {
    for (aic_job_arg *arg = run->args; arg < run->args + run->arg_count; arg++)
        if (run->has_data && arg->fill_error)
            aicsim_bytes_to_read(run->machine, arg->address, 0, NULL);
    return aic_inputs_were_read(run);
}

bool aic_inputs_were_read(aic_job_run *run) {
    for (aic_job_arg *arg = run->args; arg < run->args + run->arg_count; arg++)
        if (arg->fill_error && *arg->fill_error->message)
            return aic_fail(&run->error, "argument %s: %s", arg->name, arg->fill_error->message);
    return true;
}

const void *aic_tensor_data(const aic_job_run *run, const aic_job_arg *arg) {
    return aicsim_bytes_to_read(run->machine, arg->address, aic_layout_bytes(&arg->layout), NULL);
}

const char *aic_tensor_digest(aic_job_run *run, const aic_job_arg *arg) {
    return aic_digest(&run->pool, aic_tensor_data(run, arg), aic_layout_bytes(&arg->layout));
}
