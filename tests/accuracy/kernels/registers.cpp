// Vector functions on rows that are streamed through UB. Each block has `rows` of them.
#include "rows.h"

constexpr uint32_t kLanes = 64;

template <typename T> __aicore__ inline __ubuf__ T *At(LocalTensor<T> tensor) {
    return (__ubuf__ T *)tensor.GetPhyAddr();
}

__simd_vf__ inline void SoftmaxOfRow(__ubuf__ float *to, __ubuf__ float *from, uint16_t steps) {
    Reg::MaskReg all = Reg::CreateMask<float>();
    Reg::RegTensor<float> x, most, total;
    Reg::LoadAlign(most, from);
    for (uint16_t i = 0; i < steps; i++) {
        Reg::LoadAlign(x, from + i * kLanes);
        Reg::Max(most, most, x, all);
    }
    Reg::ReduceMax(x, most, all);
    Reg::Duplicate(most, x, all);
    Reg::Duplicate(total, 0.0F);
    for (uint16_t i = 0; i < steps; i++) {
        Reg::LoadAlign(x, from + i * kLanes);
        Reg::Sub(x, x, most, all);
        Reg::Exp(x, x, all);
        Reg::Add(total, total, x, all);
        Reg::StoreAlign(to + i * kLanes, x, all);
    }
    Reg::ReduceSum(x, total, all);
    Reg::Duplicate(total, x, all);
    Reg::LocalMemBar<Reg::MemType::VEC_STORE, Reg::MemType::VEC_LOAD>();
    for (uint16_t i = 0; i < steps; i++) {
        Reg::LoadAlign(x, to + i * kLanes);
        Reg::Div(x, x, total, all);
        Reg::StoreAlign(to + i * kLanes, x, all);
    }
}

extern "C" __global__ __vector__ void softmax(GM_ADDR from, GM_ADDR to, uint32_t rows, uint32_t n) {
    TPipe pipe;
    ForEachRow<float, float>(pipe, from, to, rows, n, 2, [&](auto y, auto x) {
        asc_vf_call<SoftmaxOfRow>(At(y), At(x), uint16_t(n / kLanes));
    });
}

// The first half of a row modulo its second half. The result has the divisor's sign, and is -1 if
// that is zero.
__simd_vf__ inline void ModuloOfRow(__ubuf__ int32_t *to, __ubuf__ int32_t *from, uint16_t steps) {
    Reg::MaskReg all = Reg::CreateMask<int32_t>(), is_inexact, is_mixed, is_defined;
    Reg::RegTensor<int32_t> x, y, rest, moved, none;
    Reg::Duplicate(none, -1);
    for (uint16_t i = 0; i < steps; i++) {
        Reg::LoadAlign(x, from + i * kLanes);
        Reg::LoadAlign(y, from + (steps + i) * kLanes);
        Reg::Div(rest, x, y, all);
        Reg::Mul(rest, rest, y, all);
        Reg::Sub(rest, x, rest, all);
        Reg::CompareScalar<int32_t, CMPMODE::NE>(is_inexact, rest, 0, all);
        Reg::Xor(x, rest, y, all);
        Reg::CompareScalar<int32_t, CMPMODE::LT>(is_mixed, x, 0, is_inexact);
        Reg::Add(moved, rest, y, all);
        Reg::Select(rest, moved, rest, is_mixed);
        Reg::CompareScalar<int32_t, CMPMODE::NE>(is_defined, y, 0, all);
        Reg::Select(rest, rest, none, is_defined);
        Reg::StoreAlign(to + i * kLanes, rest, all);
    }
}

// A row of the result is half as long, so its elements are passed as 16 bits.
extern "C" __global__ __vector__ void modulo(GM_ADDR from, GM_ADDR to, uint32_t rows, uint32_t n) {
    TPipe pipe;
    ForEachRow<int32_t, int16_t>(pipe, from, to, rows, n, 2, [&](auto y, auto x) {
        asc_vf_call<ModuloOfRow>((__ubuf__ int32_t *)At(y), At(x), uint16_t(n / 2 / kLanes));
    });
}
