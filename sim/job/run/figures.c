#include "sim/job/run/figures.h"

#include "sim/util/error.h"

#include <math.h>
#include <string.h>

typedef struct {
    aic_scope scope;
    aic_job_run *run;
    const cJSON *report;
    const double *figures;
    size_t known;
} figure_scope;

/* An earlier figure, a parameter, or a number of the report, in that order. */
static bool look_up(aic_scope *scope, const char *name, aic_value *value, aicsim_error *error) {
    const figure_scope *names = (figure_scope *)scope;
    aic_job_parameters *parameters = &names->run->parameters;
    for (size_t i = 0; i < names->known; i++)
        if (!strcmp(names->run->spec.figures[i].name, name)) {
            double figure = names->figures[i];
            *value = isnan(figure) ? (aic_value){.lacking = name} : aic_real_value(figure);
            return true;
        }
    const cJSON *item = aic_member(names->report, name);
    if (!cJSON_IsNumber(item) || aic_parameter_named(parameters, name, NULL))
        return parameters->scope.look_up(&parameters->scope, name, value, error);
    *value = aic_real_value(item->valuedouble);
    return true;
}

static bool derive(figure_scope *names, const aic_figure_spec *spec, double *figure) {
    aicsim_error *error = &names->run->error;
    bool is_wanted = true;
    aic_value value = {0};
    if (!aic_evaluate_condition(&names->scope, spec->when, "when", &is_wanted, error) ||
        (is_wanted && !(spec->value.is_given || aic_fail(error, "it needs a \"value\""))) ||
        (is_wanted && !aic_evaluate_formula(&names->scope, spec->value, &value, error)))
        return aic_fail_at(error, "figures.%s", spec->name);
    *figure = aic_is_number(value) ? value.real : NAN;
    return true;
}

bool aic_derive_figures(aic_job_run *run) {
    double *figures = aic_pool_array(&run->pool, run->spec.figure_count, sizeof *figures);
    cJSON *report = run->spec.figure_count
                        ? cJSON_Parse(aic_pool_adopt(&run->pool, aicsim_report_json(run->machine)))
                        : NULL;
    figure_scope names = {{look_up, .pool = &run->pool}, run, report, figures, 0};
    while (names.known < run->spec.figure_count &&
           derive(&names, &run->spec.figures[names.known], &figures[names.known]))
        names.known++;
    cJSON_Delete(report);
    run->figures = names.known == run->spec.figure_count ? figures : NULL;
    return run->figures != NULL;
}

void aic_add_figures(const aic_job_run *run, cJSON *report) {
    for (size_t i = 0; run->figures && i < run->spec.figure_count; i++)
        if (!isnan(run->figures[i]))
            cJSON_AddNumberToObject(aic_member_object(report, "figures"), run->spec.figures[i].name,
                                    run->figures[i]);
    if (run->figures && run->spec.note)
        cJSON_AddStringToObject(report, "note", run->spec.note);
}

void aic_print_figures(const aic_job_run *run, FILE *out) {
    for (size_t i = 0; run->figures && i < run->spec.figure_count; i++)
        if (!isnan(run->figures[i]))
            fprintf(out, fabs(run->figures[i]) < 1e3 ? "%s: %.4g\n" : "%s: %.0f\n",
                    run->spec.figures[i].name, run->figures[i]);
    if (run->figures && run->spec.note)
        fprintf(out, "note: %s\n", run->spec.note);
}
