/* Philox 4x32, the generator of Salmon and others (2011). */
#ifndef AICSIM_ASCENDC_LIBRARY_RANDOM_H
#define AICSIM_ASCENDC_LIBRARY_RANDOM_H

#include "ascendc/library/register_value.h"

namespace AscendC {

using PhiloxKey = uint32_t[2];
using PhiloxCounter = uint32_t[4];

struct PhiloxRandomParams {
    uint32_t stride, row, column;
};

} // namespace AscendC

namespace aicsim {

#ifdef AIC_HAS_REGISTERS

/* The four words of a counter, or of the numbers that it gives, for each lane. */
struct PhiloxLanes {
    using Words = AscendC::Reg::RegTensor<uint32_t>;
    using Mask = AscendC::Reg::MaskReg;

    Words a, b, c, d;

    AIC_API static Words filled(uint32_t value) {
        Words words;
        AscendC::Reg::Duplicate(words, value);
        return words;
    }

    /* Lane n counts `first` + n on from the counter. */
    AIC_API PhiloxLanes(uint64_t low, uint64_t high, uint32_t first, const Mask &all) {
        Mask carry;
        AscendC::Reg::Arange(reinterpret_cast<AscendC::Reg::RegTensor<int32_t> &>(a), first);
        AscendC::Reg::Add(carry, a, a, filled(low), all);
        AscendC::Reg::AddC(carry, b, filled(low >> 32), filled(0), carry, all);
        AscendC::Reg::AddC(carry, c, filled(high), filled(0), carry, all);
        AscendC::Reg::AddC(carry, d, filled(high >> 32), filled(0), carry, all);
    }

    AIC_API void mix(uint32_t first_key, uint32_t second_key, const Mask &all) {
        Words a_low, a_high, c_low, c_high;
        AscendC::Reg::Mull(a_low, a_high, a, filled(0xd2511f53), all);
        AscendC::Reg::Mull(c_low, c_high, c, filled(0xcd9e8d57), all);
        AscendC::Reg::Xor(a, c_high, b, all);
        AscendC::Reg::Xor(a, a, filled(first_key), all);
        AscendC::Reg::Xor(c, a_high, d, all);
        AscendC::Reg::Xor(c, c, filled(second_key), all);
        b = c_low;
        d = a_low;
    }

    /* Puts each lane's four words next to each other, from `a` on. */
    AIC_API void line_up() {
        Words evens, more_evens, odds, more_odds;
        AscendC::Reg::Interleave(evens, more_evens, a, c);
        AscendC::Reg::Interleave(odds, more_odds, b, d);
        AscendC::Reg::Interleave(a, b, evens, odds);
        AscendC::Reg::Interleave(c, d, more_evens, more_odds);
    }
};

/* `left` counts down the numbers that are still wanted. A float is 1.mantissa, less 1. */
template <typename T>
AIC_API void store_random(__ubuf__ T *&dst, PhiloxLanes::Words words,
                          AscendC::Reg::UnalignReg &carry, uint32_t &left,
                          const PhiloxLanes::Mask &all) {
    auto &numbers = reinterpret_cast<AscendC::Reg::RegTensor<T> &>(words);
    if constexpr (!std::is_integral_v<T>) {
        AscendC::Reg::And(words, words, PhiloxLanes::filled(0x7fffff), all);
        AscendC::Reg::Or(words, words, PhiloxLanes::filled(0x3f800000), all);
        AscendC::Reg::Adds(numbers, numbers, -1.0F, all);
    }
    uint32_t count = lesser(left, kRepeatLanes<T>);
    AscendC::Reg::StoreUnAlign(dst, numbers, carry, count);
    left -= count;
}

template <uint16_t rounds, typename T>
AIC_API void draw_row(__ubuf__ T *dst, uint32_t count, const uint32_t key[2], uint64_t low,
                      uint64_t high) {
    uint32_t first_key = key[0], second_key = key[1];
    uint16_t turns = AscendC::DivCeil(count, 4 * kRepeatLanes<T>);
    __VEC_SCOPE__ {
        PhiloxLanes::Mask all = AscendC::Reg::CreateMask<uint32_t>();
        AscendC::Reg::UnalignReg carry;
        for (uint16_t turn = 0; turn < turns; turn++) {
            PhiloxLanes lanes(low, high, turn * kRepeatLanes<T>, all);
#pragma unroll
            for (uint32_t round = 0; round < rounds; round++)
                lanes.mix(first_key + round * 0x9e3779b9, second_key + round * 0xbb67ae85, all);
            lanes.line_up();
            store_random(dst, lanes.a, carry, count, all);
            store_random(dst, lanes.b, carry, count, all);
            store_random(dst, lanes.c, carry, count, all);
            store_random(dst, lanes.d, carry, count, all);
        }
        AscendC::Reg::StoreUnAlignPost(dst, carry, 0);
    }
}

#endif

} // namespace aicsim

namespace AscendC {

/* A row skips the numbers from its end to the next stride. Floats lie in [0, 1). */
template <uint16_t rounds = 7, typename T>
__aicore__ void PhiloxRandom(const LocalTensor<T> &dst, const PhiloxKey &key,
                             const PhiloxCounter &counter, const PhiloxRandomParams &params) {
    AIC_LIBRARY_CALL(PhiloxRandom, T, 1, 1, 0, nullptr, dst);
#ifdef AIC_HAS_REGISTERS
    if constexpr (sizeof(T) != sizeof(uint32_t)) {
        AIC_UNSUPPORTED("PhiloxRandom of elements that do not have 32 bits");
    } else if constexpr (aicsim::kHasVector) {
        uint64_t low = uint64_t(counter[1]) << 32 | counter[0];
        uint64_t high = uint64_t(counter[3]) << 32 | counter[2];
        for (uint32_t row = 0; row < params.row; row++) {
            uint64_t first = low + uint64_t(row) * params.stride / 4;
            aicsim::draw_row<rounds>(aicsim::formula::pointer(dst, row * params.column),
                                     params.column, key, first, high + (first < low));
        }
    }
#endif
}

template <uint16_t rounds = 7, typename T>
AIC_API void PhiloxRandom(const LocalTensor<T> &dst, const PhiloxKey &key,
                          const PhiloxCounter &counter, uint16_t count) {
    PhiloxRandom<rounds>(dst, key, counter, PhiloxRandomParams{count, 1, count});
}

} // namespace AscendC

#endif
