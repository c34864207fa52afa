/* Device memory. A device pointer is a guest address. */
#include "sdk/host/acl/runtime.h"

#include <stdlib.h>
#include <string.h>

/* A device's pages are zeros when a process first gets them, and some test suites count on that. */
static bool starts_as_zeros(void) {
    const char *wanted = getenv("AICSIM_MALLOC_ZEROS");
    return wanted && strcmp(wanted, "1") == 0;
}

static aclError allocate(aicsim *machine, void **pointer, size_t bytes) {
    static unsigned count;
    aicsim_error error;
    char name[32];
    snprintf(name, sizeof name, "aclrtMalloc #%u", ++count);
    unsigned flags = AICSIM_PAGED | (starts_as_zeros() ? AICSIM_INITIALISED : 0);
    *pointer = (void *)aicsim_alloc(machine, name, bytes, flags, &error);
    if (*pointer)
        return ACL_SUCCESS;
    /* The device would have had room, so whatever goes wrong next is not the kernel's fault. */
    if (bytes <= aicsim_free_bytes(machine))
        aic_note_host_shortage();
    return aic_acl_fail(ACL_ERROR_RT_MEMORY_ALLOCATION, "aclrtMalloc: %s", error.message);
}

aclError aclrtMalloc(void **pointer, size_t bytes, aclrtMemMallocPolicy policy) {
    (void)policy;
    if (!pointer || bytes == 0)
        return aic_acl_fail(ACL_ERROR_INVALID_PARAM, "aclrtMalloc needs a pointer and a size");
    *pointer = NULL;
    AIC_TRY(aic_acl_has_device(__func__));
    return aic_device_return(allocate(aic_device_take(), pointer, bytes));
}

aclError aclrtMallocAlign32(void **pointer, size_t bytes, aclrtMemMallocPolicy policy) {
    return aclrtMalloc(pointer, (bytes + 31) / 32 * 32, policy);
}

aclError aclrtMallocCached(void **pointer, size_t bytes, aclrtMemMallocPolicy policy) {
    return aclrtMalloc(pointer, bytes, policy);
}

/* The attributes only label the memory for the vendor's tools. */
aclError aclrtMallocWithCfg(void **pointer, size_t bytes, aclrtMemMallocPolicy policy,
                            aclrtMallocConfig *config) {
    (void)config;
    return aclrtMalloc(pointer, bytes, policy);
}

static aclError release(aicsim *machine, void *pointer) {
    aicsim_error error;
    aic_settle_default_stream(machine, "aclrtFree", (uintptr_t)pointer, 0);
    aic_run_everything(machine);
    return aicsim_free(machine, (uintptr_t)pointer, &error)
               ? ACL_SUCCESS
               : aic_acl_fail(ACL_ERROR_INVALID_PARAM, "aclrtFree: %s", error.message);
}

aclError aclrtFree(void *pointer) {
    return pointer ? aic_device_return(release(aic_device_take(), pointer))
                   : ACL_ERROR_INVALID_PARAM;
}

aclError aclrtGetMemInfo(aclrtMemAttr kind, size_t *free_bytes, size_t *total_bytes) {
    (void)kind;
    AIC_TRY(aic_acl_needs(free_bytes ? total_bytes : NULL, __func__));
    AIC_TRY(aic_acl_has_device(__func__));
    *total_bytes = (size_t)aclsimChipNumber("hbm.size");
    *free_bytes = aicsim_free_bytes(aic_device_take());
    return aic_device_return(ACL_SUCCESS);
}

/* Kernels only hand this address to the hardware, whose flags need no memory here. */
aclError aclrtGetHardwareSyncAddr(void **address) {
    static uint64_t area;
    AIC_TRY(aic_acl_needs(address, __func__));
    AIC_TRY(aic_acl_has_device(__func__));
    aicsim_error error;
    aicsim *machine = aic_device_take();
    if (!area)
        area = aicsim_alloc(machine, "the cores' sync area", AIC_SYNC_AREA_BYTES, AICSIM_WORKSPACE,
                            &error);
    *address = (void *)area;
    return aic_device_return(
        area ? ACL_SUCCESS : aic_acl_fail(ACL_ERROR_RT_MEMORY_ALLOCATION, "%s", error.message));
}
