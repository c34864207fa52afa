/* The contents of an input tensor. */
#ifndef AIC_JOB_RUN_INPUT_H
#define AIC_JOB_RUN_INPUT_H

#include "sim/job/spec/spec.h"
#include "sim/job/tensor/file.h"
#include "sim/job/tensor/generate.h"

typedef struct {
    aic_input_kind kind;
    /* For inline values and shared tensors, only its header is filled. */
    aic_tensor_file file;
    void *values;
    aic_random_rule random;
    aic_value start, step;
    unsigned threads; /* that may fill it; 0 for one per CPU */
} aic_input;

/* Learns the shape of a file or of inline values. `supplied` is what the caller has in memory. */
bool aic_input_open(aic_input *input, const aic_arg_spec *arg, const aic_tensor_file *supplied,
                    aic_scope *scope, aicsim_error *error);
/* Checks all that could go wrong in filling such a tensor, short of reading its file. */
bool aic_input_prepare(aic_input *input, const aic_arg_spec *arg, const aic_layout *layout,
                       aic_scope *scope, aicsim_error *error);
bool aic_input_fill(const aic_input *input, const aic_layout *layout, void *data,
                    aicsim_error *error);

#endif
