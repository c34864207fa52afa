#include "sim/job/operator/project/tiling.h"

#include "sim/job/operator/project/host_program.h"
#include "sim/util/error.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define LIBRARY_WORKSPACE_BYTES ((uint64_t)16 << 20)

#define FIRST_HEADER                                                                      \
    "#ifdef __AICSIM_VENDOR_HEADERS__\n#include \"ascendc/operator.h\"\n#else\n#include " \
    "\"kernel_type.h\"\n#endif\n"

static const char hex_digits[] = "0123456789abcdef";

const aic_soc *aic_soc_of(const aicsim_chip *chip, aic_words listed, bool *is_listed,
                          aic_pool *pool, aicsim_error *error) {
    const aic_soc *usual = NULL;
    aic_words chips = {0};
    double arch = 0;
    aicsim_chip_get(chip, "arch", &arch, NULL);
    for (const aic_soc *soc = aic_socs; soc->soc; soc++) {
        *is_listed = aic_words_have(listed, soc->soc);
        if (soc->arch == arch && *is_listed)
            return soc;
        if (soc->arch == arch && !usual)
            usual = soc;
        if (*is_listed && !aic_words_have(chips, soc->chip))
            aic_words_add(pool, &chips, soc->chip);
    }
    *is_listed = false;
    if (usual && !chips.count)
        return usual;
    aic_fail(error, "the definition lists %s, and so not chip %s; it runs on %s",
             aic_words_join(pool, listed, ", "), aicsim_chip_name(chip),
             aic_words_join(pool, chips, ", "));
    return NULL;
}

void aic_add_tensor_data(cJSON *tensor, const void *data, size_t bytes) {
    char *hex = aic_required(calloc(bytes + 1, 2));
    for (size_t i = 0; i < 2 * bytes; i++)
        hex[i] = hex_digits[((const uint8_t *)data)[i / 2] >> (i % 2 ? 0 : 4) & 15];
    cJSON_AddStringToObject(tensor, "data", hex);
    free(hex);
}

static const void *bytes_of(aic_pool *pool, const char *hex, size_t *count) {
    uint8_t *bytes = aic_pool_array(pool, *count = strlen(hex) / 2, 1);
    for (size_t i = 0; i < 2 * *count; i++)
        bytes[i / 2] = bytes[i / 2] << 4 | (strchrnul(hex_digits, hex[i]) - hex_digits);
    return bytes;
}

const char *aic_default_macro(aic_pool *pool, const char *name, const char *value) {
    return aic_pool_format(pool, "#ifndef %s\n#define %s %s\n#endif\n", name, name, value);
}

static const char *macros_of(aic_pool *pool, const cJSON *kernel, const cJSON *request,
                             const cJSON *reply) {
    const cJSON *macro, *macros = aic_member(reply, "macros"),
                        *of_absent = aic_member(reply, "macros_of_absent");
    aic_words lines = {0};
    cJSON_ArrayForEach (macro, macros)
        aic_words_add(pool, &lines, aic_default_macro(pool, macro->string, macro->valuestring));
    /* A kernel may learn that a tensor is left out from the lack of its macros. */
    cJSON_ArrayForEach (macro, of_absent)
        if (!aic_member(aic_member(kernel, "tested_macros"), macro->string))
            aic_words_add(pool, &lines, aic_default_macro(pool, macro->string, macro->valuestring));
    if (aic_member_text(reply, "selected_struct"))
        aic_words_add(pool, &lines,
                      aic_default_macro(pool, "AIC_DEFAULT_TILING",
                                        aic_member_text(reply, "selected_struct")));
    aic_words_add(pool, &lines,
                  aic_default_macro(pool, "DETERMINISTIC_MODE",
                                    aic_member_number(request, "deterministic") > 0 ? "1" : "0"));
    return aic_words_join(pool, lines, "");
}

/* A struct that needs one of the kernel's own cannot come before it, and is of no use to it. */
static bool needs_any(const char *declaration, aic_words names) {
    for (size_t i = 0; i < names.count; i++)
        if (aic_find_word(declaration, names.items[i]))
            return true;
    return false;
}

/* The host's structs come first, but for those that the kernel declares itself. */
static const char *structs_of(aic_pool *pool, const cJSON *kernel, const cJSON *reply) {
    const cJSON *each, *structs = aic_member(reply, "structs");
    const char *registered = aic_member_text(reply, "registered_struct");
    aic_words lines = {0}, left_out = {0};
    cJSON_ArrayForEach (each, structs)
        if (aic_member(aic_member(kernel, "own_structs"), each->string) ||
            needs_any(each->valuestring, left_out))
            aic_words_add(pool, &left_out, each->string);
        else
            aic_words_add(pool, &lines, each->valuestring);
    /* The kernel's own choice hides this one if it is made in a function. */
    if (registered && !aic_words_have(left_out, registered) &&
        (!aic_member(kernel, "registers_struct") || aic_member_is_on(reply, "has_saved_struct")))
        aic_words_format(pool, &lines, "using aic_default_tiling = %s;\n", registered);
    else if (registered && !aic_member(kernel, "registers_struct"))
        aic_words_add(pool, &lines, aic_default_macro(pool, "AIC_DEFAULT_TILING", registered));
    else if (aic_member(kernel, "late_struct"))
        aic_words_add(
            pool, &lines,
            aic_default_macro(pool, "AIC_DEFAULT_TILING", aic_member_text(kernel, "late_struct")));
    return aic_pool_format(pool, "#include \"kernel_tiling/kernel_tiling.h\"\n%s",
                           aic_words_join(pool, lines, ""));
}

static aicsim_cores cores_named(const char *name) {
    static const char *const names[] = {[AICSIM_CORES_VECTOR] = "vector",
                                        [AICSIM_CORES_CUBE] = "cube",
                                        [AICSIM_CORES_MIX] = "mix",
                                        [AICSIM_CORES_MIX_1_1] = "mix_1_1"};
    for (size_t i = 0; name && i < sizeof names / sizeof *names; i++)
        if (names[i] && !strcmp(name, names[i]))
            return (aicsim_cores)i;
    return AICSIM_CORES_DEFAULT;
}

/* A size that is less than the library's part cannot have counted that. */
static uint64_t users_workspace(const cJSON *kernel, const cJSON *reply) {
    uint64_t bytes = (uint64_t)aic_member_number(reply, "workspace");
    return kernel && bytes >= LIBRARY_WORKSPACE_BYTES ? bytes - LIBRARY_WORKSPACE_BYTES : bytes;
}

cJSON *aic_tile_operator(const cJSON *built, const aicsim_chip *chip, const aic_soc *soc,
                         cJSON *request, FILE *log, aic_operator_tiling *tiling, aic_pool *pool,
                         aicsim_error *error) {
    const cJSON *kernel = aic_member(built, "kernel"), *option,
                *options = aic_member(kernel, "options");
    cJSON *description = aic_required(cJSON_Parse(aic_pool_adopt(pool, aicsim_chip_json(chip))));
    aic_set_member(description, "soc", cJSON_CreateString(soc->soc));
    aic_set_member(request, "chip", description);
    cJSON *reply = aic_ask_host_program(aic_member_text(built, "program"), request, log, error);
    if (!reply)
        return NULL;
    const char *arguments = aic_member_text(reply, "template");
    *tiling =
        (aic_operator_tiling){.key = strtoull(aic_member_text(reply, "key"), NULL, 10),
                              .workspace_bytes = users_workspace(kernel, reply),
                              .blocks = (unsigned)aic_member_number(reply, "blocks"),
                              .cores = cores_named(aic_member_text(reply, "cores")),
                              .has_nothing_to_do = aic_member_is_on(reply, "has_nothing_to_do"),
                              .source = aic_pool_text(pool, aic_member_text(kernel, "source")),
                              .entry = aic_pool_text(pool, aic_member_text(kernel, "entry")),
                              .macros = macros_of(pool, kernel, request, reply),
                              .structs = structs_of(pool, kernel, reply),
                              .is_template = aic_member(kernel, "is_template") &&
                                             (aic_member_is_on(reply, "is_key_encoded") ||
                                              !aic_member(kernel, "is_plain")),
                              .template_arguments = aic_pool_text(pool, arguments)};
    tiling->data = bytes_of(pool, aic_member_text(reply, "data"), &tiling->data_bytes);
    cJSON_ArrayForEach (option, options)
        aic_words_format(pool, &tiling->options, "%s", option->valuestring);
    return reply;
}

const char *aic_kernel_main_file(aic_pool *pool, const aic_operator_tiling *tiling) {
    /* A template's keys may have other cores than its source's default. */
    const char *cores =
        tiling->cores ? "#undef KERNEL_TASK_TYPE_DEFAULT\n#define KERNEL_TASK_TYPE_DEFAULT(cores)\n"
                      : "";
    const char *instance = tiling->is_template && tiling->template_arguments
                               ? aic_pool_format(pool, "auto *aic_instance = &%s<%s>;\n",
                                                 tiling->entry, tiling->template_arguments)
                               : "";
    return aic_pool_format(pool,
                           "%s%s" FIRST_HEADER "%s%s#include \"%s\"\n%s__aic_end_of_operator__\n",
                           tiling->macros,
                           aic_default_macro(pool, "TILING_KEY_VAR",
                                             aic_pool_format(pool, "%" PRIu64 "UL", tiling->key)),
                           cores, tiling->structs, tiling->source, instance);
}
