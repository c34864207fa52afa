/* Runs single instructions, with no engine or compiler, for the tests of table rows. */
#ifndef TESTS_RIG_H
#define TESTS_RIG_H

#include "models/footprint.h"
#include "models/host/effect.h"

#define RIG_GM_BYTES (UINT64_C(1) << 20)
#define RIG_GM (UINT64_C(1) << AIC_GM_SHIFT)

/* A coupled core with every buffer, and one GM allocation at RIG_GM, all full of random bytes. */
typedef struct {
    aic_chip chip;
    aic_gm gm;
    aic_memory memory;
    aic_footprint footprint;
    uint64_t sprs[AIC_SPR_LIMIT]; /* what the next instruction is issued with */
} rig;

rig *rig_create(const char *chip, uint64_t seed);
void rig_free(rig *rig);

static inline void *rig_at(rig *rig, aic_space space, uint64_t address) {
    return space == AIC_GM ? aic_global(&rig->memory, address)
                           : aic_local(&rig->memory, space, address);
}

/* Runs an instruction, or returns false if it was rejected; see rig->footprint for why. The test
 * fails unless every host instruction set gives the same bytes, and all of those that changed are
 * among the footprint's writes. */
bool rig_run(rig *rig, aic_op op);

/* The same, where the test fails unless the instruction runs, or is rejected in those words. */
void must_run(rig *rig, aic_op op);
void must_reject(rig *rig, aic_op op, aic_finding_kind kind, const char *words);

/* RIG_OP(vadd, vector_binary, AIC_F16, AIC_NONE, .dst = 0, .repeat = 2) */
#define RIG_OP(row, format, first_type, second_type, ...) \
    ((aic_op){.operation = AIC_OP_##row,                  \
              .type = (first_type),                       \
              .type2 = (second_type),                     \
              .operands.format = {__VA_ARGS__}})

/* Records that a row was compared with a reference. rig_run does so; tests of other rows call it
 * themselves. The last test of `make check` fails for any row that was not. */
void rig_row_tested(aic_operation operation);

#endif
