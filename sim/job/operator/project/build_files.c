/* The commands that matter are each repository's own, so the files are read and not run. Variables
 * are expanded, and conditions count as true. */
#include "sim/job/operator/project/build_files.h"

#include "sim/util/files.h"
#include "sim/util/json.h"
#include "sim/util/paths.h"

#include <string.h>

#define MAX_FILE_BYTES ((size_t)1 << 20)
#define OPERATOR_TABLE "scripts/kernel/binary_config/ascendc_config.json"
#define NO_AUTO_SYNC "--cce-auto-sync=off"
#define KEYWORDS                                                                                \
    " ACLNNTYPE AUTO_SYNC COMPUTE_UNIT COMPUTE_UNITS DEPENDENCIES DIR DISABLE_IN_OPP HOSTNAME " \
    "IMPL_MODE KERNEL_DIR KERNEL_FILE KERNEL_SRC MODE OPTIONS OPTYPE OP_NAME OP_TYPE "          \
    "SIMPLIFIED_KEY TILING_DIR CACHE "

typedef struct {
    aic_pool *pool;
    const char *soc, *type;
    aic_map variables; /* lists with ';' between their items */
    aic_build_settings settings;
} reader;

static char *expanded(reader *r, char *word) {
    char *open = strstr(word, "${"), *close = open ? strchr(open, '}') : NULL;
    if (!close)
        return word;
    *open = *close = '\0';
    const char *value = aic_map_get(&r->variables, open + 2);
    return aic_pool_format(r->pool, "%s%s%s", word, value ? value : "", expanded(r, close + 1));
}

static const char *skip_blanks(const char *at) {
    while (*(at += strspn(at, AIC_BLANKS)) == '#')
        at = strchrnul(at, '\n');
    return at;
}

/* `at` is after the opening bracket. Returns what follows the closing one. */
static const char *read_arguments(reader *r, const char *at, aic_words *words) {
    for (int depth = 1; *(at = skip_blanks(at));) {
        if (*at == '(' || *at == ')') {
            if (!(depth += *at++ == '(' ? 1 : -1))
                break;
            continue;
        }
        bool is_quoted = *at == '"';
        int length = (int)strcspn(at + is_quoted, is_quoted ? "\"" : AIC_BLANKS "()");
        char *rest = expanded(r, aic_pool_format(r->pool, "%.*s", length, at + is_quoted));
        for (const char *word; (word = strsep(&rest, ";"));)
            if (*word || is_quoted)
                aic_words_add(r->pool, words, word);
        at += is_quoted + length;
        at += is_quoted && *at;
    }
    return at;
}

static aic_words values_from(reader *r, aic_words words, size_t first) {
    aic_words values = {0};
    for (size_t i = first;
         i < words.count && !strstr(KEYWORDS, aic_pool_format(r->pool, " %s ", words.items[i]));
         i++)
        aic_words_add(r->pool, &values, words.items[i]);
    return values;
}

static aic_words values_of(reader *r, aic_words words, const char *keyword) {
    size_t i = 0;
    while (i < words.count && strcmp(words.items[i], keyword) != 0)
        i++;
    return values_from(r, words, i + 1);
}

static const char *value_of(reader *r, aic_words words, const char *keyword) {
    aic_words values = values_of(r, words, keyword);
    return values.count ? values.items[0] : NULL;
}

/* Some commands name a product, such as Ascend910B1. */
static bool is_for_this_chip(reader *r, aic_words words) {
    aic_words socs = values_of(
        r, words, aic_words_have(words, "COMPUTE_UNIT") ? "COMPUTE_UNIT" : "COMPUTE_UNITS");
    for (size_t i = 0; i < socs.count; i++)
        if (!strncasecmp(socs.items[i], r->soc, strlen(r->soc)))
            return true;
    return !socs.count;
}

/* The rest tune the vendor's compiler. */
static void add_option(reader *r, const char *option) {
    if (aic_starts_with(option, "-D") || aic_starts_with(option, "-U") ||
        aic_starts_with(option, "-I/") || aic_starts_with(option, "--cce-auto-sync"))
        aic_words_add(r->pool, &r->settings.kernel_options, option);
}

static void read_modules(reader *r, aic_words words) {
    aic_words socs = values_of(r, words, "COMPUTE_UNIT"),
              folders = values_of(r, words, "TILING_DIR");
    aic_words_add_all(r->pool, &r->settings.dependencies, values_of(r, words, "DEPENDENCIES"));
    for (size_t i = 0; i < socs.count && i < folders.count; i++)
        if (!strcmp(socs.items[i], r->soc))
            r->settings.tiling_folder = folders.items[i];
}

static void read_kernel_settings(reader *r, aic_words words, const char *type) {
    if (!is_for_this_chip(r, words) ||
        (type && strcmp(type, "ALL") != 0 && !(r->type && aic_names_alike(type, r->type))))
        return;
    const char *file = value_of(r, words, "KERNEL_FILE"),
               *folder = value_of(r, words, "KERNEL_DIR");
    const char *auto_sync = value_of(r, words, "AUTO_SYNC");
    if (file || (file = value_of(r, words, "KERNEL_SRC")))
        r->settings.kernel_file = folder ? aic_path_in(r->pool, folder, file) : file;
    if (auto_sync && !strcasecmp(auto_sync, "false"))
        add_option(r, NO_AUTO_SYNC);
    aic_words options = values_of(r, words, "OPTIONS");
    for (size_t i = 0; i < options.count; i++)
        add_option(r, options.items[i]);
}

static void obey(reader *r, const char *command, aic_words words) {
    if (!words.count)
        return;
    if (!strcasecmp(command, "set")) {
        aic_words values = values_from(r, words, 1);
        aic_map_put(r->pool, &r->variables, words.items[0], aic_words_join(r->pool, values, ";"));
        if (aic_ends_with(words.items[0], "_depends"))
            aic_words_add_all(r->pool, &r->settings.dependencies, values);
    } else if (!strcasecmp(command, "target_sources") && strstr(words.items[0], "tiling")) {
        aic_words_add_all(r->pool, &r->settings.tiling_sources, words);
    } else if (aic_ends_with(command, "modules_sources")) {
        read_modules(r, words);
    } else if (aic_ends_with(command, "_kernel_sources")) {
        read_kernel_settings(r, words, value_of(r, words, "OP_TYPE"));
    } else if (!strcasecmp(command, "add_ops_compile_options")) {
        read_kernel_settings(r, words,
                             aic_words_have(words, "OP_NAME") ? value_of(r, words, "OP_NAME")
                                                              : words.items[0]);
    } else if (!strcasecmp(command, "npu_op_kernel_options")) {
        read_kernel_settings(r, words, words.items[1]);
    }
}

static void read_cmake_file(reader *r, const char *folder, aic_words *files) {
    const char *path = aic_path_in(r->pool, folder, "CMakeLists.txt");
    size_t bytes;
    char *text = aic_read_file(path, MAX_FILE_BYTES, &bytes, NULL);
    if (!text)
        return;
    aic_words_add(r->pool, files, path);
    aic_map_put(r->pool, &r->variables, "CMAKE_CURRENT_SOURCE_DIR", folder);
    aic_map_put(r->pool, &r->variables, "CMAKE_CURRENT_LIST_DIR", folder);
    for (const char *at = aic_pool_adopt(r->pool, text); *(at = skip_blanks(at));) {
        int length = (int)strspn(at, AIC_NAME_LETTERS);
        const char *command = aic_pool_format(r->pool, "%.*s", length, at);
        aic_words words = {0};
        at = skip_blanks(at + (length ? length : 1));
        if (length && *at == '(')
            at = read_arguments(r, at + 1, &words);
        obey(r, command, words);
    }
}

static const cJSON *for_this_chip(const reader *r, const cJSON *item) {
    return cJSON_IsObject(item) ? aic_member(item, r->soc) : item;
}

static bool is_built_for_this_chip(const reader *r, const cJSON *row) {
    const cJSON *soc, *socs = aic_member(row, "compute_units");
    cJSON_ArrayForEach (soc, socs)
        if (cJSON_IsString(soc) && !strcmp(soc->valuestring, r->soc))
            return true;
    return !socs;
}

/* The table's row is then about that other operator. */
static bool is_experimental_twin(aic_repository *repository) {
    const char *own = repository->folder + strlen(repository->root) - 1;
    if (!aic_starts_with(own, "/experimental/"))
        return false;
    aic_words files = aic_repository_files(repository);
    const char *name = aic_pool_format(repository->pool, "%sop_host/",
                                       (const char *)memrchr(own, '/', strlen(own) - 1));
    for (size_t i = 0; i < files.count; i++)
        if (strstr(files.items[i], name) && !strstr(files.items[i], "/experimental/"))
            return true;
    return false;
}

static void read_table(reader *r, const char *path, aic_words *files) {
    size_t bytes;
    char *text = aic_read_file(path, MAX_FILE_BYTES, &bytes, NULL);
    if (!text)
        return;
    cJSON *table = cJSON_Parse(aic_pool_adopt(r->pool, text));
    const cJSON *row, *option;
    aic_words_add(r->pool, files, path);
    cJSON_ArrayForEach (row, table) {
        if (!aic_member_text(row, "name") || strcmp(aic_member_text(row, "name"), r->type) != 0 ||
            !is_built_for_this_chip(r, row))
            continue;
        if (cJSON_IsFalse(for_this_chip(r, aic_member(row, "auto_sync"))))
            add_option(r, NO_AUTO_SYNC);
        cJSON_ArrayForEach (option, for_this_chip(r, aic_member(row, "compile_options")))
            if (cJSON_IsString(option))
                add_option(r, aic_pool_text(r->pool, option->valuestring));
    }
    cJSON_Delete(table);
}

aic_build_settings aic_read_build_files(aic_repository *repository, const char *type,
                                        aic_words *files) {
    static const char *const folders[] = {"", "op_host", "op_kernel"};
    reader r = {
        .pool = repository->pool, .soc = repository->soc ? repository->soc->soc : "", .type = type};
    aic_map_put(r.pool, &r.variables, "PROJECT_SOURCE_DIR", repository->root);
    aic_map_put(r.pool, &r.variables, "CMAKE_SOURCE_DIR", repository->root);
    if (type && !is_experimental_twin(repository))
        read_table(&r, aic_path_in(r.pool, repository->root, OPERATOR_TABLE), files);
    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++)
        read_cmake_file(&r, aic_path_in(r.pool, repository->folder, folders[i]), files);
    return r.settings;
}
