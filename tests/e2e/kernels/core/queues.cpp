/* Allocators and queues. The kernels copy x to y; what they learn on the way they print. */
#include "kernel_operator.h"

using namespace AscendC;

constexpr uint32_t kTile = 64, kTiles = 12;

struct Ends {
    __aicore__ Ends(GM_ADDR input, GM_ADDR output) {
        x.SetGlobalBuffer((__gm__ int32_t *)input, kTile * kTiles);
        y.SetGlobalBuffer((__gm__ int32_t *)output, kTile * kTiles);
    }
    GlobalTensor<int32_t> x, y;
};

template <typename In, typename Out>
__aicore__ void Relay(const Ends &ends, uint32_t tile, In &in, Out &out) {
    LocalTensor<int32_t> loaded = in.template AllocTensor<int32_t>();
    DataCopy(loaded, ends.x[tile * kTile], kTile);
    in.template EnQue(loaded);
    loaded = in.template DeQue<int32_t>();
    LocalTensor<int32_t> result = out.template AllocTensor<int32_t>();
    DataCopy(result, loaded, kTile);
    out.EnQue(result);
    in.FreeTensor(loaded);
    result = out.template DeQue<int32_t>();
    DataCopy(ends.y[tile * kTile], result, kTile);
    out.FreeTensor(result);
}

extern "C" __global__ __vector__ void double_buffered(GM_ADDR input, GM_ADDR output) {
    Ends ends(input, output);
    TPipe pipe;
    TQue<QuePosition::VECIN, 1> in;
    TQue<QuePosition::VECOUT, 1> out;
    pipe.InitBuffer(in, 2, kTile * sizeof(int32_t));
    pipe.InitBuffer(out, 2, kTile * sizeof(int32_t));
    for (uint32_t tile = 0; tile < kTiles; tile++)
        Relay(ends, tile, in, out);
    printf("next ids: %d %d\n", pipe.FetchEventID(HardEvent::V_MTE2),
           GetTPipePtr()->FetchEventID<HardEvent::MTE2_V>());
    in.FreeAllEvent();
    TEventID first = pipe.AllocEventID<HardEvent::V_MTE2>();
    TEventID second = pipe.AllocEventID<HardEvent::V_MTE2>();
    pipe.ReleaseEventID<HardEvent::V_MTE2>(first);
    printf("allocated: %d %d %d\n", first, second, pipe.FetchEventID(HardEvent::V_MTE2));
}

/* One buffer goes from MTE2 to MTE3, two tiles ahead. */
extern "C" __global__ __vector__ void bound(GM_ADDR input, GM_ADDR output) {
    Ends ends(input, output);
    TPipe pipe;
    TQueBind<TPosition::VECIN, TPosition::VECOUT, 2> queue;
    pipe.InitBuffer(queue, 3, kTile * sizeof(int32_t));
    for (uint32_t tile = 0; tile < kTiles || queue.HasTensorInQue();) {
        for (; tile < kTiles && queue.VacantInQue(); tile++) {
            LocalTensor<int32_t> tensor = queue.AllocTensor<int32_t>();
            tensor.SetUserTag(tile);
            DataCopy(tensor, ends.x[tile * kTile], kTile);
            queue.EnQue(tensor);
        }
        LocalTensor<int32_t> tensor = queue.DeQue<int32_t>();
        DataCopy(ends.y[tensor.GetUserTag() * kTile], tensor, tensor.GetSize());
        queue.FreeTensor(tensor);
    }
}

/* Each buffer holds an event id while it is in the queue. */
extern "C" __global__ __vector__ void all_at_once(GM_ADDR input, GM_ADDR output) {
    Ends ends(input, output);
    TPipe pipe;
    TQueBind<TPosition::VECIN, TPosition::VECOUT, kTiles> queue;
    pipe.InitBuffer(queue, kTiles, kTile * sizeof(int32_t));
    for (uint32_t tile = 0; tile < kTiles; tile++) {
        LocalTensor<int32_t> tensor = queue.AllocTensor<int32_t>();
        DataCopy(tensor, ends.x[tile * kTile], kTile);
        queue.EnQue(tensor);
    }
    for (uint32_t tile = 0; tile < kTiles; tile++) {
        LocalTensor<int32_t> tensor = queue.DeQue<int32_t>();
        DataCopy(ends.y[tile * kTile], tensor, kTile);
        queue.FreeTensor(tensor);
    }
}

/* Two pools take turns in one place, and then the pipe starts afresh. */
extern "C" __global__ __vector__ void pooled(GM_ADDR input, GM_ADDR output) {
    Ends ends(input, output);
    TPipe pipe;
    TBuf<TPosition::VECCALC> spare;
    TBufPool<TPosition::VECCALC> pools[2];
    TQue<TPosition::VECIN, 1> in;
    TQue<TPosition::VECOUT, 1> out;
    pipe.InitBuffer(spare, 70);
    pipe.InitBufPool(pools[0], 1024);
    pipe.InitBufPool(pools[1], 512, pools[0]);
    for (uint32_t tile = 0; tile < kTiles - 1; tile++) {
        pools[tile % 2].InitBuffer(in, 1, kTile * sizeof(int32_t));
        pools[tile % 2].InitBuffer(out, 1, kTile * sizeof(int32_t));
        Relay(ends, tile, in, out);
        pools[tile % 2].Reset();
    }
    LocalTensor<half> part = spare.GetWithOffset<half>(8, 32), rest;
    PopStackBuffer<half, TPosition::LCM>(rest);
    printf("spare: %u %u %u\n", spare.Get<float>().GetSize(), part.GetPhyAddr(), part.GetLength());
    printf("rest: %u %d\n", rest.GetPhyAddr(), rest.GetLength() + 1120 == GetRuntimeUBSize());
    pipe.Reset();
    pipe.InitBuffer(in, 1, kTile * sizeof(int32_t));
    pipe.InitBuffer(out, 1, kTile * sizeof(int32_t));
    Relay(ends, kTiles - 1, in, out);
    pipe.Destroy();
}

/* Only automatic synchronisation orders the element accesses against the copies. */
extern "C" __global__ __vector__ void by_element(GM_ADDR input, GM_ADDR output) {
    InitSocState();
    Ends ends(input, output);
    LocalMemAllocator<Hardware::UB> allocator;
    LocalTensor<int32_t> from = allocator.Alloc<int32_t, kTile>();
    LocalTensor<int32_t> to = allocator.Alloc<TPosition::VECOUT, int32_t>(kTile);
    for (uint32_t tile = 0; tile < kTiles; tile++) {
        DataCopy(from, ends.x[tile * kTile], kTile);
        for (uint32_t i = 0; i < kTile; i++) {
            if (tile % 2)
                to.SetValue(i, from.GetValue(i));
            else
                to(i) = from(i);
        }
        DataCopy(ends.y[tile * kTile], to, kTile);
    }
}

/* An array that is declared after the pipe has started must not share UB with its buffers. */
extern "C" __global__ __vector__ void beside_an_array(GM_ADDR input, GM_ADDR output) {
    Ends ends(input, output);
    TPipe pipe;
    TQue<TPosition::VECIN, 1> in;
    TQue<TPosition::VECOUT, 1> out;
    pipe.InitBuffer(in, 1, kTile * sizeof(int32_t));
    __ubuf__ int32_t tiles[kTiles];
    pipe.InitBuffer(out, 1, kTile * sizeof(int32_t));
    for (uint32_t i = 0; i < kTiles; i++)
        tiles[i] = kTiles - 1 - i;
    for (uint32_t i = 0; i < kTiles; i++)
        Relay(ends, tiles[i], in, out);
    LocalTensor<int32_t> rest;
    PopStackBuffer<int32_t, TPosition::LCM>(rest);
    printf("taken: %u\n", GetRuntimeUBSize() - rest.GetLength());
}

extern "C" __global__ __vector__ void filled(GM_ADDR output) {
    TPipe pipe;
    GlobalTensor<uint8_t> y;
    y.SetGlobalBuffer(output);
    InitGlobalMemory(y, 70001, 3);
    InitOutput<int16_t>(y[70002].ReinterpretCast<int16_t>(), 3);
    Fill(y[70008].ReinterpretCast<int64_t>(), 2, 5);
}

/* The kernel sets its own flags, in all three ways. */
extern "C" __global__ __vector__ void flagged(GM_ADDR input, GM_ADDR output) {
    Ends ends(input, output);
    LocalTensor<int32_t> from(TPosition::VECIN, 0, 2 * kTile), to = from[kTile];
    from.SetBufferLen(kTile * sizeof(int32_t));
    TQueSync<PIPE_V, PIPE_MTE3> moved;
    int64_t start = GetSystemCycle();
    icache_preload(1);
    for (uint32_t tile = 0; tile < CeilDiv(ends.x.GetSize(), kTile); tile++) {
        DataCopy(from, ends.x[tile * kTile], from.GetSize());
        SetFlag<HardEvent::MTE2_V>(EVENT_ID0);
        WaitFlag<HardEvent::MTE2_V>(EVENT_ID0);
        DataCopy(to, from, kTile);
        moved.SetFlag(1);
        moved.WaitFlag(1);
        DataCopy(ends.y[tile * kTile], to, kTile);
        set_flag(PIPE_MTE3, PIPE_MTE2, EVENT_ID2);
        wait_flag(PIPE_MTE3, PIPE_MTE2, EVENT_ID2);
    }
    PipeBarrier<PIPE_ALL>();
    printf("time passed: %d\n", GetSystemCycle() > start);
}

/* Padding is asked for but given no value, and then stored. */
extern "C" __global__ __vector__ void unset_padding(GM_ADDR input, GM_ADDR output) {
    Ends ends(input, output);
    LocalTensor<int32_t> local(TPosition::VECIN, 0, 8);
    DataCopyPad(local, ends.x, {1, 20, 0, 0, 0}, {false, 0, 3, 0});
    PipeBarrier<PIPE_ALL>();
    DataCopy(ends.y, local, 8);
}

/* A mistake, chosen by x[0]. */
extern "C" __global__ __vector__ void mistaken(GM_ADDR input, GM_ADDR output) {
    Ends ends(input, output);
    TPipe pipe;
    TQue<TPosition::VECIN, 1> queue;
    int32_t mistake = ends.x.GetValue(0);
    pipe.InitBuffer(queue, mistake == 0 ? 200 : 1, 2048);
    LocalTensor<float> tensor = queue.AllocTensor<float>();
    if (mistake == 8) {
        queue.EnQue(tensor);
        queue.DeQue<float>();
        ascendc_assert(queue.DeQue<float>().GetPhyAddr() == tensor.GetPhyAddr());
        return;
    }
    if (mistake == 1)
        queue.AllocTensor<float>();
    if (mistake == 2)
        queue.DeQue<float>();
    ascendc_assert(mistake != 3, "mistake %d\n", mistake);
    if (mistake == 4)
        Trap();
    if (mistake == 5)
        trap();
    if (mistake == 7)
        DataCopy(LocalTensor<int32_t>(TPosition::VECIN, 0, kTile), ends.x, Dn2NzParams());
    ends.y.SetGlobalBuffer((__gm__ int32_t *)output);
    printf("size %u\n", ends.y.GetSize());
}
