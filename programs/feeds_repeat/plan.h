/* What the tiling function tells the kernel: one of these for each core. */
#ifndef PROGRAMS_FEEDS_REPEAT_PLAN_H
#define PROGRAMS_FEEDS_REPEAT_PLAN_H

#include <stdbool.h>
#include <stdint.h>

/* A core writes a rectangle of y: some of its rows, and of those some of the bytes. The plan is one
 * line of the scalar cache, so it costs one miss. */
typedef struct {
    uint64_t y_start, y_end;         /* rows of y */
    uint64_t skipped;                /* copies of the first row of feeds that other cores write */
    uint64_t copied_rows, y_rows;    /* the rows of y between these are zeros */
    uint32_t feeds_start, feeds_end; /* rows of feeds */
    uint32_t row_bytes, byte_start, byte_end;
    uint16_t buffer_blocks; /* the size of each of the five buffers in UB */
    bool long_counts;       /* i64, not i32 */
    bool is_staged;         /* rows are repeated within UB, and stored many at a time */
} feeds_plan;

_Static_assert(sizeof(feeds_plan) == 64, "a plan is a cache line");

enum { FEEDS_BUFFERS = 5, MAX_STAGED_BYTES = 2048 };

#endif
