#include "sim/commands/reference/reference.h"
#include "sim/engine/chip/chip_file.h"
#include "sim/engine/chip/parameters.h"

#include <stdio.h>
#include <string.h>

static const char introduction[] =
    "# Chip parameters\n\n"
    "Generated from `models/chips` by `make reference-pages`. [Chips](chips.md) explains the "
    "file,\n"
    "and `aicsim chips NAME` prints any chip whole. A value is *documented* by the vendor or by a\n"
    "published measurement, *fitted* to the rows in [accuracy](accuracy.md), or *assumed*.\n\n"
    "| Path | Unit | Meaning | 910b1 | 950pr |\n|---|---|---|---|---|\n";

static bool covers(const cJSON *prefixes, const char *path) {
    const cJSON *prefix;
    cJSON_ArrayForEach (prefix, prefixes) {
        size_t length = strlen(prefix->valuestring);
        if (strncmp(path, prefix->valuestring, length) == 0 &&
            (!path[length] || path[length] == '.'))
            return true;
    }
    return false;
}

static void print_value(const aic_parameter *parameter, const aicsim_chip *chip) {
    const char *origin = covers(chip->assumed, parameter->path)  ? "assumed"
                         : covers(chip->fitted, parameter->path) ? "fitted"
                                                                 : "documented";
    printf(" %.15g, %s |", aic_parameter_get(parameter, &chip->figures), origin);
}

static void print_features(void) {
    puts("\n## Features\n\n| Feature | Meaning |\n|---|---|");
#define FEATURE(name, description) printf("| `%s` | %s |\n", #name, description);
#include "isa/features.def"
#undef FEATURE
}

void aic_print_chip_parameters_page(void) {
    aicsim_chip *older = aicsim_chip_open("910b1", NULL), *newer = aicsim_chip_open("950pr", NULL);
    fputs(introduction, stdout);
    for (size_t i = 0; older && newer && i < aic_parameter_count; i++) {
        const aic_parameter *parameter = &aic_parameters[i];
        printf("| `%s` | %s | %s |", parameter->path, parameter->unit, parameter->description);
        print_value(parameter, older);
        print_value(parameter, newer);
        putchar('\n');
    }
    print_features();
    aicsim_chip_close(older);
    aicsim_chip_close(newer);
}
