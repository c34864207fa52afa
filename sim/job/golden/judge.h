/* What the checks of one run share. */
#ifndef AIC_JOB_GOLDEN_JUDGE_H
#define AIC_JOB_GOLDEN_JUDGE_H

#include "sim/job/expr/expression.h"
#include "sim/job/golden/records.h"

#define AIC_UPDATE_HINT "; `aicsim check --update` records it"

typedef struct {
    aic_scope *scope;
    aic_records *records;
    const char *case_name, *chip_name;
    const char *variant; /* how the command line has changed the job, or NULL */
    bool updates;
    aic_words *files;   /* that the run reads */
    aic_words *changes; /* receives what an update changes, old and new */
    aicsim_error *error;
} aic_judge;

/* Where `what` is recorded. Each case, chip and variant has records of its own. */
const char *aic_record_key(const aic_judge *judge, const char *what);
/* A variant with no record of its own is held to that of the job as it stands. */
const cJSON *aic_find_record(const aic_judge *judge, const char *section, const char *what);

#endif
