#include "tests/fuzz/folder.h"

#include "sim/job/tensor/file.h"
#include "tests/support/command.h"

#include <err.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define SOURCES SOURCE_FOLDER "/tests/fuzz/"

static char folder[] = P_tmpdir "/aicsim-fuzz-XXXXXX";

static void run(const char *const *command) {
    size_t printed;
    free(test_command(command, "", 0, &printed));
}

static void remove_folder(void) {
    run((const char *[]){"rm", "-r", folder, NULL});
}

static void set_up(void) {
    static const uint16_t halves[2][16] = {{0x3c00, 0x7c00, 0x7e00, 0x8001}};
    static const aic_layout layout = {AIC_F16, {2, {2, 16}}};
    static const char chip[] = "{\"extends\": \"910b4\", \"l2\": {\"line\": 128}}";
    if (!mkdtemp(folder))
        err(EXIT_FAILURE, "cannot make %s", folder);
    atexit(remove_folder);
    run((const char *[]){BUILD_FOLDER "/aicsim-cc", SOURCES "kernels/sample.c", "-o",
                         fuzz_path("sample.elf"), NULL});
    run((const char *[]){"cp", SOURCES "jobs/base.json", folder, NULL});
    aic_tensor_file_write(fuzz_path("x.npy"), &layout, halves, NULL);
    fuzz_write("x.bin", halves, sizeof halves);
    fuzz_write("chip.json", chip, strlen(chip));
    /* With no cache to be had, a job that asks for the compiler is refused. */
    setenv("AICSIM_CACHE", fuzz_path("x.bin"), true);
}

const char *fuzz_path(const char *name) {
    static char path[PATH_MAX];
    static bool is_set_up;
    if (!is_set_up) {
        is_set_up = true;
        set_up();
    }
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

const char *fuzz_write(const char *name, const void *data, size_t size) {
    const char *path = fuzz_path(name);
    remove(path); /* overwriting would wait for the disk */
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(data, 1, size, file) != size || fclose(file) != 0)
        err(EXIT_FAILURE, "cannot write %s", path);
    return path;
}

/* A space goes before each slash, and before each escape, which could spell one. Division still
 * works, but no folder has a name that ends with a space. */
const char *fuzz_write_confined(const char *name, const void *text, size_t size) {
    char *spaced = malloc(2 * size + 1), *end = spaced;
    for (const char *at = text; at < (const char *)text + size; *end++ = *at++)
        if (*at == '/' || *at == '\\')
            *end++ = ' ';
    const char *path = fuzz_write(name, spaced, end - spaced);
    free(spaced);
    return path;
}
