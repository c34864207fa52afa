#include "sim/job/operator/project/host_program.h"

#include "sim/job/build/cache.h"
#include "sim/job/operator/project/includes.h"
#include "sim/job/operator/project/symbols.h"
#include "sim/util/error.h"
#include "sim/util/paths.h"
#include "sim/util/places.h"
#include "sim/util/process.h"
#include "sim/util/threads.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#define MAX_LINKS 12
#define USUAL_SECONDS 20

typedef struct {
    aic_compilation compilation, with_gcc;
    aic_pool pool;
    aic_words files;
    const char *object, *said;
    aicsim_error error;
} unit;

typedef struct {
    unit *units;
    size_t count;
    atomic_size_t next;
} batch;

static aic_compilation host_compilation(const aic_host_build *build, bool is_gcc) {
    aic_pool *pool = build->repository->pool;
    char room[PATH_MAX];
    aic_compilation compilation = {
        .compiler = is_gcc ? "g++" : KERNEL_CLANG, .what = "the host code", .folder = "/"};
    AIC_WORDS_ADD(pool, &compilation.arguments, "-std=gnu++17", "-DAIC_OPERATOR_HOST", "-fPIE",
                  "-fsigned-char", "-ffp-contract=off", "-ffunction-sections", "-fdata-sections",
                  "-ftrivial-auto-var-init=zero", "-fstack-protector-strong");
    if (is_gcc)
        AIC_WORDS_ADD(pool, &compilation.arguments, "-w", "-Wfatal-errors");
    else
        AIC_WORDS_ADD(pool, &compilation.arguments, "-fno-strict-return", "-Wno-everything",
                      "-ferror-limit=5");
    AIC_WORDS_ADD(pool, &compilation.arguments, "-isystem", aic_our_headers(pool), "-idirafter",
                  aic_pool_text(pool, aic_data_folder(room)));
    return compilation;
}

/* Reading the C++ library's headers would be most of the time that a source takes. */
static const char *precompile_interface(aic_host_build *build, aicsim_error *error) {
    aic_pool *pool = build->repository->pool;
    aic_compilation compilation = host_compilation(build, false);
    compilation.diagnostics = build->diagnostics;
    compilation.main_file = "#include <operator/host.h>\n";
    AIC_WORDS_ADD(pool, &compilation.arguments, "-fpch-instantiate-templates", "-x", "c++-header");
    return aic_compile_file(&compilation, pool, &build->files, error);
}

static aic_words header_folders(const aic_host_build *build) {
    static const char *const in_common[] = {"include", "include/op_common",
                                            "include/op_common/op_host", "pkg_inc",
                                            "pkg_inc/op_common"};
    static const char *const in_root[] = {"", "common/inc", "common/include"};
    const aic_repository *repository = build->repository;
    aic_words folders = {0};
    aic_words_add_all(repository->pool, &folders, build->includes);
    for (size_t i = 0; i < repository->common.count; i++)
        for (size_t j = 0; j < sizeof in_common / sizeof *in_common; j++)
            aic_words_format(repository->pool, &folders, "%s%s", repository->common.items[i],
                             in_common[j]);
    for (size_t j = 0; j < sizeof in_root / sizeof *in_root; j++)
        aic_words_format(repository->pool, &folders, "%s%s", repository->root, in_root[j]);
    return folders;
}

static bool plan_unit(aic_host_build *build, const char *source, const char *interface, unit *u,
                      aicsim_error *error) {
    aic_pool *pool = build->repository->pool;
    aic_words arguments = {0};
    aic_words_add_all(pool, &arguments, build->options);
    AIC_WORDS_ADD(pool, &arguments, "-c", "-x", "c++", source);
    if (!aic_resolve_includes(build->repository, source, header_folders(build), &arguments,
                              &build->files, error))
        return false;
    u->compilation = host_compilation(build, false);
    u->with_gcc = host_compilation(build, true);
    /* The cache checks the precompiled header by its sources' contents, and clang would by date. */
    AIC_WORDS_ADD(pool, &u->compilation.arguments, "-include-pch", interface, "-Xclang",
                  "-fno-validate-pch");
    AIC_WORDS_ADD(pool, &u->with_gcc.arguments, "-include", "operator/host.h");
    aic_words_add_all(pool, &u->compilation.arguments, arguments);
    aic_words_add_all(pool, &u->with_gcc.arguments, arguments);
    return true;
}

/* Operators are written for GCC, which is slower than clang but takes more. If neither takes a
 * source, clang says why. */
static void compile_unit(unit *u) {
    char *said = NULL;
    size_t bytes;
    u->compilation.diagnostics = aic_required(open_memstream(&said, &bytes));
    u->object = aic_compile_file(&u->compilation, &u->pool, &u->files, &u->error);
    fclose(u->compilation.diagnostics);
    u->said = aic_pool_adopt(&u->pool, said);
    if (!u->object && !strstr(u->said, "file not found"))
        u->object = aic_compile_file(&u->with_gcc, &u->pool, &u->files, NULL);
}

static void *compile_units(void *context) {
    batch *b = context;
    for (size_t i; (i = b->next++) < b->count;)
        compile_unit(&b->units[i]);
    return NULL;
}

static void compile_in_parallel(batch *b) {
    pthread_t threads[AIC_MAX_THREADS];
    size_t started = 0;
    while (started + 1 < aic_usable_threads(0) && started + 1 < b->count &&
           pthread_create(&threads[started], NULL, compile_units, b) == 0)
        started++;
    compile_units(b);
    while (started)
        pthread_join(threads[--started], NULL);
}

static void suggest_common_code(const aic_host_build *build, aicsim_error *error) {
    if (error && strstr(error->message, "'nlohmann/"))
        aic_fail(error, "%s; the package nlohmann-json3-dev has it",
                 aic_pool_text(build->repository->pool, error->message));
    else if (error && !build->repository->common.count && strstr(error->message, "file not found"))
        aic_fail(
            error,
            "%s; if another repository has it, such as opbase, name that in AICSIM_OPERATOR_PATH",
            aic_pool_text(build->repository->pool, error->message));
}

static bool take_unit(aic_host_build *build, const unit *u, const char *source, bool is_guess,
                      aicsim_error *error) {
    aic_pool *pool = build->repository->pool;
    aic_words_add_all(pool, &build->files, u->files);
    if (u->object)
        aic_words_format(pool, &build->objects, "%s", u->object);
    else if (is_guess && build->diagnostics)
        fprintf(build->diagnostics, "note: %s is left out, since %s\n", source, u->error.message);
    else if (build->diagnostics)
        fputs(u->said, build->diagnostics);
    return u->object || is_guess || aic_fail(error, "%s", u->error.message);
}

bool aic_compile_host_sources(aic_host_build *build, aic_words sources, bool are_guesses,
                              aicsim_error *error) {
    aic_pool *pool = build->repository->pool;
    batch b = {.units = aic_pool_array(pool, sources.count, sizeof *b.units),
               .count = sources.count};
    const char *interface = precompile_interface(build, error);
    bool ok = interface != NULL;
    aic_words_add_all(pool, &build->sources, sources);
    for (size_t i = 0; ok && i < b.count; i++)
        ok = plan_unit(build, sources.items[i], interface, &b.units[i], error);
    if (!ok)
        return false;
    compile_in_parallel(&b);
    for (size_t i = 0; i < b.count; i++) {
        ok &= take_unit(build, &b.units[i], sources.items[i], are_guesses, ok ? error : NULL);
        aic_pool_free(&b.units[i].pool);
    }
    if (!ok)
        suggest_common_code(build, error);
    return ok;
}

/* What stays undefined is an error only if it is called. Later objects are common code, whose
 * registrations give way to the operator's own. */
static const char *link_once(aic_host_build *build, size_t own, const char *output,
                             aicsim_error *error) {
    aic_pool *pool = build->repository->pool;
    const char *libraries = aic_library_folder();
    aic_command command = {0};
    aic_process linker;
    AIC_WORDS_ADD(pool, &command.words, KERNEL_CLANG, "--driver-mode=g++", "--ld-path=" KERNEL_LLD,
                  "-pie", "-o", output,
                  "-Wl,--threads=1,--gc-sections,--allow-multiple-definition,--warn-unresolved-"
                  "symbols,-z,lazy,--error-limit=0");
    aic_words_add_all(pool, &command.words,
                      (aic_words){build->objects.items + own, build->objects.count - own});
    aic_words_add_all(pool, &command.words, (aic_words){build->objects.items, own});
    AIC_WORDS_ADD(pool, &command.words, "-L", libraries, "-laicsim_operator", "-Xlinker", "-rpath",
                  "-Xlinker", libraries);
    if (aic_process_run(&linker, &command, pool, error))
        return linker.said;
    if (linker.said && *linker.said)
        aic_fail(error, "the host code does not link: %.*s", (int)strcspn(linker.said, "\n"),
                 linker.said);
    return NULL;
}

bool aic_link_host_program(aic_host_build *build, const char *program, aicsim_error *error) {
    const char *draft = aic_pool_format(build->repository->pool, "%s.d", program);
    size_t own = build->objects.count;
    for (int links = 1;; links++) {
        const char *log = link_once(build, own, draft, error);
        if (!log)
            return false;
        aic_words more =
            *log && links < MAX_LINKS
                ? aic_sources_of_symbols(build->repository, log, build->sources, build->files)
                : (aic_words){0};
        if (!more.count)
            return rename(draft, program) == 0 ||
                   aic_fail(error, "cannot write %s: %s", program, strerror(errno));
        if (!aic_compile_host_sources(build, more, true, error))
            return false;
    }
}

static unsigned seconds_allowed(void) {
    const char *given = getenv("AICSIM_HOST_SECONDS");
    return given ? (unsigned)strtoul(given, NULL, 10) : USUAL_SECONDS;
}

/* The first error that the code has logged usually says why it refuses. Repositories put its place
 * before it, in brackets, which the log itself has shown. */
static const char *first_line_of(aic_pool *pool, const char *log) {
    const char *line = aic_pool_format(pool, "%.*s", (int)strcspn(log, "\n"), log);
    if (*line == '[' && strstr(line, "] "))
        line = strstr(line, "] ") + 2;
    if (aic_starts_with(line, "OpName:[") && strstr(line, "] "))
        line = strstr(line, "] ") + 2;
    return *line ? aic_pool_format(pool, ": %s", line) : "";
}

static bool check_reply(const aic_process *child, const cJSON *reply, aic_pool *pool,
                        aicsim_error *error) {
    const char *stage = aic_member_text(reply, "stage"), *refusal = aic_member_text(reply, "error");
    if (refusal)
        return aic_fail(error, "%s%s", refusal,
                        strstr(refusal, "refused") ? first_line_of(pool, child->said) : "");
    if (reply && !stage && child->exit_code == 0)
        return true;
    stage = stage ? stage : "the host code";
    if (child->timed_out)
        return aic_fail(error,
                        "%s has not returned after %u s; AICSIM_HOST_SECONDS sets that limit",
                        stage, child->seconds);
    const char *undefined = strstr(child->said, "undefined symbol: ");
    if (undefined)
        return aic_fail(error,
                        "%s calls %s, which no source that compiles defines; it may be in a closed "
                        "library of the vendor's",
                        stage, first_line_of(pool, undefined + strlen("undefined symbol: ")) + 2);
    if (strstr(child->said, "stack smashing detected"))
        return aic_fail(error,
                        "%s has written past the end of a local array, which may be sized for "
                        "fewer cores than this chip has",
                        stage);
    if (child->signal)
        return aic_fail(error, "%s has crashed: %s", stage, strsignal(child->signal));
    return aic_fail(error, "%s has ended its process with code %d%s", stage, child->exit_code,
                    first_line_of(pool, child->said));
}

static cJSON *ask_in(const char *folder, const char *program, const cJSON *request, FILE *log,
                     aic_pool *pool, aicsim_error *error) {
    const char *question = aic_path_in(pool, folder, "request.json"),
               *answer = aic_path_in(pool, folder, "reply.json");
    aic_command command = {.folder = folder, .seconds = seconds_allowed()};
    aic_process child;
    AIC_WORDS_ADD(pool, &command.words, program, question, answer);
    if (!aic_json_write(question, request, error) ||
        (!aic_process_run(&child, &command, pool, error) && !child.said))
        return NULL;
    if (log)
        fputs(child.said, log);
    cJSON *reply = aic_json_read(answer, NULL);
    if (check_reply(&child, reply, pool, error))
        return reply;
    cJSON_Delete(reply);
    return NULL;
}

cJSON *aic_ask_host_program(const char *program, const cJSON *request, FILE *log,
                            aicsim_error *error) {
    aic_pool pool = {0};
    const char *folder = aic_make_scratch_folder(&pool, "aicsim-host", error);
    cJSON *reply = folder ? ask_in(folder, program, request, log, &pool, error) : NULL;
    if (folder)
        aic_remove_folder(folder);
    aic_pool_free(&pool);
    return reply;
}
