/* Threads gather into UB, a vector call adds to that, and a copy stores it. */
#include "kernel_operator.h"

using namespace AscendC;

constexpr uint32_t TILE = 512;

struct Division {
    uint32_t magic, shift;
};

__simt_callee__ __aicore__ inline uint32_t seventh(uint32_t value, Division by) {
    return Simt::UintDiv(value, by.magic, by.shift);
}

__simt_vf__ __aicore__ LAUNCH_BOUND(256) inline void pick(__ubuf__ float *to, __gm__ float *from,
                                                          __gm__ uint32_t *index,
                                                          __gm__ int32_t *count, Division by) {
    __ubuf__ int32_t positive[1];
    if (threadIdx.x == 0)
        positive[0] = 0;
    Simt::ThreadBarrier();
    for (uint32_t i = Simt::GetThreadIdx(); i < TILE; i += Simt::GetThreadNum()) {
        to[i] = from[seventh(index[blockIdx.x * TILE + i], by)]; // gathers
        asc_atomic_add(positive, to[i] > 0);
    }
    asc_syncthreads();
    if (threadIdx.x == 0)
        count[Simt::GetBlockIdx()] = positive[0];
}

extern "C" __global__ __aicore__ void hybrid(GM_ADDR x, GM_ADDR index, GM_ADDR y, GM_ADDR count) {
    KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY);
    TPipe pipe;
    TQue<TPosition::VECOUT, 1> queue;
    pipe.InitBuffer(queue, 1, TILE * sizeof(float));
    LocalTensor<float> tile = queue.AllocTensor<float>();
    int64_t blockIdx = GetBlockIdx();
    Simt::VF_CALL<pick>(Simt::Dim3{200}, (__ubuf__ float *)tile.GetPhyAddr(), (__gm__ float *)x,
                        (__gm__ uint32_t *)index, (__gm__ int32_t *)count, Division{0x24924925, 3});
    Adds(tile, tile, 1.0F, TILE);
    queue.EnQue(tile);
    GlobalTensor<float> out;
    out.SetGlobalBuffer((__gm__ float *)y + blockIdx * TILE);
    DataCopy(out, queue.DeQue<float>(), TILE);
    queue.FreeTensor(tile);
}
