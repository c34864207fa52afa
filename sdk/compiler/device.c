#include "sdk/compiler/device.h"

#include "sdk/compiler/places.h"
#include "sdk/compiler/process.h"

/* Instructions are inline assembly with constant operands, which needs inlining to have run. */
static const char *device_optimisation(const options *o) {
    const char *given = o->optimisation ? o->optimisation : "-O2";
    return strcmp(given, "-O0") == 0 || strcmp(given, "-Og") == 0 ? "-O1" : given;
}

static void add_target(words *command, const architecture *arch) {
    static const char *const features[] = {"+m",
                                           "+f",
                                           "+d",
                                           "+zfh",
                                           "+zfbfmin",
                                           "+zba",
                                           "+zbb",
                                           "+zbs",
                                           "+zicond",
                                           "-relax",
                                           "+unaligned-scalar-mem"};
    ADD(command, "-triple", "riscv64-unknown-elf", "-target-abi", "lp64");
    for (size_t i = 0; i < sizeof features / sizeof *features; i++)
        ADD(command, "-target-feature", features[i]);
    /* Without -no-implicit-float, copies of ordinary structs would use vector registers. */
    if (arch->has_vector_registers)
        ADD(command, "-target-feature", "+zve32x", "-target-feature", "+zvl2048b",
            "-mvscale-min=32", "-mvscale-max=32", "-no-implicit-float");
}

words device_compiler(const options *o) {
    words command = front_end(o);
    add_target(&command, o->arch);
    /* Address 0 is the start of UB, and kernels view one buffer as many types. */
    ADD(&command, device_optimisation(o), "-mrelocation-model", "static", "-ffunction-sections",
        "-fdata-sections", "-fno-delete-null-pointer-checks", "-relaxed-aliasing",
        "-fno-threadsafe-statics");
    /* The vendor's compiler inlines all that it can, and scalar time is simulated time. */
    ADD(&command, "-mllvm", "-inline-threshold=1000", "-mllvm", "-inlinehint-threshold=2000");
    /* Every path is recorded in full, since libdw does not join folders to the working one. The
     * last map that matches wins. */
    ADD(&command, "-fdebug-compilation-dir=/", format("-fdebug-prefix-map==%s/", working_folder()),
        "-fdebug-prefix-map=/=/");
    /* Findings are traced to the user's line through the chain of calls. */
    ADD(&command, "-fno-optimize-sibling-calls", "-debug-info-kind=constructor", "-dwarf-version=5",
        "-mllvm", "-generate-arange-section",
        format("-fdebug-prefix-map=%s/sdk/=<aicsim>/sdk/", data_folder()),
        format("-fdebug-prefix-map=%s/isa/=<aicsim>/isa/", data_folder()));
    if (o->vendor_headers) {
        ADD(&command,
            format("-fdebug-prefix-map=%s/include/=<aicsim>/sdk/vendor/include/",
                   o->vendor_headers),
            format("-fdebug-prefix-map=%s/impl/=<aicsim>/sdk/vendor/impl/", o->vendor_headers));
    }
    return command;
}

void start_device_pass(unit *u, pass p) {
    words command = device_compiler(u->options);
    ADD(&command, "-main-file-name", u->path);
    if (!u->is_c)
        ADD(&command, "-fcuda-is-device", "-aux-triple", HOST_TRIPLE, "-fcxx-exceptions",
            "-fexceptions", "-fvisibility=hidden");
    start_compiling(u, p, &command);
}

static bool is_cube_word(const token *t) {
    bool is_position = is(t - 1, "::") && IS_ANY(t, "A1", "A2", "B1", "B2", "C1", "C2", "CO1",
                                                 "CO2", "TSCM", "L1", "L0A", "L0B", "L0C", "AIC");
    return is_position ||
           IS_ANY(t, "__cbuf__", "__ca__", "__cb__", "__cc__", "AIC_HAS_CUBE_UNIT") ||
           starts_with(t->text, "KERNEL_TYPE_MIX_AIC") || is(t, "KERNEL_TYPE_AIC_ONLY") ||
           starts_with(t->text, "Matmul") || starts_with(t->text, "Mmad") ||
           starts_with(t->text, "Conv") || starts_with(t->text, "asc_mmad");
}

static bool is_vector_position(const token *t) {
    return IS_ANY(t, "VECIN", "VECOUT", "VECCALC");
}

static bool user_writes(unit *u, bool (*is_wanted)(const token *)) {
    const token_list *tokens = preprocessed(u, PASS_CUBE);
    const char *ours = format("%s/sdk/", data_folder());
    for (const token *t = tokens->first; t < tokens->end; t++)
        if (t->kind == TOKEN_WORD && is_wanted(t) && !starts_with(t->file->path, ours) &&
            !(u->options->vendor_headers && t->file->is_library))
            return true;
    return false;
}

/* A job may name any core for a kernel that needs none; a launch from the host cannot. Otherwise
 * the text decides. That saves a pass, and a copy whose tensor's position is known only at run time
 * does not make the kernel look like a mix. */
static bool may_run_on_cube(unit *u) {
    return user_writes(u, is_cube_word) ||
           (!u->is_launched_by_host && !user_writes(u, is_vector_position));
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
        is_needed |= found->is_needed[p] ||
                     (found->has_open_kernels && (p == PASS_VECTOR || may_run_on_cube(&units[i])));
    }
    aicsim_cores other = p == PASS_CUBE ? AICSIM_CORES_VECTOR : AICSIM_CORES_CUBE;
    return has_kernels ? is_needed : o->cores != other;
}

const char *build_kernel_file(unit *units, size_t count) {
    bool is_needed[] = {[PASS_VECTOR] = needs_pass(units, count, PASS_VECTOR),
                        [PASS_CUBE] = needs_pass(units, count, PASS_CUBE)};
    for (pass p = PASS_VECTOR; p <= PASS_CUBE; p++)
        for (size_t i = 0; is_needed[p] && i < count; i++)
            rewritten(&units[i], p);
    for (pass p = PASS_VECTOR; p <= PASS_CUBE; p++)
        for (size_t i = 0; is_needed[p] && i < count; i++)
            start_device_pass(&units[i], p);
    finish();
    if (units->options->checks_only)
        return "/dev/null";

    words objects[DEVICE_PASS_COUNT] = {0};
    for (pass p = PASS_VECTOR; p <= PASS_CUBE; p++)
        for (size_t i = 0; is_needed[p] && i < count; i++)
            ADD(&objects[p], units[i].passes[p].object);
    return link_kernel_file(units->options, objects);
}
