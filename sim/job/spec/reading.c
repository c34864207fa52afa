#include "sim/job/spec/reading.h"

#include "sim/util/names.h"

aic_formula aic_formula_of(aic_pool *pool, const cJSON *item) {
    if (!item)
        return (aic_formula){0};
    return (aic_formula){.is_given = true,
                         .text = aic_pool_text(pool, cJSON_GetStringValue(item)),
                         .number =
                             cJSON_IsBool(item) ? cJSON_IsTrue(item) : cJSON_GetNumberValue(item)};
}

const char *aic_read_text(aic_pool *pool, const cJSON *object, const char *key) {
    return aic_pool_text(pool, aic_member_text(object, key));
}

aic_words aic_read_words(aic_pool *pool, const cJSON *object, const char *key) {
    aic_formulas list = aic_read_formulas(pool, object, key);
    aic_words words = {0};
    for (size_t i = 0; i < list.count; i++)
        aic_words_add(pool, &words, list.items[i].text);
    return words;
}

aic_formula aic_read_formula(aic_pool *pool, const cJSON *object, const char *key) {
    const cJSON *item = aic_member(object, key);
    return aic_formula_of(pool, cJSON_IsNull(item) ? NULL : item);
}

aic_formulas aic_read_formulas(aic_pool *pool, const cJSON *object, const char *key) {
    const cJSON *list = aic_member(object, key), *item;
    if (!list || cJSON_IsNull(list))
        return (aic_formulas){0};
    aic_formulas read = {true, aic_pool_array(pool, cJSON_GetArraySize(list), sizeof *read.items),
                         0};
    if (cJSON_IsArray(list))
        cJSON_ArrayForEach (item, list)
            read.items[read.count++] = aic_formula_of(pool, item);
    else
        read.items[read.count++] = aic_formula_of(pool, list);
    return read;
}

aic_named_formulas aic_read_named_formulas(aic_pool *pool, const cJSON *object, const char *key) {
    const cJSON *members = aic_member(object, key), *item;
    aic_named_formulas read = {
        aic_pool_array(pool, cJSON_GetArraySize(members), sizeof *read.items), 0};
    cJSON_ArrayForEach (item, members)
        read.items[read.count++] =
            (aic_named_formula){aic_pool_text(pool, item->string), aic_formula_of(pool, item)};
    return read;
}

static void read_parameters(aic_job_spec *spec, const cJSON *document, aic_pool *pool) {
    const cJSON *declarations = aic_member(document, "parameters"), *item;
    spec->parameters =
        aic_pool_array(pool, cJSON_GetArraySize(declarations), sizeof *spec->parameters);
    cJSON_ArrayForEach (item, declarations)
        spec->parameters[spec->parameter_count++] =
            (aic_parameter_spec){.name = aic_pool_text(pool, item->string),
                                 .description = aic_read_text(pool, item, "description"),
                                 .given = aic_read_formula(pool, item, "value"),
                                 .usual = aic_read_formula(pool, item, "default"),
                                 .least = aic_read_formula(pool, item, "min"),
                                 .most = aic_read_formula(pool, item, "max"),
                                 .values = aic_read_formulas(pool, item, "values"),
                                 .is_text = aic_member_is_on(item, "text"),
                                 .takes_type = aic_member_is_on(item, "takes_type"),
                                 .tune = aic_read_formulas(pool, item, "tune")};
}

static void read_figures(aic_job_spec *spec, const cJSON *document, aic_pool *pool) {
    const cJSON *figures = aic_member(document, "figures"), *item;
    spec->figures = aic_pool_array(pool, cJSON_GetArraySize(figures), sizeof *spec->figures);
    cJSON_ArrayForEach (item, figures)
        spec->figures[spec->figure_count++] =
            (aic_figure_spec){aic_pool_text(pool, item->string),
                              cJSON_IsObject(item) ? aic_read_formula(pool, item, "value")
                                                   : aic_formula_of(pool, item),
                              aic_read_formula(pool, item, "when")};
}

static bool read_cores(aic_job_spec *spec, const cJSON *document, aicsim_error *error) {
    static const char *const names[] = {[AICSIM_CORES_VECTOR] = "vector",
                                        [AICSIM_CORES_CUBE] = "cube",
                                        [AICSIM_CORES_MIX] = "mix",
                                        [AICSIM_CORES_MIX_1_1] = "mix_1_1"};
    const char *name = aic_member_text(document, "core");
    int index = name ? aic_find_name(name, names, sizeof names / sizeof *names, "core", error)
                     : AICSIM_CORES_DEFAULT;
    spec->cores = (aicsim_cores)index;
    return index >= 0;
}

bool aic_read_spec(aic_job_spec *spec, const cJSON *document, aic_pool *pool, aicsim_error *error) {
    const cJSON *tiling = aic_member(document, "tiling");
    *spec = (aic_job_spec){
        .sources = aic_read_words(pool, document, "kernel"),
        .entry = aic_read_text(pool, document, "entry"),
        .blocks = aic_read_formula(pool, document, "blocks"),
        .threads_per_block = aic_read_formula(pool, document, "threads_per_block"),
        .dynamic_ub = aic_read_formula(pool, document, "dynamic_ub"),
        .tiling_key = aic_read_formula(pool, document, "tiling_key"),
        .has_tiling = tiling && !aic_member_is_on(tiling, "host"),
        .tiling_function = cJSON_IsString(tiling) ? aic_read_text(pool, document, "tiling")
                                                  : aic_read_text(pool, tiling, "function"),
        .tiling_sources = aic_read_words(pool, tiling, "source"),
        .includes = aic_read_words(pool, document, "include"),
        .flags = aic_read_words(pool, document, "flags"),
        .defines = aic_read_named_formulas(pool, document, "defines"),
        .op = aic_read_operator_spec(pool, document),
        .chip = aic_read_text(pool, document, "chip"),
        .chip_settings = aic_read_named_formulas(pool, document, "chip_settings"),
        .cycle_budget = aic_read_formula(pool, document, "cycle_budget"),
        .weight = aic_read_formula(pool, document, "weight"),
        .model = aic_read_text(pool, document, "model"),
        .note = aic_read_text(pool, document, "note"),
        .suppressed = aic_read_words(pool, document, "suppress")};
    read_parameters(spec, document, pool);
    read_figures(spec, document, pool);
    return read_cores(spec, document, error) && aic_read_arg_specs(spec, document, pool, error) &&
           aic_read_step_specs(spec, document, pool, error);
}
