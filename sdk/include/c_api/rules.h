/* How the C API's calls state their element types and their architectures. The compiler checks
 * both where a kernel makes the call. */
#ifndef AICSIM_C_API_RULES_H
#define AICSIM_C_API_RULES_H

#include "aicsim/scalar_types.h"

#define AIC_8_BIT                                                                                \
    (AIC_T(I8) | AIC_T(U8) | AIC_T(E4M3) | AIC_T(E5M2) | AIC_T(HIF8) | AIC_T(E8M0) | AIC_T(I4) | \
     AIC_T(E2M1) | AIC_T(E1M2))
#define AIC_64_BIT (AIC_T(I64) | AIC_T(U64))
#define AIC_ALL_UNSIGNED (AIC_T(U8) | AIC_T(U16) | AIC_T(U32))
#define AIC_ALL_FLOATS (AIC_T(F16) | AIC_T(BF16) | AIC_T(F32))

/* C defines every call for every type at once, and the calls use each other. So there this has a
 * value only after the last definition, and until then no condition that uses it holds. */
#ifdef __cplusplus
enum { aic_rules_apply = 1 };
#else
static const int aic_rules_apply;
#endif

#define AIC_REFUSES(T, types)                                                               \
    __attribute__((diagnose_if(aic_rules_apply && (AIC_ARCH == 2201 || AIC_ARCH == 3510) && \
                                   (types) >> AIC_TYPE_OF(T) & 1,                           \
                               "this call does not take this element type on a device", "error")))

/* These are only warnings, so that one kernel can compare chips of both architectures. */
#define AIC_LACKED_BY(arch, chip)                                                                 \
    __attribute__((diagnose_if(AIC_ARCH == arch,                                                  \
                               "architecture " #arch " (" chip ") lacks this form of this call, " \
                               "so the kernel will not build for a card",                         \
                               "warning")))
#define AIC_OLDER_API AIC_API AIC_LACKED_BY(3510, "950")
#define AIC_NEWER_API AIC_API AIC_LACKED_BY(2201, "910B")

#endif
