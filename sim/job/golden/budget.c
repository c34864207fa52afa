#include "sim/job/golden/budget.h"

#include "sim/util/error.h"

#include <inttypes.h>
#include <strings.h>

#define SHOWN_LINES 3

/* The names of a cycle budget: the job's, and "recorded". */
typedef struct {
    aic_scope scope;
    const aic_judge *judge;
    aic_budget *budget;
    double recorded;
} budget_scope;

static bool look_up(aic_scope *scope, const char *name, aic_value *value, aicsim_error *error) {
    budget_scope *names = (budget_scope *)scope;
    const aic_judge *judge = names->judge;
    if (strcasecmp(name, "recorded") != 0)
        return judge->scope->look_up(judge->scope, name, value, error);
    names->budget->uses_record = true;
    names->recorded = judge->updates
                          ? (double)names->budget->cycles
                          : cJSON_GetNumberValue(aic_find_record(judge, "cycles", "cycles"));
    *value = aic_number_value(names->recorded);
    return names->recorded >= 0 || aic_fail(error, "there is no record of %s" AIC_UPDATE_HINT,
                                            aic_record_key(judge, "cycles"));
}

static double percent_over(double now, double before) {
    return 100 * (now - before) / before;
}

bool aic_check_budget(aic_budget *budget, aic_formula formula, uint64_t cycles,
                      const aic_judge *judge) {
    aic_pool *pool = judge->scope->pool;
    budget_scope names = {{look_up, .pool = pool}, .judge = judge, .budget = budget};
    double now = (double)cycles, most = now;
    *budget = (aic_budget){.cycles = cycles};
    if (!aic_evaluate_real(&names.scope, formula, "cycle_budget", &most, judge->error))
        return false;
    if (now <= most)
        return true;
    const char *measure = budget->uses_record
                              ? aic_pool_format(pool, ": %+.1f%% on the %.0f recorded",
                                                percent_over(now, names.recorded), names.recorded)
                              : aic_pool_format(pool, " by %.1f%%", percent_over(now, most));
    budget->excess = aic_pool_format(pool, "%" PRIu64 " cycles exceed the budget of %" PRIu64 "%s",
                                     cycles, (uint64_t)most, measure);
    return true;
}

const char *aic_explain_budget(const aic_budget *budget, aic_line_costs lines,
                               const aic_judge *judge) {
    aic_pool *pool = judge->scope->pool;
    const cJSON *recorded = budget->uses_record ? aic_find_record(judge, "lines", "lines") : NULL;
    aic_line_costs gains = {0};
    aic_add_line_gains(&gains, aic_lines_from_json(recorded, pool), lines, pool);
    const char *text = aic_line_gains_text(gains, 1, SHOWN_LINES, pool);
    return *text ? aic_pool_format(pool, "\n  the lines that %s:%s",
                                   recorded ? "slowed down most" : "take most cycles", text)
                 : "";
}

void aic_record_budget(const aic_budget *budget, aic_line_costs lines, const aic_judge *judge) {
    const char *key = aic_record_key(judge, "cycles");
    const cJSON *old = aic_recorded(judge->records, "cycles", key);
    double now = (double)budget->cycles;
    if (cJSON_IsNumber(old) && old->valuedouble != now)
        aic_words_format(judge->scope->pool, judge->changes,
                         "the cycles were %.0f, and are now %.0f (%+.1f%%)", old->valuedouble, now,
                         percent_over(now, old->valuedouble));
    aic_record(judge->records, "cycles", key, cJSON_CreateNumber(now));
    aic_record(judge->records, "lines", aic_record_key(judge, "lines"), aic_lines_json(lines, now));
}
