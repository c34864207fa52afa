/* Instructions as text. */
#ifndef AIC_ISA_RISCV_PRINT_H
#define AIC_ISA_RISCV_PRINT_H

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* Prints the instruction, RISC-V's or the NPU's, that `words` start with, and returns its length in
 * words. There must be at least one word, and `pc` is its address. */
unsigned aic_print_instruction(FILE *out, const uint32_t *words, size_t count, uint32_t pc);

#endif
