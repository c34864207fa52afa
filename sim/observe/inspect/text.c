#include "sim/observe/inspect/text.h"

#include "isa/numbers/numbers.h"
#include "sim/engine/kernel/source.h"
#include "sim/util/names.h"

#include <float.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define ITEMS_PER_ROW 16
#define WORDS_PER_ROW 8
#define LEAST_FOLDED 5

static unsigned element_bits(const aic_values *values) {
    if (values->type != AIC_NONE && values->bytes * 8 % aic_type_bits(values->type) == 0)
        return aic_type_bits(values->type);
    return values->bytes % sizeof(uint32_t) ? 8 : 32;
}

/* The data need not be aligned. */
static uint64_t element_at(const uint8_t *data, uint64_t index, unsigned bits) {
    uint64_t element = 0;
    if (bits < 8)
        return aic_get_element(data, index, bits);
    memcpy(&element, data + index * (bits / 8), bits / 8);
    return element;
}

/* With the fewest digits that tell it from its neighbours. */
static void print_real(FILE *out, double value, aic_type type) {
    char text[32];
    int digits = type == AIC_F32 ? FLT_DIG : 5;
    do
        snprintf(text, sizeof text, "%.*g", digits, value);
    while (type == AIC_F32 && strtof(text, NULL) != value && ++digits <= FLT_DECIMAL_DIG);
    fputs(text, out);
}

static void print_element(FILE *out, uint64_t element, aic_type type, unsigned bits) {
    if (aic_type_bits(type) != bits)
        fprintf(out, "0x%0*" PRIx64, (int)bits / 4, element);
    else if (aic_is_signed_integer(type))
        fprintf(out, "%" PRId64, (int64_t)(element << (64 - bits)) >> (64 - bits));
    else if (aic_is_integer(type))
        fprintf(out, "%" PRIu64, element);
    else
        print_real(out, aic_decode(type, element), type);
}

/* Prints the element at `index` with its repeats if they are many. Returns the next index. */
static uint64_t print_item(FILE *out, const aic_values *values, uint64_t index, unsigned bits) {
    uint64_t element = element_at(values->data, index, bits), end = index + 1;
    while (end < values->bytes * 8 / bits && element_at(values->data, end, bits) == element)
        end++;
    fputc(' ', out);
    print_element(out, element, values->type, bits);
    if (end - index < LEAST_FOLDED)
        return index + 1;
    fprintf(out, " (x%" PRIu64 ")", end - index);
    return end;
}

uint64_t aic_print_values(FILE *out, aic_values *values, uint64_t most_rows) {
    unsigned bits = element_bits(values);
    unsigned width = aic_type_bits(values->type) == bits ? ITEMS_PER_ROW : WORDS_PER_ROW;
    uint64_t count = values->bytes * 8 / bits, index = 0, rows = 0;
    for (; index < count && rows < most_rows; rows++) {
        if (values->is_register)
            fprintf(out, "    %s[%" PRIu64 "]:", values->name, index);
        else
            fprintf(out, "    %s+0x%" PRIx64 ":", values->name, values->offset + index * bits / 8);
        /* A row of 4-bit elements ends at a whole byte. */
        for (unsigned item = 0; index < count && (item < width || index * bits % 8); item++)
            index = print_item(out, values, index, bits);
        fputc('\n', out);
    }
    values->bytes -= index * bits / 8;
    return rows;
}

void aic_print_assignment(FILE *out, const char *name, uint64_t value) {
    if (value > UINT32_MAX)
        fprintf(out, "%s = 0x%" PRIx64, name, value);
    else if (value > 9)
        fprintf(out, "%s = %" PRIu64 " (0x%" PRIx64 ")", name, value, value);
    else
        fprintf(out, "%s = %" PRIu64, name, value);
}

void aic_print_word(FILE *out, const char *name, uint64_t value) {
    fputs("    ", out);
    aic_print_assignment(out, name, value);
    fputc('\n', out);
}

bool aic_find_value_type(const char *name, aic_type *type, aicsim_error *error) {
    const char *names[AIC_TYPE_COUNT];
    memcpy(names, aic_type_names, sizeof names);
    names[AIC_NONE] = "hex";
    int index = aic_find_name(name, names, AIC_TYPE_COUNT, "type", error);
    *type = index < 0 ? AIC_NONE : (aic_type)index;
    return index >= 0;
}

void aic_core_label(const aic_chip *chip, uint32_t id, char label[AIC_CORE_LABEL_BYTES]) {
    if (chip->coupled || id < chip->cube_cores)
        snprintf(label, AIC_CORE_LABEL_BYTES, "%s%" PRIu32, chip->coupled ? "core" : "cube", id);
    else
        snprintf(label, AIC_CORE_LABEL_BYTES, "vector%" PRIu32, id - (uint32_t)chip->cube_cores);
}

void aic_print_site(FILE *out, const aic_core *core, aic_site site) {
    aic_frame frame = aic_source_user_frame(core->image->source, core->launch->calls, site);
    if (frame.file)
        fprintf(out, "%s:%u", basename(frame.file), frame.line);
    else
        fprintf(out, "0x%" PRIx32, site.pc);
}

static ssize_t pass_on(void *cookie, const char *bytes, size_t count) {
    const aicsim_options *options = &((aicsim *)cookie)->options;
    char *text = strndup(bytes, count);
    if (!text)
        return 0;
    if (options->print)
        options->print(options->print_context, text);
    free(text);
    return (ssize_t)count;
}

FILE *aic_open_printer(aicsim *machine) {
    return fopencookie(machine, "w", (cookie_io_functions_t){.write = pass_on});
}
