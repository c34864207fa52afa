// GELU in f32, as x / (1 + exp(-1.5957691 (x + 0.044715 x^3))), streamed through two buffers.
#include "kernel_operator.h"

using namespace AscendC;

constexpr uint32_t kTile = 8192, kLanes = 64;
constexpr float kCubic = 0.044715F, kSlope = -1.5957691F;

__aicore__ inline void GeluInMemory(LocalTensor<float> y, LocalTensor<float> x) {
    Mul(y, x, x, kTile);
    Mul(y, y, x, kTile);
    Muls(y, y, kCubic, kTile);
    Add(y, y, x, kTile);
    Muls(y, y, kSlope, kTile);
    Exp(y, y, kTile);
    Adds(y, y, 1.0F, kTile);
    Div(y, x, y, kTile);
}

__simd_vf__ inline void GeluInRegisters(__ubuf__ float *to, __ubuf__ float *from) {
    Reg::MaskReg all = Reg::CreateMask<float>();
    Reg::RegTensor<float> x, y;
    for (uint16_t i = 0; i < kTile / kLanes; i++) {
        Reg::LoadAlign(x, from + i * kLanes);
        Reg::Mul(y, x, x, all);
        Reg::Mul(y, y, x, all);
        Reg::Muls(y, y, kCubic, all);
        Reg::Add(y, y, x, all);
        Reg::Muls(y, y, kSlope, all);
        Reg::Exp(y, y, all);
        Reg::Adds(y, y, 1.0F, all);
        Reg::Div(y, x, y, all);
        Reg::StoreAlign(to + i * kLanes, y, all);
    }
}

extern "C" __global__ __vector__ void gelu(__gm__ float *x_data, __gm__ float *y_data,
                                           uint32_t tiles, uint32_t is_fused) {
    TPipe pipe;
    TQue<TPosition::VECIN, 2> inputs;
    TQue<TPosition::VECOUT, 2> outputs;
    pipe.InitBuffer(inputs, 2, kTile * sizeof(float));
    pipe.InitBuffer(outputs, 2, kTile * sizeof(float));
    GlobalTensor<float> x_all, y_all;
    x_all.SetGlobalBuffer(x_data + GetBlockIdx() * tiles * kTile);
    y_all.SetGlobalBuffer(y_data + GetBlockIdx() * tiles * kTile);
    for (uint32_t at = 0; at < tiles * kTile; at += kTile) {
        LocalTensor<float> x = inputs.AllocTensor<float>();
        DataCopy(x, x_all[at], kTile);
        inputs.EnQue(x);
        x = inputs.DeQue<float>();
        LocalTensor<float> y = outputs.AllocTensor<float>();
        if (is_fused)
            asc_vf_call<GeluInRegisters>((__ubuf__ float *)y.GetPhyAddr(),
                                         (__ubuf__ float *)x.GetPhyAddr());
        else
            GeluInMemory(y, x);
        inputs.FreeTensor(x);
        outputs.EnQue(y);
        y = outputs.DeQue<float>();
        DataCopy(y_all[at], y, kTile);
        outputs.FreeTensor(y);
    }
}
