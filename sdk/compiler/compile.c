#include "sdk/compiler/compile.h"

#include "sdk/compiler/dialect/diagnostics.h"
#include "sdk/compiler/messages.h"
#include "sdk/compiler/precompiled.h"
#include "sim/util/digest.h"

typedef struct {
    const compilation *what;
    aic_words command;
    precompiled headers;
    step *compiler; /* NULL while it is still to run */
    step *clearest; /* the failure with the fewest errors */
    const char *first_failure;
} attempt;

aic_words front_end(void) {
    aic_words command = {0};
    /* Clang would quote the rewritten line, so pass_on_messages quotes the user's. */
    ADD(&command, KERNEL_CLANG, "-cc1", "-disable-free", "-disable-llvm-verifier",
        "-discard-value-names", "-fgnuc-version=4.2.1", "-fno-caret-diagnostics",
        "-ffp-contract=off", "-ffloat16-excess-precision=none");
    return command;
}

static unit_pass *state_of(const attempt *a) {
    return &a->what->unit->passes[a->what->pass];
}

static void prepare(attempt *a) {
    unit *u = a->what->unit;
    const unit_pass *state = rewritten(u, a->what->pass);
    a->command = (aic_words){0};
    ADD_ALL(&a->command, a->what->command);
    add_language_flags(&a->command, u);
    /* The rewrites leave things unused that the user does use. */
    if (state->found.has_dropped_code)
        ADD(&a->command, "-Wno-unused");
    if (!u->is_c || state->found.has_dropped_code)
        ADD(&a->command, "-Wno-unused-parameter");
    /* The simulator finds where the threads of a warp meet again by following branches. */
    if (state->found.has_threads)
        ADD(&a->command, "-fno-jump-tables");
    ADD(&a->command, "-x", u->is_c ? "cpp-output" : "hip-cpp-output");
    a->headers = (precompiled){0};
    if (a->what->is_front_end)
        a->headers = start_precompiling(a->command, &state->tokens);
}

static void start_compiler(attempt *a) {
    const unit *u = a->what->unit;
    unit_pass *state = state_of(a);
    aic_words command = {0};
    ADD_ALL(&command, a->command);
    ADD_ALL(&command, a->what->late);
    const char *rest = write_rest(&a->headers, &state->tokens, &command);
    const char *limit = u->options->error_limit;
    if (a->what->is_front_end)
        ADD(&command, "-ferror-limit", limit ? limit : "19");
    /* HIP defines a global symbol with this in its name. */
    if (!u->is_c)
        ADD(&command, format("-cuid=%s", aic_file_digest(&driver_pool, state->preprocessed)));
    const char *action = a->what->is_front_end ? "-emit-obj" : "-c";
    state->object = scratch_file(".o");
    ADD(&command, u->options->checks_only ? "-fsyntax-only" : action, rest, "-o", state->object);
    a->compiler = start(command);
}

static void wait_for(attempt *a) {
    if (succeeds(a->compiler) || !discard_if_damaged(&a->headers, messages_of(a->compiler)))
        return;
    start_compiler(a);
    succeeds(a->compiler);
}

/* The vector pass comes first, so it has succeeded if the cube's is the one to fail. */
static void give_up(const attempt *a, const token *tested) {
    pass_on_messages(messages_of(a->clearest));
    if (tested)
        explain_tested_qualifier(tested);
    if (a->what->pass == PASS_CUBE && state_of(a)->found.has_open_kernels)
        fputs("aicsim-cc: note: this is the pass for cube cores, which a kernel has unless it is "
              "marked __vector__\n",
              stderr);
    finish(a->clearest);
}

/* Changes the unit's facts so that another attempt may succeed, or else exits. */
static void learn_from_failure(attempt *a) {
    file_facts *facts = &a->what->unit->facts;
    const unit_pass *state = state_of(a);
    const char *messages = messages_of(a->compiler);
    if (learn_facts(facts, &state->tokens, messages) || facts->count > state->facts_used.count)
        return;
    if (!a->clearest || count_errors(messages) < count_errors(messages_of(a->clearest)))
        a->clearest = a->compiler;
    typing looser = looser_typing(state->facts_used.typing, messages);
    if (looser == state->facts_used.typing ||
        aic_words_have(a->what->unit->options->warning_flags, "-Werror=address-spaces"))
        give_up(a, NULL);
    const token *tested = tested_qualifier(&state->tokens, looser);
    if (tested)
        give_up(a, tested);
    if (looser > facts->typing)
        facts->typing = looser;
    a->first_failure = messages;
}

static bool is_outdated(const attempt *a) {
    const file_facts *now = &a->what->unit->facts, *then = &state_of(a)->facts_used;
    return !a->compiler || now->count != then->count || now->typing != then->typing;
}

/* Returns whether there was anything to run. */
static bool run_round(attempt *attempts, size_t count) {
    bool has_run = false;
    for (attempt *a = attempts; a < attempts + count; a++) {
        if (is_outdated(a)) {
            a->compiler = NULL;
            prepare(a);
            has_run = true;
        }
    }
    for (attempt *a = attempts; a < attempts + count; a++)
        if (!a->compiler)
            start_compiler(a);
    for (attempt *a = attempts; a < attempts + count; a++) {
        wait_for(a);
        if (!succeeds(a->compiler))
            learn_from_failure(a);
    }
    return has_run;
}

void compile_all(const compilation *all, size_t count) {
    attempt *attempts = allocate(count * sizeof *attempts);
    for (size_t i = 0; i < count; i++)
        attempts[i].what = &all[i];
    while (run_round(attempts, count))
        continue;
    for (const attempt *a = attempts; a < attempts + count; a++) {
        if (a->first_failure)
            explain_typing(a->what->unit->facts.typing, a->first_failure,
                           a->what->unit->options->warning_flags);
        finish(a->compiler);
    }
}
