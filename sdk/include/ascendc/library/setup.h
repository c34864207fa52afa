/* The scalar time that the vendor's form of a high-level call takes beyond ours, mostly to read its
 * tiling and choose a path. The figures are fitted as docs/high-level.md says. */
#ifndef AICSIM_ASCENDC_LIBRARY_SETUP_H
#define AICSIM_ASCENDC_LIBRARY_SETUP_H

#include "ascendc/library/scratch.h"

namespace aicsim::setup {

/* In cycles. `narrow` takes the place of `older` for rows of up to two repeats, if given. */
struct Cycles {
    uint32_t older, newer, narrow;
};

constexpr Cycles kSoftMax = {90, 190, 750}, kLogSoftMax = kSoftMax, kSimpleSoftMax = {50, 220, 650};
constexpr Cycles kSoftmaxFlashV2 = {40, 80, 450}, kSoftmaxFlash = kSoftmaxFlashV2;
constexpr Cycles kSoftmaxGrad = {170, 70};
constexpr Cycles kLayerNorm = {0, 340}, kRmsNorm = {330, 0, 800};
constexpr Cycles kRowSums = {340, 80}, kRowExtremes = {80, 80};
constexpr Cycles kRepeatedRow = {90, 0}, kArange = {0, 60};

AIC_API void take(const Cycles &cycles, bool is_narrow = false) {
    uint32_t older = is_narrow && cycles.narrow ? cycles.narrow : cycles.older;
    uint32_t own = kRegisterBased ? cycles.newer : older;
    if (kHasVector && own)
        AIC_CONTROL(library_setup, .cycles = own);
}

constexpr bool is_narrow(uint32_t columns) {
    return columns <= 2 * kRepeatLanes<float>;
}

} // namespace aicsim::setup

#endif
