/* The first line has, between slashes, every name that is part of a header's path or of one that a
 * source asks for. Each other line is a stamp, a digest and a path. A folder's path ends with a
 * slash, and its digest is that of which of those names it holds, so other files may come and go.
 */
#include "sim/job/build/manifest.h"

#include "sim/util/digest.h"
#include "sim/util/files.h"
#include "sim/util/map.h"
#include "sim/util/paths.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define MAX_SOURCE_BYTES ((size_t)64 << 20)
#define ABSENT "none"

typedef struct {
    aic_pool *pool;
    aic_map is_name;
    aic_words names;
    unsigned most_climbs; /* the most ".." in one path */
} vocabulary;

typedef struct {
    const aic_compiler_run *run;
    aic_pool *pool;
    vocabulary known;
    aic_map seen; /* folders, by their identity */
    aic_words lines;
    bool has_changed;
} writer;

/* Changes whenever the file does, and often when it does not. */
static const char *stamp_of(aic_pool *pool, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return ABSENT;
    return aic_pool_format(pool, "%jx-%jx-%jx.%lx", (uintmax_t)status.st_ino,
                           (uintmax_t)status.st_size, (uintmax_t)status.st_ctim.tv_sec,
                           status.st_ctim.tv_nsec);
}

static bool changed_since(const char *path, struct timespec start) {
    struct stat status;
    return stat(path, &status) != 0 || status.st_ctim.tv_sec > start.tv_sec ||
           (status.st_ctim.tv_sec == start.tv_sec && status.st_ctim.tv_nsec > start.tv_nsec);
}

static void learn_path(vocabulary *known, const char *path, size_t length) {
    unsigned climbs = 0;
    char *rest = aic_pool_format(known->pool, "%.*s", (int)length, path);
    for (const char *name; (name = strsep(&rest, "/"));) {
        climbs += !strcmp(name, "..");
        if (name[strspn(name, ".")] && !aic_map_get(&known->is_name, name)) {
            aic_map_put(known->pool, &known->is_name, name, name);
            aic_words_add(known->pool, &known->names, name);
        }
    }
    known->most_climbs = climbs > known->most_climbs ? climbs : known->most_climbs;
}

static void learn_quoted(vocabulary *known, const char *line) {
    while ((line = strpbrk(line, "\"<"))) {
        size_t length = strcspn(++line, "\"<> \t\n");
        if (line[length] == '"' || line[length] == '>')
            learn_path(known, line, length);
    }
}

/* A header that was asked for and not found, as by __has_include, is named only in the text. */
static void learn_text(vocabulary *known, const char *path) {
    size_t bytes;
    char *text = aic_read_file(path, MAX_SOURCE_BYTES, &bytes, NULL), *rest = text;
    for (const char *line; (line = strsep(&rest, "\n"));)
        if (strstr(line, "include") || strstr(line, "define"))
            learn_quoted(known, line);
    free(text);
}

static aic_words known_entries(const vocabulary *known, const char *path) {
    aic_words found = {0};
    DIR *folder = opendir(path);
    if (!folder)
        return found;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        const char *name = aic_map_get(&known->is_name, entry->d_name);
        if (name)
            aic_words_add(known->pool, &found, name);
    }
    closedir(folder);
    aic_words_sort(found);
    return found;
}

static const char *entries_digest(aic_pool *pool, aic_words entries) {
    const char *text = aic_words_join(pool, entries, "/");
    return aic_digest(pool, text, strlen(text));
}

/* And those below it that an included path could lead through. */
static void watch_folder(writer *w, const char *path) {
    const char *folder = aic_path_in(w->pool, path, ""), *stamp = stamp_of(w->pool, folder);
    const char *identity = aic_file_identity(w->pool, folder);
    if (aic_map_get(&w->seen, identity ? identity : folder))
        return;
    aic_map_put(w->pool, &w->seen, identity ? identity : folder, folder);
    aic_words entries = known_entries(&w->known, folder);
    aic_words_format(w->pool, &w->lines, "%s %s %s", stamp, entries_digest(w->pool, entries),
                     folder);
    /* A path such as sys/types.h must not lead the walk through /sys. */
    bool is_root = identity && !strcmp(identity, aic_file_identity(w->pool, "/"));
    for (size_t i = 0; i < entries.count && !is_root; i++) {
        const char *inside = aic_path_in(w->pool, folder, entries.items[i]);
        if (aic_is_folder(inside))
            watch_folder(w, inside);
        else
            w->has_changed |= aic_is_regular_file(inside) && changed_since(inside, w->run->start);
    }
}

static void watch_search_folder(writer *w, const char *path) {
    path = aic_path_in(w->pool, w->run->folder, path);
    watch_folder(w, path);
    for (unsigned climbs = 0; climbs < w->known.most_climbs; climbs++)
        watch_folder(w, path = aic_path_in(w->pool, path, ".."));
}

static void watch_option_folders(writer *w) {
    static const char *const options[] = {"-I", "-isystem", "-iquote", "-idirafter",
                                          "--include-directory"};
    for (const char *const *word = w->run->arguments.items; word && *word; word++)
        for (size_t i = 0; i < sizeof options / sizeof *options; i++) {
            const char *rest =
                aic_starts_with(*word, options[i]) ? *word + strlen(options[i]) : NULL;
            if (rest && (*rest || word[1]))
                watch_search_folder(w, *rest ? rest + (*rest == '=') : word[1]);
        }
}

static void watch_variable_folders(writer *w) {
    static const char *const variables[] = {AIC_HEADER_VARIABLES};
    for (size_t i = 0; i < sizeof variables / sizeof *variables; i++) {
        char *rest = aic_pool_text(w->pool, getenv(variables[i]));
        for (const char *folder; (folder = strsep(&rest, ":"));)
            watch_search_folder(w, folder);
    }
}

const char *aic_manifest_of(const aic_compiler_run *run, aic_pool *pool) {
    writer w = {.run = run, .pool = pool, .known = {.pool = pool}};
    const char *cache = aic_file_identity(pool, run->cache);
    if (cache)
        aic_map_put(pool, &w.seen, cache, cache);
    for (size_t i = 0; i < run->arguments.count; i++)
        learn_quoted(&w.known, run->arguments.items[i]);
    for (size_t i = 0; i < run->files.count; i++) {
        const char *path = run->files.items[i];
        aic_words_format(pool, &w.lines, "%s %s %s", stamp_of(pool, path),
                         aic_file_digest(pool, path), path);
        learn_path(&w.known, path, strlen(path));
        learn_text(&w.known, path);
        w.has_changed |= changed_since(path, run->start);
    }
    watch_search_folder(&w, "");
    watch_option_folders(&w);
    watch_variable_folders(&w);
    for (size_t i = 0; i < run->files.count; i++)
        watch_search_folder(&w, aic_folder_of(pool, run->files.items[i]));
    return w.has_changed
               ? NULL
               : aic_pool_format(pool, "%s\n%s\n", aic_words_join(pool, w.known.names, "/"),
                                 aic_words_join(pool, w.lines, "\n"));
}

static const char *digest_now(vocabulary *known, const char *names, const char *path) {
    if (!aic_ends_with(path, "/"))
        return aic_file_digest(known->pool, path);
    if (!known->names.count)
        learn_path(known, names, strlen(names));
    return entries_digest(known->pool, known_entries(known, path));
}

bool aic_manifest_holds(char *manifest, aic_pool *pool, aic_words *files) {
    vocabulary known = {.pool = pool};
    const char *names = strsep(&manifest, "\n");
    while (manifest && *manifest) {
        const char *stamp = strsep(&manifest, " "), *digest = strsep(&manifest, " ");
        const char *path = strsep(&manifest, "\n");
        if (!path || (strcmp(stamp, stamp_of(pool, path)) != 0 &&
                      strcmp(digest, digest_now(&known, names, path)) != 0))
            return false;
        if (!aic_ends_with(path, "/"))
            aic_words_add(pool, files, path);
    }
    return files->count > 0;
}
