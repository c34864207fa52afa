#include "models/vector/shape.h"

#define MASK_BITS 128
#define EVEN_LANES UINT64_C(0x5555555555555555)

static uint64_t low_bits(unsigned count) {
    return count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
}

/* Structs are filled in place here: one that is built and then copied stalls the host. */
static inline void set_mask(aic_lane_mask *mask, uint64_t low, uint64_t high) {
    unsigned span = high ? 128 - __builtin_clzll(high) : low ? 64 - __builtin_clzll(low) : 0;
    mask->bits[0] = low;
    mask->bits[1] = high;
    mask->bits[2] = 0;
    mask->span = span;
    mask->is_prefix = low == low_bits(span) && high == low_bits(span > 64 ? span - 64 : 0);
}

void aic_mask_words(uint64_t words[AIC_LANE_MASK_WORDS], const aic_lane_mask *mask) {
    for (unsigned word = 0; word < AIC_LANE_MASK_WORDS; word++) {
        if (mask->span <= 64 * word)
            words[word] = 0;
        else
            words[word] = mask->is_prefix ? low_bits(mask->span - 64 * word) : mask->bits[word];
    }
}

/* By the mask registers, for an instruction whose widest element has `bits` bits. */
static inline void set_repeats(aic_repeats *repeats, const aic_op *op, unsigned bits,
                               unsigned repeat) {
    int shift = __builtin_ctz(AIC_REPEAT_BYTES * 8) - __builtin_ctz(bits);
    unsigned lanes = 1U << shift;
    uint64_t low = aic_op_spr(op, AIC_SPR_MASK0);
    if (aic_is_counter_mode(op)) {
        uint32_t count = low < AIC_MAX_LANES ? low : AIC_MAX_LANES;
        repeats->lanes = lanes;
        repeats->repeats = count >> shift;
        repeats->mask = aic_prefix_mask(lanes);
        repeats->tail = count & (lanes - 1);
        return;
    }
    set_mask(&repeats->mask, low & low_bits(lanes), lanes > 64 ? aic_op_spr(op, AIC_SPR_MASK1) : 0);
    repeats->lanes = lanes < MASK_BITS ? lanes : MASK_BITS;
    repeats->repeats = repeats->mask.span ? repeat : 0;
    repeats->tail = 0;
}

static aic_repeats repeats_of(const aic_op *op, unsigned bits, unsigned repeat) {
    aic_repeats repeats;
    set_repeats(&repeats, op, bits, repeat);
    return repeats;
}

static uint64_t whole_pairs(uint64_t bits) {
    return ((bits | bits >> 1) & EVEN_LANES) * 3;
}

static inline void set_lane_repeats(aic_repeats *repeats, const aic_op *op, unsigned repeat) {
    unsigned from = aic_type_bits(op->type);
    unsigned to = aic_type_bits(aic_result_type(op));
    set_repeats(repeats, op, from > to ? from : to, repeat);
    /* Two 4-bit elements share a byte, and with it their mask. */
    if ((from == 4 || to == 4) && aic_is_counter_mode(op))
        repeats->tail += repeats->tail % 2;
    else if (from == 4 || to == 4)
        set_mask(&repeats->mask, whole_pairs(repeats->mask.bits[0]),
                 whole_pairs(repeats->mask.bits[1]));
}

/* Memory-based chips compare whole repeats, whatever the mask. A count that ends within a repeat
 * leaves that one out, unless `repeat` includes it. */
static void write_bits(aic_lane_shape *shape, const aic_op *op, const aic_chip *chip,
                       unsigned repeat) {
    aic_repeats *repeats = &shape->repeats;
    shape->dst = aic_packed(shape->dst.start, repeats->lanes, 1);
    if (aic_chip_has(chip, AIC_FEATURE_register_vector))
        return;
    repeats->mask = aic_prefix_mask(repeats->lanes);
    bool has_more = repeats->tail > 0 && repeat > repeats->repeats;
    repeats->tail = 0;
    if (!aic_is_counter_mode(op) || has_more)
        repeats->repeats = repeat;
}

static void update_dst(aic_lane_shape *shape) {
    shape->sources[2] = shape->dst;
    shape->updates_dst = true;
}

void aic_unary_shape(aic_lane_shape *shape, const aic_op *op, const aic_memory *memory) {
    const aic_vector_unary *in = &op->operands.vector_unary;
    set_lane_repeats(&shape->repeats, op, in->repeat);
    shape->dst = aic_in_blocks(in->dst, in->dst_block_stride, in->dst_repeat_stride,
                               aic_type_bits(aic_result_type(op)));
    shape->sources[0] = aic_in_blocks(in->src, in->src_block_stride, in->src_repeat_stride,
                                      aic_type_bits(op->type));
    shape->sources[1] = (aic_strided){0};
    shape->sources[2] = (aic_strided){0};
    shape->takes_value = op->operation >= AIC_OP_vadds && op->operation < AIC_OP_vconv;
    shape->mode = in->mode;
    shape->options = in->options;
    shape->value = in->value;
    shape->updates_dst = false;
    switch (op->operation) {
    case AIC_OP_vaxpy:
        update_dst(shape);
        break;
    case AIC_OP_vdup:
    case AIC_OP_vindex:
        shape->sources[0].bits = 0;
        shape->takes_value = true;
        break;
    case AIC_OP_vdeq8:
        shape->dst.block_bytes = AIC_BLOCK_BYTES / 2;
        shape->dst.start += in->mode & AIC_DEQ_HIGH_HALF ? shape->dst.block_bytes : 0;
        break;
    case AIC_OP_vcmpvs:
        write_bits(shape, op, memory->chip, in->repeat);
        shape->takes_value = true;
        break;
    }
}

void aic_binary_shape(aic_lane_shape *shape, const aic_op *op, const aic_memory *memory) {
    const aic_vector_binary *in = &op->operands.vector_binary;
    unsigned bits = aic_type_bits(op->type);
    set_lane_repeats(&shape->repeats, op, in->repeat);
    shape->dst = aic_in_blocks(in->dst, in->dst_block_stride, in->dst_repeat_stride,
                               aic_type_bits(aic_result_type(op)));
    shape->sources[0] =
        aic_in_blocks(in->src0, in->src0_block_stride, in->src0_repeat_stride, bits);
    shape->sources[1] =
        aic_in_blocks(in->src1, in->src1_block_stride, in->src1_repeat_stride, bits);
    shape->sources[2] = (aic_strided){0};
    shape->mode = in->mode;
    shape->options = in->options;
    shape->takes_value = false;
    shape->value = 0;
    shape->updates_dst = false;
    switch (op->operation) {
    case AIC_OP_vmla:
    case AIC_OP_vmadd:
    case AIC_OP_vmaddrelu:
        update_dst(shape);
        break;
    case AIC_OP_vcmpv:
        write_bits(shape, op, memory->chip, in->repeat);
        break;
    case AIC_OP_vcmp:
        shape->dst.bits = 0;
        break;
    }
}

void aic_select_shape(aic_lane_shape *shape, const aic_op *op, const aic_memory *memory) {
    const aic_vector_select *in = &op->operands.vector_select;
    unsigned bits = aic_type_bits(op->type);
    set_repeats(&shape->repeats, op, bits, in->repeat);
    shape->dst = aic_in_blocks(in->dst, in->dst_block_stride, in->dst_repeat_stride, bits);
    shape->sources[0] =
        aic_in_blocks(in->src0, in->src0_block_stride, in->src0_repeat_stride, bits);
    shape->sources[1] =
        aic_in_blocks(in->src1, in->src1_block_stride, in->src1_repeat_stride, bits);
    shape->sources[2] = aic_packed(in->bits, shape->repeats.lanes, 1);
    shape->takes_value = in->mode == AIC_SELECT_VALUE;
    shape->mode = in->mode;
    shape->options = in->options;
    shape->value = in->value;
    shape->updates_dst = false;
    if (in->mode == AIC_SELECT_VALUE)
        shape->sources[1].bits = 0;
    if (in->mode == AIC_SELECT_SAME_BITS)
        shape->sources[2].repeat_stride = 0;
    if (op->operation == AIC_OP_vsel_cmpmask) {
        shape->value = memory->results[AIC_SPR_CMPMASK0 % AIC_BANK_SLOTS];
        if (in->mode == AIC_SELECT_TENSOR)
            shape->sources[2].start = AIC_OFFSET(shape->value);
        if (in->mode == AIC_SELECT_SAME_BITS)
            shape->sources[2].bits = 0;
    }
}

static unsigned group_lanes(const aic_op *op, unsigned lanes) {
    if (op->operation == AIC_OP_vcpadd)
        return 2;
    return aic_table[op->operation].cost == AIC_COST_vector_reduce_block ? lanes / AIC_REPEAT_BLOCKS
                                                                         : lanes;
}

static unsigned result_bits(const aic_op *op) {
    unsigned bits = aic_type_bits(aic_result_type(op));
    unsigned order = op->operands.vector_reduce.order;
    if ((op->operation != AIC_OP_vcmax && op->operation != AIC_OP_vcmin) || order == AIC_ONLY_VALUE)
        return bits;
    return order == AIC_ONLY_INDEX ? 32 : 2 * bits;
}

/* The groups that have an enabled lane. */
static aic_lane_mask mask_of_groups(const aic_lane_mask *mask, unsigned group) {
    if (mask->is_prefix)
        return aic_prefix_mask((mask->span + group - 1) / group);
    uint64_t bits = 0;
    for (unsigned lane = 0; lane < mask->span; lane++)
        bits |= (uint64_t)aic_lane_enabled(mask, lane) << lane / group;
    aic_lane_mask groups;
    set_mask(&groups, bits, 0);
    return groups;
}

aic_reduce_shape aic_reduce_shape_of(const aic_op *op, const aic_chip *chip) {
    const aic_vector_reduce *in = &op->operands.vector_reduce;
    aic_repeats repeats = repeats_of(op, aic_type_bits(op->type), in->repeat);
    unsigned group = group_lanes(op, repeats.lanes);
    unsigned groups = repeats.lanes / group;
    aic_reduce_shape shape = {.repeats = repeats,
                              .src = aic_in_blocks(in->src, in->src_block_stride,
                                                   in->src_repeat_stride, aic_type_bits(op->type)),
                              .group = group,
                              .results = {groups, repeats.repeats,
                                          mask_of_groups(&repeats.mask, group),
                                          (repeats.tail + group - 1) / group},
                              .dst = aic_packed(in->dst, groups, result_bits(op))};
    shape.dst.repeat_stride *= in->dst_repeat_stride;
    if (in->scope != AIC_EACH_REPEAT) {
        bool has_result = in->scope == AIC_ALL_REPEATS && aic_all_repeats(&repeats);
        shape.results = (aic_repeats){1, has_result, aic_prefix_mask(1), 0};
    } else if (aic_chip_has(chip, AIC_FEATURE_register_vector)) {
        shape.results.mask = aic_prefix_mask(groups);
        shape.results.tail = repeats.tail ? groups : 0;
    }
    return shape;
}

aic_indexed_shape aic_indexed_shape_of(const aic_op *op) {
    const aic_vector_indexed *in = &op->operands.vector_indexed;
    bool by_block = op->operation == AIC_OP_vgatherb;
    unsigned bits = by_block ? AIC_BLOCK_BYTES * 8 : aic_type_bits(op->type);
    aic_repeats repeats = by_block ? (aic_repeats){AIC_REPEAT_BLOCKS, in->repeat,
                                                   aic_prefix_mask(AIC_REPEAT_BLOCKS), 0}
                                   : repeats_of(op, bits, in->repeat);
    return (aic_indexed_shape){
        repeats,
        aic_in_blocks(in->lanes, in->block_stride ? in->block_stride : 1, in->repeat_stride, bits),
        aic_packed(in->offsets, repeats.lanes, 32)};
}

uint64_t aic_compact_lanes(const aic_op *op) {
    return aic_is_counter_mode(op) ? aic_op_spr(op, AIC_SPR_MASK0)
                                   : AIC_REPEAT_BYTES * 8 / aic_type_bits(op->type);
}

uint64_t aic_fixed_pattern(unsigned pattern) {
    static const uint8_t nibbles[] = {0x0, 0x5, 0xa, 0x1, 0x2, 0x4, 0x8, 0xf};
    return nibbles[pattern] * UINT64_C(0x1111111111111111);
}

uint32_t aic_listed_block(const aic_op *op, bool is_source, unsigned index) {
    const aic_vector_block_lists *in = &op->operands.vector_block_lists;
    uint32_t block = aic_get_element(op->bank, is_source * AIC_ADDRESS_LIST_BLOCKS + index, 16);
    if (in->repeat == 1)
        block += is_source ? in->src_repeat_stride : in->dst_repeat_stride;
    bool is_high = op->type == AIC_U8 && (is_source ? in->src_high_half : in->dst_high_half);
    return block * AIC_BLOCK_BYTES + is_high * AIC_BLOCK_BYTES / 2;
}
