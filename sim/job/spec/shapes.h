/* A tensor's "dtype" and "shape": from the parameters, and from a file back to the parameters. */
#ifndef AIC_JOB_SHAPES_H
#define AIC_JOB_SHAPES_H

#include "sim/job/spec/parameters.h"
#include "sim/job/tensor/file.h"

/* Gives the parameters that are still open the values that the file implies. */
bool aic_infer_parameters(aic_job_parameters *parameters, const aic_layout_spec *spec,
                          const aic_tensor_file *file, aicsim_error *error);

/* These leave `lacking` alone, unless they need a parameter that has no value: then they name it
 * there, and succeed. What the job does not say is taken from `file`, which may be NULL. */
bool aic_evaluate_dtype(aic_job_parameters *parameters, const aic_layout_spec *spec,
                        const aic_tensor_file *file, aic_dtype *dtype, const char **lacking,
                        aicsim_error *error);
bool aic_evaluate_layout(aic_job_parameters *parameters, const aic_layout_spec *spec,
                         const aic_tensor_file *file, aic_layout *layout, const char **lacking,
                         aicsim_error *error);

#endif
