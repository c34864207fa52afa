#include "sim/explore/design.h"

#include "sim/explore/verify.h"
#include "sim/job/run/results.h"

#include <math.h>

static double figure(const aicsim_chip *chip, const char *path) {
    double value = 0;
    aicsim_chip_get(chip, path, &value, NULL);
    return value;
}

static aic_design blank_design(void) {
    aic_design design = {0};
    for (size_t i = 0; i < AIC_RESULT_COLUMN_COUNT; i++)
        design.figures[i] = NAN;
    return design;
}

/* Multipliers are those for 16-bit floats. */
static void take_costs(double *figures, const aicsim_chip *chip) {
    double cubes = figure(chip, "cube_cores"), vectors = figure(chip, "vector_cores");
    figures[AIC_COLUMN_ON_CHIP_BYTES] =
        cubes * (figure(chip, "buffers.l1") + figure(chip, "buffers.l0a") +
                 figure(chip, "buffers.l0b") + figure(chip, "buffers.l0c")) +
        vectors * figure(chip, "buffers.ub") + figure(chip, "l2.size");
    figures[AIC_COLUMN_MULTIPLIERS] = cubes * figure(chip, "design.cube_size") +
                                      vectors * figure(chip, "design.vector_width") / 2;
    figures[AIC_COLUMN_BANDWIDTH] = figure(chip, "hbm.gb_per_s");
    figures[AIC_COLUMN_AREA] = aicsim_chip_area_mm2(chip);
}

aic_design aic_price_design(const aic_workload *workload, const aic_request *request) {
    aic_design design = blank_design();
    aic_job_run *plan = aic_plan_job(workload->job, workload->cases[0], request);
    if (plan->status == AICSIM_OK)
        take_costs(design.figures, plan->chip);
    aic_job_run_free(plan);
    return design;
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
    cJSON *report = aic_run_report(run);
    design->figures[AIC_COLUMN_CYCLES] += weight * (double)aicsim_cycles(run->machine);
    design->figures[AIC_COLUMN_TIME] += weight * time_us;
    design->figures[AIC_COLUMN_ENERGY] += weight * aicsim_energy_uj(run->machine);
    aic_words_format(pool, &design->case_times, "%.9g", time_us);
    const char *tiling = aic_parameters_text(run, true);
    if (!*tiling && !run->spec.step_count)
        tiling = aic_pool_format(pool, "blocks=%u", run->launch.blocks);
    aic_words_add(pool, &design->tilings, of_case(workload, run->job_case, tiling, pool));
    if (weight * time_us >= design->longest_us) {
        design->longest_us = weight * time_us;
        design->bottleneck = aic_pool_text(pool, aic_member_text(report, "bottleneck"));
        take_costs(design->figures, run->chip);
    }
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
    aic_design design = blank_design();
    design.figures[AIC_COLUMN_CYCLES] = design.figures[AIC_COLUMN_TIME] =
        design.figures[AIC_COLUMN_ENERGY] = 0;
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
        if (run->chip && !design.chip_name)
            design.chip_name = aic_pool_text(pool, aicsim_chip_name(run->chip));
        if (run->status == AICSIM_OK)
            add_run(&design, workload, run, pool);
        if ((design.status = run->status) != AICSIM_OK)
            design.reason = of_case(workload, run->job_case, aic_failure_text(run, pool), pool);
        aic_words_add_all(pool, &design.files, run->files);
        aic_job_run_free(run);
    }
    return design;
}

static const char *figure_text(aic_column column, double value, aic_pool *pool) {
    if (isnan(value))
        return NULL;
    if (column == AIC_COLUMN_SPEEDUP)
        return aic_pool_format(pool, "%.4f", value);
    return aic_pool_format(pool, aic_is_count_column(column) ? "%.0f" : "%.9g", value);
}

void aic_design_cells(const aic_design *design, const aic_workload *workload, const char *work,
                      const char *base_chip, aic_words *cells, aic_pool *pool) {
    bool is_ok = design->status == AICSIM_OK;
    const char *results[AIC_RESULT_COLUMN_COUNT] = {
        [AIC_COLUMN_STATUS] = design->is_excluded ? AIC_EXCLUDED : aic_status_name(design->status),
        [AIC_COLUMN_BOTTLENECK] = is_ok ? design->bottleneck : NULL,
        [AIC_COLUMN_TILING] = is_ok ? aic_words_join(pool, design->tilings, "; ") : NULL,
        [AIC_COLUMN_REASON] = design->reason,
        [AIC_COLUMN_WORK] = work,
        [AIC_COLUMN_BASE_CHIP] = base_chip};
    for (aic_column column = 0; column < AIC_RESULT_COLUMN_COUNT; column++) {
        if (is_ok && aic_is_number_column(column))
            results[column] = figure_text(column, design->figures[column], pool);
        for (size_t i = 0;
             column == AIC_FIRST_COLUMN_COUNT && workload->count > 1 && i < workload->count; i++)
            aic_words_add(pool, cells,
                          is_ok && design->case_times.count ? design->case_times.items[i] : "");
        aic_words_add(pool, cells, results[column] ? results[column] : "");
    }
}
