/* How long an instruction takes, once nothing holds it back. */
#ifndef AIC_MODELS_TIMING_H
#define AIC_MODELS_TIMING_H

#include "models/memory/l2.h"

typedef struct {
    uint64_t release; /* its pipe can start the next one */
    uint64_t end;
} aic_duration;

/* An instruction that touches GM must be timed in the order of `start` with all others that do. */
aic_duration aic_time_instruction(const aic_footprint *footprint, aic_pipe pipe, aic_l2 *l2,
                                  uint64_t start);

#endif
