/* The host's classes that make a TCubeTiling. A setter returns 0, or -1 if it refuses. */
#ifndef AICSIM_TILING_MATMUL_CLASSES_H
#define AICSIM_TILING_MATMUL_CLASSES_H

#include "tiling/matmul/planner.h"

#include <cstdio>

namespace matmul_tiling {

/* Host code sizes workspaces by this, which is 8 bytes in the vendor's kit too. */
#ifndef __AICSIM__
using half = double;
#endif

class MatmulApiTilingBase {
public:
    MatmulApiTilingBase() = default;
    explicit MatmulApiTilingBase(const platform_ascendc::PlatformAscendC &) {}
    explicit MatmulApiTilingBase(const PlatformInfo &platform) {
        SetBufferSpace(int32_t(platform.l1Size), int32_t(platform.l0CSize),
                       int32_t(platform.ubSize));
        wishes_.l0a = int32_t(platform.l0ASize);
        wishes_.l0b = int32_t(platform.l0BSize);
    }

    int32_t SetAType(TPosition position, CubeFormat format, DataType type,
                     bool isTransposed = false) {
        return describe(wishes_.a, position, format, type, isTransposed);
    }
    int32_t SetBType(TPosition position, CubeFormat format, DataType type,
                     bool isTransposed = false) {
        return describe(wishes_.b, position, format, type, isTransposed);
    }
    int32_t SetCType(TPosition position, CubeFormat format, DataType type) {
        return describe(wishes_.c, position, format, type, false);
    }

    int32_t SetShape(int32_t m, int32_t n, int32_t k) { return set(&Axis::size, m, n, k); }
    int32_t SetOrgShape(int32_t m, int32_t n, int32_t k) { return SetOrgShape(m, n, k, k); }
    int32_t SetOrgShape(int32_t m, int32_t n, int32_t ka, int32_t kb) {
        wishes_.whole_kb = kb;
        return set(&Axis::whole, m, n, ka);
    }
    int32_t SetFixSplit(int32_t m = -1, int32_t n = -1, int32_t k = -1) {
        return set(&Axis::base, m, n, k);
    }

    int32_t SetBufferSpace(int32_t l1 = -1, int32_t l0c = -1, int32_t ub = -1,
                           int32_t biasTable = -1) {
        wishes_.l1 = l1;
        wishes_.l0c = l0c;
        wishes_.ub = ub;
        wishes_.bias_table = biasTable;
        return 0;
    }

    int32_t EnableBias(bool isOn = false) { return assign(wishes_.has_bias, isOn); }
    int32_t SetBias(bool isOn = false) { return EnableBias(isOn); }
    int32_t SetSparse(bool isOn = false) { return assign(wishes_.is_sparse, isOn); }
    int32_t SetMadType(MatrixMadType type) {
        return assign(wishes_.is_mx, type == MatrixMadType::MXMODE);
    }
    int32_t SetDequantType(DequantType type) {
        return assign(wishes_.has_quant_words, type == DequantType::TENSOR);
    }
    int32_t SetTraverse(MatrixTraverse order) { return assign(wishes_.traverse, order); }

    void SetMatmulConfigParams(const MatmulConfigParams &params) {
        if (params.traverse != MatrixTraverse::NOSET)
            SetTraverse(params.traverse);
    }
    void SetMatmulConfigParams(int32_t type = 1, bool cachesUb = false,
                               ScheduleType schedule = ScheduleType::INNER_PRODUCT,
                               MatrixTraverse order = MatrixTraverse::NOSET,
                               bool convertsOnVector = false) {
        SetMatmulConfigParams(
            MatmulConfigParams(type, cachesUb, schedule, order, convertsOnVector));
    }

    int32_t SetALayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d) {
        return assign(layouts_[0], {b, s, n, g, d});
    }
    int32_t SetBLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d) {
        return assign(layouts_[1], {b, s, n, g, d});
    }
    int32_t SetCLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d) {
        return assign(layouts_[2], {b, s, n, g, d});
    }
    int32_t SetBatchNum(int32_t batch) { return assign(batch_, batch); }
    int32_t SetBatchInfoForNormal(int32_t ofA, int32_t ofB, int32_t m, int32_t n, int32_t k) {
        SetBatchNum(ofA > ofB ? ofA : ofB);
        SetALayout(ofA, m, 1, 1, k);
        SetBLayout(ofB, n, 1, 1, k);
        return SetCLayout(batch_, m, 1, 1, n);
    }

    /* None of these changes a tiling. */
    int32_t SetBiasType(TPosition, CubeFormat, DataType) { return 0; }
    int32_t SetScaleAType(TPosition, CubeFormat, bool = false) { return 0; }
    int32_t SetScaleBType(TPosition, CubeFormat, bool = true) { return 0; }
    int32_t SetDoubleBuffer(bool, bool, bool, bool, bool = true, bool = true) { return 0; }
    int32_t SetSplitRange(int32_t = -1, int32_t = -1, int32_t = -1, int32_t = -1, int32_t = -1,
                          int32_t = -1) {
        return 0;
    }
    bool EnableL1BankConflictOptimise() const { return false; }

    int64_t GetTiling(TCubeTiling &tiling) {
        if (const char *fault = aicsim::MatmulPlanner(wishes_).plan(tiling_)) {
#ifndef AIC_OPERATOR_HOST /* where a tiling tries sizes until one fits */
            std::fprintf(stderr, "aicsim: there is no Matmul tiling: %s\n", fault);
#endif
            return -1;
        }
        std::memcpy(&tiling_.ALayoutInfoB, layouts_, sizeof layouts_);
        tiling_.BatchNum = batch_;
        tiling = tiling_;
        return 0;
    }

    int32_t GetBaseM() const { return tiling_.baseM; }
    int32_t GetBaseN() const { return tiling_.baseN; }
    int32_t GetBaseK() const { return tiling_.baseK; }

protected:
    using Axis = aicsim::MatmulAxis;

    template <typename T> static int32_t assign(T &field, const T &value) {
        field = value;
        return 0;
    }

    int32_t set(int32_t Axis::*field, int32_t m, int32_t n, int32_t k) {
        wishes_.m.*field = m;
        wishes_.n.*field = n;
        wishes_.k.*field = k;
        return 0;
    }

    aicsim::MatmulWishes wishes_;
    TCubeTiling tiling_;

private:
    struct Layout {
        int32_t b, s, n, g, d;
    };

    static int32_t describe(aicsim::MatmulOperand &operand, TPosition position, CubeFormat format,
                            DataType type, bool is_transposed) {
        operand = {position, aicsim::bits_in(type),
                   is_transposed != (format == CubeFormat::COLUMN_MAJOR)};
        return operand.bits ? 0 : -1;
    }

    Layout layouts_[3] = {};
    int32_t batch_ = 0;
};

class MatmulApiTiling : public MatmulApiTilingBase {
public:
    using MatmulApiTilingBase::MatmulApiTilingBase;
};

class MultiCoreMatmulTiling : public MatmulApiTilingBase {
public:
    using MatmulApiTilingBase::MatmulApiTilingBase;

    int32_t SetDim(int32_t cores) {
        constexpr int32_t most = 4096;
        return cores > 0 && cores <= most ? assign(wishes_.cores, cores) : -1;
    }
    int32_t SetSingleShape(int32_t m = -1, int32_t n = -1, int32_t k = -1) {
        return set(&Axis::block, m, n, k);
    }
    int32_t SetAlignSplit(int32_t m, int32_t n, int32_t k) {
        return set(&Axis::block_unit, m, n, k);
    }
    int32_t SetSingleRange(int32_t mostM = -1, int32_t mostN = -1, int32_t mostK = -1,
                           int32_t leastM = -1, int32_t leastN = -1, int32_t leastK = -1) {
        set(&Axis::most_block, mostM, mostN, mostK);
        return set(&Axis::least_block, leastM, leastN, leastK);
    }
    void EnableMultiCoreSplitK(bool isOn) { wishes_.may_split_k = isOn; }
    void SetSplitK(bool isOn) { EnableMultiCoreSplitK(isOn); }

    int32_t GetSingleShape(int32_t &m, int32_t &n, int32_t &k) const {
        m = tiling_.singleCoreM;
        n = tiling_.singleCoreN;
        k = tiling_.singleCoreK;
        return tiling_.usedCoreNum ? 0 : -1;
    }

    int32_t GetCoreNum(int32_t &cores, int32_t &alongM, int32_t &alongN) const {
        if (!tiling_.usedCoreNum)
            return -1;
        cores = tiling_.usedCoreNum;
        alongM = int32_t(
            aic_mm_parts(wishes_.m.size > 0 ? wishes_.m.size : tiling_.M, tiling_.singleCoreM));
        alongN = int32_t(
            aic_mm_parts(wishes_.n.size > 0 ? wishes_.n.size : tiling_.N, tiling_.singleCoreN));
        return 0;
    }
};

/* A core computes whole batches, so they are not cut. */
class BatchMatmulTiling : public MultiCoreMatmulTiling {
public:
    using MultiCoreMatmulTiling::MultiCoreMatmulTiling;

    int32_t GetCoreNum(int32_t &cores, int32_t &alongM, int32_t &alongN, int32_t &batchesM,
                       int32_t &batchesN) const {
        batchesM = batchesN = 1;
        return MultiCoreMatmulTiling::GetCoreNum(cores, alongM, alongN);
    }
};

} // namespace matmul_tiling

inline int32_t MatmulGetTmpBufSize(const TCubeTiling &tiling,
                                   matmul_tiling::SysTilingTempBufSize &sizes) {
    sizes = {tiling.shareUbSize, tiling.shareL1Size, tiling.shareL0CSize};
    return 0;
}
inline constexpr auto MatmulGetTmpBufSizeV2 = MatmulGetTmpBufSize,
                      MultiCoreMatmulGetTmpBufSize = MatmulGetTmpBufSize,
                      MultiCoreMatmulGetTmpBufSizeV2 = MatmulGetTmpBufSize,
                      BatchMatmulGetTmpBufSize = MatmulGetTmpBufSize,
                      BatchMatmulGetTmpBufSizeV2 = MatmulGetTmpBufSize;

#endif
