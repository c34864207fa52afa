/* Tiles a run with host code: an operator's own, or a C++ function that the job names. */
#ifndef AIC_JOB_OPERATOR_HOST_TILING_H
#define AIC_JOB_OPERATOR_HOST_TILING_H

#include "sim/job/operator/project/tiling.h"
#include "sim/job/run/run.h"

/* Sets the layouts of the outputs, the tiling data and the launch. */
bool aic_tile_on_host(aic_job_run *run, aic_operator_tiling *tiling);
/* After the launch, cuts outputs down to the shapes that the kernel has found for them. Fails if
 * the kernel does not keep to a shape that was only a guess. */
bool aic_settle_shapes(aic_job_run *run, aicsim_status status);

#endif
