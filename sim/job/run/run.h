/* One run of a job: from its file, a case and the command line to a checked result. */
#ifndef AIC_JOB_RUN_RUN_H
#define AIC_JOB_RUN_RUN_H

#include "sim/api/aicsim.h"
#include "sim/job/golden/golden.h"
#include "sim/job/run/input.h"
#include "sim/job/run/job.h"
#include "sim/job/spec/chip.h"
#include "sim/job/spec/parameters.h"

#include <stdio.h>

/* The library's own workspace, which GetSysWorkSpacePtr returns. */
#define AIC_SYSTEM_WORKSPACE_BYTES ((uint64_t)16 << 20)

typedef struct {
    const char *chip;                /* NULL for the job's */
    aic_words inputs;                /* each NAME=FILE */
    aic_words settings;              /* each KEY=VALUE */
    aic_words supplied_names;        /* inputs that are in memory */
    const aic_tensor_file *supplied; /* one for each of those */
    const char *model;
    const char *vendor_headers;
    aicsim_options machine;
    bool skips_goldens; /* and the cycle budget */
    bool skips_budget;
    bool updates_goldens;
    uint64_t watched_address; /* whose last writer is wanted, or 0 */
    const char *out_folder;   /* NULL if no tensor is to be written */
    aic_words targets;        /* other files that the caller will write */
    FILE *printed;       /* receives what the kernel prints, unless the machine has a `print` */
    FILE *diagnostics;   /* and what the compiler says */
    bool repeats_errors; /* it gets the errors of a build that another run tried first */
} aic_request;

typedef struct aic_job_arg {
    const char *name;
    const aic_arg_spec *spec;
    aic_arg_kind kind;
    bool is_present;
    bool is_output;
    bool is_chosen; /* the tiling function or a step gave its layout or value */
    aic_layout layout;
    aic_input input;
    aicsim_error *fill_error; /* its message is empty unless filling it went wrong */
    aic_value value;          /* of a scalar */
    uint64_t address;         /* 0 until it is in global memory */
    aic_golden golden;
    const struct aic_writer *first_writer; /* of the first element that differs, or NULL */

    /* In a step, the tensor of the whole job that this one is, or is a part of. */
    struct aic_job_arg *shared;
    uint64_t shared_offset; /* in bytes */
} aic_job_arg;

typedef struct aic_job_run {
    aic_pool pool;
    aic_job *job;
    const aic_request *request;
    const aic_case *job_case;
    const char *case_name; /* both NULL for the job as it stands */
    aic_job_spec spec;
    const struct aic_frontend *frontend; /* NULL for a plain job */
    aicsim_chip *chip;
    aic_job_parameters parameters;
    aic_job_arg *args;
    size_t arg_count;
    aic_words files; /* that it reads */

    /* A step has the chip and the machine of the job that it is part of. */
    struct aic_job_run *parent;
    const aic_step_spec *step;
    struct aic_job_run **steps; /* those that have begun */
    size_t step_count;
    uint64_t first_cycle, cycles; /* of a step */
    double energy_uj;

    aicsim *machine;
    const struct aic_writer *writer;
    bool has_data; /* false in a timing-only run */
    aicsim_kernel *tiling_kernel, *kernel;
    const char *tiling_build; /* names what tiling_kernel was built from */
    const void *tiling_data;
    size_t tiling_bytes;
    const bool *is_refused; /* while a tiling function runs; only the whole job has these three */
    aic_words refusal, printed;
    aicsim_launch_config launch;

    bool has_started; /* there is a report */
    double *figures;  /* of the spec, NaN for one that is left out; NULL unless the run has ended */
    aic_words mismatches;
    const char *cause; /* the same for mismatches that are likely to be one fault; or NULL */
    aic_words changes; /* that --update has made to what was recorded */
    aicsim_status status;
    aicsim_error error; /* for AICSIM_BAD_INPUT */
} aic_job_run;

/* `job_case` may be NULL. Always returns a run, whose status says how it went. */
aic_job_run *aic_run_job(aic_job *job, const aic_case *job_case, const aic_request *request);
void aic_job_run_free(aic_job_run *run);

/* The same, but it stops once the chip and the parameters are known. */
aic_job_run *aic_plan_job(aic_job *job, const aic_case *job_case, const aic_request *request);
/* Or once the kernel is built. Steps are built as their turn comes, and so not yet. */
aic_job_run *aic_build_job(aic_job *job, const aic_case *job_case, const aic_request *request);

/* Takes over a run that is built, and finishes it. */
aic_job_run *aic_launch_job(aic_job_run *run);

static inline aic_job_run *aic_whole_run(aic_job_run *run) {
    return run->parent ? aic_whole_run(run->parent) : run;
}

#endif
