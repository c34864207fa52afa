/* Streams. Their work runs when the host waits, which is as late as a device might run it. */
#include "sdk/host/acl/runtime.h"

#include <stdlib.h>

static aic_acl_stream default_stream; /* the others follow it */

aic_acl_stream *aic_default_stream(void) {
    return &default_stream;
}

aclError aic_find_stream(aclrtStream handle, const char *call, aic_acl_stream **stream) {
    AIC_TRY(aic_acl_has_device(call));
    for (*stream = &default_stream; *stream; *stream = (*stream)->next)
        if ((*stream)->handle == (uintptr_t)handle)
            return ACL_SUCCESS;
    return aic_acl_fail(ACL_ERROR_RT_STREAM_CONTEXT,
                        "%s was given a stream that was destroyed, or never created", call);
}

void aic_stream_add(aic_acl_stream *stream, aicsim_task *task) {
    aicsim_task_close(stream->last);
    stream->last = task;
}

aclError aic_stream_wait(aicsim *machine, aic_acl_stream *stream) {
    aicsim_error error;
    aclError code = stream->refusal;
    stream->refusal = ACL_SUCCESS;
    if (!stream->last)
        return code;
    aclError outcome = aic_code_of(machine, aicsim_wait(machine, stream->last, &error), &error);
    aic_stream_add(stream, NULL);
    if (stream == &default_stream)
        aic_forget_addresses();
    aic_retire_copies(machine);
    return outcome ? outcome : code;
}

aclError aic_wait_for_device(aicsim *machine) {
    aclError first = ACL_SUCCESS;
    for (aic_acl_stream *stream = &default_stream; stream; stream = stream->next) {
        aclError code = aic_stream_wait(machine, stream);
        first = first ? first : code;
    }
    return first;
}

static aclError create(aicsim *machine, aclrtStream *handle) {
    static uintptr_t count;
    aic_acl_stream *stream = malloc(sizeof *stream);
    unsigned number = stream ? aicsim_stream_open(machine, NULL) : 0;
    if (!number) {
        free(stream);
        return aic_acl_fail(ACL_ERROR_BAD_ALLOC, "the host is out of memory");
    }
    *stream = (aic_acl_stream){.handle = ++count, .number = number, .next = default_stream.next};
    default_stream.next = stream;
    *handle = (aclrtStream)stream->handle;
    return ACL_SUCCESS;
}

aclError aclrtCreateStream(aclrtStream *stream) {
    AIC_TRY(aic_acl_needs(stream, __func__));
    AIC_TRY(aic_acl_has_device(__func__));
    return aic_device_return(create(aic_device_take(), stream));
}

/* The flags only tune how the host itself submits and waits. */
aclError aclrtCreateStreamWithConfig(aclrtStream *stream, uint32_t priority, uint32_t flags) {
    if (flags & ~(uint32_t)(ACL_STREAM_FAST_LAUNCH | ACL_STREAM_FAST_SYNC))
        return aic_acl_fail(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "stream flags 0x%x are not supported",
                            flags);
    if (priority)
        AIC_IGNORED("a stream's priority");
    return aclrtCreateStream(stream);
}

static aclError destroy(aicsim *machine, aic_acl_stream *stream) {
    aclError code = aic_stream_wait(machine, stream);
    aicsim_stream_close(machine, stream->number, NULL);
    aic_acl_stream *before = &default_stream;
    while (before->next != stream)
        before = before->next;
    before->next = stream->next;
    free(stream);
    return code;
}

void aic_destroy_streams(aicsim *machine) {
    while (default_stream.next)
        destroy(machine, default_stream.next);
}

static aclError with_stream(aclrtStream handle, const char *call,
                            aclError (*act)(aicsim *, aic_acl_stream *)) {
    aicsim *machine = aic_device_take();
    aic_acl_stream *stream;
    aclError code = aic_find_stream(handle, call, &stream);
    return aic_device_return(code || !act ? code : act(machine, stream));
}

aclError aclrtDestroyStream(aclrtStream stream) {
    AIC_TRY(aic_acl_needs(stream, __func__));
    return with_stream(stream, __func__, destroy);
}

aclError aclrtDestroyStreamForce(aclrtStream stream) {
    return aclrtDestroyStream(stream);
}

aclError aclrtSynchronizeStream(aclrtStream stream) {
    return with_stream(stream, __func__, aic_stream_wait);
}

aclError aclrtSynchronizeStreamWithTimeout(aclrtStream stream, int32_t milliseconds) {
    (void)milliseconds; /* the cycle limit stands in for it */
    return aclrtSynchronizeStream(stream);
}

aclError aclrtSynchronizeDevice(void) {
    AIC_TRY(aic_acl_has_device(__func__));
    return aic_device_return(aic_wait_for_device(aic_device_take()));
}

aclError aclrtSynchronizeDeviceWithTimeout(int32_t milliseconds) {
    (void)milliseconds;
    return aclrtSynchronizeDevice();
}

/* Simulated time stands still while the host polls, so a query waits. */
aclError aclrtStreamQuery(aclrtStream stream, aclrtStreamStatus *status) {
    AIC_TRY(aic_acl_needs(status, __func__));
    *status = ACL_STREAM_STATUS_COMPLETE;
    return with_stream(stream, __func__, aic_stream_wait);
}

aclError aclrtStreamGetId(aclrtStream stream, int32_t *id) {
    AIC_TRY(aic_acl_needs(id, __func__));
    *id = (int32_t)(uintptr_t)stream;
    return with_stream(stream, __func__, NULL);
}

aclError aclrtSetStreamFailureMode(aclrtStream stream, uint64_t mode) {
    if (mode != ACL_STOP_ON_FAILURE)
        AIC_IGNORED("ACL_CONTINUE_ON_FAILURE");
    return with_stream(stream, __func__, NULL);
}

aclError aclrtLaunchHostFunc(aclrtStream stream, aclrtHostFunc function, void *context) {
    AIC_TRY(aic_acl_needs(function, __func__));
    AIC_TRY(with_stream(stream, __func__, aic_stream_wait));
    function(context);
    return ACL_SUCCESS;
}

aclError aclrtCmoAsync(void *address, size_t bytes, aclrtCmoType type, aclrtStream stream) {
    (void)address, (void)bytes, (void)type;
    AIC_IGNORED(__func__);
    return with_stream(stream, __func__, NULL);
}
