#include "sdk/driver/host.h"

#include "sdk/driver/device.h"
#include "sdk/driver/places.h"
#include "sdk/driver/process.h"

static words host_compiler(const options *o) {
    words command = {0};
    ADD(&command, KERNEL_CLANG, "-c", "-fPIC", "-fsigned-char", "-ffp-contract=off",
        o->optimisation ? o->optimisation : "-O0");
    add_words(&command, &o->host_flags);
    return command;
}

static void start_c_object(unit *u) {
    words command = host_compiler(u->options);
    add_language_flags(&command, u);
    start_compiling(u, PASS_HOST, &command);
}

/* Clang's HIP mode makes the launch stubs, and code that registers the kernel file. */
void start_host_object(unit *u) {
    if (u->is_c) {
        start_c_object(u);
        return;
    }
    const char *kernel_file = "/dev/null";
    if (rewritten(u, PASS_HOST)->found.has_kernels)
        kernel_file = build_kernel_file(u, 1);
    words command = host_compiler(u->options);
    ADD(&command, "--cuda-host-only", "-nogpulib", "-nogpuinc", "-fno-hip-new-launch-api",
        "-fuse-cuid=none", "-Xclang", "-aux-triple", "-Xclang", "riscv64-unknown-elf", "-Xclang",
        "-fcuda-include-gpubinary", "-Xclang", kernel_file, "-Xclang",
        "-ffloat16-excess-precision=none");
    add_language_flags(&command, u);
    start_compiling(u, PASS_HOST, &command);
}

/* What these libraries of the vendor's offer is in our runtime and headers. */
static bool names_vendor_library(const char *word) {
    static const char *const names[] = {
#define LIBRARY(name) "-l" #name,
#include "sdk/cmake/libraries.def"
#undef LIBRARY
    };
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (strcmp(word, names[i]) == 0)
            return true;
    return false;
}

void link_host(const options *o, const unit *units, const char *output) {
    words command = {0};
    ADD(&command, KERNEL_CLANG, "--driver-mode=g++", "--ld-path=" KERNEL_LLD, "-Wl,--threads=1",
        "-Wno-unused-command-line-argument", "-o", output);
    if (o->is_shared)
        ADD(&command, "-shared");
    add_words(&command, &o->host_flags);
    for (const input *in = o->inputs; in < o->inputs + o->input_count; in++) {
        if (in->language != LANGUAGE_NONE)
            ADD(&command, units++->passes[PASS_HOST].object);
        else if (!names_vendor_library(in->text))
            ADD(&command, in->text);
    }
    ADD(&command, "-L", library_folder(), "-laicsim_acl", "-Xlinker", "-rpath", "-Xlinker",
        library_folder());
    start(&command);
    finish();
}
