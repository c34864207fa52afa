/* The calls of aicsim_operators.h. */
#include "sim/job/build/recipe.h"
#include "sim/job/operator/project/tiling.h"
#include "sim/public/aicsim_operators.h"
#include "sim/util/error.h"

#include <stdlib.h>

typedef struct {
    aicsim_operator_launch result;
    aic_pool pool;
    const aicsim_operator_call *call;
    const aicsim_chip *chip;
    aic_words files;
    aic_project project;
    cJSON *general, *built, *request, *reply;
    aicsim_error *error;
} preparation;

static bool build(preparation *p) {
    aic_words socs = {0};
    bool is_listed;
    p->project =
        (aic_project){.folder = p->call->folder, .type = p->call->type, .diagnostics = stderr};
    if (!(p->general = aic_build_project(&p->project, &p->pool, &p->files, p->error)))
        return false;
    const cJSON *soc, *listed = aic_member(aic_member(p->general, "definition"), "socs");
    cJSON_ArrayForEach (soc, listed)
        aic_words_add(&p->pool, &socs, soc->string);
    return (p->project.soc = aic_soc_of(p->chip, socs, &is_listed, &p->pool, p->error)) &&
           (p->built = aic_build_project(&p->project, &p->pool, &p->files, p->error));
}

static void add_operand(cJSON *request, const aicsim_operand *operand) {
    cJSON *side = aic_member_object(request, operand->is_output ? "outputs" : "inputs");
    cJSON *list = aic_member(side, operand->name);
    cJSON *tensor = aic_append_object(list ? list : cJSON_AddArrayToObject(side, operand->name));
    cJSON *shape = cJSON_AddArrayToObject(tensor, "shape");
    cJSON_AddNumberToObject(tensor, "dtype", operand->type);
    cJSON_AddNumberToObject(tensor, "format", operand->format);
    for (size_t i = 0; i < operand->rank; i++)
        cJSON_AddItemToArray(shape, cJSON_CreateNumber((double)operand->shape[i]));
    if (operand->values)
        aic_add_tensor_data(tensor, operand->values, operand->value_bytes);
}

static void describe_call(preparation *p) {
    const cJSON *definition = aic_member(p->built, "definition");
    const char *const *given = p->call->attributes;
    p->request = cJSON_CreateObject();
    cJSON_AddStringToObject(p->request, "type", aic_member_text(definition, "type"));
    cJSON *attribute,
        *attributes = aic_set_member(p->request, "attributes",
                                     cJSON_Duplicate(aic_member(definition, "attributes"), true));
    cJSON_ArrayForEach (attribute, attributes) {
        const char *value = *given++;
        if (value || (value = aic_member_text(attribute, "default")))
            cJSON_AddStringToObject(attribute, "value", value);
    }
    for (size_t i = 0; i < p->call->operand_count; i++)
        add_operand(p->request, &p->call->operands[i]);
}

static bool read_outputs(preparation *p) {
    bool *starts_as_zeros = aic_pool_array(&p->pool, p->call->operand_count, sizeof(bool));
    p->result.starts_as_zeros = starts_as_zeros;
    for (size_t i = 0; i < p->call->operand_count; i++) {
        const aicsim_operand *operand = &p->call->operands[i];
        const cJSON *tensor =
            cJSON_GetArrayItem(aic_member(aic_member(p->reply, "outputs"), operand->name), 0);
        if (!operand->is_output)
            continue;
        p->result.computed_shapes += aic_member_is_on(tensor, "is_shaped_by_kernel");
        if ((starts_as_zeros[i] = aic_member(tensor, "fill") != NULL) &&
            aic_member_number(tensor, "fill") != 0)
            return aic_fail(p->error, "%s has an InitValue other than 0, which only jobs support",
                            operand->name);
    }
    return true;
}

static bool compile(preparation *p, const aic_operator_tiling *tiling) {
    aic_compilation compilation = {.main_file = aic_kernel_main_file(&p->pool, tiling),
                                   .diagnostics = stderr};
    if (tiling->is_template && !tiling->template_arguments)
        return aic_fail(p->error,
                        "the kernel is a template, but the host code has no ASCENDC_TPL_ARGS_DECL");
    aic_words_add_all(&p->pool, &compilation.arguments, tiling->options);
    return aic_describe_build(&compilation, &(aic_job_spec){0}, tiling->source, p->chip,
                              tiling->cores, &(aic_scope){.pool = &p->pool}, p->error) &&
           (p->result.launch.kernel = aic_compile(&compilation, &p->pool, &p->files, p->error));
}

static void prepare(void *context) {
    preparation *p = context;
    aic_operator_tiling tiling;
    if (!build(p))
        return;
    describe_call(p);
    if (!(p->reply = aic_tile_operator(p->built, p->chip, p->project.soc, p->request, stderr,
                                       &tiling, &p->pool, p->error)))
        return;
    p->result = (aicsim_operator_launch){.launch = {.entry = tiling.entry,
                                                    .cores = tiling.cores,
                                                    .blocks = tiling.blocks,
                                                    .tiling_key = tiling.key},
                                         .tiling_data = tiling.data,
                                         .tiling_bytes = tiling.data_bytes,
                                         .workspace_bytes = tiling.workspace_bytes,
                                         .has_nothing_to_do = tiling.has_nothing_to_do};
    if (read_outputs(p))
        compile(p, &tiling);
}

aicsim_operator_launch *aicsim_operator_prepare(const aicsim_operator_call *call,
                                                const aicsim_chip *chip, aicsim_error *error) {
    preparation *p = calloc(1, sizeof *p);
    if (p)
        *p = (preparation){.call = call, .chip = chip, .error = error};
    if (!p || !aic_guard_memory(prepare, p))
        aic_fail(error, AIC_OUT_OF_MEMORY);
    if (p && p->result.launch.kernel)
        return &p->result;
    aicsim_operator_launch_free((aicsim_operator_launch *)p);
    return NULL;
}

void aicsim_operator_launch_free(aicsim_operator_launch *launch) {
    preparation *p = (preparation *)launch;
    if (!p)
        return;
    aicsim_kernel_close((aicsim_kernel *)launch->launch.kernel);
    cJSON_Delete(p->general);
    cJSON_Delete(p->built);
    cJSON_Delete(p->request);
    cJSON_Delete(p->reply);
    aic_pool_free(&p->pool);
    free(p);
}
