// Calls one vector function many times, to probe UB's banks and the register engine.
#include "kernel_operator.h"

using namespace AscendC;

constexpr uint32_t kLanes = 64;
constexpr auto kBlocks = Reg::DataCopyMode::DATA_BLOCK_COPY;

enum Probe : uint32_t { kAddInPairs, kAddSingly, kChain, kGather, kAliasedGather, kStrided };

struct BankPlan {
    uint32_t probe, calls, src0, src1, dst;
    uint32_t load_stride, store_stride; // in blocks
    uint32_t load_step, store_step;     // in elements
};

// Unrolling works on that many equal parts of the buffers side by side.
template <int parts>
__simd_vf__ inline void AddRegisters(__ubuf__ float *a, __ubuf__ float *b, __ubuf__ float *sums) {
    constexpr uint16_t kSteps = 64 / parts;
    Reg::MaskReg all = Reg::CreateMask<float>();
    Reg::RegTensor<float> x[parts], y;
    for (uint16_t i = 0; i < kSteps; i++) {
        for (int part = 0; part < parts; part++) {
            Reg::LoadAlign(x[part], a + (part * kSteps + i) * kLanes);
            Reg::LoadAlign(y, b + (part * kSteps + i) * kLanes);
            Reg::Add(x[part], x[part], y, all);
        }
        for (int part = 0; part < parts; part++)
            Reg::StoreAlign(sums + (part * kSteps + i) * kLanes, x[part], all);
    }
}

__simd_vf__ inline void AddInChains(__ubuf__ float *from, __ubuf__ float *to) {
    Reg::MaskReg all = Reg::CreateMask<float>();
    Reg::RegTensor<float> x;
    for (uint16_t i = 0; i < 64; i++) {
        Reg::LoadAlign(x, from + i * kLanes);
        for (uint16_t link = 0; link < 1000; link++)
            Reg::Adds(x, x, 1.0F, all);
        Reg::StoreAlign(to + i * kLanes, x, all);
    }
}

__simd_vf__ inline void GatherAndScatter(__ubuf__ uint32_t *indices, __ubuf__ float *from,
                                         __ubuf__ float *to) {
    Reg::MaskReg all = Reg::CreateMask<float>();
    Reg::RegTensor<uint32_t> index;
    Reg::RegTensor<float> x;
    for (uint16_t i = 0; i < 4; i++) {
        Reg::LoadAlign(index, indices + i * kLanes);
        Reg::Gather(x, from, index, all);
        Reg::Adds(x, x, 1.0F, all);
        Reg::Scatter(to, x, index, all);
    }
}

__simd_vf__ inline void MoveBlocks(__ubuf__ float *from, __ubuf__ float *to, BankPlan plan) {
    Reg::MaskReg all = Reg::CreateMask<float>();
    Reg::RegTensor<float> x;
    for (uint16_t i = 0; i < 8; i++) {
        Reg::LoadAlign<float, kBlocks>(x, from + i * plan.load_step, plan.load_stride, all);
        Reg::Adds(x, x, 1.0F, all);
        Reg::StoreAlign<float, kBlocks>(to + i * plan.store_step, x, plan.store_stride, all);
    }
}

extern "C" __global__ __vector__ void banks(BankPlan plan) {
    auto *src0 = (__ubuf__ float *)uint64_t(plan.src0);
    auto *src1 = (__ubuf__ float *)uint64_t(plan.src1);
    auto *dst = (__ubuf__ float *)uint64_t(plan.dst);
    auto *indices = (__ubuf__ uint32_t *)src0;
    for (uint32_t i = 0; i < 4 * kLanes; i++)
        indices[i] = plan.probe == kAliasedGather ? i % 2 * 128 : i;
    for (uint32_t call = 0; call < plan.calls; call++) {
        if (plan.probe == kAddInPairs)
            asc_vf_call<AddRegisters<2>>(src0, src1, dst);
        else if (plan.probe == kAddSingly)
            asc_vf_call<AddRegisters<1>>(src0, src1, dst);
        else if (plan.probe == kChain)
            asc_vf_call<AddInChains>(src0, dst);
        else if (plan.probe == kStrided)
            asc_vf_call<MoveBlocks>(src0, dst, plan);
        else
            asc_vf_call<GatherAndScatter>(indices, src1, dst);
    }
}
