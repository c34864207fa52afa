/* Padding, transposes and changes of format. */
#ifndef AICSIM_ASCENDC_LIBRARY_LAYOUT_H
#define AICSIM_ASCENDC_LIBRARY_LAYOUT_H

#include "ascendc/library/rows.h"
#include "kernel_tiling/vector.h"

namespace AscendC {

struct PadParams {
    constexpr PadParams(uint16_t leftPad = 0, uint16_t rightPad = 0, int32_t padValue = 0)
        : leftPad(leftPad), rightPad(rightPad), padValue(padValue) {}

    uint16_t leftPad, rightPad;
    int32_t padValue;
};

struct UnPadParams {
    constexpr UnPadParams(uint16_t leftPad = 0, uint16_t rightPad = 0)
        : leftPad(leftPad), rightPad(rightPad) {}

    uint16_t leftPad, rightPad;
};

template <typename Source, typename Destination> struct TransDataParams {
    Source srcLayout;
    Destination dstLayout;
};

} // namespace AscendC

namespace aicsim {

using AscendC::TransposeType;

constexpr uint32_t kFractal = 16;

/* Fills columns `from` to `to` of each row, which lie in one block. */
template <typename T>
__aicore__ void fill_columns(Rows<T> dst, uint32_t rows, uint32_t from, uint32_t to, T value) {
    uint32_t block = from / kBlockLanes<T> * kBlockLanes<T>;
    const uint64_t lanes[] = {(uint64_t(1) << (to - block)) - (uint64_t(1) << (from - block)), 0};
    vector_barrier();
    for (uint32_t row = 0; from < to && row < rows; row++)
        AscendC::Duplicate(dst.tensor(row, block), value, lanes, 1, 1, 8);
    AscendC::ResetMask();
}

/* Moves rows that have no gaps to `dst`, `left` columns in. The columns around get copies of the
 * rows' ends. */
template <typename T>
__aicore__ void align_rows(Extent extent, Rows<T> dst, const LocalTensor<T> &src, uint32_t left,
                           Scratch scratch) {
    scratch.require("Pad", dst.pitch * sizeof(int32_t));
    LocalTensor<int32_t> offsets = scratch.take<int32_t>(dst.pitch);
    vector_barrier();
    AscendC::CreateVecIndex(offsets, -int32_t(left), dst.pitch);
    each<AIC_OP_vmaxs>(dst.pitch, offsets, offsets, 0);
    each<AIC_OP_vmins>(dst.pitch, offsets, offsets, extent.columns - 1);
    each<AIC_OP_vmuls>(dst.pitch, offsets, offsets, sizeof(T));
    vector_barrier();
    for (uint32_t row = 0; row < extent.rows; row++)
        AscendC::Gather(dst.tensor(row), src, as<uint32_t>(offsets),
                        row * extent.columns * sizeof(T), dst.pitch);
}

constexpr uint32_t nz_place(uint32_t rows, uint32_t row, uint32_t column) {
    return (column / kFractal * round_up(rows, kFractal) + row) * kFractal + column % kFractal;
}

/* Where attention's tensors, of [batch, head, step, feature], keep an element. */
struct HeadLayouts {
    constexpr uint32_t place(bool is_nz, uint32_t matrix, Extent extent, uint32_t row,
                             uint32_t column) const {
        uint32_t pitch = round_up(extent.columns, kFractal);
        return is_nz ? matrix * round_up(extent.rows, kFractal) * pitch +
                           nz_place(extent.rows, row, column)
                     : (matrix * extent.rows + row) * pitch + column;
    }
    constexpr uint32_t by_head(bool is_nz, uint32_t b, uint32_t n, uint32_t s, uint32_t d) const {
        return place(is_nz, b * heads + n, {steps, features}, s, d);
    }
    constexpr uint32_t joined(bool is_nz, uint32_t b, uint32_t n, uint32_t s, uint32_t d) const {
        return place(is_nz, b, {steps, heads * features}, s, n * features + d);
    }

    constexpr uint32_t source(uint32_t b, uint32_t n, uint32_t s, uint32_t d) const {
        bool splits = type == TransposeType::TRANSPOSE_NZ2NZ_012_WITH_N ||
                      type == TransposeType::TRANSPOSE_NZ2ND_012_WITH_N;
        return splits ? joined(true, b, n, s, d) : by_head(true, b, n, s, d);
    }
    constexpr uint32_t destination(uint32_t b, uint32_t n, uint32_t s, uint32_t d) const {
        switch (type) {
        case TransposeType::TRANSPOSE_NZ2ND_0213:
        case TransposeType::TRANSPOSE_NZ2NZ_0213:
            return place(type == TransposeType::TRANSPOSE_NZ2NZ_0213, b * steps + s,
                         {heads, features}, n, d);
        case TransposeType::TRANSPOSE_NZ2NZ_012_WITH_N:
        case TransposeType::TRANSPOSE_NZ2ND_012_WITH_N:
            return by_head(type == TransposeType::TRANSPOSE_NZ2NZ_012_WITH_N, b, n, s, d);
        default:
            return joined(type == TransposeType::TRANSPOSE_NZ2NZ_012_WITHOUT_N, b, n, s, d);
        }
    }

    TransposeType type;
    uint32_t batches, heads, steps, features;
};

template <typename T>
__aicore__ void regroup_heads(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                              HeadLayouts at) {
    uint32_t run = at.features % kFractal == 0 ? kFractal : 1;
    ScalarSection section;
    for_each_tile({at.batches, at.heads}, {1, 1}, [&](Extent, uint32_t b, uint32_t n) {
        for (uint32_t d = 0; d < at.features; d += run) {
            uint32_t to = at.destination(b, n, 0, d), from = at.source(b, n, 0, d);
            uint32_t pitch = at.destination(b, n, 1, d) - to;
            if (run == kFractal)
                copy_blocks<T>({at.steps, run}, {dst[to], pitch}, {src[from], kFractal});
            for (uint32_t s = 0; run == 1 && s < at.steps; s++)
                dst.SetValue(to + s * pitch, src.GetValue(from + s * kFractal));
        }
    });
}

/* Swaps two axes of [count, rows, columns]. */
template <typename T>
__aicore__ void swap_axes(const LocalTensor<T> &dst, const LocalTensor<T> &src, TransposeType type,
                          uint32_t count, Extent extent) {
    auto [rows, columns] = extent;
    bool swaps_first = type == TransposeType::TRANSPOSE_ND2ND_102;
    bool swaps_outer = type == TransposeType::TRANSPOSE_ND2ND_210;
    uint32_t area = rows * columns;
    vector_barrier();
    for (uint32_t i = 0; i < count; i++) {
        if (swaps_first && columns % kBlockLanes<T> == 0) {
            copy_blocks<T>(extent, {dst[i * columns], count * columns}, {src[i * area], columns});
        } else if (!swaps_first && !swaps_outer && (count == 1 || area % kBlockLanes<T> == 0)) {
            transpose(dst[i * area], src[i * area], rows, columns);
        } else {
            ScalarSection section;
            for_each_tile(extent, {1, 1}, [&](Extent, uint32_t row, uint32_t column) {
                uint32_t to = swaps_first   ? (row * count + i) * columns + column
                              : swaps_outer ? (column * rows + row) * count + i
                                            : i * area + column * rows + row;
                dst.SetValue(to, src.GetValue(i * area + row * columns + column));
            });
        }
    }
}

/* Moves between NCDHW, whose H and W together are padded to 16, and a format that has 16 channels
 * side by side. What lies outside one of the two is read as zeros, or written to `spare`. */
template <typename T> struct ChannelMover {
    __aicore__ void move(uint32_t n, uint32_t channel, uint32_t d, uint32_t pixel) const {
        uint64_t planes[kFractal], packs[kFractal];
        for (uint32_t i = 0; i < kFractal; i++) {
            uint32_t plane =
                ((n * channels + channel + i) * depth + d) * round_up(area, kFractal) + pixel;
            planes[i] = n < images && channel + i < channels ? planar.GetPhyAddr(plane)
                                                             : spare_block(to_packed, i);
            packs[i] = pixel + i < area ? packed.GetPhyAddr(pack_place(n, channel, d, pixel + i))
                                        : spare_block(!to_packed, i);
        }
        vector_barrier();
        AscendC::TransDataTo5HD<T>(to_packed ? packs : planes, to_packed ? planes : packs, {});
    }

    constexpr uint64_t spare_block(bool is_read, uint32_t which) const {
        return spare.GetPhyAddr(is_read ? 0 : (1 + which) * kFractal);
    }

    constexpr uint32_t pack_place(uint32_t n, uint32_t channel, uint32_t d, uint32_t pixel) const {
        uint32_t groups = AscendC::DivCeil(channels, kFractal);
        uint32_t within = (d * groups + channel / kFractal) * area + pixel;
        return kFractal * (is_fractal ? within * round_up(images, kFractal) + n
                                      : n * depth * groups * area + within);
    }

    __aicore__ void run() const {
        each<AIC_OP_vdup>(kFractal, spare, spare);
        uint32_t count = is_fractal && to_packed ? round_up(images, kFractal) : images;
        for_each_tile({count, channels}, {1, kFractal}, [&](Extent, uint32_t n, uint32_t channel) {
            for_each_tile({depth, area}, {1, kFractal},
                          [&](Extent, uint32_t d, uint32_t pixel) { move(n, channel, d, pixel); });
        });
        vector_barrier();
    }

    static constexpr uint32_t kSpare = (1 + kFractal) * kFractal;
    LocalTensor<T> planar, packed, spare;
    bool to_packed, is_fractal;
    uint32_t images, channels, depth, area;
};

} // namespace aicsim

namespace AscendC {

template <typename T>
__aicore__ void Pad(const LocalTensor<T> &dst, const LocalTensor<T> &src, const PadParams &params,
                    const LocalTensor<uint8_t> &scratch, const PadTiling &tiling) {
    AIC_LIBRARY_CALL(Pad, T, 1, 1, 0, nullptr, dst, src);
    using namespace aicsim;
    if (!kHasVector)
        return;
    Extent extent = {tiling.srcHeight, tiling.srcWidth};
    Rows<T> rows(dst, whole_blocks<T>(extent.columns));
    uint32_t left = 0, end = tiling.srcOriWidth;
    if (rows.pitch == extent.columns) {
        convert(extent, rows, Rows<T>(src, rows.pitch));
    } else {
        left = params.leftPad;
        end = left + extent.columns;
        align_rows(extent, rows, src, left, scratch);
    }
    fill_columns(rows, extent.rows, 0, left, T(params.padValue));
    fill_columns(rows, extent.rows, end, lesser(end + params.rightPad, rows.pitch),
                 T(params.padValue));
    vector_barrier();
}

template <typename T>
AIC_API void Pad(const LocalTensor<T> &dst, const LocalTensor<T> &src, const PadParams &params,
                 const PadTiling &tiling) {
    Pad(dst, src, params, aicsim::spare_ub(), tiling);
}

template <typename T>
AIC_API void UnPad(const LocalTensor<T> &dst, const LocalTensor<T> &src, const UnPadParams &params,
                   const UnPadTiling &tiling) {
    AIC_LIBRARY_CALL(UnPad, T, 1, 1, 0, nullptr, dst, src);
    aicsim::pack<T>({tiling.srcHeight, tiling.srcWidth - params.rightPad}, dst,
                    {src, tiling.srcWidth});
    aicsim::vector_barrier();
}

template <typename T>
AIC_API void UnPad(const LocalTensor<T> &dst, const LocalTensor<T> &src, const UnPadParams &params,
                   const LocalTensor<uint8_t> &, const UnPadTiling &tiling) {
    UnPad(dst, src, params, tiling);
}

template <typename T>
__aicore__ void Transpose(const LocalTensor<T> &dst, const LocalTensor<T> &src, TransposeType type,
                          const ConfusionTransposeTiling &axes) {
    AIC_LIBRARY_CALL(Transpose, T, 1, 1, 0, nullptr, nullptr);
    using namespace aicsim;
    if (!kHasVector)
        return;
    if (type >= TransposeType::TRANSPOSE_NZ2ND_0213 && type < TransposeType::TRANSPOSE_ND2ND_ONLY)
        regroup_heads(dst, src, {type, axes.param1, axes.param2, axes.param3, axes.param4});
    else if (type == TransposeType::TRANSPOSE_ND2ND_ONLY)
        swap_axes(dst, src, type, 1, {axes.param1, axes.param2});
    else if (type >= TransposeType::TRANSPOSE_ND2ND_021 &&
             type <= TransposeType::TRANSPOSE_ND2ND_210)
        swap_axes(dst, src, type, axes.param1, {axes.param2, axes.param3});
    else
        AIC_FAIL(ILLEGAL, "the tiled Transpose of TransposeType %u is not supported", type);
    vector_barrier();
}

template <typename T>
AIC_API void Transpose(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                       const LocalTensor<uint8_t> &, TransposeType type,
                       const ConfusionTransposeTiling &tiling) {
    Transpose(dst, src, type, tiling);
}

template <typename T, typename... Rest>
AIC_API void ConfusionTranspose(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                                const Rest &...rest) {
    Transpose(dst, src, rest...);
}

template <const TransDataConfig &config, typename T, typename Source, typename Destination>
AIC_API void TransData(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                       const LocalTensor<uint8_t> &space,
                       const TransDataParams<Source, Destination> &params) {
    AIC_LIBRARY_CALL(TransData, T, 1, 1, 0, nullptr, dst, src);
    constexpr bool to_packed = config.srcFormat == DataFormat::NCDHW;
    constexpr DataFormat other = to_packed ? config.dstFormat : config.srcFormat;
    static_assert(sizeof(T) == 2 && (to_packed || config.dstFormat == DataFormat::NCDHW) &&
                      (other == DataFormat::NDC1HWC0 || other == DataFormat::FRACTAL_Z_3D),
                  "TransData moves 16-bit elements between NCDHW and NDC1HWC0 or FRACTAL_Z_3D");
    using Mover = aicsim::ChannelMover<T>;
    aicsim::Scratch scratch(space);
    scratch.require("TransData", Mover::kSpare * sizeof(T));
    auto shape =
        Std::get<!to_packed>(Std::make_tuple(params.srcLayout, params.dstLayout)).GetShape();
    Mover{to_packed ? src : dst,
          to_packed ? dst : src,
          scratch.take<T>(Mover::kSpare),
          to_packed,
          other == DataFormat::FRACTAL_Z_3D,
          uint32_t(Std::get<0>(shape)),
          uint32_t(Std::get<1>(shape)),
          uint32_t(Std::get<2>(shape)),
          uint32_t(Std::get<3>(shape) * Std::get<4>(shape))}
        .run();
}

template <const TransDataConfig &config, typename T, typename Source, typename Destination>
AIC_API void TransData(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                       const TransDataParams<Source, Destination> &params) {
    TransData<config>(dst, src, aicsim::spare_ub(), params);
}

} // namespace AscendC

#endif
