#include "sim/job/build.h"

#include "sim/job/cache.h"
#include "sim/job/operator/operator.h"
#include "sim/util/error.h"
#include "sim/util/paths.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

bool aic_is_source(const char *path) {
    static const char *const extensions[] = {".c", ".cpp", ".asc", ".cc", ".cxx", ".cce"};
    for (size_t i = 0; i < sizeof extensions / sizeof *extensions; i++)
        if (aic_ends_with(path, extensions[i]))
            return true;
    return false;
}

static bool expand_all(aic_job_run *run, const cJSON *item, aic_words *words) {
    *words = aic_strings_of(&run->pool, item);
    for (size_t i = 0; i < words->count; i++)
        if (!(words->items[i] =
                  aic_expand_text(&run->parameters.scope, words->items[i], &run->error)))
            return aic_fail_at(&run->error, "%s", item->string);
    return true;
}

static bool add_defines(aic_job_run *run, aic_words *arguments) {
    const cJSON *item;
    cJSON_ArrayForEach (item, aic_member(run->document, "defines")) {
        aic_value value;
        if (!(cJSON_IsString(item)
                  ? aic_expand(&run->parameters.scope, item->valuestring, &value, &run->error)
                  : aic_evaluate_json(&run->parameters.scope, item, &value, &run->error)))
            return aic_fail_at(&run->error, "defines.%s", item->string);
        if (value.kind != AIC_UNSET)
            aic_words_format(&run->pool, arguments, "-D%s=%s", item->string,
                             aic_value_text(&run->pool, value));
    }
    return true;
}

static void add_paths(aic_job_run *run, aic_words *arguments, const char *option, aic_words paths) {
    for (size_t i = 0; i < paths.count; i++) {
        if (option)
            aic_words_add(&run->pool, arguments, option);
        aic_words_add(&run->pool, arguments, aic_absolute_path(&run->pool, paths.items[i]));
    }
}

static void add_target(aic_job_run *run, aic_words *arguments, aicsim_cores cores) {
    static const char *const options[] = {[AICSIM_CORES_VECTOR] = "--cores=vector",
                                          [AICSIM_CORES_CUBE] = "--cores=cube",
                                          [AICSIM_CORES_MIX] = "--cores=mix",
                                          [AICSIM_CORES_MIX_1_1] = "--cores=mix"};
    double arch = 0;
    aicsim_chip_get(run->chip, "arch", &arch, NULL);
    aic_words_format(&run->pool, arguments, "--npu-arch=dav-%.0f", arch);
    aic_words_add(&run->pool, arguments, "--device-only");
    if (options[cores])
        aic_words_add(&run->pool, arguments, options[cores]);
}

/* An operator's first source is included by a main file of ours. */
static bool add_operator(aic_job_run *run, aic_words sources, aic_compilation *out) {
    aic_words headers;
    if (!expand_all(run, aic_member(aic_member(run->document, "operator"), "tiling_header"),
                    &headers))
        return false;
    aic_words_add_all(&run->pool, &run->files, headers);
    add_paths(run, &out->arguments, NULL, (aic_words){sources.items + 1, sources.count - 1});
    return aic_wrap_operator(run, aic_absolute_path(&run->pool, sources.items[0]), headers, out);
}

static bool describe(aic_job_run *run, aic_words sources, bool is_kernel, aic_compilation *out) {
    aic_words includes, flags, *arguments = &out->arguments;
    out->folder = aic_folder_of(&run->pool, aic_absolute_path(&run->pool, sources.items[0]));
    add_target(run, arguments, is_kernel ? run->launch.cores : AICSIM_CORES_VECTOR);
    if (!expand_all(run, aic_member(run->document, "include"), &includes) ||
        !expand_all(run, aic_member(run->document, "flags"), &flags) ||
        !add_defines(run, arguments))
        return false;
    add_paths(run, arguments, "-I", includes);
    aic_words_add_all(&run->pool, arguments, flags);
    if (is_kernel && aic_is_operator(run))
        return add_operator(run, sources, out);
    add_paths(run, arguments, NULL, sources);
    return true;
}

static bool find_sources(aic_job_run *run, const cJSON *item, aic_words *sources) {
    if (!expand_all(run, item, sources))
        return false;
    for (size_t i = 0; i < sources->count; i++) {
        if (access(sources->items[i], R_OK) != 0)
            return aic_fail(&run->error, "cannot read %s: %s", sources->items[i], strerror(errno));
        aic_words_add(&run->pool, &run->files, sources->items[i]);
    }
    return sources->count || aic_fail(&run->error, "a job needs a \"kernel\"");
}

static aicsim_kernel *build(aic_job_run *run, const cJSON *item, bool is_kernel) {
    aic_words sources;
    aic_compilation compilation = {.failures = &run->job->failed_builds,
                                   .diagnostics = run->request->diagnostics};
    if (!find_sources(run, item, &sources))
        return NULL;
    bool is_prebuilt = sources.count == 1 && !aic_is_source(sources.items[0]);
    if (!is_prebuilt && !describe(run, sources, is_kernel, &compilation))
        return NULL;
    const char *recipe =
        aic_words_join(&run->pool, is_prebuilt ? sources : compilation.arguments, "\n");
    if (run->tiling_kernel && !compilation.main_file && !strcmp(recipe, run->tiling_build))
        return run->tiling_kernel;
    if (!run->tiling_kernel)
        run->tiling_build = recipe;
    return is_prebuilt ? aicsim_kernel_open(sources.items[0], &run->error)
                       : aic_compile(&compilation, &run->pool, &run->files, &run->error);
}

bool aic_build_tiling_kernel(aic_job_run *run) {
    const cJSON *source = aic_member(aic_member(run->document, "tiling"), "source");
    run->tiling_kernel = build(run, source ? source : aic_member(run->document, "kernel"), !source);
    return run->tiling_kernel != NULL;
}

bool aic_build_kernel(aic_job_run *run) {
    run->launch.kernel = run->kernel = build(run, aic_member(run->document, "kernel"), true);
    return run->kernel != NULL;
}
