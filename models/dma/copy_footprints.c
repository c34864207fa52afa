/* Footprints of the copies that move bursts. */
#include "models/dma/atomic.h"
#include "models/dma/geometry.h"

#include <inttypes.h>

void aic_touch_store(aic_footprint *footprint, uint64_t ctrl, aic_range range, aic_l2_policy l2) {
    aic_access store = {"dst", range, .space = AIC_GM, .mode = AIC_WRITE, .l2 = l2};
    if (aic_atomic_type_of(ctrl) != AIC_ATOMIC_OFF) {
        unsigned element = aic_atomic_element_bytes(ctrl);
        if (!element || aic_atomic_op_of(ctrl) > AIC_ATOMIC_MIN)
            aic_reject(footprint, AIC_KIND_ILLEGAL, "finds an unknown atomic mode in CTRL");
        else if (range.bytes % element)
            aic_reject(footprint, AIC_KIND_ALIGNMENT,
                       "stores %" PRIu64 " bytes while atomics of %u-byte elements are on",
                       range.bytes, element);
        store.mode = AIC_ATOMIC;
        store.alignment = element;
    }
    aic_touch(footprint, store);
}

/* `bytes` bytes at `offset` in each of `bursts` bursts, in every pass of the loops. */
static aic_range part_of(const aic_transfer *transfer, const aic_transfer_end *end, uint64_t offset,
                         uint64_t bytes, uint32_t bursts) {
    aic_range range = aic_rows(end->start + offset, bytes, bursts, end->stride[0]);
    range = aic_repeated(range, transfer->count[1], end->stride[1]);
    return aic_repeated(range, transfer->count[2], end->stride[2]);
}

static void touch_end(aic_footprint *footprint, const aic_transfer *transfer,
                      const aic_transfer_end *end, aic_access access) {
    access.space = end->space;
    access.peer = end->peer;
    access.l2 = transfer->l2;
    aic_touch(footprint, access);
}

static void touch_padding(aic_footprint *footprint, const aic_transfer *transfer, uint64_t offset,
                          uint64_t bytes, uint32_t bursts) {
    if (!bytes)
        return;
    aic_range range = part_of(transfer, &transfer->dst, offset, bytes, bursts);
    bool is_unset = !transfer->padding.repeats_first && transfer->padding.value == AIC_NO_PAD_VALUE;
    touch_end(footprint, transfer, &transfer->dst,
              (aic_access){"padding", range, .mode = AIC_WRITE, .is_filler = is_unset});
    footprint->work += aic_range_bytes(&range);
}

/* On chip, bursts start on a block unless they are packed. */
static void check_alignment(aic_footprint *footprint, const aic_transfer *transfer,
                            const aic_transfer_end *end, const char *operand) {
    if (end->space == AIC_GM)
        return;
    if (end->start % AIC_BLOCK_BYTES)
        aic_reject(footprint, AIC_KIND_ALIGNMENT,
                   "has %s at %s address %u, which must be a multiple of 32 bytes", operand,
                   aic_space_names[end->space], AIC_OFFSET(end->start));
    uint64_t packed = transfer->bytes;
    for (int level = 0; level < AIC_RANGE_LEVELS; packed *= transfer->count[level++]) {
        uint64_t stride = end->stride[level];
        if (transfer->count[level] > 1 && stride % AIC_BLOCK_BYTES && stride != packed)
            aic_reject(footprint, AIC_KIND_ALIGNMENT,
                       "steps through %s by %" PRIu64 " bytes, which must be a multiple of 32",
                       operand, stride);
    }
}

static void touch_transfer(aic_footprint *footprint, uint64_t ctrl, const aic_transfer *transfer) {
    if (aic_transfer_is_empty(transfer))
        return;
    check_alignment(footprint, transfer, &transfer->src, "src");
    check_alignment(footprint, transfer, &transfer->dst, "dst");
    uint64_t bytes = transfer->bytes;
    uint32_t bursts = transfer->count[0];
    aic_range src = part_of(transfer, &transfer->src, 0, bytes, bursts);
    aic_range dst = part_of(transfer, &transfer->dst, transfer->padding.left, bytes, bursts);
    touch_end(footprint, transfer, &transfer->src, (aic_access){"src", src, .mode = AIC_READ});
    if (transfer->dst.space == AIC_GM)
        aic_touch_store(footprint, ctrl, dst, transfer->l2);
    else
        touch_end(footprint, transfer, &transfer->dst, (aic_access){"dst", dst, .mode = AIC_WRITE});
    footprint->work = aic_range_bytes(&dst);
    touch_padding(footprint, transfer, 0, transfer->padding.left, bursts);
    touch_padding(footprint, transfer, transfer->padding.left + bytes, transfer->padding.right,
                  bursts);
    touch_padding(footprint, transfer, bytes * bursts, transfer->padding.tail, 1);
}

static void check_loops(aic_footprint *footprint, const aic_transfer *transfer) {
    if (transfer->count[1] != 1 || transfer->count[2] != 1)
        aic_require(footprint, AIC_FEATURE_extended_dma, "loop mode");
}

AIC_FOOTPRINT(block_copy) {
    aic_transfer transfer;
    aic_block_transfer(&transfer, op);
    check_loops(footprint, &transfer);
    touch_transfer(footprint, op->ctrl, &transfer);
}

AIC_FOOTPRINT(byte_copy) {
    aic_transfer transfer;
    aic_byte_transfer(&transfer, op);
    check_loops(footprint, &transfer);
    if (transfer.count[0] > 4095 && op->operation != AIC_OP_copy_gm_to_l1_bytes)
        aic_reject(footprint, AIC_KIND_ILLEGAL, "has count = %u, and the most it may be is 4095",
                   transfer.count[0]);
    touch_transfer(footprint, op->ctrl, &transfer);
}

AIC_FOOTPRINT(channel_copy) {
    if (op->operands.channel_copy.mode == 0)
        aic_reject(footprint, AIC_KIND_ILLEGAL, "needs a mode from 1 to 8");
    aic_transfer transfer;
    aic_channel_transfer(&transfer, op);
    touch_transfer(footprint, op->ctrl, &transfer);
}
