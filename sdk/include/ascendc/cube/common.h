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
