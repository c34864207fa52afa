/* Host programs that tests use, such as the compiler. */
#ifndef TESTS_COMMAND_H
#define TESTS_COMMAND_H

#include <stddef.h>

/* Runs a command on `input`, and returns what it prints, for the caller to free. The input is both
 * its standard input and a file, /dev/stdin, that it may seek in or execute. If the command fails,
 * so does this process. */
char *test_command(const char *const *arguments, const void *input, size_t input_bytes,
                   size_t *output_bytes);

#endif
