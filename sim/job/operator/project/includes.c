#include "sim/job/operator/project/includes.h"

#include "sim/job/build/cache_folder.h"
#include "sim/util/digest.h"
#include "sim/util/files.h"
#include "sim/util/paths.h"
#include "sim/util/places.h"

#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

/* The searched folder lies this deep in its entry, so that names which climb stay inside it. */
#define DEPTH "1/2/3/4/5/6/"

typedef struct {
    aic_repository *repository;
    aic_pool *pool;
    aic_words folders;
    const char *ours;
    aic_map seen;
    aic_words *files;
    aic_words names, targets; /* of the headers that are found elsewhere */
} search;

const char *aic_our_headers(aic_pool *pool) {
    return aic_path_in(pool, aic_toolkit_folder(), "include");
}

static const char *file_in(aic_pool *pool, aic_words folders, const char *name) {
    for (size_t i = 0; i < folders.count; i++)
        if (aic_is_regular_file(aic_path_in(pool, folders.items[i], name)))
            return aic_path_in(pool, folders.items[i], name);
    return NULL;
}

static bool ends_with_path(const char *path, const char *ending) {
    size_t length = strlen(path), count = strlen(ending);
    return length > count && path[length - count - 1] == '/' &&
           !strcmp(path + length - count, ending);
}

/* Builds copy what is in NAME/op_kernel to NAME. */
static bool may_be(aic_pool *pool, const char *path, const char *name) {
    const char *skipped = strstr(path, "/op_kernel/");
    return ends_with_path(path, name) ||
           (skipped && ends_with_path(aic_pool_format(pool, "%.*s%s", (int)(skipped - path), path,
                                                      skipped + strlen("/op_kernel")),
                                      name));
}

static long merit(const search *s, const char *path, const char *includer) {
    bool is_same_side = !strstr(path, "/op_host/") == !strstr(includer, "/op_host/");
    return (long)aic_nearness(path, includer) * 1000000 +
           (long)aic_nearness(path, s->repository->folder) * 2000 +
           !aic_is_foreign(s->repository, path) * 1000 + is_same_side * 500 +
           (strstr(path, "common/") != NULL) * 200 - (long)strlen(path);
}

static const char *nearest(const search *s, const char *name, const char *includer) {
    aic_words files = aic_repository_files(s->repository);
    const char *best = NULL, *base = basename(name);
    while (aic_starts_with(name, "../") || aic_starts_with(name, "./"))
        name = strchr(name, '/') + 1;
    for (size_t i = 0; i < files.count; i++)
        if (ends_with_path(files.items[i], base) && may_be(s->pool, files.items[i], name) &&
            (!best || merit(s, files.items[i], includer) > merit(s, best, includer)))
            best = files.items[i];
    return best;
}

static bool is_systems(const search *s, const char *name) {
    return !strchr(name, '.') || aic_is_regular_file(aic_path_in(s->pool, s->ours, name)) ||
           (*name != '.' && aic_is_regular_file(aic_path_in(s->pool, "/usr/include", name)));
}

static bool stays_inside(const char *name) {
    size_t climbs = 0;
    for (const char *at = name; (at = strstr(at, "..")); at += 2)
        climbs++;
    return *name != '/' && climbs <= strlen(DEPTH) / 2;
}

static const char *resolve(search *s, const char *name, const char *includer) {
    const char *path = aic_path_in(s->pool, aic_folder_of(s->pool, includer), name);
    if (aic_is_regular_file(path) || (path = file_in(s->pool, s->folders, name)))
        return path;
    if (is_systems(s, name) || !stays_inside(name) || aic_words_have(s->names, name) ||
        !(path = nearest(s, name, includer)))
        return NULL;
    aic_words_add(s->pool, &s->names, name);
    aic_words_add(s->pool, &s->targets, path);
    return path;
}

/* Conditions are not read, so this finds more than the compiler will. */
static void follow(search *s, const char *path) {
    char *real = realpath(path, NULL);
    if (!real || aic_map_get(&s->seen, aic_pool_adopt(s->pool, real)))
        return;
    aic_map_put(s->pool, &s->seen, real, real);
    aic_words_add(s->pool, s->files, real);
    for (const char *at = aic_code_of(s->repository, real); (at = strchr(at, '#'));) {
        at += 1 + strspn(at + 1, " \t");
        if (!aic_starts_with(at, "include"))
            continue;
        at += strcspn(at, "\"<\n");
        if (*at != '"' && *at != '<')
            continue;
        const char *found = resolve(
            s, aic_pool_format(s->pool, "%.*s", (int)strcspn(at + 1, "\">\n"), at + 1), real);
        if (found)
            follow(s, found);
    }
}

static bool write_forwarders(const search *s, const char *folder, aicsim_error *error) {
    for (size_t i = 0; i < s->names.count; i++) {
        const char *path = aic_path_in(s->pool, folder, s->names.items[i]);
        const char *text = aic_pool_format(s->pool, "#include \"%s\"\n", s->targets.items[i]);
        if (!aic_is_regular_file(path) && (!aic_make_folder(aic_folder_of(s->pool, path), error) ||
                                           !aic_write_file(path, text, strlen(text), error)))
            return false;
    }
    return true;
}

/* It is named by what it holds, so sources that several operators share are compiled once. */
static const char *forwarding_folder(const search *s, aicsim_error *error) {
    const char *stem,
        *all = aic_pool_format(s->pool, "%s\n%s", aic_words_join(s->pool, s->names, "\n"),
                               aic_words_join(s->pool, s->targets, "\n"));
    int lock = aic_open_cache_entry(strchr(aic_digest(s->pool, all, strlen(all)), ':') + 1, &stem,
                                    s->pool, error);
    if (lock < 0)
        return NULL;
    const char *folder = aic_pool_format(s->pool, "%s.tree/" DEPTH, stem);
    flock(lock, LOCK_EX);
    bool ok = aic_make_folder(folder, error) && write_forwarders(s, folder, error);
    flock(lock, LOCK_UN);
    close(lock);
    for (size_t i = 0; i < s->names.count; i++)
        aic_words_add(s->pool, s->files, aic_path_in(s->pool, folder, s->names.items[i]));
    return ok ? folder : NULL;
}

bool aic_resolve_includes(aic_repository *repository, const char *source, aic_words folders,
                          aic_words *options, aic_words *files, aicsim_error *error) {
    aic_pool *pool = repository->pool;
    search s = {
        .repository = repository, .pool = pool, .ours = aic_our_headers(pool), .files = files};
    for (size_t i = 0; i < folders.count; i++)
        if (aic_is_folder(folders.items[i])) {
            aic_words_add(pool, &s.folders, folders.items[i]);
            AIC_WORDS_ADD(pool, options, "-I", folders.items[i]);
        }
    follow(&s, source);
    if (!s.names.count)
        return true;
    const char *folder = forwarding_folder(&s, error);
    if (folder)
        AIC_WORDS_ADD(pool, options, "-I", folder);
    return folder != NULL;
}
