/* aicsim-cc: builds kernels, and host programs that launch them, with stock clang and lld. */
#include "sdk/driver/dependencies.h"
#include "sdk/driver/device.h"

static void make_kernel_file(unit *units, size_t count, const char *output) {
    size_t bytes;
    const char *contents = read_file(build_kernel_file(units, count), &bytes);
    write_file(output, contents, bytes);
    write_dependencies(units, count, output);
}

int main(int argc, char **argv) {
    options o = parse_options(argc, argv);
    unit *units = allocate(o.input_count * sizeof *units);
    for (size_t i = 0; i < o.input_count; i++)
        units[i] = (unit){&o, o.inputs[i].text, .is_c = o.inputs[i].language == LANGUAGE_C};
    make_kernel_file(units, o.input_count, o.output ? o.output : "a.out");
    return AICSIM_OK;
}
