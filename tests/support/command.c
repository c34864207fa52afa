#include "tests/support/command.h"

#include "sim/util/files.h"

#include <err.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static char *read_and_close(int file, size_t *bytes) {
    char path[32];
    aicsim_error error;
    snprintf(path, sizeof path, "/dev/fd/%d", file);
    char *contents = aic_read_file(path, SIZE_MAX, bytes, &error);
    if (!contents)
        errx(EXIT_FAILURE, "%s", error.message);
    close(file);
    return contents;
}

char *test_command(const char *const *arguments, const void *input, size_t input_bytes,
                   size_t *output_bytes) {
    int in = memfd_create("input", 0);
    int out = memfd_create("output", 0);
    if (pwrite(in, input, input_bytes, 0) != (ssize_t)input_bytes)
        err(EXIT_FAILURE, "cannot write the input of %s", arguments[0]);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, in, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, out, STDOUT_FILENO);
    pid_t child;
    int failure = posix_spawnp(&child, arguments[0], &actions, NULL, (char **)arguments, environ);
    if (failure)
        errx(EXIT_FAILURE, "cannot run %s: %s", arguments[0], strerror(failure));
    posix_spawn_file_actions_destroy(&actions);

    int status;
    waitpid(child, &status, 0);
    if (status != 0)
        errx(EXIT_FAILURE, "%s ended with status 0x%x", arguments[0], status);
    close(in);
    return read_and_close(out, output_bytes);
}
