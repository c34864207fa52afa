/* The two halves of an aclnn call: the first tiles and compiles, and the second launches. */
#include "sdk/host/acl/runtime.h"
#include "sdk/host/aclnn/tensors.h"
#include "sim/public/aicsim_operators.h"
#include "sim/util/map.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define LIBRARY_WORKSPACE_BYTES ((uint64_t)16 << 20)
#define WORDS_PER_SHAPE 9
/* Kernels copy their tiling data in whole blocks. */
#define PADDING 512

/* An input or output, whose tensors are [first, first + count) of the executor's. */
typedef struct {
    size_t first, count;
    bool is_list;
} parameter;

struct aclOpExecutor {
    aic_pool pool;
    const aicsim_operator_launch *plan;
    parameter *parameters;
    aclTensor *tensors;
    aicsim_operand *operands; /* one for each tensor */
    size_t parameter_count, tensor_count;
    bool is_repeatable;
};

/* These last as long as the process, since its reports refer to the kernels. A program that repeats
 * a call gets the same plan and the same device memory for it. The device must be taken. */
static aic_pool kept;
static aic_map plans, buffers;

aclnnStatus aclnnInit(const char *path) {
    return aclInit(path);
}
aclnnStatus aclnnFinalize(void) {
    return aclFinalize();
}

static const char *hex_of(aic_pool *pool, const void *data, size_t bytes) {
    char *text = aic_pool_array(pool, 2 * bytes, 1);
    for (size_t i = 0; i < bytes; i++)
        snprintf(text + 2 * i, 3, "%02x", ((const uint8_t *)data)[i]);
    return text;
}

static const char *array_text(aic_pool *pool, const aclTensor *array) {
    aic_words words = {0};
    for (size_t i = 0; i < aic_acl_elements(array); i++)
        if (array->type == ACL_FLOAT)
            aic_words_format(pool, &words, "%a", ((const float *)array->values)[i]);
        else
            aic_words_format(pool, &words, "%" PRId64,
                             array->type == ACL_BOOL ? array->values[i]
                                                     : ((const int64_t *)array->values)[i]);
    return aic_words_join(pool, words, ",");
}

static const char *attribute_text(aic_pool *pool, const aclsimOperand *given) {
    if (!given->value || given->kind == ACLSIM_TEXT)
        return given->value;
    if (given->kind == ACLSIM_ARRAY)
        return array_text(pool, given->value);
    if (given->kind == ACLSIM_FLOAT)
        return aic_pool_format(pool, "%a", *(const double *)given->value);
    return aic_pool_format(pool, "%" PRId64,
                           given->kind == ACLSIM_BOOL ? *(const bool *)given->value
                                                      : *(const int64_t *)given->value);
}

/* The program may destroy its tensors before the launch, so these are copies. */
static aclnnStatus add_tensor(aclOpExecutor *e, const aclsimOperand *given,
                              const aclTensor *tensor) {
    if (!tensor || !tensor->is_contiguous)
        return aic_acl_fail(ACLNN_ERR_PARAM_INVALID, "%s is %s", given->name,
                            tensor ? "not contiguous, which is not supported"
                                   : "a list with a null tensor");
    size_t bytes = tensor->values ? aic_acl_bytes(tensor) : 0;
    aclTensor *copy = &e->tensors[e->tensor_count];
    *copy = *tensor;
    if (tensor->values)
        copy->values = memcpy(aic_pool_array(&e->pool, bytes, 1), tensor->values, bytes);
    e->operands[e->tensor_count++] = (aicsim_operand){given->name,  given->role == ACLSIM_OUTPUT,
                                                      copy->type,   copy->format,
                                                      copy->shape,  copy->rank,
                                                      copy->values, bytes};
    return ACLNN_SUCCESS;
}

static size_t count_tensors(const aclsimOperand *given) {
    if (given->role == ACLSIM_ATTRIBUTE || !given->value)
        return 0;
    return given->kind == ACLSIM_TENSOR_LIST ? ((const aclTensorList *)given->value)->count : 1;
}

static aclnnStatus read_operands(aclOpExecutor *e, const aclsimOperand *operands,
                                 aic_words *attributes) {
    size_t count = 0, tensors = 0;
    while (operands[count].name)
        tensors += count_tensors(&operands[count++]);
    e->parameters = aic_pool_array(&e->pool, count, sizeof *e->parameters);
    e->tensors = aic_pool_array(&e->pool, tensors, sizeof *e->tensors);
    e->operands = aic_pool_array(&e->pool, tensors, sizeof *e->operands);
    attributes->items = aic_pool_array(&e->pool, count, sizeof(char *));
    for (const aclsimOperand *given = operands; given->name; given++) {
        bool is_list = given->kind == ACLSIM_TENSOR_LIST;
        if (given->role == ACLSIM_ATTRIBUTE)
            attributes->items[attributes->count++] = attribute_text(&e->pool, given);
        else
            e->parameters[e->parameter_count++] =
                (parameter){e->tensor_count, count_tensors(given), is_list};
        for (size_t i = 0; i < count_tensors(given); i++)
            AIC_TRY(add_tensor(e, given,
                               is_list ? ((const aclTensorList *)given->value)->tensors[i]
                                       : given->value));
    }
    return ACLNN_SUCCESS;
}

static const char *key_of(aic_pool *pool, const aicsim_operator_call *call, aic_words attributes) {
    aic_words parts = {0};
    AIC_WORDS_ADD(pool, &parts, call->folder, call->type);
    for (size_t i = 0; i < attributes.count; i++)
        aic_words_add(pool, &parts,
                      attributes.items[i]
                          ? hex_of(pool, attributes.items[i], strlen(attributes.items[i]))
                          : "-");
    for (const aicsim_operand *o = call->operands; o < call->operands + call->operand_count; o++)
        aic_words_format(pool, &parts, "%s %d %d %s %s", o->name, o->type, o->format,
                         hex_of(pool, o->shape, o->rank * sizeof *o->shape),
                         hex_of(pool, o->values, o->value_bytes));
    return aic_words_join(pool, parts, "\n");
}

static aclnnStatus plan(aclOpExecutor *e, const char *folder, const char *type,
                        const aclsimOperand *operands) {
    aic_words attributes = {0};
    aicsim_error error;
    AIC_TRY(read_operands(e, operands, &attributes));
    aicsim_operator_call call = {folder, type, e->operands, e->tensor_count, attributes.items};
    const char *key = key_of(&e->pool, &call, attributes);
    const aicsim_chip *chip = aic_device_chip();
    aic_device_take();
    if (!(e->plan = aic_map_get(&plans, key)) &&
        (e->plan = aicsim_operator_prepare(&call, chip, &error)))
        aic_map_put(&kept, &plans, aic_pool_text(&kept, key), e->plan);
    aic_device_release();
    return e->plan ? ACLNN_SUCCESS
                   : aic_acl_fail(ACLNN_ERR_PARAM_INVALID, "aclnn%s: %s", type, error.message);
}

static uint64_t workspace_size(const aclOpExecutor *e) {
    return e->plan->workspace_bytes ? LIBRARY_WORKSPACE_BYTES + e->plan->workspace_bytes : 0;
}

aclnnStatus aclsimPrepareOperator(const char *folder, const char *type,
                                  const aclsimOperand *operands, uint64_t *bytes,
                                  aclOpExecutor **executor) {
    if (!bytes || !executor)
        return aic_acl_fail(ACLNN_ERR_PARAM_NULLPTR,
                            "aclnn%sGetWorkspaceSize has nowhere to put its results", type);
    aclOpExecutor *e = aic_required(calloc(1, sizeof *e));
    aclnnStatus status = plan(e, folder, type, operands);
    *executor = status ? NULL : e;
    *bytes = status ? 0 : workspace_size(e);
    if (status) {
        aic_note_refusal();
        aclDestroyAclOpExecutor(e);
    }
    return status;
}

aclnnStatus aclSetAclOpExecutorRepeatable(aclOpExecutor *e) {
    return e ? (e->is_repeatable = true, ACLNN_SUCCESS) : ACLNN_ERR_PARAM_NULLPTR;
}

aclnnStatus aclDestroyAclOpExecutor(aclOpExecutor *e) {
    if (e)
        aic_pool_free(&e->pool);
    free(e);
    return ACLNN_SUCCESS;
}

typedef struct {
    aclOpExecutor *executor;
    aicsim *machine;
    aicsim_error error; /* its message is empty unless an allocation has failed */
} packer;

/* `identity` tells it from others of its name. It holds `data`, unless that is NULL. */
static uint64_t buffer_for(packer *p, const char *name, const char *identity, const void *data,
                           size_t bytes) {
    const char *key = aic_pool_format(&p->executor->pool, "%s %zu %s", name, bytes, identity);
    uint64_t address = (uintptr_t)aic_map_get(&buffers, key);
    size_t padded = (bytes / PADDING + 1) * PADDING;
    if (address || !(address = aicsim_alloc(p->machine, name, data ? padded : bytes,
                                            data ? 0 : AICSIM_WORKSPACE, &p->error)))
        return address;
    aic_map_put(&kept, &buffers, aic_pool_text(&kept, key), (void *)(uintptr_t)address);
    size_t defined = data                              ? padded
                     : bytes < LIBRARY_WORKSPACE_BYTES ? bytes
                                                       : LIBRARY_WORKSPACE_BYTES;
    void *room = aicsim_bytes_to_write(p->machine, address, defined, &p->error);
    if (room && data)
        memcpy(memset(room, 0, padded), data, bytes);
    return address;
}

static uint64_t constant(packer *p, const char *name, const void *data, size_t bytes) {
    return buffer_for(p, name, hex_of(&p->executor->pool, data, bytes), data, bytes);
}

/* As ListTensorDesc reads it. */
static uint64_t describe_list(packer *p, const aclTensor *tensors, size_t count) {
    size_t rank = 1;
    for (size_t i = 0; i < count; i++)
        rank = tensors[i].rank > rank ? tensors[i].rank : rank;
    uint64_t *words = aic_pool_array(&p->executor->pool, 1 + count * (2 + rank), sizeof *words),
             *next = words + 1;
    for (uint64_t i = 0; i < count; i++) {
        *next++ = rank | i << 32;
        for (size_t axis = 0; axis < rank; axis++)
            *next++ =
                axis + tensors[i].rank < rank ? 1 : tensors[i].shape[axis + tensors[i].rank - rank];
    }
    words[0] = (next - words) * sizeof *words;
    for (size_t i = 0; i < count; i++)
        *next++ = tensors[i].address;
    return constant(p, "a list of tensors", words, (next - words) * sizeof *words);
}

static uint64_t address_of(packer *p, const parameter *given) {
    const aclTensor *tensor = &p->executor->tensors[given->first];
    if (given->is_list)
        return describe_list(p, tensor, given->count);
    if (!given->count)
        return 0;
    return tensor->values ? constant(p, p->executor->operands[given->first].name, tensor->values,
                                     aic_acl_bytes(tensor))
                          : tensor->address;
}

/* The workspace is one of the runtime's for each stream, so that its library part starts defined.
 */
static aicsim_launch_config pack(packer *p, aclrtStream stream) {
    aclOpExecutor *e = p->executor;
    const aicsim_operator_launch *plan = e->plan;
    aicsim_launch_config launch = plan->launch;
    uint64_t *addresses = aic_pool_array(&e->pool, e->parameter_count + 3, sizeof *addresses),
             *next = addresses;
    const char *per_stream = aic_pool_format(&e->pool, "%p", stream);
    for (size_t i = 0; i < e->parameter_count; i++)
        *next++ = address_of(p, &e->parameters[i]);
    if (plan->computed_shapes)
        *next++ = buffer_for(p, "computed shapes", per_stream, NULL,
                             plan->computed_shapes * sizeof(uint64_t[WORDS_PER_SHAPE]));
    launch.workspace = buffer_for(p, "the workspace", per_stream, NULL,
                                  LIBRARY_WORKSPACE_BYTES + plan->workspace_bytes);
    *next++ = launch.workspace + LIBRARY_WORKSPACE_BYTES;
    *next++ = constant(p, "the tiling data", plan->tiling_data, plan->tiling_bytes);
    aicsim_argument *arguments = aic_pool_array(&e->pool, next - addresses, sizeof *arguments);
    for (; addresses < next; addresses++)
        arguments[launch.argument_count++] =
            (aicsim_argument){.data = addresses, .bytes = sizeof *addresses};
    launch.arguments = arguments;
    return launch;
}

static aclnnStatus launch(aclOpExecutor *e, aclrtStream stream) {
    for (size_t i = 0; i < e->tensor_count; i++)
        if (e->plan->starts_as_zeros[i] && aic_acl_bytes(&e->tensors[i]))
            AIC_TRY(aclrtMemsetAsync((void *)(uintptr_t)e->tensors[i].address,
                                     aic_acl_bytes(&e->tensors[i]), 0,
                                     aic_acl_bytes(&e->tensors[i]), stream));
    packer p = {.executor = e, .machine = aic_device_take()};
    aicsim_launch_config config = pack(&p, stream);
    aic_device_release();
    return *p.error.message ? aic_refuse_launch(stream, &p.error) : aic_acl_launch(config, stream);
}

aclnnStatus aclsimRunOperator(void *workspace, uint64_t bytes, aclOpExecutor *e,
                              aclrtStream stream) {
    if (!e)
        return aic_acl_fail(ACLNN_ERR_PARAM_NULLPTR, "an aclnn call has no executor");
    aclnnStatus status = ACLNN_SUCCESS;
    if (workspace_size(e) > (workspace ? bytes : 0)) {
        aic_note_refusal();
        status =
            aic_acl_fail(ACLNN_ERR_PARAM_INVALID,
                         "the operator needs a workspace of %" PRIu64 " bytes, but has %" PRIu64,
                         workspace_size(e), workspace ? bytes : 0);
    } else if (!e->plan->has_nothing_to_do) {
        status = launch(e, stream);
    }
    if (!e->is_repeatable)
        aclDestroyAclOpExecutor(e);
    return status;
}
