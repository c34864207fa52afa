#include "tests/support/rig.h"
#include "tests/support/suite.h"

START_TEST(bursts_reach_ub_with_their_gaps) {
    rig *rig = rig_create("910b1", 1);
    ck_assert(rig_run(rig, RIG_OP(copy_gm_to_ub, block_copy, AIC_NONE, AIC_NONE, .src = RIG_GM + 5,
                                  .dst = 64, .count = 3, .blocks = 2, .src_gap = 1, .dst_gap = 4)));
    for (uint64_t burst = 0; burst < 3; burst++)
        ck_assert_mem_eq(rig_at(rig, AIC_UB, 64 + burst * 192),
                         rig_at(rig, AIC_GM, RIG_GM + 5 + burst * 96), 64);
    rig_free(rig);
}
END_TEST

TEST_SUITE("copy", bursts_reach_ub_with_their_gaps)
