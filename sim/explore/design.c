#include "sim/explore/design.h"

#include "sim/explore/table.h"
#include "sim/explore/verify.h"
#include "sim/job/run/results.h"

static double figure(const aicsim_chip *chip, const char *path) {
    double value = 0;
    aicsim_chip_get(chip, path, &value, NULL);
    return value;
}

/* Multipliers are those for 16-bit floats. */
static void take_costs(aic_design *design, const aicsim_chip *chip) {
    double cubes = figure(chip, "cube_cores"), vectors = figure(chip, "vector_cores");
    design->on_chip_bytes = cubes * (figure(chip, "buffers.l1") + figure(chip, "buffers.l0a") +
                                     figure(chip, "buffers.l0b") + figure(chip, "buffers.l0c")) +
                            vectors * figure(chip, "buffers.ub") + figure(chip, "l2.size");
    design->multipliers = cubes * figure(chip, "costs.mmad_16bit.per_cycle") +
                          vectors * figure(chip, "costs.vector_simple.per_cycle") / 2;
    design->hbm_gb_per_s = figure(chip, "hbm.gb_per_s");
}

static const char *of_case(const aic_workload *workload, const aic_case *job_case, const char *text,
                           aic_pool *pool) {
    return workload->count > 1 ? aic_pool_format(pool, "%s: %s", aic_case_name(job_case), text)
                               : aic_pool_format(pool, "%s", text);
}

static void add_run(aic_design *design, const aic_workload *workload, aic_job_run *run,
                    aic_pool *pool) {
    double weight = 1, time_us = aicsim_time_us(run->machine);
    if (!aic_evaluate_real(&run->parameters.scope, run->spec.weight, "weight", &weight,
                           &run->error))
        run->status = AICSIM_BAD_INPUT;
    design->cycles += weight * (double)aicsim_cycles(run->machine);
    design->time_us += weight * time_us;
    aic_words_format(pool, &design->case_times, "%.9g", time_us);
    const char *tiling = aic_parameters_text(run, true);
    if (!*tiling && !run->spec.step_count)
        tiling = aic_pool_format(pool, "blocks=%u", run->launch.blocks);
    aic_words_add(pool, &design->tilings, of_case(workload, run->job_case, tiling, pool));
    if (weight * time_us < design->longest_us)
        return;
    cJSON *report = aic_run_report(run);
    design->longest_us = weight * time_us;
    design->bottleneck = aic_pool_format(pool, "%s", aic_member_text(report, "bottleneck"));
    take_costs(design, run->chip);
    cJSON_Delete(report);
}

/* Where nothing can be tuned, the untuned run says why, or stands as the result. Goldens are left
 * out, since they do not hold for other shapes. */
static aicsim_status tune(aic_job *job, const aic_case *job_case, aic_request *trial,
                          aic_tuning tuning, aic_pool *pool, aicsim_error *error) {
    aic_request in_full = *trial;
    in_full.machine.timing_only = in_full.machine.no_checks = false;
    aic_search search = {.job = job,
                         .job_case = job_case,
                         .request = &in_full,
                         .budget = tuning.budget,
                         .seed = tuning.seed};
    aicsim_status status = AICSIM_OK;
    if (aic_run_search(&search, NULL)) {
        aic_winner winner = {.values = search.ranked->asked};
        if (tuning.is_verified)
            status = aic_verify_best(&search, &winner, NULL, error);
        aic_apply_values(&search, winner.values, trial, pool);
    }
    aic_pool_free(&search.pool);
    return status;
}

aic_design aic_measure_design(const aic_workload *workload, const aic_request *request,
                              aic_tuning tuning, aic_pool *pool) {
    aic_design design = {0};
    for (size_t i = 0; i < workload->count && design.status == AICSIM_OK; i++) {
        aic_request trial = aic_trial_request(request, pool);
        aicsim_error objection;
        if (tuning.is_wanted)
            design.status =
                tune(workload->job, workload->cases[i], &trial, tuning, pool, &objection);
        if (design.status != AICSIM_OK) {
            design.reason = of_case(workload, workload->cases[i], objection.message, pool);
            break;
        }
        trial.diagnostics = request->diagnostics;
        aic_job_run *run = aic_run_job(workload->job, workload->cases[i], &trial);
        if (run->status == AICSIM_OK)
            add_run(&design, workload, run, pool);
        if ((design.status = run->status) != AICSIM_OK)
            design.reason = of_case(workload, run->job_case, aic_failure_text(run, pool), pool);
        aic_words_add_all(pool, &design.files, run->files);
        aic_job_run_free(run);
    }
    return design;
}

void aic_design_cells(const aic_design *design, const aic_workload *workload, double baseline_us,
                      aic_words *cells, aic_pool *pool) {
    const char *results[AIC_RESULT_COLUMN_COUNT] = {[AIC_COLUMN_STATUS] =
                                                        aic_status_name(design->status),
                                                    [AIC_COLUMN_REASON] = design->reason};
    bool is_ok = design->status == AICSIM_OK;
    if (is_ok) {
        results[AIC_COLUMN_CYCLES] = aic_pool_format(pool, "%.0f", design->cycles);
        results[AIC_COLUMN_TIME] = aic_pool_format(pool, "%.9g", design->time_us);
        results[AIC_COLUMN_BOTTLENECK] = design->bottleneck;
        results[AIC_COLUMN_ON_CHIP_BYTES] = aic_pool_format(pool, "%.0f", design->on_chip_bytes);
        results[AIC_COLUMN_MULTIPLIERS] = aic_pool_format(pool, "%.0f", design->multipliers);
        results[AIC_COLUMN_BANDWIDTH] = aic_pool_format(pool, "%.9g", design->hbm_gb_per_s);
        results[AIC_COLUMN_TILING] = aic_words_join(pool, design->tilings, "; ");
    }
    if (is_ok && baseline_us > 0 && design->time_us > 0)
        results[AIC_COLUMN_SPEEDUP] = aic_pool_format(pool, "%.4f", baseline_us / design->time_us);
    for (size_t i = 0; i < AIC_RESULT_COLUMN_COUNT; i++)
        aic_words_add(pool, cells, results[i] ? results[i] : "");
    for (size_t i = 0; workload->count > 1 && i < workload->count; i++)
        aic_words_add(pool, cells, is_ok ? design->case_times.items[i] : "");
}
