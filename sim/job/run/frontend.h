/* For a kind of job whose types, shapes, build options, tiling and launch come from somewhere other
 * than its file, as an operator's do. sim/job/open.c says which jobs have which. */
#ifndef AIC_JOB_RUN_FRONTEND_H
#define AIC_JOB_RUN_FRONTEND_H

#include "sim/job/run/run.h"

typedef struct aic_frontend {
    /* The library's part of a workspace argument, which comes before the user's. */
    uint64_t system_workspace_bytes;

    /* Runs once the inputs are in memory, before any tiling function of the job's. It may settle
     * parameters; set `layout` or `value`, with `is_chosen`, in the arguments that have no address;
     * and set the run's tiling data and its launch's blocks, key, entry and cores. May be NULL. */
    aicsim_status (*tile)(aic_job_run *run);

    /* Finishes the kernel's compilation, which has the job's own options but no sources yet. */
    bool (*describe_kernel)(aic_job_run *run, aic_words sources, aic_compilation *compilation);

    /* Runs after a launch, before outputs are checked or written. False blames the input. */
    bool (*finish)(aic_job_run *run, aicsim_status status);
} aic_frontend;

static inline uint64_t aic_reserved_workspace(const aic_job_run *run) {
    return run->spec.op.is_on ? run->frontend->system_workspace_bytes : 0;
}

#endif
