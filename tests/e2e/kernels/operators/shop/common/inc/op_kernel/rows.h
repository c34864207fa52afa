#pragma once
#include "kernel_operator.h"

/* Moves a row through UB, and adds `addend` to it. */
template <typename T>
__aicore__ inline void copy_row(GM_ADDR to, GM_ADDR from, uint32_t length, float addend) {
    using namespace AscendC;
    GlobalTensor<T> source, target;
    source.SetGlobalBuffer((__gm__ T *)from);
    target.SetGlobalBuffer((__gm__ T *)to);
    LocalTensor<T> row(TPosition::VECCALC, 0, length);
    DataCopy(row, source, length);
    PipeBarrier<PIPE_ALL>();
    Adds(row, row, (T)addend, length);
    PipeBarrier<PIPE_ALL>();
    DataCopy(target, row, length);
    PipeBarrier<PIPE_ALL>();
}

#define KERNEL extern "C" __global__ __aicore__
