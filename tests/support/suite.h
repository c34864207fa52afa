/* Each file of Check tests registers its own suite, so no list has to name them all. */
#ifndef TESTS_SUITE_H
#define TESTS_SUITE_H

#include <check.h>
#include <stdint.h>

void test_register(const char *suite, const TTest *const *tests);

/* TEST_SUITE("range", joins_runs, overlap_is_exact) ends a file of START_TESTs. */
#define TEST_SUITE(name, ...)                                       \
    __attribute__((constructor)) static void register_suite(void) { \
        test_register(name, (const TTest *[]){__VA_ARGS__, NULL});  \
    }

/* SplitMix64, for seeded tests. */
static inline uint64_t test_random(uint64_t *state) {
    uint64_t z = *state += UINT64_C(0x9e3779b97f4a7c15);
    z = (z ^ z >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ z >> 27) * UINT64_C(0x94d049bb133111eb);
    return z ^ z >> 31;
}

static inline uint64_t test_between(uint64_t *state, uint64_t least, uint64_t most) {
    return least + test_random(state) % (most - least + 1);
}

#endif
