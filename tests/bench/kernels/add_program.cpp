// add_program N FILE: adds a file of N halves to itself in Ascend C. N is a multiple of CHUNK.
#include "acl/acl.h"
#include "kernel_operator.h"

#include <cstdio>
#include <cstdlib>

constexpr uint32_t CHUNK = 8192;

__global__ __vector__ void add(__gm__ uint8_t *x, __gm__ uint8_t *y, __gm__ uint8_t *z,
                               uint64_t n) {
    using namespace AscendC;
    GlobalTensor<half> left, right, sums;
    left.SetGlobalBuffer((__gm__ half *)x, n);
    right.SetGlobalBuffer((__gm__ half *)y, n);
    sums.SetGlobalBuffer((__gm__ half *)z, n);
    TPipe pipe;
    TQue<TPosition::VECIN, 2> inputs;
    TQue<TPosition::VECOUT, 2> outputs;
    pipe.InitBuffer(inputs, 2, 2 * CHUNK * sizeof(half));
    pipe.InitBuffer(outputs, 2, CHUNK * sizeof(half));
    for (uint64_t at = GetBlockIdx() * CHUNK; at < n; at += GetBlockNum() * CHUNK) {
        LocalTensor<half> pair = inputs.AllocTensor<half>();
        DataCopy(pair, left[at], CHUNK);
        DataCopy(pair[CHUNK], right[at], CHUNK);
        inputs.EnQue(pair);
        pair = inputs.DeQue<half>();
        LocalTensor<half> sum = outputs.AllocTensor<half>();
        Add(sum, pair, pair[CHUNK], CHUNK);
        inputs.FreeTensor(pair);
        outputs.EnQue(sum);
        sum = outputs.DeQue<half>();
        DataCopy(sums[at], sum, CHUNK);
        outputs.FreeTensor(sum);
    }
}

int main(int argc, char **argv) {
    if (argc != 3)
        return 2;
    uint64_t n = strtoull(argv[1], nullptr, 10), bytes = n * sizeof(half);
    aclInit(nullptr);
    aclrtSetDevice(0);
    void *host, *tensors[3];
    aclrtMallocHost(&host, bytes);
    for (void *&tensor : tensors)
        aclrtMalloc(&tensor, bytes, ACL_MEM_MALLOC_HUGE_FIRST);
    FILE *file = fopen(argv[2], "rb");
    if (!file || fread(host, 1, bytes, file) != bytes)
        return 1;
    fclose(file);
    aclrtMemcpy(tensors[0], bytes, host, bytes, ACL_MEMCPY_HOST_TO_DEVICE);
    aclrtMemcpy(tensors[1], bytes, host, bytes, ACL_MEMCPY_HOST_TO_DEVICE);
    add<<<48, nullptr, nullptr>>>((uint8_t *)tensors[0], (uint8_t *)tensors[1],
                                  (uint8_t *)tensors[2], n);
    aclrtSynchronizeDevice();
    aclrtMemcpy(host, bytes, tensors[2], bytes, ACL_MEMCPY_DEVICE_TO_HOST);
    aclFinalize();
    return 0;
}
