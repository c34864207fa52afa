/* The macros that tell code which architecture and which kind of core it is being compiled for.
 * aicsim-cc defines AIC_ARCH, AIC_DEVICE_PASS unless this is the host's pass, and where the cores
 * are separate AIC_CUBE_PASS or AIC_VECTOR_PASS. */
#ifndef AICSIM_ARCHITECTURE_H
#define AICSIM_ARCHITECTURE_H

#ifndef AIC_ARCH
#define AIC_ARCH 2201
#endif

/* Programs hide device code from the host behind this, so our own headers test AIC_ARCH. */
#if defined(AIC_DEVICE_PASS) || !defined(__AICSIM__)
#define __NPU_ARCH__ AIC_ARCH
#endif

#if defined(__AICSIM__) && defined(__cplusplus)
#define __CCE__ 1
#endif

#ifndef AIC_DEVICE_PASS
#define __NPU_HOST__ 1
#else
#define __NPU_DEVICE__ 1
#define __CCE_IS_AICORE__ 1
#if AIC_ARCH == 2201
#define __CCE_AICORE__ 220
#elif AIC_ARCH == 3003 || AIC_ARCH == 3113
#define __CCE_AICORE__ (AIC_ARCH / 10)
#else
#define __CCE_AICORE__ 310
#endif
#if AIC_ARCH == 3510
#define __DAV_C310__ 1
#endif
#endif

#ifdef AIC_VECTOR_PASS
#define __DAV_VEC__ 1
#if AIC_ARCH == 2201
#define __DAV_C220_VEC__ 1
#else
#define __DAV_C310_VEC__ 1
#endif
#endif

#ifdef AIC_CUBE_PASS
#define __DAV_CUBE__ 1
#if AIC_ARCH == 2201
#define __DAV_C220_CUBE__ 1
#else
#define __DAV_C310_CUBE__ 1
#endif
#endif

/* Which units the core has, as constants. A coupled core has both. */
enum {
#if defined(AIC_CUBE_PASS)
    AIC_HAS_CUBE_UNIT = 1,
    AIC_HAS_VECTOR_UNIT = 0,
#elif defined(AIC_VECTOR_PASS)
    AIC_HAS_CUBE_UNIT = 0,
    AIC_HAS_VECTOR_UNIT = 1,
#else
    AIC_HAS_CUBE_UNIT = 1,
    AIC_HAS_VECTOR_UNIT = 1,
#endif
};

/* The vendor's headers define the rest themselves. */
#ifndef __AICSIM_VENDOR_HEADERS__
#ifdef __cplusplus
namespace AscendC {
constexpr int MIX = 0, AIC = 1, AIV = 2;
}
constexpr int g_coreType = !AIC_HAS_VECTOR_UNIT ? AscendC::AIC
                           : !AIC_HAS_CUBE_UNIT ? AscendC::AIV
                                                : AscendC::MIX;
#define AIC_CONDITION constexpr
#else
#define AIC_CONDITION
#endif

/* These follow `if` with no parentheses. */
#define ASCEND_IS_AIC AIC_CONDITION(AIC_HAS_CUBE_UNIT != 0)
#define ASCEND_IS_AIV AIC_CONDITION(AIC_HAS_VECTOR_UNIT != 0)
#define ASC_IS_AIC ASCEND_IS_AIC
#define ASC_IS_AIV ASCEND_IS_AIV
#define ASCEND_IS_NOT_AIC AIC_CONDITION(AIC_HAS_CUBE_UNIT == 0)
#define ASCEND_IS_NOT_AIV AIC_CONDITION(AIC_HAS_VECTOR_UNIT == 0)
#endif

#endif
