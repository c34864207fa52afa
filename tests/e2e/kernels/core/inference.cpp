/* What the operators of large models write, although the reference does not show it. */
#define ASCENDC_TPL_4_BW 4
#include "adv_api/activation/softmaxflash.h"
#include "adv_api/select/selectwithbytesmask.h"
#include "lib/matmul_intf.h"
#include "tiling/template_argument.h"

using namespace AscendC;

constexpr event_t kNoEvent = static_cast<event_t>(INVALID_TEVENTID);
static_assert(kNoEvent == -1 && ASCENDC_TPL_MIX_AIC_1_2 == 7 && Align(33U, 16U) == 48);
static_assert(AuxGetC0Size<float>() == 8 && AuxGetC0Size<int4b_t>() == 64);
static_assert(SoftMaxFlashV2TilingFuncImpl(8, 64, 4, 4, 1024).srcK == 64);
static_assert(F32_NEG_INF == 0xff800000);

const float kLowest = *(float *)(&F32_NEG_INF);
constexpr std::uint16_t kLanes = 16;
const __gm__ float kTable[kLanes] = {3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9, 7, 9, 32};

__aicore__ inline GlobalTensor<float> InGm(const void *address) {
    GlobalTensor<float> tensor;
    tensor.SetGlobalBuffer((__gm__ float *)address);
    return tensor;
}

KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_1);

/* The table, and then the largest of each half of it. */
extern "C" __global__ __aicore__ void shared_entry(GM_ADDR y, uint32_t lanes) {
    if ASCEND_IS_AIC
        return;
    LocalTensor<float> table(TPosition::VECIN, 0, kLanes), most(TPosition::VECOUT, 256, 8);
    DataCopyPad(table, InGm(kTable), {1, lanes * 4, 0, 0, 0},
                DataCopyPadExtParams{false, 0, 0, kLowest});
    PipeBarrier<PIPE_ALL>();
    AscendCUtils::SetMaskCount<float>();
    SetVectorMask<float, MaskMode::COUNTER>(0, lanes);
    BlockReduceMaxIntrinsicsImpl((float *)most.GetPhyAddr(), (float *)table.GetPhyAddr(), 1, 1, 1,
                                 8);
    AscendCUtils::SetMaskNorm<float>();
    PipeBarrier<PIPE_ALL>();
    DataCopy(InGm(y), table, kLanes);
    DataCopyPad(InGm(y)[kLanes], most, DataCopyExtParams(1, 2 * sizeof(float), 0, 0, 0));
}

/* Its constructor has no __aicore__. */
struct Sizes {
    uint32_t words[2];
    Sizes() { words[0] = words[1] = 0; }
};

struct State {
    __aicore__ State() {}
    Sizes copies[1]{};
};

template <int nth> __global__ __aicore__ void shared_template(GM_ADDR y, GM_ADDR sizes) {
    State state;
    copy_data_align64((uint8_t *)state.copies, sizes, sizeof state);
    shared_entry(y, state.copies[0].words[nth]);
}

extern "C" __global__ __aicore__ void from_table(GM_ADDR y, GM_ADDR sizes) {
    shared_template<1>(y, sizes);
}

namespace AscendC::Impl::Detail {

template <typename IMPL, class INPUT, const auto &MM_CFG> class OwnCopy {
    MATMUL_USE_MODULE_ON(CubeInBuffer, INPUT::TAG);

    __aicore__ void Reset() {
        if constexpr (INPUT::TAG == InputTypeTag::A)
            MATMUL_MODULE(CubeInBuffer)->Reset();
    }
};

template <const auto &MM_CFG, typename IMPL, class A, class B, class C, class BIAS>
struct OwnPolicy : MatmulPolicy<MM_CFG, IMPL, A, B, C, BIAS> {
    using CopyCubeInA = OwnCopy<IMPL, MatmulInputAType<A, typename A::T>, MM_CFG>;
};

} // namespace AscendC::Impl::Detail

extern "C" __global__ __aicore__ void with_own_modules() {
    using Half = MatmulType<TPosition::GM, CubeFormat::ND, half>;
    MatmulImpl<Half, Half, Half, Half, CFG_NORM, MatmulCallBackFunc<>, Impl::Detail::OwnPolicy> mm;
    mm.Init(nullptr);
}

#if __NPU_ARCH__ == 3510
/* 16 x 64 by 64 x 16, all ones, with scales of 4. */
extern "C" __global__ __cube__ void scaled_by_type(GM_ADDR y) {
    constexpr uint16_t kOnes = 0x3838, kFours = 0x8181, kSide = 16, kDepth = 64;
    LocalTensor<uint16_t> ones(TPosition::A1, 0, 512), fours(TPosition::A1, 1024, 16);
    LocalTensor<mx_fp8_e4m3_t> a(TPosition::A2, 0, 1024), b(TPosition::B2, 0, 1024);
    LocalTensor<float> c(TPosition::CO1, 0, kSide * kSide);
    Fill(ones, {1, 32, 0, kOnes});
    Fill(fours, {1, 1, 0, kFours});
    PipeBarrier<PIPE_ALL>();
    for (const auto &factor : {a, b})
        LoadData(factor, ones.ReinterpretCast<fp8_e4m3fn_t>(), fours.ReinterpretCast<fp8_e8m0_t>(),
                 LoadData2DParamsV2(0, 0, 1, 2, 1, 1, false, 0), {0, 0, 1, 1, 1, 1});
    PipeBarrier<PIPE_ALL>();
    Mmad(c, a, b, {kSide, kSide, kDepth, 0, false, true});
    PipeBarrier<PIPE_ALL>();
    Fixpipe(InGm(y), c, FixpipeParamsV220(kSide, kSide, kSide, kSide, false));
}

/* The vector core leaves a number at a bare offset in the SSBuffer, which is not that of UB. */
extern "C" __global__ __mix__(1, 1) void through_ssbuffer(GM_ADDR y) {
    if ASCEND_IS_AIV {
        reinterpret_cast<__ssbuf__ uint32_t *>(0)[8] = 41;
        CrossCoreSetFlag<2, PIPE_MTE3>(0);
    } else {
        CrossCoreWaitFlag<2, PIPE_S>(0);
        *y = *(const __ssbuf__ uint32_t *)32 + 1;
    }
}

/* Three bytes of x, and zeros to the end of the block. */
extern "C" __global__ __vector__ void padded_fp8(GM_ADDR x, GM_ADDR y) {
    GlobalTensor<fp8_e4m3fn_t> from, to;
    from.SetGlobalBuffer((fp8_e4m3fn_t *)x);
    to.SetGlobalBuffer((fp8_e4m3fn_t *)y);
    LocalTensor<fp8_e4m3fn_t> bytes(TPosition::VECIN, 0, ONE_BLK_SIZE);
    DataCopyPadExtParams<fp8_e4m3fn_t> padding;
    padding.isPad = true;
    padding.rightPadding = ONE_BLK_SIZE - 3;
    padding.paddingValue = 0;
    DataCopyPad(bytes, from, {1, 3, 0, 0, 0}, padding);
    PipeBarrier<PIPE_ALL>();
    DataCopy(to, bytes, ONE_BLK_SIZE);
}
#endif
