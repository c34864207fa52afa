/* Bugs that need the newer architecture. See scenario.h. */
#include "scenario.h"

__simd_vf__ void number_rows(__ubuf__ int32_t *to, uint16_t rows) {
    Reg::RegTensor<int32_t> numbers;
    Reg::MaskReg all = Reg::CreateMask<int32_t, Reg::MaskPattern::ALL>();
    for (uint16_t row = 0; row < rows; row++) {
        Reg::Duplicate(numbers, int32_t(row));
        Reg::StoreAlign(to + row * 64, numbers, all); /* function_past_tensor other */
    }
}

SCENARIO(function_past_tensor) {
    TPipe pipe;
    TBuf<TPosition::VECCALC> first, second;
    pipe.InitBuffer(first, 1024);
    pipe.InitBuffer(second, kBytes);
    DataCopy(second.Get<int32_t>(), x, kWords);
    PipeBarrier<PIPE_ALL>();
    number_rows(raw(first.Get<int32_t>()), mended ? 4 : 5);
    PipeBarrier<PIPE_ALL>();
    DataCopy(y, second.Get<int32_t>(), kWords); /* function_past_tensor */
}

/* A replay holds the atomic update back, and has to let it go again. */
SCENARIO(count_read_early) {
    if (GetBlockIdx() == 0) {
        Duplicate(local(0), 0, kWords);
        PipeBarrier<PIPE_ALL>();
        DataCopy(y, local(0), kWords);
    }
    SyncAll();
    AtomicAdd(const_cast<__gm__ int32_t *>(y.GetPhyAddr()), 1); /* count_read_early other */
    if (mended)
        SyncAll();
    if (GetBlockIdx() == 0) {
        fence<HardEvent::S_MTE2>();
        DataCopy(local(0), y, 8); /* count_read_early */
        PipeBarrier<PIPE_ALL>();
        DataCopy(y[kTile], local(0), 8);
    }
}

SCENARIO(float_sums_unordered) {
    GlobalTensor<float> sums;
    sums.SetGlobalBuffer((__gm__ float *)y.GetPhyAddr());
    Duplicate(local(0), 0, kWords);
    PipeBarrier<PIPE_ALL>();
    DataCopy(y, local(0), kWords);
    PipeBarrier<PIPE_ALL>();
    SetAtomicAdd<float>();
    for (int row = 0; row < 3; row++) {
        DataCopy(sums, local(0).ReinterpretCast<float>(), 8); /* float_sums_unordered */
        if (mended)
            PipeBarrier<PIPE_MTE3>();
    }
    SetAtomicNone();
}
