/* Streams and events. All work is done when it is submitted, so there is never any to wait for. */
#include "sdk/host/acl/runtime.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef struct {
    bool is_recorded;
    double time_us;
} event_record;

aclError aclrtCreateStream(aclrtStream *stream) {
    static atomic_uintptr_t count;
    *stream = (aclrtStream)++count;
    return ACL_SUCCESS;
}

aclError aclrtCreateStreamWithConfig(aclrtStream *stream, uint32_t priority, uint32_t flags) {
    (void)priority, (void)flags;
    return aclrtCreateStream(stream);
}

aclError aclrtSynchronizeStream(aclrtStream stream) {
    (void)stream;
    return ACL_SUCCESS;
}

aclError aclrtSynchronizeStreamWithTimeout(aclrtStream stream, int32_t milliseconds) {
    (void)milliseconds;
    return aclrtSynchronizeStream(stream);
}

aclError aclrtDestroyStream(aclrtStream stream) {
    return aclrtSynchronizeStream(stream);
}

aclError aclrtDestroyStreamForce(aclrtStream stream) {
    return aclrtDestroyStream(stream);
}

aclError aclrtCreateEvent(aclrtEvent *event) {
    *event = calloc(1, sizeof(event_record));
    return *event ? ACL_SUCCESS : aic_acl_fail(ACL_ERROR_BAD_ALLOC, "the host is out of memory");
}

aclError aclrtCreateEventWithFlag(aclrtEvent *event, uint32_t flags) {
    (void)flags;
    return aclrtCreateEvent(event);
}

aclError aclrtCreateEventExWithFlag(aclrtEvent *event, uint32_t flags) {
    return aclrtCreateEventWithFlag(event, flags);
}

aclError aclrtDestroyEvent(aclrtEvent event) {
    free(event);
    return ACL_SUCCESS;
}

aclError aclrtSynchronizeEvent(aclrtEvent event) {
    return event ? ACL_SUCCESS : aic_acl_fail(ACL_ERROR_INVALID_PARAM, "the event is null");
}

aclError aclrtStreamWaitEvent(aclrtStream stream, aclrtEvent event) {
    (void)stream;
    return aclrtSynchronizeEvent(event);
}

aclError aclrtRecordEvent(aclrtEvent event, aclrtStream stream) {
    if (event) {
        *(event_record *)event = (event_record){true, aicsim_time_us(aic_device_take())};
        aic_device_release();
    }
    return aclrtStreamWaitEvent(stream, event);
}

aclError aclrtResetEvent(aclrtEvent event, aclrtStream stream) {
    if (event)
        *(event_record *)event = (event_record){0};
    return aclrtStreamWaitEvent(stream, event);
}

aclError aclrtQueryEventStatus(aclrtEvent event, aclrtEventRecordedStatus *status) {
    *status = ACL_EVENT_RECORDED_STATUS_COMPLETE;
    return aclrtSynchronizeEvent(event);
}

aclError aclrtEventElapsedTime(float *milliseconds, aclrtEvent start, aclrtEvent end) {
    const event_record *first = start, *last = end;
    if (!first || !last || !first->is_recorded || !last->is_recorded)
        return aic_acl_fail(ACL_ERROR_INVALID_PARAM,
                            "aclrtEventElapsedTime: both events must have been recorded");
    *milliseconds = (float)((last->time_us - first->time_us) / 1000);
    return ACL_SUCCESS;
}
