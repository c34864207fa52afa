/* An operator's tiling header is host code, which includes much that a kernel cannot. As the
 * vendor's build does, a job takes only the struct definitions from it. */
#ifndef AIC_JOB_TILING_HEADER_H
#define AIC_JOB_TILING_HEADER_H

#include "sim/api/aicsim.h"
#include "sim/util/pool.h"

/* C++ that declares the BEGIN_TILING_DATA_DEF structs of these files, and as the default the one
 * that is registered for the key, or else for the operator. If they have none, it includes them
 * whole. NULL on failure. */
const char *aic_tiling_declarations(aic_words paths, uint64_t key, aic_pool *pool,
                                    aicsim_error *error);

#endif
