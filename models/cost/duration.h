/* How long an instruction takes, once nothing holds it back. */
#ifndef AIC_MODELS_DURATION_H
#define AIC_MODELS_DURATION_H

#include "models/memory/l2.h"

#define AIC_MAX_COPIES_IN_FLIGHT 64

/* What a pipe's earlier instructions leave for the timing of later ones. */
typedef struct {
    double carry;      /* the fraction of a cycle that the last one was rounded up by */
    double window_end; /* when its requests to GM will all have been answered */
    double answered;   /* when its last copy had moved its last byte */
    aic_company company;
    uint64_t copies;
    uint64_t copy_ends[AIC_MAX_COPIES_IN_FLIGHT];
} aic_pipe_history;

typedef struct {
    aic_pipe pipe;
    aic_pipe_history *history;
    aic_l2 *l2;
    /* The share of recent time for which the other pipe that uses L1 was busy. */
    double l1_rival;
} aic_timing_context;

typedef struct {
    uint64_t release; /* its pipe can start the next one */
    uint64_t end;
    uint64_t conflict_cycles; /* lost to UB bank conflicts */
} aic_duration;

/* An instruction that touches GM must be timed in the order of `start` with all others that do. */
aic_duration aic_time_instruction(const aic_footprint *footprint, const aic_timing_context *context,
                                  uint64_t start);

#endif
