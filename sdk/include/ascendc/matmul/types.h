/* The template arguments of a Matmul object, and what follows from them. */
#ifndef AICSIM_ASCENDC_MATMUL_TYPES_H
#define AICSIM_ASCENDC_MATMUL_TYPES_H

#include "ascendc/cube.h"
#include "ascendc/matmul/config.h"
#include "ascendc/matmul/policy.h"
#include "ascendc/undocumented.h"
#include "kernel_tiling/matmul.h"

namespace aicsim::mm {

constexpr uint32_t kSide = AIC_FRACTAL_ROWS;
constexpr uint32_t kMxDepth = 64; /* along K, of a pair of MX scales */
constexpr bool kHasUnitFlag = AIC_ARCH != 3003 && AIC_ARCH != 3113;
constexpr bool kSumsInHalf = !kHasUnitFlag;

constexpr uint32_t parts(uint32_t whole, uint32_t part) {
    return (whole + part - 1) / part;
}

constexpr uint32_t padded(uint32_t count, uint32_t unit) {
    return parts(count, unit) * unit;
}

constexpr uint32_t lesser(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

constexpr uint32_t greater(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

} // namespace aicsim::mm

namespace AscendC {

using ::TCubeTiling;

template <TPosition POSITION, CubeFormat FORMAT, typename TYPE, bool ISTRANS = false,
          LayoutMode LAYOUT = LayoutMode::NONE, bool IBSHARE = false,
          TPosition SRCPOS = TPosition::GM>
struct MatmulType {
    using T = TYPE;
    static constexpr TPosition pos = POSITION;
    static constexpr CubeFormat format = FORMAT;
    static constexpr bool isTrans = ISTRANS;
    static constexpr LayoutMode layout = LAYOUT;
    static constexpr bool ibShare = IBSHARE;
    static constexpr TPosition srcPos = SRCPOS;
};

template <TPosition POSITION, TPosition SCALE_POSITION, CubeFormat FORMAT, typename TYPE,
          bool ISTRANS = false, TPosition SRCPOS = TPosition::GM, CubeFormat SCALE_FORMAT = FORMAT,
          bool SCALE_ISTRANS = ISTRANS, TPosition SCALE_SRCPOS = SRCPOS>
struct MatmulTypeWithScale : MatmulType<POSITION, FORMAT, TYPE, ISTRANS> {
    static constexpr TPosition scalePosition = SCALE_POSITION;
    static constexpr CubeFormat scaleFormat = SCALE_FORMAT;
    static constexpr bool isScaleTrans = SCALE_ISTRANS;
    static constexpr TPosition srcScalePos = SCALE_SRCPOS;
};

template <TPosition POSITION, TPosition INDEX_POSITION, CubeFormat FORMAT, typename TYPE,
          bool ISTRANS = false, LayoutMode LAYOUT = LayoutMode::NONE, bool IBSHARE = false>
struct SparseMatmulType : MatmulType<POSITION, FORMAT, TYPE, ISTRANS, LAYOUT, IBSHARE> {
    static constexpr TPosition indexPosition = INDEX_POSITION;
};

/* The type that products of T are summed in. */
template <typename T> struct GetMmDstType {
    using Type = std::conditional_t<Std::is_one_of_v<T, int8_t, int4b_t>, int32_t,
                                    std::conditional_t<aicsim::mm::kSumsInHalf, half, float>>;
};
template <typename T> using GetDstType = GetMmDstType<T>;

struct DataCopyOutParams {
    uint16_t cBurstNum = 0, burstLen = 0, srcStride = 0;
    uint32_t dstStride = 0;
    uint16_t oriNSize = 0;
    bool enUnitFlag = false;
    uint64_t quantScalar = 0, cbufWorkspaceAddr = 0;
    uint8_t quantMode = 0;
    int curM = 0, curN = 0;
};

template <auto copyOut = nullptr, auto copyA = nullptr, auto copyB = nullptr>
struct MatmulCallBackFunc {
    static constexpr auto DataCopyOutPtr = copyOut;
    static constexpr auto CopyA1Ptr = copyA;
    static constexpr auto CopyB1Ptr = copyB;
};

struct MatrixOffset {
    int32_t offset;
    int32_t row, col;
    int32_t height, width;
};

namespace Impl {

constexpr int32_t L1_SIZE = TOTAL_L1_SIZE;
constexpr int32_t QUEUE_DEPTH = 1;

} // namespace Impl

constexpr const MatmulConfig &ToMatmulConfig(const MatmulConfig &config) {
    return config; /* NOLINT(bugprone-return-const-ref-from-parameter) */
}

constexpr const MatmulConfig &ToMatmulConfig(const MatmulApiStaticTiling &tiling) {
    return tiling.cfg;
}

} // namespace AscendC

namespace aicsim::mm {

template <typename Type, typename = void> constexpr bool kIsScaled = false;
template <typename Type>
constexpr bool kIsScaled<Type, std::void_t<decltype(Type::scalePosition)>> = true;

template <typename Type, typename = void> constexpr bool kIsSparse = false;
template <typename Type>
constexpr bool kIsSparse<Type, std::void_t<decltype(Type::indexPosition)>> = true;

template <auto callback> constexpr bool is_given() {
    if constexpr (std::is_null_pointer_v<decltype(callback)>)
        return false;
    else
        return callback != nullptr;
}

template <typename Type> constexpr bool kIsInUb = AscendC::GetPhyType(Type::pos) == Hardware::UB;

constexpr MatmulApiStaticTiling constants_of(const MatmulApiStaticTiling &tiling) {
    return tiling;
}

/* A config alone fixes sizes only for the templates of basic blocks. */
constexpr MatmulApiStaticTiling constants_of(const MatmulConfig &config) {
    MatmulApiStaticTiling fixed = {.cfg = config};
    if (config.doSpecialBasicBlock) {
        fixed.singleCoreM = int32_t(config.singleCoreM);
        fixed.singleCoreN = int32_t(config.singleCoreN);
        fixed.singleCoreK = int32_t(config.singleCoreK);
        fixed.baseM = int32_t(config.basicM);
        fixed.baseN = int32_t(config.basicN);
        fixed.baseK = int32_t(config.basicK);
        fixed.stepM = int32_t(config.stepM);
        fixed.stepN = int32_t(config.stepN);
    }
    return fixed;
}

/* All of an object's template arguments, as the one that the parts of the library take. */
template <class AType, class BType, class CType, class BiasType, const auto &config,
          class CallbackSet, Policy policy>
struct Spec {
    using A = AType;
    using B = BType;
    using C = CType;
    using Bias = BiasType;
    using Callbacks = CallbackSet;
    using Result = typename C::T;
    using Sum = typename AscendC::GetMmDstType<typename A::T>::Type;

    static constexpr MatmulApiStaticTiling kConstants = constants_of(config);
    static constexpr MatmulConfig kConfig = kConstants.cfg;
    static constexpr bool kLoadsSlabs = kConfig.doMultiDataLoad || kConfig.doSpecialMDL;
    static constexpr bool kIsMx = kIsScaled<A>;
    /* Both vector cores ask for the same product, which is computed once. */
    static constexpr bool kIsJoint = A::ibShare && B::ibShare;
    static constexpr Policy kPolicy =
        policy == Policy::kPlain && kIsJoint && kIsInUb<C> && AIC_ARCH == 3510 ? Policy::kSplitRows
                                                                               : policy;
};

} // namespace aicsim::mm

namespace AscendC {

/* Takes as many steps along K into L1 as fit there twice, and double-buffers whatever has room. */
template <class A_TYPE, class B_TYPE, class C_TYPE, class BIAS_TYPE>
constexpr MatmulApiStaticTiling GetMatmulApiTiling(const MatmulConfig &config,
                                                   int32_t l1Size = Impl::L1_SIZE) {
    using namespace aicsim::mm;
    MatmulApiStaticTiling tiling = {.cfg = config};
    if (!config.basicM || !config.basicN || !config.basicK)
        return tiling;
    tiling.baseM = int32_t(config.basicM);
    tiling.baseN = int32_t(config.basicN);
    tiling.baseK = int32_t(config.basicK);
    tiling.dbL0A = tiling.dbL0B = tiling.dbL0C = 2; /* if the chip that runs it has room */
    if (!config.singleCoreM || !config.singleCoreN || !config.singleCoreK)
        return tiling;

    tiling.singleCoreM = int32_t(config.singleCoreM);
    tiling.singleCoreN = int32_t(config.singleCoreN);
    tiling.singleCoreK = int32_t(config.singleCoreK);
    uint32_t a = aicsim::bytes_of<typename A_TYPE::T>(config.basicM * config.basicK);
    uint32_t b = aicsim::bytes_of<typename B_TYPE::T>(config.basicN * config.basicK);
    uint32_t rows = config.basicN * (sizeof(float) + sizeof(uint64_t)); /* bias and quantisation */
    uint32_t step = a + b + (kIsScaled<A_TYPE> ? (a + b) / AIC_SCALE_RATIO : 0);
    uint32_t room = (uint32_t(l1Size) - rows) / step, steps = 1;
    while (4 * steps <= room)
        steps *= 2;
    steps = lesser(steps, parts(config.singleCoreK, config.basicK));
    tiling.stepM = tiling.stepN = 1;
    tiling.stepKa = tiling.stepKb = int32_t(steps);
    tiling.depthA1 = tiling.depthB1 = int32_t(room >= 2 ? 2 * steps : 1);
    tiling.iterateOrder = config.iterateOrder == IterateOrder::ORDER_N;
    tiling.isBias = config.enableSetBias;
    return tiling;
}

} // namespace AscendC

#endif
