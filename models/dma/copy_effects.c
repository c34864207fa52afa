/* Data effects of the copies that move bursts. */
#include "models/dma/atomic.h"
#include "models/dma/geometry.h"

#include <string.h>

static uint8_t *start_of(aic_memory *memory, const aic_transfer_end *end) {
    return end->space == AIC_GM ? aic_global(memory, end->start)
                                : aic_local(memory->peers[end->peer], end->space, end->start);
}

/* Fills bytes [from, to) of a destination burst, keeping in step with its elements. */
static void pad(const aic_transfer *transfer, uint8_t *burst, const uint8_t *src, uint64_t from,
                uint64_t to) {
    const aic_padding *padding = &transfer->padding;
    const uint8_t *element = padding->repeats_first ? src : (const uint8_t *)&padding->value;
    /* A burst may be shorter than its first element. */
    unsigned period = padding->element;
    while (padding->repeats_first && period > transfer->bytes)
        period /= 2;
    for (uint64_t at = from; at < to; at++)
        burst[at] = element[at & (period - 1)];
}

static void move_padded_bursts(const aic_transfer *transfer, uint8_t *dst, const uint8_t *src) {
    const aic_padding *padding = &transfer->padding;
    uint64_t end = padding->left + transfer->bytes;
    for (uint32_t i = 1; i <= transfer->count[0]; i++) {
        pad(transfer, dst, src, 0, padding->left);
        memcpy(dst + padding->left, src, transfer->bytes);
        pad(transfer, dst, src, end,
            end + padding->right + (i == transfer->count[0] ? padding->tail : 0));
        src += transfer->src.stride[0];
        dst += transfer->dst.stride[0];
    }
}

static void move_bursts(const aic_transfer *transfer, uint64_t ctrl, uint8_t *dst,
                        const uint8_t *src) {
    uint64_t bytes = transfer->bytes;
    uint32_t count = transfer->count[0];
    if (transfer->src.stride[0] == bytes && transfer->dst.stride[0] == bytes) {
        bytes *= count;
        count = 1;
    }
    for (uint64_t i = 0; i < count; i++) {
        uint8_t *to = dst + i * transfer->dst.stride[0];
        const uint8_t *from = src + i * transfer->src.stride[0];
        if (transfer->dst.space == AIC_GM)
            aic_store_to_gm(ctrl, to, from, bytes);
        else if (bytes == AIC_BLOCK_BYTES)
            memmove(to, from, AIC_BLOCK_BYTES);
        else
            memmove(to, from, bytes);
    }
}

typedef void transfer_decoder(aic_transfer *transfer, const aic_op *op);

static void move(const aic_op *op, aic_memory *memory, transfer_decoder *decode) {
    aic_transfer transfer;
    decode(&transfer, op);
    if (aic_transfer_is_empty(&transfer))
        return;
    const uint8_t *src = start_of(memory, &transfer.src);
    uint8_t *dst = start_of(memory, &transfer.dst);
    for (uint64_t outer = 0; outer < transfer.count[2]; outer++) {
        for (uint64_t inner = 0; inner < transfer.count[1]; inner++) {
            uint8_t *to = dst + inner * transfer.dst.stride[1] + outer * transfer.dst.stride[2];
            const uint8_t *from =
                src + inner * transfer.src.stride[1] + outer * transfer.src.stride[2];
            if (transfer.padding.left || transfer.padding.right || transfer.padding.tail)
                move_padded_bursts(&transfer, to, from);
            else
                move_bursts(&transfer, op->ctrl, to, from);
        }
    }
}

#define TRANSFER_EFFECT(row, decode) \
    AIC_EFFECT(row) {                \
        move(op, memory, decode);    \
    }

TRANSFER_EFFECT(copy_gm_to_ub, aic_block_transfer)
TRANSFER_EFFECT(copy_ub_to_gm, aic_block_transfer)
TRANSFER_EFFECT(copy_ub_to_ub, aic_block_transfer)
TRANSFER_EFFECT(copy_gm_to_l1, aic_block_transfer)
TRANSFER_EFFECT(copy_l1_to_gm, aic_block_transfer)
TRANSFER_EFFECT(copy_ub_to_l1, aic_block_transfer)
TRANSFER_EFFECT(copy_l1_to_ub, aic_block_transfer)
TRANSFER_EFFECT(copy_gm_to_ub_bytes, aic_byte_transfer)
TRANSFER_EFFECT(copy_ub_to_gm_bytes, aic_byte_transfer)
TRANSFER_EFFECT(copy_gm_to_l1_bytes, aic_byte_transfer)
TRANSFER_EFFECT(copy_channels, aic_channel_transfer)
