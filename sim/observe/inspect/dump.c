#include "sim/observe/inspect/dump.h"

#include "sim/observe/inspect/text.h"
#include "sim/util/error.h"
#include "sim/util/names.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define TENSOR_PREFIX "gm."

static bool parse_core(const char *text, const aic_chip *chip, aic_dump *dump,
                       aicsim_error *error) {
    uint32_t count = chip->cube_cores + (chip->coupled ? 0 : chip->vector_cores);
    char label[AIC_CORE_LABEL_BYTES];
    for (dump->core = 0; dump->core < count; dump->core++) {
        aic_core_label(chip, dump->core, label);
        if (strcasecmp(text, label) == 0)
            return true;
    }
    return aic_fail(error, "chip %s has no core '%s'; its last is %s", chip->name, text, label);
}

static bool parse_name(const char *text, aic_dump *dump, aicsim_error *error) {
    snprintf(dump->name, sizeof dump->name, "%s", text);
    dump->kind = AIC_DUMP_TENSOR;
    if (strncasecmp(text, TENSOR_PREFIX, strlen(TENSOR_PREFIX)) == 0)
        return true;

    enum { FIRST_BUFFER = AIC_REGISTER_COUNT, ALL = FIRST_BUFFER + AIC_BUFFER_COUNT };
    char registers[AIC_REGISTER_COUNT][AIC_REGISTER_NAME_BYTES];
    const char *names[ALL + 1] = {[ALL] = "registers"};
    for (unsigned i = 0; i < AIC_REGISTER_COUNT; i++)
        names[i] = aic_register_name(i, registers[i]) ? registers[i] : NULL;
    memcpy(names + FIRST_BUFFER, aic_space_keys, AIC_BUFFER_COUNT * sizeof *names);
    int index = aic_find_name(text, names, ALL + 1, "buffer or register", error);
    dump->kind = index == ALL           ? AIC_DUMP_REGISTERS
                 : index < FIRST_BUFFER ? AIC_DUMP_REGISTER
                                        : AIC_DUMP_BUFFER;
    dump->number = index < FIRST_BUFFER ? index : index - FIRST_BUFFER;
    return index >= 0;
}

static bool parse_number(const char *text, uint64_t *number, aicsim_error *error) {
    char *end;
    *number = strtoull(text, &end, strncasecmp(text, "0x", 2) == 0 ? 16 : 10);
    return (isdigit((unsigned char)*text) && !*end && *number < AIC_GM_MAX_BYTES) ||
           aic_fail(error, "'%s' is no offset or count", text);
}

static bool parse_count(const char *text, aic_dump *dump, aicsim_error *error) {
    uint64_t count;
    if (!parse_number(text, &count, error))
        return false;
    dump->bytes = (count * (dump->type == AIC_NONE ? 32 : aic_type_bits(dump->type)) + 7) / 8;
    return count > 0 || aic_fail(error, "the count must be 1 or more");
}

static bool fits(const aic_dump *dump, uint64_t size, aicsim_error *error) {
    return (dump->offset < size && dump->bytes <= size - dump->offset) ||
           aic_fail(error, "%s has only %" PRIu64 " bytes", dump->name, size);
}

static bool parse_parts(char *rest, const aic_chip *chip, aic_dump *dump, aicsim_error *error) {
    if (strchr(rest, '/') && !parse_core(strsep(&rest, "/"), chip, dump, error))
        return false;
    char *offset = strsep(&rest, ":");
    const char *name = strsep(&offset, "+"), *type = strsep(&rest, ":"), *count = rest;
    if (!parse_name(name, dump, error) || (offset && !parse_number(offset, &dump->offset, error)) ||
        (type && !aic_find_value_type(type, &dump->type, error)) ||
        (count && !parse_count(count, dump, error)))
        return false;
    if (dump->kind == AIC_DUMP_BUFFER)
        return fits(dump, chip->buffer_bytes[dump->number], error);
    if (offset && dump->kind != AIC_DUMP_TENSOR)
        return aic_fail(error, "a register takes no offset");
    return dump->kind != AIC_DUMP_REGISTER || fits(dump, aic_register_bytes(dump->number), error);
}

bool aic_parse_dump(const char *text, const aic_chip *chip, aic_dump *dump, aicsim_error *error) {
    char parts[AIC_DUMP_TEXT_BYTES];
    *dump = (aic_dump){.core = AIC_ANY_CORE};
    if (snprintf(parts, sizeof parts, "%s", text) >= (int)sizeof parts)
        return aic_fail(error, "a dump is named in fewer than %zu bytes", sizeof parts);
    return parse_parts(parts, chip, dump, error) || aic_fail_at(error, "dump '%s'", text);
}

static void print_memory(FILE *out, const aic_dump *dump, const char *name, const uint8_t *data,
                         uint64_t size) {
    aic_values values = {.name = name,
                         .offset = dump->offset,
                         .data = data + dump->offset,
                         .bytes = dump->bytes ? dump->bytes : size - dump->offset,
                         .type = dump->type};
    aic_print_values(out, &values, UINT64_MAX);
}

static bool print_tensor(FILE *out, const aic_dump *dump, const aic_gm *gm, aicsim_error *error) {
    const char **names = calloc(gm->count + 1, sizeof *names);
    if (!names)
        return aic_fail(error, "the host is out of memory");
    for (uint32_t i = 0; i < gm->count; i++)
        names[i] = gm->allocations[i].data ? gm->allocations[i].name : NULL;
    int index =
        aic_find_name(dump->name + strlen(TENSOR_PREFIX), names, gm->count, "tensor", error);
    free(names);
    if (index < 0 || !fits(dump, gm->allocations[index].bytes, error))
        return false;
    aic_allocation *tensor = &gm->allocations[index];
    aic_gm_materialise(tensor);
    print_memory(out, dump, tensor->name, tensor->data, tensor->bytes);
    return true;
}

const uint8_t *aic_visible_buffer(const aic_memory *memory, aic_space buffer) {
    /* A block shares the SSBuffer of its first core. */
    for (aic_peer peer = buffer == AIC_SSB ? AIC_CUBE_PEER : AIC_OWN; peer < AIC_PEER_COUNT; peer++)
        if (memory->peers[peer] && memory->peers[peer]->buffers[buffer])
            return memory->peers[peer]->buffers[buffer];
    return NULL;
}

static bool print_buffer(FILE *out, const aic_dump *dump, const aic_memory *memory,
                         aicsim_error *error) {
    const char *name = aic_space_names[dump->number];
    const uint8_t *data = aic_visible_buffer(memory, dump->number);
    if (data)
        print_memory(out, dump, name, data, memory->chip->buffer_bytes[dump->number]);
    return data || aic_fail(error, "this core has no %s", name);
}

static bool print_register(FILE *out, const aic_dump *dump, const aic_core_view *view,
                           unsigned number) {
    char name[AIC_REGISTER_NAME_BYTES];
    uint64_t words[AIC_VREG_BYTES / sizeof(uint64_t)];
    if (!aic_register_name(number, name) || !aic_read_register(view, number, (uint8_t *)words))
        return false;
    unsigned size = aic_register_bytes(number);
    aic_values values = {.name = name,
                         .data = (uint8_t *)words,
                         .bytes = dump->bytes ? aic_earlier(dump->bytes, size) : size,
                         .type = dump->type,
                         .is_register = true};
    if (size == AIC_VREG_BYTES || (dump->type != AIC_NONE && dump->kind == AIC_DUMP_REGISTER))
        aic_print_values(out, &values, UINT64_MAX);
    else
        aic_print_word(out, name, words[0]);
    return true;
}

static bool print_values(FILE *out, const aic_dump *dump, const aic_core_view *view,
                         aicsim_error *error) {
    switch (dump->kind) {
    case AIC_DUMP_BUFFER:
        return print_buffer(out, dump, view->memory, error);
    case AIC_DUMP_TENSOR:
        return print_tensor(out, dump, view->memory->gm, error);
    case AIC_DUMP_REGISTER:
        return print_register(out, dump, view, dump->number) ||
               aic_fail(error, "only a vector function has vector registers");
    default:
        for (unsigned number = 0; number < AIC_REGISTER_COUNT; number++)
            print_register(out, dump, view, number);
        return true;
    }
}

void aic_print_dump(FILE *out, const aic_dump *dump, const aic_core_view *view) {
    aicsim_error error;
    if (!print_values(out, dump, view, &error))
        fprintf(out, "    nothing to show: %s\n", error.message);
}
