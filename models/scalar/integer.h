/* The integer operations of isa/riscv/base.def that C has no operator for. */
#ifndef AIC_MODELS_INTEGER_H
#define AIC_MODELS_INTEGER_H

#include <stdint.h>

/* Division never traps: by zero, and on overflow, it has the results that RISC-V defines. */
static inline uint64_t signed_quotient(int64_t a, int64_t b) {
    if (b == -1)
        return -(uint64_t)a;
    return b ? a / b : -1;
}

static inline uint64_t signed_remainder(int64_t a, int64_t b) {
    if (b == -1)
        return 0;
    return b ? a % b : a;
}

static inline uint64_t unsigned_quotient(uint64_t a, uint64_t b) {
    return b ? a / b : UINT64_MAX;
}

static inline uint64_t unsigned_remainder(uint64_t a, uint64_t b) {
    return b ? a % b : a;
}

static inline uint64_t rotate_right(uint64_t value, uint64_t count) {
    return value >> count % 64 | value << -count % 64;
}

static inline uint32_t rotate_word_right(uint32_t value, uint64_t count) {
    return value >> count % 32 | value << -count % 32;
}

static inline uint64_t single_bit(uint64_t index) {
    return UINT64_C(1) << index % 64;
}

static inline uint64_t fill_nonzero_bytes(uint64_t value) {
    for (uint64_t byte = 0xff; byte; byte <<= 8)
        if (value & byte)
            value |= byte;
    return value;
}

#endif
