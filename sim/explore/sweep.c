#include "sim/explore/sweep.h"

#include "sim/explore/climb.h"
#include "sim/explore/csv.h"
#include "sim/explore/space.h"
#include "sim/util/digest.h"
#include "sim/util/error.h"
#include "sim/util/parallel.h"
#include "sim/util/paths.h"

#include <errno.h>
#include <math.h>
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
    const char *base_chip;
    pthread_mutex_t lock; /* of the next two */
    aic_pool baseline_pool;
    aic_map baselines; /* for each work, its time with nothing else varied */
    task *tasks;
    size_t task_count, done, total;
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
                     baseline->figures[AIC_COLUMN_TIME], request->chip ? request->chip : "",
                     case_name ? case_name : "", sweep->samples, (uintmax_t)sweep->seed,
                     sweep->tuning.is_wanted + sweep->tuning.is_verified, sweep->tuning.budget,
                     (uintmax_t)request->machine.max_cycles);
    aic_words_add(pool, &parts, aic_words_join(pool, request->settings, "\n"));
    aic_words_add(pool, &parts, aic_words_join(pool, sweep->varied, "\n"));
    for (size_t i = 0; i < request->supplied_names.count; i++)
        aic_words_add(
            pool, &parts,
            aic_digest(pool, request->supplied[i].memory, request->supplied[i].data_bytes));
    aic_words_add_all(pool, &parts, sweep->goals.limits);
    if (sweep->searched)
        aic_words_format(pool, &parts, "%zu %s", sweep->searched,
                         sweep->goals.objective ? sweep->goals.objective : "");
    add_contents(pool, &parts, sweep->workload.job->file.sources, "");
    add_contents(pool, &parts, baseline->files, "");
    for (size_t i = 0; i < r->space.axis_count; i++)
        add_contents(pool, &parts, r->space.axes[i].values, ".json");
    const char *text = aic_words_join(pool, parts, "\n");
    return aic_pool_format(pool, "%.*s", DIGEST_DIGITS,
                           strchr(aic_digest(pool, text, strlen(text)), ':') + 1);
}

static double keep_baseline(runner *r, const char *work, const aic_design *design) {
    double time_us = design->status == AICSIM_OK ? design->figures[AIC_COLUMN_TIME] : NAN;
    pthread_mutex_lock(&r->lock);
    double *kept = aic_pool_array(&r->baseline_pool, 1, sizeof *kept);
    *kept = time_us;
    aic_map_put(&r->baseline_pool, &r->baselines, aic_pool_text(&r->baseline_pool, work), kept);
    pthread_mutex_unlock(&r->lock);
    return time_us;
}

/* The baseline is the job with nothing varied, which every shard can work out for itself. */
static bool start_table(runner *r, aicsim_error *error) {
    const aic_sweep *sweep = r->sweep;
    aic_pool *pool = &r->table->pool;
    aic_design baseline = aic_measure_design(&sweep->workload, sweep->request, sweep->tuning, pool);
    keep_baseline(r, "", &baseline);
    r->base_chip = baseline.chip_name;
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

static bool is_due(const runner *r, size_t point) {
    return point % r->sweep->shard_count == r->sweep->shard && !r->table->rows[point].count;
}

static aic_request request_of(const runner *r, aic_words values, bool only_work, unsigned threads,
                              aic_pool *pool) {
    aic_request request = aic_trial_request(r->sweep->request, pool);
    request.machine.threads = threads;
    aic_space_apply(&r->space, values, only_work, &request, pool);
    return request;
}

/* Two threads may both work out one that is missing, which does no harm. */
static double baseline_us(runner *r, aic_words values, unsigned threads, aic_pool *pool) {
    const char *work = aic_space_work(&r->space, values, pool);
    if (r->space.work_count == r->space.axis_count)
        return NAN;
    pthread_mutex_lock(&r->lock);
    const double *known = aic_map_get(&r->baselines, work);
    pthread_mutex_unlock(&r->lock);
    if (known)
        return *known;
    aic_request request = request_of(r, values, true, threads, pool);
    aic_design design = aic_measure_design(&r->sweep->workload, &request, r->sweep->tuning, pool);
    return keep_baseline(r, work, &design);
}

static aic_design priced(const runner *r, const aic_request *request, aic_pool *pool) {
    aic_design design = {0};
    if (r->sweep->goals.limits.count)
        design = aic_price_design(&r->sweep->workload, request);
    aic_apply_limits(&r->sweep->goals, &design, pool);
    return design;
}

static void measure(void *context, size_t index, unsigned threads) {
    runner *r = context;
    task *t = &r->tasks[index];
    t->cells = aic_space_values(&r->space, aic_combination_of(&r->space, t->point), &t->pool);
    aic_request request = request_of(r, t->cells, false, threads, &t->pool);
    aic_design design = priced(r, &request, &t->pool);
    if (!design.is_excluded)
        design = aic_measure_design(&r->sweep->workload, &request, r->sweep->tuning, &t->pool);
    double time_us = design.figures[AIC_COLUMN_TIME];
    if (design.status == AICSIM_OK && time_us > 0)
        design.figures[AIC_COLUMN_SPEEDUP] = baseline_us(r, t->cells, threads, &t->pool) / time_us;
    aic_apply_limits(&r->sweep->goals, &design, &t->pool);
    aic_design_cells(&design, &r->sweep->workload, aic_space_work(&r->space, t->cells, &t->pool),
                     r->base_chip, &t->cells, &t->pool);
}

/* A terminal's line is rewritten, while a log gets a new one now and then. */
static void show_progress(runner *r) {
    FILE *out = r->sweep->progress;
    bool is_terminal = isatty(fileno(out)), is_last = r->done == r->total;
    time_t now = time(NULL);
    if (!is_last && now - r->last_shown < (is_terminal ? 1 : SECONDS_BETWEEN_LINES))
        return;
    r->last_shown = now;
    fprintf(out, "%s%zu of %zu points", is_terminal ? "\r\033[K" : "", r->done, r->total);
    if (!is_last)
        fprintf(out, ", about %.0f s left",
                difftime(now, r->started) * (double)(r->total - r->done) / (double)r->done);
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

static void run_range(runner *r, size_t first, size_t end) {
    r->tasks = aic_pool_array(&r->table->pool, end - first, sizeof *r->tasks);
    r->task_count = 0;
    for (size_t point = first; point < end; point++)
        if (is_due(r, point))
            r->tasks[r->task_count++].point = point;
    aic_run_in_parallel(
        &(aic_work_list){r->task_count, r->sweep->request->machine.threads, r, measure, save});
}

static bool is_allowed(void *context, uint64_t combination) {
    const runner *r = context;
    aic_pool pool = {0};
    aic_request request =
        request_of(r, aic_space_values(&r->space, combination, &pool), false, 1, &pool);
    bool is_excluded = priced(r, &request, &pool).is_excluded;
    aic_pool_free(&pool);
    return !is_excluded;
}

static void search(runner *r) {
    aic_climber climber = {.space = &r->space,
                           .table = r->table,
                           .goals = &r->sweep->goals,
                           .seed = r->sweep->seed,
                           .is_allowed = is_allowed,
                           .context = r};
    for (size_t first = 0, end;
         first < r->space.point_count && !r->write_error && !is_interrupted(r); first = end) {
        end = aic_choose_round(&climber, first);
        run_range(r, first, end);
    }
    aic_pool_free(&climber.pool);
}

static bool run_points(runner *r, aicsim_error *error) {
    const char *path = r->sweep->csv;
    size_t found = r->space.point_count - aic_results_missing(r->table);
    if (found && r->sweep->progress)
        fprintf(r->sweep->progress, "resuming: %s has %zu points already\n", path, found);
    for (size_t point = 0; point < r->space.point_count; point++)
        r->total += is_due(r, point);
    r->started = r->last_shown = time(NULL);
    if (r->sweep->searched && r->space.sample)
        search(r);
    else
        run_range(r, 0, r->space.point_count);
    if (is_interrupted(r))
        return aic_fail(error, "the sweep was cancelled");
    if (r->write_error)
        return aic_fail(error, "cannot write %s: %s", path, strerror(r->write_error));
    return !path || aic_results_write(r->table, path, error);
}

static bool goals_suit(const runner *r, aicsim_error *error) {
    const aic_sweep *sweep = r->sweep;
    if (sweep->searched && (sweep->samples || sweep->shard_count > 1))
        return aic_fail(error,
                        "--search chooses its own points, so it takes no --samples or --shard");
    for (size_t i = 0; (sweep->searched || sweep->goals.objective) && i < r->space.axis_count; i++)
        if (r->space.is_work[i])
            return aic_fail(error,
                            "%s changes the work, so the best design would only do least; "
                            "give it with --set, or as weighted cases",
                            r->space.axes[i].key);
    return aic_check_goals(&sweep->goals, error);
}

bool aic_run_sweep(const aic_sweep *sweep, aic_results *table, aicsim_error *error) {
    runner r = {.sweep = sweep, .table = table, .lock = PTHREAD_MUTEX_INITIALIZER};
    bool ok = aic_space_parse(&r.space, sweep->varied, &sweep->workload, sweep->request,
                              &table->pool, error) &&
              goals_suit(&r, error) &&
              aic_space_choose(&r.space, sweep->searched ? sweep->searched : sweep->samples,
                               sweep->seed, &table->pool, error) &&
              start_table(&r, error) && resume(&r, error) && run_points(&r, error);
    if (r.journal)
        fclose(r.journal);
    aic_pool_free(&r.baseline_pool);
    return ok;
}
