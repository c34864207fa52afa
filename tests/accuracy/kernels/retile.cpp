// Turns a matrix of f16 from ND into NZ, through two pairs of buffers in UB. The blocks form a grid
// with eight columns. `pitch` is the distance between a tile's columns of fractals, in 32 bytes.
#include "kernel_operator.h"

using namespace AscendC;

constexpr uint32_t kSide = 8192, kRows = 144, kColumns = 128, kBlock = 16, kAcross = 8;
constexpr uint32_t kStrips = (kSide + kRows - 1) / kRows, kBlocksInRow = kColumns / kBlock;

extern "C" __global__ __vector__ void retile(__gm__ half *from, __gm__ half *to, uint32_t pitch) {
    TPipe pipe;
    TQue<TPosition::VECIN, 1> inputs;
    TQue<TPosition::VECOUT, 1> outputs;
    pipe.InitBuffer(inputs, 2, kRows * kColumns * sizeof(half));
    pipe.InitBuffer(outputs, 2, pitch * kColumns * sizeof(half));
    GlobalTensor<half> nd_all, nz_all;
    nd_all.SetGlobalBuffer(from);
    nz_all.SetGlobalBuffer(to);
    uint32_t down = GetBlockNum() / kAcross, place = GetBlockIdx() / kAcross;
    uint32_t left = GetBlockIdx() % kAcross * (kSide / kAcross);
    for (uint32_t strip = kStrips * place / down; strip < kStrips * (place + 1) / down; strip++) {
        uint32_t top = strip * kRows, rows = Std::min(kRows, kSide - top);
        for (uint32_t column = left; column < left + kSide / kAcross; column += kColumns) {
            LocalTensor<half> nd = inputs.AllocTensor<half>();
            DataCopy(nd, nd_all[top * kSide + column],
                     DataCopyParams(rows, kBlocksInRow, (kSide - kColumns) / kBlock, 0));
            inputs.EnQue(nd);
            nd = inputs.DeQue<half>();
            LocalTensor<half> nz = outputs.AllocTensor<half>();
            Copy(nz, nd, uint64_t(kColumns), rows, CopyRepeatParams(pitch, 1, 1, kBlocksInRow));
            inputs.FreeTensor(nd);
            outputs.EnQue(nz);
            nz = outputs.DeQue<half>();
            DataCopy(nz_all[column * kSide + top * kBlock], nz,
                     DataCopyParams(kBlocksInRow, rows, pitch - rows, kSide - rows));
            outputs.FreeTensor(nz);
        }
    }
}
