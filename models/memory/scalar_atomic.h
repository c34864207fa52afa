#ifndef AIC_MODELS_SCALAR_ATOMIC_H
#define AIC_MODELS_SCALAR_ATOMIC_H

#include "isa/table.h"

/* What an atomic leaves in memory that held `old`. Both are the type's bits, zero-extended. */
uint64_t aic_scalar_atomic_result(aic_type type, const aic_scalar_atomic *atomic, uint64_t old);

#endif
