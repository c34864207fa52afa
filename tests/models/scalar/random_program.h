/* Seeded random programs that run every row that qemu-riscv64 has too. A program is a loop over
 * rounds of inputs. Each of its cases loads fcsr and some operands from the round's inputs, runs
 * one instruction, and logs its result and fcsr in private memory. */
#ifndef TESTS_RANDOM_PROGRAM_H
#define TESTS_RANDOM_PROGRAM_H

#include "isa/riscv/decode.h"

#define CASES_PER_ROW 4
#define MAX_CASES (CASES_PER_ROW * AIC_RV_ROW_COUNT)
#define MAX_PROGRAM_WORDS (16 * MAX_CASES)

typedef struct {
    uint64_t result;
    uint64_t fcsr;
} log_entry;

typedef struct {
    uint64_t seed;
    uint32_t words[MAX_PROGRAM_WORDS];
    size_t word_count;
    uint32_t cases[MAX_CASES]; /* the instruction that each case is about */
    size_t case_count;
    uint8_t *memory;   /* as it starts */
    size_t log_offset; /* the log has an entry for each case of each round, and ends the memory */
    size_t memory_bytes;
} random_program;

random_program *random_program_create(uint64_t seed, unsigned rounds);
void random_program_free(random_program *program);

#endif
