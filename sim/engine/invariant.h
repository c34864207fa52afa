/* What must hold whatever the kernel does. `configure --enable-invariants` has it checked. */
#ifndef AIC_ENGINE_INVARIANT_H
#define AIC_ENGINE_INVARIANT_H

#ifdef AIC_CHECK_INVARIANTS
#include <assert.h>
#define AIC_INVARIANT(condition) assert(condition)
#else
#define AIC_INVARIANT(condition) ((void)sizeof(!(condition)))
#endif

#endif
