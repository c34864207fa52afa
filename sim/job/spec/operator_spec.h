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
} aic_operator_spec;

#endif
