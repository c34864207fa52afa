/* Each target gives arbitrary bytes to one reader, and returns whether it took them. None may
 * crash, hang or leak. libFuzzer drives them (see `run`), and so do seeded tests. */
#ifndef TESTS_FUZZ_TARGETS_H
#define TESTS_FUZZ_TARGETS_H

#include "isa/arch.h"
#include "sim/api/aicsim.h"

#define FUZZ_MAX_CYCLES 20000
#define FUZZ_TENSOR (UINT64_C(1) << AIC_GM_SHIFT)

typedef bool fuzz_target(const uint8_t *data, size_t size);

fuzz_target fuzz_chip, fuzz_job, fuzz_npy, fuzz_elf;
/* The bytes stand for a program of scalar and NPU instructions, which is run with checks on.
 * Returns whether it ran without a fault. */
fuzz_target fuzz_code;

/* The first of that architecture, or else the first of all. It stays open. */
const aicsim_chip *fuzz_builtin_chip(unsigned arch);
/* A machine with one allocation, at FUZZ_TENSOR. */
aicsim *fuzz_machine(const aicsim_chip *chip, aicsim_options options);
/* Launches a kernel on two blocks, makes its reports and destroys the machine. Returns whether it
 * had no fault. */
bool fuzz_launch(aicsim *machine, const aicsim_kernel *kernel, const char *entry);

#endif
