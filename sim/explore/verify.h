/* The full, checked run that a tuned setting must pass. */
#ifndef AIC_EXPLORE_VERIFY_H
#define AIC_EXPLORE_VERIFY_H

#include "sim/explore/search.h"

typedef struct {
    const char *const *values; /* one for each axis, or NULL where none is needed */
    uint64_t cycles;
    const char *compared_with; /* what its outputs were found to match */
} aic_winner;

/* Finds the fastest candidate that has no fault, meets its goldens, and computes what the untuned
 * job does, within the outputs' tolerances. Says on `out`, if any, why faster ones were passed
 * over. */
aicsim_status aic_verify_best(aic_search *search, aic_winner *winner, FILE *out,
                              aicsim_error *error);

#endif
