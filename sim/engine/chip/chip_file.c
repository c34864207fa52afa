/* Reads chip files, built-in or the user's. */
#include "sim/engine/chip/chip_file.h"

#include "sim/engine/chip/parameters.h"
#include "sim/engine/chip/scaling.h"
#include "sim/util/error.h"
#include "sim/util/json.h"
#include "sim/util/names.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#define MAX_EXTENDS_DEPTH 16
#define MAX_PATH_LETTERS 128

static const char *const builtin_names[] = {
#define CHIP(name, text) name,
#include "builtin_chips.def"
#undef CHIP
};
static const char *const builtin_texts[] = {
#define CHIP(name, text) text,
#include "builtin_chips.def"
#undef CHIP
};
#define BUILTIN_COUNT (sizeof builtin_names / sizeof *builtin_names)

const char *aicsim_chip_builtin(size_t index) {
    return index < BUILTIN_COUNT ? builtin_names[index] : NULL;
}

static bool is_list_of_strings(const cJSON *list, const char *path, aicsim_error *error) {
    bool ok = cJSON_IsArray(list);
    const cJSON *item;
    cJSON_ArrayForEach (item, list)
        ok &= cJSON_IsString(item);
    return ok || aic_fail(error, "%s: expected a list of names", path);
}

static bool read_names(aic_chip *figures, const aic_name_list *list, const cJSON *names,
                       aicsim_error *error) {
    if (!is_list_of_strings(names, list->path, error))
        return false;
    uint64_t bits = 1; /* every chip has the base feature and untyped instructions */
    const cJSON *name;
    cJSON_ArrayForEach (name, names) {
        int index = aic_find_name(name->valuestring, list->names, list->count, list->what, error);
        if (index < 0)
            return aic_fail_at(error, "%s", list->path);
        bits |= UINT64_C(1) << index;
    }
    aic_name_list_set(list, figures, bits);
    return true;
}

static bool add_paths(cJSON *known, const cJSON *paths, aicsim_error *error) {
    if (!is_list_of_strings(paths, paths->string, error))
        return false;
    const cJSON *path, *other;
    cJSON_ArrayForEach (path, paths) {
        bool is_new = true;
        cJSON_ArrayForEach (other, known)
            is_new &= strcmp(other->valuestring, path->valuestring) != 0;
        if (is_new)
            cJSON_AddItemToArray(known, cJSON_CreateString(path->valuestring));
    }
    return true;
}

bool aic_is_listed(const cJSON *paths, const char *path) {
    const cJSON *listed;
    cJSON_ArrayForEach (listed, paths) {
        size_t length = strlen(listed->valuestring);
        if (!strncmp(path, listed->valuestring, length) && strchr(".", path[length]))
            return true;
    }
    return false;
}

static bool read_text(char *text, size_t size, const cJSON *item, aicsim_error *error) {
    if (!cJSON_IsString(item) || strlen(item->valuestring) >= size)
        return aic_fail(error, "%s: expected text of under %zu bytes", item->string, size);
    snprintf(text, size, "%s", item->valuestring);
    return true;
}

static bool read_figure(aic_chip *figures, const char *path, const cJSON *item,
                        aicsim_error *error) {
    const aic_name_list *list = aic_find_name_list(path);
    if (list)
        return read_names(figures, list, item, error);
    if (cJSON_IsObject(item)) {
        const cJSON *child;
        cJSON_ArrayForEach (child, item) {
            char child_path[MAX_PATH_LETTERS];
            snprintf(child_path, sizeof child_path, "%.63s.%.63s", path, child->string);
            if (!read_figure(figures, child_path, child, error))
                return false;
        }
        return true;
    }
    const aic_design_figure *design = aic_find_design_figure(path);
    if (design)
        return aic_set_design_figure(figures, design, cJSON_GetNumberValue(item), error);
    const aic_parameter *parameter = aic_find_parameter(path, error);
    if (parameter && !cJSON_IsNumber(item) && !cJSON_IsBool(item))
        return aic_fail(error, "%s: expected a number", path);
    double value = cJSON_IsBool(item) ? cJSON_IsTrue(item) : item->valuedouble;
    return parameter && aic_parameter_set(parameter, figures, value, error);
}

enum { KEY_FORMAT, KEY_EXTENDS, KEY_NAME, KEY_DESCRIPTION, KEY_ASSUMED, KEY_FITTED, KEY_COUNT };
static const char *const keys[KEY_COUNT] = {"format",      "extends", "name",
                                            "description", "assumed", "fitted"};

static bool read_member(aicsim_chip *chip, const cJSON *item, aicsim_error *error) {
    switch (aic_find_name(item->string, keys, KEY_COUNT, "key", NULL)) {
    case KEY_FORMAT:
    case KEY_EXTENDS:
        return true;
    case KEY_NAME:
        return read_text(chip->figures.name, sizeof chip->figures.name, item, error);
    case KEY_DESCRIPTION:
        return read_text(chip->description, sizeof chip->description, item, error);
    case KEY_ASSUMED:
        return add_paths(chip->assumed, item, error);
    case KEY_FITTED:
        return add_paths(chip->fitted, item, error);
    default:
        /* Text is never a figure, so the user meant one of the keys above. */
        if (cJSON_IsString(item) && !aic_find_parameter(item->string, NULL) &&
            !aic_find_name_list(item->string))
            return aic_find_name(item->string, keys, KEY_COUNT, "key", error) >= 0;
        return read_figure(&chip->figures, item->string, item, error);
    }
}

static aicsim_chip *open_chip(const char *name, const char *named_in, int depth,
                              aicsim_error *error);

static aicsim_chip *blank_chip(aicsim_error *error) {
    aicsim_chip *chip = calloc(1, sizeof *chip);
    if (!chip) {
        aic_fail(error, "out of memory");
        return NULL;
    }
    chip->assumed = cJSON_CreateArray();
    chip->fitted = cJSON_CreateArray();
    return chip;
}

/* A file that extends nothing still has defaults, so that it outlives new parameters: those of
 * the first built-in chip of its architecture. */
static aicsim_chip *default_base(const cJSON *document, aicsim_error *error) {
    double arch = cJSON_GetNumberValue(cJSON_GetObjectItem(document, "arch"));
    for (size_t i = 0; i < BUILTIN_COUNT; i++) {
        aicsim_chip *chip = open_chip(builtin_names[i], NULL, 0, error);
        if (!chip || (double)chip->figures.arch == arch)
            return chip;
        aicsim_chip_close(chip);
    }
    return open_chip(builtin_names[0], NULL, 0, error);
}

/* `path` is NULL for a built-in chip. */
static aicsim_chip *open_base(const cJSON *document, const char *path, int depth,
                              aicsim_error *error) {
    const cJSON *extends = cJSON_GetObjectItem(document, "extends");
    if (!extends)
        return path ? default_base(document, error) : blank_chip(error);
    if (cJSON_IsString(extends) && depth < MAX_EXTENDS_DEPTH)
        return open_chip(extends->valuestring, path, depth + 1, error);
    if (cJSON_IsString(extends))
        aic_fail(error, "extends: more than %d files extend each other", MAX_EXTENDS_DEPTH);
    else
        aic_fail(error, "extends: expected the name of a chip");
    return NULL;
}

static void name_after_file(aicsim_chip *chip, const char *path) {
    const char *file = basename(path), *dot = strrchr(file, '.');
    int length = dot ? (int)(dot - file) : (int)strlen(file);
    snprintf(chip->figures.name, sizeof chip->figures.name, "%.*s", length, file);
    chip->description[0] = '\0';
}

static aicsim_chip *read_chip(const cJSON *document, const char *path, int depth,
                              aicsim_error *error) {
    if (!aic_json_check_format(document, AIC_CHIP_FORMAT, "chip", error))
        return NULL;
    aicsim_chip *chip = open_base(document, path, depth, error);
    if (chip && path)
        name_after_file(chip, path);
    /* The file's own figures stand over those that its design implies. */
    const cJSON *design = cJSON_GetObjectItem(document, "design"), *item;
    bool ok = chip && (!design || read_member(chip, design, error));
    cJSON_ArrayForEach (item, document)
        ok = ok && (item == design || read_member(chip, item, error));
    if (ok)
        return chip;
    aicsim_chip_close(chip);
    return NULL;
}

/* `name` as seen from the folder of the file that names it. The caller frees it. */
static char *resolve(const char *name, const char *named_in) {
    const char *slash = named_in && name[0] != '/' ? strrchr(named_in, '/') : NULL;
    char *path;
    int folder = slash ? (int)(slash + 1 - named_in) : 0;
    return asprintf(&path, "%.*s%s", folder, slash ? named_in : "", name) < 0 ? NULL : path;
}

static aicsim_chip *open_chip(const char *name, const char *named_in, int depth,
                              aicsim_error *error) {
    int builtin = aic_find_name(name, builtin_names, BUILTIN_COUNT, "chip", error);
    char *path = builtin < 0 ? resolve(name, named_in) : NULL;
    cJSON *document = NULL;
    if (builtin >= 0)
        document =
            aic_json_parse(builtin_texts[builtin], strlen(builtin_texts[builtin]), name, error);
    else if (path && (strpbrk(name, "/.") || access(path, F_OK) == 0))
        document = aic_json_read(path, error);
    aicsim_chip *chip = document ? read_chip(document, path, depth, error) : NULL;
    if (document && !chip && depth <= 1)
        aic_fail_at(error, "%s", path ? path : name);
    cJSON_Delete(document);
    free(path);
    return chip;
}

aicsim_chip *aicsim_chip_open(const char *name_or_path, aicsim_error *error) {
    return open_chip(name_or_path, NULL, 0, error);
}
