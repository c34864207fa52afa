/* One report for all the processes of a command, as if each had run after the one before. */
#ifndef AIC_COMMANDS_EXEC_REPORT_H
#define AIC_COMMANDS_EXEC_REPORT_H

#include <cjson/cJSON.h>

/* `sum` is NULL for the first. `result` is the process's file (sim/api/exec_folder.h). Returns the
 * new sum. */
cJSON *aic_add_process_report(cJSON *sum, const cJSON *result, unsigned process);

#endif
