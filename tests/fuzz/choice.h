/* Turns bytes into the instructions of a fuzzed program. */
#ifndef TESTS_FUZZ_CHOICE_H
#define TESTS_FUZZ_CHOICE_H

#include "sim/engine/core.h"

typedef struct {
    const uint8_t *data;
    size_t size;
} fuzz_bytes;

/* Zeros follow the last byte. */
uint64_t fuzz_take(fuzz_bytes *from, size_t bytes);

/* A row of the kinds whose bits are set, with types that it takes on some chip. */
aic_op fuzz_row(fuzz_bytes *from, unsigned kinds);
/* Operands and special registers that are mostly small, round and in range. */
void fuzz_operands(fuzz_bytes *from, aic_op *op);
/* Tries many until `core` would accept them, since chance alone seldom gets past the checks. */
bool fuzz_legal_operands(fuzz_bytes *from, aic_op *op, const aic_core *core);

#endif
