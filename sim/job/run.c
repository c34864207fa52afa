#include "sim/job/run.h"

#include "sim/job/arguments.h"
#include "sim/job/build.h"
#include "sim/job/call.h"
#include "sim/job/goldens.h"
#include "sim/job/plan.h"
#include "sim/job/results.h"
#include "sim/job/tiling.h"
#include "sim/util/error.h"
#include "sim/util/names.h"

#include <limits.h>

/* A timing-only run may start again, so what it prints is held back until it ends. */
static void print(void *context, const char *text) {
    aic_job_run *run = context;
    if (run->is_refused && aic_flag_at(run->is_refused))
        aic_words_format(&run->pool, &run->refusal, "%s", text);
    else if (run->request->printed && run->has_data)
        fputs(text, run->request->printed);
    else if (run->request->printed)
        aic_words_format(&run->pool, &run->printed, "%s", text);
}

static bool create_machine(aic_job_run *run) {
    aicsim_options options = run->request->machine;
    aic_words suppressed = aic_strings_of(&run->pool, aic_member(run->document, "suppress"));
    for (const char *const *rule = options.suppress; rule && *rule; rule++)
        aic_words_add(&run->pool, &suppressed, *rule);
    options.suppress = suppressed.items;
    options.timing_only = !run->has_data;
    options.print = print;
    options.print_context = run;
    run->machine = aicsim_create(run->chip, &options, &run->error);
    return run->machine != NULL;
}

static bool read_cores(aic_job_run *run) {
    static const char *const names[] = {[AICSIM_CORES_VECTOR] = "vector",
                                        [AICSIM_CORES_CUBE] = "cube",
                                        [AICSIM_CORES_MIX] = "mix",
                                        [AICSIM_CORES_MIX_1_1] = "mix_1_1"};
    const char *name = aic_member_text(run->document, "core");
    int index = name ? aic_find_name(name, names, sizeof names / sizeof *names, "core", &run->error)
                     : AICSIM_CORES_DEFAULT;
    run->launch.cores = (aicsim_cores)index;
    return index >= 0;
}

static bool read_launch(aic_job_run *run, uint64_t *blocks, uint64_t *key, aicsim_error *error) {
    aic_scope *scope = &run->parameters.scope;
    bool has_blocks = aic_evaluate_count(scope, run->document, "blocks", blocks, error);
    bool has_key = aic_evaluate_count(scope, run->document, "tiling_key", key, error);
    return has_blocks && has_key &&
           (*blocks <= UINT_MAX || aic_fail(error, "blocks: the count is too large"));
}

/* The job's figures may use what the tiling function chooses, which in turn starts from them. So
 * they are read before it as far as they can be, and again afterwards. */
static aicsim_status tile(aic_job_run *run) {
    aicsim_launch_config *launch = &run->launch;
    uint64_t early_blocks = 0, early_key = 0, blocks = 1, key = 0;
    read_launch(run, &early_blocks, &early_key, NULL);
    launch->blocks = early_blocks;
    launch->tiling_key = early_key;
    aicsim_status status = aic_run_tiling(run);
    if (status != AICSIM_OK)
        return status;
    const char *entry = aic_member_text(run->document, "entry");
    if (!read_launch(run, &blocks, &key, &run->error) ||
        (entry && !launch->entry &&
         !(launch->entry = aic_expand_text(&run->parameters.scope, entry, &run->error))))
        return AICSIM_BAD_INPUT;
    if (launch->blocks == early_blocks)
        launch->blocks = blocks;
    if (launch->tiling_key == early_key)
        launch->tiling_key = key;
    return AICSIM_OK;
}

static aicsim_status launch_and_check(aic_job_run *run) {
    if (!aic_pack_arguments(run) || !aic_open_goldens(run) || !aic_check_run_targets(run))
        return AICSIM_BAD_INPUT;
    aicsim_status status = aicsim_launch(run->machine, &run->launch, &run->error);
    run->has_started = status != AICSIM_BAD_INPUT;
    if (!aic_inputs_were_read(run) || (status == AICSIM_OK && !aic_check_goldens(run)))
        return AICSIM_BAD_INPUT;
    return run->mismatches.count ? AICSIM_MISMATCH : status;
}

static aicsim_status build(aic_job_run *run) {
    if (!aic_check_run_targets(run) || !create_machine(run) || !aic_place_inputs(run))
        return AICSIM_BAD_INPUT;
    aicsim_status status = tile(run);
    run->has_started = status == AICSIM_FAULT;
    if (status != AICSIM_OK)
        return status;
    return aic_place_the_rest(run) && aic_build_kernel(run) ? AICSIM_OK : AICSIM_BAD_INPUT;
}

/* Each stage runs only if the one before has ended well. */
static aic_job_run *advance(aic_job_run *run, aicsim_status (*stage)(aic_job_run *)) {
    if (run->status == AICSIM_OK)
        run->status = stage(run);
    return run;
}

aic_job_run *aic_plan_job(aic_job *job, const cJSON *job_case, const aic_request *request) {
    aic_pool pool = {0};
    aic_job_run *run = aic_pool_array(&pool, 0, sizeof *run);
    *run = (aic_job_run){.pool = pool,
                         .job = job,
                         .request = request,
                         .job_case = job_case,
                         .case_name = aic_member_text(job_case, "name"),
                         .has_data = !request->machine.timing_only};
    if (!aic_plan(run) || !read_cores(run) || !aic_read_arguments(run))
        run->status = AICSIM_BAD_INPUT;
    return run;
}

aic_job_run *aic_build_job(aic_job *job, const cJSON *job_case, const aic_request *request) {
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
        fputs(run->printed.items[i], run->request->printed);
    return run;
}

aic_job_run *aic_run_job(aic_job *job, const cJSON *job_case, const aic_request *request) {
    return aic_launch_job(aic_build_job(job, job_case, request));
}

void aic_job_run_free(aic_job_run *run) {
    if (!run)
        return;
    aicsim_destroy(run->machine);
    if (run->kernel != run->tiling_kernel)
        aicsim_kernel_close(run->kernel);
    aicsim_kernel_close(run->tiling_kernel);
    aicsim_chip_close(run->chip);
    cJSON_Delete(run->document);
    aic_pool pool = run->pool;
    aic_pool_free(&pool);
}
