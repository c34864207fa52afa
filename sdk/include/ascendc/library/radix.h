/* A stable sort of any type in vector registers, one bit of the keys at a time from the lowest. It
 * sorts *entries*: words with a position in the lower half, and 16 bits of its key in the upper. */
#ifndef AICSIM_ASCENDC_LIBRARY_RADIX_H
#define AICSIM_ASCENDC_LIBRARY_RADIX_H

#include "ascendc/library/register_words.h"

#ifdef AIC_HAS_REGISTERS

namespace aicsim::radix {

namespace Reg = AscendC::Reg;
using AscendC::CMPMODE;
using Entries = LocalTensor<uint32_t>;
using formula::fetch, formula::keep_bits, formula::Words;

constexpr uint32_t kPositionBits = 16;
constexpr uint32_t kMostEntries = 1 << kPositionBits;

AIC_API void load(Words &words, const Entries &entries, uint32_t first) {
    Reg::LoadAlign(words, formula::pointer(as<int32_t>(entries), first));
}

/* Makes floats rise as signed integers do. The zeros are equal, as are the NaNs of one sign. */
template <typename T> AIC_API void order_floats(Words &keys, const Reg::MaskReg &mask) {
    constexpr int32_t beyond_infinity = std::is_same_v<T, half> ? 0x7c010000
                                        : sizeof(T) == 2        ? 0x7f810000
                                                                : 0x7f800001;
    Words negated;
    Reg::MaskReg is_negative;
    Reg::Compares<int32_t, CMPMODE::LT>(is_negative, keys, 0, mask);
    keep_bits(keys, INT32_MAX, mask);
    Reg::Mins(keys, keys, beyond_infinity, mask);
    Reg::Neg(negated, keys, mask);
    Reg::Select(keys, negated, keys, is_negative);
}

/* Gives each entry the nth 16 bits of its key, which rises as an unsigned number. */
template <typename T>
AIC_API void load_digits(const Entries &entries, const LocalTensor<T> &values, uint32_t count,
                         uint32_t digit, bool descends) {
    bool has_sign = !std::is_unsigned_v<T> && digit / 2 == (sizeof(T) - 1) / 4;
    int32_t flipped = (has_sign ? INT32_MIN : 0) ^ -int32_t(descends);
    int16_t shift = sizeof(T) >= 4 && digit % 2 == 0 ? kPositionBits : 0;
    formula::for_each_part<int32_t>(
        1, count, AIC_PART_WORK {
            Words positions, flips;
            load(positions, entries, column);
            keep_bits(positions, kMostEntries - 1, mask);
            Words keys = fetch(values, positions, digit / 2, mask);
            if constexpr (!std::is_integral_v<T>)
                order_floats<T>(keys, mask);
            Reg::Duplicate(flips, flipped);
            Reg::Xor(keys, keys, flips, mask);
            Reg::ShiftLefts(keys, keys, shift, mask);
            keep_bits(keys, -kMostEntries, mask);
            Reg::Or(keys, keys, positions, mask);
            Reg::StoreAlign(formula::pointer(as<int32_t>(entries), column), keys, mask);
        });
}

/* Copies the entries whose bit is clear, and then the others. */
AIC_API void split(const Entries &to, const Entries &from, uint32_t count, uint32_t bit) {
    __VEC_SCOPE__ {
        Reg::UnalignReg carry;
        auto *target = formula::pointer(as<int32_t>(to), 0);
        Reg::ClearSpr<AscendC::SpecialPurposeReg::AR>();
        for (uint16_t is_set = 0; is_set < 2; is_set++)
            formula::for_each_register<int32_t>(
                count,
                [&](uint32_t first, const Reg::MaskReg &mask) __attribute__((always_inline)) {
                    Words entries;
                    Reg::MaskReg is_taken;
                    load(entries, from, first);
                    Words bits = entries;
                    keep_bits(bits, 1U << bit, mask);
                    Reg::Compares<int32_t, CMPMODE::EQ>(is_taken, bits, uint32_t(is_set) << bit,
                                                        mask);
                    Reg::Squeeze<int32_t, Reg::GatherMaskMode::STORE_REG>(entries, entries,
                                                                          is_taken);
                    Reg::StoreUnAlign(target, entries, carry);
                });
        Reg::StoreUnAlignPost(target, carry);
    }
}

/* Leaves the entries in order. There are at most kMostEntries. */
template <typename T>
__aicore__ void sort(const Entries &entries, const Entries &spare, const LocalTensor<T> &values,
                     uint32_t count, bool descends) {
    AscendC::CreateVecIndex(as<int32_t>(entries), 0, count);
    for (uint32_t digit = 0; 2 * digit < sizeof(T); digit++) {
        load_digits(entries, values, count, digit, descends);
        for (uint32_t bit = sizeof(T) == 1 ? 24 : kPositionBits; bit < 32; bit += 2) {
            split(spare, entries, count, bit);
            split(entries, spare, count, bit + 1);
        }
    }
}

/* The entries' positions, times `scale`. */
AIC_API void list_positions(const Entries &dst, const Entries &entries, uint32_t count,
                            int32_t scale) {
    formula::for_each_part<int32_t>(
        1, count, AIC_PART_WORK {
            Words positions;
            load(positions, entries, column);
            keep_bits(positions, kMostEntries - 1, mask);
            Reg::Muls(positions, positions, scale, mask);
            Reg::StoreAlign(formula::pointer(as<int32_t>(dst), column), positions, mask);
        });
}

} // namespace aicsim::radix

#endif

#endif
