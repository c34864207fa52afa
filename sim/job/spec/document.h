/* The text of a job file as a JSON tree, with every key checked. */
#ifndef AIC_JOB_DOCUMENT_H
#define AIC_JOB_DOCUMENT_H

#include "sim/job/spec/spec.h"
#include "sim/util/json.h"
#include "sim/util/pool.h"

/* Keys come back in lower case, and paths as seen from the working folder; those are also added
 * to `files`. Numbers that a double would spoil come back as expressions. */
cJSON *aic_document_read(const char *path, aic_pool *pool, aic_words *files, aicsim_error *error);

/* A file name as a job would have to write it, so that "${" in it stays text. */
const char *aic_literal_path(aic_pool *pool, const char *path);

#endif
