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
    aic_words entries, said;
} aic_failed_builds;

typedef struct {
    aic_failed_builds *failures; /* may be NULL */
    const char *compiler;        /* NULL for aicsim-cc; another must take -o, -MD and -MF */
    const char *what;            /* for messages; NULL for "the kernel" */
    const char *folder;          /* where the compiler runs */
    aic_words arguments;         /* without the output */
    const char *main_file;       /* if not NULL, the text of one more C++ file */
    FILE *diagnostics;
    bool repeats_errors; /* a failure that is remembered is said again */
} aic_compilation;

/* Compiles only if no earlier result was made by the same compiler, from the same arguments and
 * the same files. Adds the files that it depends on to `files`. */
aicsim_kernel *aic_compile(const aic_compilation *compilation, aic_pool *pool, aic_words *files,
                           aicsim_error *error);
/* The same for any output, such as a host program. Returns its path in the cache, or NULL. */
const char *aic_compile_file(const aic_compilation *compilation, aic_pool *pool, aic_words *files,
                             aicsim_error *error);

#endif
