/* What operators and third-party projects write, although the reference does not show it. */
#define AIC_DECODING_KEY
#include "adv_api/math/sin.h"
#include "basic_api/kernel_operator_vec_binary_intf.h"
#include "lib/math/kernel_operator_erf_intf.h"
#include "lib/matrix/matmul/matmul.h"
#include "tiling/template_argument.h"
#include "utils/std/algorithm.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <limits>
#include <tuple>

#ifndef bfloat16_t
typedef uint16_t bfloat16_t;
#endif

using namespace AscendC;

ASCENDC_TPL_ARGS_DECL(Habits, ASCENDC_TPL_UINT_DECL(mode, 1, ASCENDC_TPL_UI_LIST, 4, 5, ), );
static_assert(Std::is_constant<7, decltype(Std::Int<2>() * Std::Int<3>() + Std::Int<1>())>::value);
static_assert(Std::ceil_align(17, Std::Int<16>()) == 32 && Std::is_one_of_value<int, 2, 1, 2>());
static_assert(Std::is_same_v<TypeFromId<DT_BF16>::type, bfloat16_t>);
static_assert(DT_BF16 == 27 && ConstCeil(BRCB_BROADCAST_NUMBER, 3) == 3);

constexpr uint16_t kLanes = 64, kBlocks = kLanes * sizeof(float) / ONE_BLK_SIZE;
const int kSteps[] = {1, 2, 3};

struct Scale {
    [aicore] explicit Scale(float square) : factor(std::max(sqrt(square), 1.0)) {}
    template <typename T> inline[aicore] T operator()(T value) const { return value * factor; }
    float factor;
};

/* x + x * x, in the older spellings of the register calls. */
__aicore__ inline void AddSquares(const LocalTensor<float> &values) {
    __local_mem__ float *address = (__local_mem__ float *)values.GetPhyAddr();
#if __CCE_AICORE__ == 310
    using namespace AscendC::MicroAPI;
    __VEC_SCOPE__ {
        RegTensor<float> x, sum;
        MaskReg all = CreateMask<float>();
        DataCopy(x, address);
        DataCopy(sum, address);
        Mula(sum, x, x, all);
        DataCopy(address, sum, all);
    }
#else
    vmla(address, address, address, 1, 1, 1, 1, 8, 8, 8);
#endif
    PipeBarrier<PIPE_V>();
    Duplicate(values, -0.25F, 1U);
}

using Tensor = LocalTensor<float>;
using Unary = void(const Tensor &, const Tensor &, const int32_t &);
using WithScalar = void(const Tensor &, const Tensor &, const float &, const int32_t &);
using Binary = void(const Tensor &, const Tensor &, const Tensor &, const int32_t &);
using Function = void(const Tensor &, const Tensor &, uint32_t);

/* Kernels older than our names have their own. */
template <typename T>
__aicore__ void Copy(const LocalTensor<T> &to, const LocalTensor<T> &from, uint32_t count) {
    Adds(to, from, 0, count);
}

/* tanh(|x| * 2 - x) for the first lane. */
template <Unary *unary, WithScalar *withScalar, Binary *binary, Function *function>
__aicore__ void Apply(const Tensor &values, const Tensor &spare) {
    Copy(spare, values, 1U);
    unary(spare, spare, 1);
    withScalar(spare, spare, 2.0F, 1);
    binary(spare, spare, values, 1);
    function(values, spare, 1);
}

/* <cmath> has a function of this name too. */
extern "C" __global__ __aicore__ void sqrt(GM_ADDR x, GM_ADDR y, uint32_t step) {
    KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_VECTOR_CORE)
    ENABLE_PRINTF();
    ENABLE_DETERMINISTIC();
    ASSERT_MSG(step < 3, "no such step");
    GM_ADDR *arguments = (GM_ADDR *)get_para_base();
    std::array<int, 2> sizes = {kSteps[step], std::get<1>(std::make_tuple(1, 7))};
    printf("%d %d %f\n", arguments[1] == y, sizes[0] + sizes[1], Scale(sizes[0] * 3)(2.0F));

    TPipe pipe;
    TQueBind<QuePosition::VECIN, QuePosition::VECOUT, 1> queue;
    pipe.InitBuffer(queue, 1, kLanes * sizeof(float));
    LocalTensor<float> values = queue.AllocTensor<float>();
    DataCopyGM2UBImpl((__ubuf__ float *)values.GetPhyAddr(), (__gm__ float *)x, {1, kBlocks, 0, 0});
    queue.EnQue<QuePosition::VECIN, QuePosition::VECCALC>(values);
    queue.DeQue<QuePosition::VECIN, QuePosition::VECCALC, float>();
    AddSquares(values);
    PRELOAD(2);
    TBuf<> spare;
    pipe.InitBuffer(spare, ONE_BLK_SIZE);
    Apply<Abs, Muls, Sub, Tanh>(values, spare.Get<float>());
    queue.EnQue<QuePosition::VECCALC, QuePosition::VECOUT>(values);
    queue.DeQue<QuePosition::VECCALC, QuePosition::VECOUT, float>();
    queue.EnQue(values);
    queue.DeQue();
    DataCopyUB2GMImpl((__gm__ float *)y, (__ubuf__ float *)values.GetPhyAddr(), {1, kBlocks, 0, 0});
    queue.FreeTensor(values);
}

/* Clang 19 gives such a member no address where it is a template's argument. */
template <typename T> struct Roots {
    static constexpr SqrtConfig kExact = {SqrtAlgo::PRECISION_0ULP_FTZ_FALSE};
    __aicore__ void Take(const Tensor &values) { Sqrt<float, kExact>(values, values, 1); }
};

extern "C" __global__ __vector__ void magnitudes(__gm__ int64_t *y, int64_t n) {
    Tensor values(TPosition::VECCALC, 0, kLanes);
    Duplicate(values, std::abs(-6.25F), 1);
    Roots<int>().Take(values);
    y[0] = std::abs(n), y[1] = abs(n), y[2] = int64_t(100 * values.GetValue(0));
}

/* The TPipe has set the first flags from M to MTE1, and hands out the others. */
extern "C" __global__ __cube__ void l0_flags(__gm__ int64_t *y) {
    TPipe pipe;
    for (int id = 0; id < 3; id++) {
        WaitFlag<HardEvent::M_MTE1>(id);
        SetFlag<HardEvent::M_MTE1>(id);
    }
    pipe.Reset();
    y[0] = pipe.AllocEventID<HardEvent::M_MTE1>();
}
