// The cube core fetches a tile, and then lets its vector cores go on.
#include "kernel_operator.h"

using namespace AscendC;

__global__ __mix__(1, 2) void mixed(__gm__ half *data) {
    GlobalTensor<half> global;
    global.SetGlobalBuffer(data);
    if ASCEND_IS_AIC {
        DataCopy(LocalTensor<half>(TPosition::A1, 0, 16), global, 16); // fetch
        CrossCoreSetFlag<2, PIPE_MTE2>(0);
    } else {
        CrossCoreWaitFlag(0);
        PipeBarrier<PIPE_ALL>();
        Duplicate(LocalTensor<half>(TPosition::VECCALC, 0, 16), half(2), 16); // fill
    }
}
