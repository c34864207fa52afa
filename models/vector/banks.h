/* How fast UB can feed a memory-based vector instruction. */
#ifndef AIC_MODELS_BANKS_H
#define AIC_MODELS_BANKS_H

#include "models/footprint.h"

typedef struct {
    double unhindered; /* through its ports */
    double with_conflicts;
} aic_ub_cycles;

aic_ub_cycles aic_time_ub(const aic_footprint *footprint);

#endif
