/* An entry is KEY.elf, with its manifest in KEY.files, and KEY.lock guarding both. */
#include "sim/job/build/cache.h"

#include "sim/job/build/cache_folder.h"
#include "sim/job/build/manifest.h"
#include "sim/util/digest.h"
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

typedef struct {
    const aic_compilation *compilation;
    aic_pool *pool;
    const char *stem;
    aic_words files;
    bool wants_kernel;
    aicsim_kernel *kernel;
    aicsim_error *error;
} entry;

static const char *part(const entry *e, const char *extension) {
    return aic_pool_format(e->pool, "%s.%s", e->stem, extension);
}

static char *contents_of(aic_pool *pool, const char *path, size_t *bytes) {
    char *text = aic_read_file(path, MAX_FILE_BYTES, bytes, NULL);
    return text ? aic_pool_adopt(pool, text) : NULL;
}

/* The size and date of a packaged tool are the same wherever it is installed. */
static const char *tool_version(aic_pool *pool, const char *path) {
    struct stat status = {0};
    stat(path, &status);
    return aic_pool_format(pool, "%s %jd %jd", path, (intmax_t)status.st_size,
                           (intmax_t)status.st_mtime);
}

static const char *compiler_of(const aic_compilation *compilation, aic_pool *pool) {
    return compilation->compiler ? compilation->compiler : aic_compiler_path(pool);
}

static const char *key_of(const aic_compilation *compilation, aic_pool *pool) {
    static const char *const variables[] = {AIC_HEADER_VARIABLES, "AICSIM_VENDOR_HEADERS",
                                            "CCC_OVERRIDE_OPTIONS", "SOURCE_DATE_EPOCH"};
    aic_words parts = {0};
    AIC_WORDS_ADD(pool, &parts, compiler_of(compilation, pool), tool_version(pool, KERNEL_CLANG),
                  tool_version(pool, KERNEL_LLD), compilation->folder, compilation->main_file);
    for (size_t i = 0; i < sizeof variables / sizeof *variables; i++) {
        const char *value = getenv(variables[i]);
        aic_words_add(pool, &parts, value ? value : "");
    }
    aic_words_add_all(pool, &parts, compilation->arguments);
    const char *text = aic_words_join(pool, parts, "\n\n");
    return strchr(aic_digest(pool, text, strlen(text)), ':') + 1;
}

/* A kernel is opened while the entry is locked. */
static bool take_result(entry *e, aicsim_error *error) {
    if (e->wants_kernel)
        return (e->kernel = aicsim_kernel_open(part(e, "elf"), error)) != NULL;
    return aic_is_regular_file(part(e, "elf")) || aic_fail(error, "the compiler wrote nothing");
}

static bool is_current(entry *e) {
    size_t bytes;
    char *manifest = contents_of(e->pool, part(e, "files"), &bytes);
    e->files = (aic_words){0};
    return manifest && aic_manifest_holds(manifest, e->pool, &e->files) && take_result(e, NULL);
}

/* The prerequisites of a make rule. */
static void read_rule(entry *e, char *at) {
    while (*at && *at != '\n') {
        char *path = at, *end = at;
        for (; *at && *at != ' ' && *at != '\n' && !aic_starts_with(at, "\\\n"); *end++ = *at++)
            at += (*at == '\\' && at[1] && strchr(" #", at[1])) || (*at == '$' && at[1] == '$');
        const char *name = aic_pool_format(e->pool, "%.*s", (int)(end - path), path);
        if (*name && !aic_ends_with(name, ":"))
            aic_words_add(e->pool, &e->files, aic_path_in(e->pool, e->compilation->folder, name));
        at += *at == '\\' ? 2 : *at == ' ';
    }
}

/* Without its manifest the entry is compiled again, which is right if a file changed meanwhile. */
static void write_manifest(entry *e, struct timespec start) {
    size_t bytes;
    char *rule = contents_of(e->pool, part(e, "d"), &bytes);
    unlink(part(e, "d"));
    if (!rule)
        return;
    e->files = (aic_words){0};
    if (strchr(compiler_of(e->compilation, e->pool), '/'))
        aic_words_add(e->pool, &e->files, compiler_of(e->compilation, e->pool));
    read_rule(e, rule);
    aic_compiler_run run = {e->compilation->folder, e->compilation->arguments, e->files,
                            aic_folder_of(e->pool, e->stem), start};
    const char *text = aic_manifest_of(&run, e->pool);
    if (text)
        aic_write_file(part(e, "files"), text, strlen(text), NULL);
}

static aic_words command_of(const entry *e) {
    aic_words command = {0};
    aic_words_add(e->pool, &command, compiler_of(e->compilation, e->pool));
    aic_words_add_all(e->pool, &command, e->compilation->arguments);
    if (e->compilation->main_file)
        aic_words_add(e->pool, &command, part(e, "cpp"));
    AIC_WORDS_ADD(e->pool, &command, "-o", part(e, "elf"), "-MD", "-MF", part(e, "d"));
    return command;
}

/* The message has the compiler's first error, for those who do not see the rest. */
static bool fail_to_compile(const entry *e, const char *said) {
    const char *line = strstr(said, "error:");
    for (line = line ? line : said; line > said && line[-1] != '\n';)
        line--;
    return aic_fail(e->error, "%s does not compile: %.*s",
                    e->compilation->what ? e->compilation->what : "the kernel",
                    (int)strcspn(line, "\n"), line);
}

static bool has_failed_before(const entry *e) {
    aic_failed_builds *failures = e->compilation->failures;
    const char *said = NULL;
    if (!failures)
        return false;
    pthread_mutex_lock(&failures->lock);
    for (size_t i = 0; i < failures->entries.count && !said; i++)
        if (!strcmp(failures->entries.items[i], e->stem))
            said = failures->said.items[i];
    pthread_mutex_unlock(&failures->lock);
    if (said && e->compilation->repeats_errors)
        fputs(said, e->compilation->diagnostics);
    return said && !fail_to_compile(e, said);
}

static void remember_failure(const entry *e, const char *said) {
    aic_failed_builds *failures = e->compilation->failures;
    if (!failures)
        return;
    pthread_mutex_lock(&failures->lock);
    aic_words_format(&failures->pool, &failures->entries, "%s", e->stem);
    aic_words_format(&failures->pool, &failures->said, "%s", said);
    pthread_mutex_unlock(&failures->lock);
}

static bool run_compiler(const entry *e) {
    aic_command command = {.words = command_of(e), .folder = e->compilation->folder};
    /* A relative name would mean another place in the compiler's folder. */
    aic_words_format(e->pool, &command.environment, "AICSIM_CACHE=%s",
                     aic_folder_of(e->pool, e->stem));
    aic_process compiler;
    bool ok = aic_process_run(&compiler, &command, e->pool, e->error);
    if (!compiler.said || compiler.signal)
        return false;
    if (e->compilation->diagnostics)
        fputs(compiler.said, e->compilation->diagnostics);
    if (!ok)
        remember_failure(e, compiler.said);
    return ok || fail_to_compile(e, compiler.said);
}

static bool build(entry *e) {
    aic_trim_cache(e->pool);
    const char *text = e->compilation->main_file;
    if (text && !aic_write_file(part(e, "cpp"), text, strlen(text), e->error))
        return false;
    struct timespec start;
    clock_gettime(CLOCK_REALTIME, &start);
    unlink(part(e, "files"));
    if (!run_compiler(e))
        return false;
    write_manifest(e, start);
    return take_result(e, e->error);
}

static bool bring_up_to_date(entry *e, aic_words *files) {
    int lock = aic_open_cache_entry(key_of(e->compilation, e->pool), &e->stem, e->pool, e->error);
    if (lock < 0)
        return false;
    bool ok = is_current(e);
    if (!ok) {
        flock(lock, LOCK_EX);
        ok = is_current(e) || (!has_failed_before(e) && build(e));
    }
    flock(lock, LOCK_UN);
    close(lock);
    aic_words_add_all(e->pool, files, e->files);
    return ok;
}

aicsim_kernel *aic_compile(const aic_compilation *compilation, aic_pool *pool, aic_words *files,
                           aicsim_error *error) {
    entry e = {.compilation = compilation, .pool = pool, .wants_kernel = true, .error = error};
    bring_up_to_date(&e, files);
    return e.kernel;
}

const char *aic_compile_file(const aic_compilation *compilation, aic_pool *pool, aic_words *files,
                             aicsim_error *error) {
    entry e = {.compilation = compilation, .pool = pool, .error = error};
    return bring_up_to_date(&e, files) ? part(&e, "elf") : NULL;
}
