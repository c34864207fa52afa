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
    Division by;
    GetUintDivMagicAndShift(by.magic, by.shift, 7U);
    Simt::VF_CALL<pick>(Simt::Dim3{200}, (__ubuf__ float *)tile.GetPhyAddr(), (__gm__ float *)x,
                        (__gm__ uint32_t *)index, (__gm__ int32_t *)count, by);
    Adds(tile, tile, 1.0F, TILE);
    queue.EnQue(tile);
    GlobalTensor<float> out;
    out.SetGlobalBuffer((__gm__ float *)y + blockIdx * TILE);
    DataCopy(out, queue.DeQue<float>(), TILE);
    queue.FreeTensor(tile);
    ascendc_assert(aic_simt::blockIdx.x == blockIdx && aic_simt::gridDim.x == GetBlockNum());
}

__simt_vf__ __aicore__ inline void calls(__gm__ int64_t *y, uint64_t magic, uint64_t shift) {
    float sine, cosine;
    int exponent;
    Simt::Sincospi(0.5F, sine, cosine);
    Simt::Frexp(48.0F, exponent);
    float reals[] = {Simt::Mod(47.0F, 10.0F), Simt::Exp2(5.0F),   Simt::Norm3d(2.0F, 3.0F, 6.0F),
                     Simt::Ldexp(3.0F, 4),    Simt::Tgamma(5.0F), sine,
                     float(exponent)};
    for (float value : reals)
        *y++ = int64_t(value);
    *y++ = Simt::Clz(uint8_t(5)), *y++ = Simt::Clz(-1), *y++ = Simt::MulHi(-3, 1 << 30);
    *y++ = Simt::Uni(0), *y = int64_t(Simt::UintDiv(uint64_t(1) << 62, magic, shift));
}

extern "C" __global__ __vector__ void names(__gm__ int64_t *y, uint64_t divisor) {
    uint64_t magic, shift;
    GetUintDivMagicAndShift(magic, shift, divisor);
    Simt::VF_CALL<calls>(Simt::Dim3{1}, y, magic, shift);
}
