/* Takes finished tiles out of L0C. */
#ifndef AICSIM_ASCENDC_MATMUL_STORE_H
#define AICSIM_ASCENDC_MATMUL_STORE_H

#include "ascendc/matmul/feeds.h"

namespace aicsim::mm {

constexpr uint8_t kKeepUnitFlag = 2, kFlipUnitFlag = 3;

/* A tile in L0C. Its sides are those that Mmad was given. */
struct Sums {
    uint32_t address, rows, columns;
    bool has_unit_flag;
};

constexpr int kNoMode = -1;

/* The first of Fixpipe's conversions that fits, if the architecture has one. */
constexpr int find_mode(aic_type from, aic_type to, aic_quant_scaling scaling) {
    constexpr bool base = true, extended_types = AIC_ARCH != 2201;
    if (from == to && scaling == AIC_SCALE_NONE)
        return AIC_QUANT_NoQuant;
#define X(name, number, source, result, scale, feature)                                          \
    if (from == AIC_##source && to == AIC_##result && scaling == AIC_SCALE_##scale && (feature)) \
        return number;
    AIC_QUANT_MODES(X)
#undef X
    return kNoMode;
}

template <class Spec> class TileStore {
    using Layout = ResultLayout<Spec>;
    using Sum = typename Spec::Sum;
    using Result = typename Spec::Result;

    static constexpr aic_type kResultType =
        AIC_TYPE_OF(Result) == AIC_U8 ? AIC_I8 : AIC_TYPE_OF(Result);
    static constexpr int kPlain = find_mode(AIC_TYPE_OF(Sum), kResultType, AIC_SCALE_NONE);
    static constexpr int kByTile = find_mode(AIC_TYPE_OF(Sum), kResultType, AIC_SCALE_TILE);
    static constexpr int kByColumn = find_mode(AIC_TYPE_OF(Sum), kResultType, AIC_SCALE_COLUMN);

public:
    static constexpr bool scales_columns(const Problem &problem) {
        return kByColumn != kNoMode && problem.scaling == Scaling::kColumn;
    }

    /* The bytes of L1 that a tile's quantisation words need. */
    static constexpr uint32_t words_bytes(const Request &request) {
        bool is_copied =
            scales_columns(request.problem) && request.problem.quant.place != Place::kL1;
        return is_copied ? padded(request.plan.base[kRight], Grain<8>::kSquare) * sizeof(uint64_t)
                         : 0;
    }

    __aicore__ static void store(const Request &request, const Output &output, const Tile &tile,
                                 const Sums &sums, uint32_t words_room) {
        if constexpr (kPlain == kNoMode && kByTile == kNoMode)
            AIC_UNSUPPORTED("a Matmul with these types of A and C");
        uint64_t control = aic_get_spr(AIC_SPR_CTRL);
        if (output.atomic)
            set_dma_atomic<Result>(output.atomic == 1   ? AIC_ATOMIC_ADD
                                   : output.atomic == 2 ? AIC_ATOMIC_MAX
                                                        : AIC_ATOMIC_MIN);
        bool has_words = scales_columns(request.problem);
        uint32_t words = has_words ? bring_words(request, tile, words_room) : 0;
        Window window = Layout::window(request, output, tile);
        if constexpr (is_given<Spec::Callbacks::DataCopyOutPtr>()) {
            if (output.place == Place::kGm && !output.is_staged)
                call(request, output.address + window.offset, tile, sums, window, words);
            else
                issue(request.problem, fixpipe_for(request, output, sums, window), words);
        } else {
            issue(request.problem, fixpipe_for(request, output, sums, window), words);
        }
        if (has_words)
            CubeCore::get().words_freed.mark();
        if (output.atomic)
            asc_set_ctrl(control);
    }

private:
    static constexpr uint8_t mode_for(const Problem &problem) {
        if (scales_columns(problem))
            return uint8_t(kByColumn);
        bool scales =
            kPlain == kNoMode || (problem.scaling == Scaling::kTile && kByTile != kNoMode);
        return uint8_t(scales ? kByTile : kPlain);
    }

    static constexpr uint64_t word_of(const Problem &problem) {
        constexpr uint64_t signed_one = UINT64_C(1) << 46 | 0x3f800000;
        return problem.scaling == Scaling::kTile ? problem.quant.address : signed_one;
    }

    /* Returns where in L1 the tile's words are. */
    AIC_API static uint32_t bring_words(const Request &request, const Tile &tile, uint32_t room) {
        const Matrix &words = request.problem.quant;
        uint64_t first =
            words.address + tile.at[kRight] * request.plan.base[kRight] * sizeof(uint64_t);
        if (words.place != Place::kL1) {
            CubeCore::get().words_freed.drain();
            copy_rows(room, 1, first, 0, 1, extent_of(request, tile, kRight) * sizeof(uint64_t),
                      words.l2);
        }
        order_pipes(HardEvent::MTE2_FIX);
        return words.place == Place::kL1 ? uint32_t(first) : room;
    }

    AIC_API static aic_fixpipe fixpipe_for(const Request &request, const Output &output,
                                           const Sums &sums, const Window &window) {
        aic_fixpipe fix = {
            .dst = output.address + window.offset,
            .src = sums.address,
            .dst_stride = !Layout::kIsNz
                              ? window.pitch
                              : uint32_t(window.stride / (AIC_NZ_CUBE ? Layout::kBytes : kBlock)),
            .src_stride = uint16_t(padded(sums.rows, kSide)),
            .n = uint16_t(window.columns),
            .m = uint16_t(window.rows),
            .space = uint8_t(output.place == Place::kGm   ? AIC_GM
                             : output.place == Place::kL1 ? AIC_L1
                                                          : AIC_UB),
            .layout = aic_fixpipe_layout_of(Layout::kSplitsChannels,
                                            !Layout::kIsNz && !Layout::kIsDn, Layout::kIsDn),
            .quant = mode_for(request.problem),
            .relu = Spec::kConfig.enableRelu,
            .unit_flag = uint8_t(sums.has_unit_flag ? kFlipUnitFlag : 0),
            .sub_block = output.sub_block,
            .l2 = output.l2};
        if (output.place == Place::kUb && Spec::kPolicy == Policy::kSplitRows) {
            fix.targets = AIC_HALVE_ROWS;
            fix.m *= 2;
        } else if (output.place == Place::kUb && Spec::kPolicy == Policy::kSplitColumns) {
            fix.targets = AIC_HALVE_COLUMNS;
            fix.n *= 2;
        }
        return fix;
    }

    AIC_API static void issue(const Problem &problem, const aic_fixpipe &fix, uint32_t words) {
        if constexpr (!Layout::kIsNz)
            aic_set_fixpipe_batch(1, 0, 0);
        if constexpr (Layout::kIsDn)
            aic_set_spr(AIC_SPR_CHANNEL_PARA, UINT64_C(1) << 48);
        if (fix.quant == kByTile)
            asc_set_l0c_copy_prequant(word_of(problem));
        LocalTensor<Sum> src(TPosition::CO1, fix.src, 0);
        if (scales_columns(problem))
            issue_with_words(fix, src, LocalTensor<uint64_t>(TPosition::C1, words, 0));
        else
            issue_fixpipe(fix, src);
    }

    AIC_API static void call(const Request &request, uint64_t dst, const Tile &tile,
                             const Sums &sums, const Window &window, uint32_t words) {
        const Problem &problem = request.problem;
        uint32_t columns = extent_of(request, tile, kRight);
        AscendC::DataCopyOutParams params = {
            .cBurstNum = uint16_t(parts(columns, kSide)),
            .burstLen = uint16_t(window.rows * kSide * sizeof(Sum) / kBlock),
            .dstStride =
                Layout::kIsNz ? window.pitch * kSide * Layout::kBytes / kBlock : window.pitch,
            .oriNSize = uint16_t(Layout::kIsNz ? 0 : columns),
            .enUnitFlag = sums.has_unit_flag,
            .quantScalar = problem.scaling == Scaling::kTile ? problem.quant.address : 0,
            .cbufWorkspaceAddr = words,
            .quantMode = mode_for(problem),
            .curM = int(tile.at[kLeft]),
            .curN = int(tile.at[kRight])};
        uint32_t bytes = padded(sums.rows, kSide) * padded(sums.columns, kSide) * sizeof(Sum);
        Spec::Callbacks::DataCopyOutPtr(reinterpret_cast<const __gm__ void *>(dst),
                                        LocalTensor<int8_t>(TPosition::CO1, sums.address, bytes),
                                        &params, problem.user_info, UserData{problem.user_data});
    }
};

} // namespace aicsim::mm

#endif
