#include "sim/explore/verify.h"

#include "sim/job/run/arguments.h"
#include "sim/util/error.h"

#define MAX_REJECTED 8

static aic_job_run *run_in_full(aic_search *search, const char *const *values) {
    aic_request *request = aic_pool_array(&search->pool, 1, sizeof *request);
    aic_words settings = aic_trial_request(search->request, &search->pool).settings;
    *request = *search->request;
    request->settings = settings;
    request->printed = NULL;
    request->skips_budget = true;
    aic_apply_values(search, values, request, &search->pool);
    return aic_run_job(search->job, search->job_case, request);
}

/* An output with a golden has been judged by that. */
static bool output_agrees(aic_job_run *run, const aic_job_arg *ours, aic_job_run *reference,
                          const aic_job_arg *theirs) {
    aic_tolerance tolerance;
    if (!ours->is_output || !ours->address || ours->golden.verdict)
        return true;
    return theirs->address && aic_shapes_equal(&ours->layout.shape, &theirs->layout.shape) &&
           ours->layout.dtype == theirs->layout.dtype &&
           aic_read_tolerance(&ours->spec->golden, &run->parameters.scope, &tolerance,
                              &run->error) &&
           !aic_compare((aic_elements){ours->layout.dtype, aic_tensor_data(run, ours)},
                        (aic_elements){theirs->layout.dtype, aic_tensor_data(reference, theirs)},
                        aic_shape_elements(&ours->layout.shape), tolerance)
                .count;
}

static const char *objection_to(aic_job_run *run, aic_job_run *reference, aic_pool *pool) {
    if (run->status != AICSIM_OK)
        return aic_failure_text(run, pool);
    for (size_t i = 0; reference->status == AICSIM_OK && i < run->arg_count; i++)
        if (!output_agrees(run, &run->args[i], reference, &reference->args[i]))
            return aic_pool_format(pool, "%s differs from the untuned job's", run->args[i].name);
    return NULL;
}

/* The values that it used are kept if they give the same run, since they go on doing so when the
 * tiling function changes. */
static const char *const *values_to_keep(aic_search *search, const aic_candidate *candidate) {
    aic_request request = aic_trial_request(search->request, &search->pool);
    aic_apply_values(search, candidate->used, &request, &search->pool);
    aic_job_run *run = aic_run_job(search->job, search->job_case, &request);
    bool is_same = run->status == AICSIM_OK && aicsim_cycles(run->machine) == candidate->cycles;
    aic_job_run_free(run);
    return is_same ? candidate->used : candidate->asked;
}

static const char *what_was_compared(const aic_job_run *run, const aic_job_run *reference) {
    for (size_t i = 0; i < run->arg_count; i++)
        if (run->args[i].golden.verdict)
            return "its goldens";
    return reference->status == AICSIM_OK ? "the untuned job" : NULL;
}

static aicsim_status judge(aic_search *search, const aic_candidate *candidate,
                           aic_job_run *reference, aic_winner *winner, aicsim_error *error) {
    const char *const *values = values_to_keep(search, candidate);
    aic_job_run *run = run_in_full(search, values);
    const char *objection = objection_to(run, reference, &search->pool);
    aicsim_status status = objection && run->status == AICSIM_OK ? AICSIM_MISMATCH : run->status;
    if (objection)
        aic_fail(error, "%s", objection);
    else
        *winner =
            (aic_winner){values, aicsim_cycles(run->machine), what_was_compared(run, reference)};
    aic_job_run_free(run);
    return status;
}

aicsim_status aic_verify_best(aic_search *search, aic_winner *winner, FILE *out,
                              aicsim_error *error) {
    aic_job_run *reference = run_in_full(search, search->untuned.asked);
    aicsim_status status = AICSIM_MISMATCH;
    for (size_t i = 0; i < search->count && status != AICSIM_OK && status != AICSIM_BAD_INPUT;
         i++) {
        const aic_candidate *candidate = &search->ranked[i];
        if (i >= MAX_REJECTED && candidate->asked != search->untuned.asked)
            continue;
        status = judge(search, candidate, reference, winner, error);
        if (out && status != AICSIM_OK && status != AICSIM_BAD_INPUT)
            fprintf(out, "rejected %s: %s\n", candidate->tiling, error->message);
    }
    aic_job_run_free(reference);
    return status;
}
