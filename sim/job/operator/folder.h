/* An operator's folder as a job: its definition gives the arguments and the parameters. */
#ifndef AIC_JOB_OPERATOR_FOLDER_H
#define AIC_JOB_OPERATOR_FOLDER_H

#include "sim/job/spec/job_file.h"

/* The arguments that follow the definition's. */
#define AIC_SHAPES_ARGUMENT "computed shapes"
#define AIC_WORKSPACE_ARGUMENT "the workspace"
#define AIC_TILING_ARGUMENT "the tiling data"
/* An output that updates the input of its name has this after the name. */
#define AIC_IN_PLACE " (in place)"
/* In that argument, each shape has a rank and room for 8 sizes. */
#define AIC_WORDS_PER_SHAPE 9
#define AIC_DETERMINISTIC "deterministic"

extern const aic_folder_reader aic_operator_folders;

/* By a name such as DT_FLOAT. AIC_NONE if jobs have no such type. */
aic_dtype aic_operator_dtype(const char *name);

#endif
