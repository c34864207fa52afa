/* Runs register instructions one by one inside a vector function, with no engine or compiler. */
#ifndef TESTS_REGISTER_BENCH_H
#define TESTS_REGISTER_BENCH_H

#include "isa/numbers/numbers.h"
#include "models/register/state.h"
#include "sim/observe/checker/function_order.h"
#include "tests/models/vector/reference.h"

#include <string.h>

#define VL AIC_VREG_BYTES

typedef struct {
    rig *rig;
    aic_register_unit *unit;
    aic_register_job job;
    aic_op op;
    int host;
    uint64_t seed;

    /* Operands by their place in the row's format. A row that also reads one takes it from `in`. */
    uint8_t in[AIC_OPERAND_WORDS][VL];
    uint8_t out[AIC_OPERAND_WORDS][VL];
    uint64_t x[AIC_OPERAND_WORDS];

    /* These are known when the function has ended. */
    aic_function_order *order;
    unsigned races, mistakes;
    aic_site earlier, later; /* of the last race */
} bench;

/* Runs the statement that follows once for each instruction set that the host has. */
#define ON_EVERY_HOST(b, chip) for (bench *b = next_bench(NULL, chip); b; b = next_bench(b, chip))
bench *next_bench(bench *previous, const char *chip);

/* A function is under way from the start. This ends it, and returns its cycles after the entry. */
uint64_t end_function(bench *b);
void begin_function(bench *b);

/* Issues an instruction on the registers named, at an address of its own. False if rejected. */
bool issue_on(bench *b, aic_npu_instruction instruction);
#define ON(row, first_type, mode, ...) \
    ((aic_npu_instruction){AIC_OP_reg_##row, first_type, AIC_NONE, mode, {__VA_ARGS__}})

/* Issues one on `in` and `x`, and fills `out`. A result often shares a register with a source. */
bool try_row(bench *b, aic_operation operation, aic_type type, aic_type type2, unsigned flags);
void run_row(bench *b, aic_operation operation, aic_type type, aic_type type2, unsigned flags);

/* Gives every operand new numbers, and every mask one of several densities. */
void draw_operands(bench *b, aic_operation operation, aic_type type);

#define FOR_EACH_TYPE(type, operation)                     \
    for (aic_type type = 0; type < AIC_TYPE_COUNT; type++) \
        if (aic_table[operation].types >> type & 1)

static inline uint64_t lane_of(const uint8_t *bytes, unsigned lane, unsigned bits) {
    return read_bits(bytes, (uint64_t)lane * bits, bits);
}

static inline void set_lane(uint8_t *bytes, unsigned lane, unsigned bits, uint64_t value) {
    write_bits(bytes, (uint64_t)lane * bits, bits, value);
}

static inline bool is_on(const uint8_t *mask, unsigned lane, unsigned bits) {
    return read_bits(mask, lane * bits / 8, 1);
}

/* Compares the first bytes of a result with those expected, and names the last row if not. */
void expect(bench *b, const uint8_t *result, const uint8_t *expected, size_t bytes);

#endif
