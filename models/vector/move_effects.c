/* Data effects of the rows that rearrange elements. Where data decides the addresses, all of it is
 * read before anything is written, so that no overlap can lead outside the footprint. */
#include "models/vector/driver.h"

#include <string.h>

static unsigned element_bytes(const aic_op *op) {
    return aic_type_bits(op->type) / 8;
}

static uint8_t *in_ub(const aic_memory *memory, uint64_t address) {
    return aic_local(memory, AIC_UB, address);
}

static uint8_t *second_scratch(const aic_memory *memory) {
    return (uint8_t *)memory->scratch + AIC_SCRATCH_BYTES / 2;
}

static inline void broadcast(const aic_vector_broadcast *in, uint8_t *dst, const uint8_t *src,
                             unsigned size) {
    size_t block_stride = (in->dst_block_stride ? in->dst_block_stride : 1) * AIC_BLOCK_BYTES;
    size_t repeat_stride = in->dst_repeat_stride * AIC_BLOCK_BYTES;
    for (unsigned left = in->repeat; left;
         left--, dst += repeat_stride, src += AIC_REPEAT_BLOCKS * size)
        for (size_t block = 0; block < AIC_REPEAT_BLOCKS; block++) {
            uint64_t element = aic_get_element(src, block, 8 * size);
            for (size_t i = 0; i < AIC_BLOCK_BYTES / size; i++)
                aic_set_element(dst + block * block_stride, i, 8 * size, element);
        }
}

AIC_EFFECT(vbrcb) {
    const aic_vector_broadcast *in = &op->operands.vector_broadcast;
    if (!in->repeat)
        return;
    memcpy(memory->scratch, in_ub(memory, in->src),
           in->repeat * AIC_REPEAT_BLOCKS * element_bytes(op));
    AIC_WITH_CONSTANT_SIZE(element_bytes(op),
                           broadcast(in, in_ub(memory, in->dst), memory->scratch, SIZE));
}

AIC_INLINE void move_lane(uint8_t *own, uint8_t *place, size_t size, bool scatters) {
    memcpy(scatters ? place : own, scatters ? own : place, size);
}

/* Between the enabled lanes of `packed` and their own places in UB. */
AIC_INLINE void move_indexed(uint8_t *packed, uint8_t *ub, uint32_t base, const uint32_t *offsets,
                             const aic_repeats *repeats, size_t size, bool scatters) {
    for (aic_batch batch = {0}; aic_next_batch(&batch, repeats, 1);) {
        size_t first = batch.first * batch.lanes;
        const aic_lane_mask mask = batch.mask; /* which the stores cannot change */
        size_t end = mask.is_prefix ? first + mask.span : first;
#pragma GCC unroll 8
        for (size_t at = first; at < end; at++)
            move_lane(packed + at * size, ub + (uint32_t)(base + offsets[at]), size, scatters);
        for (size_t at = first; !mask.is_prefix && at < first + mask.span; at++)
            if (aic_lane_enabled(&mask, at - first))
                move_lane(packed + at * size, ub + (uint32_t)(base + offsets[at]), size, scatters);
    }
}

static void gather(const aic_op *op, aic_memory *memory) {
    aic_indexed_shape shape = aic_indexed_shape_of(op);
    uint8_t *ub = in_ub(memory, 0);
    uint8_t *packed = memory->scratch;
    uint32_t base = op->operands.vector_indexed.base;
    const uint32_t *offsets = (const uint32_t *)(ub + shape.offsets.start);
    unsigned size = shape.lanes.bits / 8;
    if (size == AIC_BLOCK_BYTES)
        move_indexed(packed, ub, base, offsets, &shape.repeats, AIC_BLOCK_BYTES, false);
    else
        AIC_WITH_CONSTANT_SIZE(
            size, move_indexed(packed, ub, base, offsets, &shape.repeats, SIZE, false));
    for (aic_batch batch = {0}; aic_next_batch(&batch, &shape.repeats, UINT32_MAX);)
        aic_store_batch(ub, &shape.lanes, &batch,
                        packed + (size_t)batch.first * batch.lanes * size);
}

AIC_EFFECT(vgather) {
    gather(op, memory);
}

AIC_EFFECT(vgatherb) {
    gather(op, memory);
}

static void pack_all(uint8_t *packed, const uint8_t *ub, const aic_strided *operand,
                     const aic_repeats *repeats) {
    size_t pitch = aic_lane_bytes(operand, repeats->lanes);
    for (aic_batch batch = {0}; aic_next_batch(&batch, repeats, 1); packed += pitch)
        memmove(packed, aic_load_batch(packed, ub, operand, &batch),
                aic_lane_bytes(operand, batch.mask.span));
}

AIC_EFFECT(vscatter) {
    aic_indexed_shape shape = aic_indexed_shape_of(op);
    uint8_t *ub = in_ub(memory, 0);
    uint32_t *offsets = (uint32_t *)second_scratch(memory);
    pack_all(memory->scratch, ub, &shape.lanes, &shape.repeats);
    pack_all((uint8_t *)offsets, ub, &shape.offsets, &shape.repeats);
    AIC_WITH_CONSTANT_SIZE(element_bytes(op),
                           move_indexed(memory->scratch, ub, op->operands.vector_indexed.base,
                                        offsets, &shape.repeats, SIZE, true));
}

/* One repeat of a compaction, a batch of blocks at a time. NULL `bits` mean the fixed pattern. */
static size_t compact_repeat(const aic_op *op, uint8_t *dst, const uint8_t *src,
                             const uint8_t *bits, const uint8_t *pattern) {
    size_t block_stride = op->operands.vector_compact.src_block_stride * AIC_BLOCK_BYTES;
    unsigned size = element_bytes(op);
    size_t bytes = aic_compact_lanes(op) * size;
    size_t kept = 0;
    for (size_t at = 0; at < bytes; at += AIC_BATCH_BYTES) {
        size_t length = bytes - at < AIC_BATCH_BYTES ? bytes - at : AIC_BATCH_BYTES;
        const uint8_t *lanes = src + at / AIC_BLOCK_BYTES * block_stride;
        aic_batch_room room;
        if (block_stride != AIC_BLOCK_BYTES) {
            for (size_t block = 0; block * AIC_BLOCK_BYTES < length; block++)
                memcpy(room.bytes + block * AIC_BLOCK_BYTES, lanes + block * block_stride,
                       AIC_BLOCK_BYTES);
            lanes = room.bytes;
        }
        kept += aic_lanes_compact(dst + kept * size, bits ? bits + at / size / 8 : pattern, lanes,
                                  size, length / size);
    }
    return kept;
}

static void compact(const aic_op *op, aic_memory *memory, const uint8_t *bits,
                    const uint8_t *pattern) {
    const aic_vector_compact *in = &op->operands.vector_compact;
    uint8_t *packed = memory->scratch;
    size_t kept = 0;
    for (size_t repeat = 0; repeat < in->repeat && aic_compact_lanes(op); repeat++)
        kept += compact_repeat(
            op, packed + kept * element_bytes(op),
            in_ub(memory, in->src) + repeat * in->src_repeat_stride * AIC_BLOCK_BYTES,
            bits ? bits + repeat * in->bits_repeat_stride * AIC_BLOCK_BYTES : NULL, pattern);
    memcpy(in_ub(memory, in->dst), packed, kept * element_bytes(op));
    *aic_result(memory, AIC_SPR_RSVD_CNT) = kept;
}

AIC_EFFECT(vcompact) {
    compact(op, memory, in_ub(memory, op->operands.vector_compact.bits), NULL);
}

AIC_EFFECT(vcompact_fixed) {
    uint8_t pattern[AIC_BATCH_BYTES / 8 + sizeof(uint64_t)];
    memset(pattern, (uint8_t)aic_fixed_pattern(op->operands.vector_compact.pattern),
           sizeof pattern);
    compact(op, memory, NULL, pattern);
}

#define TILE_BYTES (AIC_ADDRESS_LIST_BLOCKS * AIC_BLOCK_BYTES)

/* Transposes a matrix of 16 rows in place. Each perfect shuffle moves one bit of the row number to
 * the bottom of an element's index. */
static void transpose_16_rows(uint8_t *tile, unsigned size, size_t bytes) {
    _Alignas(AIC_LANES_STEP) uint8_t other[TILE_BYTES];
    for (int round = 0; round < 2; round++) {
        aic_lanes_interleave(other, tile, tile + bytes / 2, size, bytes / 2);
        aic_lanes_interleave(tile, other, other + bytes / 2, size, bytes / 2);
    }
}

static inline void transpose(uint8_t *dst, const uint8_t *src, size_t rows, size_t columns,
                             size_t size) {
    for (size_t column = 0; column < columns; column++)
        for (size_t row = 0; row < rows; row++)
            memcpy(dst + (column * rows + row) * size, src + (row * columns + column) * size, size);
}

AIC_EFFECT(vtranspose) {
    const aic_vector_transpose *in = &op->operands.vector_transpose;
    size_t bytes = (size_t)in->rows * in->columns * element_bytes(op);
    uint8_t *dst = in_ub(memory, in->dst);
    if (in->rows == AIC_ADDRESS_LIST_BLOCKS && bytes == TILE_BYTES) {
        transpose_16_rows(memmove(dst, in_ub(memory, in->src), bytes), element_bytes(op), bytes);
        return;
    }
    memcpy(memory->scratch, in_ub(memory, in->src), bytes);
    AIC_WITH_CONSTANT_SIZE(element_bytes(op),
                           transpose(dst, memory->scratch, in->rows, in->columns, SIZE));
}

static inline void transpose_lists(const aic_op *op, aic_memory *memory, size_t bytes) {
    const aic_vector_block_lists *in = &op->operands.vector_block_lists;
    uint8_t *dst[AIC_ADDRESS_LIST_BLOCKS];
    const uint8_t *src[AIC_ADDRESS_LIST_BLOCKS];
    for (unsigned i = 0; i < AIC_ADDRESS_LIST_BLOCKS; i++) {
        dst[i] = in_ub(memory, aic_listed_block(op, false, i));
        src[i] = in_ub(memory, aic_listed_block(op, true, i));
    }
    for (size_t repeat = 0; repeat < in->repeat; repeat++) {
        _Alignas(AIC_LANES_STEP) uint8_t tile[TILE_BYTES];
        size_t src_offset = repeat * in->src_repeat_stride * AIC_BLOCK_BYTES;
        size_t dst_offset = repeat * in->dst_repeat_stride * AIC_BLOCK_BYTES;
        for (size_t i = 0; i < AIC_ADDRESS_LIST_BLOCKS; i++)
            memcpy(tile + i * bytes, src[i] + src_offset, bytes);
        transpose_16_rows(tile, element_bytes(op), AIC_ADDRESS_LIST_BLOCKS * bytes);
        for (size_t i = 0; i < AIC_ADDRESS_LIST_BLOCKS; i++)
            memcpy(dst[i] + dst_offset, tile + i * bytes, bytes);
    }
}

AIC_EFFECT(vnchwconv) {
    if (op->type == AIC_U8)
        transpose_lists(op, memory, AIC_BLOCK_BYTES / 2);
    else
        transpose_lists(op, memory, AIC_BLOCK_BYTES);
}

AIC_EFFECT(vinterleave) {
    const aic_vector_pairs *in = &op->operands.vector_pairs;
    size_t bytes = (size_t)in->count * element_bytes(op);
    uint8_t *both = memory->scratch;
    aic_lanes_interleave(both, in_ub(memory, in->src0), in_ub(memory, in->src1), element_bytes(op),
                         aic_padded(bytes, AIC_LANES_STEP));
    memcpy(in_ub(memory, in->dst0), both, bytes);
    memcpy(in_ub(memory, in->dst1), both + bytes, bytes);
}

AIC_EFFECT(vdeinterleave) {
    const aic_vector_pairs *in = &op->operands.vector_pairs;
    size_t bytes = (size_t)in->count * element_bytes(op);
    uint8_t *both = memory->scratch;
    uint8_t *even = second_scratch(memory);
    uint8_t *odd = even + aic_padded(bytes, AIC_LANES_STEP);
    memcpy(both, in_ub(memory, in->src0), bytes);
    memcpy(both + bytes, in_ub(memory, in->src1), bytes);
    aic_lanes_deinterleave(even, odd, both, element_bytes(op), aic_padded(bytes, AIC_LANES_STEP));
    memcpy(in_ub(memory, in->dst0), even, bytes);
    memcpy(in_ub(memory, in->dst1), odd, bytes);
}
