/* The life of the simulated device, and the verdict with which the process ends. */
#include "sdk/host/acl/exec.h"
#include "sdk/host/acl/runtime.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

/* How long an exit waits for another thread to be done with the device. */
#define PATIENCE_SECONDS 10

static struct {
    pthread_once_t once;
    pthread_mutex_t lock;
    aicsim_chip *chip;
    aicsim *machine;
    pid_t user; /* the process that last took the machine */
    size_t findings_printed, findings_told;
    uint64_t errors_at_fork;
    bool is_short_of_memory;
    aicsim_status verdict, verdict_told;
} session = {.once = PTHREAD_ONCE_INIT, .lock = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP};

__attribute__((noreturn)) static void end_process(int code) {
    syscall(SYS_exit_group, code);
    __builtin_unreachable();
}

void aic_give_up(aicsim_status status, const aicsim_error *error) {
    if (status == AICSIM_BAD_INPUT)
        fprintf(stderr, "aicsim: error: %s\n", error->message);
    aic_exec_tell(NULL, status, true, NULL);
    fflush(NULL);
    end_process(AICSIM_BAD_INPUT);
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
    return aicsim_chip_builtin(0);
}

/* Work that was still queued would run in both processes. */
static void before_fork(void) {
    pthread_mutex_lock(&session.lock);
    if (session.user == getpid())
        aic_run_everything(session.machine);
}

static void in_parent(void) {
    if (session.user == getpid())
        aic_device_release();
    else
        pthread_mutex_unlock(&session.lock);
}

static void in_child(void) {
    session.lock = (pthread_mutex_t)PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
}

static void open_chip(void) {
    aicsim_error error;
    if (!(session.chip = aic_exec_chip(default_chip(), &error)))
        aic_give_up(AICSIM_BAD_INPUT, &error);
    pthread_atfork(before_fork, in_parent, in_child);
}

const aicsim_chip *aic_device_chip(void) {
    pthread_once(&session.once, open_chip);
    return session.chip;
}

static bool begin_use(aicsim_error *error) {
    session.user = getpid();
    if (!session.machine)
        return (session.machine = aic_exec_machine(session.chip, error)) != NULL;
    session.findings_printed = aicsim_finding_count(session.machine);
    session.errors_at_fork = aicsim_error_count(session.machine);
    session.verdict = session.verdict_told = AICSIM_OK;
    return aic_exec_adopt(session.machine, error);
}

aicsim *aic_device_take(void) {
    aicsim_error error;
    aic_device_chip();
    pthread_mutex_lock(&session.lock);
    if (session.user != getpid() && !begin_use(&error))
        aic_give_up(AICSIM_BAD_INPUT, &error);
    return session.machine;
}

static void worsen(aicsim_status status) {
    if (status > session.verdict && !session.is_short_of_memory)
        session.verdict = status;
}

void aic_note_host_shortage(void) {
    worsen(AICSIM_BAD_INPUT);
    session.is_short_of_memory = true;
}

void aic_note_refusal(void) {
    worsen(AICSIM_BAD_INPUT);
}

/* A launch makes findings, and so does reading back what it left undefined. */
static void print_new_findings(void) {
    size_t count = aicsim_finding_count(session.machine);
    if (aicsim_error_count(session.machine) > session.errors_at_fork)
        worsen(AICSIM_FAULT);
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
    if (session.findings_told != session.findings_printed ||
        session.verdict_told != session.verdict)
        aic_exec_tell(session.machine, session.verdict, false, NULL);
    session.findings_told = session.findings_printed;
    session.verdict_told = session.verdict;
    pthread_mutex_unlock(&session.lock);
}

aclError aic_device_return(aclError code) {
    aic_device_release();
    return code;
}

/* A kernel with a race runs to its end on a device too, so its wait succeeds. */
aclError aic_code_of(aicsim *machine, aicsim_status status, const aicsim_error *error) {
    if (status == AICSIM_NEEDS_DATA)
        aic_give_up(status, error);
    worsen(status);
    if (status == AICSIM_OK || (status == AICSIM_FAULT && !aicsim_was_stopped(machine)))
        return ACL_SUCCESS;
    print_new_findings();
    return aic_acl_fail(status == AICSIM_FAULT ? aicsim_device_error(machine) : ACL_ERROR_BAD_ALLOC,
                        "%s", error->message);
}

void aic_run_everything(aicsim *machine) {
    aicsim_error error;
    aic_code_of(machine, aicsim_advance(machine, UINT64_MAX, &error), &error);
}

static bool can_lock(void) {
    struct timespec until = {.tv_sec = time(NULL) + PATIENCE_SECONDS};
    return pthread_mutex_timedlock(&session.lock, &until) == 0;
}

/* Launches that nobody waited for are judged too. Returns the code that the process must end with,
 * or 0 if it may choose. */
static int conclude(void) {
    if (session.user != getpid() || !can_lock())
        return session.user == getpid() ? (int)session.verdict : 0;
    aicsim_error error;
    aic_run_everything(session.machine);
    aic_check_copies_left(session.machine);
    print_new_findings();
    if (!aic_exec_present(session.machine, &error)) {
        fprintf(stderr, "aicsim: %s\n", error.message);
        aic_note_refusal();
    }
    aic_exec_tell(session.machine, session.verdict, true, NULL);
    pthread_mutex_unlock(&session.lock);
    return (int)session.verdict;
}

/* Most programs ignore what the runtime returns, but the exit code must tell. */
__attribute__((destructor)) static void finish(void) {
    int code = conclude();
    if (code) {
        fflush(NULL);
        end_process(code);
    }
}

/* These take the place of the C library's, which skip destructors. */
void _exit(int own_code) {
    int code = conclude();
    end_process(code ? code : own_code);
}

void _Exit(int own_code) {
    _exit(own_code);
}
