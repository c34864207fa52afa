// C = A x B^T at 8192 cubed in f16, scheduled by hand: two buffers in L1 and L0, and the unit flag.
#include "kernel_operator.h"

using namespace AscendC;

constexpr uint32_t kSize = 8192, kBaseN = 256, kBaseK = 64, kSteps = kSize / kBaseK, kFractal = 16;

// One operand on its way through L1, in slabs of `step` base blocks along K.
template <uint32_t rows, uint32_t step, bool is_a> class Operand {
public:
    __aicore__ Operand(__gm__ half *data) {
        matrix_.SetGlobalBuffer(data);
        SetFlag<HardEvent::MTE1_MTE2>(Event(0));
        SetFlag<HardEvent::MTE1_MTE2>(Event(1));
    }

    __aicore__ void Finish() {
        WaitFlag<HardEvent::MTE1_MTE2>(Event(0));
        WaitFlag<HardEvent::MTE1_MTE2>(Event(1));
    }

    __aicore__ void Fetch(uint32_t row, uint32_t slab) {
        WaitFlag<HardEvent::MTE1_MTE2>(Event(slab));
        DataCopy(Slab(slab), matrix_[row * kSize + slab * step * kBaseK],
                 Nd2NzParams(1, rows, step * kBaseK, 0, kSize, rows, 1, 0));
        SetFlag<HardEvent::MTE2_MTE1>(Event(slab));
    }

    // Keeps one slab on its way while the other is in use.
    __aicore__ void Prefetch(uint32_t row, uint32_t k) {
        uint32_t slab = (k + 1) / step + 1;
        if ((k == 0 || (k + 1) % step == 0) && slab < kSteps / step)
            Fetch(row, slab);
    }

    __aicore__ LocalTensor<half> Load(uint32_t k) {
        LocalTensor<half> block(is_a ? TPosition::A2 : TPosition::B2, k % 2 * 32768, rows * kBaseK);
        if (k % step == 0)
            WaitFlag<HardEvent::MTE2_MTE1>(Event(k / step));
        LoadBlock(block, Slab(k / step)[k % step * rows * kBaseK]);
        if ((k + 1) % step == 0)
            SetFlag<HardEvent::MTE1_MTE2>(Event(k / step));
        return block;
    }

private:
    __aicore__ static int32_t Event(uint32_t slab) { return (is_a ? 0 : 2) + slab % 2; }

    __aicore__ static LocalTensor<half> Slab(uint32_t slab) {
        constexpr uint32_t elements = rows * step * kBaseK;
        return LocalTensor<half>(is_a ? TPosition::A1 : TPosition::B1,
                                 (is_a ? 0 : 262144) + slab % 2 * elements * sizeof(half),
                                 elements);
    }

    __aicore__ static void LoadBlock(LocalTensor<half> to, LocalTensor<half> from) {
        constexpr uint32_t down = rows / kFractal, across = kBaseK / kFractal;
#if __NPU_ARCH__ == 2201
        for (uint32_t i = 0; i < across; i++)
            LoadData(to[i * (is_a ? kFractal : rows) * kFractal], from[i * rows * kFractal],
                     LoadData2DParams(0, down, 1, 0, is_a ? across - 1 : 0, false, 0));
#else
        LoadData(to, from, LoadData2DParamsV2(0, 0, down, across, down, down, false, 0));
#endif
    }

    GlobalTensor<half> matrix_;
};

using Left = Operand<BASE_M, STEP_A, true>;
using Right = Operand<kBaseN, 4, false>;

__aicore__ inline void Tile(Left &a, Right &b, GlobalTensor<half> c, uint32_t row,
                            uint32_t column) {
    LocalTensor<float> sums(TPosition::CO1, 0, BASE_M * kBaseN);
    a.Fetch(row, 0);
    b.Fetch(column, 0);
    for (uint32_t k = 0; k < kSteps; k++) {
        WaitFlag<HardEvent::M_MTE1>(k % 2);
        LocalTensor<half> left = a.Load(k), right = b.Load(k);
        SetFlag<HardEvent::MTE1_M>(k % 2);
        WaitFlag<HardEvent::MTE1_M>(k % 2);
        Mmad(sums, left, right,
             MmadParams(BASE_M, kBaseN, kBaseK, k + 1 == kSteps ? 3 : 2, false, k == 0));
        SetFlag<HardEvent::M_MTE1>(k % 2);
        b.Prefetch(column, k);
        a.Prefetch(row, k);
    }
    FixpipeParamsV220 out(kBaseN, BASE_M, BASE_M, kSize, false);
    out.quantPre = QuantMode_t::F322F16;
    out.unitFlag = 3;
    Fixpipe(c[row * kSize + column], sums, out);
}

// Each block has core_m x core_n outputs in each pass, and the passes go down M.
extern "C" __global__ __cube__ void mmad(__gm__ half *a_data, __gm__ half *b_data,
                                         __gm__ half *c_data, uint32_t core_m, uint32_t core_n) {
    constexpr uint32_t kBlocksDown = 4;
    Left a(a_data);
    Right b(b_data);
    GlobalTensor<half> c;
    c.SetGlobalBuffer(c_data);
    SetFlag<HardEvent::M_MTE1>(0);
    SetFlag<HardEvent::M_MTE1>(1);
    uint32_t left = GetBlockIdx() / kBlocksDown * core_n;
    for (uint32_t top = GetBlockIdx() % kBlocksDown * core_m; top < kSize;
         top += kBlocksDown * core_m)
        for (uint32_t column = left; column < left + core_n && column < kSize; column += kBaseN)
            for (uint32_t row = top; row < top + core_m; row += BASE_M)
                Tile(a, b, c, row, column);
    WaitFlag<HardEvent::M_MTE1>(0);
    WaitFlag<HardEvent::M_MTE1>(1);
    a.Finish();
    b.Finish();
}
