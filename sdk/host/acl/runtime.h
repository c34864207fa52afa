/* The host runtime's parts. A process has one simulated device. */
#ifndef AIC_RUNTIME_H
#define AIC_RUNTIME_H

#include "acl/acl.h"
#include "sim/api/aicsim.h"

#include <stdatomic.h>
#include <stdio.h>

#define AIC_SYNC_AREA_BYTES 4096

/* ---- session.c ---- */

/* The device, which is made on first use. Between these two calls it is this thread's alone, and
 * so is all the state of streams, events and memory. */
aicsim *aic_device_take(void);
void aic_device_release(void);
/* Releases it too, and returns `code`. */
aclError aic_device_return(aclError code);
const aicsim_chip *aic_device_chip(void);

/* Turns the outcome of running the machine into the runtime's code. */
aclError aic_code_of(aicsim *machine, aicsim_status status, const aicsim_error *error);
/* Runs all that was submitted, without the host having waited for it. */
void aic_run_everything(aicsim *machine);
/* Work that the program asked for was not done, so it must not exit with 0. */
void aic_note_refusal(void);
/* The host had no memory for what a device would have had, so it must exit with 2, and not 3. */
void aic_note_host_shortage(void);
/* Ends the process, for when no later call could do anything. */
__attribute__((noreturn)) void aic_give_up(aicsim_status status, const aicsim_error *error);

/* ---- errors.c ---- */

/* Few programs look at return codes, so this also prints the message. Returns `code`. */
__attribute__((format(printf, 2, 3))) aclError aic_acl_fail(aclError code, const char *format, ...);
/* Refuses a null pointer for a result. */
aclError aic_acl_needs(const void *pointer, const char *call);
/* Says, the first time that this line is reached, that something has no effect here. */
#define AIC_IGNORED(what)                                                   \
    do {                                                                    \
        static atomic_flag was_said_;                                       \
        if (!atomic_flag_test_and_set(&was_said_))                          \
            fprintf(stderr, "aicsim: note: %s has no effect here\n", what); \
    } while (0)

/* Returns from a function with the code of a step that failed. */
#define AIC_TRY(step)             \
    do {                          \
        aclError code_ = (step);  \
        if (code_ != ACL_SUCCESS) \
            return code_;         \
    } while (0)

/* ---- devices.c ---- */

aclError aic_acl_is_device(int32_t device);
/* Refuses a call from a thread that has no device. */
aclError aic_acl_has_device(const char *call);

/* ---- streams.c: the device must be taken ---- */

typedef struct aic_acl_stream {
    uintptr_t handle;  /* never used again; 0 for the default stream */
    unsigned number;   /* the machine's */
    aicsim_task *last; /* NULL once the host has waited for it */
    aclError refusal;  /* of a launch, which the next wait returns */
    struct aic_acl_stream *next;
} aic_acl_stream;

aic_acl_stream *aic_default_stream(void);
aclError aic_find_stream(aclrtStream handle, const char *call, aic_acl_stream **stream);
/* Takes over the task that was just submitted to it. */
void aic_stream_add(aic_acl_stream *stream, aicsim_task *task);
aclError aic_stream_wait(aicsim *machine, aic_acl_stream *stream);
aclError aic_wait_for_device(aicsim *machine);
void aic_destroy_streams(aicsim *machine);

/* ---- default_stream.c: the device must be taken ---- */

/* Follows the submission of work whose operands are these bytes. */
void aic_note_addresses(const aicsim *machine, const aic_acl_stream *stream, const void *data,
                        size_t bytes);
void aic_forget_addresses(void);
/* Comes before the host uses device memory at these addresses. Either may be 0. */
aclError aic_settle_default_stream(aicsim *machine, const char *call, uint64_t first,
                                   uint64_t second);

/* ---- host_memory.c: the device must be taken ---- */

bool aic_is_pinned(const void *pointer, size_t bytes);
/* Watches the host's side of a copy that was just submitted, until the host has waited for it. */
void aic_watch_copy(const aic_acl_stream *stream, const aicsim_copy *copy);
/* Reports the copies whose source the host changed before it had waited for them. */
void aic_retire_copies(aicsim *machine);
/* Warns of a copy to the host that the program never waited for. */
void aic_check_copies_left(aicsim *machine);
/* Reports a use of host memory that a copy in flight may still be using. `what` is such as
 * "aclrtMemcpy reads". */
void aic_check_host_use(aicsim *machine, const char *what, const void *pointer, size_t bytes,
                        bool is_write);

/* ---- kernels.c and launch.c ---- */

/* The architecture of the program's kernels, or 0 if it has none. */
unsigned aic_program_arch(void);
/* For a program whose kernels come as it runs. It counts only until the chip is chosen. */
void aic_suggest_arch(unsigned arch);
/* The kernel whose stub is at `address`. Sets the kernel and the entry of `config`. */
bool aic_find_kernel(const void *address, aicsim_launch_config *config, aicsim_error *error);
/* What aclInit's file says, or 0. */
unsigned aic_thread_stack_bytes(void);
aclError aic_acl_launch(aicsim_launch_config config, aclrtStream stream);
/* For a launch that cannot start. */
aclError aic_refuse_launch(aclrtStream stream, const aicsim_error *why);

#endif
