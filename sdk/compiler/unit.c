#include "sdk/compiler/unit.h"

#include "sdk/compiler/places.h"

#include <unistd.h>

/* What the vendor's compiler keeps at the end of UB, unless an option gives it back. */
#define STACK_UB_BYTES 6144
#define LIBRARY_UB_BYTES 2048

static void add_guest_c_flags(aic_words *command, const architecture *arch) {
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

void add_language_flags(aic_words *command, const unit *u) {
    /* The first two would be about the expansion of macros. */
    ADD(command, standard_of(u), "-Wno-parentheses-equality", "-Wno-unused-value",
        "-Wno-c++11-narrowing", "-Wno-unknown-attributes", "-Wno-ignored-attributes",
        "-Wno-cuda-compat", "-Wno-c++20-extensions", "-Wno-pass-failed",
        "-Wno-missing-template-arg-list-after-template-kw",
        "-Wno-alias-template-in-declaration-name");
    ADD_ALL(command, u->options->warning_flags);
    ADD(command, "-Wno-unknown-warning-option", "-Wno-unused-command-line-argument");
}

static void add_include_folders(aic_words *command, const options *o) {
    static const char *const vendor_folders[] = {
        "",      "/include",        "/include/basic_api", "/include/adv_api", "/include/simt_api",
        "/impl", "/impl/basic_api", "/impl/adv_api",      "/impl/simt_api",   NULL};
    if (o->vendor_headers)
        ADD(command, "-isystem", format("%s/sdk/include/vendor", data_folder()), "-isystem",
            format("%s/vendor", toolkit_folder()));
    for (const char *const *folder = vendor_folders; o->vendor_headers && *folder; folder++)
        ADD(command, "-isystem", format("%s%s", o->vendor_headers, *folder));
    ADD(command, "-isystem", format("%s/sdk/include", data_folder()), "-isystem", data_folder());
    /* This has the vendor's host classes too, for which ours stand in. */
    if (o->vendor_headers)
        ADD(command, "-isystem", format("%s/include/utils", o->vendor_headers),
            "-D__AICSIM_VENDOR_HEADERS__");
    /* As system folders, these come last even if a project names them with -I. */
    ADD(command, "-isystem", format("%s/include", toolkit_folder()), "-isystem",
        format("%s/asc", toolkit_folder()));
}

static void add_dialect_flags(aic_words *command, const unit *u, pass p) {
    const options *o = u->options;
    ADD(command, "-D__AICSIM__", format("-DAIC_ARCH=%u", o->arch->number));
    if (p != PASS_HOST)
        ADD(command, "-DAIC_DEVICE_PASS");
    if (p != PASS_HOST && o->arch->has_separate_cores)
        ADD(command, p == PASS_CUBE ? "-DAIC_CUBE_PASS" : "-DAIC_VECTOR_PASS");
    if (u->is_linked_with_others)
        ADD(command, "-DAIC_SEVERAL_FILES");
    if (o->frees_stack_ub || o->frees_library_ub)
        ADD(command, format("-DAIC_UB_GIVEN_BACK=%u", o->frees_stack_ub * STACK_UB_BYTES +
                                                          o->frees_library_ub * LIBRARY_UB_BYTES));
    if (!o->auto_sync)
        ADD(command, "-DAIC_TENSOR_FLAGS=0");
    add_include_folders(command, o);
    ADD(command, "-include", "prelude/dialect.h");
}

/* Ascend C is preprocessed as the host's C++ in every pass, since it uses the host's headers. */
void start_preprocessing(unit *u, pass p) {
    unit_pass *state = &u->passes[p];
    if (state->preprocessor)
        return;
    const options *o = u->options;
    aic_words command = {0};
    ADD(&command, KERNEL_CLANG, "-E", "-fno-temp-file");
    ADD_ALL(&command, o->toolchain_flags);
    if (u->is_c && p != PASS_HOST)
        add_guest_c_flags(&command, o->arch);
    if (!u->is_c)
        ADD(&command, "-D__HIP__", "-fsigned-char");
    if (!u->is_c && p != PASS_HOST)
        ADD(&command, "-D__HIP_DEVICE_COMPILE__", "-D__riscv");
    ADD_ALL(&command, p == PASS_HOST ? o->host_flags : o->device_preprocessor_flags);
    add_language_flags(&command, u);
    add_dialect_flags(&command, u, p);
    ADD_ALL(&command, o->preprocessor_flags);
    /* Clang removes its output after an error, so has_main reads it by a second name. */
    const char *output = scratch_file(".pre");
    state->preprocessed = scratch_file(".pre");
    write_file(output, "", 0);
    if (link(output, state->preprocessed) != 0)
        state->preprocessed = output;
    ADD(&command, "-x", u->is_c ? "c" : "c++", u->path, "-o", output);
    state->preprocessor = start(command);
}

static const token_list *tokens_of(unit_pass *state) {
    if (!state->tokens.text)
        state->tokens = read_tokens(state->preprocessed);
    return &state->tokens;
}

/* A bare kernel need not preprocess for the host without errors. */
bool has_main(unit *u) {
    unit_pass *host = &u->passes[PASS_HOST];
    start_preprocessing(u, PASS_HOST);
    if (!u->is_c)
        start_preprocessing(u, first_device_pass(u));
    if (!succeeds(host->preprocessor) && access(host->preprocessed, R_OK) != 0)
        return false;
    return defines_main(tokens_of(host));
}

unit_pass *rewritten(unit *u, pass p) {
    if (u->options->is_simt) /* where any pointer may point into any memory */
        u->facts.typing = TYPES_NONE;
    unit_pass *state = &u->passes[p];
    if (state->is_rewritten && state->facts_used.count == u->facts.count &&
        state->facts_used.typing == u->facts.typing)
        return state;
    start_preprocessing(u, p);
    finish(state->preprocessor);
    if (state->is_rewritten)
        state->tokens.text = NULL;
    state->is_rewritten = true;
    state->facts_used = u->facts;
    state->found = (rewriter){.pass = p,
                              .is_c = u->is_c,
                              .has_separate_cores = u->options->arch->has_separate_cores,
                              .has_vector_registers = u->options->arch->has_vector_registers,
                              .writes_launch_stubs = u->options->launch_headers != NULL,
                              .is_simt = u->options->is_simt,
                              .default_cores = u->options->cores,
                              .facts = &state->facts_used};
    rewrite(&state->found, tokens_of(state));
    return state;
}

pass first_device_pass(const unit *u) {
    const options *o = u->options;
    return o->arch->has_separate_cores && o->cores == AICSIM_CORES_CUBE ? PASS_CUBE : PASS_VECTOR;
}
