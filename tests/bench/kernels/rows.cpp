/* Kernels as first drafts are written: one short row at a time, through queues. */
#include "kernel_operator.h"

using namespace AscendC;

constexpr uint32_t kWidth = 256;

template <typename Compute>
__aicore__ inline void EachRow(__gm__ float *x, __gm__ float *y, uint32_t rows, Compute compute) {
    GlobalTensor<float> from, to;
    from.SetGlobalBuffer(x);
    to.SetGlobalBuffer(y);
    TPipe pipe;
    TQue<TPosition::VECIN, 2> inputs;
    TQue<TPosition::VECOUT, 2> outputs;
    TBuf<TPosition::VECCALC> spare;
    pipe.InitBuffer(inputs, 2, kWidth * sizeof(float));
    pipe.InitBuffer(outputs, 2, kWidth * sizeof(float));
    pipe.InitBuffer(spare, kWidth * sizeof(float));
    for (uint64_t row = GetBlockIdx(); row < rows; row += GetBlockNum()) {
        LocalTensor<float> in = inputs.AllocTensor<float>();
        DataCopy(in, from[row * kWidth], kWidth);
        inputs.EnQue(in);
        in = inputs.DeQue<float>();
        LocalTensor<float> out = outputs.AllocTensor<float>();
        compute(out, in, spare.Get<float>());
        inputs.FreeTensor(in);
        outputs.EnQue(out);
        out = outputs.DeQue<float>();
        DataCopy(to[row * kWidth], out, kWidth);
        outputs.FreeTensor(out);
    }
}

using Row = const LocalTensor<float> &;

__global__ __vector__ void swish(__gm__ float *x, __gm__ float *y, uint32_t rows) {
    EachRow(x, y, rows, [](Row out, Row in, Row spare) {
        Muls(spare, in, -1.0F, kWidth);
        Exp(spare, spare, kWidth);
        Adds(spare, spare, 1.0F, kWidth);
        Div(out, in, spare, kWidth);
    });
}

__global__ __vector__ void softmax(__gm__ float *x, __gm__ float *y, uint32_t rows) {
    EachRow(x, y, rows, [](Row out, Row in, Row spare) {
        ReduceMax(out, in, spare, kWidth);
        Adds(in, in, -out.GetValue(0), kWidth);
        Exp(in, in, kWidth);
        ReduceSum(out, in, spare, kWidth);
        Muls(out, in, 1 / out.GetValue(0), kWidth);
    });
}

__global__ __vector__ void norm(__gm__ float *x, __gm__ float *y, uint32_t rows) {
    EachRow(x, y, rows, [](Row out, Row in, Row spare) {
        Mul(out, in, in, kWidth);
        ReduceSum(out, out, spare, kWidth);
        Muls(out, in, 1 / sqrt(out.GetValue(0) / kWidth + 1e-6F), kWidth);
    });
}

/* Rounds each row to steps of 1/127 of its largest magnitude. */
__global__ __vector__ void quantise(__gm__ float *x, __gm__ float *y, uint32_t rows) {
    EachRow(x, y, rows, [](Row out, Row in, Row spare) {
        LocalTensor<int32_t> levels = spare.ReinterpretCast<int32_t>();
        Abs(out, in, kWidth);
        ReduceMax(out, out, spare, kWidth);
        float step = out.GetValue(0) / 127;
        Muls(in, in, 1 / step, kWidth);
        Cast(levels, in, RoundMode::CAST_RINT, kWidth);
        Cast(out, levels, RoundMode::CAST_NONE, kWidth);
        Muls(out, out, step, kWidth);
    });
}

__global__ __vector__ void running_sum(__gm__ float *x, __gm__ float *y, uint32_t rows) {
    EachRow(x, y, rows, [](Row out, Row in, Row) {
        float sum = 0;
        for (uint32_t i = 0; i < kWidth; i++)
            out.SetValue(i, sum += in.GetValue(i));
    });
}
