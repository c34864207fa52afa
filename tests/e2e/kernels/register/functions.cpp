/* How vector functions are called, and how they fail. A comment marks each line that a finding
 * names. */
#include "kernel_operator.h"

using namespace AscendC;

constexpr int LANES = 64, ROWS = 12;

__aicore__ inline float *ub(uint32_t element) {
    return reinterpret_cast<float *>(element * sizeof(float));
}

__simd_callee__ inline void fill(float *row, float value) {
    Reg::RegTensor<float> values;
    Reg::Duplicate(values, value);
    Reg::StoreAlign(row, values, Reg::CreateMask<float>());
}

/* More arguments than there are registers for. */
__simd_vf__ void fill_with_sum(float *row, int a, int b, int c, int d, int e, int f, int g, int h,
                               float i) {
    if (a < 0)
        return;
    /* A scope within a function is only a block, so what follows it runs too. */
    __VEC_SCOPE__ {
        a += b;
    }
    fill(row, a + c + d + e + f + g + h + i);
}

__aicore__ inline void fill_unmarked(float *row, float value) {
    fill(row, value);
}

/* A scope is only a block here too, since the only caller is vector code. */
__aicore__ inline void fill_in_scope(float *row, float value) {
    __VEC_SCOPE__ {
        fill(row, value);
    }
}

struct Counter {
    volatile int value;

    __aicore__ void fill_row(int row) {
        __VEC_SCOPE__ {
            fill_in_scope(ub(row * LANES), value);
            value = -1;
        }
    }
};

/* V starts only after the scalar unit has issued them all, and changed what they were given. */
extern "C" __global__ __vector__ void calls(__gm__ float *y) {
    WaitFlag<HardEvent::S_V>(0);
    Counter counter{100};
    for (int row = 0; row < ROWS - 3; row++) {
        counter.fill_row(row);
        counter.value = counter.value + 1;
    }
    fill_with_sum(ub((ROWS - 3) * LANES), counter.value, 1, 2, 3, 4, 5, 6, 7, 0.5F);
    asc_vf_call<fill_with_sum>(ub((ROWS - 2) * LANES), 0, 0, 0, 0, 0, 0, 0, 7, 0.25F);
    asc_vf_call<fill_with_sum>(ub((ROWS - 2) * LANES), -1, 0, 0, 0, 0, 0, 0, 0, 0.0F);
    VF_CALL<fill_unmarked>(ub((ROWS - 1) * LANES), 3.0F);
    SetFlag<HardEvent::S_V>(0);
    PipeBarrier<PIPE_ALL>();
    asc_copy_ub2gm_sync(y, ub(0), ROWS * LANES * sizeof(float));
}

/* Keeps every fourth of 256 numbers, then stores AR. */
extern "C" __global__ __vector__ void squeeze(__gm__ float *y) {
    ClearSpr<SpecialPurposeReg::AR>();
    __VEC_SCOPE__ {
        Reg::RegTensor<float> numbers, kept;
        Reg::UnalignReg carry;
        for (uint16_t i = 0; i < 4; i++) {
            Reg::Arange(numbers, i * LANES);
            Reg::GatherMask<float, Reg::GatherMaskMode::STORE_REG>(
                kept, numbers, Reg::CreateMask<float, Reg::MaskPattern::M4>());
            Reg::DataCopyUnAlign(ub(0), kept, carry);
        }
        Reg::DataCopyUnAlignPost(ub(0), carry);
    }
    for (int i = 0; i < 8; i++)
        *ub(LANES + i) = GetSpr<SpecialPurposeReg::AR>();
    PipeBarrier<PIPE_ALL>();
    asc_copy_ub2gm_sync(y, ub(0), (LANES + 8) * sizeof(float));
}

extern "C" __global__ __vector__ void faults(int fault) {
    __VEC_SCOPE__ {
        Reg::RegTensor<float> a, b;
        Reg::MaskReg all = Reg::CreateMask<float>();
        Reg::Duplicate(a, 1);
        Reg::StoreAlign(ub(0), a, all); // stored
        Reg::LoadAlign(a, ub(0));
        if (fault == 0)
            Reg::LocalMemBar<Reg::MemType::VEC_STORE, Reg::MemType::VEC_LOAD>();
        if (fault <= 1) {
            Reg::LoadAlign(b, ub(0)); // loaded
            Reg::StoreAlign(ub(64), b, all);
        }
        if (fault == 2)
            Reg::Adds(b, a, *ub(0), all); // scalar
        if (fault == 3)
            Reg::LoadAlign(b, ub(1)); // misaligned
        if (fault == 4)
            Reg::StoreAlign(ub(1 << 20), a, all); // outside
        if (fault == 5)
            Reg::Truncate((Reg::RegTensor<int> &)b, (Reg::RegTensor<int> &)a, all); // type
        while (fault == 6) /* NOLINT(bugprone-infinite-loop) */
            Reg::Add(a, a, a, all);
    }
    if (fault == 7)
        Reg::CreateMask<float>(); // no function
}

/* The last load takes in the start of the next tensor, which the function has just written. */
extern "C" __global__ __vector__ void strays(int first_tensor_bytes) {
    TPipe pipe;
    TBuf<> first, second;
    pipe.InitBuffer(first, first_tensor_bytes);
    pipe.InitBuffer(second, 512);
    Duplicate(first.Get<float>(), 0.0F, LANES);
    __VEC_SCOPE__ {
        Reg::RegTensor<float> a, b;
        Reg::MaskReg all = Reg::CreateMask<float>();
        Reg::Duplicate(a, 1);
        Reg::StoreAlign(ub(LANES), a, all);
        Reg::LoadAlign(b, ub(8));
        Reg::StoreAlign(ub(2 * LANES), b, all);
    }
}
