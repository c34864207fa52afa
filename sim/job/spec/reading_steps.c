#include "sim/job/spec/reading.h"
#include "sim/util/error.h"

#include <string.h>

#define MAX_STEPS 1024

/* One that the job does not declare takes its type and shape from the step that writes it. */
static size_t find_or_add_tensor(aic_job_spec *spec, const char *name, aic_pool *pool) {
    size_t index = 0;
    while (index < spec->arg_count && strcmp(spec->args[index].name, name) != 0)
        index++;
    if (index == spec->arg_count) {
        spec->args = aic_pool_grow(pool, spec->args, spec->arg_count++, sizeof *spec->args);
        spec->args[index] = (aic_arg_spec){.name = aic_pool_text(pool, name), .original = index};
    }
    return index;
}

static bool read_shares(aic_job_spec *spec, aic_step_spec *step, const cJSON *tensors,
                        aic_pool *pool, aicsim_error *error) {
    const cJSON *item;
    step->shares = aic_pool_array(pool, cJSON_GetArraySize(tensors), sizeof *step->shares);
    cJSON_ArrayForEach (item, tensors) {
        const char *name =
            cJSON_IsString(item) ? item->valuestring : aic_member_text(item, "tensor");
        if (!name || (aic_member(item, "offset") && !aic_member(item, "shape")))
            return aic_fail(error,
                            "tensors.%s: expected a \"tensor\", and a \"shape\" with any offset",
                            item->string);
        if (spec->arg_count == AIC_MAX_JOB_ARGUMENTS)
            return aic_fail(error, "a job may have at most %d tensors", AIC_MAX_JOB_ARGUMENTS);
        step->shares[step->share_count++] = (aic_share_spec){
            aic_pool_text(pool, item->string), find_or_add_tensor(spec, name, pool),
            aic_read_layout_spec(pool, item), aic_read_formula(pool, item, "offset")};
    }
    return true;
}

static bool read_step(aic_job_spec *spec, const cJSON *item, aic_pool *pool, aicsim_error *error) {
    aic_step_spec *step = &spec->steps[spec->step_count];
    *step = (aic_step_spec){.name = aic_read_text(pool, item, "name"),
                            .job = aic_read_text(pool, item, "job"),
                            .case_name = aic_read_text(pool, item, "case"),
                            .when = aic_read_formula(pool, item, "when"),
                            .parameters = aic_read_named_formulas(pool, item, "parameters")};
    if (!step->job || !step->name || strchr(step->name, '.'))
        return aic_fail(error, "a step needs a \"job\", and a \"name\" without '.'");
    for (const aic_step_spec *earlier = spec->steps; earlier < step; earlier++)
        if (!strcmp(earlier->name, step->name))
            return aic_fail(error, "two steps are named '%s'", step->name);
    return read_shares(spec, step, aic_member(item, "tensors"), pool, error);
}

static bool describes_a_launch(const aic_job_spec *spec) {
    return spec->sources.count || spec->entry || spec->cores || spec->blocks.is_given ||
           spec->threads_per_block.is_given || spec->dynamic_ub.is_given ||
           spec->tiling_key.is_given || spec->has_tiling || spec->includes.count ||
           spec->flags.count || spec->defines.count || spec->op.is_on;
}

bool aic_read_step_specs(aic_job_spec *spec, const cJSON *document, aic_pool *pool,
                         aicsim_error *error) {
    const cJSON *steps = aic_member(document, "steps"), *item;
    if (!steps)
        return true;
    if (describes_a_launch(spec))
        return aic_fail(error, "a job with steps leaves kernels and how they are built and "
                               "launched to the jobs of its steps");
    if (!steps->child || cJSON_GetArraySize(steps) > MAX_STEPS)
        return aic_fail(error, "steps: expected from 1 to %d", MAX_STEPS);
    spec->steps = aic_pool_array(pool, cJSON_GetArraySize(steps), sizeof *spec->steps);
    cJSON_ArrayForEach (item, steps) {
        if (!read_step(spec, item, pool, error))
            return aic_fail_at(error, "steps[%zu]", spec->step_count);
        spec->step_count++;
    }
    return true;
}
