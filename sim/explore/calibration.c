/* The slopes of the times against the figures are measured once, in logarithms. Each step of the
 * fit is then least squares, and is kept if the jobs come out closer when they are run again. */
#include "sim/explore/calibration.h"

#include "sim/engine/chip/chip_file.h"
#include "sim/engine/chip/parameters.h"
#include "sim/explore/ridge.h"
#include "sim/explore/workload.h"
#include "sim/util/error.h"
#include "sim/util/json.h"
#include "sim/util/parallel.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define NUDGE 0.87
#define STEPS 4
/* Moving a figure by a factor of e must gain as much as one error of 10%, so the fit leaves alone
 * what the measurements say little of. */
#define RELUCTANCE 0.01
/* A whole number below this is a count of something, and no nudge would change it. */
#define LEAST_WHOLE 8

/* The kernels' times with the figures moved by so much. They stay 0 if a job fails. */
typedef struct {
    const aic_calibration *calibration;
    const double *moves;
    double *times;
} trial;

static double moved(const aic_fitted_figure *figure, double move) {
    const aic_parameter *parameter = aic_find_parameter(figure->path, NULL);
    double value = figure->before * exp(move);
    double unit = parameter->is_whole ? 1 : pow(10, floor(log10(value)) - 2);
    value = move == 0 ? value : round(value / unit) * unit;
    return fmin(fmax(value, parameter->least), parameter->most);
}

static aic_request request_for(const aic_calibration *self, const aic_measured_job *job,
                               const double *moves, aic_pool *pool) {
    aic_request request = aic_trial_request(self->request, pool);
    request.machine.start = job->start;
    if (job->file->clock_mhz > 0)
        aic_words_format(pool, &request.settings, "chip.clock_mhz=%g", job->file->clock_mhz);
    for (size_t i = 0; moves && i < self->figure_count; i++)
        aic_words_format(pool, &request.settings, "chip.%s=%.17g", self->figures[i].path,
                         moved(&self->figures[i], moves[i]));
    return request;
}

static cJSON *report_of(const aic_job_run *run) {
    char *text = aicsim_report_json(run->machine);
    cJSON *report = cJSON_Parse(text);
    free(text);
    return report;
}

static double mean_time(const cJSON *report, const char *kernel, size_t *launches) {
    double total = 0;
    const cJSON *launch;
    *launches = 0;
    cJSON_ArrayForEach (launch, aic_member(report, "per_launch")) {
        if (!strcmp(aic_member_text(launch, "kernel"), kernel)) {
            total += aic_member_number(launch, "time_us");
            ++*launches;
        }
    }
    return *launches ? total / (double)*launches : 0;
}

static void run_trial(void *context, size_t index, unsigned threads) {
    const trial *trials = context;
    const aic_calibration *self = trials->calibration;
    const trial *t = &trials[index / self->job_count];
    const aic_measured_job *job = &self->jobs[index % self->job_count];
    aic_pool pool = {0};
    aic_request request = request_for(self, job, t->moves, &pool);
    request.machine.threads = threads;
    aic_job_run *run = aic_run_job(job->job, job->job_case, &request);
    cJSON *report = run->status == AICSIM_OK ? report_of(run) : NULL;
    size_t launches;
    for (size_t i = 0; i < self->kernel_count; i++)
        if (self->kernels[i].job == job)
            t->times[i] = mean_time(report, self->kernels[i].kernel, &launches);
    cJSON_Delete(report);
    aic_job_run_free(run);
    aic_pool_free(&pool);
}

static double *numbers(const aic_calibration *self, size_t count) {
    return aic_pool_array(self->pool, count, sizeof(double));
}

static void run_trials(const aic_calibration *self, trial *trials, size_t count) {
    for (size_t i = 0; i < count; i++) {
        trials[i].calibration = self;
        trials[i].times = numbers(self, self->kernel_count);
    }
    aic_run_in_parallel(&(aic_work_list){count * self->job_count, self->request->machine.threads,
                                         trials, run_trial, NULL});
}

static double *measure_slopes(const aic_calibration *self) {
    trial *trials = aic_pool_array(self->pool, self->figure_count, sizeof *trials);
    for (size_t i = 0; i < self->figure_count; i++) {
        double *moves = numbers(self, self->figure_count);
        moves[i] = log(NUDGE);
        trials[i].moves = moves;
    }
    run_trials(self, trials, self->figure_count);
    double *slopes = numbers(self, self->figure_count * self->kernel_count);
    for (size_t i = 0; i < self->figure_count; i++)
        for (size_t k = 0; k < self->kernel_count; k++)
            if (trials[i].times[k] > 0)
                slopes[i * self->kernel_count + k] =
                    log(trials[i].times[k] / self->kernels[k].simulated) / log(NUDGE);
    return slopes;
}

/* One step from `from`, where the kernels take `times`, with one job left out or none. */
static trial step_from(const aic_calibration *self, const double *slopes, const trial *from,
                       const aic_measured_job *left_out) {
    double *weights = numbers(self, self->kernel_count),
           *errors = numbers(self, self->kernel_count);
    double *moves = numbers(self, self->figure_count);
    memcpy(moves, from->moves, self->figure_count * sizeof *moves);
    for (size_t k = 0; k < self->kernel_count; k++) {
        weights[k] = self->kernels[k].job != left_out;
        errors[k] = log(from->times[k] / self->kernels[k].measured);
    }
    aic_solve_ridge(
        &(aic_ridge){self->kernel_count, self->figure_count, slopes, weights, RELUCTANCE}, moves,
        errors);
    trial next = {.moves = moves};
    run_trials(self, &next, 1);
    return next;
}

static double misfit(const aic_calibration *self, const trial *t) {
    double sum = 0;
    for (size_t k = 0; k < self->kernel_count; k++)
        sum += pow(log(t->times[k] / self->kernels[k].measured), 2);
    return sum;
}

static void fit(aic_calibration *self) {
    const double *slopes = measure_slopes(self);
    trial start = {self, numbers(self, self->figure_count), numbers(self, self->kernel_count)};
    for (size_t k = 0; k < self->kernel_count; k++)
        start.times[k] = self->kernels[k].simulated;
    trial best = start;
    for (int step = 0; step < STEPS; step++) {
        trial next = step_from(self, slopes, &best, NULL);
        if (misfit(self, &next) >= misfit(self, &best))
            break;
        best = next;
    }
    for (size_t i = 0; i < self->figure_count; i++) {
        self->figures[i].after = moved(&self->figures[i], best.moves[i]);
        aicsim_chip_set(self->chip, self->figures[i].path, self->figures[i].after, NULL);
    }
    trial without = {0};
    for (size_t k = 0; k < self->kernel_count; k++) {
        aic_measured_kernel *kernel = &self->kernels[k];
        if (self->job_count > 1 && (k == 0 || kernel->job != kernel[-1].job))
            without = step_from(self, slopes, &start, kernel->job);
        kernel->refitted = best.times[k];
        kernel->left_out = without.times ? without.times[k] : 0;
    }
}

/* Sizes and counts shape what a kernel may do, so only rates and times are refitted. */
static bool is_free(const aic_parameter *parameter, double value) {
    bool is_time = !strcmp(parameter->unit, "cycles");
    return value > 0 && (!parameter->is_whole || (is_time && value >= LEAST_WHOLE));
}

static void choose_figures(aic_calibration *self) {
    cJSON *file = cJSON_Parse(aic_pool_adopt(self->pool, aicsim_chip_json(self->chip)));
    self->figures = aic_pool_array(self->pool, aic_parameter_count, sizeof *self->figures);
    for (const aic_parameter *each = aic_parameters; each < aic_parameters + aic_parameter_count;
         each++) {
        double value;
        aicsim_chip_get(self->chip, each->path, &value, NULL);
        if (is_free(each, value) && (aic_is_listed(aic_member(file, "fitted"), each->path) ||
                                     aic_is_listed(aic_member(file, "assumed"), each->path)))
            self->figures[self->figure_count++] = (aic_fitted_figure){each->path, value, value};
    }
    cJSON_Delete(file);
}

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Of the job's runs on the card, the first if it starts cold and otherwise the median. */
static double measured_time(double *times, size_t count, size_t launches, aicsim_start start) {
    launches = launches < count ? launches : count;
    size_t runs = start == AICSIM_START_COLD ? 1 : count / launches;
    for (size_t run = 0; run < runs; run++) {
        double total = 0;
        for (size_t i = 0; i < launches; i++)
            total += times[run * launches + i];
        times[run] = total / (double)launches;
    }
    qsort(times, runs, sizeof *times, by_size);
    return (times[(runs - 1) / 2] + times[runs / 2]) / 2;
}

static aic_words kernels_in(const cJSON *report, aic_pool *pool) {
    aic_words names = {0};
    const cJSON *launch;
    cJSON_ArrayForEach (launch, aic_member(report, "per_launch"))
        if (!aic_words_have(names, aic_member_text(launch, "kernel")))
            aic_words_add(pool, &names, aic_pool_text(pool, aic_member_text(launch, "kernel")));
    return names;
}

static bool is_unclaimed(const aic_calibration *self, const aic_measured_job *job,
                         const char *kernel, aicsim_error *error) {
    for (const aic_measured_kernel *k = self->kernels; k < self->kernels + self->kernel_count; k++)
        if (k->job->file == job->file && !strcmp(k->kernel, kernel))
            return aic_fail(error, "%s launches %s too, so each needs a file of its own",
                            k->job->name, kernel);
    return true;
}

/* A job of one kernel and a file of one go together, whatever their names. */
static bool add_kernels(aic_calibration *self, const aic_measured_job *job, const cJSON *report,
                        aicsim_error *error) {
    aic_words kernels = kernels_in(report, self->pool);
    aic_words tasks = aic_profiled_kernels(job->file, self->pool);
    bool is_paired = kernels.count == 1 && tasks.count == 1;
    size_t before = self->kernel_count, launches;
    for (size_t i = 0; i < kernels.count; i++) {
        double *times, simulated = mean_time(report, kernels.items[i], &launches);
        size_t count = aic_profiled_times(job->file, (is_paired ? tasks : kernels).items[i], &times,
                                          self->pool);
        if (count == 0)
            continue;
        if (!is_unclaimed(self, job, kernels.items[i], error))
            return false;
        self->kernels =
            aic_pool_grow(self->pool, self->kernels, self->kernel_count, sizeof *self->kernels);
        self->kernels[self->kernel_count++] =
            (aic_measured_kernel){.job = job,
                                  .kernel = kernels.items[i],
                                  .measured = measured_time(times, count, launches, job->start),
                                  .simulated = simulated};
    }
    return self->kernel_count > before ||
           aic_fail(error, "it launches %s, but the tasks in %s are %s",
                    aic_words_join(self->pool, kernels, ", "), job->file->path,
                    aic_words_join(self->pool, tasks, ", "));
}

static bool has_same_chip(aic_calibration *self, const aicsim_chip *chip, aicsim_error *error) {
    if (!self->chip)
        self->chip = aic_required(aicsim_chip_copy(chip));
    return !strcmp(aic_pool_adopt(self->pool, aicsim_chip_json(self->chip)),
                   aic_pool_adopt(self->pool, aicsim_chip_json(chip))) ||
           aic_fail(error, "its chip or clock differs from that of %s, and a calibration is of one",
                    self->jobs->name);
}

/* A timeline that has a kernel only once shows its first launch. */
static aicsim_start start_of(const aic_profiler_file *file, aic_pool *pool) {
    double *times;
    if (!file->is_timeline)
        return AICSIM_START_WARM;
    return aic_profiled_times(file, file->tasks[file->count - 1].kernel, &times, pool) > 1
               ? AICSIM_START_HOT
               : AICSIM_START_COLD;
}

static aicsim_status take_job(aic_calibration *self, aic_measured_job *job, aicsim_error *error) {
    job->start =
        self->infers_start ? start_of(job->file, self->pool) : self->request->machine.start;
    aic_request request = request_for(self, job, NULL, self->pool);
    request.diagnostics = self->request->diagnostics;
    aic_job_run *run = aic_run_job(job->job, job->job_case, &request);
    aicsim_status status = run->status;
    cJSON *report = status == AICSIM_OK ? report_of(run) : NULL;
    if (status != AICSIM_OK)
        aic_fail(error, "%s", aic_failure_text(run, self->pool));
    else if (!has_same_chip(self, run->chip, error) || !add_kernels(self, job, report, error))
        status = AICSIM_BAD_INPUT;
    cJSON_Delete(report);
    aic_job_run_free(run);
    return status;
}

aicsim_status aic_calibrate(aic_calibration *self, aicsim_error *error) {
    for (size_t i = 0; i < self->job_count; i++) {
        aicsim_status status = take_job(self, &self->jobs[i], error);
        if (status != AICSIM_OK) {
            aic_fail_at(error, "%s", self->jobs[i].name);
            return status;
        }
    }
    choose_figures(self);
    fit(self);
    return AICSIM_OK;
}
