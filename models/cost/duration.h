/* How long an instruction takes, once nothing holds it back. */
#ifndef AIC_MODELS_DURATION_H
#define AIC_MODELS_DURATION_H

#include "models/memory/l2.h"
#include "models/vector/banks.h"

#define AIC_MAX_COPIES_IN_FLIGHT 64

/* The last instruction on V, if the next may be compiled into one vector function with it. */
typedef struct {
    uint64_t result; /* where it went in UB */
    uint64_t lanes;  /* 0 if there is none */
} aic_fusion;

/* What a pipe's earlier instructions leave for the timing of later ones. */
typedef struct {
    double carry;      /* the fraction of a cycle that the last one was rounded up by */
    double window_end; /* when its requests to GM will all have been answered */
    double answered;   /* when its last copy had moved its last byte */
    uint64_t l1_bank;  /* that its last instruction used */
    aic_fusion fusion;
    aic_company company;
    uint64_t copies;
    uint64_t copy_ends[AIC_MAX_COPIES_IN_FLIGHT];
} aic_pipe_history;

typedef struct {
    aic_pipe pipe;
    aic_pipe_history *history;
    aic_l2 *l2;
    aic_seen *pages; /* that the core has translated; NULL if it has them all */
    uint32_t pair;   /* of a vector core: the port that it shares with its neighbour */
    /* The other pipe that uses L1, and the share of recent time for which it was busy. */
    const aic_pipe_history *l1_rival;
    double l1_rival_use;
} aic_timing_context;

typedef struct {
    uint64_t release; /* its pipe can start the next one */
    uint64_t end;
    uint64_t conflict_cycles; /* lost to UB bank conflicts */
} aic_duration;

/* What an instruction asks of its pipe, whenever it runs. */
typedef struct {
    bool uses_l1, reaches_gm;
    uint64_t l1_bank;
    aic_fusion fusion;
    aic_ub_cycles ub;
} aic_needs;

aic_needs aic_needs_of(const aic_footprint *footprint, aic_pipe pipe);

/* An instruction that touches GM must be timed in the order of `start` with all others that do. */
aic_duration aic_time_instruction(const aic_footprint *footprint, const aic_needs *needs,
                                  const aic_timing_context *context, uint64_t start);

#endif
