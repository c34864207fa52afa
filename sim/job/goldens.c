#include "sim/job/goldens.h"

#include "sim/job/arguments.h"
#include "sim/job/digest.h"
#include "sim/job/records.h"
#include "sim/util/error.h"
#include "sim/util/paths.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#define UPDATE_HINT "; `aicsim check --update` records it"

/* Results may differ between chips, so each has records of its own. */
static const char *record_key(aic_job_run *run, const char *what) {
    return aic_pool_format(&run->pool, "%s%s%s on %s", what, run->case_name ? " of " : "",
                           run->case_name ? run->case_name : "", aicsim_chip_name(run->chip));
}

static const char *file_key(aic_job_run *run, const char *path) {
    const char *folder = aic_folder_of(&run->pool, run->job->path);
    return strncmp(path, folder, strlen(folder)) ? path : path + strlen(folder);
}

/* A golden that the user made or has changed is only compared. So is one that an earlier case has
 * just written, or that this run reads. */
static bool may_replace(aic_job_run *run, const char *path) {
    if (access(path, F_OK) != 0)
        return true;
    const char *recorded =
        cJSON_GetStringValue(aic_recorded(run->job, "files", file_key(run, path)));
    return recorded && aic_check_target(path, run->job->recorded_files, NULL) &&
           aic_check_target(path, run->files, NULL) &&
           !strcmp(recorded, aic_file_digest(&run->pool, path));
}

bool aic_read_tolerance(aic_job_run *run, const aic_job_arg *arg, aic_tolerance *tolerance) {
    aic_scope *scope = &run->parameters.scope;
    *tolerance =
        (aic_tolerance){aic_member(arg->spec, "rtol") || aic_member(arg->spec, "atol"), 0, 0};
    return aic_evaluate_real(scope, arg->spec, "rtol", &tolerance->relative, &run->error) &&
           aic_evaluate_real(scope, arg->spec, "atol", &tolerance->absolute, &run->error);
}

static bool open_file(aic_job_run *run, aic_job_arg *arg) {
    aic_golden *golden = &arg->golden;
    if (access(golden->path, F_OK) != 0)
        return aic_fail(&run->error, "%s does not exist" UPDATE_HINT, golden->path);
    if (!aic_tensor_file_open(&golden->file, golden->path, &run->error))
        return false;
    aic_dtype held = golden->file.is_npy ? aic_npy_dtype(&golden->file.header) : AIC_NONE;
    const aic_dtype_info *ours = &aic_dtypes[arg->layout.dtype], *theirs = &aic_dtypes[held];
    golden->layout = arg->layout;
    if (theirs->is_float == ours->is_float && theirs->bits > ours->bits &&
        !aic_npy_holds(&golden->file.header, arg->layout.dtype))
        golden->layout.dtype = held;
    if (golden->layout.dtype == held && held != arg->layout.dtype && ours->is_float &&
        !golden->tolerance.is_given)
        return aic_fail(&run->error,
                        "expected %s, but %s holds %s, which needs \"rtol\" or \"atol\"",
                        ours->name, golden->path, theirs->name);
    return aic_tensor_file_check(&golden->file, &golden->layout, &run->error);
}

static bool open_golden(aic_job_run *run, aic_job_arg *arg) {
    aic_golden *golden = &arg->golden;
    const cJSON *item = aic_member(arg->spec, "golden");
    bool updates = run->request->updates_goldens;
    golden->digest = aic_member_text(arg->spec, "digest");
    if (!aic_read_tolerance(run, arg, &golden->tolerance))
        return false;
    if (cJSON_IsTrue(item) && !golden->digest && !(golden->records_digest = updates)) {
        const char *key = record_key(run, arg->name);
        golden->digest = cJSON_GetStringValue(aic_recorded(run->job, "digests", key));
        return golden->digest ||
               aic_fail(&run->error, "there is no digest for %s" UPDATE_HINT, key);
    }
    if (!cJSON_IsString(item))
        return true;
    if (!(golden->path = aic_expand_text(&run->parameters.scope, item->valuestring, &run->error)))
        return false;
    golden->records_file = updates && may_replace(run, golden->path);
    aic_words_add(&run->pool, &run->files, golden->path);
    return golden->records_file || open_file(run, arg);
}

static bool is_checked(const aic_job_run *run, const aic_job_arg *arg) {
    return arg->is_output && arg->is_present && run->has_data && !run->request->skips_goldens &&
           !run->request->machine.timing_only;
}

bool aic_open_goldens(aic_job_run *run) {
    for (aic_job_arg *arg = run->args; arg < run->args + run->arg_count; arg++)
        if (is_checked(run, arg) && !open_golden(run, arg))
            return aic_fail_at(&run->error, "the golden of %s", arg->name);
    return true;
}

static const char *difference_text(aic_job_run *run, const aic_job_arg *arg, const char *label,
                                   const aic_difference *difference) {
    aic_pool *pool = &run->pool;
    const char *got = aic_element_text(pool, arg->layout.dtype, difference->got);
    const char *expected = aic_element_text(pool, arg->golden.layout.dtype, difference->expected);
    const char *detail = difference->error > 0
                             ? aic_pool_format(pool, "off by %.3g", difference->error)
                             : aic_pool_format(pool, "bits 0x%" PRIx64 ", not 0x%" PRIx64,
                                               difference->got, difference->expected);
    return aic_pool_format(pool, "  %s at %s: got %s, expected %s (%s)", label,
                           aic_index_text(pool, &arg->layout.shape, difference->index), got,
                           expected, detail);
}

static void report_differences(aic_job_run *run, const aic_job_arg *arg) {
    const aic_golden *golden = &arg->golden;
    const char *rule = golden->tolerance.is_given
                           ? aic_pool_format(&run->pool, "rtol %g, atol %g",
                                             golden->tolerance.relative, golden->tolerance.absolute)
                           : "exact";
    aic_words_format(&run->pool, &run->mismatches,
                     "%s: %" PRIu64 " of %" PRIu64 " elements differ from %s (%s)\n%s\n%s",
                     arg->name, golden->differences.count, aic_shape_elements(&arg->layout.shape),
                     golden->path, rule,
                     difference_text(run, arg, "first", &golden->differences.first),
                     difference_text(run, arg, "worst", &golden->differences.worst));
}

static bool compare_with_file(aic_job_run *run, aic_job_arg *arg) {
    aic_golden *golden = &arg->golden;
    aic_tensor_view view;
    bool ok = aic_tensor_file_view(&golden->file, &golden->layout, &view, &run->error);
    if (ok)
        golden->differences =
            aic_compare((aic_elements){arg->layout.dtype, aic_tensor_data(run, arg)},
                        (aic_elements){golden->layout.dtype, view.data},
                        aic_shape_elements(&arg->layout.shape), golden->tolerance);
    aic_tensor_view_close(&view);
    if (golden->differences.count)
        report_differences(run, arg);
    return ok;
}

static bool compare(aic_job_run *run, aic_job_arg *arg) {
    aic_golden *golden = &arg->golden;
    size_t before = run->mismatches.count;
    bool has_file = golden->path && !golden->records_file;
    if (has_file && !compare_with_file(run, arg))
        return false;
    const char *digest = golden->digest ? aic_tensor_digest(run, arg) : NULL;
    if (digest && strcasecmp(digest, golden->digest) != 0)
        aic_words_format(&run->pool, &run->mismatches, "%s: its digest is %s, not %s", arg->name,
                         digest, golden->digest);
    if (has_file || digest)
        golden->verdict = run->mismatches.count > before ? AIC_DIFFERS : AIC_MATCHES;
    return true;
}

static bool record(aic_job_run *run, aic_job_arg *arg) {
    aic_golden *golden = &arg->golden;
    aic_job *job = run->job;
    if (!golden->records_digest && !golden->records_file)
        return true;
    golden->verdict = AIC_RECORDED;
    if (golden->records_digest)
        return aic_record(job, "digests", record_key(run, arg->name),
                          cJSON_CreateString(aic_tensor_digest(run, arg)), &run->error);
    aic_words_format(&job->pool, &job->recorded_files, "%s", golden->path);
    return aic_make_folder(aic_folder_of(&run->pool, golden->path), &run->error) &&
           aic_tensor_file_write(golden->path, &arg->layout, aic_tensor_data(run, arg),
                                 &run->error) &&
           aic_record(job, "files", file_key(run, golden->path),
                      cJSON_CreateString(aic_file_digest(&run->pool, golden->path)), &run->error);
}

/* The names of a cycle budget: the job's, and "recorded". */
typedef struct {
    aic_scope scope;
    aic_job_run *run;
    bool uses_record;
} budget_scope;

static bool look_up(aic_scope *scope, const char *name, aic_value *value, aicsim_error *error) {
    budget_scope *budget = (budget_scope *)scope;
    aic_job_run *run = budget->run;
    if (strcasecmp(name, "recorded") != 0)
        return run->parameters.scope.look_up(&run->parameters.scope, name, value, error);
    const char *key = record_key(run, "cycles");
    const cJSON *recorded = aic_recorded(run->job, "cycles", key);
    budget->uses_record = true;
    *value = run->request->updates_goldens ? aic_integer_value(aicsim_cycles(run->machine))
                                           : aic_number_value(cJSON_GetNumberValue(recorded));
    return run->request->updates_goldens || cJSON_IsNumber(recorded) ||
           aic_fail(error, "there is no record of %s" UPDATE_HINT, key);
}

static bool check_budget(budget_scope *scope) {
    aic_job_run *run = scope->run;
    uint64_t cycles = aicsim_cycles(run->machine);
    double budget = (double)cycles;
    if (!aic_evaluate_real(&scope->scope, run->document, "cycle_budget", &budget, &run->error))
        return false;
    if ((double)cycles > budget)
        aic_words_format(&run->pool, &run->mismatches,
                         "%" PRIu64 " cycles exceed the budget of %" PRIu64, cycles,
                         (uint64_t)budget);
    return true;
}

bool aic_check_goldens(aic_job_run *run) {
    budget_scope budget = {{look_up, .pool = &run->pool}, .run = run};
    for (aic_job_arg *arg = run->args; arg < run->args + run->arg_count; arg++)
        if (!compare(run, arg))
            return false;
    if (!run->request->skips_goldens && !run->request->skips_budget && !check_budget(&budget))
        return false;
    if (run->mismatches.count || !run->request->updates_goldens)
        return true;
    for (aic_job_arg *arg = run->args; arg < run->args + run->arg_count; arg++)
        if (!record(run, arg))
            return false;
    return !budget.uses_record ||
           aic_record(run->job, "cycles", record_key(run, "cycles"),
                      cJSON_CreateNumber((double)aicsim_cycles(run->machine)), &run->error);
}
