// z = x + y in f16, with whole rows of 8192 elements shared among the blocks.
#include "kernel_operator.h"

using namespace AscendC;

struct AddPlan {
    uint32_t rows, tile, buffers, bypass, by_element;
    uint32_t y_at, z_at, second_at, second_z_at; // in UB, in bytes
};

constexpr uint32_t kRow = 8192;

__aicore__ inline LocalTensor<half> TileAt(uint32_t address, const AddPlan &plan) {
    return LocalTensor<half>(TPosition::VECCALC, address, plan.tile);
}

__aicore__ inline void AddTile(const AddPlan &plan, GlobalTensor<half> x, GlobalTensor<half> y,
                               GlobalTensor<half> z, uint32_t count, int32_t turn) {
    LocalTensor<half> a = TileAt(turn * plan.second_at, plan);
    LocalTensor<half> b = TileAt(turn * plan.second_at + plan.y_at, plan);
    LocalTensor<half> sum = TileAt(turn ? plan.second_z_at : plan.z_at, plan);
    WaitFlag<HardEvent::V_MTE2>(turn);
    DataCopy(a, x, count);
    DataCopy(b, y, count);
    SetFlag<HardEvent::MTE2_V>(turn);
    WaitFlag<HardEvent::MTE2_V>(turn);
    WaitFlag<HardEvent::MTE3_V>(turn);
    if (plan.by_element) {
        for (uint32_t i = 0; i < count; i++)
            sum.SetValue(i, half(float(a.GetValue(i)) + float(b.GetValue(i))));
    } else {
        Add(sum, a, b, count);
    }
    SetFlag<HardEvent::V_MTE2>(turn);
    SetFlag<HardEvent::V_MTE3>(turn);
    WaitFlag<HardEvent::V_MTE3>(turn);
    DataCopy(z, sum, count);
    SetFlag<HardEvent::MTE3_V>(turn);
}

extern "C" __global__ __vector__ void add(__gm__ half *x_data, __gm__ half *y_data,
                                          __gm__ half *z_data, AddPlan plan) {
    GlobalTensor<half> x, y, z;
    x.SetGlobalBuffer(x_data);
    y.SetGlobalBuffer(y_data);
    z.SetGlobalBuffer(z_data);
    if (plan.bypass) {
        x.SetL2CacheHint(CacheMode::CACHE_MODE_DISABLE);
        y.SetL2CacheHint(CacheMode::CACHE_MODE_DISABLE);
    }
    uint32_t at = plan.rows * GetBlockIdx() / GetBlockNum() * kRow;
    uint32_t end = plan.rows * (GetBlockIdx() + 1) / GetBlockNum() * kRow;
    for (int32_t turn = 0; turn < plan.buffers; turn++) {
        SetFlag<HardEvent::V_MTE2>(turn);
        SetFlag<HardEvent::MTE3_V>(turn);
    }
    for (int32_t turn = 0; at < end; at += plan.tile, turn ^= plan.buffers - 1)
        AddTile(plan, x[at], y[at], z[at], end - at < plan.tile ? end - at : plan.tile, turn);
    for (int32_t turn = 0; turn < plan.buffers; turn++) {
        WaitFlag<HardEvent::V_MTE2>(turn);
        WaitFlag<HardEvent::MTE3_V>(turn);
    }
}
