/* An operator's folder, built as far as it can be without a call's inputs. The result is cached. */
#ifndef AIC_OPERATOR_PROJECT_H
#define AIC_OPERATOR_PROJECT_H

#include "sim/job/operator/project/repository.h"
#include "sim/util/json.h"

#include <stdio.h>

/* As a type, it asks for the list of all definitions. */
#define AIC_EVERY_OPERATOR "*"

typedef struct {
    const char *folder;          /* absolute */
    const char *type;            /* NULL for the folder's only operator, or the one of its name */
    const aic_soc *soc;          /* NULL if only the definition is wanted */
    aic_words sources;           /* of the host code, unless they are to be found in op_host */
    aic_words common;            /* repositories of common code */
    aic_words includes, options; /* more for the compiler */
    FILE *diagnostics;
} aic_project;

/* Returns, for the caller to delete:
 *   program      the path of the host program
 *   definition   as sdk/host/operator describes it, if the code has any
 *   kernel       as aic_find_kernel does, if there is a definition and a chip
 * Adds the files that this depends on to `files`. */
cJSON *aic_build_project(const aic_project *project, aic_pool *pool, aic_words *files,
                         aicsim_error *error);

#endif
