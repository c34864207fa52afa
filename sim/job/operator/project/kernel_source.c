#include "sim/job/operator/project/kernel_source.h"

#include "sim/job/operator/project/build_files.h"
#include "sim/job/operator/project/includes.h"
#include "sim/util/error.h"
#include "sim/util/files.h"
#include "sim/util/paths.h"

#include <string.h>

#define REGISTERS "REGISTER_TILING_DEFAULT"

static const char *stem_of(aic_pool *pool, const char *path) {
    const char *name = basename(path);
    return aic_pool_format(pool, "%.*s", (int)strcspn(name, "."), name);
}

static const char *name_at(aic_pool *pool, const char *at) {
    return aic_pool_format(pool, "%.*s", (int)strspn(at, AIC_NAME_LETTERS), at);
}

/* The function whose __global__ is at `at`. */
static const char *entry_at(aic_pool *pool, const char *at) {
    const char *name = aic_find_word(at, "void");
    if (!name)
        return "";
    name += strlen("void");
    return name_at(pool, name + strspn(name, AIC_BLANKS));
}

static bool is_template_at(const char *code, const char *at) {
    const char *start = at;
    while (start > code && !strchr(";{}", start[-1]))
        start--;
    const char *word = aic_find_word(start, "template");
    return word && word < at;
}

/* 0 for a file that cannot be the kernel. */
static int merit_of(aic_repository *repository, const char *path, const char *file_name,
                    const char *function) {
    const char *code = aic_code_of(repository, path), *at = aic_find_word(code, "__global__");
    bool is_named = aic_names_alike(stem_of(repository->pool, path), file_name);
    if (!aic_is_compiled(path) || (!at && !is_named) ||
        (!is_named && aic_is_foreign(repository, path)))
        return 0;
    return 1 + 4 * is_named +
           2 * (at && aic_names_alike(entry_at(repository->pool, at), function)) +
           !aic_is_foreign(repository, path);
}

static const char *choose_source(aic_repository *repository, const char *named,
                                 const char *file_name, const char *function) {
    const char *folder = aic_path_in(repository->pool, repository->folder, "op_kernel"),
               *best = NULL;
    if (named && aic_is_regular_file(aic_path_in(repository->pool, folder, named)))
        return aic_path_in(repository->pool, folder, named);
    aic_words files =
        aic_list_code(repository->pool, aic_is_folder(folder) ? folder : repository->folder);
    int best_merit = 0;
    for (size_t i = 0; i < files.count; i++) {
        int merit = merit_of(repository, files.items[i], file_name, function);
        if (merit > best_merit ||
            (merit && merit == best_merit && strlen(files.items[i]) < strlen(best)))
            best = files.items[i], best_merit = merit;
    }
    return best;
}

/* The function of a name, or with NULL the first of any, that has the word `mark` before its name.
 * It can have several forms, for different chips. */
static bool describe_entry(aic_repository *repository, aic_words files, const char *mark,
                           const char *function, cJSON *kernel) {
    for (size_t i = 0; i < files.count; i++) {
        const char *code = aic_code_of(repository, files.items[i]);
        for (const char *at = code; (at = aic_find_word(at, mark)); at++) {
            const char *name = entry_at(repository->pool, at);
            if (!*name || (function && !aic_names_alike(name, function)))
                continue;
            function = name;
            aic_set_member(kernel, "entry", cJSON_CreateString(name));
            aic_set_member(kernel, is_template_at(code, at) ? "is_template" : "is_plain",
                           cJSON_CreateTrue());
        }
    }
    return aic_member(kernel, "entry") != NULL;
}

static void list_structs(aic_repository *repository, aic_words files, const char *keyword,
                         cJSON *names) {
    for (size_t i = 0; i < files.count; i++)
        for (const char *at = aic_code_of(repository, files.items[i]);
             (at = aic_find_word(at, keyword));) {
            at += strlen(keyword);
            at += strspn(at, AIC_BLANKS);
            if (aic_starts_with(at, "alignas"))
                at += strcspn(at, ")"), at += strspn(at, ")" AIC_BLANKS);
            int length = (int)strspn(at, AIC_NAME_LETTERS);
            char next = at[length + strspn(at + length, AIC_BLANKS)];
            if (length && (next == '{' || next == ':'))
                aic_set_member(names, aic_pool_format(repository->pool, "%.*s", length, at),
                               cJSON_CreateTrue());
        }
}

/* The macros that conditions ask for, as in `#ifdef X` or `defined(X)`. */
static void list_tested_macros(aic_repository *repository, aic_words files, cJSON *names) {
    static const char *const tests[] = {"defined", "ifdef", "ifndef"};
    for (size_t i = 0; i < files.count; i++)
        for (size_t j = 0; j < sizeof tests / sizeof *tests; j++)
            for (const char *at = aic_code_of(repository, files.items[i]);
                 (at = aic_find_word(at, tests[j]));) {
                at += strlen(tests[j]);
                const char *name = name_at(repository->pool, at + strspn(at, " \t("));
                if (strstr(name, "DTYPE_") || aic_starts_with(name, "FORMAT_"))
                    aic_set_member(names, name, cJSON_CreateTrue());
            }
}

/* The vendor's build finds the registration wherever it stands, even after the struct's use. */
static void find_late_struct(aic_repository *repository, const char *source, cJSON *kernel) {
    const char *code = aic_code_of(repository, source);
    const char *use = aic_find_word(code, "GET_TILING_DATA"), *at = aic_find_word(code, REGISTERS);
    const char *brace = use ? strchr(use, '}') : NULL;
    if (!at || !brace || at < use || at > brace || !(at = strchr(at, '(')))
        return;
    cJSON_AddStringToObject(
        kernel, "late_struct",
        aic_pool_format(repository->pool, "%.*s", (int)strcspn(at + 1, ")\n"), at + 1));
}

static aic_words header_folders(const aic_repository *repository, aic_words includes) {
    aic_words folders = {0};
    aic_words_add_all(repository->pool, &folders, includes);
    for (size_t i = 0; i < repository->common.count; i++) {
        aic_words_format(repository->pool, &folders, "%spkg_inc/op_common",
                         repository->common.items[i]);
        aic_words_format(repository->pool, &folders, "%sinclude/op_common",
                         repository->common.items[i]);
    }
    return folders;
}

bool aic_find_kernel(aic_repository *repository, const cJSON *definition, aic_words includes,
                     cJSON *kernel, aic_words *files, aicsim_error *error) {
    const cJSON *config = aic_member(aic_member(definition, "socs"), repository->soc->soc);
    const char *type = aic_member_text(definition, "type");
    const char *file_name = aic_member_text(config, "opFile.value"),
               *function = aic_member_text(config, "opInterface.value");
    aic_build_settings settings = aic_read_build_files(repository, type, files);
    const char *source = choose_source(repository, settings.kernel_file,
                                       file_name ? file_name : type, function ? function : type);
    aic_words options = settings.kernel_options, read = {0};
    if (!source)
        return aic_fail(error, "no file in %sop_kernel has a kernel for %s", repository->folder,
                        type);
    if (!aic_resolve_includes(repository, source, header_folders(repository, includes), &options,
                              &read, error))
        return false;
    cJSON_AddStringToObject(kernel, "source", source);
    aic_set_member(kernel, "options",
                   options.count ? cJSON_CreateStringArray(options.items, (int)options.count)
                                 : cJSON_CreateArray());
    /* A macro may hold __global__. */
    aic_words own = {0};
    aic_words_add(repository->pool, &own, source);
    function = function ? function : type;
    if (!describe_entry(repository, read, "__global__", function, kernel) &&
        (aic_find_word(aic_code_of(repository, source), "__global__") ||
         !describe_entry(repository, own, "void", function, kernel)))
        describe_entry(repository, read, "__global__", NULL, kernel);
    list_structs(repository, read, "struct", aic_member_object(kernel, "own_structs"));
    list_structs(repository, read, "class", aic_member_object(kernel, "own_structs"));
    for (size_t i = 0; i < read.count; i++)
        if (aic_find_word(aic_code_of(repository, read.items[i]), REGISTERS))
            aic_set_member(kernel, "registers_struct", cJSON_CreateTrue());
    list_tested_macros(repository, read, aic_member_object(kernel, "tested_macros"));
    find_late_struct(repository, source, kernel);
    aic_words_add_all(repository->pool, files, read);
    return true;
}
