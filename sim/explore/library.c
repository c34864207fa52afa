/* Sweeps through libaicsim. */
#include "sim/explore/report.h"
#include "sim/explore/sweep.h"
#include "sim/job/library/request.h"
#include "sim/util/error.h"

typedef struct {
    aic_job *job;
    const aicsim_job_request *given;
    const aicsim_sweep_config *config;
    aicsim_error *error;
    aic_results table;
    char *rows;
} call;

static cJSON *cell_json(const char *cell) {
    cJSON *number = cJSON_ParseWithOpts(cell, NULL, true);
    if (cJSON_IsNumber(number))
        return number;
    cJSON_Delete(number);
    return *cell ? cJSON_CreateString(cell) : cJSON_CreateNull();
}

static char *rows_json(const aic_results *table) {
    cJSON *rows = cJSON_CreateArray();
    for (size_t point = 0; point < table->point_count; point++) {
        cJSON *row = aic_append_object(rows);
        for (size_t i = 0; i < table->rows[point].count; i++)
            cJSON_AddItemToObject(row, table->header.items[i],
                                  cell_json(table->rows[point].items[i]));
    }
    char *text = cJSON_PrintUnformatted(rows);
    cJSON_Delete(rows);
    return aic_required(text);
}

static void run_sweep(void *context) {
    call *c = context;
    const aicsim_sweep_config *config = c->config;
    aic_pool *pool = &c->table.pool;
    aic_request request;
    const aic_case *job_case;
    if (!aic_import_request(c->given, c->job, &request, &job_case, pool, c->error))
        return;
    AIC_WORDS_ADD(pool, &request.targets, config->csv);
    AIC_WORDS_ADD(pool, &request.targets, config->html);
    aic_sweep sweep = {.workload = aic_workload_of(c->job, job_case, pool),
                       .request = &request,
                       .samples = config->samples,
                       .searched = config->search,
                       .goals.objective = config->minimize,
                       .seed = config->seed,
                       .tuning = {config->tune, config->budget, config->seed,
                                  config->tune && !request.machine.timing_only},
                       .shard_count = 1,
                       .csv = config->csv};
    aic_words_add_array(pool, &sweep.varied, config->vary);
    aic_words_add_array(pool, &sweep.goals.limits, config->limits);
    const char *title = aic_pool_format(pool, "Sweep of %s", c->job->file.name);
    if (aic_run_sweep(&sweep, &c->table, c->error) &&
        (!config->html || aic_write_sweep_page(&c->table, title, config->html, c->error)))
        c->rows = rows_json(&c->table);
}

char *aicsim_job_sweep(aicsim_job *job, const aicsim_job_request *request,
                       const aicsim_sweep_config *config, aicsim_error *error) {
    call c = {.job = job, .given = request, .config = config, .error = error};
    if (!aic_guard_memory(run_sweep, &c))
        aic_fail(error, AIC_OUT_OF_MEMORY);
    aic_pool_free(&c.table.pool);
    return c.rows;
}
