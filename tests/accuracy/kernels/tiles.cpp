// Short f16 kernels as a beginner writes them: queues of two buffers, and a plan that is read
// from GM. Each block has `share` pieces, and the last has what is left.
#include "kernel_operator.h"

using namespace AscendC;

constexpr uint32_t kTile = 8192, kRow = 256, kSumRow = 384;

struct Plan {
    uint32_t pieces, share;
};

template <TPosition position> class Stream {
public:
    __aicore__ Stream(TPipe &pipe, __gm__ half *data, uint32_t length) : length_(length) {
        pipe.InitBuffer(queue_, 2, length * sizeof(half));
        all_.SetGlobalBuffer(data);
    }

    __aicore__ void Fetch(uint32_t piece) {
        LocalTensor<half> to = Fresh();
        DataCopyPad(to, all_[piece * length_], Burst(), DataCopyPadExtParams<half>());
        queue_.EnQue(to);
    }

    __aicore__ void Store(uint32_t piece, LocalTensor<half> result) {
        queue_.EnQue(result);
        result = Take();
        DataCopyPad(all_[piece * length_], result, Burst());
        Free(result);
    }

    __aicore__ LocalTensor<half> Fresh() { return queue_.template AllocTensor<half>(); }
    __aicore__ LocalTensor<half> Take() { return queue_.template DeQue<half>(); }
    __aicore__ void Free(LocalTensor<half> tensor) { queue_.FreeTensor(tensor); }

private:
    __aicore__ DataCopyExtParams Burst() const {
        return DataCopyExtParams(1, length_ * sizeof(half), 0, 0, 0);
    }

    TQue<position, 1> queue_;
    GlobalTensor<half> all_;
    uint32_t length_;
};

using Input = Stream<TPosition::VECIN>;
using Output = Stream<TPosition::VECOUT>;

template <typename Work> __aicore__ inline void ForEachPiece(__gm__ Plan *plan, Work work) {
    uint32_t first = GetBlockIdx() * plan->share;
    uint32_t end = Std::min(first + plan->share, uint32_t(plan->pieces));
    for (uint32_t piece = first; piece < end; piece++)
        work(piece);
}

#define ANY_INPUT [[maybe_unused]] __gm__ half *
#define TILES_KERNEL(name)                                                               \
    extern "C" __global__ __vector__ void name(__gm__ half *a, ANY_INPUT b, ANY_INPUT c, \
                                               ANY_INPUT d, __gm__ half *result,         \
                                               __gm__ Plan *plan)

TILES_KERNEL(relu) {
    TPipe pipe;
    Input in(pipe, a, kTile);
    Output out(pipe, result, kTile);
    ForEachPiece(plan, [&](uint32_t piece) {
        in.Fetch(piece);
        LocalTensor<half> x = in.Take(), y = out.Fresh();
        Relu(y, x, kTile);
        in.Free(x);
        out.Store(piece, y);
    });
}

TILES_KERNEL(add) {
    TPipe pipe;
    Input in[] = {{pipe, a, kTile}, {pipe, b, kTile}, {pipe, c, kTile}, {pipe, d, kTile}};
    Output out(pipe, result, kTile);
    ForEachPiece(plan, [&](uint32_t piece) {
        for (Input &each : in)
            each.Fetch(piece);
        LocalTensor<half> x[] = {in[0].Take(), in[1].Take(), in[2].Take(), in[3].Take()};
        LocalTensor<half> y = out.Fresh();
        Add(y, x[0], x[1], kTile);
        Add(y, y, x[2], kTile);
        Add(y, y, x[3], kTile);
        for (int i = 0; i < 4; i++)
            in[i].Free(x[i]);
        out.Store(piece, y);
    });
}

// Each row of `a` is divided by its own element of `b`.
TILES_KERNEL(divide) {
    TPipe pipe;
    Input in(pipe, a, kTile), divisors(pipe, b, kTile / kRow);
    Output out(pipe, result, kTile);
    ForEachPiece(plan, [&](uint32_t piece) {
        in.Fetch(piece);
        divisors.Fetch(piece);
        LocalTensor<half> x = in.Take(), by = divisors.Take(), y = out.Fresh();
        for (uint32_t at = 0; at < kTile; at += kRow) {
            Duplicate(y[at], by.GetValue(at / kRow), kRow);
            Div(y[at], x[at], y[at], kRow);
        }
        in.Free(x);
        divisors.Free(by);
        out.Store(piece, y);
    });
}

// A piece is one row, whose sum is stored by itself.
TILES_KERNEL(sum) {
    TPipe pipe;
    Input in(pipe, a, kSumRow);
    Output out(pipe, result, 1);
    TBuf<TPosition::VECCALC> scratch;
    pipe.InitBuffer(scratch, kSumRow * sizeof(half));
    ForEachPiece(plan, [&](uint32_t piece) {
        in.Fetch(piece);
        LocalTensor<half> x = in.Take(), y = out.Fresh();
        ReduceSum(y, x, scratch.Get<half>(), kSumRow);
        in.Free(x);
        out.Store(piece, y);
    });
}

// The scalar unit interleaves `a` and `b`, four elements of each at a time.
TILES_KERNEL(interleave) {
    constexpr uint32_t kGroup = 4;
    TPipe pipe;
    Input evens(pipe, a, kTile), odds(pipe, b, kTile);
    Output out(pipe, result, 2 * kTile);
    ForEachPiece(plan, [&](uint32_t piece) {
        evens.Fetch(piece);
        odds.Fetch(piece);
        LocalTensor<half> x = evens.Take(), y = odds.Take(), z = out.Fresh();
        LocalTensor<uint16_t> low = x.ReinterpretCast<uint16_t>();
        LocalTensor<uint16_t> high = y.ReinterpretCast<uint16_t>();
        LocalTensor<uint32_t> pairs = z.ReinterpretCast<uint32_t>();
        for (uint32_t at = 0; at < kTile; at += kGroup) {
            uint32_t words[kGroup];
            for (uint32_t i = 0; i < kGroup; i++)
                words[i] = low.GetValue(at + i) | uint32_t(high.GetValue(at + i)) << 16;
            for (uint32_t i = 0; i < kGroup; i++)
                pairs.SetValue(at + i, words[i]);
        }
        evens.Free(x);
        odds.Free(y);
        out.Store(piece, z);
    });
}
