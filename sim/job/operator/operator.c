#include "sim/job/operator/operator.h"

#include "sim/job/build/recipe.h"
#include "sim/job/operator/tiling_header.h"
#include "sim/job/run/arguments.h"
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
    aic_words_format(&run->pool, lines, "#ifndef %s\n#define %s %s\n#endif", macro, macro, value);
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

static const char *macros_of(aic_job_run *run) {
    const char *chosen = run->spec.op.tiling_struct;
    aic_words lines = {0};
    for (const aic_job_arg *arg = run->args; arg < run->args + run->arg_count; arg++)
        define_types(run, arg, &lines);
    define(run, &lines, "", "TILING_KEY_VAR",
           aic_pool_format(&run->pool, "%" PRIu64 "UL", run->launch.tiling_key));
    /* A template's keys may have other cores than its source's default. */
    if (run->launch.cores)
        aic_words_add(&run->pool, &lines,
                      "#undef KERNEL_TASK_TYPE_DEFAULT\n#define KERNEL_TASK_TYPE_DEFAULT(cores)");
    if (chosen)
        define(run, &lines, "", "AIC_DEFAULT_TILING", chosen);
    return aic_words_join(&run->pool, lines, "\n");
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

static bool instantiate(aic_job_run *run, aic_compilation *compilation) {
    const char *given = run->spec.op.template_arguments;
    const char *arguments = given ? aic_expand_text(&run->parameters.scope, given, &run->error)
                                  : decode_key(run, *compilation);
    if (!arguments)
        return false;
    compilation->main_file = aic_pool_format(&run->pool, "%sauto *aic_instance = &%s<%s>;\n",
                                             compilation->main_file, run->launch.entry, arguments);
    return true;
}

/* A main file of ours defines the operator's types, key and tiling structs, includes its first
 * source, and instantiates the kernel if it is a template. */
static bool describe_kernel(aic_job_run *run, aic_words sources, aic_compilation *compilation) {
    aic_words headers;
    if (!aic_expand_words(&run->parameters.scope, run->spec.op.tiling_headers, &headers,
                          &run->error))
        return aic_fail_at(&run->error, "tiling_header");
    aic_words_add_all(&run->pool, &run->files, headers);
    aic_add_sources(compilation, (aic_words){sources.items + 1, sources.count - 1}, &run->pool);
    const char *structs =
        aic_tiling_declarations(headers, run->launch.tiling_key, &run->pool, &run->error);
    if (!structs)
        return false;
    compilation->main_file =
        aic_pool_format(&run->pool, "#include \"kernel_type.h\"\n%s\n%s#include \"%s\"\n",
                        macros_of(run), structs, aic_absolute_path(&run->pool, sources.items[0]));
    if (!run->spec.op.is_template)
        return true;
    return run->launch.entry ? instantiate(run, compilation)
                             : aic_fail(&run->error, "a template kernel needs an \"entry\"");
}

const aic_frontend aic_operator_frontend = {.system_workspace_bytes = AIC_SYSTEM_WORKSPACE_BYTES,
                                            .describe_kernel = describe_kernel};

const aic_folder_reader aic_operator_folders = {0};
