/* Elements of any width, as bits in the 32-bit lanes of a vector register. */
#ifndef AICSIM_ASCENDC_LIBRARY_REGISTER_WORDS_H
#define AICSIM_ASCENDC_LIBRARY_REGISTER_WORDS_H

#include "ascendc/library/register_value.h"

#ifdef AIC_HAS_REGISTERS

namespace aicsim::formula {

using Words = Reg::RegTensor<int32_t>;

AIC_API void keep_bits(Words &words, int32_t bits, const Reg::MaskReg &mask) {
    Words kept;
    Reg::Duplicate(kept, bits);
    Reg::And(words, words, kept, mask);
}

/* The values at these positions at the top of their lanes, or one word of each longer value. */
template <typename T>
AIC_API Words fetch(const LocalTensor<T> &values, const Words &positions, uint32_t word,
                    const Reg::MaskReg &mask) {
    Words offsets, indices, found;
    Reg::Muls(offsets, positions, sizeof(T), mask);
    Reg::ShiftRights(indices, offsets, int16_t(2), mask);
    Reg::Gather(found, formula::pointer(as<int32_t>(values), word),
                reinterpret_cast<Reg::RegTensor<uint32_t> &>(indices), mask);
    if constexpr (sizeof(T) < 4) {
        keep_bits(offsets, 3, mask);
        Reg::Muls(offsets, offsets, -8, mask);
        Reg::Adds(offsets, offsets, 32 - 8 * sizeof(T), mask);
        Reg::ShiftLeft(found, found, offsets, mask);
        keep_bits(found, -1 << (32 - 8 * sizeof(T)), mask);
    }
    return found;
}

/* Stores elements that are at the top of their lanes. */
template <typename T>
AIC_API void store_fetched(const LocalTensor<T> &dst, uint32_t first, Words found,
                           const Reg::MaskReg &mask) {
    constexpr Reg::StoreDist packing = sizeof(T) == 4   ? Reg::StoreDist::DIST_NORM_B32
                                       : sizeof(T) == 2 ? Reg::StoreDist::DIST_PACK_B32
                                                        : Reg::StoreDist::DIST_PACK4_B32;
    Reg::ShiftRights(found, found, int16_t(32 - 8 * sizeof(T)), mask);
    Reg::StoreAlign<int32_t, packing>((__ubuf__ int32_t *)pointer(dst, first), found, mask);
}

} // namespace aicsim::formula

#endif

#endif
