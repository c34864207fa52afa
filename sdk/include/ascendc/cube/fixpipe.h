/* Fixpipe, and the DataCopy that leaves L0C. */
#ifndef AICSIM_ASCENDC_CUBE_FIXPIPE_H
#define AICSIM_ASCENDC_CUBE_FIXPIPE_H

#include "ascendc/cube/fixpipe_params.h"

namespace aicsim {

using AscendC::CO2Layout;

/* The operands that say where the results go. */
template <typename T> AIC_API aic_fixpipe fixpipe_to(const GlobalTensor<T> &dst) {
    return {.dst = AIC_GLOBAL(dst.GetPhyAddr()),
            .space = AIC_GM,
            .dst_bits = kWidthOf<T>,
            .l2 = dst.GetL2Policy()};
}

template <typename T> AIC_API aic_fixpipe fixpipe_to(const LocalTensor<T> &dst) {
    return {.dst = dst.GetPhyAddr(), .space = uint8_t(buffer_of(dst)), .dst_bits = kWidthOf<T>};
}

/* The fields that every generation's parameters share. The older cores write only NZ to L1. */
template <typename Params>
AIC_API void shape_fixpipe(aic_fixpipe &fix, const Params &params, CO2Layout format,
                           bool splits_channels) {
    if (!AIC_NZ_CUBE && fix.space == AIC_L1)
        format = CO2Layout::NZ;
    fix.n = params.nSize;
    fix.m = params.mSize;
    fix.src_stride = params.srcStride;
    fix.dst_stride = params.dstStride;
    fix.quant = params.quantPre;
    fix.unit_flag = params.unitFlag;
    fix.layout = aic_fixpipe_layout_of(splits_channels, format == CO2Layout::ROW_MAJOR,
                                       format == CO2Layout::COLUMN_MAJOR);
    rules::check<SplitWithUnitFlag, kHasCube>(fix.layout, fix.unit_flag);
}

constexpr bool writes_nz(const aic_fixpipe &fix) {
    return fix.layout == AIC_OUT_NZ || fix.layout == AIC_OUT_NZ_SPLIT;
}

/* For parameters whose NZ stride counts blocks, where the newer cores count elements. */
constexpr void convert_block_stride(aic_fixpipe &fix) {
    if (AIC_NZ_CUBE && writes_nz(fix))
        fix.dst_stride *= AIC_BLOCK_BYTES * 8 / fix.dst_bits;
}

constexpr aic_quant_scaling scaling_of(uint8_t mode) {
    switch (mode) {
#define X(name, number, from, to, scaling, feature) \
    case number:                                    \
        return AIC_SCALE_##scaling;
        AIC_QUANT_MODES(X) /* NOLINT(bugprone-branch-clone) */
#undef X
    }
    return AIC_SCALE_NONE;
}

template <typename Params> AIC_API void set_activation(aic_fixpipe &fix, const Params &params) {
    fix.relu = params.reluEn;
    if (scaling_of(fix.quant) == AIC_SCALE_TILE)
        asc_set_l0c_copy_prequant(params.deqScalar);
}

/* Each of these completes the operands, and sets the special registers that they need. */
template <CO2Layout format>
AIC_API aic_fixpipe prepare(aic_fixpipe fix, const AscendC::FixpipeParamsV220 &params) {
    shape_fixpipe(fix, params, format, params.isChannelSplit);
    convert_block_stride(fix);
    set_activation(fix, params);
    if (!writes_nz(fix))
        aic_set_fixpipe_batch(params.ndNum, params.srcNdStride, params.dstNdStride);
    if constexpr (format == CO2Layout::COLUMN_MAJOR)
        aic_set_spr(AIC_SPR_CHANNEL_PARA, uint64_t(1) << 48);
    return fix;
}

template <CO2Layout format>
AIC_API aic_fixpipe prepare(aic_fixpipe fix, const AscendC::FixpipeParamsArch3510<format> &params) {
    if (!AIC_NZ_CUBE)
        AIC_UNSUPPORTED("FixpipeParamsArch3510 on this architecture");
    shape_fixpipe(fix, params, format, params.isChannelSplit);
    set_activation(fix, params);
    if (fix.space == AIC_UB) {
        fix.targets = params.dualDstCtrl;
        fix.sub_block = params.subBlockId;
    }
    const auto &batch = params.params;
    if constexpr (format == CO2Layout::ROW_MAJOR) {
        aic_set_fixpipe_batch(batch.ndNum, batch.srcNdStride, batch.dstNdStride);
    } else if constexpr (format == CO2Layout::COLUMN_MAJOR) {
        aic_set_fixpipe_batch(batch.dnNum, batch.srcNzMatrixStride, batch.dstDnMatrixStride);
        aic_set_spr(AIC_SPR_CHANNEL_PARA, uint64_t(batch.srcNzC0Stride) << 48);
    }
    return fix;
}

template <CO2Layout, typename Source>
AIC_API aic_fixpipe prepare(aic_fixpipe fix, const AscendC::FixpipeParams<Source> &bursts) {
    const AscendC::Nz2NdParams &nd = bursts.nz2ndParams;
    uint16_t m = bursts.burstLen * AIC_BLOCK_BYTES / (AIC_FRACTAL_ROWS * sizeof(Source));
    uint16_t fractals = (m + AIC_FRACTAL_ROWS - 1) / AIC_FRACTAL_ROWS + bursts.srcStride;
    AscendC::FixpipeParamsV220 params(nd.originalNSize, m, fractals * AIC_FRACTAL_ROWS,
                                      bursts.dstStride, bursts.reluEn, bursts.quantParams.quantPre,
                                      bursts.quantParams.deqScalar, nd.ndNum, nd.srcNdStride,
                                      nd.dstNdStride, bursts.unitFlag);
    if (nd.nz2ndEn)
        return prepare<CO2Layout::ROW_MAJOR>(fix, params);
    params.nSize = bursts.cburstNum * AIC_FRACTAL_ROWS;
    params.dstStride += fix.dst_bits == 32 ? 2 * m : m;
    return prepare<CO2Layout::NZ>(fix, params);
}

template <typename T> AIC_API void issue_fixpipe(aic_fixpipe fix, const LocalTensor<T> &src) {
    fix.src = AIC_LOCAL(operand_in(Hardware::L0C, src, "Fixpipe's source"));
    AIC_CUBE_ISSUE(fixpipe, AIC_TYPE_OF(AscendC::PrimT<T>), AIC_NONE, fix);
}

/* Takes each column's quantisation word from L1, as many at a time as any fixpipe buffer holds. */
template <typename T, typename S>
AIC_API void issue_with_words(aic_fixpipe fix, LocalTensor<T> src, LocalTensor<S> words) {
    constexpr uint32_t kColumns = 256;
    if constexpr (!kHasCube)
        return;
    uint64_t nz_stride_bits = AIC_NZ_CUBE ? fix.dst_bits : AIC_BLOCK_BYTES * 8;
    uint64_t group = fix.layout == AIC_OUT_NZ && fix.dst_bits == 32
                         ? AIC_FRACTAL_ROWS
                         : AIC_BLOCK_BYTES * 8 / fix.dst_bits;
    uint64_t column_bits = fix.layout == AIC_OUT_ND   ? fix.dst_bits
                           : fix.layout == AIC_OUT_DN ? uint64_t(fix.dst_stride) * fix.dst_bits
                                                      : fix.dst_stride * nz_stride_bits;
    uint64_t dst_step = kColumns / (writes_nz(fix) ? group : 1) * column_bits / 8;
    asc_set_l0c2gm_config(0, 0, false);
    for (uint32_t left = fix.n; left > 0; left -= fix.n, fix.dst += dst_step) {
        fix.n = left < kColumns ? left : kColumns;
        asc_sync_pipe(PIPE_FIX);
        asc_copy_l12fb(nullptr, (__cbuf__ void *)load_source(words),
                       aic_round_up_to_block(fix.n * sizeof(uint64_t)));
        asc_sync_pipe(PIPE_FIX);
        issue_fixpipe(fix, src);
        src = src[kColumns * fix.src_stride];
        words = words[kColumns];
    }
}

} // namespace aicsim

namespace AscendC {

/* Params has a default so that values in braces mean FixpipeParamsV220. */
#define AIC_FIXPIPE_INTO(Tensor)                                                                  \
    template <typename T, typename U, const FixpipeConfig &config = CFG_ROW_MAJOR,                \
              typename Params = FixpipeParamsV220>                                                \
    AIC_API void Fixpipe(const Tensor<T> &dst, const LocalTensor<U> &src, const Params &params) { \
        aicsim::issue_fixpipe(aicsim::prepare<config.format>(aicsim::fixpipe_to(dst), params),    \
                              src);                                                               \
    }                                                                                             \
    template <typename T, typename U, const FixpipeConfig &config = CFG_ROW_MAJOR,                \
              typename S = uint64_t, typename Params = FixpipeParamsV220>                         \
    AIC_API void Fixpipe(const Tensor<T> &dst, const LocalTensor<U> &src,                         \
                         const LocalTensor<S> &words, const Params &params) {                     \
        aicsim::issue_with_words(aicsim::prepare<config.format>(aicsim::fixpipe_to(dst), params), \
                                 src, words);                                                     \
    }                                                                                             \
    template <typename T, typename U>                                                             \
    AIC_API void DataCopy(const Tensor<T> &dst, const LocalTensor<U> &src,                        \
                          const DataCopyCO12DstParams &params) {                                  \
        aic_refuse_second_stage(params.clipReluPre | params.eltWiseOp);                           \
        aic_fixpipe fix = aicsim::fixpipe_to(dst);                                                \
        aicsim::shape_fixpipe(fix, params, CO2Layout(params.nz2ndEn), params.channelSplit);       \
        aicsim::convert_block_stride(fix);                                                        \
        fix.relu = params.reluPre;                                                                \
        aicsim::issue_fixpipe(fix, src);                                                          \
    }
AIC_FIXPIPE_INTO(GlobalTensor)
AIC_FIXPIPE_INTO(LocalTensor)
#undef AIC_FIXPIPE_INTO

AIC_API void SetFixpipeNz2ndFlag(uint16_t matrices, uint16_t src_stride, uint32_t dst_stride) {
    aic_set_fixpipe_batch(matrices, src_stride, dst_stride);
}

AIC_API void SetFixpipePreQuantFlag(uint64_t word) {
    asc_set_l0c_copy_prequant(word);
}

template <typename T>
AIC_API void SetFixPipeConfig(const LocalTensor<T> &relu, const LocalTensor<T> &quant,
                              bool clear_unit_flags = false) {
    asc_set_l0c2gm_config(relu.GetPhyAddr() / AIC_FPC_UNIT, quant.GetPhyAddr() / AIC_FPC_UNIT,
                          clear_unit_flags);
}

template <typename T, bool isRelu = false>
AIC_API void SetFixPipeConfig(const LocalTensor<T> &words, bool clear_unit_flags = false) {
    LocalTensor<T> none;
    SetFixPipeConfig(isRelu ? words : none, isRelu ? none : words, clear_unit_flags);
}

AIC_ABSENT_CALL(SetFixPipeClipRelu)
AIC_ABSENT_CALL(SetFixPipeAddr)

} // namespace AscendC

#endif
