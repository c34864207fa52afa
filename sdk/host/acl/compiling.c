/* aclrtc: compiles a kernel as the program runs, with aicsim-cc. */
#include "acl/acl_rt_compile.h"
#include "sdk/host/acl/runtime.h"
#include "sim/util/error.h"
#include "sim/util/files.h"
#include "sim/util/paths.h"
#include "sim/util/process.h"

#include <stdlib.h>
#include <string.h>

#define MAX_BINARY_BYTES ((size_t)1 << 30)

typedef struct {
    aic_pool pool;
    aic_words names, texts; /* of the source, and then of its headers */
    aic_words expressions, lowered;
    const char *log;
    char *binary;
    size_t binary_bytes;
} program;

static void add_file(program *p, const char *name, const char *text) {
    aic_words_format(&p->pool, &p->names, "%s", name);
    aic_words_format(&p->pool, &p->texts, "%s\n", text);
}

aclError aclrtcCreateProg(aclrtcProg *handle, const char *source, const char *name,
                          int header_count, const char **headers, const char **header_names) {
    AIC_TRY(aic_acl_needs(
        source && (header_count <= 0 || (headers && header_names)) ? handle : NULL, __func__));
    program *p = *handle = aic_required(calloc(1, sizeof *p));
    p->log = "";
    name = name && *name ? basename(name) : "source";
    add_file(p, aic_pool_format(&p->pool, aic_ends_with(name, ".asc") ? "%s" : "%s.asc", name),
             source);
    for (int i = 0; i < header_count; i++)
        add_file(p, header_names[i], headers[i]);
    return ACL_SUCCESS;
}

aclError aclrtcDestroyProg(aclrtcProg *handle) {
    AIC_TRY(aic_acl_needs(handle ? *handle : NULL, __func__));
    aic_pool_free(&((program *)*handle)->pool);
    free(*handle);
    *handle = NULL;
    return ACL_SUCCESS;
}

aclError aclrtcAddNameExpr(aclrtcProg handle, const char *expression) {
    program *p = handle;
    AIC_TRY(aic_acl_needs(p ? expression : NULL, __func__));
    aic_words_format(&p->pool, &p->expressions, "%s", expression);
    return ACL_SUCCESS;
}

/* A template's instance exists only if host code names it. */
static const char *source_of(program *p) {
    const char *text = p->texts.items[0];
    for (size_t i = 0; i < p->expressions.count; i++)
        text = aic_pool_format(&p->pool,
                               "%sconst void *aic_named_%zu() { return (const void *)(%s); }\n",
                               text, i, p->expressions.items[i]);
    return text;
}

static bool write_files(program *p, const char *folder, aicsim_error *error) {
    for (size_t i = 0; i < p->names.count; i++) {
        const char *name = p->names.items[i], *text = i ? p->texts.items[i] : source_of(p);
        const char *path = aic_pool_format(&p->pool, "%s/%s", folder, name);
        if (strstr(name, ".."))
            return aic_fail(error, "the name of a header may not have '..': %s", name);
        if (!aic_make_folder(aic_folder_of(&p->pool, path), error) ||
            !aic_write_file(path, text, strlen(text), error))
            return false;
    }
    return true;
}

static bool compile_in(program *p, const char *folder, int count, const char **options,
                       aicsim_error *error) {
    aic_command command = {0};
    aic_process process;
    const char *elf = aic_pool_format(&p->pool, "%s/binary.elf", folder);
    AIC_WORDS_ADD(&p->pool, &command.words, aic_compiler_path(&p->pool), "--device-only", "-I",
                  folder, "-o", elf, aic_pool_format(&p->pool, "%s/%s", folder, p->names.items[0]));
    aic_words_add_all(&p->pool, &command.words,
                      (aic_words){options, options && count > 0 ? count : 0});
    bool ok = aic_process_run(&process, &command, &p->pool, error);
    p->log = process.said ? process.said : "";
    p->binary = ok ? aic_read_file(elf, MAX_BINARY_BYTES, &p->binary_bytes, error) : NULL;
    return p->binary && aic_pool_adopt(&p->pool, p->binary);
}

/* The file knows a kernel by its name without the namespaces, or else without the template's
 * arguments too if it has only that instance. */
static const char *lower(program *p, const aicsim_kernel *kernel, const char *expression) {
    const char *name = expression + strspn(expression, "& ");
    for (const char *scope; (scope = strstr(name, "::")) && scope < name + strcspn(name, "<");)
        name = scope + strlen("::");
    if (aicsim_kernel_parameter_count(kernel, name) >= 0)
        return name;
    return aic_pool_format(&p->pool, "%.*s", (int)strcspn(name, "<"), name);
}

aclError aclrtcCompileProg(aclrtcProg handle, int count, const char **options) {
    program *p = handle;
    AIC_TRY(aic_acl_needs(p, __func__));
    aicsim_error error;
    const char *folder = aic_make_scratch_folder(&p->pool, "aicsim-rtc", &error);
    bool ok =
        folder && write_files(p, folder, &error) && compile_in(p, folder, count, options, &error);
    if (folder)
        aic_remove_folder(folder);
    aicsim_kernel *kernel =
        ok ? aicsim_kernel_from_memory(p->binary, p->binary_bytes, &error) : NULL;
    if (!kernel)
        return aic_acl_fail(ACL_ERROR_FAILURE, "aclrtcCompileProg: %s", error.message);
    aic_suggest_arch(aicsim_kernel_arch(kernel));
    p->lowered = (aic_words){0};
    for (size_t i = 0; i < p->expressions.count; i++)
        aic_words_add(&p->pool, &p->lowered, lower(p, kernel, p->expressions.items[i]));
    aicsim_kernel_close(kernel);
    return ACL_SUCCESS;
}

aclError aclrtcGetLoweredName(aclrtcProg handle, const char *expression, const char **name) {
    const program *p = handle;
    AIC_TRY(aic_acl_needs(p && expression ? name : NULL, __func__));
    for (size_t i = 0; i < p->lowered.count; i++) {
        if (strcmp(p->expressions.items[i], expression) == 0) {
            *name = p->lowered.items[i];
            return ACL_SUCCESS;
        }
    }
    return aic_acl_fail(ACL_ERROR_INVALID_PARAM, "'%s' was not added before compiling", expression);
}

aclError aclrtcGetBinDataSize(aclrtcProg handle, size_t *bytes) {
    const program *p = handle;
    AIC_TRY(aic_acl_needs(p && p->binary ? bytes : NULL, __func__));
    *bytes = p->binary_bytes;
    return ACL_SUCCESS;
}

aclError aclrtcGetBinData(aclrtcProg handle, char *data) {
    const program *p = handle;
    AIC_TRY(aic_acl_needs(p && p->binary ? data : NULL, __func__));
    memcpy(data, p->binary, p->binary_bytes);
    return ACL_SUCCESS;
}

aclError aclrtcGetCompileLogSize(aclrtcProg handle, size_t *bytes) {
    AIC_TRY(aic_acl_needs(handle ? bytes : NULL, __func__));
    *bytes = strlen(((program *)handle)->log) + 1;
    return ACL_SUCCESS;
}

aclError aclrtcGetCompileLog(aclrtcProg handle, char *log) {
    AIC_TRY(aic_acl_needs(handle ? log : NULL, __func__));
    const char *own = ((program *)handle)->log;
    memcpy(log, own, strlen(own) + 1);
    return ACL_SUCCESS;
}
