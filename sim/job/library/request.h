/* From the types of aicsim_jobs.h to ours. */
#ifndef AIC_JOB_LIBRARY_REQUEST_H
#define AIC_JOB_LIBRARY_REQUEST_H

#include "sim/job/run/run.h"
#include "sim/public/aicsim_jobs.h"

bool aic_import_tensor(const aicsim_tensor *tensor, aic_tensor_file *file, aic_layout *layout,
                       aicsim_error *error);
/* `given` may be NULL. */
bool aic_import_request(const aicsim_job_request *given, const aic_job *job, aic_request *request,
                        const aic_case **job_case, aic_pool *pool, aicsim_error *error);

#endif
