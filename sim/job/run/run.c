#include "sim/job/run/run.h"

#include "sim/job/run/checks.h"
#include "sim/job/run/figures.h"
#include "sim/job/run/results.h"
#include "sim/job/run/stages.h"
#include "sim/job/run/steps.h"
#include "sim/job/run/tiling.h"
#include "sim/observe/writer/writer.h"
#include "sim/util/threads.h"

static void pass_on(const aic_request *request, const char *text) {
    if (request->machine.print)
        request->machine.print(request->machine.print_context, text);
    else if (request->printed)
        fputs(text, request->printed);
}

/* A timing-only run may start again, so what it prints is held back until it ends. */
static void print(void *context, const char *text) {
    aic_job_run *run = context;
    if (run->is_refused && aic_flag_at(run->is_refused))
        aic_words_format(&run->pool, &run->refusal, "%s", text);
    else if (run->has_data)
        pass_on(run->request, text);
    else if (run->request->printed || run->request->machine.print)
        aic_words_format(&run->pool, &run->printed, "%s", text);
}

static bool create_machine(aic_job_run *run) {
    aicsim_options options = run->request->machine;
    aic_words suppressed = {0};
    aic_gather_suppressed(run->job, &run->spec, &run->pool, &suppressed);
    aic_words_add_array(&run->pool, &suppressed, options.suppress);
    options.suppress = suppressed.items;
    options.threads = aic_usable_threads(options.threads);
    options.timing_only = !run->has_data;
    options.print = print;
    options.print_context = run;
    run->machine = aicsim_create(run->chip, &options, &run->error);
    if (run->machine && run->request->watched_address)
        run->writer = aic_watch_writes(run->machine, run->request->watched_address);
    return run->machine != NULL;
}

static aicsim_status plan(aic_job_run *run) {
    const char *chip = run->request->chip ? run->request->chip : run->spec.chip;
    if (chip)
        aic_words_add(&run->pool, &run->files, chip);
    run->chip = aic_open_job_chip(&run->spec, chip, &run->pool, &run->error);
    return run->chip && aic_plan_stage(run) ? AICSIM_OK : AICSIM_BAD_INPUT;
}

static aicsim_status build(aic_job_run *run) {
    return aic_check_run_targets(run) && create_machine(run) ? aic_build_stage(run)
                                                             : AICSIM_BAD_INPUT;
}

static bool prepare_results(aic_job_run *run) {
    return aic_open_goldens(run) && aic_check_run_targets(run);
}

/* What steps read and make is known only once they have run. */
static aicsim_status launch_and_check(aic_job_run *run) {
    bool has_steps = run->spec.step_count > 0;
    if (!has_steps && !prepare_results(run))
        return AICSIM_BAD_INPUT;
    aicsim_status status = aic_launch_stage(run);
    if (has_steps && run->has_started &&
        !(status == AICSIM_OK ? prepare_results(run) : aic_check_run_targets(run))) {
        run->has_started = false;
        return AICSIM_BAD_INPUT;
    }
    if (status == AICSIM_OK && !(aic_derive_figures(run) && aic_check_goldens(run)))
        return AICSIM_BAD_INPUT;
    return run->mismatches.count ? AICSIM_MISMATCH : status;
}

/* Each stage runs only if the one before has ended well. */
static aic_job_run *advance(aic_job_run *run, aicsim_status (*stage)(aic_job_run *)) {
    if (run->status == AICSIM_OK)
        run->status = stage(run);
    return run;
}

aic_job_run *aic_plan_job(aic_job *job, const aic_case *job_case, const aic_request *request) {
    return advance(aic_new_run(job, job_case, request), plan);
}

aic_job_run *aic_build_job(aic_job *job, const aic_case *job_case, const aic_request *request) {
    return advance(aic_plan_job(job, job_case, request), build);
}

aic_job_run *aic_launch_job(aic_job_run *run) {
    if (advance(run, launch_and_check)->status == AICSIM_NEEDS_DATA) {
        aic_job_run *again = aic_plan_job(run->job, run->job_case, run->request);
        aic_job_run_free(run);
        again->has_data = true;
        return advance(advance(again, build), launch_and_check);
    }
    for (size_t i = 0; i < run->printed.count; i++)
        pass_on(run->request, run->printed.items[i]);
    return run;
}

aic_job_run *aic_run_job(aic_job *job, const aic_case *job_case, const aic_request *request) {
    return aic_launch_job(aic_build_job(job, job_case, request));
}

void aic_job_run_free(aic_job_run *run) {
    if (!run)
        return;
    if (!run->parent) {
        aicsim_destroy(run->machine);
        aicsim_chip_close(run->chip);
    }
    for (size_t i = 0; i < run->step_count; i++)
        aic_job_run_free(run->steps[i]);
    if (run->kernel != run->tiling_kernel)
        aicsim_kernel_close(run->kernel);
    aicsim_kernel_close(run->tiling_kernel);
    aic_pool pool = run->pool;
    aic_pool_free(&pool);
}
