/* What the vendor's build would do for an Ascend C operator. */
#ifndef AIC_JOB_OPERATOR_H
#define AIC_JOB_OPERATOR_H

#include "sim/job/cache.h"
#include "sim/job/run.h"

/* The library's part of a workspace, which comes before the user's. */
#define AIC_SYSTEM_WORKSPACE_BYTES ((uint64_t)16 << 20)

static inline bool aic_is_operator(const aic_job_run *run) {
    return aic_member_is_on(run->document, "operator");
}

/* Gives the compilation a main file that defines the operator's types, key and tiling structs,
 * includes `source`, and instantiates the kernel if it is a template. */
bool aic_wrap_operator(aic_job_run *run, const char *source, aic_words tiling_headers,
                       aic_compilation *compilation);

#endif
