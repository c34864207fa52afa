/* States the accesses of the memory vector instructions. */
#ifndef AIC_MODELS_VECTOR_TOUCH_H
#define AIC_MODELS_VECTOR_TOUCH_H

#include "models/footprint.h"
#include "models/vector/shape.h"

/* How an operand in UB is used: an access, but for its range. */
typedef struct {
    const char *operand;
    uint8_t mode;
    uint16_t alignment;
    uint8_t element_bits;
} aic_ub_use;

static inline aic_ub_use aic_ub_use_of(const char *operand, aic_access_mode mode,
                                       unsigned alignment, unsigned element_bits) {
    return (aic_ub_use){operand, mode, alignment, element_bits};
}

static inline aic_ub_use aic_reads(const aic_op *op, const char *operand) {
    return aic_ub_use_of(operand, AIC_READ, AIC_BLOCK_BYTES, aic_type_bits(op->type));
}

static inline aic_ub_use aic_writes(const aic_op *op, const char *operand) {
    return aic_ub_use_of(operand, AIC_WRITE, AIC_BLOCK_BYTES, aic_type_bits(op->type));
}

AIC_INLINE void aic_touch_range(aic_footprint *footprint, aic_ub_use use, aic_range range) {
    aic_touch(footprint, (aic_access){use.operand, range, use.alignment, AIC_UB, use.mode,
                                      .element_bits = use.element_bits});
}

void aic_touch_strided(aic_footprint *footprint, aic_ub_use access, const aic_strided *operand,
                       const aic_repeats *repeats);

/* The enabled lanes of an operand, in order. The alignment of `access` is that of its start. */
AIC_INLINE void aic_touch_lanes(aic_footprint *footprint, aic_ub_use access,
                                const aic_strided *operand, const aic_repeats *repeats) {
    if (aic_is_one_run(operand, repeats))
        aic_touch_range(
            footprint, access,
            aic_run(operand->start, (aic_enabled_lanes(repeats) * operand->bits + 7) / 8));
    else
        aic_touch_strided(footprint, access, operand, repeats);
}

/* Rejects a count that no UB could hold, which is mostly a negative one. */
bool aic_check_count(const aic_op *op, aic_footprint *footprint);

/* Rejects an instruction whose effect would need more room than it is given. */
bool aic_check_scratch(aic_footprint *footprint, uint64_t bytes);

/* Sets the work, in the unit of the instruction's cost class. */
void aic_count_work(aic_footprint *footprint, const aic_repeats *repeats);

#endif
