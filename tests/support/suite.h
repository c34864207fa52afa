/* Each file of Check tests registers its own suite, so no list has to name them all. */
#ifndef TESTS_SUITE_H
#define TESTS_SUITE_H

#include "tests/support/random.h"

#include <check.h>

void test_register(const char *suite, const TTest *const *tests);

/* TEST_SUITE("range", joins_runs, overlap_is_exact) ends a file of START_TESTs. */
#define TEST_SUITE(name, ...)                                       \
    __attribute__((constructor)) static void register_suite(void) { \
        test_register(name, (const TTest *[]){__VA_ARGS__, NULL});  \
    }

#endif
