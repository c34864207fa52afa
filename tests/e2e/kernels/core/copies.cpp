/* Each case copies from x in one way, and leaves what reached UB or GM in its own row of y. */
#include "kernel_operator.h"

using namespace AscendC;

constexpr uint32_t kRow = 1024;

class Cases {
public:
    __aicore__ Cases(GM_ADDR input, GM_ADDR output, TPosition position) {
        x.SetGlobalBuffer((__gm__ int16_t *)input);
        y.SetGlobalBuffer((__gm__ int16_t *)output);
        local = LocalTensor<int16_t>(position, 0, kRow);
        other = LocalTensor<int16_t>(position, 2 * kRow, kRow);
    }

    /* The local tensor starts as x's second row, so that what a copy skips can be seen. */
    template <typename Copy> __aicore__ void Store(Copy copy) {
        DataCopy(local, x[kRow], kRow);
        DataCopy(other, x, kRow);
        PipeBarrier<PIPE_ALL>();
        copy();
        PipeBarrier<PIPE_ALL>();
        y = y[kRow];
    }

    template <typename Copy> __aicore__ void Load(Copy copy) {
        Store([&] {
            copy();
            PipeBarrier<PIPE_ALL>();
            DataCopy(y, local, kRow);
        });
    }

    __aicore__ __ubuf__ int16_t *Local() const { return (__ubuf__ int16_t *)local.GetPhyAddr(); }

    GlobalTensor<int16_t> x, y;
    LocalTensor<int16_t> local, other;
};

extern "C" __global__ __vector__ void in_ub(GM_ADDR input, GM_ADDR output) {
    Cases c(input, output, TPosition::VECCALC);
    c.x.SetL2CacheHint(CacheMode::CACHE_MODE_DISABLE);
    c.Load([&] { DataCopy(c.local, c.x[3], 40); });
    c.Load([&] { DataCopy(c.local, c.x, {3, 2, 1, 2}); });
    c.Load(
        [&] { DataCopy(c.local, c.other, DataCopyParams(3, 2, 1, 2), DataCopyEnhancedParams()); });
    c.Load([&] { copy_gm_to_ubuf(c.Local(), c.x.GetPhyAddr(), 0, 3, 2, 1, 2); });

    c.Load([&] { DataCopyPad(c.local, c.x, {2, 10, 4, 1, 0}, {true, 1, 2, 7}); });
    c.Load([&] { DataCopyPad(c.local, c.x, {2, 10, 4, 1}, DataCopyPadParams{true, 1, 2, 7}); });
    c.Load([&] {
        SetPadValue<int16_t>(7);
        copy_gm_to_ubuf_align_b16(c.Local(), c.x.GetPhyAddr(), 0, 2, 10, 1, 2, 4, 1);
    });
    DataCopyPadExtParams<int16_t> unset;
    c.Load([&] { DataCopyPad(c.local, c.x[5], {1, 6, 0, 0, 0}, unset); }); /* repeats the first */

    c.Store([&] { DataCopyPad(c.y, c.other, DataCopyExtParams{2, 10, 1, 4, 0}); });
    c.Store([&] {
        copy_ubuf_to_gm_align_b8(c.y.GetPhyAddr(), c.Local() + kRow, 0, 2, 10, 0, 0, 1, 4);
    });

    c.Load([&] { DataCopy(c.local, c.x, Nd2NzParams(2, 3, 20, 100, 24, 4, 1, 160)); });
    c.Store([&] { DataCopy(c.y, c.other, Nz2NdParamsFull(1, 3, 32, 1, 4, 40, 1)); });

    const SliceInfo wide[] = {{2, 38, 5, 1, 50}, {1, 3, 1, 1, 4}};
    const SliceInfo dense[] = {{0, 31, 0, 1, 32}, {0, 1, 0, 1, 2}};
    c.Load([&] { DataCopy(c.local, c.x, dense, wide, 2); });
    c.Store([&] { DataCopy(c.y, c.other, wide, dense, 2); });

    c.Load([&] {
        SetMaskCount();
        SetVectorMask<int16_t, MaskMode::COUNTER>(150);
        Copy<int16_t, false>(c.local, c.other, MASK_PLACEHOLDER, 2, {1, 2, 16, 1});
        SetMaskNorm();
    });

    c.Load([&] {
        DataCopyPadGm2UBImpl(c.Local(), c.x.GetPhyAddr(), {2, 10, 4, 1, 0}, {true, 1, 2, 7});
    });
    c.Load([&] {
        __ubuf__ int16_t *to[16], *from[16];
        for (int i = 0; i < 16; i++) {
            to[i] = c.Local() + 16 * i;
            from[i] = to[i] + kRow;
        }
        TransDataTo5HDImpl(to, from, {false, false, 1, 0, 0});
    });
    c.Load([&] {
        using Tensor = const LocalTensor<int16_t> &;
        void (*larger)(Tensor, Tensor, Tensor, uint64_t, uint8_t, const BinaryRepeatParams &) = Max;
        larger(c.local, c.other, c.other, AscendCUtils::GetC0Count(sizeof(int16_t)), 1, {});
    });

#if __NPU_ARCH__ == 3510
    c.Load([&] {
        SetLoopModePara({2, 1, 200, 64, 0, 0}, DataCopyMVType::OUT_TO_UB);
        DataCopyPad<int16_t, PaddingMode::Compact>(c.local, c.x, {2, 10, -10, 0, 0},
                                                   {true, 0, 0, 7});
        ResetLoopModePara(DataCopyMVType::OUT_TO_UB);
    });
    c.Load([&] {
        NdDmaDci();
        DataCopy(c.local, c.x,
                 NdDmaParams<int16_t, 2>{{{10, 1}, {1, 5}, {4, 3}, {1, 0}, {0, 1}}, 7});
    });
#endif
}

#if __NPU_ARCH__ == 2201
extern "C" __global__ __cube__ void in_l1(GM_ADDR input, GM_ADDR output) {
    Cases c(input, output, TPosition::A1);
    c.Load([&] { DataCopy(c.local, c.x, {3, 2, 1, 2}); });
    c.Load([&] { DataCopy(c.local, c.x, {2, 3, 20, 100, 24, 4, 1, 160}); });
    c.Load([&] {
        asc_copy_gm2l1_nd2nz((__cbuf__ int16_t *)c.Local(), c.x.GetPhyAddr(), 2, 3, 20, 100, 24, 4,
                             1, 160);
    });
}
#else
/* L1 has no path to GM here, so the cube core hands it to a vector core. */
extern "C" __global__ __mix__(1, 2) void in_l1(GM_ADDR input, GM_ADDR output) {
    Cases c(input, output, TPosition::A1);
    LocalTensor<int16_t> ub(TPosition::VECCALC, 0, kRow);
    if ASCEND_IS_AIC {
        DataCopy(c.local, c.x[kRow], kRow);
        PipeBarrier<PIPE_MTE2>();
        DataCopy(c.local, c.x, Dn2NzParams(1, 3, 20, 0, 5, 4, 1, 0));
        DataCopyPad(c.local[256], c.x, {2, 10, 4, 1, 0}, {true, 1, 2, 7});
        PipeBarrier<PIPE_ALL>();
        DataCopyL1ToUB<int16_t, 1>(ub, c.local, kRow);
        CrossCoreSetFlag<2, PIPE_MTE1>(3);
    } else {
        CrossCoreWaitFlag(3);
        if (GetSubBlockIdx() == 1)
            DataCopy(c.y, ub, kRow);
    }
}
#endif
