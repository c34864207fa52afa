#include "sim/job/spec/tensor_settings.h"

#include "sim/job/spec/spec.h"
#include "sim/util/error.h"
#include "sim/util/names.h"
#include "sim/util/paths.h"

#include <stdlib.h>
#include <string.h>

#define RANDOM "random:"

/* "8,64" or "[8, 64]". */
static cJSON *sizes_of(const char *text) {
    aic_pool pool = {0};
    cJSON *sizes = cJSON_CreateArray();
    char *rest = aic_pool_text(&pool, text);
    for (const char *size; (size = strsep(&rest, "[],"));)
        if (size[strspn(size, " ")])
            cJSON_AddItemToArray(sizes, cJSON_CreateString(size));
    aic_pool_free(&pool);
    return sizes;
}

bool aic_set_tensor_key(cJSON *argument, const char *key, const cJSON *value, aicsim_error *error) {
    static const char *const keys[] = {"dtype", "shape", "format", "count"};
    int index = aic_find_name(key, keys, sizeof keys / sizeof *keys, "key of a tensor", error);
    cJSON *list = aic_member(argument, "list"), *tensor;
    if (index < 0)
        return false;
    key = keys[index];
    if (list && strcmp(key, "count") != 0) {
        cJSON_ArrayForEach (tensor, list)
            aic_set_tensor_key(tensor, key, value, error);
        argument = aic_member_object(argument, "each");
    }
    bool is_shape = !strcmp(key, "shape");
    if (!(cJSON_IsString(value) ||
          (is_shape ? cJSON_IsArray(value) : cJSON_IsNumber(value) && !strcmp(key, "count"))))
        return aic_fail(error, "%s: expected a string", key);
    aic_set_member(argument, key,
                   is_shape && cJSON_IsString(value) ? sizes_of(value->valuestring)
                                                     : cJSON_Duplicate(value, true));
    return true;
}

bool aic_is_random_input(const char *text) {
    return aic_starts_with(text, RANDOM);
}

bool aic_set_random_input(cJSON *argument, const char *text, aicsim_error *error) {
    aic_pool pool = {0};
    char *rest = aic_pool_text(&pool, text + strlen(RANDOM));
    const char *dtype = strsep(&rest, "["), *sizes = strsep(&rest, "]");
    char *dots = rest && *rest == ':' ? strstr(rest, "..") : NULL;
    bool ok = rest && *dtype && (!*rest || dots);
    if (ok) {
        aic_set_member(argument, "dtype", cJSON_CreateString(dtype));
        aic_set_member(argument, "shape", sizes_of(sizes));
        if (dots)
            *dots = '\0';
        aic_set_member(aic_set_member(argument, "input", cJSON_CreateObject()), "random",
                       dots ? cJSON_CreateStringArray((const char *[]){rest + 1, dots + 2}, 2)
                            : cJSON_CreateTrue());
    }
    aic_pool_free(&pool);
    return ok ||
           aic_fail(error, "expected such as random:f16[8,64] or random:i32[8]:0..9, not '%s'",
                    text);
}

cJSON *aic_grow_list(cJSON *list, size_t count, aicsim_error *error) {
    cJSON *tensors = aic_member(list, "list");
    aic_pool pool = {0};
    if (count > AIC_MAX_JOB_ARGUMENTS) {
        aic_fail(error, "a job may have at most %d arguments", AIC_MAX_JOB_ARGUMENTS);
        return NULL;
    }
    for (size_t i = cJSON_GetArraySize(tensors); i < count; i++) {
        cJSON *tensor = cJSON_Duplicate(aic_member_object(list, "each"), true);
        aic_set_member(
            tensor, "name",
            cJSON_CreateString(aic_pool_format(&pool, "%s.%zu", aic_member_text(list, "name"), i)));
        cJSON_AddItemToArray(tensors, tensor);
    }
    aic_pool_free(&pool);
    return count ? cJSON_GetArrayItem(tensors, (int)count - 1) : list;
}

/* -1 if it is not known. */
static double count_of(const cJSON *job, const cJSON *count, bool may_be_name) {
    const char *text = cJSON_GetStringValue(count);
    const cJSON *argument,
        *parameter = text ? aic_member(aic_member(job, "parameters"), text) : NULL;
    if (!text)
        return cJSON_IsNumber(count) ? count->valuedouble : -1;
    if (parameter && may_be_name)
        return count_of(job,
                        aic_member(parameter, aic_member(parameter, "value") ? "value" : "default"),
                        false);
    cJSON_ArrayForEach (argument, aic_member(job, "args"))
        if (aic_member(argument, "list") && aic_member_text(argument, "name") &&
            !strcmp(aic_member_text(argument, "name"), text))
            return cJSON_GetArraySize(aic_member(argument, "list"));
    char *end;
    double number = (double)strtol(text, &end, 10);
    return *end ? -1 : number;
}

bool aic_grow_counted_lists(cJSON *job, aicsim_error *error) {
    cJSON *argument;
    cJSON_ArrayForEach (argument, aic_member(job, "args")) {
        const cJSON *count = aic_member(argument, "count");
        const char *name = aic_member_text(argument, "name");
        if (!count || !name || !aic_member(argument, "list"))
            continue;
        double length = count_of(job, count, true);
        if (length < 0)
            return aic_fail(error,
                            "the list %s has as many tensors as %s says, which is no count; --set "
                            "%s.count=N gives one",
                            name, cJSON_IsString(count) ? count->valuestring : "its \"count\"",
                            name);
        if (!aic_grow_list(argument, (size_t)(length < 1e9 ? length : 1e9), error))
            return false;
    }
    return true;
}
