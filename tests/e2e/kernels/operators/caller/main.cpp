/* Calls PickRows through aclnn, and prints the first element of each row. */
#include "acl/acl.h"
#include "aclnn_pick_rows.h"

#include <cstdio>
#include <numeric>

static aclTensor *on_device(int64_t rows, const float *values, void **data) {
    const int64_t shape[] = {rows, 8};
    size_t bytes = rows * 8 * sizeof(float);
    aclrtMalloc(data, bytes, ACL_MEM_MALLOC_HUGE_FIRST);
    if (values)
        aclrtMemcpy(*data, bytes, values, bytes, ACL_MEMCPY_HOST_TO_DEVICE);
    return aclCreateTensor(shape, 2, ACL_FLOAT, nullptr, 0, ACL_FORMAT_ND, shape, 2, *data);
}

int main(int, char **words) {
    float values[32], addend = 0.25F;
    const int64_t picked[] = {3, 0, 2};
    void *from, *to;
    aclrtStream stream;
    std::iota(values, values + 32, 0.0F);
    aclInit(nullptr);
    aclrtSetDevice(0);
    aclrtCreateStream(&stream);
    aclTensor *x = on_device(4, values, &from), *y = on_device(3, nullptr, &to);
    uint64_t bytes;
    aclOpExecutor *executor;
    if (aclnnPickRowsGetWorkspaceSize(x, nullptr, aclCreateIntArray(picked, 3),
                                      aclCreateFloatArray(&addend, 1), words[1], y, &bytes,
                                      &executor) ||
        aclnnPickRows(nullptr, bytes, executor, stream) || aclrtSynchronizeStream(stream))
        return 9;
    aclrtMemcpy(values, sizeof values, to, 24 * sizeof(float), ACL_MEMCPY_DEVICE_TO_HOST);
    printf("%g %g %g\n", values[0], values[8], values[16]);
    /* A list destroys its tensors, whether or not the program has. */
    const aclTensor *both[] = {x, y};
    aclTensorList *list = aclCreateTensorList(both, 2);
    aclDestroyTensor(x);
    return aclDestroyTensorList(list);
}
