/* Atomic stores. Floats round to nearest and may overflow to infinity; integers wrap. */
#include "models/dma/atomic.h"

#include "models/host/simd.h"

#include <string.h>

AIC_INLINE aic_vf32 combine_floats(aic_atomic_op operation, aic_vf32 a, aic_vf32 b) {
    if (operation == AIC_ATOMIC_ADD)
        return a + b;
    aic_vf32 extreme =
        operation == AIC_ATOMIC_MAX ? aic_max_of_numbers(a, b) : aic_min_of_numbers(a, b);
    return aic_select(aic_is_nan(a), a, extreme);
}

AIC_INLINE aic_vi32 combine_integers(aic_atomic_op operation, aic_vi32 a, aic_vi32 b) {
    if (operation == AIC_ATOMIC_ADD)
        return (aic_vi32)((aic_vu32)a + (aic_vu32)b);
    aic_vi32 keeps_a = operation == AIC_ATOMIC_MAX ? a > b : a < b;
    return (a & keeps_a) | (b & ~keeps_a);
}

/* Updates AIC_SIMD_LANES elements. */
AIC_INLINE void update_lanes(uint64_t ctrl, uint8_t *dst, const uint8_t *src) {
    aic_atomic_op how = aic_atomic_op_of(ctrl);
    switch (aic_atomic_type_of(ctrl)) {
    case AIC_ATOMIC_F32:
        aic_store_f32(dst,
                      aic_canonical(combine_floats(how, aic_load_f32(dst), aic_load_f32(src))));
        break;
    case AIC_ATOMIC_F16:
        aic_store_f16(dst, combine_floats(how, aic_load_f16(dst), aic_load_f16(src)));
        break;
    case AIC_ATOMIC_BF16:
        aic_store_bf16(dst, combine_floats(how, aic_load_bf16(dst), aic_load_bf16(src)));
        break;
    case AIC_ATOMIC_I32:
        *(aic_vi32 *)dst = combine_integers(how, *(aic_vi32 *)dst, *(const aic_vi32 *)src);
        break;
    case AIC_ATOMIC_I16:
        aic_store_low16(dst, combine_integers(how, aic_load_i16(dst), aic_load_i16(src)));
        break;
    default:
        aic_store_low8(dst, combine_integers(how, aic_load_i8(dst), aic_load_i8(src)));
    }
}

void aic_store_to_gm(uint64_t ctrl, uint8_t *dst, const uint8_t *src, size_t bytes) {
    size_t step = (size_t)aic_atomic_element_bytes(ctrl) * AIC_SIMD_LANES;
    if (!step) {
        memcpy(dst, src, bytes);
        return;
    }
    for (; bytes >= step; bytes -= step, dst += step, src += step)
        update_lanes(ctrl, dst, src);
    if (bytes) {
        uint8_t last_dst[AIC_SIMD_BYTES] = {0};
        uint8_t last_src[AIC_SIMD_BYTES] = {0};
        update_lanes(ctrl, memcpy(last_dst, dst, bytes), memcpy(last_src, src, bytes));
        memcpy(dst, last_dst, bytes);
    }
}
