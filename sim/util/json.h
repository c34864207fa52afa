/* Reading JSON files, with errors that say where. */
#ifndef AIC_SIM_JSON_H
#define AIC_SIM_JSON_H

#include "sim/aicsim.h"

#include <cjson/cJSON.h>

#define AIC_MAX_JSON_BYTES ((size_t)64 << 20)

/* `text` has a NUL after its bytes, and `name` stands for it in errors. The top level must be an
 * object. */
cJSON *aic_json_parse(const char *text, size_t bytes, const char *name, aicsim_error *error);
cJSON *aic_json_read(const char *path, aicsim_error *error);

/* Refuses a document whose "format" is newer than `supported`. `what` is such as "chip". */
bool aic_json_check_format(const cJSON *document, int supported, const char *what,
                           aicsim_error *error);

/* Members of an object. One that is missing, or of another kind, gives NaN or NULL. */
static inline double aic_json_number(const cJSON *object, const char *key) {
    return cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(object, key));
}

static inline const char *aic_json_text(const cJSON *object, const char *key) {
    return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, key));
}

#endif
