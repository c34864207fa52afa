/* All in the file system that a compilation depends on: the files that it read, and the folders in
 * which a new header would change what it reads. */
#ifndef AIC_JOB_BUILD_MANIFEST_H
#define AIC_JOB_BUILD_MANIFEST_H

#include "sim/util/pool.h"

#include <time.h>

/* These add to where compilers look for headers. */
#define AIC_HEADER_VARIABLES "CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"

typedef struct {
    const char *folder;  /* where the compiler ran */
    aic_words arguments; /* that it had */
    aic_words files;     /* that it read */
    const char *cache;   /* a folder in which it looks for nothing */
    struct timespec start;
} aic_compiler_run;

/* NULL if something has changed since the start, so that the result is not known to be right. */
const char *aic_manifest_of(const aic_compiler_run *run, aic_pool *pool);
/* Whether all is still as it was. Adds the files that were read to `files`. Uses up the text. */
bool aic_manifest_holds(char *manifest, aic_pool *pool, aic_words *files);

#endif
