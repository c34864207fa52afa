/* What `check --update` has recorded for a job, in NAME.recorded.json beside NAME.json. Its
 * sections are "cycles", "lines", "digests", and "files" for the goldens that it may replace. */
#ifndef AIC_JOB_GOLDEN_RECORDS_H
#define AIC_JOB_GOLDEN_RECORDS_H

#include "sim/util/json.h"
#include "sim/util/map.h"

#define AIC_RECORDS_EXTENSION ".recorded.json"

/* Threads may share one that they only read. */
typedef struct {
    aic_pool pool;
    const char *job_path, *path;
    cJSON *document;
    aic_map index;  /* of the document and of `pending` */
    cJSON *pending; /* what is not saved yet, in the same form */
    size_t pending_count;
    aic_map written; /* the identities of the goldens that this process has recorded */
} aic_records;

/* Close it even if this fails. */
bool aic_records_open(aic_records *records, const char *job_path, aicsim_error *error);
void aic_records_close(aic_records *records);

/* NULL if there is no such entry. It lasts until the next save. */
const cJSON *aic_recorded(const aic_records *records, const char *section, const char *key);
/* Takes over `value`. */
void aic_record(aic_records *records, const char *section, const char *key, cJSON *value);
/* Other processes may save at the same time. Unless `is_last`, it waits until the changes are a
 * fair share of the file, so that the time for many cases grows only with their number. */
bool aic_records_save(aic_records *records, bool is_last, aicsim_error *error);

#endif
