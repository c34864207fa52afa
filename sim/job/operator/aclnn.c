#include "sim/job/operator/aclnn.h"

#include "sim/job/operator/project/includes.h"
#include "sim/job/operator/project/project.h"
#include "sim/util/error.h"
#include "sim/util/files.h"
#include "sim/util/paths.h"
#include "sim/util/places.h"
#include "sim/util/process.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    aic_pool *pool;
    aic_words parameters, operands;
} signature;

/* `pointer` is an expression for the operand's address. */
static void add_operand(signature *s, const char *name, const char *role, const char *kind,
                        const char *pointer) {
    aic_words_format(s->pool, &s->operands, "        {\"%s\", ACLSIM_%s, ACLSIM_%s, %s},\n", name,
                     role, kind, pointer);
}

/* The definition's names need not be fit for C. */
static const char *add_parameter(signature *s, const char *type, const char *name) {
    char *variable = aic_pool_format(s->pool, "%s_%zu", name, s->parameters.count);
    for (char *letter = variable; *letter; letter++)
        *letter = isalnum((unsigned char)*letter) ? *letter : '_';
    aic_words_format(s->pool, &s->parameters, "%s%s, ", type, variable);
    return variable;
}

static const cJSON *named(const cJSON *list, const char *name, int *place) {
    const cJSON *item;
    *place = 0;
    cJSON_ArrayForEach (item, list)
        if (!strcmp(aic_member_text(item, "name"), name))
            return item;
        else
            ++*place;
    return NULL;
}

/* Values that host code reads are passed in an array of the host's. */
static const char *form_of(const cJSON *tensor, const char **kind) {
    const char *type = cJSON_GetStringValue(cJSON_GetArrayItem(aic_member(tensor, "types"), 0));
    if (aic_member_is_on(tensor, "list"))
        return *kind = "TENSOR_LIST", "const aclTensorList *";
    *kind = "ARRAY";
    if (aic_member_is_on(tensor, "scalar"))
        return "const aclScalar *";
    if (aic_member_is_on(tensor, "scalar_list"))
        return "const aclScalarList *";
    if (!aic_member_is_on(tensor, "on_host") || !type)
        return *kind = "TENSOR", "const aclTensor *";
    if (!strcmp(type, "DT_FLOAT"))
        return "const aclFloatArray *";
    return strcmp(type, "DT_BOOL") != 0 ? "const aclIntArray *" : "const aclBoolArray *";
}

static void add_attribute(signature *s, const cJSON *attribute) {
    static const struct {
        const char *name, *type, *kind, *address;
    } forms[] = {{"Int", "int64_t ", "INT", "&"},
                 {"Float", "double ", "FLOAT", "&"},
                 {"Bool", "bool ", "BOOL", "&"},
                 {"String", "const char *", "TEXT", ""},
                 {"ListFloat", "const aclFloatArray *", "ARRAY", ""},
                 {"ListBool", "const aclBoolArray *", "ARRAY", ""},
                 {NULL, "const aclIntArray *", "ARRAY", ""}};
    const char *name = aic_member_text(attribute, "name");
    size_t i = 0;
    while (forms[i].name && strcmp(forms[i].name, aic_member_text(attribute, "kind")) != 0)
        i++;
    add_operand(
        s, name, "ATTRIBUTE", forms[i].kind,
        aic_pool_format(s->pool, "%s%s", forms[i].address, add_parameter(s, forms[i].type, name)));
}

/* An output that has an input's name is that input, and no parameter of its own. */
static signature signature_of(aic_pool *pool, const cJSON *definition) {
    const cJSON *item, *inputs = aic_member(definition, "inputs"),
                       *attributes = aic_member(definition, "attributes"),
                       *outputs = aic_member(definition, "outputs");
    signature s = {.pool = pool};
    aic_words variables = {0};
    const char *kind;
    cJSON_ArrayForEach (item, inputs) {
        aic_words_add(pool, &variables,
                      add_parameter(&s, form_of(item, &kind), aic_member_text(item, "name")));
        add_operand(&s, aic_member_text(item, "name"), "INPUT", kind,
                    variables.items[variables.count - 1]);
    }
    cJSON_ArrayForEach (item, attributes)
        add_attribute(&s, item);
    cJSON_ArrayForEach (item, outputs) {
        const char *name = aic_member_text(item, "name"), *type = form_of(item, &kind);
        int place;
        const char *variable = named(inputs, name, &place) && variables.items
                                   ? variables.items[place]
                                   : add_parameter(&s, type, name);
        add_operand(&s, name, "OUTPUT", kind, variable);
    }
    return s;
}

/* AddCustom is add_custom, and ReduceLSEV2 reduce_lsev2. */
static const char *file_name_of(aic_pool *pool, const char *type) {
    char *name = aic_pool_array(pool, 2 * strlen(type), 1), *end = name;
    for (const char *at = type; *at; at++) {
        if (at > type && isupper((unsigned char)*at) &&
            (!isupper((unsigned char)at[-1]) || islower((unsigned char)at[1])) && at[-1] != '_')
            *end++ = '_';
        *end++ = (char)tolower((unsigned char)*at);
    }
    return aic_pool_format(pool, "aclnn_%s", name);
}

static const char *quoted(aic_pool *pool, const char *text) {
    aic_words parts = {0};
    for (; *text; text++)
        aic_words_format(pool, &parts,
                         isprint((unsigned char)*text) && !strchr("\"\\?", *text) ? "%c" : "\\%03o",
                         (unsigned char)*text);
    return aic_words_join(pool, parts, "");
}

static bool write_text(aic_pool *pool, const char *path, const char *text, aicsim_error *error) {
    return aic_make_folder(aic_folder_of(pool, path), error) &&
           aic_write_file(path, text, strlen(text), error);
}

static bool write_operator(aic_pool *pool, const cJSON *definition, const char *folder,
                           const char *out, aic_words *sources, aicsim_error *error) {
    const char *type = aic_member_text(definition, "type"), *name = file_name_of(pool, type);
    signature s = signature_of(pool, definition);
    const char *first =
        aic_pool_format(pool,
                        "ACLSIM_EXPORT aclnnStatus aclnn%sGetWorkspaceSize(%suint64_t "
                        "*workspaceSize, aclOpExecutor **executor)",
                        type, aic_words_join(pool, s.parameters, ""));
    const char *second =
        aic_pool_format(pool,
                        "ACLSIM_EXPORT aclnnStatus aclnn%s(void *workspace, uint64_t "
                        "workspaceSize, aclOpExecutor *executor, aclrtStream stream)",
                        type);
    const char *header = aic_pool_format(
        pool,
        "/* Written by aicsim-aclnn. */\n#pragma once\n#include \"aclnn/acl_meta.h\"\n\n%s;\n%s;\n",
        first, second);
    const char *source = aic_pool_format(
        pool,
        "/* Written by aicsim-aclnn. */\n#include \"aclnn/acl_meta.h\"\n\n%s {\n"
        "    const aclsimOperand operands[] = {\n%s        {NULL, ACLSIM_INPUT, ACLSIM_TENSOR, "
        "NULL}};\n"
        "    return aclsimPrepareOperator(\"%s\", \"%s\", operands, workspaceSize, "
        "executor);\n}\n\n"
        "%s {\n    return aclsimRunOperator(workspace, workspaceSize, executor, stream);\n}\n",
        first, aic_words_join(pool, s.operands, ""), quoted(pool, folder), type, second);
    aic_words_format(pool, sources, "%s/src/%s.cpp", out, name);
    return write_text(pool, aic_pool_format(pool, "%s/include/%s.h", out, name), header, error) &&
           write_text(pool, sources->items[sources->count - 1], source, error);
}

static bool write_library(aic_pool *pool, aic_words sources, const char *out, aicsim_error *error) {
    aic_command command = {0};
    aic_process compiler;
    AIC_WORDS_ADD(pool, &command.words, KERNEL_CLANG, ("--ld-path=" KERNEL_LLD), "-shared", "-fPIC",
                  "-I", aic_our_headers(pool), "-o",
                  aic_pool_format(pool, "%s/lib/libcust_opapi.so", out), "-L", aic_library_folder(),
                  "-laicsim_acl", "-Xlinker", "-rpath", "-Xlinker", aic_library_folder(), "-x",
                  "c");
    aic_words_add_all(pool, &command.words, sources);
    if (!aic_make_folder(aic_path_in(pool, out, "lib"), error))
        return false;
    return aic_process_run(&compiler, &command, pool, error) ||
           (compiler.said && aic_fail(error, "the calls do not compile: %s", compiler.said));
}

bool aic_write_aclnn_calls(const char *folder, const char *out, aicsim_error *error) {
    aic_pool pool = {0};
    aic_words files = {0}, sources = {0};
    char *real = realpath(folder, NULL);
    if (!real)
        return aic_fail(error, "cannot read %s: %s", folder, strerror(errno));
    aic_project project = {
        .folder = aic_pool_adopt(&pool, real), .type = AIC_EVERY_OPERATOR, .diagnostics = stderr};
    cJSON *built = aic_build_project(&project, &pool, &files, error);
    const cJSON *definition, *definitions = aic_member(built, "definition");
    bool ok = built != NULL;
    out = aic_absolute_path(&pool, out);
    cJSON_ArrayForEach (definition, definitions)
        ok = ok && write_operator(&pool, definition, project.folder, out, &sources, error);
    ok = ok && write_library(&pool, sources, out, error);
    cJSON_Delete(built);
    aic_pool_free(&pool);
    return ok;
}
