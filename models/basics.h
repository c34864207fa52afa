/* Forced inlining and rounding up, which every model needs. */
#ifndef AIC_MODELS_BASICS_H
#define AIC_MODELS_BASICS_H

#include <stdint.h>

#define AIC_INLINE static inline __attribute__((always_inline, unused))

/* How many groups it takes to hold `count` things. */
static inline uint64_t aic_groups(uint64_t count, uint64_t group) {
    return (count + group - 1) / group;
}

static inline uint64_t aic_padded(uint64_t count, uint64_t group) {
    return aic_groups(count, group) * group;
}

#endif
