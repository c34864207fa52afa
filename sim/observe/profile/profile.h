/* Where the time goes: stall accounts, the critical path, advice, the trace and the timeline. One
 * observer gathers them all, and is attached only if an option asks for one of them. */
#ifndef AIC_PROFILE_PROFILE_H
#define AIC_PROFILE_PROFILE_H

#include "sim/public/aicsim_types.h"

#include <cjson/cJSON.h>

typedef struct aic_profile aic_profile;

/* Does nothing unless the machine's options ask for a profile, a timeline or a trace. */
bool aic_attach_profile(aicsim *machine, aicsim_error *error);

/* The "profile" of the JSON report. */
cJSON *aic_profile_json(const aic_profile *profile);
/* For the caller to free. NULL unless the machine keeps a profile. */
char *aic_profile_text(const aicsim *machine);
bool aic_finish_trace(aicsim *machine, aicsim_error *error);

#endif
