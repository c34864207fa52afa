/* The keys that a job file may have. */
#ifndef AIC_JOB_SCHEMA_H
#define AIC_JOB_SCHEMA_H

#include "sim/job/document.h"

/* Also puts keys into lower case, and `folder` before relative paths, which it adds to `files`. */
bool aic_check_schema(cJSON *document, const char *folder, aic_pool *pool, aic_words *files,
                      aicsim_error *error);

#endif
