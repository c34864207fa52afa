/* Part of aicsim.h: the types that its calls take. */
#ifndef AICSIM_TYPES_H
#define AICSIM_TYPES_H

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
    AICSIM_BAD_INPUT = 2, /* or the host ran out of memory */
    AICSIM_FAULT = 3,
    /* A timing-only launch met data that it had skipped. Start again on a full machine. */
    AICSIM_NEEDS_DATA = 4,
    AICSIM_CANCELLED = 5
} aicsim_status;

/* Functions that take one fill it when they fail. It may be NULL. */
typedef struct {
    char message[1024];
} aicsim_error;

typedef struct aicsim_kernel aicsim_kernel;

/* The cores that each block of a launch runs on. */
typedef enum {
    AICSIM_CORES_DEFAULT, /* what the kernel's source says */
    AICSIM_CORES_VECTOR,
    AICSIM_CORES_CUBE,
    AICSIM_CORES_MIX,    /* one cube core and its vector cores */
    AICSIM_CORES_MIX_1_1 /* one cube core and one vector core */
} aicsim_cores;

typedef struct aicsim aicsim;

typedef struct {
    uint64_t cycles;              /* of all launches so far */
    unsigned blocks_done, blocks; /* of this launch */
    bool has_ended;
} aicsim_progress;

/* How the first launch finds the chip. Later ones find L2 as those before them left it. */
typedef enum {
    AICSIM_START_WARM,     /* as the vendor's per-operator profiler measures: L2 is empty */
    AICSIM_START_COLD,     /* a new process: a core is slow to use each page for the first time */
    AICSIM_START_HOT,      /* every launch is timed as if it had just run */
    AICSIM_START_WARM_EACH /* warm, and L2 is emptied again before each launch */
} aicsim_start;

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
    bool skips_advice; /* leave out the experiments, which run a launch again many times */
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

    /* While this flag is set, from any thread or a signal handler, work stops as if cancelled. */
    const volatile bool *interrupt;

    aicsim_start start;
    bool exact_sums; /* atomic sums of floats that nothing orders draw a warning */
} aicsim_options;

/* Flags of an allocation. It starts as zeros. With AICSIM_WORKSPACE or AICSIM_PAGED, and neither of
 * the first two, it starts as bytes of 0xff. */
enum {
    AICSIM_INITIALISED = 1, /* its contents count as data, whether or not the host writes them */
    AICSIM_OUTPUT = 2,      /* a result: bytes never written draw a warning */
    AICSIM_WORKSPACE = 4,   /* scratch, which may end up holding anything */
    AICSIM_L2_RESIDENT = 8, /* it starts in L2, which is otherwise cold */
    AICSIM_PAGED = 16       /* memory goes on after it, so a short over-read gets undefined bytes */
};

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
    /* A pure SIMT kernel needs the shape of a block of threads. It may have that of its grid, which
     * multiplies out to `blocks`. In both, an axis after the first that is 0 counts as 1. */
    unsigned threads[3], grid[3];
    unsigned dynamic_ub;   /* bytes, for arrays of no stated size */
    unsigned thread_stack; /* bytes; 0 for the chip's */
} aicsim_launch_config;

/* Each side is in global memory, at `to` or `from`, unless it has a host pointer. Host memory is
 * read or written when the copy ends, so it must stay as it is until the host has waited. */
typedef struct {
    uint64_t to, from;
    void *to_host;
    const void *from_host;
    size_t bytes;
    bool fills; /* there is no source: every byte gets `value` */
    uint8_t value;
} aicsim_copy;

/* A launch, a copy or an event that was submitted to a stream. */
typedef struct aicsim_task aicsim_task;

#ifdef __cplusplus
}
#endif

#endif
