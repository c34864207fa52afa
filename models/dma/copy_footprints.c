/* Footprints of the copies that keep the layout. */
#include "models/footprint.h"

static aic_range bursts(uint64_t start, uint32_t count, uint64_t blocks, uint64_t gap) {
    return aic_rows(start, blocks * AIC_BLOCK_BYTES, count, (blocks + gap) * AIC_BLOCK_BYTES);
}

AIC_FOOTPRINT(gm_to_ub) {
    const aic_gm_to_ub *copy = &op->operands.gm_to_ub;
    aic_range src = bursts(copy->src, copy->count, copy->blocks, copy->src_gap);
    aic_range dst = bursts(copy->dst, copy->count, copy->blocks, copy->dst_gap);
    aic_touch(footprint,
              (aic_access){"src", src, .space = AIC_GM, .mode = AIC_READ, .l2 = copy->l2});
    aic_touch(footprint,
              (aic_access){"dst", dst, AIC_BLOCK_BYTES, .space = AIC_UB, .mode = AIC_WRITE});
    footprint->work = aic_range_bytes(&dst);
}
