/* A job's "operator". */
#ifndef AIC_JOB_SPEC_OPERATOR_SPEC_H
#define AIC_JOB_SPEC_OPERATOR_SPEC_H

#include "sim/util/pool.h"

typedef struct {
    bool is_on;
    aic_words tiling_headers;
    const char *tiling_struct;
    bool is_template;
    const char *template_arguments; /* NULL if the tiling key gives them */

    /* Of an operator that runs from its folder. */
    const char *folder, *type;
    aic_words socs; /* the kinds of chip that its definition lists */
    /* Of any job whose tiling function runs on the host. */
    bool tiles_on_host;
    const char *host_function;
    aic_words host_sources;

    /* What its host code has decided, once that has run. */
    const struct aic_operator_tiling *tiling;
    aic_words shaped_by_kernel, guessed; /* outputs, by where their shapes come from */
} aic_operator_spec;

#endif
