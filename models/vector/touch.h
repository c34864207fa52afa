/* States the accesses of the memory vector instructions. */
#ifndef AIC_MODELS_VECTOR_TOUCH_H
#define AIC_MODELS_VECTOR_TOUCH_H

#include "models/footprint.h"
#include "models/vector/shape.h"

static inline aic_access aic_ub_access(const char *operand, aic_access_mode mode,
                                       unsigned alignment, unsigned element_bits) {
    return (aic_access){operand, .alignment = alignment, .space = AIC_UB, .mode = mode,
                        .element_bits = element_bits};
}

static inline void aic_touch_range(aic_footprint *footprint, aic_access access, aic_range range) {
    access.range = range;
    aic_touch(footprint, access);
}

/* The enabled lanes of an operand, in order. The alignment of `access` is that of its start. */
void aic_touch_lanes(aic_footprint *footprint, aic_access access, const aic_strided *operand,
                     const aic_repeats *repeats);

/* Rejects a count that no UB could hold, which is mostly a negative one. */
bool aic_check_count(const aic_op *op, aic_footprint *footprint);

/* Rejects an instruction whose effect would need more room than it is given. */
bool aic_check_scratch(aic_footprint *footprint, uint64_t bytes);

/* Sets the work, in the unit of the instruction's cost class. */
void aic_count_work(aic_footprint *footprint, const aic_repeats *repeats);

#endif
