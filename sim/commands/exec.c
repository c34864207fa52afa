/* Runs a command, and gathers the verdicts of all its processes that use the device. */
#include "sim/api/exec_folder.h"
#include "sim/commands/commands.h"
#include "sim/commands/exec_report.h"
#include "sim/job/run/results.h"
#include "sim/public/aicsim_jobs.h"
#include "sim/util/error.h"
#include "sim/util/files.h"
#include "sim/util/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    int wait_status;      /* of the command */
    aicsim_status status; /* the gravest of its processes' */
    unsigned processes, cut_short;
    cJSON *report; /* NULL if none has given one */
} outcome;

static volatile pid_t child;

/* Mistakes are better found before the program has done half of its work. */
static bool check_options(aic_options *options, aicsim_error *error) {
    const aic_request *request = &options->request;
    aic_words sources = {0};
    aic_words_add_all(&options->pool, &sources, options->operands);
    if (request->chip)
        aic_words_add(&options->pool, &sources, request->chip);
    if (!aic_check_targets(request->targets, sources, error))
        return false;
    /* The default chip depends on the program's kernels. */
    if (!request->chip)
        return true;
    aicsim_chip *chip = aicsim_chip_configure(request->chip, request->settings.items, error);
    aicsim_chip_close(chip);
    return chip != NULL;
}

/* What an earlier run wrote must not pass for this run's. */
static void remove_targets(aic_words targets) {
    for (size_t i = 0; i < targets.count; i++)
        if (strcmp(targets.items[i], "-") != 0 && aic_is_regular_file(targets.items[i]))
            unlink(targets.items[i]);
}

static const char *absolute(aic_pool *pool, const char *path) {
    return path && strcmp(path, "-") != 0
               ? aic_path_in(pool, aic_pool_format(pool, "%s/", aic_absolute_path(pool, ".")), path)
               : path;
}

static bool write_request(aic_options *options, const char *folder, aicsim_error *error) {
    aic_pool *pool = &options->pool;
    const aic_request *wanted = &options->request;
    aicsim_options machine = wanted->machine;
    machine.trace = absolute(pool, machine.trace);
    machine.log = absolute(pool, machine.log);
    cJSON *request = cJSON_CreateObject();
    cJSON_AddStringToObject(request, "machine",
                            aic_pool_adopt(pool, aicsim_options_json(&machine)));
    if (wanted->chip)
        cJSON_AddStringToObject(request, "chip",
                                aic_is_bare_name(wanted->chip) ? wanted->chip
                                                               : absolute(pool, wanted->chip));
    if (options->html)
        cJSON_AddStringToObject(request, "html", absolute(pool, options->html));
    cJSON *settings = cJSON_AddArrayToObject(request, "settings");
    for (size_t i = 0; i < wanted->settings.count; i++)
        cJSON_AddItemToArray(settings, cJSON_CreateString(wanted->settings.items[i]));
    bool ok = aic_json_write(aic_pool_format(pool, AIC_EXEC_REQUEST, folder), request, error);
    cJSON_Delete(request);
    return ok;
}

/* A terminal has signalled the command itself already. */
static void pass_on(int number, siginfo_t *info, void *context) {
    (void)context;
    if (child > 0 && info->si_code != SI_KERNEL)
        kill(child, number);
}

__attribute__((noreturn)) static void become(const char *folder, aic_words command) {
    const char *program = command.items[0];
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGXFSZ, SIG_DFL);
    if (setenv(AIC_EXEC_VARIABLE, folder, true) == 0)
        execvp(program, (char *const *)command.items);
    if (errno == ENOENT && !strchr(program, '/') && access(program, X_OK) == 0)
        fprintf(stderr, "aicsim: %s is not on PATH; did you mean ./%s?\n", program, program);
    else if (aic_is_source(program))
        fprintf(stderr, "aicsim: %s is source code; build it with aicsim-cc first\n", program);
    else
        fprintf(stderr, "aicsim: cannot run %s: %s\n", program, strerror(errno));
    _exit(AICSIM_BAD_INPUT);
}

/* The command keeps the terminal and all of our files, as if it had taken our place. */
static bool run_command(const char *folder, aic_words command, int *wait_status,
                        aicsim_error *error) {
    static const int passed_on[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    fflush(NULL);
    if ((child = fork()) == 0)
        become(folder, command);
    if (child < 0)
        return aic_fail(error, "cannot run %s: %s", command.items[0], strerror(errno));
    struct sigaction action = {.sa_sigaction = pass_on, .sa_flags = SA_SIGINFO | SA_RESTART},
                     before[sizeof passed_on / sizeof *passed_on];
    for (size_t i = 0; i < sizeof passed_on / sizeof *passed_on; i++)
        sigaction(passed_on[i], &action, &before[i]);
    bool ok = waitpid(child, wait_status, 0) == child ||
              aic_fail(error, "cannot wait for %s: %s", command.items[0], strerror(errno));
    for (size_t i = 0; i < sizeof passed_on / sizeof *passed_on; i++)
        sigaction(passed_on[i], &before[i], NULL);
    return ok;
}

/* False if no process has this number. One that runs in the background is waited for. */
static bool wait_for_process(aic_pool *pool, const char *folder, unsigned number) {
    int lock = open(aic_pool_format(pool, AIC_EXEC_LOCK, folder, number), O_RDONLY | O_CLOEXEC);
    if (lock < 0)
        return false;
    fcntl(lock, F_SETLKW, &(struct flock){.l_type = F_RDLCK});
    close(lock);
    return true;
}

static void gather(aic_pool *pool, const char *folder, outcome *all) {
    while (wait_for_process(pool, folder, all->processes + 1)) {
        cJSON *result =
            aic_json_read(aic_pool_format(pool, AIC_EXEC_RESULT, folder, ++all->processes), NULL);
        aicsim_status status = result ? (int)aic_member_number(result, "status") : AICSIM_OK;
        all->status = status > all->status ? status : all->status;
        all->cut_short += !aic_member_is_on(result, "has_ended");
        if (aic_member(result, "report"))
            all->report = aic_add_process_report(all->report, result, all->processes);
        cJSON_Delete(result);
    }
}

static bool attempt(aic_options *options, outcome *all, aicsim_error *error) {
    aic_pool *pool = &options->pool;
    cJSON_Delete(all->report);
    *all = (outcome){0};
    remove_targets(options->request.targets);
    const char *folder = absolute(pool, aic_make_scratch_folder(pool, "aicsim-exec", error));
    if (!folder)
        return false;
    bool ok = write_request(options, folder, error) &&
              run_command(folder, options->operands, &all->wait_status, error);
    gather(pool, folder, all);
    aic_remove_folder(folder);
    return ok;
}

static cJSON *empty_report(const aic_request *request, aic_pool *pool, aicsim_error *error) {
    aicsim_chip *chip = aicsim_chip_configure(request->chip, request->settings.items, error);
    aicsim *machine = chip ? aicsim_create(chip, NULL, error) : NULL;
    cJSON *report = machine ? cJSON_Parse(aic_pool_adopt(pool, aicsim_report_json(machine))) : NULL;
    aicsim_destroy(machine);
    aicsim_chip_close(chip);
    return report;
}

static bool present(aic_options *options, outcome *all, aicsim_error *error) {
    if (!all->report && !(all->report = empty_report(&options->request, &options->pool, error)))
        return false;
    if (all->processes == 0)
        fputs("aicsim: no process used the simulated device\n", stderr);
    if (all->cut_short)
        fprintf(stderr,
                "aicsim: %u of %u processes ended abruptly, so the report may lack their last "
                "launches\n",
                all->cut_short, all->processes);
    if (all->cut_short && all->status == AICSIM_OK)
        all->status = AICSIM_BAD_INPUT;
    aic_set_member(all->report, "status", cJSON_CreateString(aic_status_name(all->status)));
    aic_add_count(all->report, "processes", all->processes);
    if (all->processes > 1)
        printf("%u processes: %.0f launches, %.0f cycles, %.2f us in all\n", all->processes,
               aic_member_number(all->report, "launches"), aic_member_number(all->report, "cycles"),
               aic_member_number(all->report, "time_us"));
    return !options->json || aic_json_write(options->json, all->report, error);
}

/* A signal counts as a shell counts it. */
static int exit_code(const outcome *all) {
    const int signalled = 128;
    if (all->status == AICSIM_FAULT)
        return AICSIM_FAULT;
    if (WIFSIGNALED(all->wait_status))
        return signalled + WTERMSIG(all->wait_status);
    return all->status != AICSIM_OK ? AICSIM_BAD_INPUT : WEXITSTATUS(all->wait_status);
}

aicsim_status aic_command_exec(aic_options *options, aicsim_error *error) {
    outcome all = {0};
    if (!check_options(options, error))
        return AICSIM_BAD_INPUT;
    if (options->request.machine.timing_only)
        fputs("aicsim: with --timing-only, what the program reads back is not computed\n", stderr);
    bool ok = attempt(options, &all, error);
    if (ok && all.status == AICSIM_NEEDS_DATA) {
        fputs("aicsim: a kernel's timing depends on its data, so the command starts again as a "
              "full run\n",
              stderr);
        options->request.machine.timing_only = false;
        ok = attempt(options, &all, error);
    }
    if (ok && WIFSIGNALED(all.wait_status))
        fprintf(stderr, "aicsim: %s: %s\n", options->operands.items[0],
                strsignal(WTERMSIG(all.wait_status)));
    ok = ok && present(options, &all, error);
    cJSON_Delete(all.report);
    return ok ? exit_code(&all) : AICSIM_BAD_INPUT;
}
