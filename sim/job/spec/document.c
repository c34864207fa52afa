#include "sim/job/spec/document.h"

#include "sim/job/spec/schema.h"
#include "sim/util/error.h"
#include "sim/util/files.h"
#include "sim/util/paths.h"

#include <stdlib.h>
#include <string.h>

#define EXACT_DIGITS 15

/* Skips to the next number of valid JSON, and returns its length. */
static size_t next_number(const char **text) {
    const char *at = *text;
    while (*(at += strcspn(at, "\"-0123456789")) == '"') {
        for (at++; *at && *at != '"'; at++)
            at += *at == '\\';
        at += *at != '\0';
    }
    *text = at;
    return strspn(at, "+-.0123456789eE");
}

/* cJSON keeps only doubles, which round long integers and cannot tell 2.0 from 2. The tree's
 * numbers are in the order of the text's, so those can be put back as they were written. */
static void restore_numbers(cJSON *item, const char **text) {
    for (cJSON *child = item->child; child; child = child->next)
        restore_numbers(child, text);
    if (!cJSON_IsNumber(item))
        return;
    size_t length = next_number(text);
    bool is_integer = strspn(*text, "-0123456789") == length;
    bool is_whole_real = memchr(*text, '.', length) && item->valuedouble == item->valueint;
    if (((is_integer && length > EXACT_DIGITS) || is_whole_real) &&
        (item->valuestring = strndup(*text, length)))
        item->type = cJSON_String;
    *text += length;
}

static cJSON *parse(const char *text, size_t bytes, const char *path, aicsim_error *error) {
    cJSON *document = aic_json_parse(text, bytes, path, error);
    if (!document)
        return NULL;
    if (aic_json_check_format(document, AIC_JOB_FORMAT, "job", error)) {
        restore_numbers(document, &text);
        return document;
    }
    aic_fail_at(error, "%s", path);
    cJSON_Delete(document);
    return NULL;
}

cJSON *aic_document_read(const char *path, aic_pool *pool, aic_words *files, aicsim_error *error) {
    size_t bytes;
    char *text = aic_read_file(path, AIC_MAX_JSON_BYTES, &bytes, error);
    cJSON *document = text ? parse(text, bytes, path, error) : NULL;
    free(text);
    if (!document || aic_check_schema(document, aic_folder_of(pool, path), pool, files, error))
        return document;
    aic_fail_at(error, "%s", path);
    cJSON_Delete(document);
    return NULL;
}

const char *aic_literal_path(aic_pool *pool, const char *path) {
    const char *start = strstr(path, "${");
    return start ? aic_pool_format(pool, "%.*s${'$'}%s", (int)(start - path), path,
                                   aic_literal_path(pool, start + 1))
                 : path;
}
