/* File names, and where aicsim keeps its own files. */
#ifndef AIC_JOB_PATHS_H
#define AIC_JOB_PATHS_H

#include "sim/aicsim.h"
#include "sim/job/pool.h"

/* In either letter case. */
bool aic_has_extension(const char *path, const char *extension);
/* Whether it may name a shipped program or a built-in chip, and not a file. */
bool aic_is_bare_name(const char *name);
/* The folder of a file, with its final slash, or "". */
const char *aic_folder_of(aic_pool *pool, const char *path);
/* `path` as seen from `folder`. An absolute one stays as it is. */
const char *aic_path_in(aic_pool *pool, const char *folder, const char *path);
const char *aic_absolute_path(aic_pool *pool, const char *path);

bool aic_is_folder(const char *path);
bool aic_is_same_file(const char *a, const char *b);
/* With the folders above it. */
bool aic_make_folder(const char *path, aicsim_error *error);
/* Fails if writing `target` would replace one of `sources`. */
bool aic_check_target(const char *target, aic_words sources, aicsim_error *error);

const char *aic_compiler_path(aic_pool *pool);
const char *aic_programs_folder(aic_pool *pool);

#endif
