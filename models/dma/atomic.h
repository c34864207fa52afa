/* Stores into GM, which CTRL may turn into atomic updates. DMA and Fixpipe share them. */
#ifndef AIC_MODELS_DMA_ATOMIC_H
#define AIC_MODELS_DMA_ATOMIC_H

#include "models/footprint.h"
#include "models/host/effect.h"

static inline aic_atomic_type aic_atomic_type_of(uint64_t ctrl) {
    return ctrl >> AIC_CTRL_ATOMIC_TYPE_SHIFT & 7;
}

static inline aic_atomic_op aic_atomic_op_of(uint64_t ctrl) {
    return ctrl >> AIC_CTRL_ATOMIC_OP_SHIFT & 3;
}

/* 0 if atomics are off or the type is not a legal one. */
static inline unsigned aic_atomic_element_bytes(uint64_t ctrl) {
    static const uint8_t bytes[8] = {
        [AIC_ATOMIC_F32] = 4, [AIC_ATOMIC_F16] = 2, [AIC_ATOMIC_I16] = 2,
        [AIC_ATOMIC_I32] = 4, [AIC_ATOMIC_I8] = 1,  [AIC_ATOMIC_BF16] = 2};
    return bytes[aic_atomic_type_of(ctrl)];
}

/* For footprints: adds a store of `range` into GM as the operand "dst". */
void aic_touch_store(aic_footprint *footprint, uint64_t ctrl, aic_range range, aic_l2_policy l2);

#ifdef AIC_HOST
/* For effects: memcpy, or the update that CTRL asks for. */
#define aic_store_to_gm AIC_HOSTED(aic_store_to_gm)
void aic_store_to_gm(uint64_t ctrl, uint8_t *dst, const uint8_t *src, size_t bytes);
#endif

#endif
