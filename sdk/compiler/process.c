#include "sdk/compiler/process.h"

#include "sdk/compiler/messages.h"
#include "sim/public/aicsim_types.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define MAX_RUNNING 8

typedef struct {
    pid_t id;
    const char *program;
    const char *messages;
} process;

static process running[MAX_RUNNING];
static size_t running_count;
static bool is_verbose;

void show_commands(void) {
    is_verbose = true;
}

static void print_command(const words *command) {
    for (size_t i = 0; i < command->count; i++)
        fprintf(stderr, "%s%c", command->items[i], i + 1 < command->count ? ' ' : '\n');
}

void start_in(const char *folder, const words *command) {
    if (running_count == MAX_RUNNING)
        finish();
    if (is_verbose)
        print_command(command);
    process *child = &running[running_count];
    *child = (process){.program = command->items[0], .messages = scratch_file(".log")};

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, child->messages, O_WRONLY | O_CREAT,
                                     0600);
    if (folder)
        posix_spawn_file_actions_addchdir_np(&actions, folder);
    int failure = posix_spawnp(&child->id, child->program, &actions, NULL,
                               (char *const *)command->items, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (failure)
        die("cannot run %s: %s", child->program, strerror(failure));
    running_count++;
}

void start(const words *command) {
    start_in(NULL, command);
}

void finish(void) {
    bool ok = true;
    for (size_t i = 0; i < running_count; i++) {
        int status = -1;
        waitpid(running[i].id, &status, 0);
        size_t bytes = 0;
        if (ok)
            pass_on_messages(read_file(running[i].messages, &bytes));
        if (ok && status != 0 && bytes == 0)
            fprintf(stderr, "aicsim-cc: error: %s failed without a message; is %s full?\n",
                    running[i].program, scratch_folder());
        if (WIFSIGNALED(status))
            fprintf(stderr, "aicsim-cc: error: %s: %s\n", running[i].program,
                    strsignal(WTERMSIG(status)));
        ok &= status == 0;
    }
    running_count = 0;
    if (!ok)
        exit(AICSIM_BAD_INPUT);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status, (void)type, (void)place;
    return remove(path);
}

static void remove_scratch_folder(void) {
    while (wait(NULL) > 0)
        continue;
    nftw(scratch_folder(), remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_folder(void) {
    static char *folder;
    if (folder)
        return folder;
    const char *parent = getenv("TMPDIR");
    char *pattern = format("%s/aicsim-cc.XXXXXX", parent && *parent ? parent : "/tmp");
    if (!mkdtemp(pattern) || !(folder = realpath(pattern, NULL)))
        die("cannot create %s: %s", pattern, strerror(errno));
    atexit(remove_scratch_folder);
    return folder;
}

const char *scratch_file(const char *suffix) {
    static unsigned count;
    return format("%s/%u%s", scratch_folder(), ++count, suffix);
}
