/* What the memory of a block's cores will hold once their queues are empty. The work is done on a
 * copy, in program order, so that a debugger can show it without disturbing the machine. */
#ifndef AIC_SIM_DEBUG_PREVIEW_H
#define AIC_SIM_DEBUG_PREVIEW_H

#include "sim/engine/machine.h"

typedef struct aic_preview aic_preview;

/* The machine's effects must be drained. NULL if the host is out of memory. */
aic_preview *aic_preview_create(const aic_group *group);
void aic_preview_free(aic_preview *preview);

/* NULL for a core of another group. */
const aic_memory *aic_preview_memory(const aic_preview *preview, const aic_core *core);

#endif
