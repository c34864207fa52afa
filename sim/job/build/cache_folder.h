/* The folder of the compile cache. An entry is the files STEM.*, which STEM.lock guards. */
#ifndef AIC_JOB_CACHE_FOLDER_H
#define AIC_JOB_CACHE_FOLDER_H

#include "sim/api/aicsim.h"
#include "sim/util/pool.h"

/* Returns the entry's lock, held shared, or -1. `key` is 32 hexadecimal digits. */
int aic_open_cache_entry(const char *key, const char **stem, aic_pool *pool, aicsim_error *error);

/* Removes the entries that have not been used for a month. */
void aic_trim_cache(aic_pool *pool);

#endif
