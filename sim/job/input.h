/* Where the contents of an input tensor come from. */
#ifndef AIC_JOB_INPUT_H
#define AIC_JOB_INPUT_H

#include "sim/job/expression.h"
#include "sim/job/generate.h"
#include "sim/job/tensor/file.h"

typedef enum {
    AIC_INPUT_NONE,
    AIC_INPUT_FILE,
    AIC_INPUT_VALUES,
    AIC_INPUT_RANDOM,
    AIC_INPUT_SEQUENCE
} aic_input_kind;

typedef struct {
    aic_input_kind kind;
    /* For inline values, only its header is filled, and it says what shape they have. */
    aic_tensor_file file;
    void *values;
    aic_random_rule random;
    aic_value start, step;
    unsigned threads; /* that may fill it; 0 for one per CPU */
} aic_input;

/* Learns the kind of an argument's "input", and the shape of a file or of inline values. */
bool aic_input_open(aic_input *input, const cJSON *item, aic_scope *scope, aicsim_error *error);
/* Checks all that could go wrong in filling such a tensor, short of reading its file. */
bool aic_input_prepare(aic_input *input, const cJSON *item, const char *name,
                       const aic_layout *layout, aic_scope *scope, aicsim_error *error);
bool aic_input_fill(const aic_input *input, const aic_layout *layout, void *data,
                    aicsim_error *error);

#endif
