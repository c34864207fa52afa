/* Instructions as text. */
#ifndef AIC_ISA_RISCV_PRINT_H
#define AIC_ISA_RISCV_PRINT_H

#include "isa/types.h"

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* Prints the instruction, RISC-V's or the NPU's, that `words` start with, and returns its length in
 * words. There must be at least one word, and `pc` is its address. */
unsigned aic_print_instruction(FILE *out, const uint32_t *words, size_t count, uint32_t pc);

/* An NPU instruction's name and types: "vconv.f16.f32". */
void aic_print_mnemonic(FILE *out, unsigned operation, aic_type type, aic_type type2);

/* An operand of a register row, by its letter in the row's format: "a0", "v8", "p9" or "ureg10". */
#define AIC_REGISTER_TEXT_BYTES 8
void aic_operand_register(char letter, uint8_t number, char text[AIC_REGISTER_TEXT_BYTES]);

extern const char *const aic_integer_names[32];
extern const char *const aic_float_names[32];

#endif
