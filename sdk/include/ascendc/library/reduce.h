/* Reductions along the rows or the columns of a matrix, and running sums. */
#ifndef AICSIM_ASCENDC_LIBRARY_REDUCE_H
#define AICSIM_ASCENDC_LIBRARY_REDUCE_H

#include "ascendc/library/elementwise.h"
#include "ascendc/library/reduce_unaligned.h"
#include "ascendc/library/register_rows.h"

namespace AscendC {

namespace Pattern::Reduce {
struct AR {}; /* one result for each row */
struct RA {}; /* one for each column */
} // namespace Pattern::Reduce

struct SumParams {
    uint32_t outter = 1; /* rows */
    uint32_t inner;      /* elements from one row to the next */
    uint32_t n;          /* elements that count in each */
};

struct MeanParams {
    uint32_t outter = 1, inner, n;
};

enum class CumSumAlgorithm { CUMSUM_ALGORITHM_LINEBYLINE, CUMSUM_ALGORITHM_SKLANSKY };
struct CumSumConfig {
    bool isLastAxis = true, isReuseSource = false, outputLastRow = false;
    CumSumAlgorithm algorithm = CumSumAlgorithm::CUMSUM_ALGORITHM_LINEBYLINE;
};
constexpr CumSumConfig defaultCumSumConfig = {true, false, true};

struct CumSumInfo {
    uint32_t outter = 0, inner = 0;
};

} // namespace AscendC

namespace aicsim {

template <typename Pattern, bool isReuseSource>
constexpr uint32_t kReduceOptions =
    isReuseSource | std::is_same_v<Pattern, AscendC::Pattern::Reduce::AR> * needs::kLastAxis;

template <aic_operation operation, typename T> constexpr T apply(T a, T b) {
    if constexpr (operation == AIC_OP_vadd)
        return a + b;
    else if constexpr (operation == AIC_OP_vmul)
        return a * b;
    else
        return (operation == AIC_OP_vmax ? a > b : a < b) || is_nan(a) ? a : b;
}

/* For what the vector unit cannot reach. Result i covers src[i * across + j * along]. */
template <aic_operation operation, typename T>
__aicore__ void reduce_on_scalar_unit(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                                      Extent extent, uint32_t across, uint32_t along) {
    using Wide = std::conditional_t<std::is_integral_v<T>, T, float>;
    ScalarSection section;
    for (uint32_t i = 0; i < extent.rows; i++) {
        Wide result = src.GetValue(i * across);
        for (uint32_t j = 1; j < extent.columns; j++)
            result = apply<operation, Wide>(result, src.GetValue(i * across + j * along));
        dst.SetValue(i, result);
    }
}

template <aic_operation operation, typename T>
AIC_API void reduce_rows_in_registers(Extent extent, const LocalTensor<T> &dst,
                                      const LocalTensor<T> &src, uint32_t pitch) {
#ifdef AIC_HAS_REGISTERS
    using AscendC::ReduceType;
    for_each_row(
        {extent.rows, pitch}, extent.columns, AIC_ROW_WORK {
            auto values = AIC_OF_PART(part[src]);
            row.set(dst,
                    row.template fold_simply < operation == AIC_OP_vadd
                        ? ReduceType::SUM
                        : ReduceType::MAX > (values),
                    Spacing::kDense);
        });
#endif
}

/* By halving if `room` has space for half of the rows, and otherwise one row after another. */
template <aic_operation operation, typename T>
AIC_API void reduce_columns(Extent extent, const LocalTensor<T> &dst, Rows<T> src, Scratch room) {
    if (room.left() >= (extent.rows + 1) / 2 * src.pitch * sizeof(T)) {
        Rows<T> halves(room.take<T>(0), src.pitch);
        for (; extent.rows > 2; src = halves) {
            uint32_t pairs = extent.rows / 2;
            extent.rows -= pairs;
            each<operation>((pairs - 1) * src.pitch + extent.columns, halves.tensor(), src.tensor(),
                            src.tensor(extent.rows));
            if (extent.rows > pairs)
                convert({1, extent.columns}, halves.from(pairs), src.from(pairs));
        }
    }
    Rows<T> result(dst, src.pitch);
    if (extent.rows == 1)
        convert({1, extent.columns}, result, src);
    for (uint32_t row = 1; row < extent.rows; row++)
        each<operation>(extent.columns, dst, row == 1 ? src.tensor() : dst, src.tensor(row));
}

template <aic_operation operation, typename Pattern, bool isReuseSource, typename T>
AIC_API void reduce_matrix(const LocalTensor<T> &dst, const LocalTensor<T> &src, Bytes scratch,
                           const uint32_t shape[]) {
    constexpr bool by_row = std::is_same_v<Pattern, AscendC::Pattern::Reduce::AR>;
    constexpr aic_operation reduction = operation == AIC_OP_vadd   ? AIC_OP_vcadd
                                        : operation == AIC_OP_vmax ? AIC_OP_vcmax
                                                                   : AIC_OP_vcmin;
    constexpr bool has_instruction =
        by_row ? operation != AIC_OP_vmul && sizeof(T) > 1 && !std::is_same_v<T, bfloat16_t>
               : sizeof(T) > 1 || kRegisterBased;
    if (!kHasVector)
        return;
    Extent extent = {shape[0], shape[1]};
    if (by_row && extent.columns > kRepeatLanes<T>)
        setup::take(operation == AIC_OP_vadd ? setup::kRowSums : setup::kRowExtremes);
    uint32_t pitch = kRegisterBased ? shape[1] : whole_blocks<T>(shape[1]);
    bool is_unaligned = pitch % kBlockLanes<T> != 0 && extent.rows > 1;
#ifdef AIC_HAS_REGISTERS
    if constexpr (sizeof(T) == 4 && operation != AIC_OP_vmul)
        if (is_unaligned)
            return by_row ? reduce_unaligned_rows<operation>(extent, dst, src)
                          : reduce_unaligned_columns<operation>(extent, dst, src);
#endif
    if (!has_instruction || is_unaligned) {
        if (by_row)
            return reduce_on_scalar_unit<operation>(dst, src, extent, pitch, 1);
        return reduce_on_scalar_unit<operation>(dst, src, {shape[1], shape[0]}, 1, pitch);
    }
    if constexpr (by_row && kRegisterBased && std::is_same_v<T, float> &&
                  (operation == AIC_OP_vadd || operation == AIC_OP_vmax))
        return reduce_rows_in_registers<operation>(extent, dst, src, pitch);
    else if constexpr (has_instruction && by_row)
        reduce_rows<reduction>(extent, dst, Rows<T>(src, pitch), scratch);
    else if constexpr (has_instruction)
        reduce_columns<operation>(extent, dst, Rows<T>(src, pitch),
                                  isReuseSource ? as<uint8_t>(src) : scratch);
    vector_barrier();
}

template <typename Pattern, bool isReuseSource, typename T>
AIC_API void average_matrix(const LocalTensor<T> &dst, const LocalTensor<T> &src, Bytes scratch,
                            const uint32_t shape[]) {
    constexpr bool by_row = std::is_same_v<Pattern, AscendC::Pattern::Reduce::AR>;
    reduce_matrix<AIC_OP_vadd, Pattern, isReuseSource>(dst, src, scratch, shape);
    AscendC::Muls(dst, dst, T(1.0F / float(shape[by_row])), shape[!by_row]);
}

/* Sums in f32 and scales, for rows of half. */
template <typename T>
__aicore__ void average_widely(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                               Scratch scratch, const AscendC::MeanParams &params) {
    scratch.require("Mean", whole_blocks<float>(params.n) * sizeof(float) + AIC_BLOCK_BYTES);
    LocalTensor<float> sum = scratch.take<float>(1), wide = scratch.take<float>(params.n);
    for (uint32_t row = 0; row < params.outter; row++) {
        convert(params.n, wide, src[row * params.inner]);
        reduce_rows<AIC_OP_vcadd>({1, params.n}, sum, Rows<float>(wide, 0), scratch);
        map_on_scalar_unit(dst[row], 1, [&](float total) { return total / float(params.n); }, sum);
    }
}

template <typename T> __aicore__ void accumulate_rows(Extent extent, Rows<T> dst, Rows<T> src) {
    convert({1, extent.columns}, dst, src);
    for (uint32_t row = 1; row < extent.rows; row++)
        each<AIC_OP_vadd>(extent.columns, dst.tensor(row), dst.tensor(row - 1), src.tensor(row));
}

/* Running sums in f32, along each row or down each column. */
template <typename T>
__aicore__ void accumulate(Extent extent, const LocalTensor<T> &dst, const LocalTensor<T> &src,
                           bool along_rows, Scratch scratch) {
    constexpr bool is_float = std::is_same_v<T, float>;
    auto [rows, columns] = extent;
    if (is_float && !along_rows)
        return accumulate_rows<T>(extent, {dst, columns}, {src, columns});
    if (is_float && rows % kBlockLanes<T> == 0 && scratch.left() >= rows * columns * sizeof(T)) {
        LocalTensor<T> turned = scratch.take<T>(rows * columns);
        vector_barrier();
        transpose(turned, src, rows, columns);
        accumulate_rows<T>({columns, rows}, {turned, rows}, {turned, rows});
        vector_barrier();
        return transpose(dst, turned, columns, rows);
    }
    ScalarSection section;
    for (uint32_t line = 0; line < (along_rows ? rows : columns); line++) {
        float sum = 0;
        for (uint32_t i = 0; i < (along_rows ? columns : rows); i++) {
            uint32_t at = along_rows ? line * columns + i : i * columns + line;
            sum += src.GetValue(at);
            dst.SetValue(at, sum);
        }
    }
}

} // namespace aicsim

namespace AscendC {

/* Whatever the last argument says, rows are padded to blocks on the older chips, and are not on the
 * newer. */
#define AIC_REDUCTION(Name, ...)                                                               \
    template <typename T, typename Pattern, bool isReuseSource = false>                        \
    AIC_API void Name(const LocalTensor<T> &dst, const LocalTensor<T> &src,                    \
                      const LocalTensor<uint8_t> &scratch, const uint32_t shape[], bool) {     \
        AIC_LIBRARY_CALL(Name, T, shape[0], shape[1],                                          \
                         (aicsim::kReduceOptions<Pattern, isReuseSource>), scratch, dst, src); \
        aicsim::__VA_ARGS__(dst, src, scratch, shape);                                         \
    }                                                                                          \
    template <typename T, typename Pattern, bool isReuseSource = false>                        \
    AIC_API void Name(const LocalTensor<T> &dst, const LocalTensor<T> &src,                    \
                      const uint32_t shape[], bool) {                                          \
        AIC_LIBRARY_CALL(Name, T, shape[0], shape[1],                                          \
                         (aicsim::kReduceOptions<Pattern, isReuseSource>), nullptr, dst, src); \
        aicsim::__VA_ARGS__(dst, src, aicsim::spare_ub(), shape);                              \
    }
AIC_REDUCTION(ReduceSum, reduce_matrix<AIC_OP_vadd, Pattern, isReuseSource>)
AIC_REDUCTION(ReduceProd, reduce_matrix<AIC_OP_vmul, Pattern, isReuseSource>)
AIC_REDUCTION(ReduceMax, reduce_matrix<AIC_OP_vmax, Pattern, isReuseSource>)
AIC_REDUCTION(ReduceMin, reduce_matrix<AIC_OP_vmin, Pattern, isReuseSource>)
AIC_REDUCTION(ReduceAny, reduce_matrix<AIC_OP_vmax, Pattern, isReuseSource>)
AIC_REDUCTION(ReduceAll, reduce_matrix<AIC_OP_vmin, Pattern, isReuseSource>)
AIC_REDUCTION(ReduceMean, average_matrix<Pattern, isReuseSource>)
#undef AIC_REDUCTION

/* A tree within each repeat and then over the repeats, if there is room for their sums. */
template <typename T, int32_t reduceDim = -1, bool isReuseSource = false, bool isBasicBlock = false>
AIC_API void Sum(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                 const LocalTensor<uint8_t> &scratch, const SumParams &params) {
    AIC_LIBRARY_CALL(Sum, T, params.outter, params.inner, 0, scratch, dst, src);
    using namespace aicsim;
    if constexpr (kRegisterBased)
        return reduce_rows_in_registers<AIC_OP_vadd>({params.outter, params.n}, dst, src,
                                                     params.inner);
    uint32_t repeats = DivCeil(params.n, kRepeatLanes<T>);
    if (repeats <= 1 || Scratch(scratch).left() < repeats * sizeof(T)) {
        reduce_rows<AIC_OP_vcadd>({params.outter, params.n}, dst, Rows<T>(src, params.inner),
                                  Bytes());
    } else {
        for (uint32_t row = 0; row < params.outter; row++) {
            vector_barrier();
            reduce_in_passes(AIC_OP_vcadd, dst[row], src[row * params.inner], as<T>(scratch),
                             params.n);
        }
    }
    vector_barrier();
}

template <typename T, int32_t reduceDim = -1, bool isReuseSource = false, bool isBasicBlock = false>
AIC_API void Sum(const LocalTensor<T> &dst, const LocalTensor<T> &src, const SumParams &params) {
    Sum(dst, src, aicsim::spare_ub(), params);
}

template <typename T, typename Accumulator = T, bool isReuseSource = false,
          bool isBasicBlock = false, int32_t reduceDim = -1>
AIC_API void Mean(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                  const LocalTensor<uint8_t> &scratch, const MeanParams &params) {
    AIC_LIBRARY_CALL(Mean, T, params.outter, params.inner, 0, scratch, dst, src);
    if constexpr (sizeof(Accumulator) > sizeof(T))
        return aicsim::average_widely(dst, src, scratch, params);
    Sum(dst, src, scratch, {params.outter, params.inner, params.n});
    Muls(dst, dst, T(1.0F / float(params.n)), params.outter);
}

template <typename T, typename Accumulator = T, bool isReuseSource = false,
          bool isBasicBlock = false, int32_t reduceDim = -1>
AIC_API void Mean(const LocalTensor<T> &dst, const LocalTensor<T> &src, const MeanParams &params) {
    Mean<T, Accumulator>(dst, src, aicsim::spare_ub(), params);
}

template <typename T, bool isReuseSource = false>
__aicore__ void ReduceXorSum(const LocalTensor<T> &dst, const LocalTensor<T> &src0,
                             const LocalTensor<T> &src1, AIC_SCRATCH_AND_COUNT) {
    AIC_ELEMENTWISE_CALL(ReduceXorSum, isReuseSource, src0, src1);
    uint32_t count = work.count;
    aicsim::map_on_scalar_unit(dst, 1, [&] {
        int64_t sum = 0;
        for (uint32_t i = 0; i < count; i++)
            sum += src0.GetValue(i) ^ src1.GetValue(i);
        return sum;
    });
}

template <typename T, const CumSumConfig &config = defaultCumSumConfig>
AIC_API void CumSum(const LocalTensor<T> &dst, const LocalTensor<T> &lastRow,
                    const LocalTensor<T> &src, const LocalTensor<uint8_t> &scratch,
                    const CumSumInfo &info) {
    AIC_IGNORED("CUMSUM_ALGORITHM_SKLANSKY",
                config.algorithm != CumSumAlgorithm::CUMSUM_ALGORITHM_LINEBYLINE);
    AIC_LIBRARY_CALL(CumSum, T, info.outter, info.inner,
                     config.isLastAxis * aicsim::needs::kLastAxis, scratch, dst, src);
    if (!aicsim::kHasVector)
        return;
    aicsim::accumulate({info.outter, info.inner}, dst, src, config.isLastAxis, scratch);
    if (config.outputLastRow)
        aicsim::convert(info.inner, lastRow, dst[(info.outter - 1) * info.inner]);
    aicsim::vector_barrier();
}

template <typename T, const CumSumConfig &config = defaultCumSumConfig>
AIC_API void CumSum(const LocalTensor<T> &dst, const LocalTensor<T> &lastRow,
                    const LocalTensor<T> &src, const CumSumInfo &info) {
    CumSum<T, config>(dst, lastRow, src, aicsim::spare_ub(), info);
}

} // namespace AscendC

#endif
