#include "sim/job/golden/judge.h"

const char *aic_record_key(const aic_judge *judge, const char *what) {
    return aic_pool_format(judge->scope->pool, "%s%s%s on %s%s%s", what,
                           judge->case_name ? " of " : "", judge->case_name ? judge->case_name : "",
                           judge->chip_name, judge->variant ? " with " : "",
                           judge->variant ? judge->variant : "");
}

const cJSON *aic_find_record(const aic_judge *judge, const char *section, const char *what) {
    aic_judge unchanged = *judge;
    unchanged.variant = NULL;
    const cJSON *own = aic_recorded(judge->records, section, aic_record_key(judge, what));
    return own ? own : aic_recorded(judge->records, section, aic_record_key(&unchanged, what));
}
