/* Programs that never make a stream often count on aclrtMemcpy and aclrtFree to wait for their
 * launches. A device does not. Here they do, with a warning if the work names that memory. */
#include "isa/arch.h"
#include "sdk/host/acl/runtime.h"

#include <string.h>

#define MAX_NAMED 1024

/* The allocations that the default stream's work names, since the host last waited for it. */
static uint64_t named[MAX_NAMED];
static size_t named_count;

static bool is_named(uint64_t address) {
    for (size_t i = 0; i < named_count; i++)
        if (named[i] == address >> AIC_GM_SHIFT)
            return true;
    return false;
}

static bool is_busy(const aicsim *machine, const aic_acl_stream *stream) {
    return stream->last && !aicsim_task_was_awaited(machine, stream->last);
}

void aic_note_addresses(const aicsim *machine, const aic_acl_stream *stream, const void *data,
                        size_t bytes) {
    if (stream->handle)
        return;
    for (uint64_t address, at = 0; at + sizeof address <= bytes; at += sizeof address) {
        memcpy(&address, (const char *)data + at, sizeof address);
        if (named_count < MAX_NAMED && aicsim_is_allocated(machine, address) && !is_named(address))
            named[named_count++] = address >> AIC_GM_SHIFT;
    }
}

void aic_forget_addresses(void) {
    named_count = 0;
}

aclError aic_settle_default_stream(aicsim *machine, const char *call, uint64_t first,
                                   uint64_t second) {
    static bool has_warned;
    aic_acl_stream *stream = aic_default_stream();
    if (!is_busy(machine, stream))
        return ACL_SUCCESS;
    if (!has_warned && (is_named(first) || is_named(second))) {
        char message[256];
        snprintf(message, sizeof message,
                 "%s uses memory while the default stream may still be at work on it\n"
                 "it waits for that stream here, but on a device it does not",
                 call);
        aicsim_add_host_race(machine, false, message, "call aclrtSynchronizeStream first");
        has_warned = true;
    }
    return aic_stream_wait(machine, stream);
}
