#include "isa/table.h"
#include "sim/commands/reference/reference.h"

#include <inttypes.h>
#include <stdio.h>

static const char introduction[] =
    "# Instruction reference\n\n"
    "Generated from `isa/table.def` by `make reference-pages`.\n\n"
    "The vendor's encoding is not public, so aicsim keeps its programming model and has an\n"
    "encoding of its own, in RISC-V's custom opcodes; `isa/encoding.h` gives the bits. See\n"
    "[scalar](scalar.md) for the scalar unit. Types in brackets need the chip feature\n"
    "`extended_types`, and a chip may lack others. Instructions that only move bits name the\n"
    "unsigned type of their width.\n";

static void print_types(uint32_t types, const char *before, const char *after) {
    for (aic_type type = AIC_NONE + 1; type < AIC_TYPE_COUNT; type++)
        if (types >> type & 1)
            printf("%s%s%s ", before, aic_type_names[type], after);
}

static void print_row(int number, const aic_row *row) {
    printf("| %d | `%s` | %s | %s | ", number, row->name, row->format_name,
           row->pipe < AIC_PIPE_COUNT ? aic_pipe_source_names[row->pipe] : "named");
    print_types(row->types, "", "");
    print_types(row->extended_types & ~row->types, "(", ")");
    printf("| %s | ", row->feature == AIC_FEATURE_base ? "" : aic_feature_names[row->feature]);
    for (const char *letter = row->summary; *letter; letter++)
        printf("%s%c", *letter == '|' ? "\\" : "", *letter);
    puts(" |");
}

static void print_rows(void) {
    puts("\n## Instructions\n\n| Number | Name | Operands | Pipe | Types | Feature | Does |\n"
         "|---|---|---|---|---|---|---|");
    for (int number = 0; number < AIC_OPERATION_LIMIT; number++)
        if (aic_table[number].name)
            print_row(number, &aic_table[number]);
}

static bool is_first_use(int number) {
    for (int earlier = 0; earlier < number; earlier++)
        if (aic_table[earlier].format == aic_table[number].format)
            return false;
    return true;
}

static void print_format(const aic_format *format) {
    aic_field fields[AIC_MAX_FIELDS];
    size_t count = format->list_fields(&(aic_operands){0}, fields);
    printf("| %s |", format->name);
    for (size_t i = 0; i < count; i++) {
        printf("%s `%s`:%u", i ? "," : "", fields[i].name, 8 * fields[i].bytes);
        if (fields[i].largest != UINT64_MAX)
            printf(" (to %" PRIu64 ")", fields[i].largest);
    }
    puts(" |");
}

static void print_formats(void) {
    puts(
        "\n## Operand formats\n\nEach field has its width in bits, and its largest value if it has "
        "one. `isa/formats/` says what\nthey mean.\n\n| Format | Fields |\n|---|---|");
    for (int number = 0; number < AIC_OPERATION_LIMIT; number++)
        if (aic_table[number].format && is_first_use(number))
            print_format(aic_table[number].format);
}

static void print_registers(void) {
    puts("\n## Special registers\n\n| Number | Name | Holds |\n|---|---|---|");
#define SPR(name, bank, slot, reset, description) \
    printf("| %d | %s | %s |\n", AIC_SPR_##name, #name, description);
#include "isa/spr.def"
#undef SPR
}

void aic_print_isa_page(void) {
    fputs(introduction, stdout);
    print_rows();
    print_formats();
    print_registers();
}
