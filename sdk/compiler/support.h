/* Text, lists and errors for the driver. It is short-lived, so nothing is freed before it ends. */
#ifndef AIC_DRIVER_SUPPORT_H
#define AIC_DRIVER_SUPPORT_H

#include <stdbool.h>
#include <stdio.h>

/* Prints the message and exits with the code for bad input. */
__attribute__((format(printf, 1, 2), noreturn)) void die(const char *pattern, ...);

/* Zeroed memory. */
void *allocate(size_t bytes);
__attribute__((format(printf, 1, 2))) char *format(const char *pattern, ...);

bool starts_with(const char *text, const char *prefix);
bool ends_with(const char *text, const char *suffix);

size_t hash(const void *data, size_t bytes);

char *read_file(const char *path, size_t *bytes);
void write_file(const char *path, const void *data, size_t bytes);
FILE *create_file(const char *path);
void close_file(FILE *file, const char *path);

/* A list of strings with a NULL after the last. All zero is empty. */
typedef struct {
    const char **items;
    size_t count;
    size_t capacity;
} words;

/* ADD(&list, "-o", path) */
#define ADD(list, ...) add_array(list, (const char *const[]){__VA_ARGS__, NULL})
void add_array(words *list, const char *const *items);
void add_words(words *list, const words *more);
bool has_word(const words *list, const char *word);

#endif
