/* libaicsim's jobs: what `aicsim run` and `aicsim sweep` do, with tensors in memory. Include it
 * beside aicsim.h. Threads may run one job at the same time. */
#ifndef AICSIM_JOBS_H
#define AICSIM_JOBS_H

#include "aicsim_chip.h"
#include "aicsim_types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Little-endian elements in C order. Four-bit ones take a byte each, as in NumPy. */
typedef struct {
    const char *name;
    const char *dtype; /* a job's name for it, or NumPy's; u8 and u16 may hold the bits of floats */
    unsigned rank;
    const uint64_t *shape;
    const void *data;
} aicsim_tensor;

/* All zero runs the job as it stands. Lists of strings end with NULL. */
typedef struct {
    const char *chip;
    const char *case_name;
    const char *const *settings;    /* each KEY=VALUE, as for --set */
    const char *const *input_files; /* each NAME=FILE, as for --in */
    const aicsim_tensor *inputs;    /* read only during the call */
    size_t input_count;
    const aicsim_options *options; /* of the machine */
    bool no_goldens;
    const char *model; /* a config.json, as for --model */
} aicsim_job_request;

typedef struct aicsim_job aicsim_job;

/* A job file, a folder that holds job.json, an operator's folder, or a shipped program. */
aicsim_job *aicsim_job_open(const char *name, aicsim_error *error);
/* After its results. */
void aicsim_job_close(aicsim_job *job);
/* The name of its nth case, or NULL past the last. */
const char *aicsim_job_case(const aicsim_job *job, size_t index);

/* ---- Runs ---- */

/* Its strings and tensors last until it is closed. */
typedef struct {
    aicsim_status status;
    const char *message;     /* why, unless the status is AICSIM_OK */
    const char *diagnostics; /* what the compiler said */
    /* These are NULL unless a kernel ran. */
    aicsim *machine; /* for its findings, profile, trace and page */
    const char *report_json;
    const char *summary;
    /* None in a timing-only run. */
    const aicsim_tensor *outputs;
    size_t output_count;
} aicsim_result;

/* NULL only if the host is out of memory. `request` may be NULL. */
aicsim_result *aicsim_job_run(aicsim_job *job, const aicsim_job_request *request);
void aicsim_result_close(aicsim_result *result);

/* ---- Sweeps ---- */

typedef struct {
    const char *const *vary; /* each KEY=VALUES, as for --vary */
    size_t samples;          /* 0 for every combination */
    uint64_t seed;
    bool tune;
    unsigned budget;        /* of one tuning; 0 for the default */
    const char *csv, *html; /* files to write, or NULL */
    /* As for --limit, --search and --minimize. */
    const char *const *limits;
    size_t search;
    const char *minimize;
} aicsim_sweep_config;

/* Returns a JSON list with an object for each row of the CSV file, for the caller to free. Numbers
 * are numbers, and empty cells null. */
char *aicsim_job_sweep(aicsim_job *job, const aicsim_job_request *request,
                       const aicsim_sweep_config *config, aicsim_error *error);

/* ---- What jobs are made of ---- */

/* `name` is NULL for the default. Each setting is such as "chip.l2.size=2x". */
aicsim_chip *aicsim_chip_configure(const char *name, const char *const *settings,
                                   aicsim_error *error);

typedef struct {
    const char *const *sources; /* files */
    const char *text;           /* of one more Ascend C file, or NULL */
    const char *const *flags;   /* more words for aicsim-cc */
    aicsim_cores cores;
} aicsim_source;

/* Through the compile cache. `diagnostics` may be NULL, or receives what the compiler said, for the
 * caller to free. */
aicsim_kernel *aicsim_compile(const aicsim_source *source, const aicsim_chip *chip,
                              char **diagnostics, aicsim_error *error);

/* As the keys of a job's output. Those that are negative are not given. */
typedef struct {
    double rtol, atol, max_differing, max_mean_error;
} aicsim_tolerance;

/* As `aicsim check` holds an output to its golden, and with its message. With no tolerance, bits
 * are compared. Another shape or an unsuitable type is AICSIM_BAD_INPUT. */
aicsim_status aicsim_compare_tensors(const aicsim_tensor *got, const aicsim_tensor *expected,
                                     const aicsim_tolerance *tolerance, aicsim_error *error);

/* Writes a tensor's values to `data` as elements of a float type, rounded to the nearest. */
bool aicsim_convert(const aicsim_tensor *tensor, const char *dtype, void *data,
                    aicsim_error *error);

#ifdef __cplusplus
}
#endif

#endif
