/* The commands that only show something: `disasm` and `chips`. */
#include "sim/commands/commands.h"
#include "sim/job/open.h"
#include "sim/job/spec/usage.h"
#include "sim/util/error.h"

#include <elf.h>
#include <string.h>

static bool is_elf(const char *path) {
    char magic[SELFMAG] = "";
    FILE *file = fopen(path, "rbe");
    bool matches = file && fread(magic, SELFMAG, 1, file) && !memcmp(magic, ELFMAG, SELFMAG);
    if (file)
        fclose(file);
    return matches;
}

static aicsim_status list_code(aic_pool *pool, const aicsim_kernel *kernel) {
    if (kernel)
        fputs(aic_pool_adopt(pool, aicsim_kernel_disassemble(kernel)), stdout);
    return kernel ? AICSIM_OK : AICSIM_BAD_INPUT;
}

aicsim_status aic_command_disasm(aic_options *options, aicsim_error *error) {
    const char *name = options->operands.items[0];
    if (is_elf(name)) {
        aic_note_ignored(options, "--chip --set --in --model --case --vendor-headers",
                         "on an ELF file");
        aicsim_kernel *kernel = aicsim_kernel_open(name, error);
        aicsim_status status = list_code(&options->pool, kernel);
        aicsim_kernel_close(kernel);
        return status;
    }
    const aic_case *job_case;
    aic_job *job = aic_open_chosen_job(options, &job_case, error);
    if (!job)
        return AICSIM_BAD_INPUT;
    aic_job_run *run = aic_build_job(job, job_case, &options->request);
    aicsim_status status = list_code(&options->pool, run->kernel);
    aic_fail(error, "%s: %s", name,
             run->spec.step_count ? "it has steps; name the job of one of them"
                                  : run->error.message);
    aic_job_run_free(run);
    aic_job_close(job);
    return status;
}

aicsim_status aic_command_chips(aic_options *options, aicsim_error *error) {
    if (options->operands.count) {
        aicsim_chip *chip =
            aic_open_chip(options->operands.items[0], options->request.settings, error);
        if (chip)
            puts(aic_pool_adopt(&options->pool, aicsim_chip_json(chip)));
        aicsim_chip_close(chip);
        return chip ? AICSIM_OK : AICSIM_BAD_INPUT;
    }
    aic_note_ignored(options, "--set", "without the name of a chip");
    for (size_t i = 0; aicsim_chip_builtin(i); i++) {
        aicsim_chip *chip = aicsim_chip_open(aicsim_chip_builtin(i), error);
        if (!chip)
            return AICSIM_BAD_INPUT;
        printf("%-12s %s\n", aicsim_chip_name(chip), aicsim_chip_description(chip));
        aicsim_chip_close(chip);
    }
    return AICSIM_OK;
}

aicsim_status aic_print_job_help(const char *name, aicsim_error *error) {
    aic_job *job = aic_job_open(name, error);
    if (job)
        aic_describe_job_file(&job->file, stdout);
    aic_job_close(job);
    return job ? AICSIM_OK : AICSIM_BAD_INPUT;
}
