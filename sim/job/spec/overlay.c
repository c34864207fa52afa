#include "sim/job/spec/overlay.h"

#include "isa/tiling_block.h"
#include "sim/job/spec/parameters.h"
#include "sim/job/spec/tensor_settings.h"
#include "sim/util/error.h"
#include "sim/util/names.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Null removes a member. */
static void change_member(cJSON *object, const cJSON *change) {
    if (cJSON_IsNull(change))
        cJSON_DeleteItemFromObjectCaseSensitive(object, change->string);
    else
        aic_set_member(object, change->string, cJSON_Duplicate(change, true));
}

static void change_members(cJSON *object, const cJSON *changes) {
    const cJSON *change;
    cJSON_ArrayForEach (change, changes) {
        if (cJSON_IsObject(change) && !strcmp(change->string, "fields"))
            change_members(aic_member_object(object, "fields"), change);
        else
            change_member(object, change);
    }
}

static cJSON *find_declaration(const cJSON *job, const char *name, aicsim_error *error) {
    const char *names[AIC_MAX_PARAMETERS];
    size_t count = 0;
    const cJSON *parameters = aic_member(job, "parameters"), *parameter;
    cJSON_ArrayForEach (parameter, parameters)
        names[count++] = parameter->string;
    int index = aic_find_name(name, names, count, "parameter", error);
    return index < 0 ? NULL : cJSON_GetArrayItem(parameters, index);
}

static bool multiply(cJSON *declaration, double factor, aicsim_error *error) {
    const cJSON *old = aic_member(declaration, "value");
    if (!old && !(old = aic_member(declaration, "default")))
        return aic_fail(error, "the parameter %s has no value to multiply", declaration->string);
    aic_pool pool = {0};
    const char *text =
        cJSON_IsString(old) ? old->valuestring : aic_pool_adopt(&pool, cJSON_PrintUnformatted(old));
    aic_set_member(declaration, "value",
                   cJSON_CreateString(aic_pool_format(&pool, "%.17g * (%s)", factor, text)));
    aic_pool_free(&pool);
    return true;
}

/* The step that a key such as "STEP.NAME" starts with, or NULL. */
static cJSON *step_of(const cJSON *job, const char *key) {
    size_t length = strcspn(key, ".");
    cJSON *step;
    cJSON_ArrayForEach (step, aic_member(job, "steps")) {
        const char *name = aic_member_text(step, "name");
        if (key[length] && name && strlen(name) == length && !strncmp(name, key, length))
            return step;
    }
    return NULL;
}

static cJSON *find_argument(const cJSON *job, const char *name, aicsim_error *error);

/* The argument that a key such as "x.shape" starts with, or NULL. */
static cJSON *argument_of(const cJSON *job, const char *key) {
    const char *dot = strrchr(key, '.');
    char name[AIC_NAME_BYTES];
    if (!dot || aic_member(aic_member(job, "parameters"), key))
        return NULL;
    snprintf(name, sizeof name, "%.*s", (int)(dot - key), key);
    return find_argument(job, name, NULL);
}

static bool set_text(cJSON *declaration, const cJSON *value) {
    char *printed = cJSON_PrintUnformatted(value);
    aic_set_member(declaration, "value",
                   cJSON_CreateString(cJSON_IsString(value) ? value->valuestring : printed));
    free(printed);
    return true;
}

static bool set(cJSON *job, const char *key, const cJSON *value, aicsim_error *error) {
    if (aic_chip_path(key))
        return cJSON_AddItemToObject(aic_member_object(job, "chip_settings"), aic_chip_path(key),
                                     cJSON_Duplicate(value, true));
    if (step_of(job, key))
        return cJSON_AddItemToObject(aic_member_object(step_of(job, key), "parameters"),
                                     strchr(key, '.') + 1, cJSON_Duplicate(value, true));
    cJSON *argument = argument_of(job, key);
    if (argument)
        return aic_set_tensor_key(argument, strrchr(key, '.') + 1, value, error);
    cJSON *declaration = find_declaration(job, key, error);
    double factor;
    if (!declaration)
        return false;
    if (aic_member_is_on(declaration, "text"))
        return set_text(declaration, value);
    if (cJSON_IsArray(value))
        return aic_fail(error, "%s takes one value, not a list", key);
    if (aic_is_multiple(cJSON_GetStringValue(value), &factor))
        return multiply(declaration, factor, error);
    if (cJSON_IsString(value) && !strcasecmp(value->valuestring, "auto")) {
        cJSON_DeleteItemFromObject(declaration, "value");
        cJSON_DeleteItemFromObject(declaration, "default");
    } else {
        aic_set_member(declaration, "value", cJSON_Duplicate(value, true));
    }
    return true;
}

static bool change_parameter(cJSON *job, const cJSON *change, bool is_base, aicsim_error *error) {
    if (aic_chip_path(change->string) || (!is_base && !cJSON_IsObject(change)))
        return set(job, change->string, change, error);
    cJSON *parameters = aic_member_object(job, "parameters");
    if (cJSON_IsArray(change))
        return aic_fail(error, "%s: expected a value or an object", change->string);
    if (strlen(change->string) >= AIC_NAME_BYTES ||
        (cJSON_GetArraySize(parameters) == AIC_MAX_PARAMETERS &&
         !aic_member(parameters, change->string)))
        return aic_fail(error, "a job may have %d parameters, with names of up to %d bytes",
                        AIC_MAX_PARAMETERS, AIC_NAME_BYTES - 1);
    cJSON *declaration = aic_member_object(parameters, change->string);
    if (cJSON_IsObject(change))
        change_members(declaration, change);
    else
        aic_set_member(declaration, "default", cJSON_Duplicate(change, true));
    return true;
}

static size_t list_arguments(const cJSON *list, cJSON **found, const char **names, size_t count) {
    cJSON *argument;
    cJSON_ArrayForEach (argument, list) {
        if (count == AIC_MAX_JOB_ARGUMENTS)
            break;
        found[count] = argument;
        names[count] = aic_member_text(argument, "name");
        count = list_arguments(aic_member(argument, "list"), found, names, count + 1);
    }
    return count;
}

static cJSON *find_argument(const cJSON *job, const char *name, aicsim_error *error) {
    cJSON *found[AIC_MAX_JOB_ARGUMENTS];
    const char *names[AIC_MAX_JOB_ARGUMENTS];
    size_t count = list_arguments(aic_member(job, "args"), found, names, 0);
    int index = aic_find_name(name, names, count, "argument", error);
    if (index >= 0)
        return found[index];
    /* An open list has as many tensors as are named, such as x.2. */
    const char *dot = strrchr(name, '.');
    cJSON *list =
        dot && dot[1] && !dot[1 + strspn(dot + 1, "0123456789")] ? argument_of(job, name) : NULL;
    return aic_member(list, "list") && aic_member(list, "each")
               ? aic_grow_list(list, strtoul(dot + 1, NULL, 10) + 1, error)
               : NULL;
}

/* Drops null members, and calls the unnamed tensors of a list NAME.0, NAME.1 and so on. */
static void tidy_argument(cJSON *argument) {
    for (cJSON *member = argument->child, *next; member; member = next) {
        next = member->next;
        if (cJSON_IsNull(member))
            cJSON_Delete(cJSON_DetachItemViaPointer(argument, member));
    }
    const char *name = aic_member_text(argument, "name");
    aic_pool pool = {0};
    size_t index = 0;
    cJSON *tensor;
    cJSON_ArrayForEach (tensor, aic_member(argument, "list")) {
        tidy_argument(tensor);
        if (name && !aic_member(tensor, "name"))
            cJSON_AddStringToObject(tensor, "name", aic_pool_format(&pool, "%s.%zu", name, index));
        index++;
    }
    aic_pool_free(&pool);
}

static bool change_arguments(cJSON *job, const cJSON *changes, aicsim_error *error) {
    cJSON *argument;
    const cJSON *change;
    if (!cJSON_IsObject(changes)) {
        change_member(job, changes);
        cJSON_ArrayForEach (argument, aic_member(job, "args"))
            tidy_argument(argument);
        return true;
    }
    if (!aic_member(job, "args"))
        return aic_fail(error, "expected a list of arguments, in call order");
    cJSON_ArrayForEach (change, changes) {
        if (!(argument = find_argument(job, change->string, error)))
            return false;
        change_members(argument, change);
        tidy_argument(argument);
    }
    return true;
}

static bool change_key(cJSON *job, const cJSON *change, bool is_base, aicsim_error *error) {
    const cJSON *parameter;
    if (!strcmp(change->string, "args"))
        return change_arguments(job, change, error);
    if (!strcmp(change->string, "parameters")) {
        cJSON_ArrayForEach (parameter, change)
            if (!change_parameter(job, parameter, is_base, error))
                return false;
    } else if (!strcmp(change->string, "defines")) {
        change_members(aic_member_object(job, "defines"), change);
    } else if (!strcmp(change->string, "operator") && cJSON_IsObject(change) &&
               aic_member(aic_member(job, "operator"), "folder")) {
        change_members(aic_member(job, "operator"), change);
    } else {
        change_member(job, change);
    }
    return true;
}

bool aic_overlay(cJSON *job, const cJSON *changes, bool is_base, aicsim_error *error) {
    const cJSON *change;
    cJSON_ArrayForEach (change, changes)
        if (!change_key(job, change, is_base, error))
            return aic_fail_at(error, "%s", change->string);
    return true;
}

bool aic_overlay_settings(cJSON *job, aic_words settings, aic_pool *pool, aicsim_error *error) {
    for (size_t i = 0; i < settings.count; i++) {
        const char *text, *key = aic_split_pair(pool, settings.items[i], "--set", &text, error);
        cJSON *value = key ? cJSON_CreateString(text) : NULL;
        bool ok = key && set(job, key, value, error);
        cJSON_Delete(value);
        if (!ok)
            return false;
    }
    return true;
}

bool aic_overlay_input(cJSON *job, const char *name, const char *path, size_t supplied,
                       aicsim_error *error) {
    cJSON *argument = find_argument(job, name, error);
    if (aic_member(argument, "list") && aic_member(argument, "each"))
        argument =
            aic_grow_list(argument, cJSON_GetArraySize(aic_member(argument, "list")) + 1, error);
    if (!argument)
        return false;
    aic_set_member(argument, "input", path ? cJSON_CreateString(path) : cJSON_CreateTrue());
    aic_set_member(argument, "is_from_caller", cJSON_CreateTrue());
    if (path && aic_is_random_input(path))
        return aic_set_random_input(argument, path, error);
    if (!path)
        aic_set_member(argument, "supplied", cJSON_CreateNumber((double)supplied));
    return true;
}
