/* The calls below ACL that programs make directly, and the profiler's marks. */
#include "acl/acl_prof.h"
#include "runtime/rt.h"
#include "sdk/host/acl/runtime.h"

#include <string.h>
#include <xxhash.h>

rtError_t rtSetDevice(int32_t device) {
    return aclrtSetDevice(device);
}

rtError_t rtStreamCreate(rtStream_t *stream, int32_t priority) {
    return aclrtCreateStreamWithConfig(stream, (uint32_t)priority, 0);
}

rtError_t rtStreamDestroy(rtStream_t stream) {
    return aclrtDestroyStream(stream);
}

rtError_t rtStreamSynchronize(rtStream_t stream) {
    return aclrtSynchronizeStream(stream);
}

rtError_t rtGetAiCoreCount(uint32_t *count) {
    AIC_TRY(aic_acl_needs(count, __func__));
    *count = (uint32_t)aclsimChipNumber("cube_cores");
    return RT_ERROR_NONE;
}

rtError_t rtGetC2cCtrlAddr(uint64_t *address, uint32_t *bytes) {
    AIC_TRY(aic_acl_needs(bytes, __func__));
    *bytes = AIC_SYNC_AREA_BYTES;
    return aclrtGetHardwareSyncAddr((void **)address);
}

uint64_t aclprofStr2Id(const char *text) {
    return text ? XXH3_64bits(text, strlen(text)) : UINT64_MAX;
}

aclError aclprofRangePushEx(aclprofEventAttributes *attributes) {
    AIC_IGNORED(__func__);
    return aic_acl_needs(attributes, __func__);
}

aclError aclprofRangePop(void) {
    return ACL_SUCCESS;
}
