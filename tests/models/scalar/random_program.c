#include "tests/models/scalar/random_program.h"

#include "isa/arch.h"
#include "tests/support/suite.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* Cases choose among the registers below these. */
enum { INPUTS = 28, LOG, TEMPORARY, ROUNDS_LEFT };

/* Loads and stores point at the middle of this much memory, which comes first. */
#define SCRATCH_BYTES 0x2000
#define VALUES_PER_POOL 32

typedef enum { INTEGERS, HALVES, SINGLES, DOUBLES, FCSRS, POOL_COUNT } pool;
typedef uint64_t round_inputs[POOL_COUNT][VALUES_PER_POOL];

static uint64_t below(random_program *p, uint64_t limit) {
    return test_random(&p->seed) % limit;
}

/* Random bits, or the runs of ones and zeros that find faults in carries and ties. */
static uint64_t random_integer(random_program *p) {
    uint64_t bits = test_random(&p->seed);
    uint64_t power = UINT64_C(1) << below(p, 64);
    uint64_t edge = UINT64_C(1) << (below(p, 2) * 32 + 31);
    uint64_t near = below(p, 3) - 1;
    const uint64_t choices[] = {bits,        bits / power, bits * power,  power + near,
                                edge + near, near,         -power + near, power + bits % 64};
    return choices[below(p, sizeof choices / sizeof *choices)];
}

static uint64_t random_float(random_program *p, unsigned bits, unsigned fraction_bits) {
    uint64_t exponents = UINT64_C(1) << (bits - fraction_bits - 1);
    uint64_t bias = exponents / 2 - 1;
    /* Near 1, the format's ends, their roots, and the ends of the integers and narrower formats. */
    const uint64_t centres[] = {bias,
                                bias,
                                bias + 3,
                                0,
                                0,
                                bias / 2,
                                bias + 31,
                                bias + 63,
                                bias - 15,
                                bias + 15,
                                bias - 127,
                                bias + 127,
                                bias + bias / 2,
                                below(p, exponents)};
    uint64_t centre = centres[below(p, sizeof centres / sizeof *centres)];
    uint64_t exponent = (centre + below(p, 5) - 2) % exponents;
    uint64_t fraction = below(p, 8) ? random_integer(p) % (UINT64_C(1) << fraction_bits) : 0;
    uint64_t box = bits < 64 && below(p, 64) ? UINT64_MAX << bits : 0;
    return box | below(p, 2) << (bits - 1) | exponent << fraction_bits | fraction;
}

/* The default mode with inexact set is frequent, because the host's arithmetic then stands in. */
static uint64_t random_fcsr(random_program *p) {
    uint64_t rounding = below(p, 3) ? below(p, AIC_RV_ROUNDING_COUNT) : AIC_RV_NEAREST_EVEN;
    return rounding << 5 | below(p, below(p, 8) ? 2 : 32);
}

static void fill_round(random_program *p, round_inputs inputs) {
    for (int i = 0; i < VALUES_PER_POOL; i++) {
        inputs[INTEGERS][i] = random_integer(p);
        inputs[HALVES][i] = random_float(p, 16, 10);
        inputs[SINGLES][i] = random_float(p, 32, 23);
        inputs[DOUBLES][i] = random_float(p, 64, 52);
        inputs[FCSRS][i] = random_fcsr(p);
    }
}

static void emit(random_program *p, aic_rv_id id, uint32_t operands) {
    p->words[p->word_count++] = aic_rv_table[id].match | operands;
}

static void emit_i(random_program *p, aic_rv_id id, unsigned rd, unsigned rs1, uint32_t value) {
    emit(p, id, rd << 7 | rs1 << 15 | value << 20);
}

static void emit_store(random_program *p, aic_rv_id id, unsigned rs2, unsigned small_offset) {
    emit(p, id, small_offset << 7 | LOG << 15 | rs2 << 20);
}

static void emit_constant(random_program *p, unsigned rd, uint32_t value) {
    emit(p, AIC_RV_lui, rd << 7 | ((value + 0x800) & 0xfffff000));
    emit_i(p, AIC_RV_addi, rd, rd, value);
}

static void emit_input(random_program *p, aic_rv_id load, unsigned rd, pool from) {
    emit_i(p, load, rd, INPUTS, 8 * (from * VALUES_PER_POOL + below(p, VALUES_PER_POOL)));
}

/* A floating-point row's name ends in the precision of its operands. */
static pool float_pool(const aic_rv_row *row) {
    char suffix = row->name[strlen(row->name) - 1];
    if (suffix == 'h')
        return HALVES;
    return suffix == 'd' ? DOUBLES : SINGLES;
}

/* Now and then a register keeps what an earlier case left in it. */
static uint32_t random_operand(random_program *p, const aic_rv_row *row, char letter) {
    static const uint8_t shifts[128] = {
        ['d'] = 7, ['D'] = 7, ['s'] = 15, ['S'] = 15, ['t'] = 20, ['T'] = 20, ['R'] = 27};
    unsigned number = below(p, INPUTS);
    if (letter == 'm')
        return (below(p, 4) ? AIC_RV_DYNAMIC : below(p, AIC_RV_ROUNDING_COUNT)) << 12;
    if (letter == 'c')
        return (AIC_CSR_FFLAGS + below(p, 3)) << 20;
    if (!shifts[(int)letter])
        return test_random(&p->seed) &
               aic_rv_operand_bits(&(aic_rv_row){.syntax = (char[]){letter, 0}});
    if (strchr("st", letter) && below(p, 16))
        emit_input(p, AIC_RV_ld, number, INTEGERS);
    if (strchr("STR", letter) && below(p, 16))
        emit_input(p, AIC_RV_fld, number, float_pool(row));
    return number << shifts[(int)letter];
}

/* Keeps a jump or access where it is harmless: a jump skips one word. */
static uint32_t tame(random_program *p, aic_rv_id id, uint32_t operands) {
    const char *syntax = aic_rv_table[id].syntax;
    if (strchr(syntax, 'b'))
        return (operands & 0x01ff8000) | 8 << 7;
    if (id == AIC_RV_jal)
        return (operands & 0xf80) | 8 << 20;
    if (id == AIC_RV_jalr) {
        emit(p, AIC_RV_auipc, TEMPORARY << 7);
        return (operands & 0xf80) | TEMPORARY << 15 | (12 + below(p, 2)) << 20;
    }
    /* qemu 7.2 counts on into the upper half, so extensions_test.c has that case. */
    if (id == AIC_RV_ctzw)
        emit_i(p, AIC_RV_add_uw, operands >> 15, operands >> 15, 0);
    if (!strchr(syntax, '('))
        return operands;
    emit_constant(p, TEMPORARY, AIC_PRIVATE_BASE + SCRATCH_BYTES / 2);
    return (operands & ~0xf8000) | TEMPORARY << 15;
}

static void emit_case(random_program *p, aic_rv_id id) {
    const aic_rv_row *row = &aic_rv_table[id];
    emit_input(p, AIC_RV_ld, TEMPORARY, FCSRS);
    emit_i(p, AIC_RV_csrrw, 0, TEMPORARY, AIC_CSR_FCSR);
    uint32_t operands = 0;
    for (const char *letter = row->syntax; *letter; letter++)
        operands |= random_operand(p, row, *letter);
    operands = tame(p, id, operands);
    emit(p, id, operands);
    p->cases[p->case_count++] = row->match | operands;

    bool has_result = row->syntax[0] == 'd' || row->syntax[0] == 'D';
    if (id == AIC_RV_jal || id == AIC_RV_jalr)
        emit(p, AIC_RV_unimp, 0);
    emit_store(p, row->syntax[0] == 'D' ? AIC_RV_fsd : AIC_RV_sd,
               has_result ? operands >> 7 & 31 : LOG, offsetof(log_entry, result));
    emit_i(p, AIC_RV_csrrs, TEMPORARY, 0, AIC_CSR_FCSR);
    emit_store(p, AIC_RV_sd, TEMPORARY, offsetof(log_entry, fcsr));
    emit_i(p, AIC_RV_addi, LOG, LOG, sizeof(log_entry));
}

static void emit_jump(random_program *p, uint32_t address) {
    emit_constant(p, TEMPORARY, address);
    emit_i(p, AIC_RV_jalr, 0, TEMPORARY, 0);
}

static bool qemu_has_row(aic_rv_id id) {
    const char *name = aic_rv_table[id].name;
    return name[0] != 'v' && !strstr(name, "czero") && !strstr(name, "bf16") &&
           !strstr(name, "check") && id != AIC_RV_ebreak && id != AIC_RV_unimp;
}

static void emit_program(random_program *p, unsigned rounds) {
    for (unsigned number = 1; number < INPUTS; number++)
        emit_i(p, AIC_RV_addi, number, 0, number);
    emit_constant(p, INPUTS, AIC_PRIVATE_BASE + SCRATCH_BYTES);
    emit_constant(p, LOG, AIC_PRIVATE_BASE + p->log_offset);
    emit_constant(p, ROUNDS_LEFT, rounds);

    uint32_t loop = AIC_CODE_BASE + 4 * p->word_count;
    for (int pass = 0; pass < CASES_PER_ROW; pass++)
        for (aic_rv_id id = 0; id < AIC_RV_ROW_COUNT; id++)
            if (qemu_has_row(id))
                emit_case(p, id);
    emit_i(p, AIC_RV_addi, INPUTS, INPUTS, sizeof(round_inputs));
    emit_i(p, AIC_RV_addi, ROUNDS_LEFT, ROUNDS_LEFT, -1);
    emit(p, AIC_RV_beq, ROUNDS_LEFT << 15 | 16 << 7); /* over the first jump */
    emit_jump(p, loop);
    emit_jump(p, AIC_EXIT_ADDRESS);
}

random_program *random_program_create(uint64_t seed, unsigned rounds) {
    random_program *p = calloc(1, sizeof *p);
    p->seed = seed;
    p->log_offset = SCRATCH_BYTES + rounds * sizeof(round_inputs);
    emit_program(p, rounds);

    p->memory_bytes = p->log_offset + rounds * p->case_count * sizeof(log_entry);
    p->memory = calloc(1, p->memory_bytes);
    for (size_t i = 0; i < SCRATCH_BYTES; i++)
        p->memory[i] = test_random(&p->seed);
    round_inputs *inputs = (round_inputs *)(p->memory + SCRATCH_BYTES);
    for (unsigned round = 0; round < rounds; round++)
        fill_round(p, inputs[round]);
    return p;
}

void random_program_free(random_program *program) {
    free(program->memory);
    free(program);
}
