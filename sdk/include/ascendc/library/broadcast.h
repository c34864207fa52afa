/* Broadcast, and arithmetic progressions. */
#ifndef AICSIM_ASCENDC_LIBRARY_BROADCAST_H
#define AICSIM_ASCENDC_LIBRARY_BROADCAST_H

#include "ascendc/library/register_words.h"
#include "ascendc/library/rows.h"

namespace AscendC {

struct BroadcastTiling {
    uint32_t rank = 0;
};

} // namespace AscendC

namespace aicsim {

/* Shapes without axes of length 1, in which neighbours that are both repeated or both kept are one
 * axis. So the two kinds alternate. */
struct BroadcastShape {
    static constexpr uint32_t kMostAxes = 9;

    AIC_API BroadcastShape(uint32_t given_rank, const uint32_t dst[], const uint32_t src[]) {
        if (given_rank > kMostAxes)
            AIC_UNSUPPORTED("a Broadcast of more than 9 axes");
        for (uint32_t i = 0; i < given_rank; i++) {
            if (src[i] != dst[i] && src[i] != 1)
                AIC_FAIL(ILLEGAL, "Broadcast cannot stretch axis %u from %u to %u", i, src[i],
                         dst[i]);
            if (dst[i] == 1)
                continue;
            if (rank > 0 && repeats[rank - 1] == (src[i] == 1)) {
                lengths[rank - 1] *= dst[i];
            } else {
                repeats[rank] = src[i] == 1;
                lengths[rank++] = dst[i];
            }
        }
    }

    /* The elements in the axes from `axis` on. */
    constexpr uint32_t size(uint32_t axis, bool of_source) const {
        uint32_t elements = 1;
        for (; axis < rank; axis++)
            elements *= of_source && repeats[axis] ? 1 : lengths[axis];
        return elements;
    }

    uint32_t rank = 0;
    uint32_t lengths[kMostAxes];
    bool repeats[kMostAxes];
};

/* Row i is values[i] throughout. */
template <typename T>
__aicore__ void fill_rows(Extent extent, Rows<T> dst, const LocalTensor<T> &values) {
    spread(dst, values, extent.rows);
    if (extent.columns > kBlockLanes<T>)
        copy_blocks({extent.rows, extent.columns - kBlockLanes<T>}, dst.from(0, kBlockLanes<T>),
                    Rows<T>(dst.tensor(), dst.pitch, true));
}

/* Returns false if the vector unit cannot do it. */
template <typename T>
__aicore__ bool broadcast_matrix(Extent extent, const LocalTensor<T> &dst,
                                 const LocalTensor<T> &src, bool along_rows, Scratch scratch) {
    uint32_t pitch = whole_blocks<T>(extent.columns);
    bool is_short = extent.rows == 1 && extent.columns >= kBlockLanes<T> && sizeof(T) > 1;
    if (pitch == extent.columns || is_short) {
        if (along_rows)
            fill_rows(extent, Rows<T>(dst, pitch), src);
        else
            copy_blocks(extent, Rows<T>(dst, pitch), Rows<T>(src, 0));
        return true;
    }
    if constexpr (sizeof(T) == 8 || (sizeof(T) == 1 && !kRegisterBased)) {
        return false;
    } else if (!along_rows) {
        pack(extent, dst, Rows<T>(src, 0));
        return true;
    } else {
        uint32_t group = scratch.left() / sizeof(T) / pitch;
        if (group < extent.rows)
            group -= group % kBlockLanes<T>;
        Rows<T> padded(scratch.take<T>(0), pitch);
        for (uint32_t row = 0; group > 0 && row < extent.rows; row += group) {
            uint32_t rows = lesser(group, extent.rows - row);
            fill_rows({rows, pitch}, padded, src[row]);
            pack({rows, extent.columns}, dst[row * extent.columns], padded);
        }
        return group > 0;
    }
}

/* Does the axes from `axis` on, wherever the tensors start. */
template <typename T>
__aicore__ void broadcast_on_scalar_unit(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                                         const BroadcastShape &shape, uint32_t axis) {
    if (axis == shape.rank)
        return dst.SetValue(0, src.GetValue(0));
    uint32_t dst_step = shape.size(axis + 1, false);
    uint32_t src_step = shape.repeats[axis] ? 0 : shape.size(axis + 1, true);
    for (uint32_t i = 0; i < shape.lengths[axis]; i++)
        broadcast_on_scalar_unit(dst[i * dst_step], src[i * src_step], shape, axis + 1);
}

#ifdef AIC_HAS_REGISTERS
/* The same, for tensors that start on blocks. Each lane works out its own source, in floats since
 * they divide faster. A 64-bit element is one more axis, of two words. */
template <typename T>
AIC_API void broadcast_by_gather(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                                 const BroadcastShape &shape, uint32_t axis) {
    using Unit = std::conditional_t<sizeof(T) == 8, uint32_t, T>;
    using Value = formula::InRegister<float>;
    constexpr uint32_t units = sizeof(T) / sizeof(Unit);
    /* A source is the sum, over the axes from the last, of a weight times the place on all of
     * the axes up to that one. */
    float inverses[BroadcastShape::kMostAxes + 1], weights[BroadcastShape::kMostAxes + 1];
    uint16_t terms = 0;
    float inner = 0, span = 1;
    auto add_axis = [&](float length, float step) {
        inverses[terms] = 1 / span;
        weights[terms++] = step - inner;
        inner = step * length;
        span *= length;
    };
    if (units > 1)
        add_axis(units, 1);
    for (uint32_t at = shape.rank; at-- > axis;)
        add_axis(shape.lengths[at], shape.repeats[at] ? 0 : shape.size(at + 1, true) * units);
    formula::for_each_part<float>(
        1, uint32_t(span), AIC_PART_WORK {
            Value middle = {{}, mask}, source = Value::filled(0, mask);
            AscendC::Reg::Arange(middle.lanes, float(column) + 0.5F);
            for (uint16_t i = 0; i < terms; i++)
                source = fused(integral(middle * inverses[i], RoundMode::CAST_FLOOR), weights[i],
                               source);
            formula::Words places;
            AscendC::Reg::Cast<int32_t, float, AscendC::layoutZMrgZRndR>(places, source.lanes,
                                                                         mask);
            formula::store_fetched(as<Unit>(dst), column,
                                   formula::fetch(as<Unit>(src), places, 0, mask), mask);
        });
}
#endif

template <typename T>
__aicore__ void broadcast_axes(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                               const BroadcastShape &shape, uint32_t axis, Scratch scratch) {
    uint32_t axes = shape.rank - axis;
    uint32_t dst_step = shape.size(axis + 1, false), src_step = shape.size(axis + 1, true);
    if (axes > 2 && dst_step % kBlockLanes<T> == 0 &&
        (shape.repeats[axis] || src_step % kBlockLanes<T> == 0)) {
        for (uint32_t i = 0; i < shape.lengths[axis]; i++)
            broadcast_axes(dst[i * dst_step], src[shape.repeats[axis] ? 0 : i * src_step], shape,
                           axis + 1, scratch);
        return;
    }
    if (axes == 1 || axes == 2) {
        Extent extent = {axes == 2 ? shape.lengths[axis] : 1, shape.lengths[shape.rank - 1]};
        if (broadcast_matrix(extent, dst, src, shape.repeats[shape.rank - 1], scratch))
            return;
    }
#ifdef AIC_HAS_REGISTERS
    if ((offset_of(dst) | offset_of(src)) % AIC_BLOCK_BYTES == 0)
        return broadcast_by_gather(dst, src, shape, axis);
#endif
    ScalarSection section;
    broadcast_on_scalar_unit(dst, src, shape, axis);
}

template <typename T>
AIC_API void broadcast(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                       const BroadcastShape &shape, const Bytes &scratch) {
    if (!kHasVector || shape.size(0, false) == 0)
        return;
    broadcast_axes(as<Bits<T>>(dst), as<Bits<T>>(src), shape, 0, scratch);
    vector_barrier();
}

template <typename T, int32_t dim, int32_t axis>
AIC_API void check_broadcast(const uint32_t to[], const uint32_t from[]) {
    rules::check_limits<rules::kBroadcastAxes>(dim);
    if constexpr (dim == 2) {
        rules::check<rules::BroadcastAxis>(axis, from[axis], from[0] * from[1], to[0] * to[1]);
        if (axis == 0 && from[0] == 1)
            rules::check<rules::BroadcastRow>(to[0], from[1], sizeof(T));
    }
}

/* An instruction for each block of the row. That is slower than one for each row, but a device's
 * library takes as long. */
template <typename T>
AIC_API void repeat_row(Extent extent, Rows<T> dst, const LocalTensor<T> &row) {
    uint16_t pitch = uint16_t(dst.pitch_in_blocks());
    setup::take(setup::kRepeatedRow);
    uint64_t ctrl = aic_begin_count(extent.rows * kBlockLanes<uint16_t>);
#pragma nounroll
    for (uint32_t at = 0; at < pitch * AIC_BLOCK_BYTES; at += AIC_BLOCK_BYTES)
        aic_issue_vector_unary(
            AIC_OP_vcopy, AIC_U16, AIC_NONE, 0,
            {0, dst.address + at, offset_of(row) + at, pitch, 0, uint16_t(8 * pitch), 0, 1});
    aic_end_count(ctrl);
}

#ifdef AIC_HAS_REGISTERS
template <typename T>
AIC_API void broadcast_in_registers(Extent extent, const LocalTensor<T> &dst,
                                    const LocalTensor<T> &src, bool is_column) {
    using Value = formula::InRegister<T>;
    uint32_t pitch = extent.columns;
    if (is_column)
        return formula::for_each_part<T>(
            extent.rows, pitch, AIC_PART_WORK {
                Value::template load<true>(src, row, mask).store(dst, row * pitch + column);
            });
    formula::for_each_part<T>(
        1, pitch, AIC_PART_WORK {
            for (uint16_t i = 0; i < uint16_t(extent.rows); i++)
                Value::load(src, column, mask).store(dst, i * pitch + column);
        });
}
#endif

/* The usual case: a row or a column becomes a matrix whose rows are whole blocks. */
template <typename T>
AIC_API bool broadcast_blocks(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                              const uint32_t to[], const uint32_t from[]) {
    Rows<Bits<T>> rows(as<Bits<T>>(dst), to[1]);
    bool is_column = from[0] == to[0] && from[1] == 1, is_row = from[0] == 1 && from[1] == to[1];
    if (to[1] % kBlockLanes<T> != 0 || to[0] * to[1] == 0 || !(is_column || is_row))
        return false;
#ifdef AIC_HAS_REGISTERS
    if constexpr (sizeof(T) == 2 || sizeof(T) == 4) {
        broadcast_in_registers({to[0], to[1]}, as<Bits<T>>(dst), as<Bits<T>>(src), is_column);
        return true;
    }
#endif
    if (is_column)
        fill_rows({to[0], to[1]}, rows, as<Bits<T>>(src));
    else
        repeat_row({to[0], to[1]}, rows, as<Bits<T>>(src));
    vector_barrier();
    return true;
}

} // namespace aicsim

namespace AscendC {

#define AIC_BROADCAST(Name)                                                       \
    template <typename T, int32_t dim, int32_t axis, bool isReuseSource = false>  \
    AIC_API void Name(const LocalTensor<T> &dst, const LocalTensor<T> &src,       \
                      const uint32_t dstShape[dim], const uint32_t srcShape[dim], \
                      const LocalTensor<uint8_t> &scratch = aicsim::spare_ub()) { \
        aicsim::check_broadcast<T, dim, axis>(dstShape, srcShape);                \
        AIC_LIBRARY_CALL(Broadcast, T, 1, 1, 0, nullptr, dst, src);               \
        if (dim != 2 || !aicsim::broadcast_blocks(dst, src, dstShape, srcShape))  \
            aicsim::broadcast(dst, src, {dim, dstShape, srcShape}, scratch);      \
    }
AIC_BROADCAST(Broadcast)
AIC_BROADCAST(BroadCast)
#undef AIC_BROADCAST

template <typename T, int constRank = -1, uint32_t *constDstShape = nullptr,
          uint32_t *constSrcShape = nullptr>
AIC_API void GetBroadcastTilingInfo(uint32_t rank, const uint32_t *, const uint32_t *,
                                    bool srcInnerPad, BroadcastTiling &tiling) {
    if (srcInnerPad)
        AIC_UNSUPPORTED("a Broadcast with srcInnerPad");
    tiling.rank = rank;
}

template <typename T, int constRank = -1, uint32_t *constDstShape = nullptr,
          uint32_t *constSrcShape = nullptr, bool constSrcInnerPad = false>
AIC_API void Broadcast(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                       const uint32_t *dstShape, const uint32_t *srcShape,
                       const BroadcastTiling *tiling) {
    aicsim::broadcast(dst, src, {tiling->rank, dstShape, srcShape}, aicsim::unreserved_ub());
}

/* On the older chips the scalar unit writes one block, and V goes on from there: block by block,
 * and then repeat by repeat. As on a device, the last block is written whole. */
template <typename T>
__aicore__ void Arange(const LocalTensor<T> &dst, aicsim::Scalar<T> first, aicsim::Scalar<T> step,
                       int32_t count) {
    AIC_LIBRARY_CALL(Arange, T, 1, count, 0, nullptr, dst);
    using namespace aicsim;
    if (!kHasVector)
        return;
    if constexpr (kRegisterBased) {
        setup::take(setup::kArange);
        CreateVecIndex(dst, T(0), count);
        Muls(dst, dst, step, count);
        return Adds(dst, dst, first, count);
    }
    uint32_t done = lesser(count, kBlockLanes<T>);
    {
        ScalarSection section;
        for (uint32_t i = 0; i < done; i++)
            dst.SetValue(i, first + step * T(i));
    }
    uint32_t end = whole_blocks<T>(count);
    for (uint32_t part; done < uint32_t(count); done += part) {
        part = done < kRepeatLanes<T> ? kBlockLanes<T> : kRepeatLanes<T>;
        Adds(dst[done], dst[done - part], T(step * part), lesser(part, end - done));
        vector_barrier();
    }
}

template <typename T>
AIC_API void ArithProgression(const LocalTensor<T> &dst, aicsim::Scalar<T> first,
                              aicsim::Scalar<T> step, int32_t count) {
    Arange(dst, first, step, count);
}

} // namespace AscendC

#endif
