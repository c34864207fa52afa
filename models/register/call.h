/* The arguments of a vector function: the scalar unit's registers and stack when it issued it. */
#ifndef AIC_MODELS_REGISTER_CALL_H
#define AIC_MODELS_REGISTER_CALL_H

#include "models/scalar/hart.h"

#define AIC_STACK_BYTES (AIC_ARGUMENTS_BASE - AIC_PRIVATE_BASE)

typedef struct {
    uint64_t x[32];
    uint64_t f[32];
    uint32_t fcsr;
    size_t capacity;
    size_t stack_bytes;
    uint8_t stack[];
} aic_vector_call;

/* Takes them from a hart that is at a vector_function instruction. It reuses `old`, which may be
 * NULL, and the result is released with free(). NULL, with `old` intact, if out of memory. */
aic_vector_call *aic_vector_call_capture(aic_vector_call *old, const aic_hart *scalar);

static inline size_t aic_live_stack_bytes(const aic_hart *hart) {
    uint64_t bytes = AIC_ARGUMENTS_BASE - hart->x[AIC_RV_SP];
    return bytes <= AIC_STACK_BYTES ? bytes : 0;
}

static inline uint8_t *aic_top_of_stack(const aic_hart *hart, size_t bytes) {
    return hart->memory + AIC_STACK_BYTES - bytes;
}

#endif
