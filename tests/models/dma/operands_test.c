/* Whatever a kernel passes, a copy is refused or stays within its footprint. */
#include "tests/models/dma/reference.h"

#define TRIALS 150

/* Mostly small numbers, often whole blocks, and now and then anything. */
static uint64_t random_word(uint64_t *seed) {
    switch (test_between(seed, 0, 19)) {
    case 0:
        return test_random(seed) >> test_between(seed, 0, 63);
    case 1:
    case 2:
    case 3:
        return test_between(seed, 0, 8) * 32;
    default:
        return test_between(seed, 0, 8);
    }
}

static aic_operands random_operands(uint64_t *seed, aic_operation row) {
    uint64_t gm = RIG_GM + random_word(seed);
    uint64_t local = random_word(seed) * 32;
    uint64_t w[7];
    for (size_t i = 0; i < sizeof w / sizeof *w; i++)
        w[i] = random_word(seed);
    if (row <= AIC_OP_copy_l1_to_ub) {
        bool loads = row == AIC_OP_copy_gm_to_ub || row == AIC_OP_copy_gm_to_l1;
        bool stores = row == AIC_OP_copy_ub_to_gm || row == AIC_OP_copy_l1_to_gm;
        return (aic_operands){
            .block_copy = {loads ? gm : w[4] * 32, stores ? gm : local, w[0], w[1], w[2], w[3]}};
    }
    if (row <= AIC_OP_copy_gm_to_l1_bytes)
        return (aic_operands){.byte_copy = {gm, w[0], local, w[1] % 2 ? w[2] : w[1] * 32, w[2],
                                            w[3], w[4], w[5], w[6] % 2}};
    if (row <= AIC_OP_copy_dn_to_nz)
        return (aic_operands){.nz_copy = {gm, w[0], w[1], local, w[2], w[3], w[4], w[5], w[6],
                                          w[0] * 32, .small_c0 = w[1] % 2}};
    if (row == AIC_OP_copy_channels)
        return (aic_operands){.channel_copy = {gm, local, w[0], w[1], w[2], w[3]}};
    return (aic_operands){
        .ndim_copy = {gm, local, w[0], w[1], w[2], w[3] % 3, w[4] % 3, w[5], w[6], w[0] % 2}};
}

static void randomise_registers(rig *rig, uint64_t *seed) {
    for (aic_spr spr = AIC_SPR_MOV_PAD_VAL; spr <= AIC_SPR_NDDMA_PAD_VAL; spr++)
        rig->sprs[spr] = random_word(seed) | random_word(seed) * 32 << AIC_LOCAL_STRIDE_SHIFT;
    rig->sprs[AIC_SPR_IN_LOOPS] = rig->sprs[AIC_SPR_OUT_LOOPS] = test_random(seed) & 0x100000001;
    rig->sprs[AIC_SPR_NDDMA_PADS] = test_random(seed) & 0x0101010101010101;
    rig->sprs[AIC_SPR_CTRL] = test_between(seed, 0, 1) ? test_random(seed) : 0;
}

START_TEST(random_operands_are_refused_or_kept_in_bounds) {
    uint64_t seed = 1;
    rig *rig = rig_create("950pr", 1);
    for (aic_operation row = AIC_OP_copy_gm_to_ub; row <= AIC_OP_copy_ndim; row++) {
        int ran = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            randomise_registers(rig, &seed);
            aic_type type =
                aic_table[row].types == AIC_UNTYPED ? AIC_NONE : type_of_width(1U << trial % 4);
            aic_op op = {.operation = row, .type = type, .operands = random_operands(&seed, row)};
            ran += rig_run(rig, op) && rig->footprint.count > 0;
        }
        ck_assert_msg(ran > TRIALS / 10, "%s ran only %d times", aic_table[row].name, ran);
    }
    rig_free(rig);
}
END_TEST

TEST_SUITE("dma_operands", random_operands_are_refused_or_kept_in_bounds)
