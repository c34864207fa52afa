/* The life of the simulated device, and under `aicsim exec` its options and reports. */
#include "sdk/host/acl/runtime.h"
#include "sim/commands/exec.h"
#include "sim/commands/progress.h"
#include "sim/commands/reports.h"
#include "sim/util/error.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static struct {
    aic_options options;
    const char *folder; /* where exec was run; NULL without it */
    pid_t process;
    aic_progress_line progress;

    pthread_once_t once;
    pthread_mutex_t lock;
    aicsim_chip *chip;
    aicsim *machine;
    size_t findings_printed;
    pid_t faulty_process; /* in which a finding was an error */
} session = {.once = PTHREAD_ONCE_INIT, .lock = PTHREAD_MUTEX_INITIALIZER};

void aic_acl_abort(const aicsim_error *error) {
    fprintf(stderr, "aicsim: error: %s\n", error->message);
    session.folder = NULL; /* a report would pass for that of a whole run */
    exit(AICSIM_BAD_INPUT);
}

static aic_words words_of(aic_pool *pool, const char *json) {
    aic_words words = {0};
    cJSON *array = cJSON_Parse(json);
    const cJSON *word;
    cJSON_ArrayForEach (word, array) {
        if (cJSON_IsString(word))
            aic_words_add(pool, &words, aic_pool_format(pool, "%s", word->valuestring));
    }
    cJSON_Delete(array);
    return words;
}

/* This runs before main, and leaves getopt as the program expects to find it. */
__attribute__((constructor)) static void read_exec_options(void) {
    aic_words words = words_of(&session.options.pool, getenv(AIC_EXEC_VARIABLE));
    if (words.count == 0)
        return;
    aicsim_error error;
    optind = 0;
    if (!aic_parse_options(&session.options, AIC_EXEC, (int)words.count, (char **)words.items,
                           &error))
        aic_acl_abort(&error);
    optind = 0;
    getopt(1, (char **)words.items, ""); /* NOLINT(bugprone-unused-return-value) */
    session.folder = words.items[0];
    session.process = getpid();
}

/* The first built-in chip that runs the program's kernels. */
static const char *default_chip(void) {
    unsigned wanted = aic_program_arch();
    for (size_t i = 0; aicsim_chip_builtin(i); i++) {
        aicsim_chip *chip = aicsim_chip_open(aicsim_chip_builtin(i), NULL);
        double arch = 0;
        bool fits = chip && aicsim_chip_get(chip, "arch", &arch, NULL) && arch == wanted;
        aicsim_chip_close(chip);
        if (fits)
            return aicsim_chip_builtin(i);
    }
    return AIC_DEFAULT_CHIP;
}

static void print_text(void *context, const char *text) {
    (void)context;
    fputs(text, stdout);
}

static bool change_folder(const char *folder, aicsim_error *error) {
    return !folder || chdir(folder) == 0 ||
           aic_fail(error, "cannot enter %s: %s", folder, strerror(errno));
}

static bool open_machine(aicsim_error *error) {
    const aic_request *request = &session.options.request;
    aicsim_options options = request->machine;
    options.timing_only = false; /* the program will read the results */
    options.print = print_text;
    if (session.folder)
        aic_show_progress(&session.progress, &options);
    const char *chip = request->chip ? request->chip : default_chip();
    return (session.chip = aic_open_chip(chip, request->settings, error)) &&
           (session.machine = aicsim_create(session.chip, &options, error));
}

static void create_device(void) {
    aicsim_error error;
    char *own_folder = session.folder ? getcwd(NULL, 0) : NULL;
    bool ok = change_folder(session.folder, &error) && open_machine(&error) &&
              change_folder(own_folder, &error);
    free(own_folder);
    if (!ok)
        aic_acl_abort(&error);
}

aicsim *aic_device_take(void) {
    pthread_once(&session.once, create_device);
    pthread_mutex_lock(&session.lock);
    return session.machine;
}

/* A launch makes findings, and so does reading back what it left undefined. */
static void print_new_findings(void) {
    size_t count = aicsim_finding_count(session.machine);
    if (count == session.findings_printed)
        return;
    char *findings = aicsim_report_findings(session.machine, session.findings_printed);
    fflush(stdout);
    fputs(findings ? findings : "", stderr);
    free(findings);
    session.findings_printed = count;
}

void aic_device_release(void) {
    print_new_findings();
    if (!session.faulty_process && aicsim_is_faulty(session.machine))
        session.faulty_process = getpid();
    pthread_mutex_unlock(&session.lock);
}

const aicsim_chip *aic_device_chip(void) {
    pthread_once(&session.once, create_device);
    return session.chip;
}

static bool present(aicsim *machine, aicsim_error *error) {
    aic_pool *pool = &session.options.pool;
    fputs(aic_pool_adopt(pool, aicsim_report_summary(machine)), stdout);
    aic_print_profile(&session.options, machine, stdout);
    cJSON *report = cJSON_Parse(aic_pool_adopt(pool, aicsim_report_json(machine)));
    bool ok = change_folder(session.folder, error) &&
              aic_write_reports(&session.options, machine, report, error);
    cJSON_Delete(report);
    return ok;
}

static void finish_exec(void) {
    if (!session.folder || getpid() != session.process)
        return;
    aicsim_error error;
    bool ok = present(aic_device_take(), &error);
    aic_device_release();
    if (!ok) {
        fprintf(stderr, "aicsim: %s\n", error.message);
        fflush(NULL);
        _exit(AICSIM_BAD_INPUT);
    }
}

/* A kernel with a race runs to its end, and so does its program, but the exit code must tell. */
__attribute__((destructor)) static void finish(void) {
    finish_exec();
    if (session.faulty_process == getpid()) {
        fflush(NULL);
        _exit(AICSIM_FAULT);
    }
}
