/* What a program passes to an operator's aclnn calls. `aicsim-aclnn` writes those calls. */
#ifndef AICSIM_ACLNN_META_H
#define AICSIM_ACLNN_META_H

#include "acl/acl.h"

#include <stdbool.h>

#ifdef __cplusplus
#define ACLSIM_EXPORT extern "C" __attribute__((visibility("default")))
extern "C" {
#else
#define ACLSIM_EXPORT __attribute__((visibility("default")))
#endif

typedef int32_t aclnnStatus;
enum { ACLNN_SUCCESS = 0, ACLNN_ERR_PARAM_NULLPTR = 161001, ACLNN_ERR_PARAM_INVALID = 161002 };

aclnnStatus aclnnInit(const char *configPath);
aclnnStatus aclnnFinalize(void);

typedef struct aclOpExecutor aclOpExecutor;
/* An executor is freed when it has run, unless it is made repeatable. */
aclnnStatus aclSetAclOpExecutorRepeatable(aclOpExecutor *executor);
aclnnStatus aclDestroyAclOpExecutor(aclOpExecutor *executor);

/* ---- Tensors on the device, which must be contiguous ---- */

typedef struct aclTensor aclTensor;
typedef struct aclTensorList aclTensorList;

aclTensor *aclCreateTensor(const int64_t *viewDims, uint64_t viewDimsNum, aclDataType dataType,
                           const int64_t *stride, int64_t offset, aclFormat format,
                           const int64_t *storageDims, uint64_t storageDimsNum, void *tensorData);
aclnnStatus aclDestroyTensor(const aclTensor *tensor);
aclnnStatus aclGetDataType(const aclTensor *tensor, aclDataType *dataType);
aclnnStatus aclGetFormat(const aclTensor *tensor, aclFormat *format);
/* The list takes the tensors over. */
aclTensorList *aclCreateTensorList(const aclTensor *const *value, uint64_t size);
aclnnStatus aclDestroyTensorList(const aclTensorList *array);

/* ---- Values on the host ---- */

#define AIC_ACL_ARRAY(Kind, Element)                                 \
    typedef struct acl##Kind acl##Kind;                              \
    acl##Kind *aclCreate##Kind(const Element *value, uint64_t size); \
    aclnnStatus aclDestroy##Kind(const acl##Kind *array);
typedef struct aclScalar aclScalar;
aclScalar *aclCreateScalar(void *value, aclDataType dataType);
aclnnStatus aclDestroyScalar(const aclScalar *scalar);
AIC_ACL_ARRAY(IntArray, int64_t)
AIC_ACL_ARRAY(FloatArray, float)
AIC_ACL_ARRAY(BoolArray, bool)
AIC_ACL_ARRAY(ScalarList, aclScalar *const)
#undef AIC_ACL_ARRAY

/* ---- Ours: what the written calls are made of ---- */

typedef enum { ACLSIM_INPUT, ACLSIM_ATTRIBUTE, ACLSIM_OUTPUT } aclsimRole;
typedef enum {
    ACLSIM_TENSOR,
    ACLSIM_TENSOR_LIST,
    ACLSIM_ARRAY,
    ACLSIM_INT,
    ACLSIM_FLOAT,
    ACLSIM_BOOL,
    ACLSIM_TEXT
} aclsimKind;

typedef struct {
    const char *name; /* NULL after the last */
    aclsimRole role;
    aclsimKind kind;
    const void *value; /* NULL if it is left out */
} aclsimOperand;

aclnnStatus aclsimPrepareOperator(const char *folder, const char *type,
                                  const aclsimOperand *operands, uint64_t *workspaceSize,
                                  aclOpExecutor **executor);
aclnnStatus aclsimRunOperator(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor,
                              aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
