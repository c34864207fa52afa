/* The life cycle: initialising, and the contexts through which threads use the one device. */
#include "sdk/host/acl/runtime.h"
#include "sim/util/json.h"

#include <pthread.h>
#include <stdlib.h>

enum { SERVER_CARDS = 8, NO_DEVICE = -1 };

typedef struct context {
    bool is_alive;
    struct context *next;
} context;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static enum { FRESH, INITIALISED, FINALISED } stage;
static unsigned device_users;   /* calls of aclrtSetDevice that no reset has matched */
static context default_context; /* the others follow it, and are kept when they die */
static _Thread_local context *current;
static _Atomic int32_t device_number = NO_DEVICE;

static aclError unlock(aclError code) {
    pthread_mutex_unlock(&lock);
    return code;
}

static _Atomic unsigned thread_stack_bytes;

unsigned aic_thread_stack_bytes(void) {
    return thread_stack_bytes;
}

static void read_configuration(const char *path) {
    cJSON *file = aic_json_read(path, NULL);
    double bytes = aic_member_number(aic_member(file, "StackSize"), "simt_stack_size");
    bool is_taken = bytes >= 1 && bytes <= UINT32_MAX;
    if (is_taken)
        thread_stack_bytes = (unsigned)bytes;
    if (!is_taken || cJSON_GetArraySize(file) > 1)
        AIC_IGNORED("aclInit's configuration file, apart from simt_stack_size,");
    cJSON_Delete(file);
}

aclError aclInit(const char *configPath) {
    if (configPath && *configPath)
        read_configuration(configPath);
    pthread_mutex_lock(&lock);
    /* Libraries do this on purpose, so it is not printed. */
    if (stage == INITIALISED)
        return unlock(ACL_ERROR_REPEAT_INITIALIZE);
    stage = INITIALISED;
    return unlock(ACL_SUCCESS);
}

aclError aclFinalize(void) {
    pthread_mutex_lock(&lock);
    if (stage == FINALISED)
        return unlock(aic_acl_fail(ACL_ERROR_REPEAT_FINALIZE, "aclFinalize was called already"));
    stage = FINALISED;
    return unlock(ACL_SUCCESS);
}

/* Programs name whichever card of their author's server was free. */
aclError aic_acl_is_device(int32_t device) {
    if (device < 0 || device >= SERVER_CARDS)
        return aic_acl_fail(ACL_ERROR_RT_INVALID_DEVICEID,
                            "there is no device %d: the numbers are 0 to %d", device,
                            SERVER_CARDS - 1);
    int32_t first = NO_DEVICE;
    if (atomic_compare_exchange_strong(&device_number, &first, device) || first == device)
        return ACL_SUCCESS;
    return aic_acl_fail(ACL_ERROR_RT_INVALID_DEVICEID,
                        "there is no device %d: only one is simulated, which this program knows "
                        "as device %d, and communication between chips is not supported",
                        device, first);
}

static bool has_context(void) {
    pthread_mutex_lock(&lock);
    bool has = current && current->is_alive;
    pthread_mutex_unlock(&lock);
    return has;
}

aclError aic_acl_has_device(const char *call) {
    if (has_context())
        return ACL_SUCCESS;
    return aic_acl_fail(ACL_ERROR_RT_CONTEXT_NULL, "%s needs a device: %s", call,
                        current ? "this thread's was reset, or its context destroyed"
                                : "call aclrtSetDevice in this thread first");
}

aclError aclrtGetDeviceCount(uint32_t *count) {
    AIC_TRY(aic_acl_needs(count, __func__));
    *count = 1;
    return ACL_SUCCESS;
}

aclError aclrtSetDevice(int32_t device) {
    AIC_TRY(aic_acl_is_device(device));
    pthread_mutex_lock(&lock);
    device_users++;
    current = &default_context;
    current->is_alive = true;
    return unlock(ACL_SUCCESS);
}

/* Programs ask in order to find out whether they must set one, so a refusal is not printed. */
aclError aclrtGetDevice(int32_t *device) {
    AIC_TRY(aic_acl_needs(device, __func__));
    if (!has_context())
        return ACL_ERROR_RT_CONTEXT_NULL;
    *device = device_number;
    return ACL_SUCCESS;
}

/* The machine stays, because reports cover the whole program. */
static aclError reset(int32_t device, bool is_forced) {
    AIC_TRY(aic_acl_is_device(device));
    pthread_mutex_lock(&lock);
    device_users = is_forced || device_users == 0 ? 0 : device_users - 1;
    bool was_last = device_users == 0 && default_context.is_alive;
    for (context *each = &default_context; was_last && each; each = each->next)
        each->is_alive = false;
    pthread_mutex_unlock(&lock);
    if (!was_last)
        return ACL_SUCCESS;
    aicsim *machine = aic_device_take();
    aic_wait_for_device(machine);
    aic_destroy_streams(machine);
    return aic_device_return(ACL_SUCCESS);
}

aclError aclrtResetDevice(int32_t device) {
    return reset(device, false);
}

aclError aclrtResetDeviceForce(int32_t device) {
    return reset(device, true);
}

aclError aclrtCreateContext(aclrtContext *handle, int32_t device) {
    AIC_TRY(aic_acl_needs(handle, __func__));
    AIC_TRY(aic_acl_is_device(device));
    context *added = malloc(sizeof *added);
    if (!added)
        return aic_acl_fail(ACL_ERROR_BAD_ALLOC, "the host is out of memory");
    pthread_mutex_lock(&lock);
    *added = (context){true, default_context.next};
    *handle = current = default_context.next = added;
    return unlock(ACL_SUCCESS);
}

static aclError check_context(aclrtContext handle, const char *call) {
    for (const context *each = &default_context; each; each = each->next)
        if (each == handle && each->is_alive)
            return ACL_SUCCESS;
    return aic_acl_fail(ACL_ERROR_INVALID_PARAM,
                        "%s was given a context that was destroyed, or never created", call);
}

aclError aclrtSetCurrentContext(aclrtContext handle) {
    pthread_mutex_lock(&lock);
    aclError code = check_context(handle, __func__);
    current = code ? current : handle;
    return unlock(code);
}

aclError aclrtDestroyContext(aclrtContext handle) {
    if (handle == &default_context)
        return aic_acl_fail(ACL_ERROR_INVALID_PARAM, "only a reset destroys the default context");
    pthread_mutex_lock(&lock);
    aclError code = check_context(handle, __func__);
    if (!code)
        ((context *)handle)->is_alive = false;
    return unlock(code);
}

aclError aclrtGetCurrentContext(aclrtContext *handle) {
    AIC_TRY(aic_acl_needs(handle, __func__));
    *handle = has_context() ? current : NULL;
    return *handle ? ACL_SUCCESS : ACL_ERROR_RT_CONTEXT_NULL;
}
