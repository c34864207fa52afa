/* Fingerprints of data, such as "xxh128:99aa06d3014798d86001c324468d497f". */
#ifndef AIC_UTIL_DIGEST_H
#define AIC_UTIL_DIGEST_H

#include "sim/util/pool.h"

const char *aic_digest(aic_pool *pool, const void *data, size_t bytes);
/* "none" if the file cannot be read. */
const char *aic_file_digest(aic_pool *pool, const char *path);

#endif
