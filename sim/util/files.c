#include "sim/util/files.h"

#include "sim/util/error.h"

#include <errno.h>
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

static FILE *open_beside(aic_output *output) {
    unsigned long unique = 0;
    if (getrandom(&unique, sizeof unique, 0) < 0 ||
        asprintf(&output->temporary, "%s.%lx.part", output->path, unique) < 0) {
        output->temporary = NULL;
        return NULL;
    }
    return fopen(output->temporary, "wbxe");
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
    bool written = !ferror(output->stream);
    written &= fclose(output->stream) == 0;
    output->stream = NULL;
    if (!written || (output->temporary && rename(output->temporary, output->path) != 0))
        return cannot_write(output, output->path, error);
    free(output->temporary);
    free(output->path);
    *output = (aic_output){0};
    return true;
}

void aic_output_abandon(aic_output *output) {
    if (output->stream)
        fclose(output->stream);
    if (output->temporary)
        unlink(output->temporary);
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
