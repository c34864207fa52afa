#include "sim/job/operator/operator.h"

#include "sim/job/build/recipe.h"
#include "sim/job/operator/host_tiling.h"
#include "sim/job/operator/tiling_header.h"
#include "sim/job/run/arguments.h"
#include "sim/job/spec/document.h"
#include "sim/job/spec/shapes.h"
#include "sim/util/error.h"
#include "sim/util/paths.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#define KEY_DECODER "aic_decode_tiling_key"

/* The job's own "defines" come first. */
static void define(aic_job_run *run, aic_words *lines, const char *prefix, const char *name,
                   const char *value) {
    char *macro = aic_pool_format(&run->pool, "%s%s", prefix, name);
    for (char *letter = macro; *letter; letter++)
        *letter = isalnum((unsigned char)*letter) ? (char)toupper((unsigned char)*letter) : '_';
    aic_words_add(&run->pool, lines, aic_default_macro(&run->pool, macro, value));
}

/* An optional input has a type even when it is absent. */
static void define_types(aic_job_run *run, const aic_job_arg *arg, aic_words *lines) {
    const aic_job_arg *original = aic_original(run, arg);
    const aic_job_arg *tensor = original->spec->list_length ? original + 1 : original;
    aic_dtype dtype = tensor->layout.dtype;
    const char *lacking;
    if (arg->spec->is_in_list || tensor->kind != AIC_ARG_TENSOR ||
        (!dtype && !aic_evaluate_dtype(&run->parameters, &tensor->spec->layout, NULL, &dtype,
                                       &lacking, NULL)))
        return;
    define(run, lines, "DTYPE_", arg->name, aic_dtypes[dtype].c_name);
    define(run, lines, "ORIG_DTYPE_", arg->name, aic_dtypes[dtype].operator_name);
    define(run, lines, "FORMAT_", arg->name, "FORMAT_ND");
}

/* Without a definition, the job's tensors give the types and its headers the structs. */
static bool describe_by_job(aic_job_run *run, aic_operator_tiling *tiling) {
    const aic_operator_spec *op = &run->spec.op;
    aic_words macros = {0}, headers;
    for (const aic_job_arg *arg = run->args; arg < run->args + run->arg_count; arg++)
        define_types(run, arg, &macros);
    tiling->macros = aic_words_join(&run->pool, macros, "");
    if (!aic_expand_words(&run->parameters.scope, op->tiling_headers, &headers, &run->error))
        return aic_fail_at(&run->error, "tiling_header");
    aic_words_add_all(&run->pool, &run->files, headers);
    if (headers.count || !tiling->structs)
        tiling->structs = aic_tiling_declarations(headers, tiling->key, &run->pool, &run->error);
    return tiling->structs != NULL;
}

typedef struct {
    aic_pool *pool;
    aic_words parts;
} transcript;

static void take_down(void *context, const char *text) {
    transcript *t = context;
    aic_words_format(t->pool, &t->parts, "%s", text);
}

static const char *run_decoder(aic_job_run *run, const aicsim_kernel *decoder) {
    transcript printed = {&run->pool, {0}};
    aicsim_options options = {.threads = 1, .print = take_down, .print_context = &printed};
    aicsim_launch_config launch = {.kernel = decoder, .entry = KEY_DECODER, .is_untimed = true};
    aicsim *machine = aicsim_create(run->chip, &options, &run->error);
    bool ok = machine && aicsim_launch(machine, &launch, &run->error) == AICSIM_OK;
    aicsim_destroy(machine);
    const char *arguments = aic_words_join(&run->pool, printed.parts, "");
    if (ok && strchr(arguments, '?'))
        ok = aic_fail(&run->error, "ASCENDC_TPL_ARGS_DECL declares no tiling key %" PRIu64,
                      run->launch.tiling_key);
    return ok ? arguments : NULL;
}

/* Only the compiler can read ASCENDC_TPL_ARGS_DECL, so a small kernel decodes the key. */
static const char *decode_key(aic_job_run *run, aic_compilation compilation) {
    compilation.main_file =
        aic_pool_format(&run->pool,
                        "#define AIC_DECODING_KEY\n"
                        "%sextern \"C\" __global__ __aicore__ void " KEY_DECODER "() {\n"
                        "    aicsim::tpl_print_arguments(aic_tpl_parameters, TILING_KEY_VAR);\n}\n",
                        compilation.main_file);
    aicsim_kernel *decoder = aic_compile(&compilation, &run->pool, &run->files, &run->error);
    const char *arguments = decoder ? run_decoder(run, decoder) : NULL;
    aicsim_kernel_close(decoder);
    return arguments;
}

/* What the job says of the struct and the template comes before what host code has. */
static bool apply_settings(aic_job_run *run, aic_operator_tiling *tiling) {
    const aic_operator_spec *op = &run->spec.op;
    if (op->tiling_struct)
        tiling->macros = aic_pool_format(
            &run->pool, "%s%s",
            aic_default_macro(&run->pool, "AIC_DEFAULT_TILING", op->tiling_struct), tiling->macros);
    tiling->is_template |= op->is_template;
    if (tiling->is_template && !tiling->entry)
        return aic_fail(&run->error, "a template kernel needs an \"entry\"");
    return !op->template_arguments ||
           (tiling->template_arguments =
                aic_expand_text(&run->parameters.scope, op->template_arguments, &run->error));
}

/* A main file of ours defines the operator's types, key and tiling structs, includes its first
 * source, and instantiates the kernel if it is a template. */
static bool describe_kernel(aic_job_run *run, aic_words sources, aic_compilation *compilation) {
    const aic_operator_spec *op = &run->spec.op;
    aic_operator_tiling tiling = op->tiling ? *op->tiling : (aic_operator_tiling){0};
    aic_add_sources(compilation, (aic_words){sources.items + op->is_on, sources.count - op->is_on},
                    &run->pool);
    if (!op->is_on)
        return true;
    tiling.key = run->launch.tiling_key;
    tiling.cores = run->launch.cores;
    tiling.entry = run->launch.entry;
    tiling.source = aic_absolute_path(&run->pool, sources.items[0]);
    if ((!op->folder && !describe_by_job(run, &tiling)) || !apply_settings(run, &tiling))
        return false;
    /* The job's own options come last, and so count. */
    aic_words_add_all(&run->pool, &tiling.options, compilation->arguments);
    compilation->arguments = tiling.options;
    compilation->main_file = aic_kernel_main_file(&run->pool, &tiling);
    if (!tiling.is_template || tiling.template_arguments)
        return true;
    tiling.template_arguments = decode_key(run, *compilation);
    compilation->main_file = aic_kernel_main_file(&run->pool, &tiling);
    return tiling.template_arguments != NULL;
}

static aicsim_status tile(aic_job_run *run) {
    aic_operator_tiling *tiling = aic_pool_array(&run->pool, 1, sizeof *tiling);
    if (!run->spec.op.tiles_on_host)
        return AICSIM_OK;
    if (!aic_tile_on_host(run, tiling))
        return AICSIM_BAD_INPUT;
    run->spec.op.tiling = tiling;
    if (!run->spec.sources.count && tiling->source)
        aic_words_add(&run->pool, &run->spec.sources, aic_literal_path(&run->pool, tiling->source));
    if (!run->spec.entry)
        run->launch.entry = tiling->entry;
    return AICSIM_OK;
}

const aic_frontend aic_operator_frontend = {.system_workspace_bytes = AIC_SYSTEM_WORKSPACE_BYTES,
                                            .tile = tile,
                                            .describe_kernel = describe_kernel,
                                            .finish = aic_settle_shapes};
