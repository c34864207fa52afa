/* Philox 4x32, the generator of Salmon and others (2011). */
#ifndef AICSIM_ASCENDC_LIBRARY_RANDOM_H
#define AICSIM_ASCENDC_LIBRARY_RANDOM_H

#include "ascendc/library/scratch.h"

namespace AscendC {

using PhiloxKey = uint32_t[2];
using PhiloxCounter = uint32_t[4];

struct PhiloxRandomParams {
    uint32_t stride, row, column;
};

} // namespace AscendC

namespace aicsim {

struct PhiloxWords {
    uint32_t words[4];
};

/* The four numbers for `counter` + `step`. */
template <uint16_t rounds>
constexpr PhiloxWords philox(const uint32_t key[2], const uint32_t counter[4], uint64_t step) {
    PhiloxWords state = {};
    for (int i = 0; i < 4; i++, step >>= 32) {
        step += counter[i];
        state.words[i] = uint32_t(step);
    }
    for (uint32_t round = 0; round < rounds; round++) {
        uint64_t first = uint64_t(0xd2511f53) * state.words[0];
        uint64_t second = uint64_t(0xcd9e8d57) * state.words[2];
        state = {uint32_t(second >> 32) ^ state.words[1] ^ (key[0] + round * 0x9e3779b9),
                 uint32_t(second),
                 uint32_t(first >> 32) ^ state.words[3] ^ (key[1] + round * 0xbb67ae85),
                 uint32_t(first)};
    }
    return state;
}

} // namespace aicsim

namespace AscendC {

/* A row skips the numbers from its end to the next stride. Floats lie in [0, 1). */
template <uint16_t rounds = 7, typename T>
__aicore__ void PhiloxRandom(const LocalTensor<T> &dst, const PhiloxKey &key,
                             const PhiloxCounter &counter, const PhiloxRandomParams &params) {
    AIC_LIBRARY_CALL(PhiloxRandom, T, 1, 1, 0, nullptr, dst);
    if (!aicsim::kHasVector)
        return;
    aicsim::ScalarSection section;
    aicsim::PhiloxWords drawn = {};
    for (uint32_t row = 0; row < params.row; row++) {
        for (uint32_t column = 0; column < params.column; column++) {
            if (column % 4 == 0)
                drawn = aicsim::philox<rounds>(key, counter,
                                               (uint64_t(row) * params.stride + column) / 4);
            uint32_t word = drawn.words[column % 4];
            dst.SetValue(row * params.column + column,
                         std::is_integral_v<T> ? T(word) : T(float(word & 0x7fffff) * 0x1p-23F));
        }
    }
}

template <uint16_t rounds = 7, typename T>
AIC_API void PhiloxRandom(const LocalTensor<T> &dst, const PhiloxKey &key,
                          const PhiloxCounter &counter, uint16_t count) {
    PhiloxRandom<rounds>(dst, key, counter, PhiloxRandomParams{count, 1, count});
}

} // namespace AscendC

#endif
