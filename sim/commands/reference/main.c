#include "sim/commands/reference/reference.h"

#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "isa") == 0) {
        aic_print_isa_page();
    } else if (argc == 2 && strcmp(argv[1], "chip-parameters") == 0) {
        aic_print_chip_parameters_page();
    } else {
        fputs("usage: reference isa|chip-parameters\n", stderr);
        return 2;
    }
    return 0;
}
