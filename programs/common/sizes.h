/* Arithmetic on sizes, for kernels and tiling functions alike. */
#ifndef PROGRAMS_COMMON_SIZES_H
#define PROGRAMS_COMMON_SIZES_H

#include <stdbool.h>
#include <stdint.h>

enum {
    BLOCK_BYTES = 32,   /* on-chip operands start on a block */
    REPEAT_BYTES = 256, /* what a vector instruction works on at a time */
    MAX_REPEATS = 255,  /* of one instruction */
    MAX_BURSTS = 4095,  /* rows that one copy moves */
    LINE_BYTES = 512,   /* GM is quickest in whole, aligned lines */
};

static inline uint64_t smaller(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static inline uint64_t larger(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

static inline uint64_t ceil_div(uint64_t value, uint64_t unit) {
    return (value + unit - 1) / unit;
}

static inline uint64_t round_up(uint64_t value, uint64_t unit) {
    return ceil_div(value, unit) * unit;
}

static inline uint64_t round_down(uint64_t value, uint64_t unit) {
    return value / unit * unit;
}

typedef struct {
    uint64_t start, end;
} span;

/* One of `parts` even shares of `whole`. They meet on multiples of `unit`. */
static inline span share_of(uint64_t whole, uint64_t unit, uint64_t part, uint64_t parts) {
    uint64_t units = ceil_div(whole, unit);
    return (span){smaller(units * part / parts * unit, whole),
                  smaller(units * (part + 1) / parts * unit, whole)};
}

#endif
