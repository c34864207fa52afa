/* The text of a job file as a JSON tree, with every key checked. */
#ifndef AIC_JOB_DOCUMENT_H
#define AIC_JOB_DOCUMENT_H

#include "sim/aicsim.h"
#include "sim/job/pool.h"

#include <cjson/cJSON.h>

#define AIC_JOB_FORMAT 1

/* Keys come back in lower case, and paths as seen from the working folder; those are also added
 * to `files`. Numbers that a double would spoil come back as expressions. */
cJSON *aic_document_read(const char *path, aic_pool *pool, aic_words *files, aicsim_error *error);

/* A file name as a job would have to write it, so that "${" in it stays text. */
const char *aic_literal_path(aic_pool *pool, const char *path);

/* Members by their exact name. cJSON's own look-up ignores case. */
static inline cJSON *aic_member(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static inline const char *aic_member_text(const cJSON *object, const char *key) {
    return cJSON_GetStringValue(aic_member(object, key));
}

/* Present, and not false. */
static inline bool aic_member_is_on(const cJSON *object, const char *key) {
    const cJSON *item = aic_member(object, key);
    return item && !cJSON_IsFalse(item);
}

/* Adds or replaces a member, and returns it. */
cJSON *aic_set_member(cJSON *object, const char *key, cJSON *value);
/* The member that is an object, which is added if need be. */
cJSON *aic_member_object(cJSON *object, const char *key);
/* The strings of a list, or a lone string as a list. */
aic_words aic_strings_of(aic_pool *pool, const cJSON *item);

#endif
