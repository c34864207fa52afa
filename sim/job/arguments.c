#include "sim/job/arguments.h"

#include "sim/job/digest.h"
#include "sim/job/operator/operator.h"
#include "sim/job/overlay.h"
#include "sim/job/shapes.h"
#include "sim/util/error.h"

#include <string.h>

/* The keys that each kind of argument may have, besides those that all may. */
static const struct {
    const char *name;
    const char *keys;
} kinds[] = {
    [AIC_ARG_TENSOR] = {"a tensor",
                        " dtype shape input output golden digest rtol atol when by_value "
                        "l2_resident is_required "},
    [AIC_ARG_WORKSPACE] = {"a workspace", " workspace when l2_resident "},
    [AIC_ARG_SCALAR] = {"a scalar", " dtype value "},
    [AIC_ARG_TILING] = {"tiling data", " tiling by_value "},
    [AIC_ARG_STRUCT] = {"a struct", " struct fields tiling "},
    [AIC_ARG_LIST] = {"a tensor list", " list "},
    [AIC_ARG_ALIAS] = {"another name for a tensor", " same_as "},
};

bool aic_blame(aic_job_run *run, const aic_job_arg *arg) {
    return aic_fail_at(&run->error, "argument %s", arg->name);
}

static bool is_left_out(const cJSON *spec) {
    return cJSON_IsFalse(aic_member(spec, "when")) && !aic_member(spec, "dtype");
}

static aic_arg_kind kind_of(const cJSON *spec) {
    if (aic_member(spec, "list"))
        return AIC_ARG_LIST;
    if (aic_member(spec, "same_as"))
        return AIC_ARG_ALIAS;
    if (aic_member(spec, "struct") || aic_member(spec, "fields"))
        return AIC_ARG_STRUCT;
    if (aic_member_is_on(spec, "tiling"))
        return AIC_ARG_TILING;
    if (aic_member_is_on(spec, "workspace"))
        return AIC_ARG_WORKSPACE;
    bool is_tensor = aic_member(spec, "shape") || aic_member(spec, "input") ||
                     aic_member_is_on(spec, "output") || is_left_out(spec);
    return is_tensor && !aic_member(spec, "value") ? AIC_ARG_TENSOR : AIC_ARG_SCALAR;
}

aic_job_arg *aic_original(const aic_job_run *run, const aic_job_arg *arg) {
    const char *name =
        arg->kind == AIC_ARG_ALIAS ? aic_member_text(arg->spec, "same_as") : arg->name;
    for (aic_job_arg *other = run->args; other <= arg; other++)
        if (!strcmp(other->name, name))
            return other;
    return NULL;
}

static bool alias_is_valid(aic_job_run *run, const aic_job_arg *alias) {
    const aic_job_arg *original = aic_original(run, alias);
    return (original && (original->kind == AIC_ARG_TENSOR || original->kind == AIC_ARG_LIST)) ||
           aic_fail(&run->error, "\"same_as\" must name an earlier tensor or list");
}

static bool keys_suit_kind(aic_job_run *run, const aic_job_arg *arg) {
    const cJSON *member;
    cJSON_ArrayForEach (member, arg->spec) {
        const char *word = aic_pool_format(&run->pool, " %s ", member->string);
        if (!strstr(" name description passed ", word) && !strstr(kinds[arg->kind].keys, word) &&
            !cJSON_IsFalse(member))
            return aic_fail(&run->error, "%s takes no \"%s\"", kinds[arg->kind].name,
                            member->string);
    }
    if (arg->is_in_list && arg->kind != AIC_ARG_TENSOR)
        return aic_fail(&run->error, "a list holds only tensors");
    if (arg->kind == AIC_ARG_ALIAS)
        return alias_is_valid(run, arg);
    if (arg->kind != AIC_ARG_TENSOR || arg->is_output)
        return true;
    if (aic_member_is_on(arg->spec, "golden") || aic_member(arg->spec, "digest"))
        return aic_fail(&run->error, "only an output has a golden; add \"output\": true");
    return aic_member(arg->spec, "input") || is_left_out(arg->spec) ||
           aic_fail(&run->error, "a tensor needs an \"input\" or \"output\": true");
}

/* Outputs are written to files of their name. */
static bool name_is_usable(aic_job_run *run, const aic_job_arg *arg) {
    if (!arg->name || !*arg->name || strlen(arg->name) >= AIC_NAME_BYTES || strchr(arg->name, '/'))
        return aic_fail(&run->error, "args[%zu] needs a \"name\" of 1 to %d bytes, without '/'",
                        (size_t)(arg - run->args), AIC_NAME_BYTES - 1);
    for (const aic_job_arg *earlier = run->args; earlier < arg; earlier++)
        if (!strcmp(earlier->name, arg->name))
            return aic_fail(&run->error, "two arguments are named '%s'", arg->name);
    return true;
}

static bool add_arguments(aic_job_run *run, const cJSON *specs, bool is_in_list) {
    const cJSON *spec;
    cJSON_ArrayForEach (spec, specs) {
        const cJSON *list = aic_member(spec, "list");
        aic_job_arg *arg = &run->args[run->arg_count++];
        *arg = (aic_job_arg){.name = aic_member_text(spec, "name"),
                             .spec = spec,
                             .kind = kind_of(spec),
                             .is_present = true,
                             .is_output = aic_member_is_on(spec, "output"),
                             .list_length = cJSON_GetArraySize(list),
                             .is_in_list = is_in_list};
        if (!name_is_usable(run, arg) || !(keys_suit_kind(run, arg) || aic_blame(run, arg)) ||
            !add_arguments(run, list, true))
            return false;
    }
    return true;
}

static bool decide_presence(aic_job_run *run, aic_job_arg *arg) {
    const cJSON *when = aic_member(arg->spec, "when");
    aic_value holds;
    if (!when)
        return true;
    if (!aic_evaluate_json(&run->parameters.scope, when, &holds, &run->error) ||
        !(aic_is_number(holds) || aic_unexpected_value(holds, "true or false", &run->error)))
        return aic_fail_at(&run->error, "when");
    arg->is_present = holds.real != 0;
    return arg->is_present || !aic_member(arg->spec, "is_required") ||
           aic_fail(&run->error, "--in gives it, but the job uses it only when %s",
                    cJSON_IsString(when) ? when->valuestring : "told to");
}

static bool has_shape_of_its_own(const aic_job_arg *arg) {
    return arg->input.kind == AIC_INPUT_FILE ||
           (arg->input.kind == AIC_INPUT_VALUES &&
            (arg->input.file.header.shape.rank > 1 ||
             cJSON_GetArraySize(aic_member(arg->spec, "shape")) <= 1));
}

static bool open_input(aic_job_run *run, aic_job_arg *arg) {
    const cJSON *item = aic_member(arg->spec, "input");
    if (!item || !arg->is_present)
        return true;
    if (cJSON_IsTrue(item))
        return aic_fail(&run->error, "it has no contents; give them with --in %s=FILE", arg->name);
    if (!aic_input_open(&arg->input, item, &run->parameters.scope, &run->error))
        return false;
    if (arg->input.kind == AIC_INPUT_FILE)
        aic_words_add(&run->pool, &run->files, arg->input.file.path);
    return !has_shape_of_its_own(arg) ||
           aic_infer_parameters(&run->parameters, arg->spec, &arg->input.file, &run->error);
}

bool aic_read_arguments(aic_job_run *run) {
    const cJSON *specs = aic_member(run->document, "args"), *spec;
    size_t count = 0;
    cJSON_ArrayForEach (spec, specs)
        count += 1 + cJSON_GetArraySize(aic_member(spec, "list"));
    if (count > AIC_MAX_JOB_ARGUMENTS)
        return aic_fail(&run->error, "a job may have at most %d arguments", AIC_MAX_JOB_ARGUMENTS);
    run->args = aic_pool_array(&run->pool, count, sizeof *run->args);
    if (!add_arguments(run, specs, false))
        return false;
    for (aic_job_arg *arg = run->args; arg < run->args + run->arg_count; arg++)
        if (!decide_presence(run, arg) || !open_input(run, arg))
            return aic_blame(run, arg);
    return aic_parameters_check(&run->parameters, &run->error);
}

static bool size_workspace(aic_job_run *run, aic_job_arg *arg, const char **lacking) {
    const cJSON *item = aic_member(arg->spec, "workspace");
    aic_value value = aic_integer_value(0);
    uint64_t bytes;
    arg->layout = (aic_layout){.dtype = AIC_U8};
    if (!cJSON_IsTrue(item) &&
        !aic_evaluate_json(&run->parameters.scope, item, &value, &run->error))
        return false;
    *lacking = value.lacking;
    return *lacking || (aic_value_to_count(value, &bytes, &run->error) &&
                        aic_shape_append(&arg->layout.shape, bytes, &run->error));
}

static bool evaluate(aic_job_run *run, aic_job_arg *arg, const char **lacking) {
    aic_job_parameters *parameters = &run->parameters;
    const cJSON *value = aic_member(arg->spec, "value");
    if (arg->kind == AIC_ARG_WORKSPACE)
        return size_workspace(run, arg, lacking);
    if (arg->kind == AIC_ARG_TENSOR)
        return aic_evaluate_layout(parameters, arg->spec,
                                   has_shape_of_its_own(arg) ? &arg->input.file : NULL,
                                   &arg->layout, lacking, &run->error);
    return aic_evaluate_dtype(parameters, arg->spec, NULL, &arg->layout.dtype, lacking,
                              &run->error) &&
           (arg->is_chosen || !value ||
            aic_evaluate_json(&parameters->scope, value, &arg->value, &run->error));
}

static void fill(void *context, void *data, size_t bytes) {
    aic_job_arg *arg = context;
    (void)bytes;
    aic_input_fill(&arg->input, &arg->layout, data, arg->fill_error);
}

static bool allocate(aic_job_run *run, aic_job_arg *arg) {
    unsigned flags = (arg->is_output ? AICSIM_OUTPUT : 0) |
                     (arg->kind == AIC_ARG_WORKSPACE ? AICSIM_WORKSPACE : 0) |
                     (aic_member_is_on(arg->spec, "l2_resident") ? AICSIM_L2_RESIDENT : 0);
    uint64_t reserved =
        arg->kind == AIC_ARG_WORKSPACE && aic_is_operator(run) ? AIC_SYSTEM_WORKSPACE_BYTES : 0;
    if (!aic_input_prepare(&arg->input, aic_member(arg->spec, "input"), arg->name, &arg->layout,
                           &run->parameters.scope, &run->error))
        return false;
    arg->address = aicsim_alloc(run->machine, arg->name, reserved + aic_layout_bytes(&arg->layout),
                                flags, &run->error);
    if (!arg->address || arg->input.kind == AIC_INPUT_NONE)
        return arg->address != 0;
    arg->input.threads = run->request->machine.threads;
    arg->fill_error = aic_pool_array(&run->pool, 1, sizeof *arg->fill_error);
    return aicsim_fill_later(run->machine, arg->address, fill, arg, &run->error);
}

static bool is_evaluated(const aic_job_arg *arg) {
    return arg->is_present && (aic_is_tensor(arg) || arg->kind == AIC_ARG_SCALAR);
}

static bool awaits_tiling(const aic_job_arg *arg) {
    return arg->kind == AIC_ARG_TENSOR && arg->input.kind == AIC_INPUT_NONE &&
           !(aic_member(arg->spec, "dtype") && aic_member(arg->spec, "shape"));
}

bool aic_place_inputs(aic_job_run *run) {
    for (aic_job_arg *arg = run->args; arg < run->args + run->arg_count; arg++) {
        const char *lacking = NULL;
        if (!is_evaluated(arg) || awaits_tiling(arg))
            continue;
        if (!evaluate(run, arg, &lacking) ||
            (!lacking && arg->input.kind != AIC_INPUT_NONE && !allocate(run, arg)))
            return aic_blame(run, arg);
    }
    return true;
}

static bool place(aic_job_run *run, aic_job_arg *arg) {
    const char *lacking = NULL;
    if (!(arg->is_chosen && aic_is_tensor(arg)) && !evaluate(run, arg, &lacking))
        return false;
    if (lacking)
        return aic_unexpected_value((aic_value){.lacking = lacking}, "", &run->error);
    return !aic_is_tensor(arg) || allocate(run, arg);
}

bool aic_place_the_rest(aic_job_run *run) {
    for (aic_job_arg *arg = run->args; arg < run->args + run->arg_count; arg++) {
        if (is_evaluated(arg) && !arg->address && !place(run, arg))
            return aic_blame(run, arg);
        /* Reading an input now, and not in the middle of the launch, finds its errors first. */
        if (run->has_data && arg->fill_error)
            aicsim_bytes_to_read(run->machine, arg->address, 0, NULL);
    }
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
