/* The chains of the critical path, and the profile's functions in the library. */
#include "sim/api/aicsim.h"
#include "sim/observe/profile/tally.h"
#include "sim/util/files.h"
#include "tests/support/suite.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define HOLDERS 5
#define LINES 12

START_TEST(shared_and_folded_chains_agree_with_plain_sums) {
    uint64_t seed = 1, expected[HOLDERS][LINES] = {{0}};
    aic_tally *holders[HOLDERS] = {0};
    for (int step = 0; step < 20000; step++) {
        uint64_t one = test_between(&seed, 0, HOLDERS - 1), other = (one + 1) % HOLDERS;
        uint64_t line = test_between(&seed, 0, LINES - 1), cycles = test_between(&seed, 0, 9);
        if (test_between(&seed, 0, 3) == 0) {
            aic_tally_set(&holders[one], holders[other]);
            memcpy(expected[one], expected[other], sizeof *expected);
        }
        aic_tally_extend(&holders[one], line, aic_tally_end(holders[one]) + cycles);
        expected[one][line] += cycles;
    }
    for (int holder = 0; holder < HOLDERS; holder++) {
        uint64_t sums[LINES] = {0};
        aic_tally_sum(holders[holder], sums);
        ck_assert_mem_eq(sums, expected[holder], sizeof sums);
        aic_tally_set(&holders[holder], NULL);
    }
}
END_TEST

static aicsim *machine_with(aicsim_options options) {
    aicsim_chip *chip = aicsim_chip_open("910b1", NULL);
    aicsim *machine = aicsim_create(chip, &options, NULL);
    aicsim_chip_close(chip);
    ck_assert_ptr_nonnull(machine);
    return machine;
}

static void take_file_with(const char *path, const char *text) {
    size_t bytes;
    char *contents = aic_read_file(path, 1 << 20, &bytes, NULL);
    ck_assert(contents && strstr(contents, text));
    free(contents);
    unlink(path);
}

START_TEST(files_appear_only_when_they_are_asked_for) {
    char folder[] = "/tmp/aicsim-XXXXXX", path[64];
    ck_assert_ptr_nonnull(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/file", folder);

    aicsim *machine = machine_with((aicsim_options){0});
    ck_assert_ptr_null(aicsim_report_profile(machine));
    ck_assert(!aicsim_write_html(machine, NULL, path, NULL) && !aicsim_finish_trace(machine, NULL));
    aicsim_destroy(machine);

    machine = machine_with((aicsim_options){.timeline = true, .trace = path});
    ck_assert(access(path, F_OK) != 0 && aicsim_finish_trace(machine, NULL));
    take_file_with(path, "\n]}\n");
    ck_assert(aicsim_write_html(machine, NULL, path, NULL));
    take_file_with(path, "<h1>Run on 910b1</h1>");
    aicsim_destroy(machine);

    aicsim_destroy(machine_with((aicsim_options){.trace = path}));
    ck_assert_int_eq(rmdir(folder), 0);
}
END_TEST

TEST_SUITE("profile", shared_and_folded_chains_agree_with_plain_sums,
           files_appear_only_when_they_are_asked_for)
