/* libaicsim: simulates kernels on an Ascend-like AI core, for their data, cycles and bugs.
 *
 * Open a chip and a kernel, create a machine, allocate and fill tensors, launch, then read the
 * tensors and the report. The library never prints or exits. Machines are independent of each
 * other; each is used from one thread at a time. */
#ifndef AICSIM_H
#define AICSIM_H

#include "aicsim_chip.h"
#include "aicsim_kernel.h"
#include "aicsim_types.h"

#ifdef __cplusplus
extern "C" {
#endif

const char *aicsim_version(void);
/* free(), for callers in other languages. */
void aicsim_release(void *text);

/* ---- Machines ---- */

aicsim *aicsim_create(const aicsim_chip *chip, const aicsim_options *options, aicsim_error *error);
void aicsim_destroy(aicsim *machine);

/* Options as a JSON object with the names of their members, for other processes and languages.
 * Callbacks and `interrupt` are left out. The caller frees the text, and closes the options. */
char *aicsim_options_json(const aicsim_options *options);
aicsim_options *aicsim_options_parse(const char *json, aicsim_error *error);
/* Sets `print`, its context and `interrupt`, for callers that cannot see the struct. */
void aicsim_options_connect(aicsim_options *options, void (*print)(void *context, const char *text),
                            void *context, const volatile bool *interrupt);
void aicsim_options_close(aicsim_options *options);

/* ---- Global memory ---- */

/* Returns the guest address of `bytes` zeroed bytes, or 0. Messages call them `name`. */
uint64_t aicsim_alloc(aicsim *machine, const char *name, size_t bytes, unsigned flags,
                      aicsim_error *error);
/* How much of the chip's memory is not allocated. */
uint64_t aicsim_free_bytes(const aicsim *machine);
/* Submitted work runs to its end first. That does not count as waiting for it. */
bool aicsim_free(aicsim *machine, uint64_t address, aicsim_error *error);

/* Has `fill` write the whole allocation when its contents are first needed, which in a
 * timing-only run may be never. */
bool aicsim_fill_later(aicsim *machine, uint64_t address,
                       void (*fill)(void *context, void *data, size_t bytes), void *context,
                       aicsim_error *error);

/* The host's view of guest bytes, valid until they are freed, or NULL if they are not all in one
 * allocation. Bytes taken for writing count as initialised. */
const void *aicsim_bytes_to_read(aicsim *machine, uint64_t address, size_t bytes,
                                 aicsim_error *error);
void *aicsim_bytes_to_write(aicsim *machine, uint64_t address, size_t bytes, aicsim_error *error);
bool aicsim_is_allocated(const aicsim *machine, uint64_t address);
/* Like those two, it takes no simulated time and waits for no stream. */
bool aicsim_copy_now(aicsim *machine, const aicsim_copy *copy, aicsim_error *error);

/* ---- Launches ---- */

/* Submits to stream 0, and waits. AICSIM_FAULT means that the report has a new finding of severity
 * error. */
aicsim_status aicsim_launch(aicsim *machine, const aicsim_launch_config *launch,
                            aicsim_error *error);

/* Whether a fault cut the last launch short. One with a race, say, still runs to its end. */
bool aicsim_was_stopped(const aicsim *machine);
/* What the vendor's runtime would return for the last fault that did, such as 507035. */
int aicsim_device_error(const aicsim *machine);

/* ---- Streams ----
 *
 * A stream runs its tasks in order. Tasks of different streams overlap, and share the cores, L2 and
 * memory. Simulated time passes only while the host waits or advances. A fault, or a cancellation,
 * ends every task that is not yet done. */

/* Stream 0 always exists. Returns the number of a new one, or 0. */
unsigned aicsim_stream_open(aicsim *machine, aicsim_error *error);
/* Waits for its tasks. A later stream may get its number. */
aicsim_status aicsim_stream_close(aicsim *machine, unsigned stream, aicsim_error *error);

/* Each returns a task for the caller to close, or NULL. A launch's arguments are copied. */
aicsim_task *aicsim_submit(aicsim *machine, unsigned stream, const aicsim_launch_config *launch,
                           aicsim_error *error);
aicsim_task *aicsim_submit_copy(aicsim *machine, unsigned stream, const aicsim_copy *copy,
                                aicsim_error *error);
/* An event takes no time. It holds its stream back until `after` is done, unless that is NULL. */
aicsim_task *aicsim_submit_event(aicsim *machine, unsigned stream, aicsim_task *after,
                                 aicsim_error *error);
/* Returns the same task, to be closed once more. */
aicsim_task *aicsim_task_share(aicsim_task *task);
/* The task still runs. It may be closed after its machine is destroyed. */
void aicsim_task_close(aicsim_task *task);

/* Runs until the task is done, or with NULL until all are. What the host does next is ordered after
 * that. The status is as for aicsim_launch. */
aicsim_status aicsim_wait(aicsim *machine, aicsim_task *task, aicsim_error *error);
/* Runs for this many cycles, or until no task is left. It orders nothing. */
aicsim_status aicsim_advance(aicsim *machine, uint64_t cycles, aicsim_error *error);
/* Ends every task that is not yet done, with AICSIM_CANCELLED. From another thread, use the option
 * `interrupt` instead. */
void aicsim_cancel(aicsim *machine);

bool aicsim_task_is_done(const aicsim_task *task);
/* Whether the host has waited for it, or for a task that is sure to follow it. */
bool aicsim_task_was_awaited(const aicsim *machine, const aicsim_task *task);
/* When a task that is done began and ended, in cycles since the machine was created. */
uint64_t aicsim_task_start(const aicsim_task *task);
uint64_t aicsim_task_end(const aicsim_task *task);

/* ---- Reports, which cover all launches so far ---- */

/* The time for which at least one launch was running. */
uint64_t aicsim_cycles(const aicsim *machine);
double aicsim_time_us(const aicsim *machine);
/* An estimate, for comparing designs. */
double aicsim_energy_uj(const aicsim *machine);

/* The caller frees these. */
char *aicsim_report_json(const aicsim *machine);
char *aicsim_report_summary(const aicsim *machine);
/* Findings as a compiler would print them, from the nth on. */
char *aicsim_report_findings(const aicsim *machine, size_t first);
size_t aicsim_finding_count(const aicsim *machine);
/* With each repeat counted. */
uint64_t aicsim_error_count(const aicsim *machine);
/* Whether any is an error. Reading bytes that a launch left undefined can add a finding too. */
bool aicsim_is_faulty(const aicsim *machine);
/* Adds a finding of kind "race" that only the host could see, unless checks are off. */
void aicsim_add_host_race(aicsim *machine, bool is_error, const char *message, const char *fix);

/* Stalls, hot lines and advice, for the caller to free. NULL unless the machine keeps a profile. */
char *aicsim_report_profile(const aicsim *machine);
/* Writes the report as one web page. `report_json` is NULL, or the machine's own with additions. */
bool aicsim_write_html(const aicsim *machine, const char *report_json, const char *path,
                       aicsim_error *error);
/* Completes the trace's file. Later launches are not traced. */
bool aicsim_finish_trace(aicsim *machine, aicsim_error *error);
/* Completes the log's file, and tells gdb that the program has ended. */
bool aicsim_finish_debugging(aicsim *machine, aicsim_error *error);

#ifdef __cplusplus
}
#endif

#endif
