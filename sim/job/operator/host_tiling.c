#include "sim/job/operator/host_tiling.h"

#include "sim/job/build/recipe.h"
#include "sim/job/operator/folder.h"
#include "sim/job/run/arguments.h"
#include "sim/job/spec/shapes.h"
#include "sim/util/error.h"
#include "sim/util/paths.h"
#include "sim/util/places.h"

#include <string.h>

#define MAX_READ_BYTES ((uint64_t)16 << 20)
/* As operator/job_tiling.h registers the function. */
#define JOB_TYPE "Job"

static aic_job_arg *argument_named(aic_job_run *run, const char *name) {
    for (aic_job_arg *arg = run->args; arg < run->args + run->arg_count; arg++)
        if (!strcmp(arg->name, name))
            return aic_original(run, arg);
    return NULL;
}

/* The tensors of an argument are [first, end). */
static aic_job_arg *first_tensor(aic_job_arg *arg) {
    return arg + (arg->kind == AIC_ARG_LIST);
}

static aic_job_arg *end_of_tensors(aic_job_arg *arg) {
    return arg->kind == AIC_ARG_LIST ? arg + 1 + arg->spec->list_length : arg + arg->is_present;
}

static void add_shape(cJSON *tensor, const char *key, const aic_shape *shape) {
    cJSON *sizes = cJSON_AddArrayToObject(tensor, key);
    for (unsigned i = 0; i < shape->rank; i++)
        cJSON_AddItemToArray(sizes, cJSON_CreateNumber((double)shape->sizes[i]));
}

/* It serves an operator that has no shape inference. */
static void add_golden_shape(aic_job_run *run, const aic_job_arg *arg, cJSON *tensor) {
    const char *path = arg->spec->golden.path;
    aic_tensor_file file;
    if (path && (path = aic_expand_text(&run->parameters.scope, path, NULL)) &&
        aic_tensor_file_open(&file, path, arg->name, &run->pool, NULL) && file.has_header)
        add_shape(tensor, "golden_shape", &file.header.shape);
}

/* Of an output, the job may say the type, the shape, both or neither. */
static bool describe_output(aic_job_run *run, const aic_job_arg *arg, cJSON *tensor) {
    aic_layout_spec spec = arg->spec->layout;
    aic_layout layout = {0};
    const char *lacking = NULL;
    if (!spec.dtype.is_given)
        spec.dtype = (aic_formula){.is_given = true, .text = "u8"};
    if (!(spec.has_shape
              ? aic_evaluate_layout(&run->parameters, &spec, NULL, &layout, &lacking, &run->error)
              : aic_evaluate_dtype(&run->parameters, &spec, NULL, &layout.dtype, &lacking,
                                   &run->error)))
        return false;
    if (lacking)
        return aic_unexpected_value((aic_value){.lacking = lacking}, "", &run->error);
    if (arg->spec->layout.dtype.is_given)
        cJSON_AddStringToObject(tensor, "dtype", aic_dtypes[layout.dtype].operator_name);
    if (spec.has_shape)
        add_shape(tensor, "shape", &layout.shape);
    else
        add_golden_shape(run, arg, tensor);
    return true;
}

static bool describe_tensor(aic_job_run *run, const aic_job_arg *arg, bool is_read, cJSON *tensor) {
    uint64_t bytes = aic_layout_bytes(&arg->layout);
    if (arg->spec->format)
        cJSON_AddStringToObject(tensor, "format", arg->spec->format);
    if (!arg->address)
        return describe_output(run, arg, tensor);
    cJSON_AddStringToObject(tensor, "dtype", aic_dtypes[arg->layout.dtype].operator_name);
    add_shape(tensor, "shape", &arg->layout.shape);
    if (is_read && bytes > MAX_READ_BYTES)
        return aic_fail(&run->error,
                        "the host code reads its values, so it may take at most 16 MiB");
    if (is_read)
        aic_add_tensor_data(tensor, aic_tensor_data(run, arg), bytes);
    return true;
}

static bool describe_argument(aic_job_run *run, aic_job_arg *arg, const char *name, bool is_read,
                              cJSON *side) {
    cJSON *list = cJSON_AddArrayToObject(side, name);
    for (aic_job_arg *each = first_tensor(arg); each < end_of_tensors(arg); each++)
        if (!describe_tensor(run, each, is_read, aic_append_object(list)))
            return aic_blame(run, each);
    return true;
}

static bool describe_side(aic_job_run *run, const cJSON *parameters, cJSON *side) {
    const cJSON *parameter;
    cJSON_ArrayForEach (parameter, parameters) {
        const char *name = aic_member_text(parameter, "name");
        aic_job_arg *arg = argument_named(run, name);
        if (!arg)
            return aic_fail(&run->error, "the definition for this chip has %s, which the job lacks",
                            name);
        if (!describe_argument(run, arg, name, aic_member_is_on(parameter, "read"), side))
            return false;
    }
    return true;
}

static void add_attribute(aic_job_run *run, cJSON *attributes, const char *name, const char *kind,
                          aic_value value) {
    cJSON *attribute = aic_append_object(attributes);
    cJSON_AddStringToObject(attribute, "name", name);
    cJSON_AddStringToObject(attribute, "kind", kind);
    if (value.kind != AIC_UNSET)
        cJSON_AddStringToObject(attribute, "value",
                                value.kind == AIC_DTYPE ? aic_dtypes[value.integer].operator_name
                                                        : aic_value_text(&run->pool, value));
}

static aic_value value_of(aic_job_run *run, const char *name) {
    const aic_job_parameter *parameter = aic_parameter_named(&run->parameters, name, NULL);
    return parameter ? parameter->value : (aic_value){.kind = AIC_UNSET};
}

static bool describe_operator_call(aic_job_run *run, const cJSON *definition, cJSON *request) {
    const cJSON *attribute, *attributes = aic_member(definition, "attributes");
    cJSON *values = cJSON_AddArrayToObject(request, "attributes");
    cJSON_AddStringToObject(request, "type", aic_member_text(definition, "type"));
    cJSON_AddNumberToObject(request, "deterministic", value_of(run, AIC_DETERMINISTIC).real);
    cJSON_ArrayForEach (attribute, attributes) {
        const char *name = aic_member_text(attribute, "name");
        if (value_of(run, name).kind == AIC_UNSET && !aic_member_is_on(attribute, "optional"))
            return aic_fail(&run->error,
                            "the attribute %s has no value; give it with --set %s=VALUE", name,
                            name);
        add_attribute(run, values, name, aic_member_text(attribute, "kind"), value_of(run, name));
    }
    return describe_side(run, aic_member(definition, "inputs"),
                         cJSON_AddObjectToObject(request, "inputs")) &&
           describe_side(run, aic_member(definition, "outputs"),
                         cJSON_AddObjectToObject(request, "outputs"));
}

static const char *kind_of(aic_value value) {
    if (value.kind == AIC_REAL)
        return "Float";
    return value.kind == AIC_TEXT ? "String" : "Int";
}

/* Its tensors are inputs and outputs, and its parameters attributes, each in the job's order. */
static bool describe_job_call(aic_job_run *run, cJSON *request) {
    const uint64_t most_read = 64 << 10;
    cJSON *inputs = cJSON_AddObjectToObject(request, "inputs"),
          *outputs = cJSON_AddObjectToObject(request, "outputs");
    cJSON *attributes = cJSON_AddArrayToObject(request, "attributes");
    cJSON_AddStringToObject(request, "type", JOB_TYPE);
    for (const aic_job_parameter *each = run->parameters.items;
         each < run->parameters.items + run->parameters.count; each++)
        add_attribute(run, attributes, each->name, kind_of(each->value), each->value);
    for (aic_job_arg *arg = run->args; arg < run->args + run->arg_count; arg++) {
        if (arg->spec->is_in_list || (arg->kind != AIC_ARG_TENSOR && arg->kind != AIC_ARG_LIST))
            continue;
        const aic_job_arg *first =
            first_tensor(arg) < end_of_tensors(arg) ? first_tensor(arg) : arg;
        bool is_read = arg->kind == AIC_ARG_TENSOR && aic_layout_bytes(&arg->layout) <= most_read;
        if (((first->address || !first->is_output) &&
             !describe_argument(run, arg, arg->name, is_read, inputs)) ||
            (first->is_output && !describe_argument(run, arg, arg->name, false, outputs)))
            return false;
    }
    return true;
}

/* The runtime fills such an output before the launch. */
static bool fill_with(aic_job_run *run, aic_job_arg *arg, double value) {
    aic_arg_spec *spec = aic_pool_array(&run->pool, 1, sizeof *spec);
    aic_formula *start = aic_pool_array(&run->pool, 1, sizeof *start);
    *start = (aic_formula){.is_given = true, .number = value};
    *spec = *arg->spec;
    spec->input = (aic_input_spec){.kind = AIC_INPUT_SEQUENCE, .values = {true, start, 1}};
    arg->spec = spec;
    return aic_input_open(&arg->input, spec, NULL, &run->parameters.scope, &run->error);
}

static bool take_output(aic_job_run *run, aic_job_arg *arg, const cJSON *tensor) {
    const cJSON *size, *shape = aic_member(tensor, "shape");
    arg->is_chosen = true;
    arg->layout = (aic_layout){.dtype = aic_operator_dtype(aic_member_text(tensor, "dtype"))};
    if (!arg->layout.dtype)
        return aic_fail(&run->error, "its type is %s, which jobs do not have",
                        aic_member_text(tensor, "dtype"));
    cJSON_ArrayForEach (size, shape)
        if (!aic_shape_append(&arg->layout.shape, (uint64_t)size->valuedouble, &run->error))
            return false;
    return !aic_member(tensor, "fill") || fill_with(run, arg, aic_member_number(tensor, "fill"));
}

static bool take_outputs(aic_job_run *run, const cJSON *outputs) {
    const cJSON *list, *tensor;
    cJSON_ArrayForEach (list, outputs) {
        aic_job_arg *arg = first_tensor(argument_named(run, list->string));
        cJSON_ArrayForEach (tensor, list) {
            if (aic_member_is_on(tensor, "is_shaped_by_kernel"))
                aic_words_add(&run->pool, &run->spec.op.shaped_by_kernel, arg->name);
            if (aic_member_is_on(tensor, "is_guessed"))
                aic_words_add(&run->pool, &run->spec.op.guessed, arg->name);
            if (!arg->address && !take_output(run, arg, tensor))
                return aic_blame(run, arg);
            arg++;
        }
    }
    return true;
}

static void note(const aic_job_run *run, const char *text) {
    if (run->request->diagnostics)
        fprintf(run->request->diagnostics, "note: %s\n", text);
}

static bool take_tiling(aic_job_run *run, const aic_operator_tiling *tiling, const cJSON *reply) {
    if (aic_member_text(reply, "note"))
        note(run, aic_member_text(reply, "note"));
    if (!tiling->blocks && !tiling->has_nothing_to_do && run->spec.op.folder)
        return aic_fail(&run->error, "the tiling function has set no blocks");
    run->tiling_data = tiling->data;
    run->tiling_bytes = tiling->data_bytes;
    run->launch.blocks = tiling->blocks ? tiling->blocks : run->launch.blocks;
    run->launch.tiling_key = tiling->key ? tiling->key : run->launch.tiling_key;
    run->launch.cores = run->launch.cores ? run->launch.cores : tiling->cores;
    for (aic_job_arg *arg = run->args; arg < run->args + run->arg_count; arg++)
        if (arg->kind == AIC_ARG_WORKSPACE && !arg->spec->value.is_given) {
            arg->is_chosen = true;
            arg->layout = (aic_layout){AIC_U8, {1, {tiling->workspace_bytes}}};
        }
    return take_outputs(run, aic_member(reply, "outputs"));
}

static bool plan_function(aic_job_run *run, aic_project *project) {
    aic_pool *pool = &run->pool;
    aic_words sources;
    char room[PATH_MAX];
    if (!aic_expand_words(&run->parameters.scope, run->spec.op.host_sources, &sources, &run->error))
        return aic_fail_at(&run->error, "source");
    if (!sources.count || !run->spec.op.host_function)
        return aic_fail(&run->error,
                        "a tiling function for the host needs a \"function\" and a \"source\"");
    const char *first = aic_absolute_path(pool, sources.items[0]);
    project->folder = aic_folder_of(pool, first);
    aic_words_format(pool, &project->sources, "%s/sdk/include/operator/job_tiling.h",
                     aic_data_folder(room));
    for (size_t i = 1; i < sources.count; i++)
        aic_words_add(pool, &project->sources, aic_absolute_path(pool, sources.items[i]));
    aic_words_format(pool, &project->options, "-DAIC_TILING_SOURCE=\"%s\"", first);
    aic_words_format(pool, &project->options, "-DAIC_TILING_FUNCTION=%s",
                     run->spec.op.host_function);
    return true;
}

static bool plan_project(aic_job_run *run, aic_project *project) {
    const aic_operator_spec *op = &run->spec.op;
    aic_words includes;
    bool is_listed;
    *project = (aic_project){
        .folder = op->folder, .type = op->type, .diagnostics = run->request->diagnostics};
    if (!(project->soc = aic_soc_of(run->chip, op->socs, &is_listed, &run->pool, &run->error)) ||
        !aic_expand_words(&run->parameters.scope, run->spec.includes, &includes, &run->error) ||
        !aic_add_defines(&project->options, run->spec.defines, &run->parameters.scope, &run->error))
        return false;
    if (op->folder && !is_listed)
        note(run,
             aic_pool_format(&run->pool,
                             "the definition lists no chip that is modelled, so this runs on %s",
                             aicsim_chip_name(run->chip)));
    for (size_t i = 0; i < includes.count; i++)
        aic_words_add(&run->pool, &project->includes,
                      aic_absolute_path(&run->pool, includes.items[i]));
    return op->folder || plan_function(run, project);
}

bool aic_tile_on_host(aic_job_run *run, aic_operator_tiling *tiling) {
    aic_project project;
    cJSON *built = plan_project(run, &project)
                       ? aic_build_project(&project, &run->pool, &run->files, &run->error)
                       : NULL;
    cJSON *request = cJSON_CreateObject(), *reply = NULL;
    if (built &&
        (run->spec.op.folder ? describe_operator_call(run, aic_member(built, "definition"), request)
                             : describe_job_call(run, request)) &&
        aic_inputs_were_read(run) &&
        !(reply = aic_tile_operator(built, run->chip, project.soc, request,
                                    run->request->diagnostics, tiling, &run->pool, &run->error)))
        aic_fail_at(&run->error, "on chip %s", aicsim_chip_name(run->chip));
    bool ok = reply && take_tiling(run, tiling, reply);
    cJSON_Delete(built);
    cJSON_Delete(request);
    cJSON_Delete(reply);
    return ok;
}

/* The first word has the rank, and its top bit says whether words take 64 bits and not 32. */
static bool read_shape(const uint64_t *words, aic_shape *shape, aicsim_error *error) {
    const uint32_t is_wide = 1U << 31;
    uint32_t narrow[2 * AIC_WORDS_PER_SHAPE];
    memcpy(narrow, words, sizeof narrow);
    uint32_t rank = narrow[0] & ~is_wide;
    bool has_wide_words = (narrow[0] & is_wide) || !narrow[1];
    *shape = (aic_shape){0};
    for (uint32_t i = 1; i <= rank && rank < AIC_WORDS_PER_SHAPE; i++)
        if (!aic_shape_append(shape, has_wide_words ? words[i] : narrow[i], error))
            return false;
    return rank < AIC_WORDS_PER_SHAPE || aic_fail(error, "the kernel gives it %u dimensions", rank);
}

static bool take_computed_shapes(aic_job_run *run) {
    aic_words names = run->spec.op.shaped_by_kernel;
    const aic_job_arg *shapes = argument_named(run, AIC_SHAPES_ARGUMENT);
    const uint64_t *words = shapes && run->has_data ? aic_tensor_data(run, shapes) : NULL;
    for (size_t i = 0; words && i < names.count && i < shapes->layout.shape.sizes[0];
         i++, words += AIC_WORDS_PER_SHAPE) {
        aic_job_arg *arg = argument_named(run, names.items[i]);
        aic_shape shape;
        if (!read_shape(words, &shape, &run->error))
            return aic_blame(run, arg);
        if (aic_shape_elements(&shape) > aic_shape_elements(&arg->layout.shape))
            return aic_fail(&run->error, "the kernel gives %s the shape %s, but it has room for %s",
                            arg->name, aic_shape_text(&run->pool, &shape),
                            aic_shape_text(&run->pool, &arg->layout.shape));
        arg->layout.shape = shape;
    }
    return true;
}

/* The guessed output that the kernel runs past or does not fill, by this finding. */
static const char *disproved_guess(aic_job_run *run, const cJSON *finding) {
    aic_words names = run->spec.op.guessed;
    bool is_of_size = !strcmp(aic_member_text(finding, "kind"), "bounds") ||
                      strstr(aic_member_text(finding, "message"), "are never written");
    if (!is_of_size || strcmp(aic_member_text(finding, "severity"), "error") != 0)
        return NULL;
    for (size_t i = 0; i < names.count; i++)
        if (strstr(aic_member_text(finding, "message"),
                   aic_pool_format(&run->pool, "'%s'", names.items[i])))
            return names.items[i];
    return NULL;
}

bool aic_settle_shapes(aic_job_run *run, aicsim_status status) {
    if (status != AICSIM_FAULT || !run->spec.op.guessed.count)
        return status != AICSIM_OK || take_computed_shapes(run);
    cJSON *report = cJSON_Parse(aic_pool_adopt(&run->pool, aicsim_report_json(run->machine)));
    const cJSON *finding, *findings = aic_member(report, "findings");
    const char *name = NULL;
    cJSON_ArrayForEach (finding, findings)
        name = name ? name : disproved_guess(run, finding);
    cJSON_Delete(report);
    return !name ||
           aic_fail(&run->error,
                    "the kernel does not write %s in the shape that was guessed; give it with "
                    "--set %s.shape=...",
                    name, name);
}
