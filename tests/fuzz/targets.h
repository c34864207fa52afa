/* Each target gives arbitrary bytes to one reader, and returns whether it took them. None may
 * crash, hang or leak. libFuzzer drives them (see `run`), and so do seeded tests. */
#ifndef TESTS_FUZZ_TARGETS_H
#define TESTS_FUZZ_TARGETS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef bool fuzz_target(const uint8_t *data, size_t size);

fuzz_target fuzz_chip, fuzz_job, fuzz_npy, fuzz_elf;
/* The bytes stand for a program of scalar and NPU instructions, which is run with checks on.
 * Returns whether it ran without a fault. */
fuzz_target fuzz_code;

/* Launches a kernel on two blocks with a small limit, and makes its reports. */
struct aicsim_kernel;
bool fuzz_launch(const struct aicsim_kernel *kernel, const char *chip);

#endif
