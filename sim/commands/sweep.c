/* `sweep`, and `merge` for its shards. */
#include "sim/explore/sweep.h"
#include "sim/commands/commands.h"
#include "sim/explore/report.h"
#include "sim/explore/search.h"
#include "sim/util/error.h"
#include "sim/util/files.h"
#include "sim/util/paths.h"

#include <string.h>

static bool present(const aic_options *options, const aic_results *table, const char *title,
                    aicsim_error *error) {
    if (options->csv)
        aic_print_sweep_summary(table, stdout);
    else
        aic_results_print(table, stdout);
    return !options->html || aic_write_sweep_page(table, title, options->html, error);
}

static void print_best(const aic_goals *goals, aic_results *table, FILE *out) {
    size_t best = aic_best_point(goals, table);
    if (best < table->point_count)
        fprintf(out, "best: %s, with %s = %.6g\n", aic_point_text(table, best, &table->pool),
                goals->objective ? goals->objective : "time_us",
                aic_objective_of(goals, table, best));
}

/* Points may fail, but if all do, something is wrong with the sweep. A shard cannot tell. */
static aicsim_status verdict(const aic_results *table, aicsim_error *error) {
    for (size_t point = 0; point < table->point_count; point++)
        if (!aic_point_failed(table, point))
            return AICSIM_OK;
    aic_fail(error, "no point ran: %s", aic_result(table, 0, AIC_COLUMN_REASON));
    return strcmp(aic_result(table, 0, AIC_COLUMN_STATUS), "fault") ? AICSIM_BAD_INPUT
                                                                    : AICSIM_FAULT;
}

aicsim_status aic_command_sweep(aic_options *options, aicsim_error *error) {
    const aic_case *job_case;
    aic_job *job = aic_open_chosen_job(options, &job_case, error);
    if (!job)
        return AICSIM_BAD_INPUT;
    aic_sweep sweep = {.workload = aic_workload_of(job, job_case, &options->pool),
                       .request = &options->request,
                       .varied = options->varied,
                       .samples = options->samples,
                       .searched = options->searched,
                       .goals = {options->limits, options->objective},
                       .seed = options->seed,
                       .tuning = {options->tunes, options->budget, options->seed,
                                  options->tunes && !options->request.machine.timing_only},
                       .csv = options->csv,
                       .progress = stderr};
    if (options->tunes && !aic_can_tune(&sweep.workload, sweep.request))
        aic_note_ignored(options, "--tune", "where no parameter has a \"tune\" list and no value");
    aic_results table = {0};
    const char *title = aic_pool_format(&options->pool, "Sweep of %s", job->file.name);
    bool ok = aic_read_shard(options, &sweep.shard, &sweep.shard_count, error) &&
              aic_run_sweep(&sweep, &table, error) && present(options, &table, title, error);
    if (ok && (sweep.searched || sweep.goals.objective))
        print_best(&sweep.goals, &table, options->csv ? stdout : stderr);
    aicsim_status status = ok ? verdict(&table, error) : AICSIM_BAD_INPUT;
    aic_pool_free(&table.pool);
    aic_job_close(job);
    return status;
}

/* What the merged file holds already is kept, or refused if it is anything else. */
static bool read_shards(const aic_options *options, aic_results *table, aicsim_error *error) {
    for (size_t i = 0; i < options->operands.count; i++)
        if (!aic_results_read(table, options->operands.items[i], error))
            return false;
    if (!table->point_count)
        return aic_fail(error, "the files hold no results");
    bool exists = options->csv && aic_is_regular_file(options->csv);
    return (!exists || aic_results_read(table, options->csv, error)) &&
           (!options->html || aic_check_target(options->html, options->operands, error));
}

aicsim_status aic_command_merge(aic_options *options, aicsim_error *error) {
    aic_results table = {0};
    bool ok = read_shards(options, &table, error) &&
              (!options->csv || aic_results_write(&table, options->csv, error)) &&
              present(options, &table, "Sweep", error);
    size_t missing = aic_results_missing(&table);
    if (ok && missing)
        ok = aic_fail(error,
                      "%zu of %zu points are missing; the sweep can resume from the merged file",
                      missing, table.point_count);
    aic_pool_free(&table.pool);
    return ok ? AICSIM_OK : AICSIM_BAD_INPUT;
}
