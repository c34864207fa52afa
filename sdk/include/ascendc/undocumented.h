/* Names that the reference leaves out, but that public production kernels use. */
#ifndef AICSIM_ASCENDC_UNDOCUMENTED_H
#define AICSIM_ASCENDC_UNDOCUMENTED_H

#include "ascendc/cube.h"
#include "ascendc/data_copy.h"
#include "ascendc/vector.h"

namespace aicsim {

template <typename T> AIC_API LocalTensor<T> in_ub(__ubuf__ T *elements) {
    return {TPosition::VECCALC, AIC_LOCAL(elements), 0};
}

template <typename T> AIC_API GlobalTensor<T> in_gm(__gm__ T *elements) {
    GlobalTensor<T> tensor;
    tensor.SetGlobalBuffer(elements);
    return tensor;
}

/* A float's bits, which `*(float *)&bits` turns back even in the initialiser of a global constant.
 * Clang folds no such cast of an integer. */
struct FloatBits {
    float value;

    constexpr operator uint32_t() const { return __builtin_bit_cast(uint32_t, value); }
    constexpr const float *operator&() const { return &value; }
};

} // namespace aicsim

/* Kernels define a variable of this type for the vendor's runtime. */
struct OpSystemRunCfg {
    uint64_t l2Cacheoffset;
};

/* The vendor's sorting header has these, in a namespace with no name. */
namespace aicsim::counts {
constexpr uint32_t TWO = 2, THREE = 3, FOUR = 4, EIGHT = 8, SIXTEEN = 16;
}
using namespace aicsim::counts;

namespace AscendC {

enum class ReluMode { NO_RELU, NORMAL_RELU, SCALAR_RELU, VECTOR_RELU };

/* An operator's build has these as the macros of kernel_type.h. */
#ifndef DT_FLOAT
enum {
    DT_FLOAT,
    DT_FLOAT16,
    DT_INT8,
    DT_INT32,
    DT_UINT8,
    DT_INT16 = 6,
    DT_UINT16,
    DT_UINT32,
    DT_INT64,
    DT_UINT64,
    DT_BF16 = 27
};
#endif

namespace Std {
template <typename T, typename U> using IsSame = is_same<T, U>;
}

using ::mx_fp8_e4m3_t, ::mx_fp8_e5m2_t;

template <typename T> struct SizeOfBits {
    static constexpr uint32_t value = AIC_WIDTH_OF(T);
};

constexpr int AIC_TYPE = AIC, AIV_TYPE = AIV;

constexpr uint16_t DEFAULT_DATA_COPY_NBURST = 1;
constexpr uint16_t DEFAULT_DATA_COPY_STRIDE = 0;
constexpr int32_t DEFAULT_C0_SIZE = AIC_BLOCK_BYTES;
constexpr int32_t BYTE_PER_FRACTAL = AIC_FRACTAL_BYTES;
constexpr int32_t HALF_FACTOR = 2;
constexpr uint32_t BRCB_BROADCAST_NUMBER = 8;
constexpr uint32_t ONE_BYTE_BIT_SIZE = 8;
inline constexpr aicsim::FloatBits F32_NEG_INF = {-__builtin_inff()};
constexpr TEventID INVALID_TEVENTID = -1;
#if AIC_ARCH == 3510
using ::ELE_CNT_B32;
#endif

template <typename T> constexpr int32_t AuxGetC0Size() {
    return Std::is_one_of_v<T, int4b_t, fp4x2_e2m1_t, fp4x2_e1m2_t> ? 2 * AIC_BLOCK_BYTES
                                                                    : AIC_BLOCK_BYTES / sizeof(T);
}

/* The values of a Fixpipe's dualDstCtl. */
enum class McgShfMode : uint8_t { SINGLE_DST_MODE, DUAL_DST_SPLIT_M, DUAL_DST_SPLIT_N, RESERVED };

namespace Impl {
inline constexpr FixpipeConfig CFG_ROW_MAJOR_UB = {CO2Layout::ROW_MAJOR, true};
inline constexpr FixpipeConfig CFG_NZ_UB = {CO2Layout::NZ, true};
} // namespace Impl

/* Kernels name these in using-declarations, and do nothing else with them. */
struct ReduceLastND;
void InitDump(...) = delete;

constexpr uint32_t ConstCeil(uint32_t dividend, uint32_t divisor) {
    return DivCeil(dividend, divisor);
}

/* The flags of SyncAll. */
constexpr uint16_t SYNC_AIC_FLAG = aicsim::kCubesFlag;
constexpr uint16_t SYNC_AIV_FLAG = aicsim::kArrivedFlag;
constexpr uint16_t SYNC_AIC_AIV_FLAG = aicsim::kReleasedFlag;
constexpr uint16_t SYNC_AIV_ONLY_ALL = aicsim::kVectorsFlag;

using ::fp8_e8m0_t;

/* The sizes of architectures 2201 and 3510, whatever the chip file says. */
constexpr uint32_t TOTAL_L1_SIZE = 512 << 10;
constexpr uint32_t TOTAL_L0A_SIZE = 64 << 10;
constexpr uint32_t TOTAL_L0B_SIZE = 64 << 10;
constexpr uint32_t TOTAL_L0C_SIZE = (AIC_STRIDED_DMA ? 256 : 128) << 10;

/* The end of UB, which the vendor's library keeps for itself. */
constexpr uint32_t TMP_UB_SIZE = 8 << 10;
constexpr uint32_t TMP_UB_OFFSET = TOTAL_UB_SIZE - TMP_UB_SIZE;

template <typename T, typename U> constexpr bool IsSameTypeV = std::is_same_v<T, U>;
template <typename T, typename... Others>
constexpr bool IsTypeOneOfV = Std::is_one_of_v<T, Others...>;

template <typename T, bool isMx = false> struct GetL0DataType {
    using Type = std::conditional_t<
        isMx && IsSameTypeV<T, fp8_e5m2_t>, mx_fp8_e5m2_t,
        std::conditional_t<isMx && IsSameTypeV<T, fp8_e4m3fn_t>, mx_fp8_e4m3_t, T>>;
};

#define AIC_POSITION_TEST(buffer)                         \
    constexpr bool PhyPosIs##buffer(TPosition position) { \
        return GetPhyType(position) == Hardware::buffer;  \
    }
AIC_POSITION_TEST(GM)
AIC_POSITION_TEST(UB)
AIC_POSITION_TEST(L1)
AIC_POSITION_TEST(L0C)
#undef AIC_POSITION_TEST

struct AscendCUtils {
    static constexpr int32_t GetBitSize(int32_t bytes) { return 8 * bytes; }
    static constexpr int32_t GetC0Size() { return AIC_BLOCK_BYTES; }
    static constexpr int32_t GetC0Count(int32_t elementBytes) { return GetC0Size() / elementBytes; }
    AIC_API static int64_t GetRsvdCnt() { return int64_t(aic_get_spr(AIC_SPR_RSVD_CNT)); }
    AIC_API static void ResetMask() { AscendC::ResetMask(); }
    AIC_API static void SetOverflow(uint64_t keepsInfinity) {
        aic_update_ctrl(AIC_CTRL_KEEP_INF_NAN, keepsInfinity ? AIC_CTRL_KEEP_INF_NAN : 0);
    }
    template <typename T> AIC_API static void SetMaskCount() { AscendC::SetMaskCount(); }
    template <typename T> AIC_API static void SetMaskNorm() { AscendC::SetMaskNorm(); }
    template <typename T> AIC_API static void SetMask(int32_t lanes) { SetVectorMask<T>(lanes); }
    template <typename T> AIC_API static void SetMask(uint64_t high, uint64_t low) {
        SetVectorMask<T>(high, low);
    }
};

template <typename T>
AIC_API void DataCopyGM2UBImpl(__ubuf__ T *dst, __gm__ T *src, const DataCopyParams &bursts) {
    DataCopy(aicsim::in_ub(dst), aicsim::in_gm(src), bursts);
}

template <typename T>
AIC_API void DataCopyUB2GMImpl(__gm__ T *dst, __ubuf__ T *src, const DataCopyParams &bursts) {
    DataCopy(aicsim::in_gm(dst), aicsim::in_ub(src), bursts);
}

template <typename T>
AIC_API void DataCopyUB2UBImpl(__ubuf__ T *dst, __ubuf__ T *src, const DataCopyParams &bursts) {
    DataCopy(aicsim::in_ub(dst), aicsim::in_ub(src), bursts);
}

template <typename T>
AIC_API void DataCopyPadUB2GMImpl(__gm__ T *dst, __ubuf__ T *src, const DataCopyExtParams &bursts) {
    DataCopyPad(aicsim::in_gm(dst), aicsim::in_ub(src), bursts);
}

template <typename T>
AIC_API void DataCopyPadGm2UBImpl(__ubuf__ T *dst, __gm__ T *src, const DataCopyExtParams &bursts,
                                  const DataCopyPadExtParams<T> &padding) {
    DataCopyPad(aicsim::in_ub(dst), aicsim::in_gm(src), bursts, padding);
}

template <typename T>
AIC_API void TransDataTo5HDImpl(__ubuf__ T *const dst[], __ubuf__ T *const src[],
                                const TransDataTo5HDParams &params) {
    uint64_t to[NCHW_CONV_ADDR_LIST_SIZE], from[NCHW_CONV_ADDR_LIST_SIZE];
    for (int i = 0; i < NCHW_CONV_ADDR_LIST_SIZE; i++) {
        to[i] = AIC_LOCAL(dst[i]);
        from[i] = AIC_LOCAL(src[i]);
    }
    TransDataTo5HD<T>(to, from, params);
}

template <typename T> AIC_API void DuplicateImpl(__ubuf__ T *dst, T value, int32_t count) {
    Duplicate(aicsim::in_ub(dst), value, count);
}

/* These use the mask that has been set. */
#define AIC_REDUCE_BLOCKS(Name)                                                          \
    template <typename T>                                                                \
    AIC_API void Name##IntrinsicsImpl(__ubuf__ T *dst, __ubuf__ T *src, int32_t repeat,  \
                                      int32_t dstRepStride, int32_t srcBlkStride,        \
                                      int32_t srcRepStride) {                            \
        Name<T, false>(aicsim::in_ub(dst), aicsim::in_ub(src), repeat, MASK_PLACEHOLDER, \
                       dstRepStride, srcBlkStride, srcRepStride);                        \
    }
AIC_REDUCE_BLOCKS(BlockReduceSum)
AIC_REDUCE_BLOCKS(BlockReduceMax)
AIC_REDUCE_BLOCKS(BlockReduceMin)
#undef AIC_REDUCE_BLOCKS

template <typename C, typename A, typename B>
AIC_API void MmadImpl(const LocalTensor<C> &c, const LocalTensor<A> &a, const LocalTensor<B> &b,
                      const MmadParams &params) {
    Mmad(c, a, b, params);
}

AIC_API void SetNdParaImpl(uint64_t word) {
    if (aicsim::kHasCube)
        set_nd_para(word);
}

template <typename T> AIC_API void SetFixPipeConfigImpl(const LocalTensor<T> &words) {
    SetFixPipeConfig(words);
}

AIC_API void Load3DSetFMatrixCal(uint16_t height, uint16_t width, const uint8_t pads[PAD_SIZE]) {
    SetFmatrix(height, width, pads, FmatrixMode::FMATRIX_LEFT);
}

template <typename T> AIC_API void Load3DSetPaddingCal(T value) {
    SetLoadDataPaddingValue(value);
}

/* Only stops the compiler from moving memory accesses past it. */
AIC_API void Barrier() {
    __asm__ volatile("" : : : "memory");
}

} // namespace AscendC

#define L0AUF_SIZE 65536
#define L0BUF_SIZE 65536

using float8_e4m3_t = fp8_e4m3fn_t;
using float8_e5m2_t = fp8_e5m2_t;
using float8_e8m0_t = fp8_e8m0_t;
using float4_e2m1x2_t = fp4x2_e2m1_t;
using float4_e1m2x2_t = fp4x2_e1m2_t;
using hifloat8 = hifloat8_t;
/* Kernels test for this type, but no modelled chip has it. */
struct hifloat4x2_t;

/* A note for the vendor's build. */
#define ENABLE_DETERMINISTIC()

#ifndef PRELOAD
#define PRELOAD(length) AscendC::ICachePreLoad(length)
#endif

#endif
