/* The tree of calls that a launch has made. One number, a context, then names a whole call chain,
 * so every instruction can carry its own and be traced to the user's line afterwards. */
#ifndef AIC_MODELS_CALLS_H
#define AIC_MODELS_CALLS_H

#include "models/op.h"

/* The context of a kernel's entry point. */
#define AIC_ROOT_CONTEXT 0

typedef struct aic_calls aic_calls;

aic_calls *aic_calls_create(void);
void aic_calls_free(aic_calls *calls);

/* The context that a call instruction opens. A recursive call gets the context that the same
 * instruction opened further out, and once the tree is full, new calls keep their caller's. */
uint32_t aic_calls_enter(aic_calls *calls, aic_site call);

/* The call instruction that opened a context other than the root. */
aic_site aic_calls_caller(const aic_calls *calls, uint32_t context);

#endif
