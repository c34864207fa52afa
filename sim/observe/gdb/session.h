/* The gdb server. gdb only looks: the machine runs in the order that it would without it. */
#ifndef AIC_SIM_DEBUG_GDB_SESSION_H
#define AIC_SIM_DEBUG_GDB_SESSION_H

#include "sim/observe/gdb/link.h"
#include "sim/observe/gdb/preview.h"

#define AIC_MAX_BREAKPOINTS 4096
/* What gdb calls the image, which is the only file that it can read from here. */
#define AIC_GDB_FILE "/kernel.elf"

/* gdb's own numbers. */
typedef enum {
    AIC_GDB_NO_SIGNAL = 0,
    AIC_GDB_INTERRUPT = 2,
    AIC_GDB_TRAP = 5,
    AIC_GDB_ABORT = 6
} aic_gdb_signal;

typedef struct aic_gdb aic_gdb;

/* A core has two: its scalar unit, and the function that it runs on V. */
typedef struct {
    aic_probe probe;
    aic_gdb *gdb;
    aic_core *core;
    aic_hart *hart; /* NULL while the thread does not exist */
    /* The instruction that it last came to, which may be retried. */
    uint32_t seen_pc;
    uint64_t seen_count;
    uint32_t shown_pc; /* unless 0, where a step is said to have ended */
    bool is_at_breakpoint;
    uint32_t simt_thread; /* that it shows, if the function is a SIMT one */
} aic_gdb_thread;

struct aic_gdb {
    aic_observer observer;
    aicsim *machine;
    aic_gdb_link link;
    bool prefers_cube;
    const aic_image *image; /* the one whose symbols gdb has */
    bool has_new_image;
    char *file; /* made from the image when gdb opens it */
    size_t file_bytes;

    aic_gdb_thread *threads; /* a thread's id is one more than its index */
    size_t thread_count;
    const aic_function_run *function; /* that is running, on function_core */
    const aic_core *function_core;
    bool has_shown_fault;

    uint32_t breakpoints[AIC_MAX_BREAKPOINTS];
    size_t breakpoint_count;
    uint64_t instructions;

    /* While it is stopped. */
    aic_gdb_thread *stopped, *selected;
    aic_gdb_signal signal;
    aic_preview *preview;

    /* How gdb has resumed it. */
    bool is_resumed;
    aic_gdb_thread *stepping;
    bool holds_others; /* gdb takes them to be stopped, and must not hear from them */
};

static inline size_t aic_thread_id(const aic_gdb_thread *thread) {
    return thread - thread->gdb->threads + 1;
}

/* ---- gdb_requests.c ---- */

/* Answers gdb until it resumes the machine or goes away. */
void aic_gdb_serve(aic_gdb *gdb);
/* Shows text to gdb's user. */
void aic_gdb_say(aic_gdb *gdb, const char *text);
void aic_gdb_send_stop(aic_gdb *gdb);

/* ---- gdb_reading.c: what the selected thread sees ---- */

/* These write the answer to a request, of which they get what follows its name. */
void aic_gdb_read_memory(aic_gdb *gdb, const char *request, FILE *out);
void aic_gdb_read_register(aic_gdb *gdb, const char *request, FILE *out);
void aic_gdb_read_registers(aic_gdb *gdb, const char *request, FILE *out);
/* Writes the text that a `monitor` command prints. */
void aic_gdb_monitor(aic_gdb *gdb, const char *command, FILE *out);

void aic_print_hex(FILE *out, const void *data, size_t bytes);

/* ---- gdb_description.c: the XML documents ---- */

void aic_gdb_describe_target(const aic_gdb *gdb, FILE *out);
void aic_gdb_describe_threads(const aic_gdb *gdb, FILE *out);

#endif
