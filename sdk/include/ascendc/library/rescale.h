/* What all the quantisation calls do: cast, scale and offset, and cast again. */
#ifndef AICSIM_ASCENDC_LIBRARY_RESCALE_H
#define AICSIM_ASCENDC_LIBRARY_RESCALE_H

#include "ascendc/library/rows.h"

namespace aicsim {

/* How many rows and columns of the matrix share a scale and an offset. */
struct Sharing {
    static constexpr uint32_t kAll = UINT32_MAX / 2;

    static constexpr Sharing by_channel() { return {kAll, 1}; }
    static constexpr Sharing by_token() { return {1, kAll}; }
    static constexpr Sharing by_group(bool along_rows, uint32_t size) {
        return along_rows ? Sharing{1, size} : Sharing{size, 1};
    }
    template <typename Policy>
    static constexpr Sharing of(Policy policy, bool along_rows, uint32_t size) {
        return policy == Policy::PER_GROUP   ? by_group(along_rows, size)
               : policy == Policy::PER_TOKEN ? by_token()
                                             : by_channel();
    }

    uint32_t rows, columns;
};

struct NoOffset {};

template <bool isUsed, typename Offset> constexpr auto offset_if(const Offset &offset) {
    if constexpr (isUsed)
        return offset;
    else
        return NoOffset();
}

template <typename T>
constexpr bool kIsFp4 = AscendC::Std::is_one_of_v<T, fp4x2_e2m1_t, fp4x2_e1m2_t>;
template <typename T>
constexpr bool kIsSmallInteger = AscendC::Std::is_one_of_v<T, int8_t, int4b_t>;

/* The type that a cast between T and the working type W must go through, or W if none. */
template <typename T, typename W>
using Between = std::conditional_t<
    kIsSmallInteger<T>, half,
    std::conditional_t<kIsFp4<T>, bfloat16_t, std::conditional_t<sizeof(T) == 1, float, W>>>;

/* W is the type to compute in. */
template <typename W, typename D, typename S> class Rescaler {
public:
    __aicore__ Rescaler(const char *call, Extent whole, Rows<D> dst, Rows<S> src, Sharing sharing)
        : call_(call), whole_(whole), dst_(dst), src_(src), sharing_(sharing) {}

    /* dst = src * scale + offset, or with `offsetsFirst` (src + offset) * scale. Each of the two
     * is a number or a tensor. */
    template <bool offsetsFirst, typename Scale, typename Offset>
    __aicore__ void run(Scratch scratch, const Scale &scale, const Offset &offset,
                        RoundMode mode = RoundMode::CAST_RINT) {
        constexpr bool is_in_place = std::is_same_v<W, D>;
        constexpr bool needs_spare = !std::is_same_v<Between<S, W>, W> ||
                                     !std::is_same_v<Between<D, W>, W> || kNeedsCast<Scale> ||
                                     kNeedsCast<Offset>;
        constexpr uint32_t bytes =
            (is_in_place ? 0 : sizeof(W)) + (needs_spare ? sizeof(float) : 0);
        constexpr uint32_t unit = 64; /* a block of the narrowest type */
        if (!kHasVector)
            return;
        scratch.require(call_, unit * bytes);
        Extent tile = bytes ? tile_within(whole_, scratch.left() / bytes, unit) : whole_;
        uint32_t pitch = lesser(tile.columns, round_up(whole_.columns, kBlockLanes<half>));
        Rows<W> own(scratch.take<W>(is_in_place ? 0 : tile.rows * pitch), pitch);
        spare_ = scratch.take<float>(0);
        for_each_tile(whole_, tile, [&](Extent part, uint32_t row, uint32_t column) {
            Rows<W> work = is_in_place ? Rows<W>(as<W>(dst_.tensor(row, column)), dst_.pitch) : own;
            cast<Between<S, W>>(part, work, src_.from(row, column), pitch, RoundMode::CAST_RINT);
            if constexpr (offsetsFirst)
                apply<AIC_OP_vadd, AIC_OP_vadds>(part, work, row, column, offset);
            apply<AIC_OP_vmul, AIC_OP_vmuls>(part, work, row, column, scale);
            if constexpr (!offsetsFirst)
                apply<AIC_OP_vadd, AIC_OP_vadds>(part, work, row, column, offset);
            if constexpr (kIsSmallInteger<D> && sizeof(W) == 4) /* so as to round only once */
                transform<AIC_OP_vconv>(part, work, work, 0, supported<D>(mode));
            cast<Between<D, W>>(part, dst_.from(row, column), work, pitch, mode);
        });
        vector_barrier();
    }

private:
    template <typename P>
    static constexpr bool kNeedsCast = kIsTensor<P> && !std::is_same_v<P, LocalTensor<W>>;

    /* A mode that the type lacks becomes its default. */
    template <typename T> static constexpr RoundMode supported(RoundMode mode) {
        if (std::is_same_v<T, hifloat8_t>)
            return mode == RoundMode::CAST_HYBRID ? mode : RoundMode::CAST_ROUND;
        bool is_directed = mode > RoundMode::CAST_RINT && mode <= RoundMode::CAST_TRUNC;
        return is_directed && (kIsSmallInteger<T> || kIsFp4<T>) ? mode : RoundMode::CAST_RINT;
    }

    template <typename Via, typename To, typename From>
    AIC_API void cast(Extent part, Rows<To> to, Rows<From> from, uint32_t pitch,
                      RoundMode mode) const {
        if constexpr (!std::is_same_v<Via, To> && !std::is_same_v<Via, From>) {
            Rows<Via> between(as<Via>(spare_), pitch);
            convert(part, between, from);
            cast<Via>(part, to, between, pitch, mode);
        } else if constexpr (sizeof(To) == 1) {
            transform<AIC_OP_vconv>(part, to, from, {}, supported<To>(mode));
        } else {
            convert(part, to, from);
        }
    }

    /* A 64-bit scale has an f32 in its low half. */
    template <typename P> AIC_API static W value_of(P parameter) {
        if constexpr (std::is_same_v<P, uint64_t>)
            return bit_cast<float>(uint32_t(parameter));
        else if constexpr (std::is_same_v<P, fp8_e8m0_t>)
            return parameter.bits == 0xff ? __builtin_nanf("") : ldexpf(1, parameter.bits - 127);
        else
            return W(float(parameter));
    }

    template <typename P>
    AIC_API LocalTensor<W> as_working_type(const LocalTensor<P> &row, uint32_t count) const {
        LocalTensor<W> result = std::is_same_v<P, W> ? as<W>(row) : as<W>(spare_);
        if constexpr (std::is_same_v<P, uint64_t>)
            pack<W>({1, 2 * count}, result, {as<W>(row), 0}, 1);
        else if constexpr (sizeof(P) == 1)
            map_on_scalar_unit(result, count, [](P scale) { return value_of(scale); }, row);
        else
            convert(count, result, row);
        return result;
    }

    template <aic_operation withTensor, aic_operation withNumber, typename P>
    AIC_API void apply(Extent part, Rows<W> work, uint32_t, uint32_t, const P &number) const {
        if constexpr (!std::is_same_v<P, NoOffset>)
            transform<withNumber>(part, work, work, value_of(number));
    }

    template <aic_operation withTensor, aic_operation withNumber, typename P>
    __aicore__ void apply(Extent part, Rows<W> work, uint32_t top, uint32_t left,
                          const LocalTensor<P> &values) const {
        uint32_t pitch = AscendC::DivCeil(whole_.columns, sharing_.columns);
        if (sharing_.columns == 1) {
            for (uint32_t row = 0, rows; row < part.rows; row += rows) {
                rows = lesser(part.rows - row, sharing_.rows - (top + row) % sharing_.rows);
                LocalTensor<P> shared = values[(top + row) / sharing_.rows * pitch + left];
                combine<withTensor>({rows, part.columns}, work.from(row), work.from(row),
                                    Rows<W>(as_working_type(shared, part.columns), 0));
            }
            return;
        }
        ScalarSection section;
        for (uint32_t row = 0; row < part.rows; row++) {
            for (uint32_t column = 0, count; column < part.columns; column += count) {
                count = lesser(part.columns - column,
                               sharing_.columns - (left + column) % sharing_.columns);
                P value = values.GetValue((top + row) * pitch + (left + column) / sharing_.columns);
                each<withNumber>(count, work.tensor(row, column), work.tensor(row, column),
                                 value_of(value));
            }
        }
    }

    const char *call_;
    Extent whole_;
    Rows<D> dst_;
    Rows<S> src_;
    Sharing sharing_;
    LocalTensor<float> spare_;
};

/* For matrices without gaps. */
template <typename W, typename D, typename S>
AIC_API Rescaler<W, D, S> rescaler(const char *call, Extent whole, const LocalTensor<D> &dst,
                                   const LocalTensor<S> &src, Sharing sharing) {
    return {call, whole, {dst, whole.columns}, {src, whole.columns}, sharing};
}

/* Some forms are documented to need no scratch space, so kernels pass an empty tensor. */
AIC_API Bytes or_unreserved(const Bytes &scratch) {
    return Scratch(scratch).left() >= 2 * AIC_REPEAT_BYTES ? scratch : unreserved_ub();
}

} // namespace aicsim

#endif
