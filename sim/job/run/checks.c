#include "sim/job/run/checks.h"

#include "sim/job/golden/budget.h"
#include "sim/job/run/arguments.h"
#include "sim/job/run/inquiry.h"
#include "sim/util/error.h"
#include "sim/util/paths.h"

/* A chip file may keep the name of the chip that it was made from. */
static const char *variant_of(aic_job_run *run) {
    const aic_request *request = run->request;
    aic_words options = {0};
    if (request->chip && !aic_is_bare_name(request->chip))
        aic_words_format(&run->pool, &options, "--chip %s", request->chip);
    if (request->model)
        aic_words_format(&run->pool, &options, "--model %s", request->model);
    for (size_t i = 0; i < request->settings.count; i++)
        aic_words_format(&run->pool, &options, "--set %s", request->settings.items[i]);
    for (size_t i = 0; i < request->inputs.count; i++)
        aic_words_format(&run->pool, &options, "--in %s", request->inputs.items[i]);
    return options.count ? aic_words_join(&run->pool, options, " ") : NULL;
}

static aic_judge judge_of(aic_job_run *run) {
    return (aic_judge){.scope = &run->parameters.scope,
                       .records = &run->job->records,
                       .case_name = run->case_name,
                       .chip_name = aicsim_chip_name(run->chip),
                       .variant = variant_of(run),
                       .updates = run->request->updates_goldens,
                       .files = &run->files,
                       .changes = &run->changes,
                       .error = &run->error};
}

bool aic_open_goldens(aic_job_run *run) {
    aic_judge judge = judge_of(run);
    if (run->request->skips_goldens || run->request->machine.timing_only)
        return true;
    for (aic_job_arg *arg = run->args; arg < run->args + run->arg_count; arg++)
        if (arg->is_output && arg->is_present &&
            !aic_open_golden(&arg->golden, arg->spec, &arg->layout, &judge))
            return aic_fail_at(&run->error, "the golden of %s", arg->name);
    return true;
}

static bool has_golden(const aic_job_arg *arg) {
    return arg->golden.path || arg->golden.digest || arg->golden.records_digest;
}

static bool record(aic_job_run *run, const aic_budget *budget, const aic_judge *judge) {
    for (aic_job_arg *arg = run->args; arg < run->args + run->arg_count; arg++)
        if (has_golden(arg) && !aic_record_golden(&arg->golden, aic_tensor_data(run, arg), judge))
            return false;
    if (budget->uses_record)
        aic_record_budget(budget, aic_ask_for_lines(run), judge);
    return aic_records_save(judge->records, false, &run->error);
}

static void note_cause(aic_job_run *run, const char *what, const char *place) {
    if (!run->cause)
        run->cause = aic_pool_format(&run->pool, "%s %s", what, place);
}

static const char *writer_text(aic_job_run *run, aic_job_arg *arg) {
    uint64_t offset = arg->golden.differences.first.index * aic_dtypes[arg->layout.dtype].bits / 8;
    aic_writer *writer = aic_pool_array(&run->pool, 1, sizeof *writer);
    if (!aic_ask_for_writer(run, arg->address + offset, writer))
        return "";
    arg->first_writer = writer;
    if (*writer->place)
        note_cause(run, arg->name, writer->place);
    if (!writer->was_written)
        return "\n  nothing wrote the first";
    return aic_pool_format(&run->pool, "\n  the first was written by %s%s%s%s%s", writer->core,
                           *writer->place ? " at " : "", writer->place,
                           *writer->caller ? ", called from " : "", writer->caller);
}

static bool check_output(aic_job_run *run, aic_job_arg *arg, const aic_judge *judge) {
    size_t first = run->mismatches.count;
    if (!aic_check_golden(&arg->golden, aic_tensor_data(run, arg), judge, &run->mismatches))
        return false;
    if (arg->golden.differences.count)
        run->mismatches.items[first] = aic_pool_format(
            &run->pool, "%s%s", run->mismatches.items[first], writer_text(run, arg));
    if (run->mismatches.count > first)
        note_cause(run, arg->name, run->job->file.path);
    return true;
}

static void report_excess(aic_job_run *run, const aic_budget *budget, const aic_judge *judge) {
    const char *lines = aic_explain_budget(budget, aic_ask_for_lines(run), judge);
    aic_words_format(&run->pool, &run->mismatches, "%s%s", budget->excess, lines);
    note_cause(run, "the budget of", run->job->file.path);
}

bool aic_check_goldens(aic_job_run *run) {
    aic_judge judge = judge_of(run);
    aic_budget budget = {0};
    for (aic_job_arg *arg = run->args; arg < run->args + run->arg_count; arg++)
        if (has_golden(arg) && !check_output(run, arg, &judge))
            return false;
    if (!run->request->skips_goldens && !run->request->skips_budget &&
        !aic_check_budget(&budget, run->spec.cycle_budget, aicsim_cycles(run->machine), &judge))
        return false;
    if (budget.excess)
        report_excess(run, &budget, &judge);
    return run->mismatches.count || !judge.updates || record(run, &budget, &judge);
}
