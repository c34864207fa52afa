/* Marks for the vendor's profiler. They change nothing here, and the first one says so. */
#ifndef AICSIM_ACL_PROF_H
#define AICSIM_ACL_PROF_H

#include "acl/acl.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    uint32_t type, format, dataType, shapeDim;
    uint32_t shape[8];
} aclprofTensor;

typedef struct {
    uint64_t opNameId, opTypeId;
    uint32_t resv, tensorNum, kernelType, blockNums;
    void *stream;
    aclprofTensor *tensors;
} aclprofTensorInfo;

typedef struct {
    uint16_t version, size;
    uint32_t messageType;
    union {
        aclprofTensorInfo *tensorInfo;
    } message;
} aclprofEventAttributes;

#define ACL_PROF_TENSOR_INFO_DEFINED
enum { ACL_PROF_MESSAGE_TYPE_TENSOR_INFO = 0, ACL_PROF_EVENT_ATTR_VERSION = 1 };

uint64_t aclprofStr2Id(const char *text);
aclError aclprofRangePushEx(aclprofEventAttributes *attributes);
aclError aclprofRangePop(void);

#ifdef __cplusplus
}
#endif

#endif
