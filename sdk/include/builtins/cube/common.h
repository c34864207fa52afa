/* What the cube's builtins share with each other, and with the layers above. */
#ifndef AICSIM_BUILTINS_CUBE_COMMON_H
#define AICSIM_BUILTINS_CUBE_COMMON_H

#include "builtins/dma.h"

/* Whether the target's L0A holds NZ. Its calls then have the newer parameters and units. */
#define AIC_NZ_CUBE AIC_STRIDED_DMA

/* A kernel for both kinds of core may make cube calls on the vector cores, which skip them. */
#ifdef __DAV_VEC__
#define AIC_CUBE_ISSUE(row, type, type2, ...) \
    do {                                      \
        AIC_PACK(row, __VA_ARGS__);           \
    } while (0)
#else
#define AIC_CUBE_ISSUE(row, type, type2, ...) AIC_ISSUE(row, type, type2, 0, __VA_ARGS__)
#endif
#define AIC_CUBE_MOVE(row, ...) AIC_CUBE_ISSUE(row, AIC_NONE, AIC_NONE, __VA_ARGS__)

/* Bits in an element. */
#define AIC_WIDTH_OF(T)                                                  \
    ((uint8_t)(AIC_TYPE_OF(T) == AIC_I4 || AIC_TYPE_OF(T) == AIC_E2M1 || \
                       AIC_TYPE_OF(T) == AIC_E1M2                        \
                   ? 4                                                   \
                   : 8 * sizeof(T)))

/* AIC_FOR_COPY_TYPES, and int4x2_t. */
#ifdef __cplusplus
#define AIC_FOR_CUBE_TYPES AIC_FOR_COPY_TYPES
#else
#define AIC_FOR_CUBE_TYPES(definition) AIC_FOR_COPY_TYPES(definition) definition(int4x2_t)
#endif

/* Repeats an element's bits to fill 32. */
AIC_API uint32_t aic_pattern_of(const void *element, size_t bytes) {
    uint32_t bits = 0;
    __builtin_memcpy(&bits, element, bytes < sizeof bits ? bytes : sizeof bits);
    return bytes == 1 ? bits * 0x01010101U : bytes == 2 ? bits * 0x00010001U : bits;
}

#endif
