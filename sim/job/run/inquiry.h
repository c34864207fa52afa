/* Questions about a run that has ended, which a second, timing-only run answers. So only a run that
 * fails or is recorded pays for them. */
#ifndef AIC_JOB_RUN_INQUIRY_H
#define AIC_JOB_RUN_INQUIRY_H

#include "sim/job/golden/lines.h"
#include "sim/job/run/run.h"
#include "sim/observe/writer/writer.h"

aic_line_costs aic_ask_for_lines(aic_job_run *run);
/* False if it cannot tell. */
bool aic_ask_for_writer(aic_job_run *run, uint64_t address, aic_writer *writer);

#endif
