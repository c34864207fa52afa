/* bench-client ADD.ELF N FILE: adds a file of N halves to itself through libaicsim. */
#include "sim/api/aicsim.h"

#include <stdio.h>
#include <stdlib.h>

static aicsim_error error;

static void require(bool succeeded) {
    if (succeeded)
        return;
    fprintf(stderr, "bench-client: %s\n", error.message);
    exit(1);
}

static uint64_t read_input(aicsim *machine, const char *name, size_t bytes, const char *path) {
    uint64_t address = aicsim_alloc(machine, name, bytes, 0, &error);
    void *data = aicsim_bytes_to_write(machine, address, bytes, &error);
    FILE *file = fopen(path, "rb");
    require(data && file && fread(data, 1, bytes, file) == bytes);
    fclose(file);
    return address;
}

int main(int argc, char **argv) {
    if (argc != 4)
        return 2;
    aicsim_chip *chip = aicsim_chip_open("910b1", &error);
    aicsim_kernel *kernel = aicsim_kernel_open(argv[1], &error);
    require(chip && kernel);
    aicsim *machine = aicsim_create(chip, &(aicsim_options){.threads = 1}, &error);
    require(machine);

    uint64_t n = strtoull(argv[2], NULL, 10), bytes = 2 * n;
    uint64_t x = read_input(machine, "x", bytes, argv[3]),
             y = read_input(machine, "y", bytes, argv[3]);
    uint64_t z = aicsim_alloc(machine, "z", bytes, AICSIM_OUTPUT, &error);
    aicsim_argument arguments[] = {{&x, 8, false}, {&y, 8, false}, {&z, 8, false}, {&n, 8, false}};
    aicsim_launch_config launch = {
        .kernel = kernel, .blocks = 48, .arguments = arguments, .argument_count = 4};
    require(aicsim_launch(machine, &launch, &error) == AICSIM_OK);
    require(aicsim_bytes_to_read(machine, z, bytes, &error));

    aicsim_destroy(machine);
    aicsim_kernel_close(kernel);
    aicsim_chip_close(chip);
    return 0;
}
