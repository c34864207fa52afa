/* Finds the headers that an operator includes. A repository's own build copies files to other
 * places and adds many folders to the search. We take whichever file of that name is nearest. */
#ifndef AIC_OPERATOR_INCLUDES_H
#define AIC_OPERATOR_INCLUDES_H

#include "sim/job/operator/project/repository.h"
#include "sim/public/aicsim_types.h"

/* The folder of aicsim's own headers. */
const char *aic_our_headers(aic_pool *pool);

/* Follows the includes of `source`, and adds it and what it includes to `files`. Adds to `options`
 * the -I for `folders`, and for a folder in the cache that leads to the headers found elsewhere. */
bool aic_resolve_includes(aic_repository *repository, const char *source, aic_words folders,
                          aic_words *options, aic_words *files, aicsim_error *error);

#endif
