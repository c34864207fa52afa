/* Other programs: starting them, and waiting for them and for what they say. */
#ifndef AIC_UTIL_PROCESS_H
#define AIC_UTIL_PROCESS_H

#include "sim/public/aicsim_types.h"
#include "sim/util/pool.h"

#include <sys/types.h>

typedef struct {
    aic_words words;       /* the program, which is looked for on PATH, and its arguments */
    const char *folder;    /* where it runs; NULL for here */
    aic_words environment; /* each NAME=VALUE, on top of our own */
    bool keeps_stdout;     /* its standard output stays ours, and is not part of what it says */
    unsigned seconds;      /* how long it is waited for before it is killed; 0 for ever */
} aic_command;

typedef struct {
    const char *program;
    pid_t id;
    int pipe;
    unsigned seconds;

    /* Once it has ended: */
    char *said;    /* on its standard error and output, up to 16 MiB */
    int exit_code; /* -1 if it did not exit */
    int signal;    /* that killed it, or 0 */
    bool timed_out;
} aic_process;

/* Several may run at once. Each that has started must be waited for. */
bool aic_process_start(aic_process *process, const aic_command *command, aicsim_error *error);
/* Fails unless it exits with 0, with a message such as "clang: Segmentation fault". */
bool aic_process_wait(aic_process *process, aic_pool *pool, aicsim_error *error);
/* Both of those. `said` is NULL if it could not start. */
bool aic_process_run(aic_process *process, const aic_command *command, aic_pool *pool,
                     aicsim_error *error);

#endif
