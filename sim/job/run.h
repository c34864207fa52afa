/* One run of a job: from its file, a case and the command line to a checked result. */
#ifndef AIC_JOB_RUN_H
#define AIC_JOB_RUN_H

#include "sim/job/input.h"
#include "sim/job/job.h"
#include "sim/job/parameters.h"
#include "sim/job/tensor/compare.h"

#include <stdio.h>

#define AIC_DEFAULT_CHIP "910b1"

typedef struct {
    const char *chip;   /* NULL for the job's */
    aic_words inputs;   /* each NAME=FILE */
    aic_words settings; /* each KEY=VALUE */
    aicsim_options machine;
    bool skips_goldens; /* and the cycle budget */
    bool skips_budget;
    bool updates_goldens;
    const char *out_folder; /* NULL if no tensor is to be written */
    aic_words targets;      /* other files that the caller will write */
    FILE *printed;          /* receives what the kernel prints */
    FILE *diagnostics;      /* and what the compiler says */
} aic_request;

typedef enum {
    AIC_ARG_TENSOR,
    AIC_ARG_WORKSPACE,
    AIC_ARG_SCALAR,
    AIC_ARG_TILING,
    AIC_ARG_STRUCT,
    AIC_ARG_LIST,
    AIC_ARG_ALIAS
} aic_arg_kind;

typedef enum { AIC_UNCHECKED, AIC_MATCHES, AIC_DIFFERS, AIC_RECORDED } aic_verdict;

/* What an output must be, and whether it is. */
typedef struct {
    const char *path; /* of its golden, or NULL */
    aic_tensor_file file;
    aic_layout layout;
    aic_tolerance tolerance;
    const char *digest; /* the expected one, or NULL */
    bool records_file, records_digest;
    aic_verdict verdict;
    aic_differences differences;
} aic_golden;

typedef struct {
    const char *name;
    const cJSON *spec;
    aic_arg_kind kind;
    bool is_present;
    bool is_output;
    size_t list_length; /* a list's tensors follow it */
    bool is_in_list;
    bool is_chosen; /* the tiling function gave its layout or value */
    aic_layout layout;
    aic_input input;
    aicsim_error *fill_error; /* its message is empty unless filling it went wrong */
    aic_value value;          /* of a scalar */
    uint64_t address;         /* 0 until it is in global memory */
    aic_golden golden;
} aic_job_arg;

typedef struct {
    aic_pool pool;
    aic_job *job;
    const aic_request *request;
    const cJSON *job_case;
    const char *case_name; /* both NULL for the job as it stands */
    cJSON *document;
    aicsim_chip *chip;
    aic_job_parameters parameters;
    aic_job_arg *args;
    size_t arg_count;
    aic_words files; /* that it reads */

    aicsim *machine;
    bool has_data; /* false in a timing-only run */
    aicsim_kernel *tiling_kernel, *kernel;
    const char *tiling_build; /* names what tiling_kernel was built from */
    const void *tiling_data;
    size_t tiling_bytes;
    const bool *is_refused; /* while the tiling function runs */
    aic_words refusal, printed;
    aicsim_launch_config launch;

    bool has_started; /* there is a report */
    aic_words mismatches;
    aicsim_status status;
    aicsim_error error; /* for AICSIM_BAD_INPUT */
} aic_job_run;

/* `job_case` may be NULL. Always returns a run, whose status says how it went. */
aic_job_run *aic_run_job(aic_job *job, const cJSON *job_case, const aic_request *request);
void aic_job_run_free(aic_job_run *run);

/* The same, but it stops once the chip and the parameters are known. */
aic_job_run *aic_plan_job(aic_job *job, const cJSON *job_case, const aic_request *request);
/* Or once the kernel is built. */
aic_job_run *aic_build_job(aic_job *job, const cJSON *job_case, const aic_request *request);

/* Takes over a run that is built, and finishes it. */
aic_job_run *aic_launch_job(aic_job_run *run);

/* Opens a chip and applies those KEY=VALUE settings that are its own, refusing any other. */
aicsim_chip *aic_open_chip(const char *name, aic_words settings, aicsim_error *error);

#endif
