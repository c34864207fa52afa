#include "sim/job/spec/schema.h"

#include "sim/util/error.h"
#include "sim/util/names.h"
#include "sim/util/paths.h"

#include <ctype.h>
#include <string.h>

#define MAX_KEYS 48

static const aic_key input_keys[] = {
    {"random", cJSON_True | cJSON_Array, "true or [least, most]", AIC_AS_IS, NULL},
    {"seed", AIC_NUMBER_KEY},
    {"density", AIC_NUMBER_KEY},
    {"fill", AIC_VALUE_KEY},
    {"sequence", cJSON_Array, "[start, step]", AIC_AS_IS, NULL},
    {0}};

static const aic_key argument_keys[] = {
    {"name", AIC_TEXT_KEY},
    {"description", AIC_TEXT_KEY},
    {"dtype", AIC_TEXT_KEY},
    {"shape", cJSON_Array, "a list of sizes", AIC_AS_IS, NULL},
    {"input", cJSON_String | cJSON_Array | cJSON_Object | cJSON_True,
     "a file, values, a rule or true", AIC_PATH, input_keys},
    {"output", AIC_SWITCH_KEY},
    {"golden", cJSON_String | AIC_SWITCH, "a file or true", AIC_PATH, NULL},
    {"digest", AIC_TEXT_KEY},
    {"rtol", AIC_NUMBER_KEY},
    {"atol", AIC_NUMBER_KEY},
    {"max_differing", AIC_NUMBER_KEY},
    {"max_mean_error", AIC_NUMBER_KEY},
    {"value", AIC_VALUE_KEY},
    {"workspace", AIC_ANY_VALUE, "a size in bytes or true", AIC_AS_IS, NULL},
    {"tiling", AIC_SWITCH_KEY},
    {"struct", AIC_TEXT_KEY},
    {"fields", cJSON_Object, "an object", AIC_AS_IS, NULL},
    {"list", cJSON_Array, "a list of tensors", AIC_MEMBERS, argument_keys},
    {"same_as", AIC_TEXT_KEY},
    {"each", cJSON_Object, "an object", AIC_AS_IS, argument_keys},
    {"count", AIC_NUMBER_KEY},
    {"format", AIC_TEXT_KEY},
    {"optional", AIC_SWITCH_KEY},
    {"when", AIC_VALUE_KEY},
    {"by_value", AIC_SWITCH_KEY},
    {"l2_resident", AIC_SWITCH_KEY},
    {"passed", AIC_SWITCH_KEY},
    {0}};

static const aic_key parameter_keys[] = {
    {"default", AIC_VALUE_KEY},
    {"text", AIC_SWITCH_KEY},
    {"takes_type", AIC_SWITCH_KEY},
    {"min", AIC_NUMBER_KEY},
    {"max", AIC_NUMBER_KEY},
    {"values", cJSON_Array, "a list", AIC_AS_IS, NULL},
    {"model", AIC_WORDS_KEY},
    {"tune", cJSON_String | cJSON_Array, "a list or a range", AIC_AS_IS, NULL},
    {"description", AIC_TEXT_KEY},
    {0}};

static const aic_key tiling_keys[] = {
    {"function", AIC_TEXT_KEY}, {"source", AIC_PATHS_KEY}, {"host", AIC_SWITCH_KEY}, {0}};

static const aic_key figure_keys[] = {{"value", AIC_NUMBER_KEY}, {"when", AIC_VALUE_KEY}, {0}};

static const aic_key share_keys[] = {{"tensor", AIC_TEXT_KEY},
                                     {"shape", cJSON_Array, "a list of sizes", AIC_AS_IS, NULL},
                                     {"offset", AIC_NUMBER_KEY},
                                     {0}};

static const aic_key step_keys[] = {
    {"name", AIC_TEXT_KEY},
    {"description", AIC_TEXT_KEY},
    {"job", cJSON_String, "a program's name or a job file", AIC_PLACE, NULL},
    {"case", AIC_TEXT_KEY},
    {"when", AIC_VALUE_KEY},
    {"parameters", cJSON_Object, "an object", AIC_AS_IS, NULL},
    {"tensors", cJSON_Object, "an object", AIC_MEMBERS, share_keys},
    {0}};

/* A case has all but the first JOB_ONLY_KEYS. */
#define JOB_ONLY_KEYS 4
static const aic_key job_keys[] = {
    {"format", AIC_NUMBER_KEY},
    {"extends", cJSON_String, "a program's name or a job file", AIC_PLACE, NULL},
    {"cases", cJSON_Array, "a list of cases", AIC_MEMBERS, job_keys + JOB_ONLY_KEYS},
    {"steps", cJSON_Array, "a list of steps", AIC_MEMBERS, step_keys},
    {"name", AIC_TEXT_KEY},
    {"description", AIC_TEXT_KEY},
    {"matrix", cJSON_Object, "an object with a list of values for each key", AIC_AS_IS, NULL},
    {"extends_case", AIC_TEXT_KEY},
    {"kernel", AIC_PATHS_KEY},
    {"entry", AIC_TEXT_KEY},
    {"core", AIC_TEXT_KEY},
    {"blocks", AIC_NUMBER_KEY},
    {"threads_per_block", AIC_NUMBER_KEY},
    {"dynamic_ub", AIC_NUMBER_KEY},
    {"args", cJSON_Array | cJSON_Object, "a list of arguments", AIC_MEMBERS, argument_keys},
    {"parameters", cJSON_Object, "an object", AIC_MEMBERS, parameter_keys},
    {"tiling", cJSON_String | cJSON_Object, "a function's name or an object", AIC_AS_IS,
     tiling_keys},
    {"tiling_key", AIC_NUMBER_KEY},
    {"include", AIC_PATHS_KEY},
    {"defines", cJSON_Object, "an object", AIC_AS_IS, NULL},
    {"flags", AIC_WORDS_KEY},
    {"operator", AIC_SWITCH | cJSON_Object, "true or an object", AIC_AS_IS, aic_operator_keys},
    {"chip", cJSON_String, "a chip's name or a chip file", AIC_PLACE, NULL},
    {"model", cJSON_String, "a model's config.json", AIC_PLACE, NULL},
    {"figures", cJSON_Object, "an object", AIC_MEMBERS, figure_keys},
    {"note", AIC_TEXT_KEY},
    {"cycle_budget", AIC_NUMBER_KEY},
    {"suppress", AIC_WORDS_KEY},
    {"weight", AIC_NUMBER_KEY},
    {0}};

typedef struct {
    const char *folder;
    aic_pool *pool;
    aic_words *files;
    aicsim_error *error;
} reader;

static bool check_object(reader *in, cJSON *object, const aic_key *keys);

static void rebase(reader *in, cJSON *item, aic_treatment how) {
    const char *path = item->valuestring;
    if (how == AIC_PLACE && aic_is_bare_name(path))
        return;
    aic_words_add(in->pool, in->files, aic_path_in(in->pool, in->folder, path));
    const char *folder = how == AIC_PLACE ? in->folder : aic_literal_path(in->pool, in->folder);
    cJSON_SetValuestring(item, aic_path_in(in->pool, folder, path));
}

static bool is_repeated(reader *in, const cJSON *object, const cJSON *member) {
    return aic_member(object, member->string) != member &&
           !aic_fail(in->error, "'%s' is given twice", member->string);
}

static bool check_member(reader *in, cJSON *parent, cJSON *member, const aic_key *keys) {
    if (member->string && is_repeated(in, parent, member))
        return false;
    if (cJSON_IsObject(member))
        return check_object(in, member, keys);
    if (keys == parameter_keys || keys == figure_keys)
        return member->type & (AIC_ANY_VALUE | cJSON_Array) ||
               aic_fail(in->error, "expected a value or an object");
    if (keys == share_keys)
        return cJSON_IsString(member) ||
               aic_fail(in->error, "expected a tensor's name or an object");
    return aic_fail(in->error, "expected an object");
}

static bool check_members(reader *in, cJSON *item, const aic_key *key) {
    cJSON *member;
    size_t index = 0;
    cJSON_ArrayForEach (member, item) {
        if (!check_member(in, item, member, key->nested))
            return member->string ? aic_fail_at(in->error, "%s.%s", key->name, member->string)
                                  : aic_fail_at(in->error, "%s[%zu]", key->name, index);
        index++;
    }
    return true;
}

static bool check_strings(reader *in, cJSON *list, const aic_key *key) {
    cJSON *member;
    cJSON_ArrayForEach (member, list) {
        if (!cJSON_IsString(member))
            return aic_fail(in->error, "%s: expected %s", key->name, key->expected);
        if (key->treatment == AIC_PATHS)
            rebase(in, member, AIC_PATHS);
    }
    return true;
}

static bool check_value(reader *in, cJSON *item, const aic_key *key) {
    aic_treatment how = key->treatment;
    if (!(item->type & (key->types | cJSON_NULL)))
        return aic_fail(in->error, "%s: expected %s", key->name, key->expected);
    if (how == AIC_MEMBERS)
        return check_members(in, item, key);
    if (cJSON_IsObject(item) && key->nested)
        return check_object(in, item, key->nested) || aic_fail_at(in->error, "%s", key->name);
    if (cJSON_IsString(item) && (how == AIC_PATHS || how == AIC_PATH || how == AIC_PLACE))
        rebase(in, item, how);
    return (how != AIC_WORDS && how != AIC_PATHS) || check_strings(in, item, key);
}

static bool check_object(reader *in, cJSON *object, const aic_key *keys) {
    const char *names[MAX_KEYS];
    size_t count = 0;
    for (; keys[count].name; count++)
        names[count] = keys[count].name;
    cJSON *member;
    cJSON_ArrayForEach (member, object) {
        int index = aic_find_name(member->string, names, count, "key", in->error);
        for (char *letter = member->string; *letter; letter++)
            *letter = (char)tolower((unsigned char)*letter);
        if (index < 0 || is_repeated(in, object, member) || !check_value(in, member, &keys[index]))
            return false;
    }
    return true;
}

bool aic_check_schema(cJSON *document, const char *folder, aic_pool *pool, aic_words *files,
                      aicsim_error *error) {
    return check_object(&(reader){folder, pool, files, error}, document, job_keys);
}
