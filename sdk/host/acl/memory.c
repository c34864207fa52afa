/* Device and host memory. A device pointer is a guest address. */
#include "sdk/host/acl/runtime.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

#define HOST_ALIGNMENT 64

aclError aclrtMalloc(void **pointer, size_t bytes, aclrtMemMallocPolicy policy) {
    static unsigned count;
    (void)policy;
    if (!pointer || bytes == 0)
        return aic_acl_fail(ACL_ERROR_INVALID_PARAM, "aclrtMalloc needs a pointer and a size");
    aicsim_error error;
    aicsim *machine = aic_device_take();
    char name[32];
    snprintf(name, sizeof name, "aclrtMalloc #%u", ++count);
    *pointer = (void *)aicsim_alloc(machine, name, bytes, AICSIM_PAGED, &error);
    aic_device_release();
    return *pointer
               ? ACL_SUCCESS
               : aic_acl_fail(ACL_ERROR_RT_MEMORY_ALLOCATION, "aclrtMalloc: %s", error.message);
}

aclError aclrtMallocAlign32(void **pointer, size_t bytes, aclrtMemMallocPolicy policy) {
    return aclrtMalloc(pointer, (bytes + 31) / 32 * 32, policy);
}

aclError aclrtFree(void *pointer) {
    if (!pointer)
        return ACL_ERROR_INVALID_PARAM;
    aicsim_error error;
    bool ok = aicsim_free(aic_device_take(), (uintptr_t)pointer, &error);
    aic_device_release();
    return ok ? ACL_SUCCESS : aic_acl_fail(ACL_ERROR_INVALID_PARAM, "aclrtFree: %s", error.message);
}

aclError aclrtMallocHost(void **pointer, size_t bytes) {
    if (!pointer || bytes == 0)
        return aic_acl_fail(ACL_ERROR_INVALID_PARAM, "aclrtMallocHost needs a pointer and a size");
    /* The vendor's come in whole, fresh pages, and programs get away with relying on that. */
    size_t page = (size_t)getpagesize();
    if (bytes > SIZE_MAX - page || posix_memalign(pointer, HOST_ALIGNMENT, bytes + page) != 0)
        return aic_acl_fail(ACL_ERROR_BAD_ALLOC, "aclrtMallocHost: the host is out of memory");
    memset(*pointer, 0, bytes + page);
    return ACL_SUCCESS;
}

/* Whether the host could read a byte there. */
static bool is_host_memory(const void *pointer) {
    char byte;
    struct iovec here = {&byte, 1}, there = {(void *)pointer, 1};
    return process_vm_readv(getpid(), &here, 1, &there, 1, 0) == 1 || errno != EFAULT;
}

aclError aclrtFreeHost(void *pointer) {
    if (pointer && !is_host_memory(pointer))
        return aic_acl_fail(ACL_ERROR_INVALID_PARAM, "aclrtFreeHost: %p is no host memory",
                            pointer);
    free(pointer);
    return ACL_SUCCESS;
}

/* Like the vendor's runtime, this goes by the address. What the caller says only settles which is
 * meant where the host and the device both have that address. */
static bool is_on_device(aicsim *machine, const void *pointer, bool is_said_to_be) {
    return !is_host_memory(pointer) ||
           (is_said_to_be && aicsim_bytes_to_read(machine, (uintptr_t)pointer, 1, NULL));
}

static void *to_write(aicsim *machine, void *pointer, size_t bytes, bool is_said_to_be_on_device,
                      aicsim_error *error) {
    return is_on_device(machine, pointer, is_said_to_be_on_device)
               ? aicsim_bytes_to_write(machine, (uintptr_t)pointer, bytes, error)
               : pointer;
}

static aclError does_not_fit(const char *function, size_t bytes, size_t room) {
    return aic_acl_fail(ACL_ERROR_INVALID_PARAM, "%s: %zu bytes do not fit in %zu", function, bytes,
                        room);
}

aclError aclrtMemcpy(void *destination, size_t room, const void *source, size_t bytes,
                     aclrtMemcpyKind kind) {
    if (bytes > room)
        return does_not_fit("aclrtMemcpy", bytes, room);
    if (bytes == 0)
        return ACL_SUCCESS;
    bool from_device = kind != ACL_MEMCPY_HOST_TO_HOST && kind != ACL_MEMCPY_HOST_TO_DEVICE;
    bool to_device = kind != ACL_MEMCPY_HOST_TO_HOST && kind != ACL_MEMCPY_DEVICE_TO_HOST;
    aicsim_error error;
    aicsim *machine = aic_device_take();
    const void *from = is_on_device(machine, source, from_device)
                           ? aicsim_bytes_to_read(machine, (uintptr_t)source, bytes, &error)
                           : source;
    void *to = from ? to_write(machine, destination, bytes, to_device, &error) : NULL;
    if (to)
        memmove(to, from, bytes);
    aic_device_release();
    return to ? ACL_SUCCESS
              : aic_acl_fail(ACL_ERROR_INVALID_PARAM, "aclrtMemcpy: %s", error.message);
}

aclError aclrtMemcpyAsync(void *destination, size_t room, const void *source, size_t bytes,
                          aclrtMemcpyKind kind, aclrtStream stream) {
    (void)stream;
    return aclrtMemcpy(destination, room, source, bytes, kind);
}

aclError aclrtMemcpy2d(void *destination, size_t destinationPitch, const void *source,
                       size_t sourcePitch, size_t width, size_t height, aclrtMemcpyKind kind) {
    aclError code = ACL_SUCCESS;
    for (size_t row = 0; row < height && code == ACL_SUCCESS; row++)
        code = aclrtMemcpy((char *)destination + row * destinationPitch, destinationPitch,
                           (const char *)source + row * sourcePitch, width, kind);
    return code;
}

aclError aclrtMemset(void *destination, size_t room, int32_t value, size_t bytes) {
    if (bytes > room)
        return does_not_fit("aclrtMemset", bytes, room);
    aicsim_error error;
    void *to = to_write(aic_device_take(), destination, bytes, true, &error);
    if (to)
        memset(to, value, bytes);
    aic_device_release();
    return to ? ACL_SUCCESS
              : aic_acl_fail(ACL_ERROR_INVALID_PARAM, "aclrtMemset: %s", error.message);
}

aclError aclrtMemsetAsync(void *destination, size_t room, int32_t value, size_t bytes,
                          aclrtStream stream) {
    (void)stream;
    return aclrtMemset(destination, room, value, bytes);
}
