/* Footprints of the rows that rearrange elements: broadcasts, gathers, compaction, transposes. */
#include "models/vector/touch.h"

#include <inttypes.h>
#include <string.h>

static aic_ub_use reads(const aic_op *op, const char *operand) {
    return aic_ub_use_of(operand, AIC_READ, AIC_BLOCK_BYTES, aic_type_bits(op->type));
}

static aic_ub_use writes(const aic_op *op, const char *operand) {
    return aic_ub_use_of(operand, AIC_WRITE, AIC_BLOCK_BYTES, aic_type_bits(op->type));
}

static uint64_t element_bytes(const aic_op *op) {
    return aic_type_bits(op->type) / 8;
}

AIC_FOOTPRINT(vector_broadcast) {
    const aic_vector_broadcast *in = &op->operands.vector_broadcast;
    uint64_t block_stride = in->dst_block_stride ? in->dst_block_stride : 1;
    aic_range repeat =
        aic_rows(in->dst, AIC_BLOCK_BYTES, AIC_REPEAT_BLOCKS, block_stride * AIC_BLOCK_BYTES);
    aic_touch_range(footprint, reads(op, "src"),
                    aic_run(in->src, element_bytes(op) * AIC_REPEAT_BLOCKS * in->repeat));
    aic_touch_range(footprint, writes(op, "dst"),
                    aic_repeated(repeat, in->repeat, in->dst_repeat_stride * AIC_BLOCK_BYTES));
    footprint->work = in->repeat * AIC_REPEAT_BYTES;
    footprint->useful = footprint->work / element_bytes(op);
}

/* Runs of one length at a constant step, which make one access. */
typedef struct {
    uint64_t first, last, step, bytes;
    uint32_t count;
} progression;

static void flush(aic_footprint *footprint, aic_ub_use access, const progression *runs) {
    aic_touch_range(footprint, access, aic_rows(runs->first, runs->bytes, runs->count, runs->step));
}

static void add_run(aic_footprint *footprint, aic_ub_use access, progression *runs, uint64_t at,
                    uint64_t bytes) {
    if (bytes == runs->bytes && (runs->count == 1 || at - runs->last == runs->step)) {
        runs->step = at - runs->last;
        runs->last = at;
        runs->count++;
    } else {
        flush(footprint, access, runs);
        *runs = (progression){at, at, 0, bytes, 1};
    }
}

/* Which elements of a stretch of UB the offsets name. */
#define WINDOW_WORDS 1024
typedef struct {
    uint32_t first; /* the number in UB of its first element */
    uint32_t next;  /* the lowest one named after it, or UINT32_MAX */
    uint32_t words; /* that are in use */
    uint64_t named[WINDOW_WORDS];
} window;

static void reject_offset(aic_footprint *footprint, uint32_t offset, size_t index, uint32_t at,
                          uint64_t size) {
    aic_reject(footprint, at % size ? AIC_KIND_ALIGNMENT : AIC_KIND_BOUNDS,
               "has offset %d at position %zu, and UB address %u is %s", (int32_t)offset, index, at,
               at % size ? "not a multiple of the size moved" : "outside UB");
}

static void fill_window(window *seen, uint32_t base, const aic_indexed_shape *shape,
                        aic_footprint *footprint) {
    const uint32_t *offsets =
        (const uint32_t *)aic_local(footprint->memory, AIC_UB, shape->offsets.start);
    uint32_t size = shape->lanes.bits / 8, shift = __builtin_ctz(size);
    uint32_t elements = footprint->chip->buffer_bytes[AIC_UB] >> shift;
    uint32_t first = seen->first, next = UINT32_MAX, words = 0;
    for (uint32_t repeat = 0; repeat < aic_all_repeats(&shape->repeats); repeat++) {
        const aic_lane_mask mask = aic_mask_of_repeat(&shape->repeats, repeat);
        for (size_t lane = 0, index = repeat * shape->repeats.lanes; lane < mask.span;
             lane++, index++) {
            if (!aic_lane_enabled(&mask, lane))
                continue;
            uint32_t at = base + offsets[index];
            /* Rotated, so that a misaligned address is out of range too. */
            uint32_t element = at >> shift | at << (-shift & 31), word = (element - first) / 64;
            if (__builtin_expect(element >= elements, false)) {
                reject_offset(footprint, offsets[index], index, at, size);
            } else if (__builtin_expect(word < WINDOW_WORDS, true)) {
                while (__builtin_expect(words <= word, false))
                    seen->named[words++] = 0;
                seen->named[word] |= UINT64_C(1) << element % 64;
            } else if (element > first && element < next) {
                next = element;
            }
        }
    }
    seen->next = next;
    seen->words = words;
}

/* These accesses come in address order, which makes far fewer of them than the lanes' order. */
static void touch_indexed(const aic_op *op, aic_footprint *footprint,
                          const aic_indexed_shape *shape, aic_ub_use access) {
    uint64_t size = shape->lanes.bits / 8;
    progression runs = {0};
    window seen;
    access.alignment = 0;
    for (seen.next = 0; seen.next != UINT32_MAX && !footprint->is_rejected;) {
        seen.first = seen.next / 64 * 64;
        fill_window(&seen, op->operands.vector_indexed.base, shape, footprint);
        for (uint32_t word = 0; word < seen.words; word++) {
            uint64_t firsts = seen.named[word] & ~(seen.named[word] << 1);
            uint64_t lasts = seen.named[word] & ~(seen.named[word] >> 1);
            for (; firsts; firsts &= firsts - 1, lasts &= lasts - 1)
                add_run(footprint, access, &runs,
                        (seen.first + 64 * word + __builtin_ctzll(firsts)) * size,
                        (__builtin_ctzll(lasts) - __builtin_ctzll(firsts) + 1) * size);
        }
    }
    flush(footprint, access, &runs);
}

AIC_FOOTPRINT(vector_indexed) {
    if (op->operation != AIC_OP_vgatherb && !aic_check_count(op, footprint))
        return;
    aic_indexed_shape shape = aic_indexed_shape_of(op);
    bool scatters = op->operation == AIC_OP_vscatter;
    aic_touch_lanes(footprint, aic_ub_use_of("offsets", AIC_READ, AIC_BLOCK_BYTES, 32),
                    &shape.offsets, &shape.repeats);
    uint64_t lanes = (uint64_t)aic_all_repeats(&shape.repeats) * shape.repeats.lanes;
    if (!aic_footprint_check(footprint) || !aic_check_scratch(footprint, lanes * sizeof(uint64_t)))
        return;
    if (scatters)
        aic_touch_lanes(footprint, reads(op, "src"), &shape.lanes, &shape.repeats);
    touch_indexed(op, footprint, &shape, scatters ? writes(op, "dst") : reads(op, "src"));
    if (!scatters)
        aic_touch_lanes(footprint, writes(op, "dst"), &shape.lanes, &shape.repeats);
    aic_count_work(footprint, &shape.repeats);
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
        aic_touch_range(footprint, reads(op, "src"),
                        aic_rows(in->src, bytes, in->repeat, repeat_stride));
        return;
    }
    aic_range whole = aic_rows(in->src, AIC_BLOCK_BYTES, blocks, block_stride);
    aic_range rest = aic_run(AIC_OFFSET(in->src) + blocks * block_stride, bytes % AIC_BLOCK_BYTES);
    aic_touch_range(footprint, reads(op, "src"), aic_repeated(whole, in->repeat, repeat_stride));
    aic_touch_range(footprint, reads(op, "src"), aic_repeated(rest, in->repeat, repeat_stride));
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
    aic_touch_range(footprint, writes(op, "dst"), aic_run(in->dst, kept_bytes));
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
    aic_touch_range(footprint, reads(op, "src"), aic_run(in->src, footprint->work));
    aic_touch_range(footprint, writes(op, "dst"), aic_run(in->dst, footprint->work));
    aic_check_scratch(footprint, footprint->work);
}

static void touch_list(const aic_op *op, aic_footprint *footprint, bool is_source, uint64_t bytes) {
    const aic_vector_block_lists *in = &op->operands.vector_block_lists;
    uint64_t stride = (is_source ? in->src_repeat_stride : in->dst_repeat_stride) * AIC_BLOCK_BYTES;
    aic_ub_use access = is_source ? reads(op, "src") : writes(op, "dst");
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
    aic_ub_use second = reads(op, "src1");
    if (in->src1 == in->src0 + bytes)
        second.alignment = 0;
    aic_touch_range(footprint, reads(op, "src0"), aic_run(in->src0, bytes));
    aic_touch_range(footprint, second, aic_run(in->src1, bytes));
    aic_touch_range(footprint, writes(op, "dst0"), aic_run(in->dst0, bytes));
    aic_touch_range(footprint, writes(op, "dst1"), aic_run(in->dst1, bytes));
    aic_check_scratch(footprint, 2 * bytes);
    footprint->useful = 2 * (uint64_t)in->count;
    footprint->work = 2 * aic_padded(bytes, AIC_REPEAT_BYTES);
}
