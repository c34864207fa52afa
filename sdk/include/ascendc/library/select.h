/* Selection by a mask of bytes or bits, and dropout. */
#ifndef AICSIM_ASCENDC_LIBRARY_SELECT_H
#define AICSIM_ASCENDC_LIBRARY_SELECT_H

#include "ascendc/library/register_value.h"
#include "ascendc/library/rows.h"

namespace AscendC {

struct SelectWithBytesMaskShapeInfo {
    uint32_t firstAxis = 0, srcLastAxis = 0, maskLastAxis = 0;
};

struct DropOutShapeInfo {
    uint32_t firstAxis = 0, srcLastAxis = 0, maskLastAxis = 0;
};

} // namespace AscendC

namespace aicsim {

#ifdef AIC_HAS_REGISTERS
template <AscendC::CMPMODE keeps, typename T, typename U>
AIC_API void keep_in_registers(Extent whole, const LocalTensor<T> &dst, const LocalTensor<T> &src,
                               T value, const LocalTensor<U> &flags, uint32_t pitch) {
    using namespace AscendC::Reg;
    using Value = formula::InRegister<Bits<T>>;
    uint32_t columns = whole.columns;
    formula::for_each_part<T>(
        whole.rows, columns, AIC_PART_WORK {
            Value x = Value::load(as<Bits<T>>(src), row * columns + column, mask), other = x;
            MaskReg kept;
            Compares<Bits<T>, keeps>(
                kept, Value::load(as<Bits<U>>(flags), row * pitch + column, mask).lanes, 0, mask);
            Duplicate(other.lanes, bit_cast<Bits<T>>(value));
            Select(x.lanes, x.lanes, other.lanes, kept);
            x.store(as<Bits<T>>(dst), row * columns + column);
        });
}
#endif

/* dst = src where `keeps` holds between the mask and 0, and otherwise `value`. The mask's rows are
 * `pitch` apart. It is cast to floats, since every chip can compare those. */
template <AscendC::CMPMODE keeps, typename T, typename U>
AIC_API void keep_by_mask(Extent whole, const LocalTensor<T> &dst, const LocalTensor<T> &src,
                          T value, const LocalTensor<U> &mask, uint32_t pitch, Scratch scratch) {
    using Flag = std::make_signed_t<Bits<U>>;
    using Real = std::conditional_t<sizeof(U) == 4, float, half>;
    constexpr uint32_t unit = kRepeatLanes<half>;
    if (!kHasVector)
        return;
#ifdef AIC_HAS_REGISTERS
    if constexpr (sizeof(U) <= sizeof(T))
        if (whole.rows == 1 || pitch % kBlockLanes<U> == 0)
            return keep_in_registers<keeps>(whole, dst, src, value, mask, pitch);
#endif
    if (pitch == whole.columns)
        whole = {1, whole.rows * pitch};
    uint32_t room = scratch.left() / (2 * unit * sizeof(Real) + AIC_BLOCK_BYTES) * 2 * unit;
    if (room == 0 || (whole.rows > 1 && pitch % kBlockLanes<U> != 0)) {
        ScalarSection section;
        for_each_tile(whole, {1, 1}, [&](Extent, uint32_t row, uint32_t column) {
            uint32_t at = row * whole.columns + column;
            bool is_zero = as<Flag>(mask).GetValue(row * pitch + column) == 0;
            dst.SetValue(at, is_zero == (keeps == AscendC::CMPMODE::EQ) ? src.GetValue(at) : value);
        });
        return;
    }
    Extent tile = tile_within(whole, room, 2 * kBlockLanes<half>);
    tile.rows = whole.columns % kBlockLanes<half> == 0 ? tile.rows : 1;
    LocalTensor<Real> reals = scratch.take<Real>(room);
    Bytes bits = scratch.take<uint8_t>(room / 8);
    for_each_tile(whole, tile, [&](Extent part, uint32_t row, uint32_t column) {
        uint32_t at = row * whole.columns + column, count = part.rows * part.columns;
        convert<Real, Flag>(part, {reals, part.columns},
                            {as<Flag>(mask)[row * pitch + column], pitch});
        vector_barrier();
        AscendC::Compares(bits, reals, Real(0), keeps, round_up(count, kRepeatLanes<Real>));
        vector_barrier();
        AscendC::Select(dst[at], bits, src[at], value, AscendC::SELMODE::VSEL_TENSOR_SCALAR_MODE,
                        count);
    });
    vector_barrier();
}

/* dst = src where the bit is set, and otherwise 0. Rows of bits are `pitch` bytes apart. */
template <typename T>
__aicore__ void keep_by_bits(Extent whole, const LocalTensor<T> &dst, const LocalTensor<T> &src,
                             const Bytes &bits, uint32_t pitch) {
    if (!kHasVector)
        return;
    if (pitch * 8 == whole.columns)
        whole = {1, whole.rows * whole.columns};
    vector_barrier();
    if (whole.rows == 1 || pitch % AIC_BLOCK_BYTES == 0) {
        for (uint32_t row = 0, at = 0; row < whole.rows; row++, at += whole.columns)
            AscendC::Select(dst[at], bits[row * pitch], src[at], T(0),
                            AscendC::SELMODE::VSEL_TENSOR_SCALAR_MODE, whole.columns);
        return;
    }
    ScalarSection section;
    for_each_tile(whole, {1, 1}, [&](Extent, uint32_t row, uint32_t column) {
        uint32_t at = row * whole.columns + column;
        bool is_kept = bits.GetValue(row * pitch + column / 8) >> column % 8 & 1;
        dst.SetValue(at, is_kept ? src.GetValue(at) : T(0));
    });
}

} // namespace aicsim

namespace AscendC {

/* The result is src0 where the mask is 0, and otherwise src1. One of them is a number. */
#define AIC_SELECT(Name)                                                                       \
    template <typename T, typename U, bool isReuseMask = true>                                 \
    AIC_API void Name(const LocalTensor<T> &dst, const LocalTensor<T> &src0,                   \
                      aicsim::Scalar<T> src1, const LocalTensor<U> &mask,                      \
                      const LocalTensor<uint8_t> &scratch,                                     \
                      const SelectWithBytesMaskShapeInfo &info) {                              \
        AIC_LIBRARY_CALL(Select, T, 1, 1, 0, nullptr, dst);                                    \
        aicsim::keep_by_mask<CMPMODE::EQ>({info.firstAxis, info.srcLastAxis}, dst, src0, src1, \
                                          mask, info.maskLastAxis, scratch);                   \
    }                                                                                          \
    template <typename T, typename U, bool isReuseMask = true>                                 \
    AIC_API void Name(const LocalTensor<T> &dst, aicsim::Scalar<T> src0,                       \
                      const LocalTensor<T> &src1, const LocalTensor<U> &mask,                  \
                      const LocalTensor<uint8_t> &scratch,                                     \
                      const SelectWithBytesMaskShapeInfo &info) {                              \
        AIC_LIBRARY_CALL(Select, T, 1, 1, 0, nullptr, dst);                                    \
        aicsim::keep_by_mask<CMPMODE::NE>({info.firstAxis, info.srcLastAxis}, dst, src1, src0, \
                                          mask, info.maskLastAxis, scratch);                   \
    }
AIC_SELECT(Select)
AIC_SELECT(SelectWithBytesMask)
#undef AIC_SELECT

constexpr uint32_t DROPOUT_MODE_BYTE_MISALIGN = 1, DROPOUT_MODE_BYTE_ALIGN = 2;
constexpr uint32_t DROPOUT_MODE_BIT_ALIGN = 3, DROPOUT_MODE_BIT_MISALIGN = 4;

/* Our DropOut needs nothing set up for it, whatever its isInitBitMode says. */
AIC_API void DropOutBitModeInit() {}
template <typename T> AIC_API void DropOutBitModeInit(const LocalTensor<T> &) {}

/* Modes 1 and 2 take bytes, 3 takes bits without gaps, 4 takes rows of bits, and 0 guesses. */
template <typename T, bool isInitBitMode = false, uint32_t mode = 0>
AIC_API void DropOut(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                     const LocalTensor<uint8_t> &mask, const LocalTensor<uint8_t> &scratch,
                     float keepProb, const DropOutShapeInfo &info) {
    AIC_LIBRARY_CALL(DropOut, T, 1, 1, 0, nullptr, dst);
    using namespace aicsim;
    Extent whole = {info.firstAxis, info.srcLastAxis};
    uint32_t count = whole.rows * whole.columns;
    if (mode == 1 || mode == 2 || (mode == 0 && info.maskLastAxis >= whole.columns))
        keep_by_mask<CMPMODE::NE>(whole, dst, src, T(0), mask, info.maskLastAxis, scratch);
    else
        keep_by_bits(mode == 3 ? Extent{1, count} : whole, dst, src, mask, info.maskLastAxis);
    each<AIC_OP_vmuls>(count, dst, dst, 1 / keepProb);
    vector_barrier();
}

template <typename T, bool isInitBitMode = false, uint32_t mode = 0>
AIC_API void DropOut(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                     const LocalTensor<uint8_t> &mask, float keepProb,
                     const DropOutShapeInfo &info) {
    DropOut<T, false, mode>(dst, src, mask, aicsim::spare_ub(), keepProb, info);
}

} // namespace AscendC

#endif
