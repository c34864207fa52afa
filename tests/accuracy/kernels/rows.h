// Streams rows from GM through UB and back.
#pragma once

#include "kernel_operator.h"

using namespace AscendC;

// Runs `work` on each row. A row's input is fetched once its buffer is free.
template <typename In, typename Out, typename Work>
__aicore__ inline void ForEachRow(TPipe &pipe, GM_ADDR from, GM_ADDR to, uint32_t rows,
                                  uint32_t length, uint8_t buffers, Work work) {
    TQue<TPosition::VECIN, 1> inputs;
    TQue<TPosition::VECOUT, 1> outputs;
    pipe.InitBuffer(inputs, buffers, length * sizeof(In));
    pipe.InitBuffer(outputs, buffers, length * sizeof(Out));
    GlobalTensor<In> x_all;
    GlobalTensor<Out> y_all;
    x_all.SetGlobalBuffer((__gm__ In *)from + GetBlockIdx() * rows * length);
    y_all.SetGlobalBuffer((__gm__ Out *)to + GetBlockIdx() * rows * length);
    for (uint32_t at = 0; at < rows * length; at += length) {
        LocalTensor<In> x = inputs.AllocTensor<In>();
        DataCopy(x, x_all[at], length);
        inputs.EnQue(x);
        x = inputs.DeQue<In>();
        LocalTensor<Out> y = outputs.AllocTensor<Out>();
        work(y, x);
        inputs.FreeTensor(x);
        outputs.EnQue(y);
        y = outputs.DeQue<Out>();
        DataCopy(y_all[at], y, length);
        outputs.FreeTensor(y);
    }
}
