#include "sim/util/json.h"

#include "sim/util/error.h"
#include "sim/util/files.h"
#include "sim/util/json_syntax.h"

#include <stdlib.h>

cJSON *aic_json_parse(const char *text, size_t bytes, const char *name, aicsim_error *error) {
    const char *stop = text;
    cJSON *document = cJSON_ParseWithLengthOpts(text, bytes + 1, &stop, true);
    if (cJSON_IsObject(document))
        return document;
    if (document)
        aic_fail(error, "%s: expected a JSON object at the top level", name);
    else
        aic_explain_json(text, bytes, stop, name, error);
    cJSON_Delete(document);
    return NULL;
}

cJSON *aic_json_read(const char *path, aicsim_error *error) {
    size_t bytes;
    char *text = aic_read_file(path, AIC_MAX_JSON_BYTES, &bytes, error);
    cJSON *document = text ? aic_json_parse(text, bytes, path, error) : NULL;
    free(text);
    return document;
}

bool aic_json_write(const char *path, const cJSON *document, aicsim_error *error) {
    aic_output output;
    char *text = cJSON_Print(document);
    bool is_open =
        text ? aic_output_open(&output, path, error) : aic_fail(error, "the host is out of memory");
    if (is_open)
        fprintf(output.stream, "%s\n", text);
    free(text);
    return is_open && aic_output_commit(&output, error);
}

bool aic_json_check_format(const cJSON *document, int supported, const char *what,
                           aicsim_error *error) {
    const cJSON *format = cJSON_GetObjectItem(document, "format");
    if (!format)
        return true;
    if (!cJSON_IsNumber(format) || format->valuedouble < 1 ||
        format->valuedouble != format->valueint)
        return aic_fail(error, "format: expected a version number such as %d", supported);
    return format->valueint <= supported ||
           aic_fail(error,
                    "this %s file has format %d, and this aicsim reads up to %d; upgrade aicsim",
                    what, format->valueint, supported);
}

cJSON *aic_set_member(cJSON *object, const char *key, cJSON *value) {
    if (aic_member(object, key))
        cJSON_ReplaceItemInObjectCaseSensitive(object, key, value);
    else
        cJSON_AddItemToObject(object, key, value);
    return value;
}

cJSON *aic_member_object(cJSON *object, const char *key) {
    cJSON *member = aic_member(object, key);
    return cJSON_IsObject(member) ? member : aic_set_member(object, key, cJSON_CreateObject());
}

cJSON *aic_append_object(cJSON *array) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}
