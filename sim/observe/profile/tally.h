/* A chain of dependent work from cycle 0, kept only as the cycles that each line takes of it.
 *
 * Chains share their beginnings, so each is a counted reference to its last link. A chain that
 * grows long is folded into sums, which bounds its memory. NULL is the empty chain. */
#ifndef AIC_PROFILE_TALLY_H
#define AIC_PROFILE_TALLY_H

#include <stdint.h>

typedef struct aic_tally aic_tally;

/* The cycle at which it ends, which is also the sum of its parts. */
uint64_t aic_tally_end(const aic_tally *tally);

/* Makes `*holder` refer to `tally`, and lets go of what it held. */
void aic_tally_set(aic_tally **holder, aic_tally *tally);
/* The same, if `tally` ends later than the one held. */
void aic_tally_take_later(aic_tally **holder, aic_tally *tally);
/* Charges `line` with the cycles from the end of `*holder` to `cycle`, if there are any. */
void aic_tally_extend(aic_tally **holder, uint32_t line, uint64_t cycle);

/* Adds each line's cycles to its place in `sums`. */
void aic_tally_sum(const aic_tally *tally, uint64_t *sums);

#endif
