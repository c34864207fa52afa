#include "sim/observe/checker/byte_set.h"
#include "tests/support/suite.h"

#include <string.h>

#define BYTES 20000

/* Ends that fall on words and on summaries are as likely as any others. */
static uint64_t random_end(uint64_t *seed) {
    static const uint64_t grains[] = {1, 64, 4096};
    uint64_t grain = grains[test_between(seed, 0, 2)];
    return test_between(seed, 0, BYTES / grain) * grain;
}

START_TEST(a_set_agrees_with_an_array) {
    static bool members[BYTES];
    aic_byte_set set;
    ck_assert(aic_set_init(&set, BYTES));
    uint64_t seed = 1;
    for (int trial = 0; trial < 8000; trial++) {
        uint64_t start = random_end(&seed);
        uint64_t end = trial % 3 ? start + test_between(&seed, 0, 130) : random_end(&seed);
        bool value = test_between(&seed, 0, 1);
        if (end < start || end > BYTES)
            continue;
        const bool *first = memchr(members + start, !value, end - start);
        ck_assert_uint_eq(aic_set_find(&set, start, end, !value),
                          first ? (uint64_t)(first - members) : end);
        aic_set_put(&set, start, end, value);
        memset(members + start, value, end - start);
    }
    aic_set_release(&set);
}
END_TEST

START_TEST(the_gaps_of_a_range_do_not_count) {
    aic_byte_set set;
    ck_assert(aic_set_init(&set, BYTES));
    aic_range rows = aic_rows(1000, 30, 50, 100), gaps = aic_rows(1030, 70, 50, 100);
    aic_set_put_range(&set, &rows, 1000, true);
    ck_assert(!aic_set_finds_in_range(&set, &rows, 1000, false));
    ck_assert(!aic_set_finds_in_range(&set, &gaps, 1000, true));
    gaps.bytes++;
    ck_assert(aic_set_finds_in_range(&set, &gaps, 1000, true));
    aic_set_release(&set);
}
END_TEST

TEST_SUITE("byte_set", a_set_agrees_with_an_array, the_gaps_of_a_range_do_not_count)
