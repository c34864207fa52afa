/* Runs every Check suite. CK_RUN_SUITE=name picks one. */
#include "tests/support/suite.h"

#include <stdbool.h>
#include <stdlib.h>

#define TIMEOUT_SECONDS 300

static SRunner *runner;

void test_register(const char *name, const TTest *const *tests) {
    Suite *suite = suite_create(name);
    TCase *group = tcase_create(name);
    tcase_set_timeout(group, TIMEOUT_SECONDS);
    for (; *tests; tests++)
        tcase_add_test(group, *tests);
    suite_add_tcase(suite, group);
    if (runner)
        srunner_add_suite(runner, suite);
    else
        runner = srunner_create(suite);
}

int main(void) {
    srunner_run_all(runner, CK_ENV);
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
