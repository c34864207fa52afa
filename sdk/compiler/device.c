#include "sdk/compiler/device.h"

#include "sdk/compiler/places.h"
#include "sdk/compiler/process.h"

/* Instructions are inline assembly with constant operands, which needs inlining to have run. */
static const char *device_optimisation(const options *o) {
    const char *given = o->optimisation ? o->optimisation : "-O2";
    return strcmp(given, "-O0") == 0 || strcmp(given, "-Og") == 0 ? "-O1" : given;
}

static void add_target(aic_words *command, const options *o) {
    static const char *const features[] = {"+m",   "+f",   "+d",   "+zfh",    "+zfbfmin",
                                           "+zba", "+zbb", "+zbs", "+zicond", "-relax"};
    ADD(command, "-triple", "riscv64-unknown-elf", "-target-abi", "lp64");
    for (size_t i = 0; i < sizeof features / sizeof *features; i++)
        ADD(command, "-target-feature", features[i]);
    /* A thread moves no more at once than a type's alignment allows. */
    if (!o->is_simt)
        ADD(command, "-target-feature", "+unaligned-scalar-mem");
    /* Without -no-implicit-float, copies of ordinary structs would use vector registers. */
    if (o->arch->has_vector_registers)
        ADD(command, "-target-feature", "+zve32x", "-target-feature", "+zvl2048b",
            "-mvscale-min=32", "-mvscale-max=32", "-no-implicit-float");
}

compilation device_compilation(const options *o) {
    aic_words command = front_end();
    add_target(&command, o);
    /* Address 0 is the start of UB, and kernels view one buffer as many types. */
    ADD(&command, device_optimisation(o), "-mrelocation-model", "static", "-ffunction-sections",
        "-fdata-sections", "-fno-delete-null-pointer-checks", "-relaxed-aliasing",
        "-fno-threadsafe-statics");
    /* The vendor's compiler inlines all that it can, and scalar time is simulated time. */
    ADD(&command, "-mllvm", "-inline-threshold=1000", "-mllvm", "-inlinehint-threshold=2000");
    /* Findings are traced to the user's line through the chain of calls. */
    ADD(&command, "-fno-optimize-sibling-calls", "-debug-info-kind=constructor", "-dwarf-version=5",
        "-mllvm", "-generate-arange-section", "-fdebug-compilation-dir=/");
    return (compilation){.command = command, .is_front_end = true};
}

/* The last map that matches wins. */
void add_debug_paths(aic_words *command, const options *o) {
    ADD(command, "-fdebug-prefix-map=/=/",
        format("-fdebug-prefix-map=%s/sdk/=<aicsim>/sdk/", data_folder()),
        format("-fdebug-prefix-map=%s/isa/=<aicsim>/isa/", data_folder()));
    if (o->vendor_headers)
        ADD(command,
            format("-fdebug-prefix-map=%s/include/=<aicsim>/sdk/vendor/include/",
                   o->vendor_headers),
            format("-fdebug-prefix-map=%s/impl/=<aicsim>/sdk/vendor/impl/", o->vendor_headers));
}

compilation device_pass(unit *u, pass p) {
    compilation c = device_compilation(u->options);
    c.unit = u;
    c.pass = p;
    if (!u->is_c)
        ADD(&c.command, "-fcuda-is-device", "-aux-triple", HOST_TRIPLE, "-fcxx-exceptions",
            "-fexceptions", "-fvisibility=hidden");
    /* Every path is recorded in full, since libdw does not join folders to the working one. */
    ADD(&c.late, "-main-file-name", aic_absolute_path(&driver_pool, u->path),
        format("-fdebug-prefix-map==%s/", working_folder()));
    add_debug_paths(&c.late, u->options);
    return c;
}

/* A function that is not marked as a kernel may be run on any core. */
static bool needs_pass(unit *units, size_t count, pass p) {
    const options *o = units->options;
    if (!o->arch->has_separate_cores)
        return p == PASS_VECTOR;
    bool has_kernels = false, is_needed = false;
    for (size_t i = 0; i < count; i++) {
        const rewriter *found = &rewritten(&units[i], first_device_pass(&units[i]))->found;
        has_kernels |= found->has_kernels;
        is_needed |= found->is_needed[p];
    }
    aicsim_cores other = p == PASS_CUBE ? AICSIM_CORES_VECTOR : AICSIM_CORES_CUBE;
    return has_kernels ? is_needed : o->cores != other;
}

const char *build_kernel_file(unit *units, size_t count) {
    for (size_t i = 0; i < count; i++)
        start_preprocessing(&units[i], first_device_pass(&units[i]));
    compilation *all = allocate(DEVICE_PASS_COUNT * count * sizeof *all), *end = all;
    for (pass p = 0; p < DEVICE_PASS_COUNT; p++) {
        for (size_t i = 0, needed = needs_pass(units, count, p) ? count : 0; i < needed; i++) {
            start_preprocessing(&units[i], p);
            *end++ = device_pass(&units[i], p);
        }
    }
    compile_all(all, end - all);
    if (units->options->checks_only)
        return "/dev/null";

    aic_words objects[DEVICE_PASS_COUNT] = {0};
    for (const compilation *c = all; c < end; c++)
        ADD(&objects[c->pass], c->unit->passes[c->pass].object);
    return link_kernel_file(units->options, objects);
}
