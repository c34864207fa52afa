// Reads an f16 matrix tile by tile into one place in UB or L1, with no waits between the copies.
#include "kernel_operator.h"

using namespace AscendC;

enum Sharing : uint32_t {
    kOwnRows,  // each block reads its own band of rows
    kInStep,   // each reads every band in the same order, past L2
    kStaggered // the same, each starting at its own band
};

struct SweepPlan {
    uint32_t rows, columns, tile_rows, tile_columns;
    uint32_t parts, passes; // each part of the columns is read this many times in a row
    uint32_t sharing;
};

template <bool to_l1>
__aicore__ inline void CopyTile(const SweepPlan &plan, GlobalTensor<half> from, uint32_t columns) {
    LocalTensor<half> to(to_l1 ? TPosition::A1 : TPosition::VECIN, 0,
                         plan.tile_rows * plan.tile_columns);
    uint16_t rows = plan.tile_rows;
    if constexpr (to_l1) {
        DataCopy(to, from, Nd2NzParams(1, rows, columns, 0, plan.columns, rows, 1, 0));
    } else {
        DataCopyExtParams bursts(rows, columns * sizeof(half),
                                 (plan.columns - columns) * sizeof(half), 0, 0);
        DataCopyPad(to, from, bursts, DataCopyPadExtParams<half>());
    }
}

template <bool to_l1>
__aicore__ inline void ReadBand(const SweepPlan &plan, GlobalTensor<half> matrix, uint32_t band,
                                uint32_t part) {
    uint32_t height = plan.rows / GetBlockNum(), width = plan.columns / plan.parts;
    for (uint32_t row = band * height; row < (band + 1) * height; row += plan.tile_rows)
        for (uint32_t done = 0; done < width; done += plan.tile_columns)
            CopyTile<to_l1>(plan, matrix[row * plan.columns + part * width + done],
                            width - done < plan.tile_columns ? width - done : plan.tile_columns);
}

template <bool to_l1> __aicore__ inline void Sweep(__gm__ half *data, const SweepPlan &plan) {
    GlobalTensor<half> matrix;
    matrix.SetGlobalBuffer(data);
    if (plan.sharing == kOwnRows) {
        for (uint32_t turn = 0; turn < plan.parts * plan.passes; turn++)
            ReadBand<to_l1>(plan, matrix, GetBlockIdx(), turn / plan.passes);
        return;
    }
    matrix.SetL2CacheHint(CacheMode::CACHE_MODE_DISABLE);
    uint32_t first = plan.sharing == kStaggered ? GetBlockIdx() : 0;
    for (uint32_t band = 0; band < GetBlockNum(); band++)
        ReadBand<to_l1>(plan, matrix, (first + band) % GetBlockNum(), 0);
}

extern "C" __global__ __vector__ void sweep_ub(__gm__ half *matrix, SweepPlan plan) {
    Sweep<false>(matrix, plan);
}

extern "C" __global__ __cube__ void sweep_l1(__gm__ half *matrix, SweepPlan plan) {
    Sweep<true>(matrix, plan);
}
