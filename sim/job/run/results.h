/* What a run gives the user: a summary, a report and its output tensors. */
#ifndef AIC_JOB_RESULTS_H
#define AIC_JOB_RESULTS_H

#include "sim/job/run/run.h"

/* "ok", "mismatch", "error" or "fault". */
const char *aic_status_name(aicsim_status status);

/* These are for a run that has started. */
cJSON *aic_run_report(aic_job_run *run);
void aic_print_run_summary(aic_job_run *run, FILE *out);

/* Such as "M=64 dtype=f16": the parameters that tile the job, or the others. */
const char *aic_parameters_text(aic_job_run *run, bool of_tiling);

/* Fails if a file that the request would write is one that the job reads. */
bool aic_check_run_targets(aic_job_run *run);
bool aic_write_outputs(aic_job_run *run);

#endif
