#include "sim/job/run/results.h"

#include "sim/job/golden/lines.h"
#include "sim/job/run/arguments.h"
#include "sim/job/run/figures.h"
#include "sim/observe/writer/writer.h"
#include "sim/util/paths.h"

#include <inttypes.h>

static const struct {
    const char *name, *remark;
} verdicts[] = {[AIC_UNCHECKED] = {NULL, ""},
                [AIC_MATCHES] = {"ok", ", matches its golden"},
                [AIC_DIFFERS] = {"mismatch", ", differs from its golden"},
                [AIC_RECORDED] = {"recorded", ", recorded as its golden"}};

const char *aic_status_name(aicsim_status status) {
    static const char *const names[] = {"ok", "mismatch", "error", "fault", "error", "cancelled"};
    return names[status];
}

static bool is_result(const aic_job_arg *arg) {
    return arg->is_output && arg->is_present;
}

static bool is_tiling(const aic_job_parameter *parameter) {
    return (parameter->origin == AIC_FROM_TILING && parameter->value.kind != AIC_DTYPE) ||
           parameter->spec->tune.is_given;
}

const char *aic_parameters_text(aic_job_run *run, bool of_tiling) {
    aic_words pairs = {0};
    for (size_t i = 0; i < run->parameters.count; i++) {
        const aic_job_parameter *parameter = &run->parameters.items[i];
        if (parameter->value.kind != AIC_UNSET && is_tiling(parameter) == of_tiling)
            aic_words_format(&run->pool, &pairs, "%s=%s", parameter->name,
                             aic_value_text(&run->pool, parameter->value));
    }
    return aic_words_join(&run->pool, pairs, " ");
}

static cJSON *shape_json(const aic_shape *shape) {
    cJSON *sizes = cJSON_CreateArray();
    for (unsigned i = 0; i < shape->rank; i++)
        cJSON_AddItemToArray(sizes, cJSON_CreateNumber((double)shape->sizes[i]));
    return sizes;
}

static cJSON *difference_json(aic_job_run *run, const aic_job_arg *arg,
                              const aic_difference *difference) {
    aic_pool *pool = &run->pool;
    cJSON *object = cJSON_CreateObject();
    cJSON_AddRawToObject(object, "index",
                         aic_index_text(pool, &arg->layout.shape, difference->index));
    cJSON_AddItemToObject(
        object, "got", aic_value_json(pool, aic_element_value(arg->layout.dtype, difference->got)));
    cJSON_AddItemToObject(object, "expected",
                          aic_value_json(pool, aic_element_value(arg->golden.file_layout.dtype,
                                                                 difference->expected)));
    return object;
}

static cJSON *output_json(aic_job_run *run, const aic_job_arg *arg) {
    const aic_golden *golden = &arg->golden;
    cJSON *output = cJSON_CreateObject();
    cJSON_AddStringToObject(output, "dtype", aic_dtypes[arg->layout.dtype].name);
    cJSON_AddItemToObject(output, "shape", shape_json(&arg->layout.shape));
    if (!run->request->machine.timing_only)
        cJSON_AddStringToObject(output, "digest", aic_tensor_digest(run, arg));
    if (golden->verdict)
        cJSON_AddStringToObject(output, "golden", verdicts[golden->verdict].name);
    if (golden->differences.count) {
        cJSON_AddNumberToObject(output, "differing", (double)golden->differences.count);
        cJSON *first = difference_json(run, arg, &golden->differences.first);
        cJSON_AddItemToObject(output, "first", first);
        if (arg->first_writer && arg->first_writer->was_written) {
            cJSON_AddStringToObject(first, "core", arg->first_writer->core);
            cJSON_AddStringToObject(first, "written_at", arg->first_writer->place);
        }
        cJSON_AddItemToObject(output, "worst",
                              difference_json(run, arg, &golden->differences.worst));
    }
    return output;
}

static void add_parameters(aic_job_run *run, cJSON *report) {
    cJSON *all = aic_member_object(report, "parameters");
    cJSON *tiling = aic_member_object(report, "tiling");
    for (size_t i = 0; i < run->parameters.count; i++) {
        const aic_job_parameter *parameter = &run->parameters.items[i];
        cJSON_AddItemToObject(all, parameter->name, aic_value_json(&run->pool, parameter->value));
        if (is_tiling(parameter))
            cJSON_AddItemToObject(tiling, parameter->name,
                                  aic_value_json(&run->pool, parameter->value));
    }
    cJSON_AddItemToObject(report, "tiling_key",
                          aic_value_json(&run->pool, aic_integer_value(run->launch.tiling_key)));
}

static double microseconds(const aic_job_run *run, uint64_t cycles) {
    double mhz = 1;
    aicsim_chip_get(run->chip, "clock_mhz", &mhz, NULL);
    return (double)cycles / mhz;
}

static void add_steps(aic_job_run *run, cJSON *report) {
    cJSON *steps = run->spec.step_count ? cJSON_AddArrayToObject(report, "steps") : NULL;
    for (size_t i = 0; i < run->step_count; i++) {
        aic_job_run *step = run->steps[i];
        cJSON *entry = aic_append_object(steps);
        cJSON_AddStringToObject(entry, "name", step->step->name);
        cJSON_AddStringToObject(entry, "job", step->job->file.name);
        aic_add_count(entry, "cycles", step->cycles);
        cJSON_AddNumberToObject(entry, "start_us", microseconds(run, step->first_cycle));
        cJSON_AddNumberToObject(entry, "time_us", microseconds(run, step->cycles));
        cJSON_AddNumberToObject(entry, "energy_uj", step->energy_uj);
        add_parameters(step, entry);
        add_steps(step, entry);
    }
}

static void print_steps(aic_job_run *run, const char *prefix, FILE *out) {
    for (size_t i = 0; i < run->step_count; i++) {
        aic_job_run *step = run->steps[i];
        const char *name = aic_pool_format(&run->pool, "%s%s", prefix, step->step->name);
        fprintf(out, "step %s: %s, %" PRIu64 " cycles, %.2f us (%.0f%%), about %.0f uJ\n", name,
                step->job->file.name, step->cycles, microseconds(run, step->cycles),
                step->cycles ? 100.0 * (double)step->cycles / (double)aicsim_cycles(run->machine)
                             : 0,
                step->energy_uj);
        print_steps(step, aic_pool_format(&run->pool, "%s.", name), out);
    }
}

cJSON *aic_run_report(aic_job_run *run) {
    cJSON *report = cJSON_Parse(aic_pool_adopt(&run->pool, aicsim_report_json(run->machine)));
    aic_set_member(report, "status", cJSON_CreateString(aic_status_name(run->status)));
    cJSON_AddStringToObject(report, "job", run->job->file.name);
    if (run->case_name)
        cJSON_AddStringToObject(report, "case", run->case_name);
    add_parameters(run, report);
    add_steps(run, report);
    aic_add_figures(run, report);
    if (aic_member(report, "profile"))
        aic_set_member(report, "lines",
                       aic_lines_json(aic_profiled_lines(report, true, &run->pool),
                                      (double)aicsim_cycles(run->machine)));
    cJSON *outputs = aic_member_object(report, "outputs");
    for (const aic_job_arg *arg = run->args; arg < run->args + run->arg_count; arg++)
        if (is_result(arg) && arg->address)
            cJSON_AddItemToObject(outputs, arg->name, output_json(run, arg));
    cJSON *mismatches = cJSON_AddArrayToObject(report, "mismatches");
    for (size_t i = 0; i < run->mismatches.count; i++)
        cJSON_AddItemToArray(mismatches, cJSON_CreateString(run->mismatches.items[i]));
    return report;
}

void aic_print_run_summary(aic_job_run *run, FILE *out) {
    const char *parameters = aic_parameters_text(run, false),
               *tiling = aic_parameters_text(run, true);
    fprintf(out, "%s%s%s%s%s\n", run->job->file.name, run->case_name ? "/" : "",
            run->case_name ? run->case_name : "", *parameters ? ": " : "", parameters);
    if (*tiling)
        fprintf(out, "tiling: %s\n", tiling);
    fputs(aic_pool_adopt(&run->pool, aicsim_report_summary(run->machine)), out);
    print_steps(run, "", out);
    aic_print_figures(run, out);
    for (const aic_job_arg *arg = run->args; arg < run->args + run->arg_count; arg++)
        if (is_result(arg) && arg->address)
            fprintf(out, "output %s: %s%s\n", arg->name, aic_layout_text(&run->pool, &arg->layout),
                    run->request->machine.timing_only ? ", left out of a timing-only run"
                                                      : verdicts[arg->golden.verdict].remark);
    for (size_t i = 0; i < run->mismatches.count; i++)
        fprintf(out, "mismatch: %s\n", run->mismatches.items[i]);
}

static bool writes_outputs(const aic_job_run *run) {
    return run->request->out_folder && !run->request->machine.timing_only;
}

static const char *output_path(aic_job_run *run, const aic_job_arg *arg) {
    return aic_path_in(&run->pool, run->request->out_folder,
                       aic_pool_format(&run->pool, "%s.npy", arg->name));
}

static bool is_free(aic_job_run *run, const char *target) {
    const char *identity = aic_file_identity(&run->pool, target);
    const char *own = identity ? aic_map_get(&run->job->own_files, identity) : NULL;
    return !identity ||
           aic_check_target(target, own ? (aic_words){&own, 1} : run->files, &run->error);
}

bool aic_check_run_targets(aic_job_run *run) {
    for (size_t i = 0; i < run->request->targets.count; i++)
        if (!is_free(run, run->request->targets.items[i]))
            return false;
    for (const aic_job_arg *arg = run->args; arg < run->args + run->arg_count; arg++)
        if (writes_outputs(run) && is_result(arg) && !is_free(run, output_path(run, arg)))
            return false;
    return true;
}

bool aic_write_outputs(aic_job_run *run) {
    if (!writes_outputs(run))
        return true;
    if (!aic_make_folder(run->request->out_folder, &run->error))
        return false;
    for (const aic_job_arg *arg = run->args; arg < run->args + run->arg_count; arg++)
        if (is_result(arg) && arg->address &&
            !aic_tensor_file_write(output_path(run, arg), &arg->layout, aic_tensor_data(run, arg),
                                   &run->error))
            return false;
    return true;
}
