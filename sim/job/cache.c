/* An entry is KEY.elf, with KEY.files listing what it was made from and KEY.lock guarding both. */
#include "sim/job/cache.h"

#include "sim/job/cache_folder.h"
#include "sim/job/digest.h"
#include "sim/util/error.h"
#include "sim/util/files.h"
#include "sim/util/paths.h"
#include "sim/util/process.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define MAX_FILE_BYTES ((size_t)1 << 30)
/* The stamp of a file that does not exist. */
#define ABSENT "none"

typedef struct {
    const aic_compilation *compilation;
    aic_pool *pool;
    const char *stem;
    aic_words files;
    aicsim_error *error;
} entry;

static const char *part(const entry *e, const char *extension) {
    return aic_pool_format(e->pool, "%s.%s", e->stem, extension);
}

static char *contents_of(aic_pool *pool, const char *path, size_t *bytes) {
    char *text = aic_read_file(path, MAX_FILE_BYTES, bytes, NULL);
    return text ? aic_pool_adopt(pool, text) : NULL;
}

/* Changes whenever the file does, and often when it does not. */
static const char *stamp_of(aic_pool *pool, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return ABSENT;
    return aic_pool_format(pool, "%jx-%jx-%jx.%lx", (uintmax_t)status.st_ino,
                           (uintmax_t)status.st_size, (uintmax_t)status.st_ctim.tv_sec,
                           status.st_ctim.tv_nsec);
}

/* The size and date of a packaged tool are the same wherever it is installed. */
static const char *tool_version(aic_pool *pool, const char *path) {
    struct stat status = {0};
    stat(path, &status);
    return aic_pool_format(pool, "%s %jd %jd", path, (intmax_t)status.st_size,
                           (intmax_t)status.st_mtime);
}

static const char *key_of(const aic_compilation *compilation, aic_pool *pool) {
    const char *text = aic_pool_format(
        pool, "%s\n%s\n%s\n%s\n%s\n%s", compilation->main_file ? compilation->main_file : "",
        aic_compiler_path(pool), tool_version(pool, KERNEL_CLANG), tool_version(pool, KERNEL_LLD),
        compilation->folder, aic_words_join(pool, compilation->arguments, "\n\n"));
    return strchr(aic_digest(pool, text, strlen(text)), ':') + 1;
}

/* Each line of the list is a stamp, a digest and a path. */
static aicsim_kernel *open_if_current(entry *e) {
    size_t bytes;
    char *text = contents_of(e->pool, part(e, "files"), &bytes);
    e->files = (aic_words){0};
    if (!text)
        return NULL;
    while (text && *text) {
        const char *stamp = strsep(&text, " "), *digest = strsep(&text, " ");
        const char *path = strsep(&text, "\n");
        if (!path || (strcmp(stamp, stamp_of(e->pool, path)) != 0 &&
                      strcmp(digest, aic_file_digest(e->pool, path)) != 0))
            return NULL;
        if (strcmp(stamp, ABSENT) != 0)
            aic_words_add(e->pool, &e->files, path);
    }
    return e->files.count ? aicsim_kernel_open(part(e, "elf"), NULL) : NULL;
}

/* The prerequisites of a make rule, which has one on each line after the first. */
static void read_rule(entry *e, char *rule) {
    strsep(&rule, "\n");
    for (char *line; (line = strsep(&rule, "\n")) && *line;) {
        char *path = line + strspn(line, " "), *end = path;
        for (const char *at = path; *at && *at != ' '; *end++ = *at++)
            at += (*at == '\\' && at[1] && strchr(" #", at[1])) || (*at == '$' && at[1] == '$');
        *end = '\0';
        aic_words_add(e->pool, &e->files, aic_path_in(e->pool, e->compilation->folder, path));
    }
}

/* Where the compiler looks for the user's headers. Each ends with a slash. */
static aic_words searched_folders(const entry *e) {
    aic_words arguments = e->compilation->arguments, folders = {0};
    aic_words_add(e->pool, &folders, e->compilation->folder);
    for (size_t i = 0; i + 1 < arguments.count; i++) {
        const char *word = arguments.items[i];
        if (strncmp(word, "-I", 2) != 0)
            continue;
        const char *folder = aic_path_in(e->pool, e->compilation->folder,
                                         word[2] ? word + 2 : arguments.items[i + 1]);
        aic_words_add(e->pool, &folders, aic_path_in(e->pool, folder, ""));
    }
    return folders;
}

/* A new header of the same name in another folder may take this one's place. */
static void list_rivals(const entry *e, const char *path, aic_words folders, aic_words *lines) {
    for (size_t home = 0; home < folders.count; home++) {
        size_t length = strlen(folders.items[home]);
        if (strncmp(path, folders.items[home], length) != 0)
            continue;
        for (size_t other = 0; other < folders.count; other++) {
            const char *rival = aic_path_in(e->pool, folders.items[other], path + length);
            if (access(rival, F_OK) != 0)
                aic_words_format(e->pool, lines, ABSENT " " ABSENT " %s\n", rival);
        }
    }
}

static bool changed_since(const char *path, struct timespec start) {
    struct stat status;
    return stat(path, &status) != 0 || status.st_ctim.tv_sec > start.tv_sec ||
           (status.st_ctim.tv_sec == start.tv_sec && status.st_ctim.tv_nsec > start.tv_nsec);
}

/* Without its list the entry is compiled again, which is right if a file changed meanwhile. */
static void write_list(entry *e, struct timespec start) {
    size_t bytes;
    char *rule = contents_of(e->pool, part(e, "d"), &bytes);
    aic_words lines = {0}, folders = searched_folders(e);
    unlink(part(e, "d"));
    if (!rule)
        return;
    e->files = (aic_words){0};
    aic_words_add(e->pool, &e->files, aic_compiler_path(e->pool));
    read_rule(e, rule);
    for (size_t i = 0; i < e->files.count; i++) {
        const char *path = e->files.items[i];
        aic_words_format(e->pool, &lines, "%s %s %s\n", stamp_of(e->pool, path),
                         aic_file_digest(e->pool, path), path);
        list_rivals(e, path, folders, &lines);
        if (changed_since(path, start))
            return;
    }
    const char *text = aic_words_join(e->pool, lines, "");
    aic_write_file(part(e, "files"), text, strlen(text), NULL);
}

static aic_words command_of(const entry *e) {
    const char *ending[] = {"-o", part(e, "elf"), "-MD", "-MF", part(e, "d")};
    aic_words command = {0};
    aic_words_add(e->pool, &command, aic_compiler_path(e->pool));
    aic_words_add_all(e->pool, &command, e->compilation->arguments);
    if (e->compilation->main_file)
        aic_words_add(e->pool, &command, part(e, "cpp"));
    for (size_t i = 0; i < sizeof ending / sizeof *ending; i++)
        aic_words_add(e->pool, &command, ending[i]);
    return command;
}

static bool has_failed_before(const entry *e) {
    aic_failed_builds *failures = e->compilation->failures;
    bool has_failed = false;
    pthread_mutex_lock(&failures->lock);
    for (size_t i = 0; i < failures->entries.count && !has_failed; i++)
        if (!strcmp(failures->entries.items[i], e->stem))
            has_failed = !aic_fail(e->error, "%s", failures->messages.items[i]);
    pthread_mutex_unlock(&failures->lock);
    return has_failed;
}

/* The message has the compiler's first error, for those who do not see the rest. */
static bool fail_to_compile(const entry *e, const char *said) {
    aic_failed_builds *failures = e->compilation->failures;
    const char *line = strstr(said, "error:");
    for (line = line ? line : said; line > said && line[-1] != '\n';)
        line--;
    pthread_mutex_lock(&failures->lock);
    const char *message = aic_pool_format(&failures->pool, "the kernel does not compile: %.*s",
                                          (int)strcspn(line, "\n"), line);
    aic_words_format(&failures->pool, &failures->entries, "%s", e->stem);
    aic_words_add(&failures->pool, &failures->messages, message);
    pthread_mutex_unlock(&failures->lock);
    return aic_fail(e->error, "%s", message);
}

static bool run_compiler(const entry *e) {
    aic_command command = {.words = command_of(e), .folder = e->compilation->folder};
    aic_process compiler;
    bool ok = aic_process_run(&compiler, &command, e->pool, e->error);
    if (!compiler.said || compiler.signal)
        return false;
    if (e->compilation->diagnostics)
        fputs(compiler.said, e->compilation->diagnostics);
    return ok || fail_to_compile(e, compiler.said);
}

static aicsim_kernel *build(entry *e) {
    aic_trim_cache(e->pool);
    const char *text = e->compilation->main_file;
    if (text && !aic_write_file(part(e, "cpp"), text, strlen(text), e->error))
        return NULL;
    struct timespec start;
    clock_gettime(CLOCK_REALTIME, &start);
    unlink(part(e, "files"));
    if (!run_compiler(e))
        return NULL;
    write_list(e, start);
    return aicsim_kernel_open(part(e, "elf"), e->error);
}

aicsim_kernel *aic_compile(const aic_compilation *compilation, aic_pool *pool, aic_words *files,
                           aicsim_error *error) {
    entry e = {.compilation = compilation, .pool = pool, .error = error};
    int lock = aic_open_cache_entry(key_of(compilation, pool), &e.stem, pool, error);
    if (lock < 0)
        return NULL;
    aicsim_kernel *kernel = open_if_current(&e);
    if (!kernel) {
        flock(lock, LOCK_EX);
        kernel = open_if_current(&e);
    }
    if (!kernel && !has_failed_before(&e))
        kernel = build(&e);
    flock(lock, LOCK_UN);
    close(lock);
    aic_words_add_all(pool, files, e.files);
    return kernel;
}
