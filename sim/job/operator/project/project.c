/* An entry of the cache is KEY.json, the program KEY.elf, and their manifest KEY.files. */
#include "sim/job/operator/project/project.h"

#include "sim/job/build/cache_folder.h"
#include "sim/job/build/manifest.h"
#include "sim/job/operator/project/build_files.h"
#include "sim/job/operator/project/host_program.h"
#include "sim/job/operator/project/kernel_source.h"
#include "sim/util/digest.h"
#include "sim/util/error.h"
#include "sim/util/files.h"
#include "sim/util/names.h"
#include "sim/util/paths.h"

#include <string.h>
#include <sys/file.h>
#include <unistd.h>

typedef struct {
    const aic_project *project;
    aic_pool *pool;
    aic_repository repository;
    aic_host_build host;
    aic_words own_files; /* in op_host */
    const char *stem;
    aicsim_error *error;
} builder;

static const char *part(const builder *b, const char *extension) {
    return aic_pool_format(b->pool, "%s.%s", b->stem, extension);
}

/* The rest of op_host is the operator's aclnn layer. */
static bool is_host_source(builder *b, const char *path) {
    const char *name = basename(path);
    return aic_is_compiled(path) && !strstr(path, "/op_api/") && !aic_starts_with(name, "aclnn_") &&
           !strstr(name, "fallback") && !aic_is_foreign(&b->repository, path) &&
           !strstr(aic_code_of(&b->repository, path), "__global__");
}

static bool defines_an_operator(builder *b, const char *path) {
    const char *code = aic_code_of(&b->repository, path);
    return strstr(basename(path), "_def.") || aic_find_word(code, "OP_ADD") ||
           aic_find_word(code, "REGISTER_OP_AICORE_CONFIG");
}

/* Other sources are compiled only if something calls them. */
static bool registers(builder *b, const char *path) {
    const char *code = aic_code_of(&b->repository, path);
    return strstr(basename(path), "tiling") || strstr(basename(path), "infer") ||
           strstr(code, "IMPL_OP") || strstr(code, "REGISTER_");
}

/* A repository's own macro may write the definition. */
static bool shows_definition(builder *b) {
    for (size_t i = 0; i < b->own_files.count; i++)
        if (is_host_source(b, b->own_files.items[i]) &&
            defines_an_operator(b, b->own_files.items[i]))
            return true;
    return false;
}

static aic_words own_sources(builder *b) {
    aic_words sources = {0};
    bool takes_all = !shows_definition(b);
    for (size_t i = 0; i < b->own_files.count; i++) {
        const char *path = b->own_files.items[i];
        if (is_host_source(b, path) &&
            (takes_all || defines_an_operator(b, path) || (b->project->soc && registers(b, path))))
            aic_words_add(b->pool, &sources, path);
    }
    return sources;
}

/* Those in common code that the operator's build file lists for its tiling. */
static void add_listed_sources(builder *b, aic_words endings, aic_words *sources) {
    aic_words files = endings.count ? aic_repository_files(&b->repository) : (aic_words){0};
    for (size_t i = 0; i < endings.count; i++)
        for (size_t j = 0; *endings.items[i] == '/' && j < files.count; j++)
            if (aic_ends_with(files.items[j], endings.items[i]) &&
                is_host_source(b, files.items[j]) &&
                !aic_words_have(b->host.sources, files.items[j]) &&
                !aic_words_have(*sources, files.items[j]))
                aic_words_add(b->pool, sources, files.items[j]);
}

static bool names_operator(const char *code, const char *type) {
    for (const char *at = code; (at = aic_find_word(at, type)); at += strlen(type))
        if (at > code && (at[-1] == '(' || (at[-1] == '"' && at - 1 > code && at[-2] == '(')))
            return true;
    return false;
}

/* A family of operators may register all its functions in one place, which the others depend on.
 * Type inference often lies with the code for graphs. */
static aic_words sources_elsewhere(builder *b, const aic_build_settings *settings,
                                   const char *type) {
    aic_words dependencies = settings->dependencies;
    aic_words files = aic_repository_files(&b->repository), sources = {0}, folders = {0};
    aic_words_format(b->pool, &folders, "%sop_graph/", b->repository.folder);
    for (size_t i = 0; i < dependencies.count; i++)
        aic_words_format(b->pool, &folders, "/%s/op_host/", dependencies.items[i]);
    for (size_t i = 0; i < files.count; i++)
        for (size_t j = 0; j < folders.count; j++) {
            const char *path = files.items[i];
            if (strstr(path, folders.items[j]) && !strstr(path, "/fusion_pass/") &&
                is_host_source(b, path) && !defines_an_operator(b, path) &&
                (j ? registers(b, path)
                   : strstr(aic_code_of(&b->repository, path), "IMPL_OP") != NULL) &&
                names_operator(aic_code_of(&b->repository, path), type) &&
                !aic_words_have(b->host.sources, path) && !aic_words_have(sources, path))
                aic_words_add(b->pool, &sources, path);
        }
    add_listed_sources(b, settings->tiling_sources, &sources);
    return sources;
}

static const cJSON *choose_operator(builder *b, const cJSON *operators) {
    const char *type = b->project->type;
    const cJSON *each;
    aic_words types = {0};
    cJSON_ArrayForEach (each, operators) {
        aic_words_add(b->pool, &types, aic_member_text(each, "type"));
        if (aic_names_alike(aic_member_text(each, "type"),
                            type ? type : basename(b->project->folder)))
            return each;
    }
    if (types.count && type && !strcmp(type, AIC_EVERY_OPERATOR))
        return operators;
    if (types.count == 1 && !type)
        return operators->child;
    if (!types.count)
        aic_fail(b->error, "no source in op_host defines an operator with OP_ADD");
    else if (type)
        aic_find_name(type, types.items, types.count, "operator", b->error);
    else
        aic_fail(b->error, "it has the operators %s; name one, as in FOLDER:%s",
                 aic_words_join(b->pool, types, ", "), types.items[0]);
    return NULL;
}

static bool read_definition(builder *b, cJSON *result) {
    cJSON *request = cJSON_CreateObject();
    cJSON_AddStringToObject(request, "soc", b->project->soc ? b->project->soc->soc : "");
    cJSON *reply = aic_ask_host_program(part(b, "elf"), request, b->project->diagnostics, b->error);
    const cJSON *operators = aic_member(reply, "operators");
    bool needs_none = reply && b->project->sources.count && !cJSON_GetArraySize(operators);
    const cJSON *definition = reply && !needs_none ? choose_operator(b, operators) : NULL;
    if (definition)
        aic_set_member(result, "definition", cJSON_Duplicate(definition, true));
    cJSON_Delete(request);
    cJSON_Delete(reply);
    return definition || needs_none;
}

static bool build_host(builder *b) {
    const aic_project *project = b->project;
    aic_build_settings settings = aic_read_build_files(&b->repository, NULL, &b->host.files);
    if (project->soc && settings.tiling_folder) {
        aic_soc *soc = aic_pool_array(b->pool, 1, sizeof *soc);
        *soc = *project->soc;
        soc->folders = aic_pool_format(
            b->pool, "%s%s ", *settings.tiling_folder ? soc->folders : " ", settings.tiling_folder);
        b->repository.soc = soc;
    }
    aic_words sources = project->sources.count ? project->sources : own_sources(b);
    bool looks_elsewhere = project->soc && project->type && !project->sources.count;
    bool ok = aic_compile_host_sources(&b->host, sources, false, b->error) &&
              (!looks_elsewhere ||
               aic_compile_host_sources(&b->host, sources_elsewhere(b, &settings, project->type),
                                        true, b->error)) &&
              aic_link_host_program(&b->host, part(b, "elf"), b->error);
    b->repository.soc = project->soc;
    return ok;
}

static aic_words without_repeats(aic_pool *pool, aic_words words) {
    aic_words unique = {0};
    aic_map seen = {0};
    for (size_t i = 0; i < words.count; i++)
        if (!aic_map_get(&seen, words.items[i])) {
            aic_map_put(pool, &seen, words.items[i], "");
            aic_words_add(pool, &unique, words.items[i]);
        }
    return unique;
}

/* What this build has itself written in the cache is newer than its start, and needs no watching.
 */
static void write_manifest(builder *b, struct timespec start) {
    aic_compiler_run run = {
        .folder = b->repository.folder, .cache = aic_folder_of(b->pool, b->stem), .start = start};
    aic_words files = without_repeats(b->pool, b->host.files);
    aic_words_add(b->pool, &files, aic_compiler_path(b->pool));
    for (size_t i = 0; i < files.count; i++)
        if (!aic_starts_with(files.items[i], run.cache))
            aic_words_add(b->pool, &run.files, files.items[i]);
    const char *text = aic_manifest_of(&run, b->pool);
    if (text)
        aic_write_file(part(b, "files"), text, strlen(text), NULL);
}

static cJSON *build(builder *b) {
    struct timespec start;
    clock_gettime(CLOCK_REALTIME, &start);
    unlink(part(b, "files"));
    cJSON *result = cJSON_CreateObject();
    cJSON_AddStringToObject(result, "program", part(b, "elf"));
    bool ok = build_host(b) && read_definition(b, result);
    if (ok && b->project->soc && aic_member(result, "definition"))
        ok = aic_find_kernel(&b->repository, aic_member(result, "definition"), b->project->includes,
                             aic_member_object(result, "kernel"), &b->host.files, b->error);
    if (!ok || !aic_json_write(part(b, "json"), result, b->error)) {
        cJSON_Delete(result);
        return NULL;
    }
    write_manifest(b, start);
    return result;
}

/* The folder that forwards the kernel's headers is an entry of its own, and may have been trimmed.
 */
static bool has_its_folders(const cJSON *result) {
    const cJSON *option, *options = aic_member(aic_member(result, "kernel"), "options");
    cJSON_ArrayForEach (option, options)
        if (*option->valuestring == '/' && !aic_is_folder(option->valuestring))
            return false;
    return result && aic_is_regular_file(aic_member_text(result, "program"));
}

static cJSON *read_if_current(builder *b) {
    size_t bytes;
    char *manifest = aic_read_file(part(b, "files"), AIC_MAX_JSON_BYTES, &bytes, NULL);
    aic_words files = {0};
    if (!manifest || !aic_manifest_holds(aic_pool_adopt(b->pool, manifest), b->pool, &files))
        return NULL;
    cJSON *result = aic_json_read(part(b, "json"), NULL);
    if (!has_its_folders(result)) {
        cJSON_Delete(result);
        return NULL;
    }
    b->host.files = files;
    return result;
}

static const char *key_of(builder *b) {
    const aic_project *project = b->project;
    const aic_words lists[] = {
        b->own_files,
        aic_list_code(b->pool, aic_path_in(b->pool, project->folder, "op_kernel")),
        project->sources,
        b->repository.common,
        project->includes,
        project->options};
    aic_words parts = {0};
    AIC_WORDS_ADD(b->pool, &parts, aic_compiler_path(b->pool), project->folder, b->repository.root,
                  project->type ? project->type : "", project->soc ? project->soc->soc : "");
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++)
        aic_words_add(b->pool, &parts, aic_words_join(b->pool, lists[i], "\n"));
    const char *text = aic_words_join(b->pool, parts, "\n\n");
    return strchr(aic_digest(b->pool, text, strlen(text)), ':') + 1;
}

cJSON *aic_build_project(const aic_project *project, aic_pool *pool, aic_words *files,
                         aicsim_error *error) {
    aic_pool scratch = {0};
    builder b = {.project = project,
                 .pool = &scratch,
                 .error = error,
                 .repository =
                     aic_find_repository(project->folder, project->common, project->soc, &scratch)};
    b.host = (aic_host_build){.repository = &b.repository,
                              .includes = project->includes,
                              .options = project->options,
                              .diagnostics = project->diagnostics};
    const char *host_folder = aic_path_in(b.pool, project->folder, "op_host");
    if (!project->sources.count)
        b.own_files =
            aic_list_code(b.pool, aic_is_folder(host_folder) ? host_folder : project->folder);
    int lock = aic_open_cache_entry(key_of(&b), &b.stem, b.pool, error);
    cJSON *result = lock < 0 ? NULL : read_if_current(&b);
    if (lock >= 0 && !result) {
        flock(lock, LOCK_EX);
        if (!(result = read_if_current(&b)))
            result = build(&b);
    }
    if (lock >= 0) {
        flock(lock, LOCK_UN);
        close(lock);
    }
    aic_words_add_all(pool, files, without_repeats(b.pool, b.host.files));
    aic_pool_free(&scratch);
    return result;
}
