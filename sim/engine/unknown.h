/* Timing-only runs skip effects, and remember roughly which bytes those would have written. */
#ifndef AIC_SIM_UNKNOWN_H
#define AIC_SIM_UNKNOWN_H

#include "sim/engine/machine.h"

void aic_mark_unknown(aic_core *core, const aic_footprint *footprint);

/* Whether an eager instruction's footprint, or its rejection, may rest on skipped data. */
bool aic_meets_unknown(const aic_core *core, const aic_footprint *footprint);

static inline bool aic_is_unknown(const aic_core *core, aic_space buffer, uint64_t start,
                                  uint64_t end) {
    return start < core->unknown[buffer].end && core->unknown[buffer].start < end;
}

#endif
