/* How a copy engine cuts the bursts of a copy into requests. */
#ifndef AIC_MODELS_REQUESTS_H
#define AIC_MODELS_REQUESTS_H

#include "models/chips/chip.h"
#include "models/range.h"

/* The bits that the starts of a range's bursts may have. */
static inline uint64_t aic_start_bits(const aic_range *range) {
    uint64_t bits = range->start;
    for (int level = 0; level < AIC_RANGE_LEVELS && range->count[level] > 1; level++)
        bits |= range->stride[level];
    return bits;
}

static inline bool aic_is_block_aligned(const aic_range *range) {
    return aic_start_bits(range) % AIC_BLOCK_BYTES == 0;
}

/* How many requests a range of GM takes. None crosses a line. */
double aic_count_requests(const aic_chip *chip, const aic_range *range, bool is_vector);

#endif
