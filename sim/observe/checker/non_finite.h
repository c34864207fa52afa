/* NaNs and infinities in outputs. */
#ifndef AIC_CHECKER_NON_FINITE_H
#define AIC_CHECKER_NON_FINITE_H

#include "models/dma/atomic.h"
#include "sim/observe/checker/state.h"

/* Each has the bits of the one before. */
typedef enum { AIC_FINITE = 0, AIC_INFINITE = 1, AIC_NAN = 3 } aic_oddity;

static inline uint8_t *aic_float_type_at(aic_checked_core *core, uint64_t offset) {
    return &core->float_types[aic_mix(1, offset) % AIC_FLOAT_TYPES];
}

/* The type of the atomic updates that an instruction would make, if that is a float's. */
static inline aic_type aic_atomic_float(const aic_op *op) {
    static const aic_type types[8] = {
        [AIC_ATOMIC_F32] = AIC_F32, [AIC_ATOMIC_F16] = AIC_F16, [AIC_ATOMIC_BF16] = AIC_BF16};
    return types[aic_atomic_type_of(op->ctrl)];
}

static inline bool aic_adds_floats(const aic_op *op) {
    return aic_atomic_float(op) && aic_atomic_op_of(op->ctrl) == AIC_ATOMIC_ADD;
}

/* ---- floats.c ---- */

/* The worst among numbers of a type. Only f32, f16 and bf16 are looked at. */
aic_oddity aic_oddity_in(aic_type type, const uint8_t *bytes, uint64_t count);
/* The type of what an instruction computes, or AIC_NONE if that is none of those three. */
aic_type aic_float_result(const aic_op *op);
/* Memory has no types, so GM takes that of the instructions whose results are stored there. */
void aic_follow_float_types(aic_checked_core *core, const aic_step *step);
/* Whether the launch left a defined NaN or infinity in a run of an allocation's bytes. */
bool aic_stores_oddity(const aic_usage *usage, aic_range run);
void aic_check_floats(aic_checked_launch *launch);

/* ---- non_finite.c ---- */

void aic_trace_non_finite(aic_checked_launch *launch);

#endif
