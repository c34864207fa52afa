/* A job's cycle budget, and the count that it may be measured from. */
#ifndef AIC_JOB_GOLDEN_BUDGET_H
#define AIC_JOB_GOLDEN_BUDGET_H

#include "sim/job/golden/judge.h"
#include "sim/job/golden/lines.h"

typedef struct {
    uint64_t cycles;
    bool uses_record;
    const char *excess; /* the message, if the cycles are over the budget */
} aic_budget;

bool aic_check_budget(aic_budget *budget, aic_formula formula, uint64_t cycles,
                      const aic_judge *judge);
/* The lines that have gained most since the record, or without one the costliest. */
const char *aic_explain_budget(const aic_budget *budget, aic_line_costs lines,
                               const aic_judge *judge);
void aic_record_budget(const aic_budget *budget, aic_line_costs lines, const aic_judge *judge);

#endif
