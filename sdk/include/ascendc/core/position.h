/* Logical positions, and the buffers and cores behind them. */
#ifndef AICSIM_ASCENDC_CORE_POSITION_H
#define AICSIM_ASCENDC_CORE_POSITION_H

#include "ascendc/core/traits.h"

namespace AscendC {

enum class TPosition : uint8_t {
    GM,
    A1,
    A2,
    B1,
    B2,
    C1,
    C2,
    CO1,
    CO2,
    VECIN,
    VECOUT,
    VECCALC,
    LCM = VECCALC,
    SPM,
    SHM = SPM,
    TSCM,
    C2PIPE2GM,
    C2PIPE2LOCAL,
    MAX
};
using QuePosition = TPosition;

enum class Hardware : uint8_t { GM, UB, L1, L0A, L0B, L0C, BIAS, FIXBUF, MAX };

constexpr Hardware GetPhyType(TPosition position) {
    switch (position) {
    case TPosition::GM:
        return Hardware::GM;
    case TPosition::A1:
    case TPosition::B1:
    case TPosition::C1:
    case TPosition::SPM:
    case TPosition::TSCM:
        return Hardware::L1;
    case TPosition::A2:
        return Hardware::L0A;
    case TPosition::B2:
        return Hardware::L0B;
    case TPosition::CO1:
        return Hardware::L0C;
    case TPosition::C2:
        return Hardware::BIAS;
    case TPosition::C2PIPE2GM:
    case TPosition::C2PIPE2LOCAL:
        return Hardware::FIXBUF;
    default:
        return Hardware::UB;
    }
}

} // namespace AscendC

namespace aicsim {

using AscendC::Hardware;
using AscendC::TPosition;

/* The units of the core being compiled for. A mixed kernel runs the same calls on both kinds of
 * core, and each skips those that are the other's. */
constexpr bool kHasCube = AIC_HAS_CUBE_UNIT, kHasVector = AIC_HAS_VECTOR_UNIT;

constexpr bool has_pipe(pipe_t pipe) {
    if (pipe == PIPE_M || pipe == PIPE_MTE1 || pipe == PIPE_FIX)
        return kHasCube;
    return pipe != PIPE_V || kHasVector;
}

constexpr bool has_buffer(Hardware hardware) {
    return hardware == Hardware::UB ? kHasVector : kHasCube;
}

/* The on-chip members of Hardware and of aic_space come in the same order. */
constexpr aic_space space_of(Hardware hardware) {
    return hardware == Hardware::GM ? AIC_GM : static_cast<aic_space>(int(hardware) - 1);
}
static_assert(space_of(Hardware::UB) == AIC_UB && space_of(Hardware::FIXBUF) == AIC_FB);

constexpr TPosition default_position(Hardware hardware) {
    constexpr TPosition positions[] = {TPosition::GM, TPosition::VECCALC,  TPosition::A1,
                                       TPosition::A2, TPosition::B2,       TPosition::CO1,
                                       TPosition::C2, TPosition::C2PIPE2GM};
    return positions[int(hardware)];
}

constexpr const char *name_of(Hardware hardware) {
    constexpr const char *names[] = {"GM", "UB", "L1", "L0A", "L0B", "L0C", "BIAS", "FIXBUF"};
    return names[int(hardware)];
}

} // namespace aicsim

#endif
