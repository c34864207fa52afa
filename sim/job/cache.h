/* The compile cache, which any number of threads and processes may share. */
#ifndef AIC_JOB_CACHE_H
#define AIC_JOB_CACHE_H

#include "sim/api/aicsim.h"
#include "sim/util/pool.h"

#include <pthread.h>
#include <stdio.h>

/* The compilations that have failed in this process, so that many cases do not each try again. */
typedef struct {
    pthread_mutex_t lock;
    aic_pool pool;
    aic_words entries, messages;
} aic_failed_builds;

typedef struct {
    aic_failed_builds *failures;
    const char *folder;    /* where the compiler runs */
    aic_words arguments;   /* of aicsim-cc, without the output */
    const char *main_file; /* if not NULL, the text of one more Ascend C file */
    FILE *diagnostics;
} aic_compilation;

/* Compiles only if no earlier result was made by the same compiler, from the same arguments and
 * the same files. Adds the files that it depends on to `files`. */
aicsim_kernel *aic_compile(const aic_compilation *compilation, aic_pool *pool, aic_words *files,
                           aicsim_error *error);

#endif
