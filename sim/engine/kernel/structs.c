/* The layout of a kernel's structs and parameters, from its debug information. */
#include "sim/engine/kernel/code_map.h"
#include "sim/engine/kernel/kernel.h"
#include "sim/util/error.h"

#include <cjson/cJSON.h>
#include <dwarf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_DEPTH 32
#define MAX_NODES 100000
#define MAX_NAME 512
/* The alias through which the macros of ascendc/operator.h name tiling structs. */
#define TILING_ALIAS "aic_tiling_view"

typedef struct {
    const char *wanted; /* NULL for the tiling struct */
    uint32_t pc;        /* or the entry whose parameters are wanted */
    cJSON *layout;
    bool is_ambiguous;
    unsigned nodes;
} search;

static bool type_of(Dwarf_Die *die, Dwarf_Die *type) {
    Dwarf_Attribute attribute;
    return dwarf_formref_die(dwarf_attr_integrate(die, DW_AT_type, &attribute), type) &&
           dwarf_peel_type(type, type) == 0;
}

static bool is_struct(Dwarf_Die *type) {
    int tag = dwarf_tag(type);
    return (tag == DW_TAG_structure_type || tag == DW_TAG_class_type || tag == DW_TAG_union_type) &&
           !dwarf_hasattr(type, DW_AT_declaration);
}

static void add_dtype(cJSON *layout, Dwarf_Die *type) {
    const char *name = dwarf_diename(type);
    Dwarf_Word encoding = aic_die_number(type, DW_AT_encoding);
    bool is_signed = encoding == DW_ATE_signed || encoding == DW_ATE_signed_char;
    const char *family = name && !strcmp(name, "__bf16") ? "bf"
                         : encoding == DW_ATE_float      ? "f"
                         : is_signed                     ? "i"
                                                         : "u";
    char dtype[32];
    snprintf(dtype, sizeof dtype, "%s%lu", family, 8 * aic_die_number(type, DW_AT_byte_size));
    cJSON_AddStringToObject(layout, "dtype", encoding == DW_ATE_boolean ? "bool" : dtype);
}

static void describe(search *s, Dwarf_Die *type, cJSON *layout, int depth);

/* The members of base classes and of nameless structs count as the struct's own. */
static void add_fields(search *s, Dwarf_Die *type, Dwarf_Word start, cJSON *fields, int depth) {
    Dwarf_Die member, its_type;
    for (int end = dwarf_child(type, &member); !end && depth < MAX_DEPTH && s->nodes++ < MAX_NODES;
         end = dwarf_siblingof(&member, &member)) {
        int tag = dwarf_tag(&member);
        if ((tag != DW_TAG_member && tag != DW_TAG_inheritance) || !type_of(&member, &its_type) ||
            dwarf_hasattr(&member, DW_AT_declaration))
            continue;
        Dwarf_Word offset = start + aic_die_number(&member, DW_AT_data_member_location);
        if (!dwarf_diename(&member)) {
            add_fields(s, &its_type, offset, fields, depth + 1);
            continue;
        }
        cJSON *field = cJSON_AddObjectToObject(fields, dwarf_diename(&member));
        cJSON_AddNumberToObject(field, "offset", (double)offset);
        if (!dwarf_hasattr(&member, DW_AT_bit_size))
            describe(s, &its_type, field, depth + 1);
    }
}

static void describe_array(search *s, Dwarf_Die *type, cJSON *layout, double bytes, int depth) {
    Dwarf_Die range, element;
    for (int end = dwarf_child(type, &range); !end && depth++ < MAX_DEPTH;
         end = dwarf_siblingof(&range, &range)) {
        double count = (double)aic_die_number(&range, DW_AT_count);
        cJSON_AddNumberToObject(layout, "count", count);
        cJSON_AddNumberToObject(layout, "stride", bytes = count > 0 ? bytes / count : 0);
        layout = cJSON_AddObjectToObject(layout, "element");
    }
    if (type_of(type, &element) && depth < MAX_DEPTH)
        describe(s, &element, layout, depth + 1);
}

static void describe(search *s, Dwarf_Die *type, cJSON *layout, int depth) {
    Dwarf_Word bytes = 0;
    Dwarf_Die underlying;
    dwarf_aggregate_size(type, &bytes);
    cJSON_AddNumberToObject(layout, "bytes", (double)bytes);
    if (is_struct(type))
        add_fields(s, type, 0, cJSON_AddObjectToObject(layout, "fields"), depth);
    else if (dwarf_tag(type) == DW_TAG_array_type)
        describe_array(s, type, layout, (double)bytes, depth);
    else if (dwarf_tag(type) == DW_TAG_pointer_type)
        cJSON_AddStringToObject(layout, "dtype", "pointer");
    else if (dwarf_tag(type) == DW_TAG_base_type)
        add_dtype(layout, type);
    else if (dwarf_tag(type) == DW_TAG_enumeration_type && type_of(type, &underlying))
        add_dtype(layout, &underlying);
}

/* `qualified` starts with "::", and the wanted name may leave out any leading scopes. */
static bool is_wanted(const search *s, const char *qualified) {
    if (!s->wanted)
        return !strncmp(qualified, "::" TILING_ALIAS, strlen("::" TILING_ALIAS));
    size_t length = strlen(qualified), wanted = strlen(s->wanted);
    return length >= wanted + 2 && qualified[length - wanted - 1] == ':' &&
           !strcmp(qualified + length - wanted, s->wanted);
}

static void consider(search *s, Dwarf_Die *die) {
    Dwarf_Die type;
    if (dwarf_peel_type(die, &type) != 0 || !is_struct(&type))
        return;
    cJSON *layout = cJSON_CreateObject();
    describe(s, &type, layout, 0);
    s->is_ambiguous |= s->layout && !cJSON_Compare(s->layout, layout, true);
    cJSON_Delete(s->layout);
    s->layout = layout;
}

static void search_scope(search *s, Dwarf_Die *scope, const char *prefix, int depth) {
    Dwarf_Die die;
    for (int end = dwarf_child(scope, &die); !end; end = dwarf_siblingof(&die, &die)) {
        bool has_scope = dwarf_tag(&die) == DW_TAG_namespace || is_struct(&die);
        if (!has_scope && dwarf_tag(&die) != DW_TAG_typedef)
            continue;
        const char *name = dwarf_diename(&die);
        char qualified[MAX_NAME];
        snprintf(qualified, sizeof qualified, "%s%s%s", prefix, name ? "::" : "", name ? name : "");
        if (name && is_wanted(s, qualified))
            consider(s, &die);
        if (has_scope && s->wanted && depth < MAX_DEPTH)
            search_scope(s, &die, qualified, depth + 1);
    }
}

static int list_parameters(Dwarf_Die *function, void *context) {
    search *s = context;
    Dwarf_Die child, type;
    if (dwarf_haspc(function, s->pc) != 1)
        return DWARF_CB_OK;
    s->layout = cJSON_CreateArray();
    for (int end = dwarf_child(function, &child); !end; end = dwarf_siblingof(&child, &child)) {
        if (dwarf_tag(&child) != DW_TAG_formal_parameter)
            continue;
        cJSON *parameter = cJSON_CreateObject();
        const char *name = dwarf_diename(&child);
        cJSON_AddItemToArray(s->layout, parameter);
        cJSON_AddStringToObject(parameter, "name", name ? name : "");
        if (!type_of(&child, &type))
            continue;
        describe(s, &type, parameter, 0);
        if (dwarf_tag(&type) == DW_TAG_pointer_type && type_of(&type, &type))
            describe(s, &type, cJSON_AddObjectToObject(parameter, "points_to"), 0);
    }
    return DWARF_CB_ABORT;
}

/* libelf may write to the memory that it is given, so it gets a copy. */
static void search_image(search *s, const aic_image *image) {
    char *file = malloc(image->elf_bytes);
    Elf *elf =
        file ? elf_memory(memcpy(file, image->elf, image->elf_bytes), image->elf_bytes) : NULL;
    Dwarf *dwarf = dwarf_begin_elf(elf, DWARF_C_READ, NULL);
    Dwarf_CU *cursor = NULL;
    Dwarf_Die unit;
    while (dwarf_get_units(dwarf, cursor, &cursor, NULL, NULL, &unit, NULL) == 0) {
        if (!s->pc)
            search_scope(s, &unit, "", 0);
        else if (!s->layout)
            dwarf_getfuncs(&unit, list_parameters, s, 0);
    }
    dwarf_end(dwarf);
    elf_end(elf);
    free(file);
}

char *aicsim_kernel_struct(const aicsim_kernel *kernel, const char *name, aicsim_error *error) {
    search s = {.wanted = name};
    for (int kind = AIC_IMAGE_COUNT; kind-- > 0 && !s.layout;)
        if (kernel->images[kind])
            search_image(&s, kernel->images[kind]);
    char *text = s.layout && !s.is_ambiguous ? cJSON_PrintUnformatted(s.layout) : NULL;
    if (!name && !text)
        aic_fail(error, "the kernel reads %s",
                 s.layout ? "several tiling structs" : "no tiling struct");
    else if (s.is_ambiguous)
        aic_fail(error, "several structs are named '%s'; give its namespace too", name);
    else if (!text)
        aic_fail(error, "the kernel uses no struct named '%s'", name);
    cJSON_Delete(s.layout);
    return text;
}

static cJSON *parameters_of(const aicsim_kernel *kernel, const char *entry) {
    const aic_entry *found = aic_kernel_entry(kernel, entry, NULL);
    search s = {0};
    for (int kind = 0; found && kind < AIC_IMAGE_COUNT && !s.pc; kind++)
        if ((s.pc = found->pc[kind]))
            search_image(&s, kernel->images[kind]);
    return s.layout;
}

char *aicsim_kernel_parameters(const aicsim_kernel *kernel, const char *entry) {
    cJSON *parameters = parameters_of(kernel, entry);
    char *text = cJSON_PrintUnformatted(parameters);
    cJSON_Delete(parameters);
    return text;
}

int aicsim_kernel_parameter_count(const aicsim_kernel *kernel, const char *entry) {
    cJSON *parameters = parameters_of(kernel, entry);
    int count = parameters ? cJSON_GetArraySize(parameters) : -1;
    cJSON_Delete(parameters);
    return count;
}
