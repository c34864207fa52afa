/* Whole files, in and out. */
#ifndef AIC_SIM_FILES_H
#define AIC_SIM_FILES_H

#include "sim/public/aicsim_types.h"

#include <stdio.h>

/* The contents with a NUL after them, for the caller to free. Refuses more than `limit` bytes. */
char *aic_read_file(const char *path, size_t limit, size_t *bytes, aicsim_error *error);

bool aic_is_regular_file(const char *path);

/* A file that appears whole or not at all. Write to `stream`, then commit or abandon it. */
typedef struct {
    FILE *stream;
    char *path;
    char *temporary; /* NULL when the path is a device or pipe, which is written directly */
} aic_output;

bool aic_output_open(aic_output *output, const char *path, aicsim_error *error);
bool aic_output_commit(aic_output *output, aicsim_error *error);
void aic_output_abandon(aic_output *output);

bool aic_write_file(const char *path, const void *data, size_t bytes, aicsim_error *error);

#endif
