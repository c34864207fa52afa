/* What Ascend C's cube calls share. */
#ifndef AICSIM_ASCENDC_CUBE_COMMON_H
#define AICSIM_ASCENDC_CUBE_COMMON_H

#include "ascendc/core.h"
#include "c_api/cube.h"

namespace AscendC {

using ::fp4x2_e1m2_t, ::fp4x2_e2m1_t, ::fp8_e4m3fn_t, ::fp8_e5m2_t, ::fp8_e8m0_t, ::hifloat8_t;
using ::int4b_t;

constexpr int32_t BLOCK_CUBE = AIC_FRACTAL_ROWS;

} // namespace AscendC

namespace aicsim {

template <typename T> constexpr uint8_t kWidthOf = AIC_WIDTH_OF(AscendC::PrimT<T>);

/* The instructions check the rest, for the C API too. */
AIC_RULE(NarrowWindow, ILLEGAL, kError, kFine, (bits, is_turned), bits < 16 && is_turned,
         "a 3-D load cannot transpose %u-bit elements, nor put them in L0B", bits);
AIC_RULE(SquaresIntoL0a, ILLEGAL, kWarning, kWarning, (bits, space),
         space == AIC_L0A && (bits == 4 || rules::kIsNewer),
         "LoadDataWithTranspose puts %u-bit elements only in L0B", bits);
AIC_RULE(Boundary, ILLEGAL, kWarning, kWarning, (bytes),
         bytes != 0 && (bytes < 1024 || rules::kIsNewer),
         "SetLoadDataBoundary cannot set a boundary of %u", bytes);
AIC_RULE(SplitWithUnitFlag, ILLEGAL, kWarning, kWarning, (layout, unit_flag),
         layout == AIC_OUT_NZ_SPLIT && unit_flag != 0,
         "Fixpipe cannot split channels with a unit flag");
inline constexpr rules::Limit kWindow[] = {
    {"a 3-D load's l1H", 0, 32767},
    {"a 3-D load's l1W", 0, 32767},
    {"a 3-D load's mStartPt", 0, 32767},
    {"a 3-D load's strideW", 0, 63, 1, rules::kError, rules::kError},
    {"a 3-D load's strideH", 0, 63, 1, rules::kError, rules::kError}};
inline constexpr rules::Limit kScaledBytes[] = {
    {"the address of an fp8 MX matrix in L0A", 0, rules::kNoMost, 1024},
    {"the address of an fp8 MX matrix in L0B", 0, rules::kNoMost, 1024}};

template <typename T> AIC_API aic_space buffer_of(const LocalTensor<T> &tensor) {
    return space_of(hardware_of(tensor));
}

/* An instruction takes only an offset from an operand, so a tensor in another buffer would go
 * unnoticed. One that was never given a place is at offset 0 of whichever buffer is meant. */
template <typename T>
AIC_API void *operand_in(Hardware hardware, const LocalTensor<T> &tensor, const char *role) {
    if (kHasCube && hardware_of(tensor) != hardware && (tensor.GetLength() || tensor.GetPhyAddr()))
        AIC_FAIL(ILLEGAL, "%s is in %s, and it must be in %s", role, name_of(hardware_of(tensor)),
                 name_of(hardware));
    return reinterpret_cast<void *>(tensor.GetPhyAddr());
}

template <typename T> AIC_API void *load_source(const LocalTensor<T> &tensor) {
    return operand_in(Hardware::L1, tensor, "the source of a load");
}

template <typename T> AIC_API void *address_of(const LocalTensor<T> &tensor) {
    return reinterpret_cast<void *>(tensor.GetPhyAddr());
}

} // namespace aicsim

/* A call that none of the modelled chips has. */
#define AIC_ABSENT_CALL(name)                                             \
    template <typename... Arguments> AIC_API void name(Arguments &&...) { \
        AIC_UNSUPPORTED(#name);                                           \
    }

#endif
