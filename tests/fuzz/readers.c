/* The targets that read a file, and then use what they have read. */
#include "sim/job/open.h"
#include "sim/job/run/results.h"
#include "sim/job/tensor/file.h"
#include "tests/fuzz/folder.h"
#include "tests/fuzz/targets.h"

#include <stdlib.h>

/* A refusal must give its reason. */
static bool refused(const aicsim_error *error) {
    if (!*error->message)
        abort();
    return false;
}

bool fuzz_chip(const uint8_t *data, size_t size) {
    static aicsim_kernel *kernel;
    if (!kernel)
        kernel = aicsim_kernel_open(fuzz_path("sample.elf"), NULL);
    aicsim_error error = {""};
    aicsim_chip *chip = aicsim_chip_open(fuzz_write_confined("fuzzed.json", data, size), &error);
    bool taken = (chip && aicsim_chip_validate(chip, &error)) || refused(&error);
    if (taken) {
        free(aicsim_chip_json(chip));
        fuzz_launch(fuzz_machine(chip, (aicsim_options){0}), kernel, "twice");
    }
    aicsim_chip_close(chip);
    return taken;
}

static bool run_case(aic_job *job, const aic_case *job_case, bool is_timing_only) {
    /* The least memory that a chip may have keeps the tensors small. */
    const char *settings[] = {"chip.hbm.size=1M"};
    aic_request request = {
        .settings = {settings, 1},
        .machine = {.threads = 1, .max_cycles = FUZZ_MAX_CYCLES, .timing_only = is_timing_only}};
    aic_job_run *run = aic_run_job(job, job_case, &request);
    bool taken = run->status != AICSIM_BAD_INPUT || refused(&run->error);
    if (run->has_started)
        cJSON_Delete(aic_run_report(run));
    aic_job_run_free(run);
    return taken;
}

bool fuzz_job(const uint8_t *data, size_t size) {
    aicsim_error error = {""};
    aic_job *job = aic_job_open(fuzz_write_confined("fuzzed.json", data, size), &error);
    if (!job)
        return refused(&error);
    bool taken = run_case(job, job->file.cases.items, size % 4 == 0);
    aic_job_close(job);
    return taken;
}

static bool read_as(const aic_tensor_file *file, aic_dtype dtype) {
    aicsim_error error = {""};
    aic_layout layout = {dtype, file->header.shape};
    aic_tensor_view view = {0};
    bool taken = (aic_tensor_file_check(file, &layout, &error) &&
                  aic_tensor_file_view(file, &layout, &view, &error)) ||
                 refused(&error);
    if (taken)
        aic_compare((aic_elements){dtype, view.data}, (aic_elements){dtype, view.data},
                    aic_shape_elements(&layout.shape), (aic_tolerance){0});
    aic_tensor_view_close(&view);
    return taken;
}

bool fuzz_npy(const uint8_t *data, size_t size) {
    aicsim_error error = {""};
    aic_tensor_file file;
    aic_pool pool = {0};
    bool is_open =
        aic_tensor_file_open(&file, fuzz_write("fuzzed.npy", data, size), "x", &pool, &error);
    aic_pool_free(&pool);
    if (!is_open)
        return refused(&error);
    bool taken = false;
    for (aic_dtype dtype = AIC_NONE + 1; dtype < AIC_DTYPE_COUNT; dtype++)
        if (dtype == AIC_F32 || aic_npy_holds(&file.header, dtype))
            taken |= read_as(&file, dtype);
    return taken;
}

bool fuzz_elf(const uint8_t *data, size_t size) {
    aicsim_error error = {""};
    aicsim_kernel *kernel = aicsim_kernel_from_memory(data, size, &error);
    if (!kernel)
        return refused(&error);
    free(aicsim_kernel_disassemble(kernel));
    free(aicsim_kernel_struct(kernel, size % 2 ? NULL : "plan", NULL));
    const char *entry = aicsim_kernel_parameter_count(kernel, "twice") < 0 ? NULL : "twice";
    const aicsim_chip *chip = fuzz_builtin_chip(aicsim_kernel_arch(kernel));
    fuzz_launch(fuzz_machine(chip, (aicsim_options){0}), kernel, entry);
    aicsim_kernel_close(kernel);
    return true;
}
