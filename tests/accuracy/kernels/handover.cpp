// A cube core and its two vector cores pass a 128 x 128 tile of f16 through GM, in lock step.
#include "kernel_operator.h"

using namespace AscendC;

constexpr uint32_t kSide = 128, kTile = kSide * kSide, kHalf = kTile / 2;
constexpr uint16_t kFilled = 0, kEmptied = 1;
constexpr uint8_t kWithinBlock = 2;

__aicore__ inline GlobalTensor<half> At(__gm__ half *data) {
    GlobalTensor<half> tensor;
    tensor.SetGlobalBuffer(data);
    return tensor;
}

extern "C" __global__ __mix__(1, 2) void from_cube(__gm__ half *, __gm__ half *, __gm__ half *slots,
                                                   uint32_t rounds) {
    for (uint32_t round = 0; round < rounds; round++) {
        if ASCEND_IS_AIC {
            FixpipeParamsV220 shape(kSide, kSide, kSide, kSide, false);
            shape.quantPre = QuantMode_t::F322F16;
            Fixpipe(At(slots + GetBlockIdx() * kTile), LocalTensor<float>(TPosition::CO1, 0, kTile),
                    shape);
            CrossCoreSetFlag<kWithinBlock, PIPE_FIX>(kFilled);
            CrossCoreWaitFlag(kEmptied);
        } else {
            CrossCoreWaitFlag(kFilled);
            DataCopy(LocalTensor<half>(TPosition::VECIN, 0, kHalf),
                     At(slots + GetBlockIdx() * kHalf), kHalf);
            CrossCoreSetFlag<kWithinBlock, PIPE_MTE2>(kEmptied);
        }
    }
}

// Each vector core adds fresh halves of `a` and `b`, and hands over the sum.
extern "C" __global__ __mix__(1, 2) void to_cube(__gm__ half *a, __gm__ half *b, __gm__ half *slots,
                                                 uint32_t rounds) {
    for (uint32_t round = 0; round < rounds; round++) {
        if ASCEND_IS_AIC {
            CrossCoreWaitFlag(kFilled);
            DataCopy(LocalTensor<half>(TPosition::A1, 0, kTile), At(slots + GetBlockIdx() * kTile),
                     Nd2NzParams(1, kSide, kSide, 0, kSide, kSide, 1, 0));
            CrossCoreSetFlag<kWithinBlock, PIPE_MTE2>(kEmptied);
        } else {
            LocalTensor<half> x(TPosition::VECIN, 0, kHalf);
            LocalTensor<half> y(TPosition::VECIN, kHalf * sizeof(half), kHalf);
            uint64_t at = round * GetBlockNum() * kTile + GetBlockIdx() * kHalf;
            DataCopy(x, At(a + at), kHalf);
            DataCopy(y, At(b + at), kHalf);
            PipeBarrier<PIPE_ALL>();
            Add(x, x, y, kHalf);
            PipeBarrier<PIPE_ALL>();
            if (round > 0)
                CrossCoreWaitFlag(kEmptied);
            DataCopy(At(slots + GetBlockIdx() * kHalf), x, kHalf);
            PipeBarrier<PIPE_ALL>();
            CrossCoreSetFlag<kWithinBlock, PIPE_MTE3>(kFilled);
        }
    }
    if ASCEND_IS_AIV
        CrossCoreWaitFlag(kEmptied);
}
