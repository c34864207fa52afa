// Work on whole rows with memory-based calls. Each block has `rows` of them.
#include "rows.h"

__aicore__ inline LocalTensor<float> Floats(TPipe &pipe, uint32_t count) {
    TBuf<TPosition::VECCALC> buffer;
    pipe.InitBuffer(buffer, count * sizeof(float));
    return buffer.Get<float>();
}

extern "C" __global__ __vector__ void softmax(GM_ADDR from, GM_ADDR to, uint32_t rows, uint32_t n) {
    TPipe pipe;
    LocalTensor<float> scratch = Floats(pipe, n), total = Floats(pipe, 8);
    ForEachRow<float, float>(pipe, from, to, rows, n, 2, [&](auto y, auto x) {
        ReduceMax(total, x, scratch, n);
        Adds(x, x, -total.GetValue(0), n);
        PipeBarrier<PIPE_V>();
        Exp(y, x, n);
        ReduceSum(total, y, scratch, n);
        Muls(y, y, 1 / total.GetValue(0), n);
    });
}

#if __NPU_ARCH__ == 3510
// RMS norm of f16, weighted, and then scaled and shifted into i8.
extern "C" __global__ __vector__ void norm(GM_ADDR from, GM_ADDR to, uint32_t rows, uint32_t n) {
    TPipe pipe;
    LocalTensor<float> weights = Floats(pipe, n), wide = Floats(pipe, n), work = Floats(pipe, n);
    LocalTensor<float> total = Floats(pipe, 8);
    LocalTensor<half> narrow = work.ReinterpretCast<half>();
    Duplicate(weights, 1.0F, n);
    ForEachRow<half, int8_t>(pipe, from, to, rows, n, 1, [&](auto y, auto x) {
        Cast(wide, x, RoundMode::CAST_NONE, n);
        Mul(work, wide, wide, n);
        ReduceSum(total, work, work, n);
        Duplicate(work, total, n);
        Muls(work, work, 1.0F / n, n);
        Adds(work, work, 1e-6F, n);
        Sqrt(work, work, n);
        Div(wide, wide, work, n);
        Mul(work, wide, weights, n);
        Muls(work, work, 16.0F, n);
        Adds(work, work, 1.0F, n);
        Cast(narrow, work, RoundMode::CAST_RINT, n);
        Cast(y, narrow, RoundMode::CAST_RINT, n);
    });
}
#endif

#if __NPU_ARCH__ == 2201
// Sorts 1024 floats with their indices, by runs of 32, 128 and 512, and parts values from indices.
extern "C" __global__ __vector__ void sort(GM_ADDR from, GM_ADDR to, uint32_t rows, uint32_t n) {
    constexpr uint32_t kRun = 32, kLanes = 64;
    TPipe pipe;
    LocalTensor<float> here = Floats(pipe, 2 * n), there = Floats(pipe, 2 * n);
    LocalTensor<uint32_t> indices = Floats(pipe, n).ReinterpretCast<uint32_t>();
    CreateVecIndex(indices.ReinterpretCast<int32_t>(), 0, n);
    ForEachRow<float, float>(pipe, from, to, rows, n, 2, [&](auto y, auto x) {
        Sort32(here, x, indices, n / kRun);
        for (uint16_t run = kRun; run < n; run *= 4) {
            bool is_last = 4 * run > n;
            uint16_t lengths[] = {run, run, run, run};
            uint32_t step = 2 * run;
            MrgSort(there,
                    {here, here[step], here[is_last ? 0 : 2 * step], here[is_last ? 0 : 3 * step]},
                    MrgSort4Info(lengths, false, is_last ? 3 : 15, is_last ? 1 : n / run / 4));
            DataCopy(here, there, 2 * n);
        }
        // GatherMask would make the scalar unit wait for a count.
        auto *pairs = (__ubuf__ uint32_t *)here.GetPhyAddr();
        vreducev2((__ubuf__ uint32_t *)y.GetPhyAddr(), pairs, pairs, 2 * n / kLanes, 1, 1, 8, 0);
        vreducev2((__ubuf__ uint32_t *)there.GetPhyAddr(), pairs, pairs, 2 * n / kLanes, 1, 2, 8,
                  0);
    });
}
#endif
