/* Measures the candidates that a search proposes. */
#ifndef AIC_EXPLORE_TRIALS_H
#define AIC_EXPLORE_TRIALS_H

#include "sim/explore/search.h"

#define AIC_TRIALS_AT_ONCE 16

/* Ranks those of up to AIC_TRIALS_AT_ONCE lists of values that lead to a new tiling, as far as the
 * budget goes. `reason` receives why the first of them failed, if it did. */
void aic_try_candidates(aic_search *search, const char **const *proposals, size_t count,
                        aicsim_error *reason);

#endif
