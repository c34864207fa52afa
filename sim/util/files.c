#include "sim/util/files.h"

#include "sim/util/error.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

static bool copy_up_to(FILE *from, FILE *to, size_t limit) {
    char chunk[65536];
    size_t total = 0, got;
    while (total <= limit && (got = fread(chunk, 1, sizeof chunk, from)) > 0)
        total += fwrite(chunk, 1, got, to);
    return !ferror(from) && !ferror(to);
}

char *aic_read_file(const char *path, size_t limit, size_t *bytes, aicsim_error *error) {
    char *contents = NULL;
    FILE *file = fopen(path, "rbe");
    FILE *memory = file ? open_memstream(&contents, bytes) : NULL;
    bool ok = (memory && copy_up_to(file, memory, limit)) ||
              aic_fail(error, "cannot read %s: %s", path, strerror(errno));
    if (memory)
        fclose(memory);
    if (file)
        fclose(file);
    if (ok && *bytes > limit)
        ok = aic_fail(error, "%s is larger than the limit of %zu bytes", path, limit);
    if (ok)
        return contents;
    free(contents);
    return NULL;
}

bool aic_is_regular_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static bool cannot_write(aic_output *output, const char *path, aicsim_error *error) {
    aic_fail(error, "cannot write %s: %s", path, strerror(errno));
    aic_output_abandon(output);
    return false;
}

static bool name_temporary(aic_output *output) {
    unsigned long unique = 0;
    if (getrandom(&unique, sizeof unique, 0) >= 0 &&
        asprintf(&output->temporary, "%s.%lx.part", output->path, unique) >= 0)
        return true;
    output->temporary = NULL;
    return false;
}

/* The file has no name until it is whole, so a process that is killed leaves nothing behind. */
static FILE *open_beside(aic_output *output) {
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", output->path);
    if (!name_temporary(output))
        return NULL;
    int file = open(dirname(folder), O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
    /* Some file systems, such as NFS, have no such files. */
    if (file < 0 &&
        (file = open(output->temporary, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666)) >= 0)
        unlink(output->temporary);
    return file < 0 ? NULL : fdopen(file, "w+b");
}

static bool copy_to_temporary(const aic_output *output) {
    struct stat status;
    FILE *copy = fopen(output->temporary, "wbxe");
    if (!copy)
        return false;
    if (fstat(fileno(output->stream), &status) == 0)
        fchmod(fileno(copy), status.st_mode & ACCESSPERMS);
    bool ok = fseek(output->stream, 0, SEEK_SET) == 0 && copy_up_to(output->stream, copy, SIZE_MAX);
    return fclose(copy) == 0 && ok;
}

/* A link cannot replace a file, so it takes a second name for a moment, while signals wait. */
static bool put_in_place(const aic_output *output) {
    char self[64];
    snprintf(self, sizeof self, "/proc/self/fd/%d", fileno(output->stream));
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    bool ok = (linkat(AT_FDCWD, self, AT_FDCWD, output->temporary, AT_SYMLINK_FOLLOW) == 0 ||
               copy_to_temporary(output)) &&
              rename(output->temporary, output->path) == 0;
    int cause = errno;
    if (!ok)
        unlink(output->temporary);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    errno = cause;
    return ok;
}

bool aic_output_open(aic_output *output, const char *path, aicsim_error *error) {
    struct stat status;
    bool exists = stat(path, &status) == 0;
    /* /dev/stdout may lead to a regular file, which is the shell's to empty and not ours. */
    bool is_stream = strncmp(path, "/dev/std", 8) == 0 || strncmp(path, "/dev/fd/", 8) == 0;
    bool is_direct = exists && (is_stream || !S_ISREG(status.st_mode));
    /* Through a symbolic link, replace the file and keep the link. */
    *output = (aic_output){.path = exists && !is_direct ? realpath(path, NULL) : strdup(path)};
    if (output->path)
        output->stream = is_direct ? fopen(path, "abe") : open_beside(output);
    if (output->stream && exists && !is_direct)
        fchmod(fileno(output->stream), status.st_mode & ACCESSPERMS);
    return output->stream || cannot_write(output, path, error);
}

bool aic_output_commit(aic_output *output, aicsim_error *error) {
    if (fflush(output->stream) != 0 || ferror(output->stream) ||
        (output->temporary && !put_in_place(output)))
        return cannot_write(output, output->path, error);
    aic_output_abandon(output);
    return true;
}

void aic_output_abandon(aic_output *output) {
    if (output->stream)
        fclose(output->stream);
    free(output->temporary);
    free(output->path);
    *output = (aic_output){0};
}

bool aic_write_file(const char *path, const void *data, size_t bytes, aicsim_error *error) {
    aic_output output;
    if (!aic_output_open(&output, path, error))
        return false;
    fwrite(data, 1, bytes, output.stream);
    return aic_output_commit(&output, error);
}
