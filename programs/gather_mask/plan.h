/* What the tiling function tells the kernel. */
#ifndef PROGRAMS_GATHER_MASK_PLAN_H
#define PROGRAMS_GATHER_MASK_PLAN_H

#include <stdint.h>

typedef struct {
    uint64_t n;
    uint32_t element_bytes;
    uint32_t pattern; /* 1 to 7, or 0 for the mask */
    uint32_t chunk;   /* elements in UB at a time: a multiple of CHUNK_UNIT */
    /* Places in UB. The first three have two buffers each. */
    uint32_t src, dst, mask, halves, bits, zeros, counts;
} gather_plan;

enum { CHUNK_UNIT = 256 };

#endif
