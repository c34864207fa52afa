#include "tests/fuzz/targets.h"

#include <stdlib.h>
#include <string.h>

#define MAX_CHIPS 16
#define TENSOR_BYTES 65536

const aicsim_chip *fuzz_builtin_chip(unsigned arch) {
    static aicsim_chip *chips[MAX_CHIPS];
    for (size_t i = 0; i < MAX_CHIPS && aicsim_chip_builtin(i); i++) {
        double its_arch;
        if (!chips[i])
            chips[i] = aicsim_chip_open(aicsim_chip_builtin(i), NULL);
        if (aicsim_chip_get(chips[i], "arch", &its_arch, NULL) && its_arch == arch)
            return chips[i];
    }
    return chips[0];
}

aicsim *fuzz_machine(const aicsim_chip *chip, aicsim_options options) {
    options.threads = 1;
    options.max_cycles = FUZZ_MAX_CYCLES;
    aicsim *machine = aicsim_create(chip, &options, NULL);
    uint64_t tensor = aicsim_alloc(machine, "tensor", TENSOR_BYTES, AICSIM_OUTPUT, NULL);
    memset(aicsim_bytes_to_write(machine, tensor, TENSOR_BYTES / 2, NULL), 1, TENSOR_BYTES / 2);
    return machine;
}

bool fuzz_launch(aicsim *machine, const aicsim_kernel *kernel, const char *entry) {
    uint64_t tensor = FUZZ_TENSOR;
    aicsim_argument pointer = {&tensor, sizeof tensor, false};
    aicsim_launch_config launch = {.kernel = kernel,
                                   .entry = entry,
                                   .blocks = 2,
                                   .arguments = (aicsim_argument[]){pointer, pointer, pointer},
                                   .argument_count = 3};
    aicsim_status status = aicsim_launch(machine, &launch, NULL);
    free(aicsim_report_json(machine));
    free(aicsim_report_findings(machine, 0));
    aicsim_destroy(machine);
    return status == AICSIM_OK;
}
