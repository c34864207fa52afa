#include "sim/util/process.h"

#include "sim/util/error.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define MAX_SAID_BYTES ((size_t)16 << 20)

static int spawn(pid_t *id, const aic_command *command, int pipe_end) {
    aic_pool pool = {0};
    aic_words environment = {0};
    /* Of two with one name, the first counts. */
    aic_words_add_all(&pool, &environment, command->environment);
    aic_words_add_array(&pool, &environment, (const char *const *)environ);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, pipe_end, STDERR_FILENO);
    if (!command->keeps_stdout)
        posix_spawn_file_actions_adddup2(&actions, pipe_end, STDOUT_FILENO);
    if (command->folder)
        posix_spawn_file_actions_addchdir_np(&actions, command->folder);
    int failure = posix_spawnp(id, command->words.items[0], &actions, NULL,
                               (char **)command->words.items, (char **)environment.items);
    posix_spawn_file_actions_destroy(&actions);
    aic_pool_free(&pool);
    return failure;
}

bool aic_process_start(aic_process *process, const aic_command *command, aicsim_error *error) {
    *process = (aic_process){
        .program = command->words.items[0], .seconds = command->seconds, .exit_code = -1};
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return aic_fail(error, "cannot run %s: %s", process->program, strerror(errno));
    int failure = spawn(&process->id, command, ends[1]);
    close(ends[1]);
    process->pipe = ends[0];
    if (failure)
        close(ends[0]);
    return !failure || aic_fail(error, "cannot run %s: %s", process->program, strerror(failure));
}

static bool is_overdue(aic_process *process, time_t began) {
    if (process->seconds && difftime(time(NULL), began) > process->seconds)
        process->timed_out = kill(process->id, SIGKILL) == 0;
    return process->timed_out;
}

static void listen_to(aic_process *process, time_t began, FILE *said) {
    const int milliseconds = 200;
    char chunk[4096];
    for (size_t total = 0; !is_overdue(process, began);) {
        if (poll(&(struct pollfd){process->pipe, POLLIN, 0}, 1, milliseconds) <= 0)
            continue;
        ssize_t got = read(process->pipe, chunk, sizeof chunk);
        if (got <= 0)
            return;
        if (total < MAX_SAID_BYTES)
            total += fwrite(chunk, 1, got, said);
    }
}

/* A program may close its output and then hang, so a wait with a limit must not block. */
static bool reap(aic_process *process, time_t began, int *status) {
    const useconds_t pause = 100;
    pid_t found;
    while ((found = waitpid(process->id, status, process->seconds ? WNOHANG : 0)) == 0 ||
           (found < 0 && errno == EINTR))
        if (!is_overdue(process, began))
            usleep(pause);
    return found > 0;
}

bool aic_process_wait(aic_process *process, aic_pool *pool, aicsim_error *error) {
    time_t began = time(NULL);
    size_t bytes;
    FILE *said = aic_required(open_memstream(&process->said, &bytes));
    listen_to(process, began, said);
    fclose(said);
    close(process->pipe);
    int status;
    if (reap(process, began, &status)) {
        process->exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
        process->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    }
    aic_pool_adopt(pool, process->said);
    if (process->timed_out)
        return aic_fail(error, "%s did not end within %u s", process->program, process->seconds);
    if (process->signal)
        return aic_fail(error, "%s: %s", process->program, strsignal(process->signal));
    return process->exit_code == 0 ||
           aic_fail(error, "%s failed with exit code %d", process->program, process->exit_code);
}

bool aic_process_run(aic_process *process, const aic_command *command, aic_pool *pool,
                     aicsim_error *error) {
    return aic_process_start(process, command, error) && aic_process_wait(process, pool, error);
}
