/* What aicsim-cc puts in place of code that cannot run here. Libraries hold such code that few
 * kernels reach, so it fails only where it is used. */
#ifndef AICSIM_REFUSALS_H
#define AICSIM_REFUSALS_H

#include "builtins/findings.h"

__aicore__ __attribute__((error("SIMT functions need Ascend C and dav-3510"))) void
aic_refuse_simt(void);

__aicore__ __attribute__((error("communication between chips is not supported"))) __gm__ uint8_t *
aic_refuse_communication(void);

AIC_API void aic_refuse_assembly(const char *text) {
    AIC_FAIL(ILLEGAL, "the inline assembly %s is not supported", text);
}

#ifdef AIC_HAS_REGISTERS
__aicore__
__attribute__((error("an address register must be made in the function that has its loops")))
vector_address
aic_address_without_loop(uint32_t, uint32_t, uint32_t, uint32_t, uint32_t, uint32_t, uint32_t,
                         uint32_t, uint32_t);
#endif

#ifndef __AICSIM_VENDOR_HEADERS__
#ifdef __cplusplus
namespace AscendC {
template <uint32_t index = 0> AIC_API __gm__ uint8_t *GetHcclContext() {
    return aic_refuse_communication();
}
} // namespace AscendC
#endif
#endif

#endif
