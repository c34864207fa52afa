#include "sim/explore/sweep.h"

#include "sim/explore/csv.h"
#include "sim/explore/space.h"
#include "sim/util/digest.h"
#include "sim/util/error.h"
#include "sim/util/parallel.h"
#include "sim/util/paths.h"

#include <errno.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define DIGEST_DIGITS 12
#define SECONDS_BETWEEN_LINES 10

typedef struct {
    size_t point;
    aic_pool pool;
    aic_words cells;
} task;

typedef struct {
    const aic_sweep *sweep;
    aic_results *table;
    aic_sweep_space space;
    double baseline_us;
    task *tasks;
    size_t task_count, done;
    FILE *journal; /* the CSV file, open for adding rows */
    int write_error;
    time_t started, last_shown;
} runner;

static void add_contents(aic_pool *pool, aic_words *parts, aic_words files, const char *extension) {
    for (size_t i = 0; i < files.count; i++)
        if (aic_ends_with(files.items[i], extension))
            aic_words_add(pool, parts, aic_file_digest(pool, files.items[i]));
}

/* Of all that decides the results, so that rows from before a change are never mixed in. */
static const char *digest_of(const runner *r, const aic_design *baseline, aic_pool *pool) {
    const aic_sweep *sweep = r->sweep;
    const aic_request *request = sweep->request;
    const char *case_name = aic_case_name(sweep->workload.cases[0]);
    aic_words parts = {0};
    aic_words_format(pool, &parts, "%s %.17g %s %s %zu %ju %d %u %ju", aicsim_version(),
                     baseline->time_us, request->chip ? request->chip : "",
                     case_name ? case_name : "", sweep->samples, (uintmax_t)sweep->seed,
                     sweep->tuning.is_wanted + sweep->tuning.is_verified, sweep->tuning.budget,
                     (uintmax_t)request->machine.max_cycles);
    aic_words_add(pool, &parts, aic_words_join(pool, request->settings, "\n"));
    aic_words_add(pool, &parts, aic_words_join(pool, sweep->varied, "\n"));
    for (size_t i = 0; i < request->supplied_names.count; i++)
        aic_words_add(
            pool, &parts,
            aic_digest(pool, request->supplied[i].memory, request->supplied[i].data_bytes));
    add_contents(pool, &parts, sweep->workload.job->file.sources, "");
    add_contents(pool, &parts, baseline->files, "");
    for (size_t i = 0; i < r->space.axis_count; i++)
        add_contents(pool, &parts, r->space.axes[i].values, ".json");
    const char *text = aic_words_join(pool, parts, "\n");
    return aic_pool_format(pool, "%.*s", DIGEST_DIGITS,
                           strchr(aic_digest(pool, text, strlen(text)), ':') + 1);
}

/* The baseline is the job with nothing varied, which every shard can work out for itself. */
static bool start_table(runner *r, aicsim_error *error) {
    const aic_sweep *sweep = r->sweep;
    aic_pool *pool = &r->table->pool;
    aic_design baseline = aic_measure_design(&sweep->workload, sweep->request, sweep->tuning, pool);
    r->baseline_us = baseline.status == AICSIM_OK ? baseline.time_us : 0;
    aic_words keys = {0}, case_names = {0}, targets = sweep->request->targets;
    if (!aic_check_targets(targets, baseline.files, error) ||
        !aic_check_targets(targets, sweep->workload.job->file.files, error))
        return false;
    for (size_t i = 0; i < r->space.axis_count; i++)
        aic_words_add(pool, &keys, r->space.axes[i].key);
    for (size_t i = 0; sweep->workload.count > 1 && i < sweep->workload.count; i++)
        aic_words_add(pool, &case_names, aic_case_name(sweep->workload.cases[i]));
    aic_results_init(r->table, keys, case_names, digest_of(r, &baseline, pool),
                     r->space.point_count);
    return true;
}

static bool open_locked(runner *r, aicsim_error *error) {
    const char *path = r->sweep->csv;
    if (!(r->journal = fopen(path, "ae")))
        return aic_fail(error, "cannot write %s: %s", path, strerror(errno));
    return flock(fileno(r->journal), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK ||
           aic_fail(error, "another sweep is writing %s; give each shard a file of its own", path);
}

/* Such a file is not worth keeping, and is what a slip in the kernel or the options leaves. */
static bool holds_only_failures(const char *path) {
    aic_results old = {0};
    bool is_worthless = aic_results_read(&old, path, NULL);
    for (size_t point = 0; point < old.point_count; point++)
        is_worthless &= !aic_point_ran(&old, point);
    aic_pool_free(&old.pool);
    return is_worthless;
}

/* Rewriting the file drops a row that was cut short. A pipe or a device is only written last. */
static bool resume(runner *r, aicsim_error *error) {
    const char *path = r->sweep->csv;
    struct stat status;
    if (!path || (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode)))
        return true;
    if (!open_locked(r, error))
        return false;
    if (!holds_only_failures(path) && !aic_results_read(r->table, path, error))
        return aic_fail_at(error, "cannot resume; remove the file or name another");
    if (!aic_results_write(r->table, path, error))
        return false;
    fclose(r->journal);
    return open_locked(r, error);
}

static void list_tasks(runner *r) {
    r->tasks = aic_pool_array(&r->table->pool, r->space.point_count, sizeof *r->tasks);
    for (size_t point = r->sweep->shard; point < r->space.point_count;
         point += r->sweep->shard_count)
        if (!r->table->rows[point].count)
            r->tasks[r->task_count++].point = point;
}

static void measure(void *context, size_t index, unsigned threads) {
    runner *r = context;
    task *t = &r->tasks[index];
    aic_request request = aic_trial_request(r->sweep->request, &t->pool);
    request.machine.threads = threads;
    t->cells = aic_space_apply(&r->space, t->point, &request, &t->pool);
    aic_design design =
        aic_measure_design(&r->sweep->workload, &request, r->sweep->tuning, &t->pool);
    aic_design_cells(&design, &r->sweep->workload, r->baseline_us, &t->cells, &t->pool);
}

/* A terminal's line is rewritten, while a log gets a new one now and then. */
static void show_progress(runner *r) {
    FILE *out = r->sweep->progress;
    bool is_terminal = isatty(fileno(out)), is_last = r->done == r->task_count;
    time_t now = time(NULL);
    if (!is_last && now - r->last_shown < (is_terminal ? 1 : SECONDS_BETWEEN_LINES))
        return;
    r->last_shown = now;
    fprintf(out, "%s%zu of %zu points", is_terminal ? "\r\033[K" : "", r->done, r->task_count);
    if (!is_last)
        fprintf(out, ", about %.0f s left",
                difftime(now, r->started) * (double)(r->task_count - r->done) / (double)r->done);
    fputs(is_terminal && !is_last ? "" : "\n", out);
}

static bool is_interrupted(const runner *r) {
    const volatile bool *flag = r->sweep->request->machine.interrupt;
    return flag && *flag;
}

static bool save(void *context, size_t index) {
    runner *r = context;
    task *t = &r->tasks[index];
    if (is_interrupted(r)) {
        aic_pool_free(&t->pool);
        return false;
    }
    aic_words row = aic_results_add(r->table, t->point, t->cells);
    aic_pool_free(&t->pool);
    if (r->journal && !r->write_error) {
        aic_csv_print(row, r->journal);
        r->write_error = fflush(r->journal) == 0 && !ferror(r->journal) ? 0 : errno;
    }
    r->done++;
    if (r->sweep->progress)
        show_progress(r);
    return !r->write_error;
}

static bool run_points(runner *r, aicsim_error *error) {
    const char *path = r->sweep->csv;
    size_t found = r->space.point_count - aic_results_missing(r->table);
    if (found && r->sweep->progress)
        fprintf(r->sweep->progress, "resuming: %s has %zu points already\n", path, found);
    list_tasks(r);
    r->started = r->last_shown = time(NULL);
    aic_run_in_parallel(
        &(aic_work_list){r->task_count, r->sweep->request->machine.threads, r, measure, save});
    if (is_interrupted(r))
        return aic_fail(error, "the sweep was cancelled");
    if (r->write_error)
        return aic_fail(error, "cannot write %s: %s", path, strerror(r->write_error));
    return !path || aic_results_write(r->table, path, error);
}

bool aic_run_sweep(const aic_sweep *sweep, aic_results *table, aicsim_error *error) {
    runner r = {.sweep = sweep, .table = table};
    bool ok = aic_space_parse(&r.space, sweep->varied, &sweep->workload, sweep->request,
                              &table->pool, error) &&
              aic_space_choose(&r.space, sweep->samples, sweep->seed, &table->pool, error) &&
              start_table(&r, error) && resume(&r, error) && run_points(&r, error);
    if (r.journal)
        fclose(r.journal);
    return ok;
}
