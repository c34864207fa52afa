/* Runs one statement of statements.inc, with UB zeroed. */
#include "kernel_operator.h"

using namespace AscendC;

/* The tensor of `count` elements that starts at so many KiB. */
template <typename T> __aicore__ inline LocalTensor<T> ub(uint32_t kib, uint32_t count = 1024) {
    return {TPosition::VECCALC, kib << 10, count};
}

__aicore__ inline LocalTensor<uint8_t> scratch(uint32_t bytes) {
    return ub<uint8_t>(32, bytes);
}

extern "C" __global__ __vector__ void rules(__gm__ float *y, uint32_t which,
                                            [[maybe_unused]] uint32_t zero) {
    GlobalTensor<float> gm;
    gm.SetGlobalBuffer(y);
    LocalTensor<float> d = ub<float>(0), a = ub<float>(8), b = ub<float>(16);
    Duplicate(d, 0.0F, 16 << 10);
    PipeBarrier<PIPE_ALL>();
    switch (which) {
#include "statements.inc"
    }
}
