#include "sim/job/build/recipe.h"

#include "sim/util/error.h"
#include "sim/util/paths.h"

bool aic_add_defines(aic_words *arguments, aic_named_formulas defines, aic_scope *scope,
                     aicsim_error *error) {
    for (const aic_named_formula *each = defines.items; each < defines.items + defines.count;
         each++) {
        aic_value value;
        if (!(each->formula.text ? aic_expand(scope, each->formula.text, &value, error)
                                 : aic_evaluate_formula(scope, each->formula, &value, error)))
            return aic_fail_at(error, "defines.%s", each->name);
        if (value.kind != AIC_UNSET)
            aic_words_format(scope->pool, arguments, "-D%s=%s", each->name,
                             aic_value_text(scope->pool, value));
    }
    return true;
}

static void add_target(aic_words *arguments, const aicsim_chip *chip, aicsim_cores cores,
                       aic_pool *pool) {
    static const char *const options[] = {[AICSIM_CORES_VECTOR] = "--cores=vector",
                                          [AICSIM_CORES_CUBE] = "--cores=cube",
                                          [AICSIM_CORES_MIX] = "--cores=mix",
                                          [AICSIM_CORES_MIX_1_1] = "--cores=mix"};
    double arch = 0;
    aicsim_chip_get(chip, "arch", &arch, NULL);
    aic_words_format(pool, arguments, "--npu-arch=dav-%.0f", arch);
    AIC_WORDS_ADD(pool, arguments, "--device-only", options[cores]);
}

bool aic_describe_build(aic_compilation *compilation, const aic_job_spec *spec,
                        const char *first_source, const aicsim_chip *chip, aicsim_cores cores,
                        aic_scope *scope, aicsim_error *error) {
    aic_pool *pool = scope->pool;
    aic_words includes, flags, *arguments = &compilation->arguments;
    compilation->folder = aic_folder_of(pool, aic_absolute_path(pool, first_source));
    add_target(arguments, chip, cores, pool);
    if (!aic_expand_words(scope, spec->includes, &includes, error))
        return aic_fail_at(error, "include");
    if (!aic_expand_words(scope, spec->flags, &flags, error))
        return aic_fail_at(error, "flags");
    if (!aic_add_defines(arguments, spec->defines, scope, error))
        return false;
    for (size_t i = 0; i < includes.count; i++)
        AIC_WORDS_ADD(pool, arguments, "-I", aic_absolute_path(pool, includes.items[i]));
    aic_words_add_all(pool, arguments, flags);
    return true;
}

void aic_add_sources(aic_compilation *compilation, aic_words sources, aic_pool *pool) {
    for (size_t i = 0; i < sources.count; i++)
        aic_words_add(pool, &compilation->arguments, aic_absolute_path(pool, sources.items[i]));
}
