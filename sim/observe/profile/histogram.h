/* An amount over time, in a fixed number of bins that widen as the run goes on. */
#ifndef AIC_PROFILE_HISTOGRAM_H
#define AIC_PROFILE_HISTOGRAM_H

#include <stdint.h>

#define AIC_BINS 2048

/* It starts zeroed. */
typedef struct {
    unsigned shift; /* a bin is 2 to this power of cycles wide */
    double bins[AIC_BINS];
} aic_histogram;

/* Spreads an amount evenly over some cycles, of which there is at least one. */
void aic_histogram_add(aic_histogram *histogram, uint64_t from, uint64_t to, double amount);
/* Widens the bins until they reach `end`, and returns how many that takes. */
uint64_t aic_histogram_cover(aic_histogram *histogram, uint64_t end);
/* The amount for each cycle in a bin. The last one stops at `end`. */
double aic_histogram_rate(const aic_histogram *histogram, uint64_t bin, uint64_t end);

#endif
