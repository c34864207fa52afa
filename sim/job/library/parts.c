/* The calls for what jobs are made of: chips with settings, cached kernels and comparisons. */
#include "sim/job/build/recipe.h"
#include "sim/job/library/request.h"
#include "sim/util/error.h"

#include <math.h>

/* What a call takes and gives. Each uses some of it. */
typedef struct {
    aic_pool pool;
    aicsim_error *error;
    const char *chip_name;
    const char *const *settings;
    const aicsim_source *source;
    const aicsim_chip *chip;
    FILE *diagnostics;
    const aicsim_tensor *got, *expected;
    aic_tolerance tolerance;
    void *made;
    aicsim_status status;
} call;

static void *make(void (*work)(void *), call *c) {
    c->status = AICSIM_BAD_INPUT;
    if (!aic_guard_memory(work, c))
        aic_fail(c->error, AIC_OUT_OF_MEMORY);
    aic_pool_free(&c->pool);
    return c->made;
}

static void configure(void *context) {
    call *c = context;
    aic_words settings = {0};
    aic_words_add_array(&c->pool, &settings, c->settings);
    c->made = aic_open_chip(c->chip_name, settings, c->error);
}

aicsim_chip *aicsim_chip_configure(const char *name, const char *const *settings,
                                   aicsim_error *error) {
    return make(configure, &(call){.error = error, .chip_name = name, .settings = settings});
}

static void compile(void *context) {
    call *c = context;
    aic_words sources = {0}, files = {0};
    aic_compilation compilation = {.main_file = c->source->text, .diagnostics = c->diagnostics};
    if (!aic_describe_build(&compilation, &(aic_job_spec){0}, "", c->chip, c->source->cores,
                            &(aic_scope){.pool = &c->pool}, c->error))
        return;
    /* The text is compiled in the cache, but includes files as if it lay here. */
    if (c->source->text)
        AIC_WORDS_ADD(&c->pool, &compilation.arguments, "-I", compilation.folder);
    aic_words_add_array(&c->pool, &compilation.arguments, c->source->flags);
    aic_words_add_array(&c->pool, &sources, c->source->sources);
    aic_add_sources(&compilation, sources, &c->pool);
    c->made = aic_compile(&compilation, &c->pool, &files, c->error);
}

aicsim_kernel *aicsim_compile(const aicsim_source *source, const aicsim_chip *chip,
                              char **diagnostics, aicsim_error *error) {
    size_t bytes;
    if (diagnostics)
        *diagnostics = NULL;
    FILE *said = diagnostics ? open_memstream(diagnostics, &bytes) : NULL;
    aicsim_kernel *kernel =
        make(compile, &(call){.error = error, .source = source, .chip = chip, .diagnostics = said});
    if (said)
        fclose(said);
    return kernel;
}

static void compare(void *context) {
    call *c = context;
    aic_tensor_file got;
    aic_layout layout, theirs;
    aic_tensor_view view = {0};
    aic_golden golden = {
        .layout = &layout, .path = "the expected array", .tolerance = c->tolerance};
    const char *text = NULL;
    bool ok = aic_import_tensor(c->got, &got, &layout, c->error) &&
              aic_import_tensor(c->expected, &golden.file, &theirs, c->error) &&
              aic_fit_golden(&golden, c->error) &&
              aic_tensor_file_view(&got, &layout, &view, c->error) &&
              aic_compare_with_golden(&golden, view.data, golden.path, &text, &c->pool, c->error);
    aic_tensor_view_close(&view);
    if (ok)
        c->status = text ? AICSIM_MISMATCH : AICSIM_OK;
    if (text)
        aic_fail(c->error, "%s", text);
}

static aic_limit limit_of(double most) {
    return (aic_limit){most >= 0, most};
}

aicsim_status aicsim_compare_tensors(const aicsim_tensor *got, const aicsim_tensor *expected,
                                     const aicsim_tolerance *tolerance, aicsim_error *error) {
    call c = {.error = error, .got = got, .expected = expected};
    if (tolerance)
        c.tolerance =
            (aic_tolerance){tolerance->rtol >= 0 || tolerance->atol >= 0, fmax(tolerance->rtol, 0),
                            fmax(tolerance->atol, 0), limit_of(tolerance->max_differing),
                            limit_of(tolerance->max_mean_error)};
    make(compare, &c);
    return c.status;
}
