/* Tensors made from a rule. They are the same on every machine. */
#ifndef AIC_JOB_GENERATE_H
#define AIC_JOB_GENERATE_H

#include "sim/job/tensor/value.h"

typedef struct {
    aic_value least, most; /* integers include both ends, and floats only the first */
    uint64_t seed;
    double density; /* the share of elements that are not zeroed */
} aic_random_rule;

#define AIC_RANDOM_STEP UINT64_C(0x9e3779b97f4a7c15)

/* The nth number of the SplitMix64 sequence that starts at `seed`. A seed that is one step further
 * on starts one number later. */
static inline uint64_t aic_random_at(uint64_t seed, uint64_t n) {
    uint64_t z = seed + (n + 1) * AIC_RANDOM_STEP;
    z = (z ^ z >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ z >> 27) * UINT64_C(0x94d049bb133111eb);
    return z ^ z >> 31;
}

void aic_generate_random(const aic_random_rule *rule, const aic_layout *layout, void *data,
                         unsigned threads);
/* Integers wrap around. */
void aic_generate_sequence(aic_value start, aic_value step, const aic_layout *layout, void *data);

#endif
