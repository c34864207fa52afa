#include "sim/job/spec/reading.h"
#include "sim/util/error.h"
#include "sim/util/paths.h"

#include <string.h>

typedef struct {
    aic_job_spec *spec;
    bool has_steps;
    aic_pool *pool;
    aicsim_error *error;
} reader;

/* The keys that each kind of argument may have, besides those that all may. */
static const struct {
    const char *name;
    const char *keys;
} kinds[] = {
    [AIC_ARG_TENSOR] =
        {"a tensor",
         " dtype shape input output golden digest rtol atol when by_value "
         "l2_resident max_differing max_mean_error is_from_caller supplied format optional "},
    [AIC_ARG_WORKSPACE] = {"a workspace", " workspace when l2_resident "},
    [AIC_ARG_SCALAR] = {"a scalar", " dtype value "},
    [AIC_ARG_TILING] = {"tiling data", " tiling by_value "},
    [AIC_ARG_STRUCT] = {"a struct", " struct fields tiling "},
    [AIC_ARG_LIST] = {"a tensor list", " list each count "},
    [AIC_ARG_ALIAS] = {"another name for a tensor", " same_as "},
};

static bool is_left_out(const cJSON *item) {
    return cJSON_IsFalse(aic_member(item, "when")) && !aic_member(item, "dtype");
}

static aic_arg_kind kind_of(const cJSON *item) {
    if (aic_member(item, "list"))
        return AIC_ARG_LIST;
    if (aic_member(item, "same_as"))
        return AIC_ARG_ALIAS;
    if (aic_member(item, "struct") || aic_member(item, "fields"))
        return AIC_ARG_STRUCT;
    if (aic_member_is_on(item, "tiling"))
        return AIC_ARG_TILING;
    if (aic_member_is_on(item, "workspace"))
        return AIC_ARG_WORKSPACE;
    bool is_tensor = aic_member(item, "shape") || aic_member(item, "input") ||
                     aic_member_is_on(item, "output") || is_left_out(item);
    return is_tensor && !aic_member(item, "value") ? AIC_ARG_TENSOR : AIC_ARG_SCALAR;
}

static aic_dimension dimension_of(aic_pool *pool, aic_formula size) {
    const char *text = size.text ? size.text : "";
    const char *mark = aic_ends_with(text, "...") ? "..." : "?";
    if (!aic_ends_with(text, mark))
        return (aic_dimension){AIC_FIXED_SIZE, size};
    size.text = aic_pool_format(pool, "%.*s", (int)(strlen(text) - strlen(mark)), text);
    return (aic_dimension){*mark == '?' ? AIC_OPTIONAL_SIZE : AIC_OTHER_SIZES, size};
}

aic_layout_spec aic_read_layout_spec(aic_pool *pool, const cJSON *object) {
    aic_formulas sizes = aic_read_formulas(pool, object, "shape");
    aic_layout_spec layout = {aic_read_formula(pool, object, "dtype"), sizes.is_given,
                              aic_pool_array(pool, sizes.count, sizeof(aic_dimension)),
                              sizes.count};
    for (size_t i = 0; i < sizes.count; i++)
        layout.dimensions[i] = dimension_of(pool, sizes.items[i]);
    return layout;
}

static aic_golden_spec golden_of(aic_pool *pool, const cJSON *item) {
    return (aic_golden_spec){.path = aic_read_text(pool, item, "golden"),
                             .is_recorded = cJSON_IsTrue(aic_member(item, "golden")),
                             .digest = aic_read_text(pool, item, "digest"),
                             .rtol = aic_read_formula(pool, item, "rtol"),
                             .atol = aic_read_formula(pool, item, "atol"),
                             .max_differing = aic_read_formula(pool, item, "max_differing"),
                             .max_mean_error = aic_read_formula(pool, item, "max_mean_error")};
}

static aic_field_spec field_of(aic_pool *pool, const cJSON *item) {
    aic_field_spec field = {.name = aic_pool_text(pool, item->string),
                            .value = aic_formula_of(pool, item)};
    if (!cJSON_IsObject(item) && !cJSON_IsArray(item))
        return field;
    field.kind = cJSON_IsObject(item) ? AIC_FIELD_STRUCT : AIC_FIELD_ARRAY;
    field.parts = aic_pool_array(pool, cJSON_GetArraySize(item), sizeof field);
    for (const cJSON *part = item->child; part; part = part->next)
        field.parts[field.part_count++] = field_of(pool, part);
    return field;
}

static bool find_original(reader *in, aic_arg_spec *alias, const char *name) {
    for (alias->original = 0; &in->spec->args[alias->original] < alias; alias->original++) {
        const aic_arg_spec *other = &in->spec->args[alias->original];
        if (!strcmp(other->name, name) &&
            (other->kind == AIC_ARG_TENSOR || other->kind == AIC_ARG_LIST))
            return true;
    }
    return aic_fail(in->error, "\"same_as\" must name an earlier tensor or list");
}

static bool keys_suit_kind(reader *in, aic_arg_spec *arg, const cJSON *item) {
    const cJSON *member;
    cJSON_ArrayForEach (member, item) {
        const char *word = aic_pool_format(in->pool, " %s ", member->string);
        if (!strstr(" name description passed ", word) && !strstr(kinds[arg->kind].keys, word) &&
            !cJSON_IsFalse(member))
            return aic_fail(in->error, "%s takes no \"%s\"", kinds[arg->kind].name, member->string);
    }
    if (arg->kind != AIC_ARG_TENSOR && (arg->is_in_list || in->has_steps))
        return aic_fail(in->error, "%s holds only tensors",
                        arg->is_in_list ? "a list" : "a job with steps");
    if (arg->kind == AIC_ARG_ALIAS)
        return find_original(in, arg, aic_member_text(item, "same_as"));
    if (arg->kind != AIC_ARG_TENSOR || arg->is_output)
        return true;
    if (aic_member_is_on(item, "golden") || aic_member(item, "digest"))
        return aic_fail(in->error, "only an output has a golden; add \"output\": true");
    return aic_member(item, "input") || is_left_out(item) || in->has_steps ||
           aic_fail(in->error, "a tensor needs an \"input\" or \"output\": true");
}

/* Outputs are written to files of their name. */
static bool name_is_usable(reader *in, const aic_arg_spec *arg) {
    if (!arg->name || !*arg->name || strlen(arg->name) >= AIC_NAME_BYTES || strchr(arg->name, '/'))
        return aic_fail(in->error, "args[%zu] needs a \"name\" of 1 to %d bytes, without '/'",
                        arg->original, AIC_NAME_BYTES - 1);
    for (const aic_arg_spec *earlier = in->spec->args; earlier < arg; earlier++)
        if (!strcmp(earlier->name, arg->name))
            return aic_fail(in->error, "two arguments are named '%s'", arg->name);
    return true;
}

static aic_arg_spec argument_of(aic_pool *pool, const cJSON *item) {
    const cJSON *fields = aic_member(item, "fields"), *workspace = aic_member(item, "workspace");
    aic_arg_spec arg = {.name = aic_read_text(pool, item, "name"),
                        .description = aic_read_text(pool, item, "description"),
                        .kind = kind_of(item),
                        .when = aic_read_formula(pool, item, "when"),
                        .is_output = aic_member_is_on(item, "output"),
                        .is_passed = !cJSON_IsFalse(aic_member(item, "passed")),
                        .is_by_value = aic_member_is_on(item, "by_value"),
                        .is_l2_resident = aic_member_is_on(item, "l2_resident"),
                        .layout = aic_read_layout_spec(pool, item),
                        .format = aic_read_text(pool, item, "format"),
                        .golden = golden_of(pool, item),
                        .value = aic_read_formula(pool, item, "value"),
                        .struct_name = aic_read_text(pool, item, "struct"),
                        .fields = fields ? field_of(pool, fields)
                                         : (aic_field_spec){.kind = AIC_FIELD_STRUCT},
                        .list_length = cJSON_GetArraySize(aic_member(item, "list"))};
    if (aic_member_is_on(item, "optional") && cJSON_IsTrue(aic_member(item, "input")) &&
        !aic_member(item, "is_from_caller"))
        arg.when = (aic_formula){.is_given = true, .number = false};
    if (arg.kind == AIC_ARG_STRUCT)
        arg.is_by_value = !aic_member_is_on(item, "tiling");
    if (arg.kind == AIC_ARG_WORKSPACE && !cJSON_IsTrue(workspace))
        arg.value = aic_formula_of(pool, workspace);
    return arg;
}

static bool add_arguments(reader *in, const cJSON *items, bool is_in_list) {
    aic_job_spec *spec = in->spec;
    const cJSON *item;
    cJSON_ArrayForEach (item, items) {
        if (spec->arg_count == AIC_MAX_JOB_ARGUMENTS)
            return aic_fail(in->error, "a job may have at most %d arguments",
                            AIC_MAX_JOB_ARGUMENTS);
        spec->args = aic_pool_grow(in->pool, spec->args, spec->arg_count, sizeof *spec->args);
        aic_arg_spec *arg = &spec->args[spec->arg_count];
        *arg = argument_of(in->pool, item);
        arg->is_in_list = is_in_list;
        arg->original = spec->arg_count++;
        if (!name_is_usable(in, arg))
            return false;
        if (!keys_suit_kind(in, arg, item) ||
            !aic_read_input_spec(&arg->input, item, in->pool, in->error))
            return aic_fail_at(in->error, "argument %s", arg->name);
        if (!add_arguments(in, aic_member(item, "list"), true))
            return false;
    }
    return true;
}

bool aic_read_arg_specs(aic_job_spec *spec, const cJSON *document, aic_pool *pool,
                        aicsim_error *error) {
    return add_arguments(&(reader){spec, aic_member(document, "steps") != NULL, pool, error},
                         aic_member(document, "args"), false);
}
