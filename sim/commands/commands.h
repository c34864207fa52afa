/* The commands of `aicsim`. Each returns its exit code, and fills `error` only with a message that
 * is still to be printed. */
#ifndef AIC_COMMANDS_COMMANDS_H
#define AIC_COMMANDS_COMMANDS_H

#include "sim/commands/options.h"
#include "sim/commands/reports.h"

aicsim_status aic_command_run(aic_options *options, aicsim_error *error);
aicsim_status aic_command_check(aic_options *options, aicsim_error *error);
aicsim_status aic_command_exec(aic_options *options, aicsim_error *error);
aicsim_status aic_command_compare(aic_options *options, aicsim_error *error);
aicsim_status aic_command_sweep(aic_options *options, aicsim_error *error);
aicsim_status aic_command_merge(aic_options *options, aicsim_error *error);
aicsim_status aic_command_tune(aic_options *options, aicsim_error *error);
aicsim_status aic_command_calibrate(aic_options *options, aicsim_error *error);
aicsim_status aic_command_disasm(aic_options *options, aicsim_error *error);
aicsim_status aic_command_chips(aic_options *options, aicsim_error *error);

/* The job that the first operand names, and the case that --case does, if any. */
aic_job *aic_open_chosen_job(const aic_options *options, const aic_case **job_case,
                             aicsim_error *error);

/* Says on standard error that these options have no effect, and why, if they were given. */
void aic_note_ignored(const aic_options *options, const char *names, const char *reason);
/* The same for all that lack another option that they need. */
void aic_note_idle_options(const aic_options *options, unsigned command);

/* Reads --shard. Without it, there is one shard. */
bool aic_read_shard(const aic_options *options, size_t *shard, size_t *count, aicsim_error *error);

/* Makes the folders of the files that the options name for writing, and checks that it can. */
bool aic_prepare_targets(aic_options *options, aicsim_error *error);

/* Prints the tensors that --print names. With no `out`, it only checks that it could. */
bool aic_print_tensors(aic_job_run *run, aic_words names, FILE *out);
/* What `aicsim run JOB --help` prints. */
aicsim_status aic_print_job_help(const char *name, aicsim_error *error);

#endif
