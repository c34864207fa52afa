/* A copy of a rig's memory, in which a test works out byte by byte what an instruction must do. */
#ifndef TESTS_DMA_REFERENCE_H
#define TESTS_DMA_REFERENCE_H

#include "tests/support/rig.h"
#include "tests/support/suite.h"

#include <stdlib.h>
#include <string.h>

/* Every test keeps within this much of each space. */
#define REFERENCE_BYTES 100000

typedef struct {
    rig *rig;
    aic_space space;
    uint8_t expected[REFERENCE_BYTES];
} reference;

static inline uint64_t address_in(aic_space space, uint64_t offset) {
    return space == AIC_GM ? RIG_GM + offset : offset;
}

static inline uint8_t *bytes_of(rig *rig, aic_space space) {
    return rig_at(rig, space, address_in(space, 0));
}

static inline reference *reference_start(rig *rig, aic_space space) {
    reference *started = malloc(sizeof *started);
    ck_assert_ptr_nonnull(started);
    started->rig = rig;
    started->space = space;
    memcpy(started->expected, bytes_of(rig, space), REFERENCE_BYTES);
    return started;
}

/* Runs the instruction, compares the whole space with the reference, and frees that. */
static inline void reference_check(reference *wanted, aic_op op) {
    const char *name = aic_table[op.operation].name;
    must_run(wanted->rig, op);
    const uint8_t *got = bytes_of(wanted->rig, wanted->space);
    ck_assert_msg(memcmp(got, wanted->expected, REFERENCE_BYTES) == 0, "%s is wrong", name);
    free(wanted);
}

static inline aic_type type_of_width(unsigned bytes) {
    return bytes == 1 ? AIC_U8 : bytes == 2 ? AIC_U16 : bytes == 4 ? AIC_U32 : AIC_U64;
}

#endif
