#include "sim/job/operator/project/repository.h"

#include "sim/util/files.h"
#include "sim/util/paths.h"

#include <ctype.h>
#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAX_SOURCE_BYTES ((size_t)16 << 20)
#define MAX_CLIMBS 5
#define MAX_DEPTH 16
#define COMMON_REPOSITORY "opbase"

const aic_soc aic_socs[] = {{2201, "ascend910b", "910b1", " arch22 arch32 ascend910b "},
                            {2201, "ascend910_93", "910b1", " arch22 arch32 ascend910_93 "},
                            {3510, "ascend950", "950pr", " arch35 ascend950 "},
                            {3510, "ascend910_95", "950pr", " arch35 ascend910_95 "},
                            {3003, "kirinx90", "kirin-x90", " arch22 arch30 "},
                            {3113, "kirin9030", "kirin-9030", " arch22 arch31 "},
                            {5102, "mc62", "mc62", " arch35 arch38 "},
                            {5102, "mc62cm12a", "mc62", " arch35 arch38 "},
                            {0}};

static bool has(aic_pool *pool, const char *folder, const char *name) {
    return access(aic_path_in(pool, folder, name), F_OK) == 0;
}

static const char *parent_of(aic_pool *pool, const char *folder) {
    return strlen(folder) > 1
               ? aic_folder_of(pool, aic_pool_format(pool, "%.*s", (int)strlen(folder) - 1, folder))
               : folder;
}

/* The highest CMake project that the operator is a part of. */
static const char *root_of(aic_pool *pool, const char *folder) {
    const char *root = folder;
    for (int climbs = 0; climbs < MAX_CLIMBS && !has(pool, folder, ".git"); climbs++) {
        folder = parent_of(pool, folder);
        if (has(pool, folder, "CMakeLists.txt"))
            root = folder;
    }
    return root;
}

static void add_common(aic_repository *repository, const char *path) {
    char *real = aic_is_folder(path) ? realpath(path, NULL) : NULL;
    if (!real)
        return;
    const char *folder = aic_path_in(repository->pool, aic_pool_adopt(repository->pool, real), "");
    if (!aic_words_have(repository->common, folder))
        aic_words_add(repository->pool, &repository->common, folder);
}

aic_repository aic_find_repository(const char *folder, aic_words common, const aic_soc *soc,
                                   aic_pool *pool) {
    static const char *const usual[] = {"third_party/", "build/third_party/", "../", "../../"};
    folder = aic_path_in(pool, folder, "");
    aic_repository repository = {
        .pool = pool, .folder = folder, .root = root_of(pool, folder), .soc = soc};
    for (size_t i = 0; i < common.count; i++)
        add_common(&repository, common.items[i]);
    char *named = aic_pool_text(pool, getenv("AICSIM_OPERATOR_PATH"));
    for (const char *path; (path = strsep(&named, ":"));)
        add_common(&repository, path);
    for (size_t i = 0; i < sizeof usual / sizeof *usual && !repository.common.count; i++)
        add_common(&repository,
                   aic_pool_format(pool, "%s%s" COMMON_REPOSITORY, repository.root, usual[i]));
    return repository;
}

static bool is_among(aic_pool *pool, const char *word, const char *words) {
    return strstr(words, aic_pool_format(pool, " %s ", word)) != NULL;
}

static bool has_extension(const char *path, const char *extensions) {
    const char *dot = strrchr(path, '.'), *found = dot ? strstr(extensions, dot) : NULL;
    return found && found[strlen(dot)] == ' ';
}

bool aic_is_compiled(const char *path) {
    return has_extension(path, ".cpp .cc .cxx .asc .cce ");
}

static void list_folder(aic_pool *pool, const char *folder, unsigned depth, aic_words *files) {
    struct dirent **entries;
    int count = depth < MAX_DEPTH ? scandir(folder, &entries, NULL, alphasort) : -1;
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (aic_is_compiled(name) || has_extension(name, ".h .hpp .inc .inl .tpp "))
            aic_words_format(pool, files, "%s%s", folder, name);
        else if (*name != '.' && entries[i]->d_type != DT_REG &&
                 !is_among(pool, name, " build build_out config docs examples test tests "))
            list_folder(pool, aic_pool_format(pool, "%s%s/", folder, name),
                        depth + (entries[i]->d_type == DT_LNK ? MAX_DEPTH / 2 : 1), files);
        free(entries[i]);
    }
    if (count >= 0)
        free(entries);
}

aic_words aic_list_code(aic_pool *pool, const char *folder) {
    aic_words files = {0};
    list_folder(pool, aic_path_in(pool, folder, ""), 0, &files);
    return files;
}

aic_words aic_repository_files(aic_repository *repository) {
    if (repository->files.count)
        return repository->files;
    list_folder(repository->pool, repository->root, 0, &repository->files);
    /* The listing leaves out examples, which this may be one of. */
    if (strstr(repository->folder + strlen(repository->root) - 1, "/examples/"))
        list_folder(repository->pool, repository->folder, 0, &repository->files);
    for (size_t i = 0; i < repository->common.count; i++)
        list_folder(repository->pool, repository->common.items[i], 0, &repository->files);
    return repository->files;
}

void aic_blank_comments(char *text) {
    while (*(text += strcspn(text, "/\""))) {
        char *end = text + 1;
        if (*text == '"') {
            end += strcspn(end, "\"\n");
            end += *end != '\0';
        } else if (text[1] == '/' || text[1] == '*') {
            char *close = text[1] == '*' ? strstr(text + 2, "*/") : NULL;
            for (end = close ? close + 2 : strchrnul(text, '\n'); text < end; text++)
                *text = *text == '\n' ? '\n' : ' ';
        }
        text = end;
    }
}

const char *aic_code_of(aic_repository *repository, const char *path) {
    char *text = aic_map_get(&repository->texts, path);
    size_t bytes;
    if (text)
        return text;
    if (!(text = aic_read_file(path, MAX_SOURCE_BYTES, &bytes, NULL)))
        return "";
    aic_blank_comments(aic_pool_adopt(repository->pool, text));
    aic_map_put(repository->pool, &repository->texts, path, text);
    return text;
}

static bool names_a_chip(const char *name) {
    size_t letters = strspn(name, "abcdefghijklmnopqrstuvwxyz");
    return isdigit((unsigned char)name[letters]) &&
           (!strncmp(name, "arch", letters) || !strncmp(name, "ascend", letters)) &&
           letters >= strlen("arch");
}

bool aic_is_foreign(const aic_repository *repository, const char *path) {
    const char *inside = strstr(path + aic_nearness(path, repository->root), "op_");
    char *rest = repository->soc ? aic_pool_text(repository->pool, inside) : NULL;
    for (const char *name; (name = strsep(&rest, "/")) && rest;)
        if (names_a_chip(name) && !is_among(repository->pool, name, repository->soc->folders))
            return true;
    return false;
}

size_t aic_nearness(const char *path, const char *other) {
    size_t alike = 0;
    for (size_t i = 0; path[i] && path[i] == other[i]; i++)
        if (path[i] == '/')
            alike = i + 1;
    return alike;
}

static bool is_name_letter(char letter) {
    return isalnum((unsigned char)letter) || letter == '_';
}

const char *aic_find_word(const char *text, const char *word) {
    for (const char *at = text; (at = strstr(at, word)); at++)
        if ((at == text || !is_name_letter(at[-1])) && !is_name_letter(at[strlen(word)]))
            return at;
    return NULL;
}

bool aic_names_alike(const char *name, const char *other) {
    for (;; name++, other++) {
        name += strspn(name, "_");
        other += strspn(other, "_");
        if (tolower((unsigned char)*name) != tolower((unsigned char)*other))
            return false;
        if (!*name)
            return true;
    }
}
