/* Softmax of rows that arrive in parts, as in attention. */
#ifndef AICSIM_ASCENDC_LIBRARY_SOFTMAX_FLASH_H
#define AICSIM_ASCENDC_LIBRARY_SOFTMAX_FLASH_H

#include "ascendc/library/softmax.h"

namespace AscendC {

struct SoftMaxParams {
    uint32_t srcM = 0, srcK = 0, oriSrcM = 0, oriSrcK = 0;
    uint32_t loopCnt = 1, splitMeanCnt = 8;
    float alpha = 0.9375F;
};

} // namespace AscendC

namespace aicsim {

/* The tensors of one step. `rescale` is what earlier results must be multiplied by. */
template <typename T, typename S> struct FlashStep {
    LocalTensor<T> dst;
    LocalTensor<S> sums, maxima;
    LocalTensor<T> src, rescale;
    LocalTensor<S> old_sums, old_maxima;
    bool updates;
    Spacing spacing = Spacing::kBlocks;
    const LocalTensor<T> *own_maxima = nullptr; /* of this part alone */

    /* Takes in the earlier parts, whose maximum is `old`, and gives the `factor` for `rescale`.
     * `max` is that of this part, and becomes that of all. */
    template <typename Groups>
    AIC_API void join_maxima(const Groups &group, const Statistic &max, const Statistic &old,
                             const Statistic &factor) const {
        group.template apply<AIC_OP_vmax>(max, max, old);
        group.template apply<AIC_OP_vsub>(factor, old, max);
        group.template apply<AIC_OP_vexp>(factor, factor);
    }

    /* Leaves the earlier parts' share of `sum` in `old_sum`. */
    template <typename Groups>
    AIC_API void join_sums(const Groups &group, const Statistic &sum, const Statistic &old_sum,
                           const Statistic &factor) const {
        group.template apply<AIC_OP_vmul>(old_sum, group.view(old_sums, old_sum, spacing), factor);
        group.template apply<AIC_OP_vadd>(sum, sum, old_sum);
    }

#ifdef AIC_HAS_REGISTERS
    template <bool divides> AIC_API void run_in_registers(SoftmaxShape shape) const {
        FlashStep step = *this;
        LocalTensor<T> own = own_maxima ? *own_maxima : LocalTensor<T>();
        for_each_row(
            shape.whole, shape.live, AIC_ROW_WORK {
                Wide max = row.max(AIC_OF_PART(part[step.src])), factor = max, earlier = max;
                if (step.updates) {
                    if (step.own_maxima)
                        row.set(own, max, step.spacing);
                    Wide old = row.get(step.old_maxima, step.spacing);
                    max = larger(max, old);
                    factor = exponential(old - max);
                    earlier = factor * row.get(step.old_sums, step.spacing);
                }
                auto powers = AIC_OF_PART(exponential_of_difference(part[step.src], max));
                Wide sum = divides ? row.sum(powers) : row.write_and_sum(step.dst, powers);
                if (step.updates) {
                    sum = sum + earlier;
                    row.set(step.rescale, divides ? earlier / sum : factor, step.spacing);
                }
                if (divides)
                    row.write(step.dst, AIC_OF_PART(powers(part) / sum));
                row.set(step.maxima, max, step.spacing);
                row.set(step.sums, sum, step.spacing);
            });
    }
#endif

    template <bool isNz, bool divides> AIC_API void run(Scratch scratch, SoftmaxShape shape) const {
#ifdef AIC_HAS_REGISTERS
        if constexpr (!isNz)
            return run_in_registers<divides>(shape);
#endif
        RowGroups<T, isNz> group("SoftmaxFlash", scratch, shape.whole, shape.live, 0, 3, 2);
        while (group.next()) {
            Statistic max = group.statistic(0), sum = group.statistic(1), old = group.statistic(2);
            Rows<float> work = group.work(dst), x = group.load(src, work);
            group.template reduce<AIC_OP_vcmax>(max, x);
            if (updates && own_maxima)
                group.store(*own_maxima, max, spacing);
            if (updates)
                join_maxima(group, max, group.view(old_maxima, old, spacing), old);
            group.store(maxima, max, spacing);
            exponentiate(group, work, x, max, sum);
            if (updates) {
                join_sums(group, sum, max, old);
                if (divides)
                    group.template apply<AIC_OP_vdiv>(old, max, sum);
                group.store(rescale, old, spacing);
            }
            if (divides)
                group.template apply<AIC_OP_vdiv>(work, work, sum);
            group.store(sums, sum, spacing);
            group.store(dst, work);
        }
    }
};

/* Moves each eighth of a row by `gain` times its distance from the row's mean, which goes to
 * `mean`. An eighth's mean is estimated from the elements that the reference's example picks. */
template <typename Groups>
__aicore__ void shift_eighths(const Groups &group, Rows<float> x, const Statistic &mean,
                              const Statistic &shifts, float gain) {
    constexpr uint32_t lanes = kRepeatLanes<float>;
    auto [rows, columns] = group.extent();
    Rows<float> sums(group.matrix(0).tensor(), lanes);
    vector_barrier();
    for (uint32_t row = 0; row < rows; row++)
        reduce({AIC_OP_vcgadd}, sums.tensor(row), x.tensor(row), Lanes::first(8 * lanes));
    for (uint32_t column = 8 * lanes; column < columns; column += lanes)
        combine<AIC_OP_vadd>({rows, lanes}, sums, sums, x.from(0, column));
    vector_barrier();
    reduce({AIC_OP_vcgadd}, shifts, sums.tensor(), Lanes::first(rows * lanes));
    group.template apply<AIC_OP_vmuls>(shifts, shifts, 8.0F / float(columns));
    group.template reduce<AIC_OP_vcadd>(mean, {shifts, 8}, 8);
    group.template apply<AIC_OP_vmuls>(mean, mean, 0.125F);
    group.template apply<AIC_OP_vsub>(shifts, mean, shifts);
    group.template apply<AIC_OP_vmuls>(shifts, shifts, gain);
    spread<float>({sums.tensor(), 8}, shifts, rows * 8);
    for (uint32_t part = 0, width = columns / 8; part < 8; part++)
        combine<AIC_OP_vsub>({rows, width}, x.from(0, part * width), x.from(0, part * width),
                             Rows<float>(sums.tensor(0, part * 8), lanes, true));
}

template <typename T>
__aicore__ void flash_with_means(const FlashStep<T, float> &step, const LocalTensor<float> &means,
                                 const LocalTensor<float> &old_means, Scratch scratch,
                                 const AscendC::SoftMaxParams &params) {
    float gain = params.alpha / (1 - params.alpha);
    RowGroups<T> group("SoftmaxFlashV3", scratch, {params.srcM, params.srcK}, params.srcK, 1, 5);
    while (group.next()) {
        Statistic max = group.statistic(0), sum = group.statistic(1), old = group.statistic(2);
        Statistic mean = group.statistic(3), drift = group.statistic(4);
        Rows<float> x = group.load(step.src, group.work(step.dst));
        shift_eighths(group, x, mean, drift, gain);
        group.template reduce<AIC_OP_vcmax>(max, x);
        if (step.updates) {
            group.load(drift, old_means, Spacing::kBlocks);
            group.template apply<AIC_OP_vsub>(drift, drift, mean);
            group.load(old, step.old_maxima, Spacing::kBlocks);
            group.template apply<AIC_OP_vaxpy>(old, drift, gain);
            step.join_maxima(group, max, old, old);
        }
        exponentiate(group, x, x, max, sum);
        if (step.updates) {
            float earlier = float(params.loopCnt - 1) / float(params.loopCnt);
            group.template apply<AIC_OP_vaxpy>(mean, drift, earlier);
            group.template apply<AIC_OP_vaxpy>(max, drift, -earlier * gain);
            step.join_sums(group, sum, drift, old);
            group.store(step.rescale, old, Spacing::kBlocks);
        }
        group.store(means, mean, Spacing::kBlocks);
        group.store(step.maxima, max, Spacing::kBlocks);
        group.store(step.sums, sum, Spacing::kBlocks);
        group.store(step.dst, x);
    }
}

constexpr Spacing spacing_of(AscendC::SoftmaxMode mode) {
    return mode == AscendC::SoftmaxMode::SOFTMAX_NORMAL ? Spacing::kBlocks : Spacing::kDense;
}

/* A basic block lowers the need on the newer chips. */
constexpr uint32_t flash_v2_options(uint32_t sum_bytes, bool updates, bool is_basic, bool is_nz) {
    return needs::flash_options(sum_bytes, updates, is_basic && rules::kIsNewer) |
           is_nz * needs::kFractals;
}

} // namespace aicsim

/* The tensors that every form takes, as parameters and as arguments. */
#define AIC_FLASH_PARAMETERS                                                             \
    const LocalTensor<S> &sums, const LocalTensor<S> &maxima, const LocalTensor<T> &src, \
        const LocalTensor<T> &rescale, const LocalTensor<S> &oldSums,                    \
        const LocalTensor<S> &oldMaxima
#define AIC_FLASH_ARGUMENTS sums, maxima, src, rescale, oldSums, oldMaxima
#define AIC_FLASH_OPTIONS                                                         \
    bool isUpdate = false, bool isReuseSource = false, bool isBasicBlock = false, \
         bool isDataFormatNZ = false, const SoftmaxConfig &config = SOFTMAX_DEFAULT_CFG

namespace AscendC {

template <typename T, bool isReuseSource = false, bool isBasicBlock = false, typename S>
AIC_API void SoftmaxFlash(const LocalTensor<T> &dst, AIC_FLASH_PARAMETERS,
                          const LocalTensor<uint8_t> &scratch, const SoftMaxTiling &tiling,
                          bool isUpdate = false, const SoftMaxShapeInfo &shape = {}) {
    AIC_SOFTMAX_CALL(SoftmaxFlash, isUpdate * aicsim::needs::kUpdates, isBasicBlock);
    aicsim::FlashStep<T, S> step = {dst, AIC_FLASH_ARGUMENTS, isUpdate};
    step.template run<false, true>(scratch, found);
}

template <typename T, bool isReuseSource = false, bool isBasicBlock = false, typename S>
AIC_API void SoftmaxFlash(const LocalTensor<T> &dst, AIC_FLASH_PARAMETERS,
                          const SoftMaxTiling &tiling, bool isUpdate = false,
                          const SoftMaxShapeInfo &shape = {}) {
    SoftmaxFlash(dst, AIC_FLASH_ARGUMENTS, aicsim::spare_ub(), tiling, isUpdate, shape);
}

template <typename T, AIC_FLASH_OPTIONS, typename S>
AIC_API void SoftmaxFlashV2(const LocalTensor<T> &dst, AIC_FLASH_PARAMETERS,
                            const LocalTensor<uint8_t> &scratch, const SoftMaxTiling &tiling,
                            const SoftMaxShapeInfo &shape = {}) {
    constexpr uint32_t options =
        aicsim::flash_v2_options(sizeof(S), isUpdate, isBasicBlock, isDataFormatNZ);
    AIC_SOFTMAX_CALL(SoftmaxFlashV2, options, isBasicBlock);
    aicsim::FlashStep<T, S> step = {dst, AIC_FLASH_ARGUMENTS, isUpdate,
                                    aicsim::spacing_of(config.mode)};
    step.template run<isDataFormatNZ, false>(scratch, found);
}

template <typename T, AIC_FLASH_OPTIONS, typename S>
AIC_API void SoftmaxFlashV2(const LocalTensor<T> &dst, AIC_FLASH_PARAMETERS,
                            const SoftMaxTiling &tiling, const SoftMaxShapeInfo &shape = {}) {
    SoftmaxFlashV2<T, isUpdate, false, isBasicBlock, isDataFormatNZ, config>(
        dst, AIC_FLASH_ARGUMENTS, aicsim::spare_ub(), tiling, shape);
}

template <typename T, AIC_FLASH_OPTIONS, typename S>
AIC_API void SoftmaxFlashV2(const LocalTensor<T> &dst, const LocalTensor<T> &ownMaxima,
                            AIC_FLASH_PARAMETERS, const LocalTensor<uint8_t> &scratch,
                            const SoftMaxTiling &tiling, const SoftMaxShapeInfo &shape = {}) {
    constexpr uint32_t options =
        aicsim::flash_v2_options(sizeof(S), isUpdate, isBasicBlock, isDataFormatNZ);
    AIC_SOFTMAX_CALL(SoftmaxFlashV2, options, isBasicBlock);
    aicsim::FlashStep<T, S> step = {dst, AIC_FLASH_ARGUMENTS, isUpdate,
                                    aicsim::spacing_of(config.mode), &ownMaxima};
    step.template run<isDataFormatNZ, false>(scratch, found);
}

template <typename T, AIC_FLASH_OPTIONS, typename S>
AIC_API void SoftmaxFlashV2(const LocalTensor<T> &dst, const LocalTensor<T> &ownMaxima,
                            AIC_FLASH_PARAMETERS, const SoftMaxTiling &tiling,
                            const SoftMaxShapeInfo &shape = {}) {
    SoftmaxFlashV2<T, isUpdate, false, isBasicBlock, isDataFormatNZ, config>(
        dst, ownMaxima, AIC_FLASH_ARGUMENTS, aicsim::spare_ub(), tiling, shape);
}

template <typename T, typename S, AIC_FLASH_OPTIONS>
AIC_API void SoftmaxFlashV3(const LocalTensor<T> &dst, const LocalTensor<S> &means,
                            const LocalTensor<S> &sums, const LocalTensor<S> &maxima,
                            const LocalTensor<T> &src, const LocalTensor<T> &rescale,
                            const LocalTensor<S> &oldMeans, const LocalTensor<S> &oldSums,
                            const LocalTensor<S> &oldMaxima, const LocalTensor<uint8_t> &scratch,
                            const SoftMaxTiling &, const SoftMaxParams &params) {
    aicsim::rules::check_limits<aicsim::rules::kFlashV3Rows>(params.srcM);
    AIC_LIBRARY_CALL(SoftmaxFlashV3, T, params.srcM, params.srcK, 0, scratch, dst, src);
    static_assert(std::is_same_v<T, half>, "SoftmaxFlashV3 takes only half");
    if (params.srcK < 512 || params.srcK % 64 != 0 || params.splitMeanCnt != 8)
        AIC_UNSUPPORTED("SoftmaxFlashV3 without 8 means over a multiple of 64 columns from 512 up");
    aicsim::flash_with_means<T>({dst, AIC_FLASH_ARGUMENTS, isUpdate}, means, oldMeans, scratch,
                                params);
}

template <typename T, typename S, AIC_FLASH_OPTIONS>
AIC_API void SoftmaxFlashV3(const LocalTensor<T> &dst, const LocalTensor<S> &means,
                            const LocalTensor<S> &sums, const LocalTensor<S> &maxima,
                            const LocalTensor<T> &src, const LocalTensor<T> &rescale,
                            const LocalTensor<S> &oldMeans, const LocalTensor<S> &oldSums,
                            const LocalTensor<S> &oldMaxima, const SoftMaxTiling &tiling,
                            const SoftMaxParams &params) {
    SoftmaxFlashV3<T, S, isUpdate>(dst, means, sums, maxima, src, rescale, oldMeans, oldSums,
                                   oldMaxima, aicsim::spare_ub(), tiling, params);
}

/* The kernel's own form of the host's function. */
constexpr SoftMaxTiling SoftMaxFlashV2TilingFunc(const SoftMaxShapeInfo &shape, uint32_t typeSize,
                                                 uint32_t sumBytes, uint32_t scratchBytes,
                                                 bool isUpdate = false, bool isBasicBlock = false,
                                                 bool = false, bool = false) {
    using namespace aicsim::needs;
    Query q = {shape.srcM, shape.srcK, typeSize, flash_options(sumBytes, isUpdate, isBasicBlock)};
    return aicsim::softmax_tiling(flash_v2, q, sumBytes, scratchBytes);
}

constexpr SoftMaxTiling SoftMaxFlashV2TilingFuncImpl(uint32_t rows, uint32_t columns,
                                                     uint32_t typeSize, uint32_t sumBytes,
                                                     uint32_t scratchFloats, bool isUpdate = false,
                                                     bool isBasicBlock = false, bool = false,
                                                     bool = false) {
    return SoftMaxFlashV2TilingFunc({rows, columns}, typeSize, sumBytes,
                                    scratchFloats * sizeof(float), isUpdate, isBasicBlock);
}

} // namespace AscendC

#undef AIC_FLASH_OPTIONS
#undef AIC_FLASH_ARGUMENTS
#undef AIC_FLASH_PARAMETERS

#endif
