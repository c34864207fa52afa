#include "sim/job/operator.h"

#include <ctype.h>
#include <inttypes.h>

#define SYSTEM_WORKSPACE_BYTES ((uint64_t)16 << 20)

uint64_t aic_system_workspace_bytes(const aic_job_run *run) {
    return aic_member_is_on(run->document, "operator") ? SYSTEM_WORKSPACE_BYTES : 0;
}

static void define(aic_job_run *run, aic_words *arguments, const char *prefix, const char *name,
                   const char *value) {
    char *macro = aic_pool_format(&run->pool, "%s%s", prefix, name);
    for (char *letter = macro; *letter; letter++)
        *letter = isalnum((unsigned char)*letter) ? (char)toupper((unsigned char)*letter) : '_';
    if (!aic_member(aic_member(run->document, "defines"), macro))
        aic_words_add(&run->pool, arguments, aic_pool_format(&run->pool, "-D%s=%s", macro, value));
}

static void define_types(aic_job_run *run, const aic_job_arg *arg, aic_words *arguments) {
    const aic_job_arg *tensor = arg->list_length ? arg + 1 : arg;
    if (arg->is_in_list || tensor->kind != AIC_ARG_TENSOR || !tensor->layout.dtype)
        return;
    const aic_dtype_info *info = &aic_dtypes[tensor->layout.dtype];
    define(run, arguments, "DTYPE_", arg->name, info->c_name);
    define(run, arguments, "ORIG_DTYPE_", arg->name, info->operator_name);
    define(run, arguments, "FORMAT_", arg->name, "FORMAT_ND");
}

bool aic_add_operator_flags(aic_job_run *run, aic_words *arguments) {
    if (!aic_member_is_on(run->document, "operator"))
        return true;
    for (const aic_job_arg *arg = run->args; arg < run->args + run->arg_count; arg++)
        define_types(run, arg, arguments);
    define(run, arguments, "", "TILING_KEY_VAR",
           aic_pool_format(&run->pool, "%" PRIu64 "UL", run->launch.tiling_key));
    return true;
}
