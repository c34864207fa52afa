/* The fuzz targets on seeded mutations of good files. A crash, a leak or a hang fails the test. */
#include "sim/util/files.h"
#include "tests/fuzz/folder.h"
#include "tests/fuzz/targets.h"
#include "tests/support/suite.h"

#include <stdlib.h>
#include <string.h>

/* The good file must be taken, and its mutants must be both taken and refused. */
static void mutate(fuzz_target *target, const char *good, size_t size, int trials) {
    ck_assert(target((const uint8_t *)good, size));
    uint8_t *mutant = malloc(size);
    uint64_t seed = size;
    int taken = 0;
    for (int trial = 0; trial < trials; trial++) {
        memcpy(mutant, good, size);
        for (uint64_t changes = test_between(&seed, 1, 3); changes > 0; changes--) {
            uint8_t other = good[test_random(&seed) % size];
            mutant[test_random(&seed) % size] = trial % 2 ? other : test_random(&seed);
        }
        taken += target(mutant, trial % 8 ? size : test_random(&seed) % size);
    }
    ck_assert(taken > 0 && taken < trials);
    free(mutant);
}

static void mutate_file(fuzz_target *target, const char *path, int trials) {
    size_t size;
    char *good = aic_read_file(path, SIZE_MAX, &size, NULL);
    ck_assert_ptr_nonnull(good);
    mutate(target, good, size, trials);
    free(good);
}

START_TEST(chip_files) {
    mutate_file(fuzz_chip, SOURCE_FOLDER "/models/chips/910b1.json", 400);
}
END_TEST

START_TEST(job_files) {
    mutate_file(fuzz_job, SOURCE_FOLDER "/tests/fuzz/jobs/base.json", 300);
    mutate_file(fuzz_job, SOURCE_FOLDER "/tests/fuzz/jobs/cases.json", 300);
    mutate_file(fuzz_job, SOURCE_FOLDER "/tests/fuzz/jobs/inputs.json", 300);
    mutate_file(fuzz_job, SOURCE_FOLDER "/tests/fuzz/jobs/tiled.json", 300);
}
END_TEST

START_TEST(npy_files) {
    static const char good[] = "\x93NUMPY\x01\x00\x3a\x00"
                               "{'descr': '>i2', 'fortran_order': True, 'shape': (2, 3), }"
                               "aabbccddeeff";
    mutate(fuzz_npy, good, sizeof good - 1, 2000);
}
END_TEST

START_TEST(kernel_files) {
    mutate_file(fuzz_elf, fuzz_path("sample.elf"), 300);
}
END_TEST

START_TEST(random_programs) {
    const int trials = 1500;
    uint64_t seed = 1, bytes[8];
    int faultless = 0;
    for (int trial = 0; trial < trials; trial++) {
        for (size_t i = 0; i < sizeof bytes / sizeof *bytes; i++)
            bytes[i] = test_random(&seed);
        faultless += fuzz_code((const uint8_t *)bytes, test_between(&seed, 8, sizeof bytes));
    }
    ck_assert(faultless > 0 && faultless < trials);
}
END_TEST

TEST_SUITE("fuzz", chip_files, job_files, npy_files, kernel_files, random_programs)
