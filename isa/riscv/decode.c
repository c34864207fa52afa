#include "isa/riscv/decode.h"

#include "isa/table.h"

#define OPCODE_BITS 0x7f
#define RD_BITS 0x00000f80
#define RS1_BITS 0x000f8000
#define RS2_BITS 0x01f00000
#define RS3_BITS 0xf8000000
#define FUNCT3_BITS 0x00007000
#define FUNCT2_BITS 0x06000000
#define UPPER_BITS 0xfffff000

const aic_rv_row aic_rv_table[AIC_RV_ROW_COUNT] = {
#define ROW(name, match, syntax, ...) {#name, syntax, match},
#include "isa/riscv/table.def"
#undef ROW
};

static const uint32_t bits_of_letter[128] = {
    ['d'] = RD_BITS,    ['D'] = RD_BITS,    ['V'] = RD_BITS,    ['s'] = RS1_BITS,
    ['S'] = RS1_BITS,   ['z'] = RS1_BITS,   ['k'] = RS1_BITS,   ['t'] = RS2_BITS,
    ['T'] = RS2_BITS,   ['W'] = RS2_BITS,   ['R'] = RS3_BITS,   ['m'] = FUNCT3_BITS,
    ['u'] = UPPER_BITS, ['j'] = UPPER_BITS, ['i'] = 0xfff00000, ['c'] = 0xfff00000,
    ['f'] = 0xfff00000, ['o'] = 0xfe000f80, ['b'] = 0xfe000f80, ['h'] = 0x03f00000,
    ['w'] = 0x01f00000, ['y'] = 0x7ff00000, ['Y'] = 0x3ff00000, ['U'] = RS1_BITS,
};

/* The value of a run of bits. */
static uint32_t field(uint32_t word, uint32_t bits) {
    return (word & bits) >> __builtin_ctz(bits);
}

static int32_t sign_extend(uint32_t value, unsigned width) {
    return (int32_t)(value << (32 - width)) >> (32 - width);
}

static int32_t store_offset(uint32_t word) {
    return sign_extend(field(word, 0xfe000000) << 5 | field(word, RD_BITS), 12);
}

static int32_t branch_offset(uint32_t word) {
    return sign_extend(field(word, 0x80000000) << 12 | field(word, 0x00000080) << 11 |
                           field(word, 0x7e000000) << 5 | field(word, 0x00000f00) << 1,
                       13);
}

static int32_t jump_offset(uint32_t word) {
    return sign_extend(field(word, 0x80000000) << 20 | field(word, 0x000ff000) << 12 |
                           field(word, 0x00100000) << 11 | field(word, 0x7fe00000) << 1,
                       21);
}

static int32_t immediate(char letter, uint32_t word) {
    uint32_t bits = bits_of_letter[(int)letter];
    switch (letter) {
    case 'o':
        return store_offset(word);
    case 'b':
        return branch_offset(word);
    case 'j':
        return jump_offset(word);
    case 'i':
    case 'u':
    case 'k':
        return sign_extend(field(word, bits), 32 - __builtin_clz(field(bits, bits)));
    default:
        return (int32_t)field(word, bits);
    }
}

static void decode_operand(aic_rv_instruction *instruction, char letter, uint32_t word) {
    switch (letter) {
    case 'd':
    case 'D':
    case 'V':
        instruction->rd = field(word, RD_BITS);
        break;
    case 's':
    case 'S':
    case 'U':
    case 'z':
        instruction->rs1 = field(word, RS1_BITS);
        break;
    case 't':
    case 'T':
    case 'W':
        instruction->rs2 = field(word, RS2_BITS);
        break;
    case 'R':
        instruction->rs3 = field(word, RS3_BITS);
        break;
    case 'm':
        instruction->rounding = field(word, FUNCT3_BITS);
        break;
    default:
        if (bits_of_letter[(int)letter])
            instruction->immediate = immediate(letter, word);
    }
}

uint32_t aic_rv_operand_bits(const aic_rv_row *row) {
    uint32_t bits = 0;
    for (const char *letter = row->syntax; *letter; letter++)
        bits |= bits_of_letter[(int)*letter];
    return bits;
}

static bool fits(const aic_rv_row *row, uint32_t word) {
    /* The first test is implied by the second, but rules out most rows more cheaply. */
    return (word & (row->match | OPCODE_BITS)) == row->match &&
           (word & ~aic_rv_operand_bits(row)) == row->match;
}

aic_rv_instruction aic_rv_decode(uint32_t word) {
    aic_rv_instruction instruction = {0};
    while (instruction.id < AIC_RV_ROW_COUNT && !fits(&aic_rv_table[instruction.id], word))
        instruction.id++;
    if (instruction.id == AIC_RV_ILLEGAL)
        return instruction;
    for (const char *letter = aic_rv_table[instruction.id].syntax; *letter; letter++)
        decode_operand(&instruction, *letter, word);
    if (instruction.rounding >= AIC_RV_ROUNDING_COUNT && instruction.rounding != AIC_RV_DYNAMIC)
        return (aic_rv_instruction){.id = AIC_RV_ILLEGAL};
    return instruction;
}

static void decode_registers(uint8_t registers[4], uint32_t word) {
    registers[0] = field(word, RD_BITS);
    registers[1] = field(word, RS1_BITS);
    registers[2] = field(word, RS2_BITS);
    registers[3] = field(word, RS3_BITS);
}

unsigned aic_npu_decode(const uint32_t *words, size_t count, aic_npu_instruction *instruction) {
    bool has_prefix = count > 0 && (words[0] & OPCODE_BITS) == AIC_OPCODE_PREFIX;
    unsigned length = has_prefix ? 3 : 2;
    if (count < length)
        return 0;
    uint32_t body = words[length - 2];
    uint32_t hint = words[length - 1];
    if ((body & OPCODE_BITS) != AIC_OPCODE_MAIN ||
        (hint & ~UPPER_BITS) != aic_rv_table[AIC_RV_lui].match)
        return 0;

    uint32_t types = field(hint, UPPER_BITS) >> AIC_OPERATION_BITS;
    *instruction = (aic_npu_instruction){
        .operation = field(hint, UPPER_BITS) % AIC_OPERATION_LIMIT,
        .type = types % (1 << AIC_TYPE_BITS),
        .type2 = types >> AIC_TYPE_BITS,
        .flags = field(body, FUNCT3_BITS) | field(body, FUNCT2_BITS) << 3,
    };
    decode_registers(instruction->registers, body);
    if (has_prefix)
        decode_registers(instruction->registers + 4, words[0]);
    bool is_legal = aic_table[instruction->operation].name && instruction->type < AIC_TYPE_COUNT &&
                    instruction->type2 < AIC_TYPE_COUNT;
    return is_legal ? length : 0;
}
