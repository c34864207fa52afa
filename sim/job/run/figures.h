/* The numbers that a job derives from its report, such as tokens a second. */
#ifndef AIC_JOB_RUN_FIGURES_H
#define AIC_JOB_RUN_FIGURES_H

#include "sim/job/run/run.h"

/* For a run that has ended without a fault. */
bool aic_derive_figures(aic_job_run *run);

void aic_add_figures(const aic_job_run *run, cJSON *report);
void aic_print_figures(const aic_job_run *run, FILE *out);

#endif
