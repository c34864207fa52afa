#include "sim/job/schema.h"

#include "sim/util/error.h"
#include "sim/util/names.h"
#include "sim/util/paths.h"

#include <ctype.h>
#include <string.h>

#define MAX_KEYS 32

enum {
    TEXT = cJSON_String,
    NUMBER = cJSON_Number | cJSON_String,
    SWITCH = cJSON_True | cJSON_False,
    LIST = cJSON_Array,
    OBJECT = cJSON_Object,
    VALUE = NUMBER | SWITCH
};

typedef enum {
    AS_IS,
    WORDS,   /* a list holds only strings */
    PATHS,   /* so too, and strings are paths */
    PATH,    /* a string is a path */
    PLACE,   /* a string is a built-in name or a path, and takes no ${} */
    MEMBERS, /* the nested keys are those of each member */
} treatment;

typedef struct key {
    const char *name;
    int types;
    const char *expected;
    treatment treatment;
    const struct key *nested; /* ends with a NULL name */
} key;

#define NUMBER_KEY NUMBER, "a number or an expression", AS_IS, NULL
#define VALUE_KEY VALUE, "a value or an expression", AS_IS, NULL
#define TEXT_KEY TEXT, "a string", AS_IS, NULL
#define SWITCH_KEY SWITCH, "true or false", AS_IS, NULL
#define WORDS_KEY TEXT | LIST, "a list of strings", WORDS, NULL
#define PATHS_KEY TEXT | LIST, "a path or a list of paths", PATHS, NULL

static const key input_keys[] = {
    {"random", cJSON_True | LIST, "true or [least, most]", AS_IS, NULL},
    {"seed", NUMBER_KEY},
    {"density", NUMBER_KEY},
    {"fill", VALUE_KEY},
    {"sequence", LIST, "[start, step]", AS_IS, NULL},
    {0}};

static const key argument_keys[] = {{"name", TEXT_KEY},
                                    {"description", TEXT_KEY},
                                    {"dtype", TEXT_KEY},
                                    {"shape", LIST, "a list of sizes", AS_IS, NULL},
                                    {"input", TEXT | LIST | OBJECT | cJSON_True,
                                     "a file, values, a rule or true", PATH, input_keys},
                                    {"output", SWITCH_KEY},
                                    {"golden", TEXT | SWITCH, "a file or true", PATH, NULL},
                                    {"digest", TEXT_KEY},
                                    {"rtol", NUMBER_KEY},
                                    {"atol", NUMBER_KEY},
                                    {"value", VALUE_KEY},
                                    {"workspace", VALUE, "a size in bytes or true", AS_IS, NULL},
                                    {"tiling", SWITCH_KEY},
                                    {"struct", TEXT_KEY},
                                    {"fields", OBJECT, "an object", AS_IS, NULL},
                                    {"list", LIST, "a list of tensors", MEMBERS, argument_keys},
                                    {"same_as", TEXT_KEY},
                                    {"when", VALUE_KEY},
                                    {"by_value", SWITCH_KEY},
                                    {"l2_resident", SWITCH_KEY},
                                    {"passed", SWITCH_KEY},
                                    {0}};

static const key parameter_keys[] = {{"default", VALUE_KEY},
                                     {"min", NUMBER_KEY},
                                     {"max", NUMBER_KEY},
                                     {"values", LIST, "a list", AS_IS, NULL},
                                     {"tune", TEXT | LIST, "a list or a range", AS_IS, NULL},
                                     {"description", TEXT_KEY},
                                     {0}};

static const key tiling_keys[] = {{"function", TEXT_KEY}, {"source", PATHS_KEY}, {0}};

static const key operator_keys[] = {
    {"tiling_header", PATHS_KEY},
    {"tiling_struct", TEXT_KEY},
    {"template", TEXT | SWITCH, "its arguments or true", AS_IS, NULL},
    {0}};

/* A case has all but the first JOB_ONLY_KEYS. */
#define JOB_ONLY_KEYS 3
static const key job_keys[] = {
    {"format", NUMBER_KEY},
    {"extends", TEXT, "a program's name or a job file", PLACE, NULL},
    {"cases", LIST, "a list of cases", MEMBERS, job_keys + JOB_ONLY_KEYS},
    {"name", TEXT_KEY},
    {"description", TEXT_KEY},
    {"extends_case", TEXT_KEY},
    {"kernel", PATHS_KEY},
    {"entry", TEXT_KEY},
    {"core", TEXT_KEY},
    {"blocks", NUMBER_KEY},
    {"args", LIST | OBJECT, "a list of arguments", MEMBERS, argument_keys},
    {"parameters", OBJECT, "an object", MEMBERS, parameter_keys},
    {"tiling", TEXT | OBJECT, "a function's name or an object", AS_IS, tiling_keys},
    {"tiling_key", NUMBER_KEY},
    {"include", PATHS_KEY},
    {"defines", OBJECT, "an object", AS_IS, NULL},
    {"flags", WORDS_KEY},
    {"operator", SWITCH | OBJECT, "true or an object", AS_IS, operator_keys},
    {"chip", TEXT, "a chip's name or a chip file", PLACE, NULL},
    {"cycle_budget", NUMBER_KEY},
    {"suppress", WORDS_KEY},
    {"weight", NUMBER_KEY},
    {0}};

typedef struct {
    const char *folder;
    aic_pool *pool;
    aic_words *files;
    aicsim_error *error;
} reader;

static bool check_object(reader *in, cJSON *object, const key *keys);

static void rebase(reader *in, cJSON *item, treatment how) {
    const char *path = item->valuestring;
    if (how == PLACE && aic_is_bare_name(path))
        return;
    aic_words_add(in->pool, in->files, aic_path_in(in->pool, in->folder, path));
    const char *folder = how == PLACE ? in->folder : aic_literal_path(in->pool, in->folder);
    cJSON_SetValuestring(item, aic_path_in(in->pool, folder, path));
}

static bool is_repeated(reader *in, const cJSON *object, const cJSON *member) {
    return aic_member(object, member->string) != member &&
           !aic_fail(in->error, "'%s' is given twice", member->string);
}

static bool check_member(reader *in, cJSON *parent, cJSON *member, const key *keys) {
    if (member->string && is_repeated(in, parent, member))
        return false;
    if (cJSON_IsObject(member))
        return check_object(in, member, keys);
    if (keys == parameter_keys)
        return member->type & VALUE || aic_fail(in->error, "expected a value or an object");
    return aic_fail(in->error, "expected an object");
}

static bool check_members(reader *in, cJSON *item, const key *key) {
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

static bool check_strings(reader *in, cJSON *list, const key *key) {
    cJSON *member;
    cJSON_ArrayForEach (member, list) {
        if (!cJSON_IsString(member))
            return aic_fail(in->error, "%s: expected %s", key->name, key->expected);
        if (key->treatment == PATHS)
            rebase(in, member, PATHS);
    }
    return true;
}

static bool check_value(reader *in, cJSON *item, const key *key) {
    treatment how = key->treatment;
    if (!(item->type & (key->types | cJSON_NULL)))
        return aic_fail(in->error, "%s: expected %s", key->name, key->expected);
    if (how == MEMBERS)
        return check_members(in, item, key);
    if (cJSON_IsObject(item) && key->nested)
        return check_object(in, item, key->nested) || aic_fail_at(in->error, "%s", key->name);
    if (cJSON_IsString(item) && (how == PATHS || how == PATH || how == PLACE))
        rebase(in, item, how);
    return (how != WORDS && how != PATHS) || check_strings(in, item, key);
}

static bool check_object(reader *in, cJSON *object, const key *keys) {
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
