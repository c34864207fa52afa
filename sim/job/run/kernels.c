#include "sim/job/run/kernels.h"

#include "sim/job/build/recipe.h"
#include "sim/job/run/frontend.h"
#include "sim/util/error.h"
#include "sim/util/paths.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static bool describe(aic_job_run *run, aic_words sources, bool is_kernel, aic_compilation *out) {
    if (!aic_describe_build(out, &run->spec, sources.items[0], run->chip,
                            is_kernel ? run->launch.cores : AICSIM_CORES_VECTOR,
                            &run->parameters.scope, &run->error))
        return false;
    if (run->request->vendor_headers)
        aic_words_format(&run->pool, &out->arguments, "--vendor-headers=%s",
                         aic_absolute_path(&run->pool, run->request->vendor_headers));
    if (is_kernel && run->frontend)
        return run->frontend->describe_kernel(run, sources, out);
    aic_add_sources(out, sources, &run->pool);
    return true;
}

static bool find_sources(aic_job_run *run, aic_words named, bool is_kernel, aic_words *sources) {
    if (!aic_expand_words(&run->parameters.scope, named, sources, &run->error))
        return aic_fail_at(&run->error, is_kernel ? "kernel" : "source");
    for (size_t i = 0; i < sources->count; i++) {
        if (access(sources->items[i], R_OK) != 0)
            return aic_fail(&run->error, "cannot read %s: %s", sources->items[i], strerror(errno));
        aic_words_add(&run->pool, &run->files, sources->items[i]);
    }
    return sources->count || aic_fail(&run->error, "a job needs a \"kernel\"");
}

static aicsim_kernel *build(aic_job_run *run, bool is_kernel) {
    aic_words sources;
    aic_compilation compilation = {.failures = &run->job->failed_builds,
                                   .diagnostics = run->request->diagnostics,
                                   .repeats_errors = run->request->repeats_errors};
    if (!find_sources(run, is_kernel ? run->spec.sources : run->spec.tiling_sources, is_kernel,
                      &sources))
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
    run->tiling_kernel = build(run, !run->spec.tiling_sources.count);
    return run->tiling_kernel != NULL;
}

bool aic_build_kernel(aic_job_run *run) {
    run->launch.kernel = run->kernel = build(run, true);
    return run->kernel != NULL;
}
