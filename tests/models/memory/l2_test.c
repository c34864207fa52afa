#include "models/memory/l2.h"
#include "sim/chip/chip_file.h"
#include "tests/support/suite.h"

#define BYTES 4096

START_TEST(a_read_may_reach_as_far_past_the_end_as_gm_allows) {
    aicsim_chip *chip = aicsim_chip_open("950pr", NULL);
    static aic_l2 l2;
    aic_l2_init(&l2, &chip->figures);
    ck_assert(aic_l2_track(&l2, 1, BYTES, true));
    ck_assert_uint_ge(l2.allocations[1].lines * chip->figures.l2_line, BYTES + AIC_GM_READ_MARGIN);
    aic_access margin = {.range = aic_run(aic_gm_base(1) + BYTES, AIC_GM_READ_MARGIN),
                         .space = AIC_GM,
                         .mode = AIC_READ};
    aic_company company = {0};
    double missed = aic_l2_access(&l2, &margin, 0, &company).latency;
    ck_assert(aic_l2_access(&l2, &margin, 1000000, &company).latency < missed);
    aic_l2_release(&l2);
    aicsim_chip_close(chip);
}
END_TEST

TEST_SUITE("l2", a_read_may_reach_as_far_past_the_end_as_gm_allows)
