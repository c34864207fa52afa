/* The element types that instructions name. */
#ifndef AIC_ISA_TYPES_H
#define AIC_ISA_TYPES_H

#include <stdint.h>

/* X(id, name, bits). The order is part of the encoding. */
#define AIC_TYPES(X)    \
    X(NONE, "", 0)      \
    X(F32, "f32", 32)   \
    X(F16, "f16", 16)   \
    X(BF16, "bf16", 16) \
    X(I8, "i8", 8)      \
    X(U8, "u8", 8)      \
    X(I16, "i16", 16)   \
    X(U16, "u16", 16)   \
    X(I32, "i32", 32)   \
    X(U32, "u32", 32)   \
    X(I64, "i64", 64)   \
    X(U64, "u64", 64)   \
    X(I4, "i4", 4)      \
    X(E4M3, "e4m3", 8)  \
    X(E5M2, "e5m2", 8)  \
    X(HIF8, "hif8", 8)  \
    X(E8M0, "e8m0", 8)  \
    X(E2M1, "e2m1", 4)  \
    X(E1M2, "e1m2", 4)

typedef enum {
#define X(id, name, bits) AIC_##id,
    AIC_TYPES(X)
#undef X
        AIC_TYPE_COUNT
} aic_type;

/* Sets of types, as the table's rows write them: AIC_T(F16) | AIC_T(F32). */
#define AIC_T(id) (UINT32_C(1) << AIC_##id)
#define AIC_UNTYPED AIC_T(NONE)
/* Instructions that only move bits take the unsigned type of the element's width. */
#define AIC_BITS_16_32 (AIC_T(U16) | AIC_T(U32))
#define AIC_BITS_8_16_32 (AIC_T(U8) | AIC_BITS_16_32)

#endif
