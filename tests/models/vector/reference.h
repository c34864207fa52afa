/* A slow, plain model of numbers and lanes, which shares nothing with the simulator's. */
#ifndef TESTS_VECTOR_REFERENCE_H
#define TESTS_VECTOR_REFERENCE_H

#include "isa/relation.h"
#include "isa/vector_modes.h"
#include "tests/support/rig.h"
#include "tests/support/suite.h"

bool is_float(aic_type type);

long double value_of(aic_type type, uint64_t bits);

/* The code of `value`, found by looking between its two neighbours. */
uint64_t code_of(aic_type type, long double value, aic_rounding rounding, bool saturates);

/* NaN if either is, and +0 above -0. */
long double larger(long double a, long double b);
bool holds(aic_relation relation, long double a, long double b);

uint64_t read_bits(const uint8_t *memory, uint64_t bit, unsigned width);
void write_bits(uint8_t *memory, uint64_t bit, unsigned width, uint64_t value);

/* Small values mostly, with extreme and arbitrary ones among them. */
void fill_with_numbers(uint8_t *memory, size_t bytes, aic_type type, uint64_t *seed);

/* An operand, with its strides in blocks. */
typedef struct {
    uint32_t start, block_stride, repeat_stride;
} operand;

/* Which lanes run. */
typedef struct {
    unsigned lanes; /* in a repeat */
    unsigned repeats;
    bool counts;
    uint64_t mask[2];
} lane_choice;

/* Draws one of the kinds of mask, and sets the rig's registers to it. */
lane_choice choose_lanes(rig *rig, unsigned widest_bits, uint64_t *seed);
bool is_enabled(const lane_choice *choice, unsigned repeat, unsigned lane);

/* An operand in the `region`th 16 KiB of UB. Its lanes are distinct if it is to be written. */
operand choose_operand(unsigned region, unsigned blocks, bool is_written, uint64_t *seed);

/* The position of a lane in UB, in bits. */
uint64_t lane_at(operand where, unsigned bits, unsigned repeat, unsigned lane);

#define REGION_BYTES 16384
#define TESTED_BYTES (4 * REGION_BYTES)

/* A rig whose UB is TESTED_BYTES, which makes it quick to snapshot. */
rig *small_rig(const char *chip, uint64_t seed);

static inline uint8_t *ub_of(rig *rig) {
    return rig_at(rig, AIC_UB, 0);
}

/* The first TESTED_BYTES of UB must be `expected`. */
void assert_ub(rig *rig, const uint8_t *expected, aic_op op);

/* How many bytes the last footprint has for an operand. */
uint64_t touched_bytes(const rig *rig, const char *name);

#endif
