/* What the data functions of register rows share. Only effect_files may include this. */
#ifndef AIC_MODELS_REGISTER_EFFECTS_H
#define AIC_MODELS_REGISTER_EFFECTS_H

#include "models/host/simd.h"
#include "models/lanes/lanes.h"
#include "models/register/places.h"

/* Room for the values of registers, with the slack that lane functions need. */
#define AIC_TEMPORARY(name, registers) \
    _Alignas(AIC_LANES_STEP) uint8_t name[(registers) * AIC_VREG_BYTES + AIC_LANES_STEP]

static const _Alignas(AIC_LANES_STEP) uint8_t aic_zeros[AIC_VREG_BYTES] __attribute__((unused));

/* A call of memcpy would cost more than the copy. */
static inline void aic_copy_register(void *dst, const void *src) {
#pragma GCC unroll 16
    for (size_t i = 0; i < AIC_VREG_BYTES / AIC_SIMD_BYTES; i++)
        ((aic_vu8 *)dst)[i] = ((const aic_vu8 *)src)[i];
}

/* dst = the enabled lanes of `size` bytes of `a`, and the others of `b`. */
static inline void aic_blend_lanes(void *dst, aic_mask mask, unsigned size, const void *a,
                                   const void *b) {
    mask = aic_mask_bytes(mask, size);
    aic_lanes_select(dst, &mask, a, b, 1, AIC_VREG_BYTES, 0);
}

static inline void aic_zero_disabled(void *dst, aic_mask mask, unsigned size) {
    if (!aic_enables_all(&mask, size))
        aic_blend_lanes(dst, mask, size, dst, aic_zeros);
}

/* Element `part` of every `ratio` elements of `size` bytes, side by side. The ratio is 2 or 4. */
static inline void aic_take_part(uint8_t *dst, const uint8_t *src, unsigned size, unsigned ratio,
                                 unsigned part) {
    AIC_TEMPORARY(unused, 1);
    AIC_TEMPORARY(half, 1);
    size_t bytes = AIC_VREG_BYTES / 2;
    if (ratio == 4) {
        aic_lanes_deinterleave(part < 2 ? half : unused, part < 2 ? unused : half, src, 2 * size,
                               bytes);
        src = half;
        bytes /= 2;
    }
    aic_lanes_deinterleave(part % 2 ? unused : dst, part % 2 ? dst : unused, src, size, bytes);
}

/* The reverse, with zeros in the other places. */
static inline void aic_place_part(uint8_t *dst, const uint8_t *src, unsigned size, unsigned ratio,
                                  unsigned part) {
    AIC_TEMPORARY(half, 1);
    aic_lanes_interleave(ratio == 4 ? half : dst, part % 2 ? aic_zeros : src,
                         part % 2 ? src : aic_zeros, size, AIC_VREG_BYTES / ratio);
    if (ratio == 4)
        aic_lanes_interleave(dst, part < 2 ? half : aic_zeros, part < 2 ? aic_zeros : half,
                             2 * size, AIC_VREG_BYTES / 2);
}

extern const aic_register_effects AIC_HOSTED(aic_register_effects);
void AIC_HOSTED(aic_effect_on_pairs)(aic_registers *regs, const aic_npu_instruction *in);

#endif
