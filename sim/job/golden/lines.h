/* What each source line costs in a run, and how that differs between two runs of a kernel that may
 * have been edited in between. */
#ifndef AIC_JOB_GOLDEN_LINES_H
#define AIC_JOB_GOLDEN_LINES_H

#include "sim/util/json.h"
#include "sim/util/pool.h"

typedef struct {
    const char *file;
    unsigned line;
    const char *text; /* empty if it is not known */
    double critical;  /* cycles on the critical path */
    double waiting;   /* that pipes stood still at it, as a mean over the cores */
} aic_line_cost;

typedef struct {
    aic_line_cost *items;
    size_t count;
} aic_line_costs;

/* From a report's "profile". The text comes from the sources as they are now, if `is_fresh`. */
aic_line_costs aic_profiled_lines(const cJSON *report, bool is_fresh, aic_pool *pool);

/* As a list of [file, line, text, critical, waiting], without the lines that cost next to nothing.
 * Files lose their folders, which differ between machines. */
cJSON *aic_lines_json(aic_line_costs lines, double cycles);
aic_line_costs aic_lines_from_json(const cJSON *list, aic_pool *pool);

/* Adds what each line has gained to `gains`. An edit moves lines, so they are matched by text. */
void aic_add_line_gains(aic_line_costs *gains, aic_line_costs before, aic_line_costs after,
                        aic_pool *pool);
/* Sorts them, and describes those that have gained most, or with a `sign` of -1 lost most. It is
 * empty if none has. Each line of the text starts with a newline. */
const char *aic_line_gains_text(aic_line_costs gains, int sign, size_t most, aic_pool *pool);

#endif
