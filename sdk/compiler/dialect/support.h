/* sim/util for a program that is short-lived: nothing is freed, and any failure ends it. */
#ifndef AIC_DIALECT_SUPPORT_H
#define AIC_DIALECT_SUPPORT_H

#include "sim/util/paths.h"
#include "sim/util/pool.h"

#include <stdio.h>
#include <string.h>

extern aic_pool driver_pool;

#define COUNT(array) (sizeof(array) / sizeof *(array))
__attribute__((format(printf, 1, 2))) char *format(const char *pattern, ...);
#define allocate(bytes) aic_pool_array(&driver_pool, bytes, 1)

/* ADD(&list, "-o", path) */
#define ADD(list, ...) AIC_WORDS_ADD(&driver_pool, list, __VA_ARGS__)
#define ADD_ALL(list, more) aic_words_add_array(&driver_pool, list, (more).items)

/* Prints the message and exits with the code for bad input. */
__attribute__((format(printf, 1, 2), noreturn)) void die(const char *pattern, ...);

char *read_file(const char *path, size_t *bytes);
void write_file(const char *path, const void *data, size_t bytes);

#endif
