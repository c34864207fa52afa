#include "sim/job/operator/folder.h"

#include "sim/job/operator/project/project.h"
#include "sim/util/error.h"
#include "sim/util/paths.h"

#include <stdlib.h>
#include <string.h>

aic_dtype aic_operator_dtype(const char *name) {
    for (aic_dtype dtype = AIC_NONE + 1; name && dtype < AIC_DTYPE_COUNT; dtype++)
        if (!strcmp(name, aic_dtypes[dtype].operator_name))
            return dtype;
    return AIC_NONE;
}

/* FOLDER or FOLDER:TYPE. */
static const char *folder_in(aic_pool *pool, const char *path, const char **type) {
    const char *colon = aic_is_folder(path) ? NULL : strrchr(path, ':');
    *type = colon ? colon + 1 : NULL;
    return colon ? aic_pool_format(pool, "%.*s", (int)(colon - path), path) : path;
}

static bool takes(const char *path) {
    aic_pool pool = {0};
    const char *type, *folder = folder_in(&pool, path, &type);
    bool is_operator = aic_is_folder(aic_path_in(&pool, folder, "op_host")) &&
                       aic_is_folder(aic_path_in(&pool, folder, "op_kernel"));
    aic_pool_free(&pool);
    return is_operator;
}

static const cJSON *named(const cJSON *list, const char *name) {
    const cJSON *item;
    cJSON_ArrayForEach (item, list)
        if (!strcmp(aic_member_text(item, "name"), name))
            return item;
    return NULL;
}

static const char *described(aic_pool *pool, const char *kind, const cJSON *item) {
    const char *comment = aic_member_text(item, "comment");
    return aic_pool_format(pool, "%s%s%s", kind, *comment ? "; " : "", comment);
}

static cJSON *add_argument(cJSON *args, const char *name) {
    cJSON *arg = aic_append_object(args);
    cJSON_AddStringToObject(arg, "name", name);
    return arg;
}

static cJSON *add_tensors(aic_pool *pool, cJSON *args, const cJSON *parameter) {
    cJSON *arg = add_argument(args, aic_member_text(parameter, "name"));
    const cJSON *type, *types = aic_member(parameter, "types");
    aic_words names = {0};
    cJSON_ArrayForEach (type, types)
        if (aic_operator_dtype(type->valuestring))
            aic_words_add(pool, &names, aic_dtypes[aic_operator_dtype(type->valuestring)].name);
    cJSON_AddStringToObject(arg, "description",
                            described(pool, aic_words_join(pool, names, ", "), parameter));
    if (!aic_member_is_on(parameter, "list"))
        return arg;
    cJSON_AddArrayToObject(arg, "list");
    return cJSON_AddObjectToObject(arg, "each");
}

static void add_inputs(aic_pool *pool, cJSON *args, const cJSON *definition) {
    const cJSON *outputs = aic_member(definition, "outputs");
    const cJSON *input, *inputs = aic_member(definition, "inputs");
    cJSON_ArrayForEach (input, inputs) {
        cJSON *tensor = add_tensors(pool, args, input);
        cJSON_AddTrueToObject(tensor, "input");
        cJSON_AddBoolToObject(tensor, "optional", aic_member_is_on(input, "optional"));
        /* An operator that has no outputs works on its first input. */
        cJSON_AddBoolToObject(tensor, "output",
                              cJSON_GetArraySize(outputs)
                                  ? named(outputs, aic_member_text(input, "name")) != NULL
                                  : input == inputs->child);
    }
}

/* The caller of an operator knows how many outputs it wants, and the definition does not say. */
static cJSON *usual_length(const cJSON *definition) {
    static const char *const counts[] = {"num_split", "num", "num_outputs", "num_partitions",
                                         "chunks"};
    const cJSON *input, *inputs = aic_member(definition, "inputs");
    cJSON *names = cJSON_CreateArray();
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
        if (named(aic_member(definition, "attributes"), counts[i]))
            cJSON_AddItemToArray(names, cJSON_CreateString(counts[i]));
    cJSON_ArrayForEach (input, inputs)
        if (aic_member_is_on(input, "list"))
            cJSON_AddItemToArray(names, cJSON_CreateString(aic_member_text(input, "name")));
    cJSON *first = cJSON_DetachItemFromArray(names, 0);
    cJSON_Delete(names);
    return first ? first : cJSON_CreateNumber(1);
}

static void add_outputs(aic_pool *pool, cJSON *args, const cJSON *definition) {
    const cJSON *output, *outputs = aic_member(definition, "outputs");
    int shapes = 0;
    cJSON_ArrayForEach (output, outputs) {
        const char *name = aic_member_text(output, "name");
        shapes += aic_member_is_on(output, "shaped_by_kernel");
        if (named(aic_member(definition, "inputs"), name)) {
            cJSON_AddStringToObject(
                add_argument(args, aic_pool_format(pool, "%s" AIC_IN_PLACE, name)), "same_as",
                name);
            continue;
        }
        cJSON_AddTrueToObject(add_tensors(pool, args, output), "output");
        if (aic_member_is_on(output, "list"))
            aic_set_member(cJSON_GetArrayItem(args, cJSON_GetArraySize(args) - 1), "count",
                           usual_length(definition));
    }
    if (!shapes)
        return;
    cJSON *arg = add_argument(args, AIC_SHAPES_ARGUMENT);
    cJSON_AddStringToObject(arg, "dtype", "u64");
    /* Some kernels describe every output there, and a device's allocation has room for that. */
    shapes = cJSON_GetArraySize(aic_member(definition, "outputs"));
    aic_set_member(arg, "shape",
                   cJSON_CreateIntArray((const int[]){shapes, AIC_WORDS_PER_SHAPE}, 2));
    cJSON_AddNumberToObject(cJSON_AddObjectToObject(arg, "input"), "fill", 0);
}

static void add_parameters(aic_pool *pool, cJSON *parameters, const cJSON *definition) {
    const cJSON *attribute, *attributes = aic_member(definition, "attributes");
    cJSON_ArrayForEach (attribute, attributes) {
        const char *kind = aic_member_text(attribute, "kind"),
                   *usual = aic_member_text(attribute, "default");
        cJSON *parameter = cJSON_AddObjectToObject(parameters, aic_member_text(attribute, "name"));
        cJSON_AddStringToObject(parameter, "description",
                                described(pool,
                                          aic_member_is_on(attribute, "optional") || usual
                                              ? kind
                                              : aic_pool_format(pool, "%s (required)", kind),
                                          attribute));
        cJSON_AddBoolToObject(parameter, "text",
                              aic_starts_with(kind, "List") || !strcmp(kind, "String"));
        cJSON_AddBoolToObject(parameter, "takes_type", !strcmp(kind, "Int"));
        if (usual)
            cJSON_AddStringToObject(parameter, "default", usual);
    }
    if (!aic_member(parameters, AIC_DETERMINISTIC))
        cJSON_AddStringToObject(cJSON_AddObjectToObject(parameters, AIC_DETERMINISTIC),
                                "description",
                                "1 asks the tiling for results that do not vary between runs");
}

static void add_chips(cJSON *job, cJSON *settings, const cJSON *socs) {
    cJSON *names = cJSON_AddArrayToObject(settings, "socs");
    const cJSON *config;
    cJSON_ArrayForEach (config, socs)
        cJSON_AddItemToArray(names, cJSON_CreateString(config->string));
    for (const aic_soc *soc = aic_socs; soc->soc && !aic_member(job, "chip"); soc++)
        if (aic_member(socs, soc->soc))
            cJSON_AddStringToObject(job, "chip", soc->chip);
}

static cJSON *describe(const char *path, aic_pool *pool, aic_words *files, aicsim_error *error) {
    aic_project project = {0};
    const char *folder = folder_in(pool, path, &project.type);
    project.folder = aic_pool_adopt(pool, realpath(folder, NULL));
    cJSON *built = aic_build_project(&project, pool, files, error);
    if (!built)
        return NULL;
    const cJSON *definition = aic_member(built, "definition");
    cJSON *job = cJSON_CreateObject(), *settings = cJSON_AddObjectToObject(job, "operator"),
          *args = cJSON_AddArrayToObject(job, "args");
    cJSON_AddStringToObject(job, "name", project.type ? project.type : basename(project.folder));
    cJSON_AddStringToObject(
        job, "description",
        aic_pool_format(pool, "the operator %s", aic_member_text(definition, "type")));
    cJSON_AddStringToObject(settings, "folder", project.folder);
    cJSON_AddStringToObject(settings, "type", aic_member_text(definition, "type"));
    add_chips(job, settings, aic_member(definition, "socs"));
    add_inputs(pool, args, definition);
    add_outputs(pool, args, definition);
    cJSON_AddTrueToObject(add_argument(args, AIC_WORKSPACE_ARGUMENT), "workspace");
    cJSON_AddTrueToObject(add_argument(args, AIC_TILING_ARGUMENT), "tiling");
    add_parameters(pool, cJSON_AddObjectToObject(job, "parameters"), definition);
    cJSON_Delete(built);
    return job;
}

const aic_folder_reader aic_operator_folders = {takes, describe};
