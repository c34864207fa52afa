/* What the tiling function tells the kernel. */
#ifndef PROGRAMS_TOPK_PLAN_H
#define PROGRAMS_TOPK_PLAN_H

#include <stdbool.h>
#include <stdint.h>

enum {
    SORTED = 32,      /* what Sort32 sorts at a time */
    WAYS = 4,         /* lists that MrgSort merges at a time */
    RECORD_BYTES = 8, /* a score in the first four, and its index in the others */
    CHUNK_UNIT = 128,
    MAX_CHUNK = 4096,  /* a list has at most 4095 records */
    UB_PER_SCORE = 36, /* bytes: see the kernel's layout */
};

typedef struct {
    uint64_t rows;
    uint32_t n, k;
    uint32_t score_bytes;
    bool largest;
    uint32_t chunk;          /* scores in UB at a time: a multiple of CHUNK_UNIT */
    uint32_t chunks_per_row; /* above 1 for long rows, whose chunks are then merged through GM */
    uint32_t rows_per_chunk; /* above 1 for short rows */
    uint32_t run;            /* records that the workspace keeps of each chunk */
} topk_plan;

#endif
