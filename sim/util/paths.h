/* File names, and where aicsim keeps its own files. */
#ifndef AIC_UTIL_PATHS_H
#define AIC_UTIL_PATHS_H

#include "sim/public/aicsim_types.h"
#include "sim/util/pool.h"

bool aic_starts_with(const char *text, const char *start);
/* In either letter case. */
bool aic_ends_with(const char *text, const char *ending);
/* Whether it may name a shipped program or a built-in chip, and not a file. */
bool aic_is_bare_name(const char *name);
/* The folder of a file, with its final slash, or "". */
const char *aic_folder_of(aic_pool *pool, const char *path);
/* `path` as seen from `folder`. An absolute one stays as it is. */
const char *aic_path_in(aic_pool *pool, const char *folder, const char *path);
const char *aic_absolute_path(aic_pool *pool, const char *path);

bool aic_is_folder(const char *path);
/* With the folders above it. */
bool aic_make_folder(const char *path, aicsim_error *error);
/* Makes a folder of its own under $TMPDIR, whose name starts with `prefix`. NULL on failure. */
const char *aic_make_scratch_folder(aic_pool *pool, const char *prefix, aicsim_error *error);
/* With all that is in it. */
void aic_remove_folder(const char *path);
/* The same for every path of one file. NULL if there is no such file. */
const char *aic_file_identity(aic_pool *pool, const char *path);
/* Fails if writing `target` would replace one of `sources`. */
bool aic_check_target(const char *target, aic_words sources, aicsim_error *error);
bool aic_check_targets(aic_words targets, aic_words sources, aicsim_error *error);

/* Where compiled files are kept: an absolute path, which exists. NULL on failure. */
const char *aic_cache_folder(aic_pool *pool, aicsim_error *error);
const char *aic_compiler_path(aic_pool *pool);
const char *aic_programs_folder(aic_pool *pool);

#endif
