/* What `check --update` has recorded for a job, in NAME.recorded.json beside NAME.json. Its
 * sections are "cycles", "digests", and "files" for the goldens that it may replace. */
#ifndef AIC_JOB_RECORDS_H
#define AIC_JOB_RECORDS_H

#include "sim/job/job.h"

#define AIC_RECORDS_EXTENSION ".recorded.json"

bool aic_records_read(aic_job *job, aicsim_error *error);
/* NULL if there is no such entry. */
const cJSON *aic_recorded(const aic_job *job, const char *section, const char *key);
/* Takes over `value`, and saves it at once. Other processes may do so at the same time. */
bool aic_record(aic_job *job, const char *section, const char *key, cJSON *value,
                aicsim_error *error);

#endif
