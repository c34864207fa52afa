/* libaicsim: simulates kernels on an Ascend-like AI core, for their data, cycles and bugs.
 *
 * Open a chip and a kernel, create a machine, allocate and fill tensors, launch, then read the
 * tensors and the report. The library never prints or exits. Machines are independent of each
 * other; each is used from one thread at a time. */
#ifndef AICSIM_H
#define AICSIM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The first four are also the exit codes of the commands. */
typedef enum {
    AICSIM_OK = 0,
    AICSIM_MISMATCH = 1,
    AICSIM_BAD_INPUT = 2,
    AICSIM_FAULT = 3,
    /* A timing-only launch met data that it had skipped. Start again on a full machine. */
    AICSIM_NEEDS_DATA = 4
} aicsim_status;

/* Functions that take one fill it when they fail. It may be NULL. */
typedef struct {
    char message[1024];
} aicsim_error;

const char *aicsim_version(void);

/* ---- Chips ---- */

typedef struct aicsim_chip aicsim_chip;

/* The name of the nth built-in chip, or NULL past the last. */
const char *aicsim_chip_builtin(size_t index);
/* A built-in name, in either letter case, or the path of a chip file. */
aicsim_chip *aicsim_chip_open(const char *name_or_path, aicsim_error *error);
aicsim_chip *aicsim_chip_copy(const aicsim_chip *chip);
void aicsim_chip_close(aicsim_chip *chip);

/* Numbers by their path in the chip file, such as "buffers.ub". */
bool aicsim_chip_get(const aicsim_chip *chip, const char *path, double *value, aicsim_error *error);
bool aicsim_chip_set(aicsim_chip *chip, const char *path, double value, aicsim_error *error);
/* Whether the figures make a possible chip together. aicsim_create asks this too. */
bool aicsim_chip_validate(const aicsim_chip *chip, aicsim_error *error);

const char *aicsim_chip_name(const aicsim_chip *chip);
const char *aicsim_chip_description(const aicsim_chip *chip);
/* Whether the list at `path` ("features", "types.cube" or "types.vector") holds `name`. */
bool aicsim_chip_has(const aicsim_chip *chip, const char *path, const char *name);
/* The whole chip as a chip file. The caller frees it. */
char *aicsim_chip_json(const aicsim_chip *chip);

/* ---- Kernels ---- */

typedef struct aicsim_kernel aicsim_kernel;

/* The cores that each block of a launch runs on. */
typedef enum {
    AICSIM_CORES_DEFAULT, /* what the kernel's source says */
    AICSIM_CORES_VECTOR,
    AICSIM_CORES_CUBE,
    AICSIM_CORES_MIX,    /* one cube core and its vector cores */
    AICSIM_CORES_MIX_1_1 /* one cube core and one vector core */
} aicsim_cores;

/* An ELF file from aicsim-cc. It must outlive the machines that have launched it. */
aicsim_kernel *aicsim_kernel_open(const char *path, aicsim_error *error);
aicsim_kernel *aicsim_kernel_from_memory(const void *elf, size_t bytes, aicsim_error *error);
void aicsim_kernel_close(aicsim_kernel *kernel);

unsigned aicsim_kernel_arch(const aicsim_kernel *kernel);
/* The listing of its code, with symbols and source lines. The caller frees it. */
char *aicsim_kernel_disassemble(const aicsim_kernel *kernel);
/* The layout of one of its structs, or with no name of the one that GET_TILING_DATA reads, as JSON:
 * {"bytes", "fields": {NAME: {"offset", "bytes", ...}}}. A field has a "dtype", "fields" of its
 * own, or a "count", "stride" and "element". The caller frees it. */
char *aicsim_kernel_struct(const aicsim_kernel *kernel, const char *name, aicsim_error *error);
/* An entry's parameters, as a JSON list of such fields, each with its "name". NULL if there is no
 * such entry or no debug information. The caller frees it. */
char *aicsim_kernel_parameters(const aicsim_kernel *kernel, const char *entry);
/* How many those are, or -1. */
int aicsim_kernel_parameter_count(const aicsim_kernel *kernel, const char *entry);

/* ---- Machines ---- */

typedef struct aicsim aicsim;

typedef struct {
    uint64_t cycles;              /* of all launches so far */
    unsigned blocks_done, blocks; /* of this launch */
    bool has_ended;
} aicsim_progress;

/* All zero is the default. The machine copies what it needs. */
typedef struct {
    unsigned threads;    /* host threads; 0 for one per CPU */
    const char *host;    /* "avx512", "avx2" or "baseline"; NULL for the best */
    bool timing_only;    /* skip data effects */
    bool no_checks;      /* only faults that stop the run are found */
    bool strict;         /* warnings are errors */
    uint64_t max_cycles; /* of one launch; 0 for the default limit */
    /* Findings to leave out, each "KIND:LINE" or "KIND:FILE:LINE"; the list ends with NULL. */
    const char *const *suppress;
    /* Receives what kernels print. */
    void (*print)(void *context, const char *text);
    void *print_context;
    /* Called now and then during a launch, and when it ends. */
    void (*progress)(void *context, const aicsim_progress *progress);
    void *progress_context;

    /* Each of these three adds a "profile" to the JSON report, and none changes a result. */
    bool profile;
    bool timeline;     /* keep what aicsim_write_html draws */
    const char *trace; /* a file to stream to; it appears with aicsim_finish_trace */
    /* What the trace and the timeline show in full; NULL for all. */
    const char *trace_cores;  /* such as "0..3" or "cube0,vector0..1" */
    const char *trace_cycles; /* such as "5000..9000" */

    /* For debugging. None changes a result or a cycle, and none goes with timing_only. */
    const char *log;      /* a file, which appears with aicsim_finish_debugging; "-" for `print` */
    const char *log_type; /* such as "f16": how the log shows bits that are only moved */
    /* What goes to `print` after each launch, such as "ub+0x100:f16:64"; ends with NULL. */
    const char *const *dumps;
    /* "PORT" or "PORT:cube". The first launch calls gdb_waits, then waits for gdb on 127.0.0.1. */
    const char *gdb;
    void (*gdb_waits)(unsigned port);
} aicsim_options;

aicsim *aicsim_create(const aicsim_chip *chip, const aicsim_options *options, aicsim_error *error);
void aicsim_destroy(aicsim *machine);

/* ---- Global memory ---- */

enum {
    AICSIM_INITIALISED = 1, /* its contents count as data, whether or not the host writes them */
    AICSIM_OUTPUT = 2,      /* a result: bytes never written draw a warning */
    AICSIM_WORKSPACE = 4,   /* scratch, which may end up holding anything */
    AICSIM_L2_RESIDENT = 8, /* it starts in L2, which is otherwise cold */
    AICSIM_PAGED = 16       /* memory goes on after it, so a short over-read gets undefined bytes */
};

/* Returns the guest address of `bytes` zeroed bytes, or 0. Messages call them `name`. */
uint64_t aicsim_alloc(aicsim *machine, const char *name, size_t bytes, unsigned flags,
                      aicsim_error *error);
bool aicsim_free(aicsim *machine, uint64_t address, aicsim_error *error);

/* Has `fill` write the whole allocation when its contents are first needed, which in a
 * timing-only run may be never. */
bool aicsim_fill_later(aicsim *machine, uint64_t address,
                       void (*fill)(void *context, void *data, size_t bytes), void *context,
                       aicsim_error *error);

/* The host's view of guest bytes, valid until they are freed, or NULL if they are not all in one
 * allocation. Bytes taken for writing count as initialised. */
const void *aicsim_bytes_to_read(aicsim *machine, uint64_t address, size_t bytes,
                                 aicsim_error *error);
void *aicsim_bytes_to_write(aicsim *machine, uint64_t address, size_t bytes, aicsim_error *error);

/* ---- Launches ---- */

/* A pointer argument is its 8-byte guest address. */
typedef struct {
    const void *data;
    size_t bytes;
    bool is_signed; /* matters for 8- and 16-bit integers */
} aicsim_argument;

typedef struct {
    const aicsim_kernel *kernel;
    const char *entry; /* NULL if the file has one kernel */
    aicsim_cores cores;
    unsigned blocks;
    const aicsim_argument *arguments;
    size_t argument_count;
    uint64_t tiling_key;
    uint64_t workspace; /* what GetSysWorkSpacePtr returns */
    /* Runs a function such as a tiling function once on one scalar unit: unchecked, with no data
     * cache, and left out of the report's times. */
    bool is_untimed;
} aicsim_launch_config;

/* Runs to the end. AICSIM_FAULT means that the report has a new finding of severity error. */
aicsim_status aicsim_launch(aicsim *machine, const aicsim_launch_config *launch,
                            aicsim_error *error);

/* Whether a fault cut the last launch short. One with a race, say, still runs to its end. */
bool aicsim_was_stopped(const aicsim *machine);

/* ---- Reports, which cover all launches so far ---- */

uint64_t aicsim_cycles(const aicsim *machine);
double aicsim_time_us(const aicsim *machine);

/* The caller frees these. */
char *aicsim_report_json(const aicsim *machine);
char *aicsim_report_summary(const aicsim *machine);
/* Findings as a compiler would print them, from the nth on. */
char *aicsim_report_findings(const aicsim *machine, size_t first);
size_t aicsim_finding_count(const aicsim *machine);
/* Whether any is an error. Reading bytes that a launch left undefined can add a finding too. */
bool aicsim_is_faulty(const aicsim *machine);

/* Stalls, hot lines and advice, for the caller to free. NULL unless the machine keeps a profile. */
char *aicsim_report_profile(const aicsim *machine);
/* Writes the report as one web page. `report_json` is NULL, or the machine's own with additions. */
bool aicsim_write_html(const aicsim *machine, const char *report_json, const char *path,
                       aicsim_error *error);
/* Completes the trace's file. Later launches are not traced. */
bool aicsim_finish_trace(aicsim *machine, aicsim_error *error);
/* Completes the log's file, and tells gdb that the program has ended. */
bool aicsim_finish_debugging(aicsim *machine, aicsim_error *error);

#ifdef __cplusplus
}
#endif

#endif
