/* What the files of this folder share. */
#ifndef AIC_MODELS_COST_PARTS_H
#define AIC_MODELS_COST_PARTS_H

#include "models/cost/duration.h"

/* An aic_duration before it is rounded. */
typedef struct {
    double release, end, conflicts;
    double stretch; /* of its work, by sharing L1 */
} aic_exact_time;

/* The first access to a space, or NULL. */
static inline const aic_access *aic_access_to(const aic_footprint *footprint, aic_space space) {
    for (uint32_t i = 0; i < footprint->count; i++)
        if (footprint->accesses[i].space == space)
            return &footprint->accesses[i];
    return NULL;
}

void aic_add_vector_needs(aic_needs *needs, const aic_footprint *footprint);
/* The cycles for which an instruction holds V. `working` is what its arithmetic takes. */
double aic_vector_cycles(const aic_footprint *footprint, const aic_needs *needs, aic_fusion *fusion,
                         double working, double *conflicts);

/* Delays a copy's `time`, which is what it would take if GM answered at once. */
void aic_wait_for_gm(const aic_footprint *footprint, const aic_timing_context *context,
                     uint64_t start, aic_exact_time *time);

#endif
