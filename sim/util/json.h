/* JSON files, with errors that say where, and what cJSON lacks for working on trees. */
#ifndef AIC_SIM_JSON_H
#define AIC_SIM_JSON_H

#include "sim/public/aicsim_types.h"

#include <cjson/cJSON.h>

#define AIC_MAX_JSON_BYTES ((size_t)64 << 20)

/* `text` has a NUL after its bytes, and `name` stands for it in errors. The top level must be an
 * object. */
cJSON *aic_json_parse(const char *text, size_t bytes, const char *name, aicsim_error *error);
cJSON *aic_json_read(const char *path, aicsim_error *error);
bool aic_json_write(const char *path, const cJSON *document, aicsim_error *error);

/* Refuses a document whose "format" is newer than `supported`. `what` is such as "chip". */
bool aic_json_check_format(const cJSON *document, int supported, const char *what,
                           aicsim_error *error);

/* Members by their exact name; cJSON's own look-up ignores case. One that is missing, or of another
 * kind, gives NULL or NaN. */
static inline cJSON *aic_member(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static inline const char *aic_member_text(const cJSON *object, const char *key) {
    return cJSON_GetStringValue(aic_member(object, key));
}

static inline double aic_member_number(const cJSON *object, const char *key) {
    return cJSON_GetNumberValue(aic_member(object, key));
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
/* Adds an empty object to an array, and returns it. */
cJSON *aic_append_object(cJSON *array);

static inline void aic_add_count(cJSON *object, const char *key, uint64_t count) {
    cJSON_AddNumberToObject(object, key, (double)count);
}

#endif
