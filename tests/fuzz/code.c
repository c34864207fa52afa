/* Turns bytes into a program in which most NPU instructions have a row, and plausible operands. */
#include "isa/table.h"
#include "sim/kernel/kernel.h"
#include "sim/kernel/source.h"
#include "tests/fuzz/targets.h"

#include <string.h>

#define MAX_STEPS 64
#define WORDS_PER_STEP (AIC_OPERAND_WORDS + 4)
#define FIRST_OPERAND_REGISTER 10
#define BASE_REGISTER 31
#define OPCODE_LOAD 0x03
#define OPCODE_LUI 0x37
#define RETURN 0x00008067

typedef struct {
    const uint8_t *data;
    size_t size;
    uint32_t code[MAX_STEPS * WORDS_PER_STEP + 1];
    size_t words;
    aic_operands operands[MAX_STEPS];
} builder;

static uint64_t take(builder *from, size_t bytes) {
    uint64_t value = 0;
    bytes = bytes < from->size ? bytes : from->size;
    memcpy(&value, from->data, bytes);
    from->data += bytes;
    from->size -= bytes;
    return value;
}

static uint32_t carrier(uint32_t opcode, uint32_t first, uint32_t flags) {
    return opcode | first << 7 | (flags & 7) << 12 | (first + 1) << 15 | (first + 2) << 20 |
           (flags >> 3 & 3) << 25 | (first + 3) << 27;
}

static aic_type type_for(uint32_t types, uint64_t choice) {
    aic_type type = choice % AIC_TYPE_COUNT;
    while (types && !(types >> type & 1))
        type = (type + 1) % AIC_TYPE_COUNT;
    return type;
}

/* Mostly small multiples of a block, and now and then an address in GM or in the code. */
static uint64_t field_value(builder *from, const aic_field *field) {
    uint64_t choice = take(from, 1), small = choice >> 2;
    switch (choice & 3) {
    case 0:
        return take(from, field->bytes);
    case 1:
        return field->bytes < sizeof(uint32_t) ? small : small * AIC_FRACTAL_BYTES * 2;
    case 2:
        return (small & 1 ? AIC_CODE_BASE : UINT64_C(1) << AIC_GM_SHIFT) + (small & ~1U) * 2;
    default:
        return field->bytes < sizeof(uint32_t) ? small & 1 : small * AIC_BLOCK_BYTES;
    }
}

static void fill_operands(builder *from, const aic_format *format, aic_operands *operands) {
    aic_field fields[AIC_MAX_FIELDS];
    size_t count = format->list_fields(operands, fields), offset = 0;
    for (size_t i = 0; i < count; offset += fields[i++].bytes) {
        uint64_t value = field_value(from, &fields[i]);
        offset = (offset + fields[i].bytes - 1) / fields[i].bytes * fields[i].bytes;
        memcpy((char *)operands + offset, &value, fields[i].bytes);
    }
}

static void add_npu_instruction(builder *to, size_t step) {
    uint32_t number = take(to, 2) % AIC_OPERATION_LIMIT;
    while (!aic_table[number].name)
        number = (number + 1) % AIC_OPERATION_LIMIT;
    const aic_row *row = &aic_table[number];
    aic_type type = type_for(row->types | row->extended_types, take(to, 1));
    uint64_t second = take(to, 1);
    aic_type type2 = second & 1 ? type : type_for(0, second >> 1);
    if (row->format)
        fill_operands(to, row->format, &to->operands[step]);
    uint32_t address = AIC_DATA_BASE + step * sizeof(aic_operands);
    to->code[to->words++] = OPCODE_LUI | BASE_REGISTER << 7 | ((address + 0x800) & ~0xfffU);
    for (uint32_t word = 0; word < AIC_OPERAND_WORDS; word++)
        to->code[to->words++] = OPCODE_LOAD | (FIRST_OPERAND_REGISTER + word) << 7 | 3 << 12 |
                                BASE_REGISTER << 15 | (address + 8 * word) << 20;
    to->code[to->words++] = carrier(AIC_OPCODE_PREFIX, FIRST_OPERAND_REGISTER + 4, 0);
    to->code[to->words++] = carrier(AIC_OPCODE_MAIN, FIRST_OPERAND_REGISTER, take(to, 1));
    to->code[to->words++] = OPCODE_LUI | (uint32_t)AIC_IMM20(number, type, type2) << 12;
}

static void build(builder *program) {
    for (size_t step = 0; step < MAX_STEPS && program->size; step++) {
        uint64_t kind = take(program, 1) % 8;
        if (kind < 2)
            program->code[program->words++] = kind ? take(program, sizeof(uint32_t)) : RETURN;
        else
            add_npu_instruction(program, step);
    }
    program->code[program->words++] = RETURN;
}

bool fuzz_code(const uint8_t *data, size_t size) {
    static const struct {
        unsigned arch;
        aicsim_cores cores;
    } machines[] = {{2201, AICSIM_CORES_VECTOR}, {2201, AICSIM_CORES_CUBE},
                    {2201, AICSIM_CORES_MIX},    {3510, AICSIM_CORES_VECTOR},
                    {3510, AICSIM_CORES_CUBE},   {3510, AICSIM_CORES_MIX},
                    {5102, AICSIM_CORES_MIX},    {3003, AICSIM_CORES_MIX}};
    static const aicsim_options modes[] = {
        {0}, {.host = "baseline"}, {.profile = true, .timeline = true}, {.timing_only = true}};
    builder program = {.data = data, .size = size};
    size_t choice = take(&program, 1) % (sizeof machines / sizeof *machines);
    aicsim_options mode = modes[take(&program, 1) % (sizeof modes / sizeof *modes)];
    build(&program);
    aic_image image = {.code = program.code,
                       .code_words = program.words,
                       .program = aic_program_decode(program.code, program.words),
                       .data = (const uint8_t *)program.operands,
                       .data_bytes = sizeof program.operands,
                       .data_span = sizeof program.operands,
                       .source = aic_source_open("", 0)};
    char name[] = "fuzzed";
    aic_entry entry = {.name = name,
                       .symbol = name,
                       .pc = {AIC_CODE_BASE, AIC_CODE_BASE},
                       .cores = machines[choice].cores};
    aicsim_kernel kernel = {.arch = machines[choice].arch,
                            .images = {&image, &image},
                            .entries = &entry,
                            .entry_count = 1};
    bool ran = fuzz_launch(&kernel, name, fuzz_builtin_chip(kernel.arch), mode);
    aic_source_close(image.source);
    aic_program_free(image.program);
    return ran;
}
