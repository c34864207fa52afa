/* Tensors, descriptions, scalars and arrays are all one struct. */
#ifndef AIC_ACLNN_TENSORS_H
#define AIC_ACLNN_TENSORS_H

#include "aclnn/acl_meta.h"

#define AIC_ACL_MAX_RANK 25

struct aclTensor {
    aclDataType type;
    aclFormat format;
    size_t rank;
    int64_t shape[AIC_ACL_MAX_RANK];
    bool is_contiguous;
    uint64_t address;      /* on the device */
    const uint8_t *values; /* or on the host, where they follow this struct */
};

struct aclTensorList {
    size_t count;
    const aclTensor *tensors[];
};

size_t aic_acl_elements(const aclTensor *tensor);
size_t aic_acl_bytes(const aclTensor *tensor);

#endif
