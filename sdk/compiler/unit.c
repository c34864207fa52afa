#include "sdk/compiler/unit.h"

#include "sdk/compiler/places.h"
#include "sdk/compiler/process.h"

static void add_guest_c_flags(words *command, const architecture *arch) {
    ADD(command, "--target=riscv64-unknown-elf", "-mabi=lp64", "-ffreestanding", "-fsigned-char",
        format("-march=rv64imfd_zfh_zfbfmin_zba_zbb_zbs_zicond%s",
               arch->has_vector_registers ? "_zve32x_zvl2048b" : ""),
        "-nostdlibinc", "-isystem", format("%s/sdk/include/libc", data_folder()));
    if (arch->has_vector_registers)
        ADD(command, "-mrvv-vector-bits=2048");
}

static const char *standard_of(const unit *u) {
    const char *given = u->options->standard;
    if (u->is_c)
        return given && !strstr(given, "++") ? given : "-std=gnu11";
    /* Our headers need C++17, which also takes what was written for older standards. */
    return given && strstr(given, "++2") ? given : "-std=gnu++17";
}

static void add_language_flags(words *command, const unit *u) {
    /* The first two would be about the expansion of macros. */
    ADD(command, standard_of(u), "-Wno-parentheses-equality", "-Wno-unused-value",
        "-Wno-c++11-narrowing", "-Wno-unknown-attributes", "-Wno-ignored-attributes",
        "-Wno-cuda-compat", "-Wno-c++20-extensions", "-Wno-pass-failed",
        "-Wno-missing-template-arg-list-after-template-kw");
    add_words(command, &u->options->warning_flags);
    ADD(command, "-Wno-unknown-warning-option", "-Wno-unused-command-line-argument");
}

static void add_include_folders(words *command, const options *o) {
    static const char *const vendor_folders[] = {
        "",      "/include",        "/include/basic_api", "/include/adv_api", "/include/simt_api",
        "/impl", "/impl/basic_api", "/impl/adv_api",      "/impl/simt_api",   NULL};
    if (o->vendor_headers)
        ADD(command, "-isystem", format("%s/sdk/include/vendor", data_folder()));
    for (const char *const *folder = vendor_folders; o->vendor_headers && *folder; folder++)
        ADD(command, "-isystem", format("%s%s", o->vendor_headers, *folder));
    ADD(command, "-isystem", format("%s/sdk/include", data_folder()), "-isystem", data_folder());
    /* This has the vendor's host classes too, for which ours stand in. */
    if (o->vendor_headers)
        ADD(command, "-isystem", format("%s/include/utils", o->vendor_headers),
            "-D__AICSIM_VENDOR_HEADERS__");
    ADD(command, "-isystem", format("%s/include", toolkit_folder()));
}

static void add_dialect_flags(words *command, const unit *u, pass p) {
    const options *o = u->options;
    ADD(command, "-D__AICSIM__", format("-DAIC_ARCH=%u", o->arch->number));
    if (p != PASS_HOST)
        ADD(command, "-DAIC_DEVICE_PASS");
    if (p != PASS_HOST && o->arch->has_separate_cores)
        ADD(command, p == PASS_CUBE ? "-DAIC_CUBE_PASS" : "-DAIC_VECTOR_PASS");
    if (!o->auto_sync)
        ADD(command, "-DAIC_TENSOR_FLAGS=0");
    add_include_folders(command, o);
    ADD(command, "-include", "aicsim/dialect.h");
}

/* Ascend C is preprocessed as the host's C++ in every pass, since it uses the host's headers. */
void start_preprocessing(unit *u, pass p) {
    unit_pass *state = &u->passes[p];
    if (state->preprocessed)
        return;
    state->preprocessed = scratch_file(".pre");
    words command = {0};
    ADD(&command, KERNEL_CLANG, "-E");
    add_words(&command, &u->options->toolchain_flags);
    if (u->is_c && p != PASS_HOST) {
        add_guest_c_flags(&command, u->options->arch);
    } else if (!u->is_c) {
        ADD(&command, "-D__HIP__", "-fsigned-char");
        if (p != PASS_HOST)
            ADD(&command, "-D__HIP_DEVICE_COMPILE__", "-D__riscv");
    }
    add_words(&command,
              p == PASS_HOST ? &u->options->host_flags : &u->options->device_preprocessor_flags);
    add_language_flags(&command, u);
    add_dialect_flags(&command, u, p);
    add_words(&command, &u->options->preprocessor_flags);
    ADD(&command, "-x", u->is_c ? "c" : "c++", u->path, "-o", state->preprocessed);
    start(&command);
}

const token_list *preprocessed(unit *u, pass p) {
    unit_pass *state = &u->passes[p];
    if (!state->tokens.text) {
        start_preprocessing(u, p);
        finish();
        state->tokens = read_tokens(state->preprocessed);
    }
    return &state->tokens;
}

unit_pass *rewritten(unit *u, pass p) {
    unit_pass *state = &u->passes[p];
    if (state->is_rewritten)
        return state;
    state->is_rewritten = true;
    preprocessed(u, p);
    state->found = (rewriter){.pass = p,
                              .is_c = u->is_c,
                              .has_separate_cores = u->options->arch->has_separate_cores,
                              .has_vector_registers = u->options->arch->has_vector_registers,
                              .default_cores = u->options->cores,
                              .launch_headers = u->options->launch_headers};
    rewrite(&state->found, &state->tokens);
    return state;
}

words front_end(const options *o) {
    words command = {0};
    /* Clang would quote the rewritten line, so pass_on_messages quotes the user's. */
    ADD(&command, KERNEL_CLANG, "-cc1", o->checks_only ? "-fsyntax-only" : "-emit-obj",
        "-disable-free", "-disable-llvm-verifier", "-discard-value-names", "-fgnuc-version=4.2.1",
        "-ferror-limit", "19", "-fno-caret-diagnostics", "-fno-show-column", "-ffp-contract=off",
        "-ffloat16-excess-precision=none");
    return command;
}

void start_compiling(unit *u, pass p, words *command) {
    unit_pass *state = rewritten(u, p);
    const char *path = scratch_file(".i");
    FILE *text = create_file(path);
    write_tokens(text, &state->tokens, state->tokens.first, state->tokens.end);
    fputc('\n', text);
    close_file(text, path);
    state->object = scratch_file(".o");
    add_language_flags(command, u);
    /* The rewrites leave things unused that the user does use. */
    if (state->found.has_dropped_code)
        ADD(command, "-Wno-unused");
    if (state->found.has_dropped_code || (state->found.has_kernels && !u->is_c))
        ADD(command, "-Wno-unused-parameter");
    /* HIP defines a global symbol with this in its name. */
    if (!u->is_c)
        ADD(command, format("-cuid=%zx", hash(state->tokens.text, strlen(state->tokens.text))));
    if (u->options->checks_only)
        ADD(command, "-fsyntax-only");
    ADD(command, "-x", u->is_c ? "cpp-output" : "hip-cpp-output", path, "-o", state->object);
    start(command);
}

pass first_device_pass(const unit *u) {
    const options *o = u->options;
    return o->arch->has_separate_cores && o->cores == AICSIM_CORES_CUBE ? PASS_CUBE : PASS_VECTOR;
}
