/* Data effects of the copies that keep the layout. */
#include "models/host/effect.h"

#include <string.h>

AIC_EFFECT(copy_gm_to_ub) {
    const aic_gm_to_ub *copy = &op->operands.gm_to_ub;
    const uint8_t *src = aic_global(memory, copy->src);
    uint8_t *dst = aic_local(memory, AIC_UB, copy->dst);
    size_t bytes = (size_t)copy->blocks * AIC_BLOCK_BYTES;
    for (unsigned burst = 0; burst < copy->count; burst++) {
        memcpy(dst, src, bytes);
        src += bytes + (size_t)copy->src_gap * AIC_BLOCK_BYTES;
        dst += bytes + (size_t)copy->dst_gap * AIC_BLOCK_BYTES;
    }
}
