/* The few calls below ACL that programs make directly. Their handles and codes are ACL's. */
#ifndef AICSIM_RT_H
#define AICSIM_RT_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t rtError_t;
typedef void *rtStream_t;
#define RT_ERROR_NONE 0
#define RT_STREAM_PRIORITY_DEFAULT 0

rtError_t rtSetDevice(int32_t device);
rtError_t rtStreamCreate(rtStream_t *stream, int32_t priority);
rtError_t rtStreamDestroy(rtStream_t stream);
rtError_t rtStreamSynchronize(rtStream_t stream);
rtError_t rtGetAiCoreCount(uint32_t *count);
rtError_t rtGetC2cCtrlAddr(uint64_t *address, uint32_t *bytes);

#ifdef __cplusplus
}
#endif

#endif
