/* Kernels for tensors of many megabytes. */
#include "scenario.h"

constexpr uint32_t kChunk = 16384;

extern "C" __global__ __aicore__ void exponentials(GM_ADDR x, GM_ADDR y, uint32_t count) {
    LocalTensor<float> values(TPosition::VECCALC, 0, kChunk);
    GlobalTensor<float> from, to;
    from.SetGlobalBuffer(reinterpret_cast<__gm__ float *>(x));
    to.SetGlobalBuffer(reinterpret_cast<__gm__ float *>(y));
    for (uint32_t at = 0; at < count; at += kChunk) {
        DataCopy(values, from[at], kChunk);
        fence<HardEvent::MTE2_V>();
        Exp(values, values, kChunk); /* overflows */
        fence<HardEvent::V_MTE3>();
        DataCopy(to[at], values, kChunk);
        fence<HardEvent::MTE3_MTE2>();
    }
}

extern "C" __global__ __aicore__ void leftovers(GM_ADDR, GM_ADDR y, uint32_t) {
    DataCopy(global(y), local(GetBlockIdx()), kWords);
}
