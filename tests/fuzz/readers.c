#include "sim/job/run.h"
#include "sim/job/tensor_file.h"
#include "tests/fuzz/targets.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAX_TENSOR_BYTES (1 << 20)

/* Gives the bytes a file name with this ending while `read` runs. */
static bool as_file(const uint8_t *data, size_t size, const char *ending,
                    bool (*read)(const char *)) {
    char path[64];
    snprintf(path, sizeof path, P_tmpdir "/aicsim-fuzz-XXXXXX%s", ending);
    int file = mkstemps(path, (int)strlen(ending));
    if (file < 0 || write(file, data, size) != (ssize_t)size)
        abort();
    close(file);
    bool taken = read(path);
    unlink(path);
    return taken;
}

static bool read_chip(const char *path) {
    aicsim_error error;
    aicsim_chip *chip = aicsim_chip_open(path, &error);
    aicsim *machine = chip ? aicsim_create(chip, &(aicsim_options){.threads = 1}, &error) : NULL;
    if (machine)
        free(aicsim_chip_json(chip));
    bool taken = machine != NULL;
    aicsim_destroy(machine);
    aicsim_chip_close(chip);
    return taken;
}

bool fuzz_chip(const uint8_t *data, size_t size) {
    return as_file(data, size, ".json", read_chip);
}

/* As far as the job goes without a compiler. */
static bool read_job(const char *path) {
    aicsim_error error;
    aic_job *job = aic_job_open(path, &error);
    if (!job)
        return false;
    aic_request request = {0};
    aic_job_run *run = aic_plan_job(job, job->cases ? job->cases->child : NULL, &request);
    bool taken = run->status == AICSIM_OK;
    aic_job_run_free(run);
    aic_job_close(job);
    return taken;
}

bool fuzz_job(const uint8_t *data, size_t size) {
    return as_file(data, size, ".json", read_job);
}

/* A refusal must give its reason. */
static bool refused(const aicsim_error *error) {
    if (!*error->message)
        abort();
    return false;
}

static bool read_npy(const char *path) {
    aicsim_error error = {""};
    aic_tensor_file file;
    if (!aic_tensor_file_open(&file, path, &error))
        return refused(&error);
    aic_layout layout = {.dtype = aic_npy_dtype(&file.header), .shape = file.header.shape};
    if (layout.dtype == AIC_NONE || file.data_bytes > MAX_TENSOR_BYTES)
        return false;
    aic_view view;
    if (!aic_tensor_file_check(&file, &layout, &error) ||
        !aic_tensor_file_view(&file, &layout, &view, &error))
        return refused(&error);
    aic_view_close(&view);
    return true;
}

bool fuzz_npy(const uint8_t *data, size_t size) {
    return as_file(data, size, ".npy", read_npy);
}

bool fuzz_elf(const uint8_t *data, size_t size) {
    aicsim_error error;
    aicsim_kernel *kernel = aicsim_kernel_from_memory(data, size, &error);
    if (!kernel)
        return false;
    free(aicsim_kernel_disassemble(kernel));
    fuzz_launch(kernel, "910b1");
    aicsim_kernel_close(kernel);
    return true;
}
