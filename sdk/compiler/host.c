#include "sdk/compiler/host.h"

#include "sdk/compiler/device.h"
#include "sdk/compiler/dialect/launch_stubs.h"
#include "sdk/compiler/objects.h"
#include "sdk/compiler/places.h"
#include "sdk/compiler/process.h"
#include "sdk/compiler/separate.h"
#include "sdk/compiler/vendor_tiling.h"

static const char *host_optimisation(const options *o) {
    return o->optimisation ? o->optimisation : "-O0";
}

static aic_words c_compiler(const options *o) {
    aic_words command = {0};
    ADD(&command, KERNEL_CLANG, "-fno-caret-diagnostics", "-fPIC", "-fsigned-char",
        "-ffp-contract=off", host_optimisation(o));
    ADD_ALL(&command, o->toolchain_flags);
    ADD_ALL(&command, o->host_flags);
    return command;
}

/* Clang's own driver would also compile HIP for a GPU, so this goes straight to its front end. */
static aic_words ascend_c_compiler(const options *o) {
    aic_words command = front_end();
    ADD(&command, "-triple", HOST_TRIPLE, "-aux-triple", "riscv64-unknown-elf",
        "-mrelocation-model", "pic", "-pic-level", "2", "-funwind-tables=2",
        "-mconstructor-aliases", "-fcxx-exceptions", "-fexceptions", host_optimisation(o));
    /* Some programs set a tiling value only under __NPU_ARCH__, which the host lacks, and read it.
     */
    ADD(&command, "-ftrivial-auto-var-init=zero");
    for (size_t i = 0; i < o->host_flags.count; i++) {
        const char *flag = o->host_flags.items[i];
        if (aic_starts_with(flag, "-fvisibility"))
            ADD(&command, flag);
        else if (aic_starts_with(flag, "-g") && !aic_ends_with(flag, "0"))
            ADD(&command, "-debug-info-kind=constructor", "-dwarf-version=4");
    }
    return command;
}

static const char *device_code_of(unit *u) {
    if (u->options->defers_device_link && !u->options->checks_only)
        return build_deferred_code(u);
    return rewritten(u, PASS_HOST)->found.has_kernels ? build_kernel_file(u, 1) : "/dev/null";
}

static void write_launch_headers(const unit *u) {
    const unit_pass *host = &u->passes[PASS_HOST];
    for (size_t i = 0; i < host->found.launch_stubs.count; i++) {
        const char *name = host->found.launch_stubs.items[i];
        size_t bytes;
        const char *types = read_section(host->object, format(".aic.launch.%s", name), &bytes);
        write_launch_header(u->options->launch_headers, name, types, bytes);
    }
}

/* Clang's HIP mode makes the launch stubs, and code that registers the kernel file. */
void make_host_objects(unit *units, size_t count) {
    compilation *all = allocate(count * sizeof *all);
    for (size_t i = 0; i < count; i++)
        start_preprocessing(&units[i], PASS_HOST);
    for (size_t i = 0; i < count; i++) {
        unit *u = &units[i];
        all[i] = (compilation){u, PASS_HOST,
                               u->is_c ? c_compiler(u->options) : ascend_c_compiler(u->options),
                               .is_front_end = !u->is_c};
        if (!u->is_c)
            ADD(&all[i].late, "-fcuda-include-gpubinary", device_code_of(u));
    }
    compile_all(all, count);
    for (size_t i = 0; i < count && !units->options->checks_only; i++)
        write_launch_headers(&units[i]);
}

/* What these libraries of the vendor's offer is in our runtime and headers. */
static bool names_vendor_library(const char *word) {
    static const char *const names[] = {
#define LIBRARY(name) "-l" #name,
#include "sdk/compiler/cmake/libraries.def"
#undef LIBRARY
    };
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (strcmp(word, names[i]) == 0)
            return true;
    return false;
}

void link_host(const options *o, const unit *units, const char *output) {
    aic_words command = {0};
    ADD(&command, KERNEL_CLANG, "--driver-mode=g++", format("--ld-path=%s", KERNEL_LLD),
        "-Wl,--threads=1", "-Wno-unused-command-line-argument", "-o", output);
    if (o->is_shared)
        ADD(&command, "-shared");
    ADD_ALL(&command, o->toolchain_flags);
    ADD_ALL(&command, o->host_flags);
    aic_words inputs = {0};
    for (const input *in = o->inputs; in < o->inputs + o->input_count; in++) {
        if (in->language != LANGUAGE_NONE)
            ADD(&inputs, units++->passes[PASS_HOST].object);
        else if (!names_vendor_library(in->text))
            ADD(&inputs, in->text);
    }
    const char *linked_kernels = link_deferred_code(o, &inputs);
    if (linked_kernels)
        ADD(&command, "-fPIC", "-x", "c", linked_kernels, "-x", "none");
    add_vendor_tiling(o, &inputs);
    ADD_ALL(&command, inputs);
    ADD(&command, "-L", library_folder(), "-laicsim_acl", "-Xlinker", "-rpath", "-Xlinker",
        library_folder());
    finish(start(command));
}
