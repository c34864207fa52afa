/* What the launches so far have done, as the report needs it. */
#ifndef AIC_ENGINE_TOTALS_H
#define AIC_ENGINE_TOTALS_H

#include "sim/engine/launch.h"

/* Sums over the timed launches so far. */
typedef struct {
    uint64_t cycles; /* in which any was running */
    uint64_t counted_until;
    uint64_t launches, launches_begun;
    uint64_t start_up;    /* cycles before the first block of each */
    uint64_t dispatching; /* what their blocks would take after that, if they were empty */
    uint64_t blocks;
    uint32_t cube_cores, vector_cores; /* the most that a launch used */
    double busy[AIC_PIPE_COUNT];       /* the mean over the cores that have the pipe */
    uint64_t busiest[AIC_PIPE_COUNT];  /* on the core where it was busy longest */
    uint64_t instructions[AIC_PIPE_COUNT];
    uint64_t moved[AIC_SPACE_COUNT][AIC_SPACE_COUNT]; /* bytes copied from one to the other */
    uint64_t vector_bytes;                            /* that V has read and written in UB */
    uint64_t warp_instructions, thread_instructions;
    uint64_t work[AIC_COST_COUNT];
    uint64_t useful[AIC_COST_COUNT];
} aic_totals;

/* Later launches count only in the sums, so that memory does not grow with the run. */
#define AIC_RECORDED_LAUNCHES 10000

/* A coupled core is on both sides. */
typedef enum { AIC_CUBE_SIDE, AIC_VECTOR_SIDE, AIC_SIDE_COUNT } aic_side;

typedef struct {
    const char *kernel; /* NULL until it has ended */
    uint64_t start, end;
    uint32_t stream, blocks;
    uint32_t cores[AIC_SIDE_COUNT];
    uint64_t busy[AIC_SIDE_COUNT][AIC_PIPE_COUNT]; /* summed over those cores */
} aic_launch_record;

/* Adds a timed launch that has just ended to the machine's totals and records. */
void aic_add_up(aicsim *machine, const aic_launch *launch);

#endif
