/* Footprints of the rows that rearrange elements: broadcasts, compaction, transposes. */
#include "models/vector/touch.h"

#include <inttypes.h>
#include <string.h>

static uint64_t element_bytes(const aic_op *op) {
    return aic_type_bits(op->type) / 8;
}

AIC_FOOTPRINT(vector_broadcast) {
    const aic_vector_broadcast *in = &op->operands.vector_broadcast;
    uint64_t block_stride = in->dst_block_stride ? in->dst_block_stride : 1;
    aic_range repeat =
        aic_rows(in->dst, AIC_BLOCK_BYTES, AIC_REPEAT_BLOCKS, block_stride * AIC_BLOCK_BYTES);
    aic_touch_range(footprint, aic_reads(op, "src"),
                    aic_run(in->src, element_bytes(op) * AIC_REPEAT_BLOCKS * in->repeat));
    aic_touch_range(footprint, aic_writes(op, "dst"),
                    aic_repeated(repeat, in->repeat, in->dst_repeat_stride * AIC_BLOCK_BYTES));
    footprint->work = in->repeat * AIC_REPEAT_BYTES;
    footprint->useful = footprint->work / element_bytes(op);
}

static uint64_t count_bits(const uint8_t *bits, uint64_t count) {
    uint64_t total = 0;
    for (uint64_t first = 0; first < count; first += 64) {
        uint64_t word;
        memcpy(&word, bits + first / 8, sizeof word);
        total += __builtin_popcountll(count - first < 64 ? word << (64 - (count - first)) : word);
    }
    return total;
}

static uint64_t count_kept(const aic_op *op, aic_footprint *footprint, uint64_t lanes) {
    const aic_vector_compact *in = &op->operands.vector_compact;
    if (op->operation == AIC_OP_vcompact_fixed) {
        uint64_t pattern = aic_fixed_pattern(in->pattern);
        return in->repeat * (lanes / 64 * __builtin_popcountll(pattern) +
                             count_bits((const uint8_t *)&pattern, lanes % 64));
    }
    uint64_t stride = in->bits_repeat_stride * AIC_BLOCK_BYTES;
    aic_touch_range(footprint, aic_ub_use_of("bits", AIC_READ, AIC_BLOCK_BYTES, 1),
                    aic_rows(in->bits, (lanes + 7) / 8, in->repeat, stride));
    if (!aic_footprint_check(footprint))
        return 0;
    uint64_t kept = 0;
    for (unsigned repeat = 0; repeat < in->repeat && lanes; repeat++)
        kept += count_bits(aic_local(footprint->memory, AIC_UB, in->bits) + repeat * stride, lanes);
    return kept;
}

static void touch_compact_source(const aic_op *op, aic_footprint *footprint, uint64_t bytes) {
    const aic_vector_compact *in = &op->operands.vector_compact;
    uint64_t block_stride = in->src_block_stride * AIC_BLOCK_BYTES;
    uint64_t repeat_stride = in->src_repeat_stride * AIC_BLOCK_BYTES;
    uint64_t blocks = bytes / AIC_BLOCK_BYTES;
    if (block_stride == AIC_BLOCK_BYTES) {
        aic_touch_range(footprint, aic_reads(op, "src"),
                        aic_rows(in->src, bytes, in->repeat, repeat_stride));
        return;
    }
    aic_range whole = aic_rows(in->src, AIC_BLOCK_BYTES, blocks, block_stride);
    aic_range rest = aic_run(AIC_OFFSET(in->src) + blocks * block_stride, bytes % AIC_BLOCK_BYTES);
    aic_touch_range(footprint, aic_reads(op, "src"),
                    aic_repeated(whole, in->repeat, repeat_stride));
    aic_touch_range(footprint, aic_reads(op, "src"), aic_repeated(rest, in->repeat, repeat_stride));
}

AIC_FOOTPRINT(vector_compact) {
    const aic_vector_compact *in = &op->operands.vector_compact;
    uint64_t lanes = aic_compact_lanes(op);
    uint64_t bytes = lanes * element_bytes(op);
    if (!aic_check_count(op, footprint) || !aic_check_scratch(footprint, bytes))
        return;
    if (lanes * in->repeat > AIC_MAX_LANES ||
        (op->operation == AIC_OP_vcompact_fixed && !in->pattern)) {
        aic_reject(footprint, AIC_KIND_ILLEGAL,
                   "cannot take %u repeats of %" PRIu64 " lanes with pattern %u", in->repeat, lanes,
                   in->pattern);
        return;
    }
    touch_compact_source(op, footprint, bytes);
    uint64_t kept_bytes = count_kept(op, footprint, lanes) * element_bytes(op);
    aic_touch_range(footprint, aic_writes(op, "dst"), aic_run(in->dst, kept_bytes));
    if (aic_footprint_check(footprint))
        aic_check_scratch(footprint, kept_bytes);
    footprint->sets_results = true;
    footprint->useful = lanes * in->repeat;
    footprint->work = aic_padded(bytes, AIC_REPEAT_BYTES) * in->repeat;
}

AIC_FOOTPRINT(vector_transpose) {
    const aic_vector_transpose *in = &op->operands.vector_transpose;
    footprint->useful = (uint64_t)in->rows * in->columns;
    footprint->work = footprint->useful * element_bytes(op);
    aic_touch_range(footprint, aic_reads(op, "src"), aic_run(in->src, footprint->work));
    aic_touch_range(footprint, aic_writes(op, "dst"), aic_run(in->dst, footprint->work));
    aic_check_scratch(footprint, footprint->work);
}

static void touch_list(const aic_op *op, aic_footprint *footprint, bool is_source, uint64_t bytes) {
    const aic_vector_block_lists *in = &op->operands.vector_block_lists;
    uint64_t stride = (is_source ? in->src_repeat_stride : in->dst_repeat_stride) * AIC_BLOCK_BYTES;
    aic_ub_use access = is_source ? aic_reads(op, "src") : aic_writes(op, "dst");
    access.alignment = 0;
    for (unsigned i = 0; i < AIC_ADDRESS_LIST_BLOCKS; i++)
        aic_touch_range(footprint, access,
                        aic_rows(aic_listed_block(op, is_source, i), bytes, in->repeat, stride));
}

AIC_FOOTPRINT(vector_block_lists) {
    uint64_t repeats = op->operands.vector_block_lists.repeat;
    uint64_t bytes = op->type == AIC_U8 ? AIC_BLOCK_BYTES / 2 : AIC_BLOCK_BYTES;
    touch_list(op, footprint, true, bytes);
    touch_list(op, footprint, false, bytes);
    footprint->work = repeats * AIC_ADDRESS_LIST_BLOCKS * AIC_BLOCK_BYTES;
    footprint->useful = repeats * AIC_ADDRESS_LIST_BLOCKS * bytes / element_bytes(op);
}

AIC_FOOTPRINT(vector_pairs) {
    const aic_vector_pairs *in = &op->operands.vector_pairs;
    uint64_t bytes = in->count * element_bytes(op);
    /* A single source is given as its two halves, and the second may start anywhere. */
    aic_ub_use second = aic_reads(op, "src1");
    if (in->src1 == in->src0 + bytes)
        second.alignment = 0;
    aic_touch_range(footprint, aic_reads(op, "src0"), aic_run(in->src0, bytes));
    aic_touch_range(footprint, second, aic_run(in->src1, bytes));
    aic_touch_range(footprint, aic_writes(op, "dst0"), aic_run(in->dst0, bytes));
    aic_touch_range(footprint, aic_writes(op, "dst1"), aic_run(in->dst1, bytes));
    aic_check_scratch(footprint, 2 * bytes);
    footprint->useful = 2 * (uint64_t)in->count;
    footprint->work = 2 * aic_padded(bytes, AIC_REPEAT_BYTES);
}
