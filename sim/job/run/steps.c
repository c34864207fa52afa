#include "sim/job/run/steps.h"

#include "sim/job/run/arguments.h"
#include "sim/job/run/stages.h"
#include "sim/job/spec/shapes.h"
#include "sim/util/error.h"
#include "sim/util/names.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

void aic_gather_suppressed(const aic_job *job, const aic_job_spec *spec, aic_pool *pool,
                           aic_words *suppressed) {
    aic_words_add_all(pool, suppressed, spec->suppressed);
    for (size_t i = 0; i < spec->step_count; i++) {
        const aic_job_file *file = &job->steps[i]->file;
        const char *name = spec->steps[i].case_name;
        aic_changes changes = {.job_case = name ? aic_find_case(file->cases, name, NULL) : NULL};
        aic_job_spec inner;
        if (aic_specify(&inner, file, &changes, pool, NULL))
            aic_gather_suppressed(job->steps[i], &inner, pool, suppressed);
    }
}

/* Such as "auto", "2x" or one of a parameter's "values": only the step knows what these mean. */
static bool is_one_word(const char *text) {
    double factor;
    if (!text || aic_is_multiple(text, &factor))
        return text != NULL;
    while (isalnum((unsigned char)*text) || *text == '_')
        text++;
    return !*text;
}

static bool add_setting(aic_job_run *run, aic_named_formula setting, aic_words *settings) {
    aic_value value;
    if (aic_chip_path(setting.name))
        return aic_fail(&run->error, "all steps run on one chip, which a step cannot change");
    if (!aic_evaluate_formula(&run->parameters.scope, setting.formula, &value, &run->error)) {
        if (!is_one_word(setting.formula.text))
            return aic_fail_at(&run->error, "parameters.%s", setting.name);
        value = aic_text_value(setting.formula.text);
    }
    if (value.kind != AIC_UNSET)
        aic_words_format(&run->pool, settings, "%s=%s", setting.name,
                         aic_value_text(&run->pool, value));
    return true;
}

static const aic_request *request_of(aic_job_run *run, const aic_step_spec *step) {
    aic_request *request = aic_pool_array(&run->pool, 1, sizeof *request);
    *request = (aic_request){.vendor_headers = run->request->vendor_headers,
                             .machine = run->request->machine,
                             .diagnostics = run->request->diagnostics};
    for (size_t i = 0; i < step->parameters.count; i++)
        if (!add_setting(run, step->parameters.items[i], &request->settings))
            return NULL;
    return request;
}

/* Turns the layout of the whole into that of the part. */
static bool take_view(aic_job_run *run, const aic_share_spec *share, aic_layout *layout,
                      uint64_t *offset_bytes) {
    aic_tensor_file whole = aic_tensor_in_memory(NULL, &(aic_layout){.dtype = layout->dtype}, NULL);
    uint64_t elements = aic_shape_elements(&layout->shape), offset = 0;
    const char *lacking = NULL;
    whole.header.shape.rank = AIC_MAX_RANK;
    if (!aic_evaluate_layout(&run->parameters, &share->view, &whole, layout, &lacking,
                             &run->error) ||
        (lacking && !aic_unexpected_value((aic_value){.lacking = lacking}, "", &run->error)) ||
        !aic_evaluate_count(&run->parameters.scope, share->offset, "offset", &offset, &run->error))
        return false;
    uint64_t wanted = aic_shape_elements(&layout->shape);
    if (offset > elements || wanted > elements - offset)
        return aic_fail(&run->error,
                        "%" PRIu64 " elements from %" PRIu64 " on do not lie within its %" PRIu64,
                        wanted, offset, elements);
    uint64_t bits = offset * aic_dtypes[layout->dtype].bits;
    *offset_bytes = bits / 8;
    return bits % 8 == 0 || aic_fail(&run->error, "the offset lies within a byte");
}

static aic_job_arg *find_tensor(aic_job_run *step, const char *name, aicsim_error *error) {
    const char **names = aic_pool_array(&step->pool, step->arg_count, sizeof *names);
    for (size_t i = 0; i < step->arg_count; i++)
        names[i] = step->args[i].kind == AIC_ARG_TENSOR ? step->args[i].name : NULL;
    int index = aic_find_name(name, names, step->arg_count, "tensor", error);
    return index < 0 ? NULL : &step->args[index];
}

/* The step sees a tensor whose layout is known as it would see a file. */
static bool share(aic_job_run *run, aic_job_run *step, const aic_share_spec *spec) {
    aic_job_arg *ours = &run->args[spec->tensor];
    aic_job_arg *theirs = find_tensor(step, spec->name, &run->error);
    aic_layout layout = ours->layout;
    if (!theirs)
        return false;
    theirs->shared = ours;
    if (!layout.dtype)
        return !spec->view.has_shape ||
               aic_fail(&run->error, "%s needs a \"dtype\" and a \"shape\" in args", ours->name);
    if (spec->view.has_shape && !take_view(run, spec, &layout, &theirs->shared_offset))
        return aic_fail_at(&run->error, "%s", ours->name);
    theirs->input.file = aic_tensor_in_memory(ours->name, &layout, NULL);
    return true;
}

static aic_job_run *begin_step(aic_job_run *run, size_t index) {
    const aic_step_spec *spec = &run->spec.steps[index];
    aic_job *job = run->job->steps[index];
    const aic_case *job_case =
        spec->case_name ? aic_find_case(job->file.cases, spec->case_name, &run->error) : NULL;
    const aic_request *request = job_case || !spec->case_name ? request_of(run, spec) : NULL;
    if (!request)
        return NULL;
    aic_job_run *step = run->steps[run->step_count++] = aic_new_run(job, job_case, request);
    step->parent = run;
    step->step = spec;
    step->chip = run->chip;
    step->machine = run->machine;
    step->has_data = run->has_data;
    step->first_cycle = aicsim_cycles(run->machine);
    for (size_t i = 0; step->status == AICSIM_OK && i < spec->share_count; i++)
        if (!share(run, step, &spec->shares[i])) {
            aic_fail_at(&run->error, "tensors.%s", spec->shares[i].name);
            return NULL;
        }
    return step;
}

static aicsim_status run_step(aic_job_run *run, size_t index) {
    bool is_wanted = true;
    if (!aic_evaluate_condition(&run->parameters.scope, run->spec.steps[index].when, "when",
                                &is_wanted, &run->error))
        return AICSIM_BAD_INPUT;
    aic_job_run *step = is_wanted ? begin_step(run, index) : NULL;
    if (!step)
        return is_wanted ? AICSIM_BAD_INPUT : AICSIM_OK;
    double energy_before = aicsim_energy_uj(run->machine);
    if (step->status == AICSIM_OK)
        step->status = aic_plan_stage(step) ? aic_build_stage(step) : AICSIM_BAD_INPUT;
    if (step->status == AICSIM_OK)
        step->status = aic_launch_stage(step);
    step->cycles = aicsim_cycles(run->machine) - step->first_cycle;
    step->energy_uj = aicsim_energy_uj(run->machine) - energy_before;
    aic_words_add_all(&run->pool, &run->files, step->files);
    run->error = step->error;
    return step->status;
}

aicsim_status aic_run_steps(aic_job_run *run) {
    run->steps = aic_pool_array(&run->pool, run->spec.step_count, sizeof(aic_job_run *));
    for (size_t i = 0; i < run->spec.step_count; i++) {
        aicsim_status status = run_step(run, i);
        if (status != AICSIM_OK) {
            aic_fail_at(&run->error, "step %s", run->spec.steps[i].name);
            return status;
        }
    }
    for (const aic_job_arg *arg = run->args; arg < run->args + run->arg_count; arg++)
        if (arg->is_output && arg->is_present && !arg->address) {
            aic_fail(&run->error, "no step writes the output %s", arg->name);
            return AICSIM_BAD_INPUT;
        }
    return AICSIM_OK;
}
