/* Events. Recording one puts a task that takes no time into a stream. */
#include "sdk/host/acl/runtime.h"

#include <search.h>
#include <stdlib.h>

typedef struct {
    uintptr_t handle;    /* never used again */
    aicsim_task *record; /* the latest, or NULL */
} event;

static void *events;

static int by_handle(const void *a, const void *b) {
    uintptr_t first = ((const event *)a)->handle, second = ((const event *)b)->handle;
    return (first > second) - (first < second);
}

static aclError find_event(aclrtEvent handle, const char *call, event **found) {
    event **node = tfind(&(event){.handle = (uintptr_t)handle}, &events, by_handle);
    *found = node ? *node : NULL;
    return node ? ACL_SUCCESS
                : aic_acl_fail(ACL_ERROR_INVALID_PARAM,
                               "%s was given an event that was destroyed, or never created", call);
}

static aclError create(aclrtEvent *handle) {
    static uintptr_t count;
    event *added = malloc(sizeof *added);
    if (added)
        *added = (event){.handle = ++count};
    if (!added || !tsearch(added, &events, by_handle)) {
        free(added);
        return aic_acl_fail(ACL_ERROR_BAD_ALLOC, "the host is out of memory");
    }
    *handle = (aclrtEvent)added->handle;
    return ACL_SUCCESS;
}

aclError aclrtCreateEvent(aclrtEvent *handle) {
    AIC_TRY(aic_acl_needs(handle, __func__));
    AIC_TRY(aic_acl_has_device(__func__));
    aic_device_take();
    return aic_device_return(create(handle));
}

/* Every event can do all that the flags ask for. */
aclError aclrtCreateEventWithFlag(aclrtEvent *handle, uint32_t flags) {
    (void)flags;
    return aclrtCreateEvent(handle);
}

aclError aclrtCreateEventExWithFlag(aclrtEvent *handle, uint32_t flags) {
    return aclrtCreateEventWithFlag(handle, flags);
}

typedef aclError event_action(aicsim *machine, event *target, aic_acl_stream *stream);

static aclError with_event(aclrtEvent handle, aclrtStream stream_handle, const char *call,
                           event_action *act) {
    aicsim *machine = aic_device_take();
    event *target;
    aic_acl_stream *stream;
    aclError code = find_event(handle, call, &target);
    code = code ? code : aic_find_stream(stream_handle, call, &stream);
    return aic_device_return(code ? code : act(machine, target, stream));
}

static aclError reset(aicsim *machine, event *target, aic_acl_stream *stream) {
    (void)machine, (void)stream;
    aicsim_task_close(target->record);
    target->record = NULL;
    return ACL_SUCCESS;
}

static aclError destroy(aicsim *machine, event *target, aic_acl_stream *stream) {
    reset(machine, target, stream);
    tdelete(target, &events, by_handle);
    free(target);
    return ACL_SUCCESS;
}

/* An event that was never recorded holds nothing back. */
static aclError hold_back(aicsim *machine, event *target, aic_acl_stream *stream) {
    aicsim_error error;
    aicsim_task *task = aicsim_submit_event(machine, stream->number, target->record, &error);
    if (!task)
        return aic_acl_fail(ACL_ERROR_BAD_ALLOC, "%s", error.message);
    aic_stream_add(stream, task);
    return ACL_SUCCESS;
}

static aclError record(aicsim *machine, event *target, aic_acl_stream *stream) {
    reset(machine, target, stream);
    AIC_TRY(hold_back(machine, target, stream));
    target->record = aicsim_task_share(stream->last);
    return ACL_SUCCESS;
}

static aclError await(aicsim *machine, event *target, aic_acl_stream *stream) {
    (void)stream;
    if (!target->record)
        return ACL_SUCCESS;
    aicsim_error error;
    aclError code = aic_code_of(machine, aicsim_wait(machine, target->record, &error), &error);
    aic_retire_copies(machine);
    return code;
}

aclError aclrtDestroyEvent(aclrtEvent handle) {
    return with_event(handle, NULL, __func__, destroy);
}

aclError aclrtRecordEvent(aclrtEvent handle, aclrtStream stream) {
    return with_event(handle, stream, __func__, record);
}

aclError aclrtResetEvent(aclrtEvent handle, aclrtStream stream) {
    return with_event(handle, stream, __func__, reset);
}

aclError aclrtStreamWaitEvent(aclrtStream stream, aclrtEvent handle) {
    return with_event(handle, stream, __func__, hold_back);
}

aclError aclrtSynchronizeEvent(aclrtEvent handle) {
    return with_event(handle, NULL, __func__, await);
}

aclError aclrtSynchronizeEventWithTimeout(aclrtEvent handle, int32_t milliseconds) {
    (void)milliseconds;
    return aclrtSynchronizeEvent(handle);
}

/* Simulated time stands still while the host polls, so a query waits. */
aclError aclrtQueryEventStatus(aclrtEvent handle, aclrtEventRecordedStatus *status) {
    AIC_TRY(aic_acl_needs(status, __func__));
    *status = ACL_EVENT_RECORDED_STATUS_COMPLETE;
    return with_event(handle, NULL, __func__, await);
}

static aclError cycle_of(const aicsim *machine, aclrtEvent handle, double *cycle) {
    event *target;
    AIC_TRY(find_event(handle, "aclrtEventElapsedTime", &target));
    if (!target->record || !aicsim_task_was_awaited(machine, target->record))
        return aic_acl_fail(ACL_ERROR_RT_EVENT_TIMESTAMP_INVALID,
                            "aclrtEventElapsedTime: record both events, and wait for them first");
    *cycle = (double)aicsim_task_end(target->record);
    return ACL_SUCCESS;
}

aclError aclrtEventElapsedTime(float *milliseconds, aclrtEvent start, aclrtEvent end) {
    AIC_TRY(aic_acl_needs(milliseconds, __func__));
    const aicsim *machine = aic_device_take();
    double first = 0, last = 0;
    aclError code = cycle_of(machine, start, &first);
    AIC_TRY(aic_device_return(code ? code : cycle_of(machine, end, &last)));
    *milliseconds = (float)((last - first) / aclsimChipNumber("clock_mhz") / 1000);
    return ACL_SUCCESS;
}
