/* A temporary folder with the files that fuzzed jobs and chips may name: sample.elf, x.npy, x.bin,
 * base.json and chip.json. It is made on first use, and removed when the process exits. */
#ifndef TESTS_FUZZ_FOLDER_H
#define TESTS_FUZZ_FOLDER_H

#include <stddef.h>

/* Both return a path that is valid until the next call. */
const char *fuzz_path(const char *name);
const char *fuzz_write(const char *name, const void *data, size_t size);

/* Writes JSON, changed so that no path in it leads out of the folder. */
const char *fuzz_write_confined(const char *name, const void *text, size_t size);

#endif
