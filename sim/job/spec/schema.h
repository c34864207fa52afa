/* The keys that a job file may have. */
#ifndef AIC_JOB_SCHEMA_H
#define AIC_JOB_SCHEMA_H

#include "sim/job/spec/document.h"

enum {
    AIC_ANY_NUMBER = cJSON_Number | cJSON_String,
    AIC_SWITCH = cJSON_True | cJSON_False,
    AIC_ANY_VALUE = AIC_ANY_NUMBER | AIC_SWITCH
};

typedef enum {
    AIC_AS_IS,
    AIC_WORDS,   /* a list holds only strings */
    AIC_PATHS,   /* so too, and strings are paths */
    AIC_PATH,    /* a string is a path */
    AIC_PLACE,   /* a string is a built-in name or a path, and takes no ${} */
    AIC_MEMBERS, /* the nested keys are those of each member */
} aic_treatment;

typedef struct aic_key {
    const char *name;
    int types;
    const char *expected;
    aic_treatment treatment;
    const struct aic_key *nested; /* ends with a NULL name */
} aic_key;

#define AIC_NUMBER_KEY AIC_ANY_NUMBER, "a number or an expression", AIC_AS_IS, NULL
#define AIC_VALUE_KEY AIC_ANY_VALUE, "a value or an expression", AIC_AS_IS, NULL
#define AIC_TEXT_KEY cJSON_String, "a string", AIC_AS_IS, NULL
#define AIC_SWITCH_KEY AIC_SWITCH, "true or false", AIC_AS_IS, NULL
#define AIC_WORDS_KEY cJSON_String | cJSON_Array, "a list of strings", AIC_WORDS, NULL
#define AIC_PATHS_KEY cJSON_String | cJSON_Array, "a path or a list of paths", AIC_PATHS, NULL

extern const aic_key aic_operator_keys[];

/* Also puts keys into lower case, and `folder` before relative paths, which it adds to `files`. */
bool aic_check_schema(cJSON *document, const char *folder, aic_pool *pool, aic_words *files,
                      aicsim_error *error);

#endif
