#include "sim/commands/commands.h"
#include "sim/engine/start.h"
#include "sim/explore/calibration.h"
#include "sim/job/open.h"
#include "sim/job/run/results.h"
#include "sim/util/error.h"
#include "sim/util/json.h"
#include "sim/util/paths.h"

#include <math.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

/* A figure that moves by less than this is not worth a line. */
#define WORTH_TELLING 0.01

static bool is_csv(const char *operand) {
    const char *dot = strrchr(operand, '.');
    return dot && !strcasecmp(dot, ".csv");
}

/* JOB, or JOB:CASE. */
static bool open_job(aic_measured_job *job, aic_options *options, aicsim_error *error) {
    char *path = aic_pool_text(&options->pool, job->name);
    char *colon = access(path, F_OK) == 0 ? NULL : strchr(path, ':');
    if (colon)
        *colon = '\0';
    if (!(job->job = aic_job_open(path, error)))
        return false;
    if (colon && !(job->job_case = aic_find_case(job->job->file.cases, colon + 1, error)))
        return aic_fail_at(error, "%s", path);
    aic_job_run *plan = aic_plan_job(job->job, job->job_case, &options->request);
    bool ok = (plan->status == AICSIM_OK && aic_check_run_targets(plan)) ||
              aic_fail(error, "%s: %s", job->name, plan->error.message);
    aic_job_run_free(plan);
    return ok;
}

/* A file holds the times of the jobs that are named between it and the file before. */
static bool read_operands(aic_calibration *self, aic_options *options, aicsim_error *error) {
    self->jobs = aic_pool_array(self->pool, options->operands.count, sizeof *self->jobs);
    size_t served = 0;
    for (const char *const *operand = options->operands.items; *operand; operand++) {
        if (!is_csv(*operand)) {
            aic_measured_job *job = &self->jobs[self->job_count++];
            job->name = *operand;
            if (!open_job(job, options, error))
                return false;
            continue;
        }
        if (served == self->job_count)
            return aic_fail(error, "name the job that %s measures before it", *operand);
        aic_profiler_file *file = aic_pool_array(self->pool, 1, sizeof *file);
        if (!aic_check_targets(options->request.targets, (aic_words){(const char **)operand, 1},
                               error) ||
            !aic_read_profiler_file(file, *operand, self->pool, error))
            return false;
        while (served < self->job_count)
            self->jobs[served++].file = file;
    }
    return served == self->job_count ||
           aic_fail(error, "name the profiler's .csv file for %s after it",
                    self->jobs[served].name);
}

static double error_of(double time, const aic_measured_kernel *kernel) {
    return time / kernel->measured - 1;
}

static void print_kernels(const aic_calibration *self) {
    double sums[3] = {0};
    size_t count = self->job_count > 1 ? 3 : 2;
    printf("%-36s %5s %12s %12s %8s %8s%s\n", "job: kernel", "start", "measured us", "simulated us",
           "error", "refitted", count > 2 ? " left out" : "");
    for (const aic_measured_kernel *k = self->kernels; k < self->kernels + self->kernel_count;
         k++) {
        const double times[] = {k->simulated, k->refitted, k->left_out};
        printf("%-36s %5s %12.2f %12.2f",
               aic_pool_format(self->pool, "%s: %s", k->job->name, k->kernel),
               aic_start_names[k->job->start], k->measured, k->simulated);
        for (size_t i = 0; i < count; i++) {
            printf(" %+7.1f%%", 100 * error_of(times[i], k));
            sums[i] += fabs(error_of(times[i], k));
        }
        putchar('\n');
    }
    printf("%-68s", "mean");
    for (size_t i = 0; i < count; i++)
        printf(" %7.1f%%", 100 * sums[i] / (double)self->kernel_count);
    putchar('\n');
}

static void print_figures(const aic_calibration *self) {
    for (const aic_fitted_figure *f = self->figures; f < self->figures + self->figure_count; f++)
        if (fabs(f->after / f->before - 1) >= WORTH_TELLING)
            printf("  %-36s %g -> %g\n", f->path, f->before, f->after);
}

static bool save_chip(const aic_calibration *self, const char *path, aicsim_error *error) {
    cJSON *file = cJSON_Parse(aic_pool_adopt(self->pool, aicsim_chip_json(self->chip)));
    cJSON_DeleteItemFromObject(file, "name");
    aic_set_member(
        file, "description",
        cJSON_CreateString(aic_pool_format(self->pool, "%s, refitted to %zu measurements",
                                           aicsim_chip_name(self->chip), self->kernel_count)));
    bool ok = aic_json_write(path, file, error);
    cJSON_Delete(file);
    return ok;
}

static void describe_kernel(cJSON *row, const aic_measured_kernel *kernel) {
    cJSON_AddStringToObject(row, "job", kernel->job->name);
    cJSON_AddStringToObject(row, "kernel", kernel->kernel);
    cJSON_AddStringToObject(row, "start", aic_start_names[kernel->job->start]);
    cJSON_AddNumberToObject(row, "measured_us", kernel->measured);
    cJSON_AddNumberToObject(row, "simulated_us", kernel->simulated);
    cJSON_AddNumberToObject(row, "refitted_us", kernel->refitted);
    if (kernel->left_out > 0)
        cJSON_AddNumberToObject(row, "left_out_us", kernel->left_out);
}

static bool save_report(const aic_calibration *self, const char *path, aicsim_error *error) {
    cJSON *report = cJSON_CreateObject();
    cJSON_AddNumberToObject(report, "format", 1);
    cJSON *kernels = cJSON_AddArrayToObject(report, "kernels");
    for (size_t i = 0; i < self->kernel_count; i++)
        describe_kernel(aic_append_object(kernels), &self->kernels[i]);
    cJSON *figures = cJSON_AddObjectToObject(report, "figures");
    for (const aic_fitted_figure *f = self->figures; f < self->figures + self->figure_count; f++)
        if (f->after != f->before)
            cJSON_AddNumberToObject(figures, f->path, f->after);
    bool ok = aic_json_write(path, report, error);
    cJSON_Delete(report);
    return ok;
}

static bool present(const aic_calibration *self, const aic_options *options, aicsim_error *error) {
    print_kernels(self);
    print_figures(self);
    if (!options->save)
        puts("Add --save FILE to keep the refitted chip, and then run with --chip FILE.");
    return (!options->save || save_chip(self, options->save, error)) &&
           (!options->json || save_report(self, options->json, error));
}

aicsim_status aic_command_calibrate(aic_options *options, aicsim_error *error) {
    aic_calibration self = {
        .pool = &options->pool, .request = &options->request, .infers_start = !options->start};
    aicsim_status status =
        read_operands(&self, options, error) ? aic_calibrate(&self, error) : AICSIM_BAD_INPUT;
    if (status == AICSIM_OK && !present(&self, options, error))
        status = AICSIM_BAD_INPUT;
    for (size_t i = 0; i < self.job_count; i++)
        aic_job_close(self.jobs[i].job);
    aicsim_chip_close(self.chip);
    return status;
}
