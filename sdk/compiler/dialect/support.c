#include "sdk/compiler/dialect/support.h"

#include "sim/util/files.h"

#include <stdarg.h>
#include <stdlib.h>

#define MAX_FILE_BYTES ((size_t)256 << 20)

aic_pool driver_pool;

void die(const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    fputs("aicsim-cc: error: ", stderr);
    vfprintf(stderr, pattern, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(AICSIM_BAD_INPUT);
}

char *format(const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    char *text;
    int length = vasprintf(&text, pattern, arguments);
    va_end(arguments);
    return aic_pool_adopt(&driver_pool, length < 0 ? NULL : text);
}

char *read_file(const char *path, size_t *bytes) {
    aicsim_error error;
    char *contents = aic_read_file(path, MAX_FILE_BYTES, bytes, &error);
    if (!contents)
        die("%s", error.message);
    return aic_pool_adopt(&driver_pool, contents);
}

void write_file(const char *path, const void *data, size_t bytes) {
    aicsim_error error;
    if (!aic_write_file(path, data, bytes, &error))
        die("%s", error.message);
}
