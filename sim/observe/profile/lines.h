/* What each line of the user's source has cost on each pipe, summed over the cores. */
#ifndef AIC_PROFILE_LINES_H
#define AIC_PROFILE_LINES_H

#include "sim/engine/core.h"
#include "sim/engine/kernel/source.h"

#include <cjson/cJSON.h>

/* Lines past the limit are counted as having no source. */
#define AIC_MAX_LINES 8192
#define AIC_KNOWN_SITES 16384
#define AIC_BUFFER_CELLS 512

/* The first entries stand for launching, and for each pipe's code that has no source line. */
enum { AIC_LAUNCH_LINE, AIC_UNKNOWN_LINES, AIC_FIRST_LINE = AIC_UNKNOWN_LINES + AIC_PIPE_COUNT };

typedef enum { AIC_CELL_WRITTEN = 1, AIC_CELL_STARTS_WRITE = 2 } aic_cell;

/* A line's copies to and from GM. */
typedef struct {
    uint64_t count, bursts;
    uint64_t bytes, unaligned_bytes;
    uint64_t refetched_bytes; /* from HBM, beyond the size of their tensor */
} aic_copy_counts;

typedef struct {
    aic_frame place;
    aic_frame caller; /* of its function; it tells the uses of a small helper apart */
    aic_pipe pipe;
    uint16_t on_pipe[AIC_PIPE_COUNT]; /* the entries of this place, once they were asked for */
    const char *instruction;          /* the first that was seen here, or NULL */
    uint64_t instructions;
    uint64_t busy, waiting, conflicts;
    uint64_t inside, inside_runs; /* the cycles and instructions of a line in a vector function */
    uint64_t barrier_cycles;      /* that the scalar unit waited here for all pipes */
    uint64_t result_wait_cycles;  /* or for one of them */
    uint64_t buffer_wait_cycles;  /* that the pipe waited here for a buffer to be free again */
    aic_copy_counts copies;
    uint8_t *written[AIC_BUFFER_COUNT]; /* an aic_cell for each, or NULL if it never writes there */
} aic_line;

typedef struct {
    const aic_image *image;
    aic_site site;
    uint64_t launch; /* a site's context means nothing in another launch */
    uint32_t line;
} aic_known_site;

typedef struct {
    uint32_t count;
    aic_line items[AIC_MAX_LINES];
    aic_known_site known[AIC_KNOWN_SITES];
} aic_lines;

/* `lines` starts zeroed. */
void aic_lines_init(aic_lines *lines);
void aic_lines_release(aic_lines *lines);

/* The index of the entry for a site of the running launch. */
uint32_t aic_line_at(aic_lines *lines, const aic_core *core, aic_pipe pipe, aic_site site);

/* The entry with the place of another, for a pipe. */
uint32_t aic_line_like(aic_lines *lines, uint32_t other, aic_pipe pipe);
bool aic_same_place(const aic_line *a, const aic_line *b);

/* Adds the "file", "line", "function" and "called_from" of an entry that has them. */
void aic_add_place(cJSON *object, const aic_line *line);

/* A power of two, of which AIC_BUFFER_CELLS cover the buffer. */
uint64_t aic_cell_bytes(const aic_chip *chip, aic_space buffer);

#endif
