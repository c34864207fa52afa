#include "sdk/host/aclnn/tensors.h"

#include "graph/numbers.h"
#include "sim/util/pool.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

struct aclDataBuffer {
    void *data;
    size_t bytes;
};

/* Programs destroy a tensor twice, or both it and its list, and a device survives that. */
static void *live_tensors;
static pthread_mutex_t live_lock = PTHREAD_MUTEX_INITIALIZER;

static int by_address(const void *a, const void *b) {
    return ((uintptr_t)a > (uintptr_t)b) - ((uintptr_t)a < (uintptr_t)b);
}

static size_t bits_of(aclDataType type) {
    static const uint8_t bits_by_number[] = {
#define BITS(name, number, bits, in_kernels) [number] = bits,
        AIC_DATA_TYPES(BITS)
#undef BITS
    };
    return (size_t)type < sizeof bits_by_number ? bits_by_number[type] : 0;
}

size_t aclDataTypeSize(aclDataType type) {
    return (bits_of(type) + 7) / 8;
}

size_t aic_acl_elements(const aclTensor *tensor) {
    size_t elements = 1;
    for (size_t i = 0; i < tensor->rank; i++)
        elements *= tensor->shape[i];
    return elements;
}

size_t aic_acl_bytes(const aclTensor *tensor) {
    return (aic_acl_elements(tensor) * bits_of(tensor->type) + 7) / 8;
}

static aclTensor *described(aclDataType type, aclFormat format, const int64_t *shape, size_t rank,
                            size_t spare_bytes) {
    if (rank > AIC_ACL_MAX_RANK || (rank && !shape))
        return NULL;
    aclTensor *tensor = aic_required(calloc(1, sizeof *tensor + spare_bytes));
    *tensor = (aclTensor){.type = type, .format = format, .rank = rank, .is_contiguous = true};
    if (rank)
        memcpy(tensor->shape, shape, rank * sizeof *shape);
    return tensor;
}

static aclnnStatus destroy(const void *object) {
    free((void *)object);
    return ACLNN_SUCCESS;
}

aclTensor *aclCreateTensor(const int64_t *view, uint64_t rank, aclDataType type,
                           const int64_t *strides, int64_t offset, aclFormat format,
                           const int64_t *storage, uint64_t storage_rank, void *data) {
    bool is_tiled = format == ACL_FORMAT_FRACTAL_NZ && storage;
    aclTensor *tensor =
        described(type, format, is_tiled ? storage : view, is_tiled ? storage_rank : rank, 0);
    if (!tensor)
        return NULL;
    int64_t step = 1;
    for (size_t axis = rank; strides && axis-- > 0; step *= view[axis])
        tensor->is_contiguous &=
            view[axis] == 1 || strides[axis] == step || !aic_acl_elements(tensor);
    tensor->address = (uintptr_t)data + offset * bits_of(type) / 8;
    pthread_mutex_lock(&live_lock);
    aic_required(tsearch(tensor, &live_tensors, by_address));
    pthread_mutex_unlock(&live_lock);
    return tensor;
}

aclnnStatus aclDestroyTensor(const aclTensor *tensor) {
    pthread_mutex_lock(&live_lock);
    bool is_live = tdelete(tensor, &live_tensors, by_address) != NULL;
    pthread_mutex_unlock(&live_lock);
    return is_live ? destroy(tensor) : ACLNN_SUCCESS;
}

aclnnStatus aclGetDataType(const aclTensor *tensor, aclDataType *type) {
    return tensor && type ? (*type = tensor->type, ACLNN_SUCCESS) : ACLNN_ERR_PARAM_NULLPTR;
}

aclnnStatus aclGetFormat(const aclTensor *tensor, aclFormat *format) {
    return tensor && format ? (*format = tensor->format, ACLNN_SUCCESS) : ACLNN_ERR_PARAM_NULLPTR;
}

aclTensorList *aclCreateTensorList(const aclTensor *const *tensors, uint64_t count) {
    aclTensorList *list = aic_required(malloc(sizeof *list + count * sizeof(aclTensor *)));
    list->count = count;
    for (size_t i = 0; i < count; i++)
        list->tensors[i] = tensors[i];
    return list;
}

aclnnStatus aclDestroyTensorList(const aclTensorList *list) {
    for (size_t i = 0; list && i < list->count; i++)
        aclDestroyTensor(list->tensors[i]);
    return destroy(list);
}

/* `values` may be NULL, for the caller to fill them. */
static void *on_host(aclDataType type, const void *values, size_t rank, uint64_t count) {
    size_t bytes = count * aclDataTypeSize(type);
    aclTensor *array = described(type, ACL_FORMAT_ND, &(int64_t){(int64_t)count}, rank, bytes);
    array->values = (uint8_t *)(array + 1);
    if (values)
        memcpy(array + 1, values, bytes);
    return array;
}

aclScalar *aclCreateScalar(void *value, aclDataType type) {
    return value ? on_host(type, value, 1, 1) : NULL;
}
aclnnStatus aclDestroyScalar(const aclScalar *scalar) {
    return destroy(scalar);
}

#define ARRAY(Kind, Element, type)                                      \
    acl##Kind *aclCreate##Kind(const Element *values, uint64_t count) { \
        return on_host(type, values, 1, count);                         \
    }                                                                   \
    aclnnStatus aclDestroy##Kind(const acl##Kind *array) {              \
        return destroy(array);                                          \
    }
ARRAY(IntArray, int64_t, ACL_INT64)
ARRAY(FloatArray, float, ACL_FLOAT)
ARRAY(BoolArray, bool, ACL_BOOL)

aclScalarList *aclCreateScalarList(const aclScalar *const *scalars, uint64_t count) {
    const aclTensor *const *each = (const aclTensor *const *)scalars;
    aclDataType type = count ? each[0]->type : ACL_FLOAT;
    size_t bytes = aclDataTypeSize(type);
    for (size_t i = 0; i < count; i++)
        if (each[i]->type != type)
            return NULL;
    aclTensor *list = on_host(type, NULL, 1, count);
    for (size_t i = 0; i < count; i++)
        memcpy((uint8_t *)(list + 1) + i * bytes, each[i]->values, bytes);
    return (aclScalarList *)list;
}

aclnnStatus aclDestroyScalarList(const aclScalarList *list) {
    return destroy(list);
}

static const aclTensor *tensor_of(const aclTensorDesc *desc) {
    static const aclTensor none = {.type = ACL_DT_UNDEFINED, .format = ACL_FORMAT_UNDEFINED};
    return desc ? (const aclTensor *)desc : &none;
}

aclTensorDesc *aclCreateTensorDesc(aclDataType type, int rank, const int64_t *shape,
                                   aclFormat format) {
    return (aclTensorDesc *)described(type, format, shape, rank, 0);
}

void aclDestroyTensorDesc(const aclTensorDesc *desc) {
    destroy(desc);
}
aclDataType aclGetTensorDescType(const aclTensorDesc *desc) {
    return tensor_of(desc)->type;
}
aclFormat aclGetTensorDescFormat(const aclTensorDesc *desc) {
    return tensor_of(desc)->format;
}
size_t aclGetTensorDescSize(const aclTensorDesc *desc) {
    return aic_acl_bytes(tensor_of(desc));
}
size_t aclGetTensorDescElementCount(const aclTensorDesc *desc) {
    return aic_acl_elements(tensor_of(desc));
}
size_t aclGetTensorDescNumDims(const aclTensorDesc *desc) {
    return tensor_of(desc)->rank;
}

int64_t aclGetTensorDescDim(const aclTensorDesc *desc, size_t axis) {
    return axis < tensor_of(desc)->rank ? tensor_of(desc)->shape[axis] : -1;
}

aclError aclGetTensorDescDimV2(const aclTensorDesc *desc, size_t axis, int64_t *size) {
    if (!size || axis >= tensor_of(desc)->rank)
        return ACL_ERROR_INVALID_PARAM;
    *size = aclGetTensorDescDim(desc, axis);
    return ACL_SUCCESS;
}

aclDataBuffer *aclCreateDataBuffer(void *data, size_t bytes) {
    aclDataBuffer *buffer = aic_required(malloc(sizeof *buffer));
    *buffer = (aclDataBuffer){data, bytes};
    return buffer;
}

aclError aclDestroyDataBuffer(const aclDataBuffer *buffer) {
    return destroy(buffer);
}
void *aclGetDataBufferAddr(const aclDataBuffer *buffer) {
    return buffer ? buffer->data : NULL;
}
size_t aclGetDataBufferSizeV2(const aclDataBuffer *buffer) {
    return buffer ? buffer->bytes : 0;
}
