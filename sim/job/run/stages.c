#include "sim/job/run/stages.h"

#include "sim/job/run/arguments.h"
#include "sim/job/run/call.h"
#include "sim/job/run/frontend.h"
#include "sim/job/run/kernels.h"
#include "sim/job/run/steps.h"
#include "sim/job/run/tiling.h"
#include "sim/util/error.h"

#include <limits.h>

aic_job_run *aic_new_run(aic_job *job, const aic_case *job_case, const aic_request *request) {
    aic_pool pool = {0};
    aic_job_run *run = aic_pool_array(&pool, 0, sizeof *run);
    *run = (aic_job_run){.pool = pool,
                         .job = job,
                         .request = request,
                         .job_case = job_case,
                         .case_name = aic_case_name(job_case),
                         .has_data = !request->machine.timing_only};
    aic_changes changes = {job_case, request->settings, request->inputs, request->supplied_names,
                           request->model};
    if (aic_specify(&run->spec, &job->file, &changes, &run->pool, &run->error))
        aic_list_arguments(run);
    else
        run->status = AICSIM_BAD_INPUT;
    AIC_WORDS_ADD(&run->pool, &run->files, run->spec.model);
    run->frontend =
        run->spec.op.is_on || run->spec.op.tiles_on_host ? job->operator_frontend : NULL;
    run->launch.cores = run->spec.cores;
    return run;
}

bool aic_plan_stage(aic_job_run *run) {
    aic_parameters_init(&run->parameters, &run->spec, run->chip, &run->pool);
    return aic_open_inputs(run);
}

static bool read_launch(aic_job_run *run, uint64_t *blocks, uint64_t *key, aicsim_error *error) {
    aic_scope *scope = &run->parameters.scope;
    bool has_blocks = aic_evaluate_count(scope, run->spec.blocks, "blocks", blocks, error);
    bool has_key = aic_evaluate_count(scope, run->spec.tiling_key, "tiling_key", key, error);
    return has_blocks && has_key &&
           (*blocks <= UINT_MAX || aic_fail(error, "blocks: the count is too large"));
}

static bool read_threads(aic_job_run *run) {
    aic_scope *scope = &run->parameters.scope;
    uint64_t threads = 0, bytes = 0;
    bool is_read =
        aic_evaluate_count(scope, run->spec.threads_per_block, "threads_per_block", &threads,
                           &run->error) &&
        aic_evaluate_count(scope, run->spec.dynamic_ub, "dynamic_ub", &bytes, &run->error);
    run->launch.threads[0] = threads < UINT_MAX ? threads : UINT_MAX;
    run->launch.dynamic_ub = bytes < UINT_MAX ? bytes : UINT_MAX;
    return is_read;
}

/* The job's figures may use what the tiling function chooses, which in turn starts from them. So
 * they are read before it as far as they can be, and again afterwards. */
static aicsim_status tile(aic_job_run *run) {
    aicsim_launch_config *launch = &run->launch;
    uint64_t early_blocks = 0, early_key = 0, blocks = 1, key = 0;
    read_launch(run, &early_blocks, &early_key, NULL);
    launch->blocks = early_blocks;
    launch->tiling_key = early_key;
    aicsim_status status =
        run->frontend && run->frontend->tile ? run->frontend->tile(run) : AICSIM_OK;
    if (status == AICSIM_OK)
        status = aic_run_tiling(run);
    if (status != AICSIM_OK)
        return status;
    const char *entry = run->spec.entry;
    if (!read_launch(run, &blocks, &key, &run->error) || !read_threads(run) ||
        (entry && !launch->entry &&
         !(launch->entry = aic_expand_text(&run->parameters.scope, entry, &run->error))))
        return AICSIM_BAD_INPUT;
    if (launch->blocks == early_blocks)
        launch->blocks = blocks;
    if (launch->tiling_key == early_key)
        launch->tiling_key = key;
    return AICSIM_OK;
}

aicsim_status aic_build_stage(aic_job_run *run) {
    if (!aic_place_inputs(run))
        return AICSIM_BAD_INPUT;
    if (run->spec.step_count)
        return aic_read_inputs(run) ? AICSIM_OK : AICSIM_BAD_INPUT;
    aicsim_status status = tile(run);
    run->has_started = status == AICSIM_FAULT;
    if (status != AICSIM_OK)
        return status;
    return aic_place_the_rest(run) && aic_read_inputs(run) && aic_build_kernel(run)
               ? AICSIM_OK
               : AICSIM_BAD_INPUT;
}

aicsim_status aic_launch_stage(aic_job_run *run) {
    aicsim_status status = AICSIM_BAD_INPUT;
    if (run->spec.step_count)
        status = aic_run_steps(run);
    else if (aic_pack_arguments(run))
        status = aicsim_launch(run->machine, &run->launch, &run->error);
    run->has_started = status != AICSIM_BAD_INPUT && status != AICSIM_CANCELLED;
    if (run->has_started && run->frontend && !run->frontend->finish(run, status))
        return AICSIM_BAD_INPUT;
    return aic_inputs_were_read(run) ? status : AICSIM_BAD_INPUT;
}
