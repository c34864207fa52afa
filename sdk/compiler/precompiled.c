#include "sdk/compiler/precompiled.h"

#include "sdk/compiler/dialect/cuts.h"
#include "sim/util/digest.h"
#include "sim/util/files.h"

#include <fcntl.h>
#include <glob.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define MOST_BYTES_KEPT ((off_t)512 << 20)
#define MOST_FILES_KEPT 1000

/* NULL if there is no cache, which only costs time. */
static const char *headers_folder(void) {
    const char *cache = aic_cache_folder(&driver_pool, NULL);
    const char *folder = cache ? aic_path_in(&driver_pool, cache, "headers") : NULL;
    return folder && aic_make_folder(folder, NULL) && access(folder, W_OK) == 0 ? folder : NULL;
}

typedef struct {
    const char *path;
    struct stat status;
} kept_file;

static int newest_first(const void *a, const void *b) {
    time_t first = ((const kept_file *)a)->status.st_mtime;
    time_t second = ((const kept_file *)b)->status.st_mtime;
    return (first < second) - (first > second);
}

/* A file's date is that of its last use. */
static void trim(const char *folder) {
    glob_t found = {0};
    glob(format("%s/*.pch*", folder), GLOB_NOSORT, NULL, &found);
    kept_file *files = allocate(found.gl_pathc * sizeof *files);
    for (size_t i = 0; i < found.gl_pathc; i++)
        stat(files[i].path = found.gl_pathv[i], &files[i].status);
    qsort(files, found.gl_pathc, sizeof *files, newest_first);
    off_t bytes = 0;
    for (size_t i = 0; i < found.gl_pathc; i++)
        if ((bytes += files[i].status.st_size) > MOST_BYTES_KEPT || i >= MOST_FILES_KEPT)
            unlink(files[i].path);
    globfree(&found);
}

static bool touch(const char *path) {
    return utimensat(AT_FDCWD, path, NULL, 0) == 0;
}

typedef struct {
    char *text;
    size_t bytes;
    FILE *stream;
} text_buffer;

static void open_text(text_buffer *buffer) {
    buffer->stream = aic_required(open_memstream(&buffer->text, &buffer->bytes));
}

static const char *close_text(text_buffer *buffer) {
    if (fclose(buffer->stream) != 0)
        die(AIC_OUT_OF_MEMORY);
    return aic_pool_adopt(&driver_pool, buffer->text);
}

static text_buffer text_before(const token_list *tokens, const token *end, bool is_all_library) {
    text_buffer all, kept;
    open_text(&all);
    write_tokens(all.stream, tokens, tokens->first, end);
    open_text(&kept);
    write_nameless(kept.stream, close_text(&all), is_all_library);
    close_text(&kept);
    return kept;
}

static const char *path_for(const char *folder, aic_words command, text_buffer text) {
    struct stat clang = {0};
    stat(command.items[0], &clang);
    const char *key = format("%s %s %jd %jd", aic_digest(&driver_pool, text.text, text.bytes),
                             aic_words_join(&driver_pool, command, "\n"), (intmax_t)clang.st_mtime,
                             (intmax_t)clang.st_size);
    return format("%s/%s.pch", folder, strchr(aic_digest(&driver_pool, key, strlen(key)), ':') + 1);
}

static precompiled find_or_build(const char *folder, aic_words command, const token_list *tokens,
                                 const token *end, bool is_all_library) {
    if (end - tokens->first < LEAST_TOKENS)
        return (precompiled){0};
    text_buffer text = text_before(tokens, end, is_all_library);
    precompiled headers = {path_for(folder, command, text), .end = end};
    if (touch(headers.path))
        return headers;
    /* The user's own headers may never be the same again, so they wait for a second use. */
    const char *seen = format("%s.seen", headers.path);
    if (!is_all_library && !touch(seen)) {
        aic_write_file(seen, "", 0, NULL);
        return (precompiled){0};
    }
    trim(folder);
    const char *source = scratch_file(".i");
    write_file(source, text.text, text.bytes);
    headers.fresh = format("%s.%s", headers.path, basename(scratch_folder()));
    headers.fresh = format("%s.%s", headers.fresh, basename(source));
    aic_words builder = {0};
    ADD_ALL(&builder, command);
    ADD(&builder, "-emit-pch", "-fmodules-embed-all-files", source, "-o", headers.fresh);
    headers.builder = start(builder);
    return headers;
}

precompiled start_precompiling(aic_words command, const token_list *tokens) {
    const char *folder = headers_folder();
    precompiled headers = {0};
    if (!folder)
        return headers;
    const token *shared = shared_cut(tokens), *longest = last_cut(tokens, false);
    if (longest - shared >= LEAST_TOKENS)
        headers = find_or_build(folder, command, tokens, longest, false);
    return headers.path ? headers : find_or_build(folder, command, tokens, shared, true);
}

/* What clang says about the headers must be said at every build, so such headers are not kept. */
static void keep_if_silent(precompiled *headers) {
    if (!succeeds(headers->builder) || *messages_of(headers->builder) ||
        rename(headers->fresh, headers->path) != 0) {
        unlink(headers->fresh);
        headers->path = NULL;
    }
    headers->builder = NULL;
}

const char *write_rest(precompiled *headers, const token_list *tokens, aic_words *command) {
    if (headers->builder)
        keep_if_silent(headers);
    text_buffer rest;
    open_text(&rest);
    if (headers->path) {
        write_line_markers(rest.stream, tokens, headers->end);
        ADD(command, "-include-pch", headers->path, "-fno-validate-pch");
    }
    write_tokens(rest.stream, tokens, headers->path ? headers->end : tokens->first, tokens->end);
    const char *path = scratch_file(".i"), *text = close_text(&rest);
    write_file(path, text, rest.bytes);
    return path;
}

bool discard_if_damaged(precompiled *headers, const char *messages) {
    if (!headers->path || (strstr(messages, ": error: ") && !strstr(messages, headers->path)))
        return false;
    unlink(headers->path);
    headers->path = NULL;
    return true;
}
