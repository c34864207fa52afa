#include "models/range.h"
#include "tests/support/suite.h"

#include <string.h>

#define SPAN 32768

static aic_range random_range(uint64_t *seed) {
    aic_range range = aic_run(test_between(seed, 0, 200), test_between(seed, 1, 8));
    for (uint64_t levels = test_between(seed, 0, AIC_RANGE_LEVELS); levels > 0; levels--)
        range = aic_repeated(range, test_between(seed, 1, 4), 4 * test_between(seed, 0, 12));
    return range;
}

static void paint(const aic_range *range, bool bytes[SPAN]) {
    AIC_FOR_EACH_RUN (at, range)
        memset(bytes + at, true, range->bytes);
}

START_TEST(dense_rows_become_one_run) {
    aic_range range = aic_repeated(aic_rows(64, 32, 8, 32), 4, 256);
    ck_assert_uint_eq(aic_range_runs(&range), 1);
    ck_assert_uint_eq(aic_range_end(&range), 64 + 1024);
}
END_TEST

START_TEST(overlap_agrees_with_painted_bytes) {
    uint64_t seed = 1;
    for (int trial = 0; trial < 3000; trial++) {
        aic_range a = random_range(&seed), b = random_range(&seed), shared;
        bool in_a[SPAN] = {0}, in_b[SPAN] = {0}, expected = false;
        paint(&a, in_a);
        paint(&b, in_b);
        for (uint64_t at = a.start; at < aic_range_end(&a); at++)
            expected |= in_a[at] && in_b[at];
        ck_assert_int_eq(aic_ranges_overlap(&a, &b, &shared), expected);
        if (expected)
            ck_assert(in_a[shared.start] && in_b[shared.start]);
    }
}
END_TEST

START_TEST(absorbing_is_an_exact_union) {
    uint64_t seed = 2;
    int absorbed = 0;
    for (int trial = 0; trial < 3000; trial++) {
        aic_range range = random_range(&seed), next = trial % 2 ? range : random_range(&seed);
        next.start += test_between(&seed, 0, 20);
        bool apart[SPAN] = {0}, together[SPAN] = {0};
        paint(&range, apart);
        paint(&next, apart);
        if (!aic_range_absorb(&range, &next))
            continue;
        absorbed++;
        paint(&range, together);
        ck_assert(memcmp(apart, together, SPAN) == 0);
    }
    ck_assert_int_gt(absorbed, 1000);
}
END_TEST

TEST_SUITE("range", dense_rows_become_one_run, overlap_agrees_with_painted_bytes,
           absorbing_is_an_exact_union)
