#include "sdk/compiler/support.h"

#include "sim/util/files.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#define MAX_FILE_BYTES ((size_t)256 << 20)

/* Every allocation stays reachable, so that leak checkers have nothing to say. */
typedef struct block {
    struct block *previous;
    max_align_t data[];
} block;
static block *last_block;

void die(const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    fputs("aicsim-cc: error: ", stderr);
    vfprintf(stderr, pattern, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(AICSIM_BAD_INPUT);
}

void *allocate(size_t bytes) {
    block *fresh = calloc(1, sizeof *fresh + bytes);
    if (!fresh)
        die("out of memory");
    fresh->previous = last_block;
    last_block = fresh;
    return fresh->data;
}

char *format(const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    size_t bytes = (size_t)vsnprintf(NULL, 0, pattern, arguments) + 1;
    va_end(arguments);
    char *text = allocate(bytes);
    va_start(arguments, pattern);
    vsnprintf(text, bytes, pattern, arguments);
    va_end(arguments);
    return text;
}

bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool ends_with(const char *text, const char *suffix) {
    size_t length = strlen(text), suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(text + length - suffix_length, suffix) == 0;
}

/* FNV-1a. */
size_t hash(const void *data, size_t bytes) {
    size_t value = 0xcbf29ce484222325;
    for (size_t i = 0; i < bytes; i++)
        value = (value ^ ((const unsigned char *)data)[i]) * 0x100000001b3;
    return value;
}

char *read_file(const char *path, size_t *bytes) {
    aicsim_error error;
    char *contents = aic_read_file(path, MAX_FILE_BYTES, bytes, &error);
    if (!contents)
        die("%s", error.message);
    char *kept = memcpy(allocate(*bytes + 1), contents, *bytes);
    free(contents);
    return kept;
}

void write_file(const char *path, const void *data, size_t bytes) {
    aicsim_error error;
    if (!aic_write_file(path, data, bytes, &error))
        die("%s", error.message);
}

FILE *create_file(const char *path) {
    FILE *file = fopen(path, "we");
    if (!file)
        die("cannot create %s: %s", path, strerror(errno));
    return file;
}

void close_file(FILE *file, const char *path) {
    if (ferror(file) || fclose(file) != 0)
        die("cannot write %s: %s", path, strerror(errno));
}

static void add_word(words *list, const char *word) {
    if (list->count + 1 >= list->capacity) {
        list->capacity = list->capacity * 2 + 32;
        const char **larger = allocate(list->capacity * sizeof *larger);
        for (size_t i = 0; i < list->count; i++)
            larger[i] = list->items[i];
        list->items = larger;
    }
    list->items[list->count++] = word;
}

void add_array(words *list, const char *const *items) {
    for (; *items; items++)
        add_word(list, *items);
}

void add_words(words *list, const words *more) {
    for (size_t i = 0; i < more->count; i++)
        add_word(list, more->items[i]);
}

bool has_word(const words *list, const char *word) {
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i], word) == 0)
            return true;
    return false;
}
