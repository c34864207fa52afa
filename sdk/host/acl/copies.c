/* Copies and fills. Those that are not asynchronous happen at once. */
#include "sdk/host/acl/runtime.h"

#include <errno.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

typedef struct {
    const char *call;
    void *to;
    size_t room;
    const void *from; /* NULL for a fill */
    size_t bytes;
    aclrtMemcpyKind kind;
    int32_t value;
} request;

/* Whether the host could read a byte there. */
static bool is_host_memory(const void *pointer) {
    char byte;
    struct iovec here = {&byte, 1}, there = {(void *)pointer, 1};
    return process_vm_readv(getpid(), &here, 1, &there, 1, 0) == 1 || errno != EFAULT;
}

/* Like the vendor's runtime, this goes by the address. What the caller says only settles which is
 * meant where the host and the device both have that address. */
static bool is_on_device(const aicsim *machine, const void *pointer, bool is_said_to_be) {
    return (is_said_to_be && aicsim_is_allocated(machine, (uintptr_t)pointer)) ||
           !is_host_memory(pointer);
}

static aicsim_copy resolve(const aicsim *machine, const request *asked) {
    aclrtMemcpyKind kind = asked->kind;
    aicsim_copy copy = {
        .bytes = asked->bytes, .fills = !asked->from, .value = (uint8_t)asked->value};
    if (is_on_device(machine, asked->to,
                     kind != ACL_MEMCPY_HOST_TO_HOST && kind != ACL_MEMCPY_DEVICE_TO_HOST))
        copy.to = (uintptr_t)asked->to;
    else
        copy.to_host = asked->to;
    if (copy.fills ||
        is_on_device(machine, asked->from,
                     kind != ACL_MEMCPY_HOST_TO_HOST && kind != ACL_MEMCPY_HOST_TO_DEVICE))
        copy.from = (uintptr_t)asked->from;
    else
        copy.from_host = asked->from;
    return copy;
}

static aclError check(const request *asked) {
    if (asked->bytes > asked->room)
        return aic_acl_fail(ACL_ERROR_INVALID_PARAM, "%s: %zu bytes do not fit in %zu", asked->call,
                            asked->bytes, asked->room);
    return aic_acl_has_device(asked->call);
}

static aclError move_now(aicsim *machine, const request *asked) {
    aicsim_error error;
    aicsim_copy copy = resolve(machine, asked);
    aclError earlier = aic_settle_default_stream(machine, asked->call, copy.to, copy.from);
    if (copy.from_host)
        aic_check_host_use(machine, "aclrtMemcpy reads", copy.from_host, copy.bytes, false);
    if (copy.to_host)
        aic_check_host_use(machine, copy.fills ? "aclrtMemset changes" : "aclrtMemcpy changes",
                           copy.to_host, copy.bytes, true);
    return aicsim_copy_now(machine, &copy, &error)
               ? earlier
               : aic_acl_fail(ACL_ERROR_INVALID_PARAM, "%s: %s", asked->call, error.message);
}

static aclError at_once(request asked) {
    AIC_TRY(check(&asked));
    return asked.bytes ? aic_device_return(move_now(aic_device_take(), &asked)) : ACL_SUCCESS;
}

/* As on a device, a copy is asynchronous only if its host memory is pinned. */
static aclError submit(aicsim *machine, const request *asked, aclrtStream handle) {
    aicsim_error error;
    aic_acl_stream *stream;
    AIC_TRY(aic_find_stream(handle, asked->call, &stream));
    aicsim_copy copy = resolve(machine, asked);
    if (copy.to_host && copy.from_host)
        return aic_acl_fail(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "%s cannot copy within the host",
                            asked->call);
    aicsim_task *task = aicsim_submit_copy(machine, stream->number, &copy, &error);
    if (!task)
        return aic_acl_fail(ACL_ERROR_INVALID_PARAM, "%s: %s", asked->call, error.message);
    aic_stream_add(stream, task);
    aic_note_addresses(machine, stream, &copy.to, sizeof copy.to);
    const void *host = copy.to_host ? copy.to_host : copy.from_host;
    if (host && !aic_is_pinned(host, copy.bytes))
        return aic_stream_wait(machine, stream);
    if (host)
        aic_watch_copy(stream, &copy);
    return ACL_SUCCESS;
}

static aclError in_stream(request asked, aclrtStream stream) {
    AIC_TRY(check(&asked));
    return asked.bytes ? aic_device_return(submit(aic_device_take(), &asked, stream)) : ACL_SUCCESS;
}

aclError aclrtMemcpy(void *destination, size_t room, const void *source, size_t bytes,
                     aclrtMemcpyKind kind) {
    AIC_TRY(bytes ? aic_acl_needs(source, __func__) : ACL_SUCCESS);
    return at_once((request){__func__, destination, room, source, bytes, kind, 0});
}

aclError aclrtMemcpyAsync(void *destination, size_t room, const void *source, size_t bytes,
                          aclrtMemcpyKind kind, aclrtStream stream) {
    AIC_TRY(bytes ? aic_acl_needs(source, __func__) : ACL_SUCCESS);
    return in_stream((request){__func__, destination, room, source, bytes, kind, 0}, stream);
}

aclError aclrtMemcpy2d(void *destination, size_t destinationPitch, const void *source,
                       size_t sourcePitch, size_t width, size_t height, aclrtMemcpyKind kind) {
    for (size_t row = 0; row < height; row++)
        AIC_TRY(aclrtMemcpy((char *)destination + row * destinationPitch, destinationPitch,
                            (const char *)source + row * sourcePitch, width, kind));
    return ACL_SUCCESS;
}

aclError aclrtMemset(void *destination, size_t room, int32_t value, size_t bytes) {
    return at_once((request){__func__, destination, room, NULL, bytes, ACL_MEMCPY_DEFAULT, value});
}

aclError aclrtMemsetAsync(void *destination, size_t room, int32_t value, size_t bytes,
                          aclrtStream stream) {
    return in_stream((request){__func__, destination, room, NULL, bytes, ACL_MEMCPY_DEFAULT, value},
                     stream);
}
