/* Vector instructions over the rows of matrices. Each waits for the instructions before it, and
 * leaves the mask in normal mode with every lane enabled. */
#ifndef AICSIM_ASCENDC_LIBRARY_ROWS_H
#define AICSIM_ASCENDC_LIBRARY_ROWS_H

#include "ascendc/library/setup.h"

namespace aicsim {

struct Extent {
    uint32_t rows, columns;
};

/* Rows that start on blocks, `pitch` elements apart. With a pitch of 0, all rows are the first. */
template <typename T> struct Rows {
    constexpr Rows(const LocalTensor<T> &tensor, uint32_t pitch, bool is_one_block = false)
        : address(offset_of(tensor)), pitch(pitch), is_one_block(is_one_block) {}

    constexpr uint32_t at(uint32_t row, uint32_t column) const {
        return address + bytes_of<T>(row * pitch + (is_one_block ? 0 : column));
    }
    constexpr LocalTensor<T> tensor(uint32_t row = 0, uint32_t column = 0) const {
        return LocalTensor<T>(TPosition::VECCALC, at(row, column), 0);
    }
    constexpr Rows from(uint32_t row, uint32_t column = 0) const {
        return Rows(tensor(row, column), pitch, is_one_block);
    }
    constexpr uint32_t pitch_in_blocks() const { return bytes_of<T>(pitch) / AIC_BLOCK_BYTES; }
    constexpr uint8_t block_stride() const { return !is_one_block; }
    /* From one repeat to the next: down a column if `lanes` is 0, and otherwise along a row. */
    constexpr uint8_t repeat_stride(uint32_t lanes) const {
        return lanes ? block_stride() * bytes_of<T>(lanes) / AIC_BLOCK_BYTES : pitch_in_blocks();
    }

    uint32_t address, pitch;
    bool is_one_block; /* a row's first block stands for all of its blocks */
};

/* One block for each row, filled with that row's number. */
template <typename T> constexpr Rows<T> per_row(const LocalTensor<T> &blocks) {
    return Rows<T>(blocks, kBlockLanes<T>, true);
}

/* Covers the extent with few instructions. `issue` gets the lanes, the row and column to start at,
 * and the argument for repeat_stride(). */
template <uint32_t lanes, typename Issue, typename... Operands>
AIC_API void cover(Extent extent, Issue issue, const Operands &...operands) {
    if (!kHasVector)
        return;
    vector_barrier();
    if (((operands.pitch == extent.columns && !operands.is_one_block) && ...))
        extent = {1, extent.rows * extent.columns};
    if (((operands.pitch_in_blocks() > UINT8_MAX) || ...) ||
        extent.columns > (extent.rows - 1) * lanes) {
        uint64_t ctrl = aic_begin_count(extent.columns);
#pragma nounroll
        for (uint32_t row = 0; row < extent.rows; row++)
            issue(Lanes::masked(0, 1, false), row, 0, lanes);
        return aic_end_count(ctrl);
    }
    AscendC::SetMaskNorm();
    AscendC::ResetMask();
#pragma nounroll
    for (uint32_t column = 0; column < extent.columns; column += lanes) {
        if (extent.columns - column < lanes)
            aic_set_leading_lanes(extent.columns - column);
#pragma nounroll
        for (uint32_t row = 0; row < extent.rows; row += UINT8_MAX)
            issue(Lanes::masked(0, lesser(UINT8_MAX, extent.rows - row), false), row, column, 0);
    }
    AscendC::ResetMask();
}

template <aic_operation operation, typename T>
__aicore__ void combine(Extent extent, Rows<T> dst, Rows<T> a, Rows<T> b) {
    auto issue_one = [&](Lanes lanes, uint32_t row, uint32_t column, uint32_t along) {
        issue(arithmetic<T>(operation), lanes, dst.at(row, column), a.at(row, column),
              b.at(row, column),
              {1, a.block_stride(), b.block_stride(), dst.repeat_stride(along),
               a.repeat_stride(along), b.repeat_stride(along)});
    };
    cover<kRepeatLanes<T>>(extent, issue_one, dst, a, b);
}

template <aic_operation operation, typename D, typename S>
AIC_API VectorOp operation_on(RoundMode mode = RoundMode::CAST_NONE) {
    bool only_moves = operation == AIC_OP_vcopy || operation == AIC_OP_vdup ||
                      operation == AIC_OP_vand || operation == AIC_OP_vor;
    return only_moves ? bitwise<D>(operation) : arithmetic<D, S>(operation, uint8_t(mode));
}

/* An instruction with one source, and perhaps a number or a rounding mode. */
template <aic_operation operation, typename D, typename S>
__aicore__ void transform(Extent extent, Rows<D> dst, Rows<S> src, Scalar<S> value = {},
                          RoundMode mode = RoundMode::CAST_NONE) {
    auto issue_one = [&](Lanes lanes, uint32_t row, uint32_t column, uint32_t along) {
        VectorOp op = operation_on<operation, D, S>(mode);
        op.value = AIC_BITS(value);
        issue(op, lanes, dst.at(row, column), src.at(row, column),
              UnaryRepeatParams(1, src.block_stride(), dst.repeat_stride(along),
                                src.repeat_stride(along)));
    };
    cover<lesser(lesser(kRepeatLanes<D>, kRepeatLanes<S>), 128)>(extent, issue_one, dst, src);
}

/* Copies, or casts to the nearest. */
template <typename D, typename S> AIC_API void convert(Extent extent, Rows<D> dst, Rows<S> src) {
    if constexpr (!std::is_same_v<D, S>)
        transform<AIC_OP_vconv>(extent, dst, src, {},
                                sizeof(D) < sizeof(S) || std::is_same_v<S, int32_t>
                                    ? RoundMode::CAST_RINT
                                    : RoundMode::CAST_NONE);
    else if (dst.address != src.address || dst.pitch != src.pitch)
        transform<AIC_OP_vcopy>(extent, dst, src);
}

template <typename D, typename S>
AIC_API void convert(uint32_t count, const LocalTensor<D> &dst, const LocalTensor<S> &src) {
    convert({1, count}, Rows<D>(dst, 0), Rows<S>(src, 0));
}

/* Whole blocks move as 16-bit elements, which every chip can copy. */
template <typename T> AIC_API void copy_blocks(Extent extent, Rows<T> dst, Rows<T> src) {
    auto halves = [](Rows<T> rows) {
        return Rows<uint16_t>(as<uint16_t>(rows.tensor()), rows.pitch * sizeof(T) / 2,
                              rows.is_one_block);
    };
    transform<AIC_OP_vcopy>({extent.rows, uint32_t(extent.columns * sizeof(T) / 2)}, halves(dst),
                            halves(src));
}

/* One instruction for `count` elements in a row. `b` is a tensor or a number. */
template <aic_operation operation, typename T, typename Operand = int>
AIC_API void each(uint32_t count, const LocalTensor<T> &dst, const LocalTensor<T> &a,
                  const Operand &b = 0) {
    VectorOp op = operation_on<operation, T, T>();
    vector_barrier();
    if constexpr (kIsTensor<Operand>) {
        issue(op, Lanes::first(count), offset_of(dst), offset_of(a), offset_of(b), {});
    } else {
        op.value = AIC_BITS(T(b));
        issue(op, Lanes::first(count), offset_of(dst), offset_of(a), UnaryRepeatParams());
    }
}

/* The largest part of `extent` that has at most `room` elements, with rows padded to `unit`. */
constexpr Extent tile_within(Extent extent, uint32_t room, uint32_t unit) {
    uint32_t pitch = round_up(extent.columns, unit);
    if (pitch > room || pitch == 0)
        return {1, room / unit * unit};
    return {lesser(extent.rows, room / pitch), pitch};
}

/* `visit` gets each part's extent, first row and first column. */
template <typename Visit> AIC_API void for_each_tile(Extent extent, Extent tile, Visit visit) {
    for (uint32_t row = 0; row < extent.rows; row += tile.rows)
        for (uint32_t column = 0; column < extent.columns; column += tile.columns)
            visit(Extent{lesser(tile.rows, extent.rows - row),
                         lesser(tile.columns, extent.columns - column)},
                  row, column);
}

template <typename T> AIC_API void fill(Extent extent, Rows<T> dst, Scalar<T> value) {
    transform<AIC_OP_vdup>(extent, dst, dst, value);
}

/* Fills the first block of each row with one of `values`. Brcb takes eight rows at a time, so the
 * scalar unit reads the values that are left. */
template <typename T>
__aicore__ void spread(Rows<T> dst, const LocalTensor<T> &values, uint32_t rows) {
    constexpr uint32_t kMostRows = 248 * 8; /* keeps each part of `values` on a block */
    if (!kHasVector)
        return;
    bool can_brcb = (sizeof(T) > 1 || kRegisterBased) && offset_of(values) % AIC_BLOCK_BYTES == 0;
    uint32_t whole = can_brcb ? rows / 8 * 8 : 0;
    uint16_t pitch = dst.pitch_in_blocks();
    vector_barrier();
    AscendC::SetMaskNorm();
    for (uint32_t row = 0; row < whole; row += kMostRows)
        AscendC::Brcb(dst.tensor(row), values[row], lesser(kMostRows, whole - row) / 8,
                      {pitch, uint16_t(8 * pitch)});
    if (whole == rows)
        return;
    ScalarSection section;
    for (uint32_t row = whole; row < rows; row++) {
        if constexpr (sizeof(T) == 1)
            AscendC::Duplicate(as<uint16_t>(dst.tensor(row)),
                               as<uint8_t>(values).GetValue(row) * 0x101, kBlockLanes<uint16_t>);
        else
            AscendC::Duplicate(dst.tensor(row), values.GetValue(row), kBlockLanes<T>);
    }
}

/* Drops the gaps between rows, keeping the lanes that GatherMask's `pattern` does. */
template <typename T>
__aicore__ void pack(Extent extent, const LocalTensor<T> &dst, Rows<T> src, uint8_t pattern = 7) {
    if (!kHasVector)
        return;
    vector_barrier();
    uint64_t ctrl = aic_begin_count(extent.columns);
    aic_issue_vector_compact(AIC_OP_vcompact_fixed, kBitsOf<T>, AIC_NONE, AIC_TENSOR_FLAGS,
                             {offset_of(dst), src.address, 0, uint16_t(extent.rows),
                              uint16_t(src.pitch_in_blocks()), 1, 0, pattern});
    aic_end_count(ctrl);
}

constexpr aic_operation lanewise_form(aic_operation reduction) {
    return reduction == AIC_OP_vcadd   ? AIC_OP_vadd
           : reduction == AIC_OP_vcmax ? AIC_OP_vmax
                                       : AIC_OP_vmin;
}

/* Combines the repeats of each row into one. The pitch must suit a repeat stride. */
template <aic_operation operation, typename T>
AIC_API void fold_rows(Extent extent, Rows<T> dst, Rows<T> src) {
    constexpr uint32_t lanes = kRepeatLanes<T>;
    if (extent.columns < 2 * lanes)
        convert({extent.rows, lanes}, dst, src);
    AscendC::SetMaskNorm();
    AscendC::ResetMask();
    Rows<T> so_far = src;
#pragma nounroll
    for (uint32_t column = lanes; column < extent.columns; column += lanes, so_far = dst) {
        if (extent.columns - column < lanes)
            aic_set_leading_lanes(extent.columns - column);
        vector_barrier();
        issue(arithmetic<T>(operation), Lanes::masked(0, extent.rows, false), dst.address,
              so_far.address, src.at(0, column),
              {1, 1, 1, dst.repeat_stride(0), so_far.repeat_stride(0), src.repeat_stride(0)});
    }
}

constexpr aic_operation blockwise_form(aic_operation reduction) {
    return reduction == AIC_OP_vcadd   ? AIC_OP_vcgadd
           : reduction == AIC_OP_vcmax ? AIC_OP_vcgmax
                                       : AIC_OP_vcgmin;
}

/* For rows of 64 elements, which it overwrites. */
template <aic_operation reduction, typename T>
AIC_API void reduce_by_blocks(uint32_t rows, const LocalTensor<T> &dst, const LocalTensor<T> &src) {
    vector_barrier();
    reduce({blockwise_form(reduction)}, src, src, Lanes::first(rows * 64));
    vector_barrier();
    reduce({blockwise_form(reduction)}, dst, src, Lanes::first(rows * 8));
}

/* One result for each row, side by side. Long rows are first folded to one repeat each, which is
 * quicker, if `scratch` has room for that. dst may be the start of `scratch`. */
template <aic_operation reduction, typename T>
AIC_API void reduce_rows(Extent extent, const LocalTensor<T> &dst, Rows<T> src, Scratch scratch) {
    constexpr uint32_t lanes = kRepeatLanes<T>;
    if (!kHasVector)
        return;
    if (extent.columns > lanes && extent.columns / lanes <= 8 * extent.rows &&
        (extent.rows | src.pitch_in_blocks()) <= UINT8_MAX &&
        scratch.left() >= extent.rows * AIC_REPEAT_BYTES) {
        constexpr bool has_quick_blocks = !kRegisterBased && sizeof(T) == 4;
        Rows<T> folded(scratch.take<T>(extent.rows * lanes), lanes);
        fold_rows<lanewise_form(reduction)>(extent, folded, src);
        if (has_quick_blocks && extent.rows >= 8)
            return reduce_by_blocks<reduction>(extent.rows, dst, folded.tensor());
        src = folded;
        extent.columns = lanes;
    }
    vector_barrier();
    if (extent.columns > lanes) {
        for (uint32_t row = 0; row < extent.rows; row++)
            reduce({reduction, AIC_ONLY_VALUE, AIC_ALL_REPEATS}, dst[row], src.tensor(row),
                   Lanes::first(extent.columns));
        return;
    }
    AscendC::SetMaskNorm();
    for (uint32_t row = 0; row < extent.rows; row += UINT8_MAX)
        reduce({reduction}, dst[row], src.tensor(row),
               Lanes::masked(extent.columns, lesser(UINT8_MAX, extent.rows - row)), 1, 1,
               src.pitch_in_blocks());
    AscendC::ResetMask();
}

} // namespace aicsim

#endif
