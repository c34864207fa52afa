/* What the deferred effects of each group will read and write in GM. It may overstate that, which
 * only costs an early drain. */
#ifndef AIC_SIM_PENDING_GM_H
#define AIC_SIM_PENDING_GM_H

#include "models/range.h"

#define AIC_NO_GROUP UINT32_MAX

typedef struct aic_pending_gm aic_pending_gm;

aic_pending_gm *aic_pending_create(uint32_t most_groups);
void aic_pending_destroy(aic_pending_gm *pending);

/* Whether an access by `group` must come after a deferred effect of any other. */
bool aic_pending_conflicts(const aic_pending_gm *pending, uint32_t group, const aic_range *range,
                           bool is_write);
/* False if there is no room, in which case the effect cannot be left waiting. */
bool aic_pending_add(aic_pending_gm *pending, uint32_t group, const aic_range *range,
                     bool is_write);
/* Empties it, for this many groups from now on. */
void aic_pending_clear(aic_pending_gm *pending, uint32_t groups);

#endif
